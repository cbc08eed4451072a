"""Drawings, legends, glossaries, card tables, contents and page numbers, read back from real PDFs."""

import re

import pypdfium2
import pytest

from generator.units import POINT, Size

FILLER = "Each player draws two cards from the deck, and may then move one token around the board.\n\n"
BREWS = """
[decks.brews]
front = "back.svg"
fields = { needs = { type = "reference", deck = "spells", many = true }, sign = { type = "icon" }, quick = { type = "boolean" }, tint = { type = "colour" } }
cards = [{ name = "Tonic", count = 2, needs = ["Spark", "Spark"], sign = "ember", quick = true, tint = "teal" }]
"""  # noqa: E501
CHART = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} 20">
<rect x="-50" width="900" height="10" fill="#ff0000"/>
<text y="16" font-size="4">{{ game.title }} {{ name }}</text></svg>"""


@pytest.mark.parametrize(("width", "printed"), [(40, 40), (400, 180)])
def test_a_drawing_is_in_millimetres_cut_to_its_box_and_shrunk_to_fit(book, width, printed):
    call = f'{{{{ drawing("chart.svg", caption="A chart.", width={width}, name="a<b") }}}}'
    made = book(
        f"---\ncover: none\n---\n{{% call wide() %}}\n{call}\n{{% endcall %}}", files={"templates/chart.svg": CHART}
    )
    left, _, right, _ = made.patch((255, 0, 0))
    assert made.faults == ([] if width == printed else [("small-type", 5)])
    assert right - left == pytest.approx(printed, abs=1.5)
    assert "Duel a<b A chart." in made.words


def test_a_drawing_reports_its_own_lines_and_a_missing_one_the_call(book):
    made = book(
        '{{ drawing("chart.svg", width=9) }}\n\n{{ drawing("chat.svg") }}', files={"templates/chart.svg": CHART}
    )
    assert [(p.code, str(p.place)) for p in made.problems] == [
        ("unknown-name", "templates/chart.svg:3"),
        ("missing-file", "rules.md:3"),
    ]


def test_a_legend_draws_the_icon_left_of_its_meaning(book):
    made = book('{{ legend({"ember": "Pays for **spells**."}) }}')
    assert not made.problems
    assert "Pays for spells." in made.words
    _, x, y = made.find("Pays")
    _, top, right, bottom = made.patch((255, 0, 255))
    assert right < x
    assert top < y + 2 < bottom


def test_a_glossary_ignores_capitals_and_accents_in_sorting(book):
    made = book('{{ glossary({"Zest": "z", "Élan": "e", "burn": "b" | rich, "Fog": "f"}) }}')
    assert "burn · b Élan · e Fog · f Zest · z" in made.words


def test_a_card_table_shows_counts_references_icons_and_text(book):
    made = book(
        '{{ card_table("brews") }}\n\n{{ card_table("spells", fields=["text"], headings=["Spell", "Does"]) }}',
        toml=BREWS,
    )
    assert not made.problems
    assert "× Name Needs Sign Quick 2 Tonic 2 × Spark yes" in made.words
    assert "× Spell Does 3 Spark Salt & Iron, HP < 3, <target>, *x*" in made.words
    assert "4 Witch’s Frost Pay one ." in made.words
    assert made.patch((255, 0, 255))


@pytest.mark.parametrize(
    ("call", "code", "message"),
    [
        ('card_table("spells", fields=["txt"])', "unknown-field", 'none of these cards has a field "txt"'),
        ('card_table("Sprak")', "unknown-reference", 'there is no card "Sprak"'),
        (
            'card_table("spells", fields="text", headings=[])',
            "bad-value",
            "the number of headings is 0, and of fields 1",
        ),
        ('legend({"embr": "x"})', "unknown-icon", 'there is no icon "embr"'),
        ('glossary("Hand")', "bad-value", "glossary() needs names and their meanings"),
        ('page("scorng")', "unknown-heading", 'no heading is "#scorng"'),
    ],
)
def test_a_bad_call_is_an_error_at_its_line(book, call, code, message):
    made = book(f"## Scoring\n\n{{{{ {call} }}}}\n")
    assert [(p.code, p.line, p.message) for p in made.problems] == [(code, 3, message)]


def test_contents_give_true_pages_and_link_to_them(book):
    parts = "".join(f"## Part {name}\n\nBody{name}.\n\n### Minor\n\n{FILLER * 14}" for name in "ABCDEF")
    made = book("## Contents\n\n{{ contents() }}\n\n" + parts, paper=Size(148, 210))
    pages = [made.find(f"Body{name}")[0] for name in "ABCDEF"]
    assert pages[-1] > 2
    listed = " ".join(f"Part {name} {page + 1}" for name, page in zip("ABCDEF", pages, strict=True))
    assert f"Contents {listed} Part A BodyA" in made.words
    assert [link.page for link in made.pages[0].links] == pages


def test_a_page_number_is_right_even_when_it_moves_its_heading(book):
    push = '{% for _ in range([page("end"), 3] | min) %}{{ page_break() }}\n\nMore.\n\n{% endfor %}'
    made = book(f'See page {{{{ page("#end") }}}}.\n\n{push}\n## End\n\nFinis.')
    assert not made.problems
    assert int(re.search(r"See page (\d+)", made.words)[1]) == made.find("Finis")[0] + 1 == 4


def test_a_page_number_that_cannot_be_right_is_an_error(book):
    made = book('A\n\n{% if page("end") == 1 %}{{ page_break() }}{% endif %}\n\n## End\n\nB')
    assert made.faults == [("unsettled-page", 3)]


def test_a_problem_in_an_included_file_is_at_its_own_line(book):
    more = "One\n\n{% for n in [1, 2] %}\n- {nope}\n{% endfor %}\n\n{{ figure('Sprak') }}\n"
    made = book("A\n\n{% include 'more.md' %}\n\n{nada}\n", files={"templates/more.md": more})
    assert sorted(str(p.place) for p in made.problems) == ["rules.md:5", "templates/more.md:4", "templates/more.md:7"]


def test_a_die_shows_its_faces(book):
    made = book("{{ game.dice.fate.faces }}", toml='[dice.fate]\nfaces = ["a", "b", "c", "d", "e", "f"]\n')
    assert "a, b, c, d, e, f" in made.words


def test_a_card_table_names_the_fields_that_it_has_no_room_for(book):
    fields = ", ".join(f'{name} = "Extraordinarily"' for name in "abcdefghi")
    deck = f'[decks.wide]\nfront = "back.svg"\ncards = [{{ name = "Tonic", {fields} }}]'
    made = book('{% call wide() %}\n{{ card_table("wide") }}\n{% endcall %}\n\n{{ card_table("spells") }}', toml=deck)
    assert not made.problems
    assert "× Name A B C D E F 1 Tonic" in made.words
    assert re.findall("No room for.*", made.texts[0]) == ["No room for: G, H, I"]


def test_drawings_in_a_loop_each_get_their_own_values(book):
    loop = '{% for name in (1, true, 2) %}{{ drawing("chart.svg", width=40, name=name) }}{% endfor %}'
    assert "Duel 1 Duel true Duel 2" in book(loop, files={"templates/chart.svg": CHART}).words


UNITS = """
[keywords]
Swift = "It can attack at once."
"Armour {n}" = { reminder = "Prevent {n} damage.", icon = "ember", colour = "#000080" }
[decks.units]
front = "back.svg"
private = ["notes"]
cards = [
  { name = "Knight", attack = 3, notes = "Secret", text = "Swift.\\n- Deal {card.attack}\\n- <b>Gain</b> {ember:7} {X}" },
  { name = "Page", attack = 1, text = "Hit for {card.attack}." },
  { name = "Squire", attack = 2, text = "Hit for {card.attack}." },
]
"""  # noqa: E501


def test_a_glossary_with_no_argument_lists_the_keywords(book):
    made = book('{{ glossary() }}\n\n{{ glossary({"Hand": "Held."}, keywords=true) }}', toml=UNITS)
    armour, swift = "Armour N · Prevent N damage.", "Swift · It can attack at once."
    assert made.faults == [] and f"{armour} {swift} {armour} Hand · Held. {swift}" in made.words
    assert made.patch((255, 0, 255))


def test_a_card_table_reads_prose_and_shows_a_private_field_only_when_asked(book):
    made = book('{{ card_table("units") }}', toml=UNITS)
    assert made.faults == [] and "Secret" not in made.words and "Notes" not in made.words
    assert "Knight 3 Swift. • Deal 3 • Gain 7 X" in made.words
    assert "Secret" in book('{{ card_table("units", fields=["notes"]) }}', toml=UNITS).words


def test_the_prose_filter_quotes_the_card_that_the_text_came_from(book):
    loop = "{% for unit in game.decks.units.cards %}\n{{ unit.text | prose }}\n\n{% endfor %}"
    made = book(loop + "{{ 'Has {card.attack}' | prose(card='page') }}\n\n{{ '{card.attack}' | prose }}", toml=UNITS)
    assert "Swift. (It can attack at once" in made.words and "Hit for 1. Hit for 2. Has 1" in made.words
    assert made.faults == [("ambiguous-reference", 6)]


def test_a_label_has_a_line_to_the_point_that_it_names(book):
    call = '---\ncover: none\n---\n{{{{ setup(place("witch\'s frost", 0, 0), label("Name", -70, 0{})) }}}}'
    (left, top, right, bottom), accent = book(call.format("")).patch((0, 0, 255)), (128, 0, 0)
    made = book(call.format(", to=(0, 30)"), toml='accent = "#800000"')
    image = pypdfium2.PdfDocument(made.data)[0].render(scale=10 * POINT).to_pil().convert("RGB")
    x, y = (left + right) / 2, (top + bottom) / 2 + 30 * (bottom - top) / 88.9
    assert image.getpixel((round(x * 10), round(y * 10))) == accent
