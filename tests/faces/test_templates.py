import pytest

import generator
from tests.support import Printed, faults, one_deck

BOX = '<text data-box="5 5 53 30" font-size="3.5">{}</text>'


def shown(tmp_path, expression, *cards, **game):
    printed = Printed(one_deck(tmp_path, cards, BOX.format(expression), **game), tmp_path / "out")
    return [printed.text_on(piece) for piece in printed.pieces]


@pytest.mark.parametrize(
    "expression", ["{{ card.text }}", "{{ card.text | rich }}", "{{ card.text | e }}", "<![CDATA[{{ card.text }}]]>"]
)
@pytest.mark.parametrize(
    "text", ["Salt & Iron, HP < 3, <target>, {{ 7*7 }}", "]]> \"'/> &amp; {% raw %}", "Żółć’s — Щит ♥ Věž"]
)
def test_text_prints_as_typed(tmp_path, expression, text):
    assert shown(tmp_path, expression, {"text": text}) == [text]


def test_only_the_values_own_line_breaks_break_lines(tmp_path):
    game = one_deck(tmp_path, [{"text": "two\nthree\x07"}], BOX.format("one\n {{ card.text }}"))
    text = Printed(game, tmp_path / "out", layout="single").pdf()[0].get_textpage().get_text_range()
    assert text.splitlines() == ["one two", "three"]


def test_values_print_plainly(tmp_path):
    card = {"items": [1, "a"], "values": True, "keys": 1.5}
    assert shown(tmp_path, "{{ card.items }}; {{ card.values }}; {{ card.keys }}", card) == ["1, a; true; 1.5"]


def test_a_field_that_only_this_card_lacks_is_empty(tmp_path):
    expression = "[{{ card.cost }}{{ card.cost | rich }}{{ card.cost.name }}{% for c in card.cost %}{% endfor %}]"
    assert shown(tmp_path, expression, {"cost": "x", "count": 0}, {"name": "B"}) == ["[]"]


def test_testing_for_a_field_is_never_an_error(tmp_path):
    tests = (
        "{% if card.a %}1{% endif %}{% if card.a.b > 2 %}2{% endif %}{{ card.a is defined }} {{ theme.a | default(7) }}"
    )
    assert shown(tmp_path, tests, {"name": "A"}) == ["false 7"]


@pytest.mark.parametrize("sum_", ["card.cost > 2", "card.cost + 1", "3 - card.cost"])
def test_text_taken_for_a_number_is_explained(tmp_path, sum_):
    (problem,) = generator.check(one_deck(tmp_path, [{"cost": "X"}], BOX.format(f"{{{{ {sum_} }}}}")))
    assert problem.message.endswith("this line takes text for a number") and '"integer"' in problem.hint


def test_a_picture_named_as_a_template_is_told_how_to_become_one(tmp_path):
    game = one_deck(tmp_path, [{"name": "A"}], deck='back = "art/back.png"', files={"art/back.png": ""})
    (problem,) = generator.check(game)
    assert problem.file == "game.toml" and "place the picture on that" in problem.hint


def test_references_give_the_card_even_in_a_cycle(tmp_path):
    cards = {"name": "A", "next": "b"}, {"name": "B", "next": "A"}
    schema = 'fields = { next = "reference" }'
    assert shown(tmp_path, "{{ card.next }}{{ card.next.next.id }}", *cards, deck=schema) == ["Ba", "Ab"]


def test_what_editors_do_to_jinja_is_undone(tmp_path):
    front = "<style>@media print{#a{fill:red}}</style>" + BOX.format("{{ &quot;yes&quot; if card.n &gt; 1 }}")
    printed = Printed(one_deck(tmp_path, [{"n": 2}], front), tmp_path / "out")
    assert printed.text_on(printed.pieces[0]) == "yes"


@pytest.mark.parametrize(
    ("front", "card", "code", "place", "meant"),
    [
        (BOX.format("{{ card.pionts }}"), {"points": 1}, "unknown-field", ("templates/front.svg", 2), "points"),
        (BOX.format("{{ crad.name }}"), {}, "unknown-name", ("templates/front.svg", 2), "card"),
        (BOX.format("{{ cost }}"), {"cost": 1}, "unknown-name", ("templates/front.svg", 2), "card.cost"),
        ("", {"front": "templates/front.svg"}, "missing-file", ("cards.toml", 3), "front.svg"),
        (BOX.format("{{ theme.acent }}"), {}, "unknown-name", ("templates/front.svg", 2), "accent"),
        (BOX.format("{{ card.name | rcih }}"), {}, "template-syntax", ("templates/front.svg", 2), "rich"),
        (
            '{% for n in range(9) %}\n<g/>\n{% endfor %}\n<rect width="9" height="9" fill="purpel"/>',
            {},
            None,
            ("templates/front.svg", 5),
            "purple",
        ),
        ('<rect width="9" height="9" fill="{{ card.ink }}"/>', {"ink": "purpel"}, None, ("cards.toml", 3), "purple"),
        ('<text y="9" font-family="Cinzell">x</text>', {}, "unknown-font", ("templates/front.svg", 2), "Cinzel"),
        ('\n{{ icon("embr", 1, 1, 5) }}', {}, "unknown-icon", ("templates/front.svg", 3), "ember"),
        (BOX.format("{{ card.text | rich }}"), {"text": "Pay {embr}."}, "unknown-icon", ("cards.toml", 3), "ember"),
        ("", {"front": "frnot.svg"}, "missing-file", ("cards.toml", 3), "front.svg"),
        ('{% include "frnot.svg" %}', {}, "missing-file", ("templates/front.svg", 2), "front.svg"),
    ],
)
def test_a_misspelling_gets_its_place_and_the_nearest_name(tmp_path, front, card, code, place, meant):
    icon = {"icons/ember.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'}
    (problem,) = faults(one_deck(tmp_path, [{"name": "Spark", **card}], front, files=icon))
    assert (problem.file, problem.line, problem.card) == (*place, "spark")
    assert problem.code == (code or problem.code)
    assert problem.hint.startswith(f'did you mean "{meant}"?')


def test_one_run_finds_every_misspelt_field_and_the_games_own_faults(tmp_path):
    game = one_deck(tmp_path, [{"name": "A"}], BOX.format("{{ card.x }}\n{{ card.y }}"), deck="expect = 2")
    assert [(problem.code, problem.line) for problem in faults(game)] == [
        ("wrong-total", 6),
        ("unknown-field", 2),
        ("unknown-field", 3),
    ]


def test_a_missing_template_is_placed_at_its_deck(tmp_path):
    (problem,) = faults(one_deck(tmp_path, [{"name": "A"}], deck='front = "crad.svg"'))
    assert (problem.file, problem.line, problem.hint) == ("game.toml", 6, 'did you mean "card.svg"?')


def test_text_shrinks_to_the_floor_and_is_then_an_error_that_names_the_card(tmp_path):
    fitting = "word " * 90 + "end"
    assert shown(tmp_path, "{{ card.text }}", {"text": fitting}) == [fitting]
    (problem,) = faults(one_deck(tmp_path, [{"name": "Epic", "text": "word " * 400}], BOX.format("{{ card.text }}")))
    assert (problem.code, problem.card, problem.file, problem.line) == ("overflow", "epic", "cards.toml", 3)
    assert problem.message.startswith('card "Epic": ')
    assert problem.hint.endswith("its box is at templates/front.svg:2")


def test_a_character_that_no_font_has_names_the_card(tmp_path):
    (problem,) = faults(one_deck(tmp_path, [{"name": "Odd", "text": "a \U000f1234"}]))
    assert (problem.code, problem.file, problem.line) == ("missing-glyph", "cards.toml", 3)
    assert 'card "Odd"' in problem.message
    assert "U+F1234" in problem.message


def test_a_draft_marks_only_the_faces_in_error(tmp_path):
    game = one_deck(tmp_path, [{"name": "Fine"}, {"name": "Long", "text": "word " * 2000}])
    printed = Printed(game, tmp_path / "out", draft=True)
    assert ["DRAFT: overflow" in printed.text_on(piece) for piece in printed.pieces] == [False, True]


@pytest.mark.parametrize("size", ["poker", "mini", "tarot", "square", "88x63mm"])
def test_the_default_template_shows_every_field(tmp_path, size):
    card = {"name": "Moss Troll", "text": "Heals **each** turn.", "hit_points": 7, "tags": ["green", "slow"]}
    printed = Printed(one_deck(tmp_path, [card], deck=f'size = "{size}"'), tmp_path / "out")
    text = printed.text_on(printed.pieces[0]).casefold()
    assert all(part in text for part in ("moss troll", "heals each turn.", "hit points", "7", "green, slow"))
