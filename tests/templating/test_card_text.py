"""Card text, read back from the PDF."""

import html
import random
import re

import pytest

import generator
from tests.support import MM, Printed, ink_box, one_deck

KEYWORDS = """
[keywords]
Swift = "It can attack at once."
"Armour {n}" = { reminder = "Prevent {n} damage.", icon = "shield", colour = "blue" }
"""
FRONT = """
<text data-box="5 5 50 45" font-size="4" text-anchor="{{ card.anchor or 'start' }}"
  data-paragraph-gap="{{ card.gap or '0.35em' }}" style="{{ card.style }}">{{ card.text | prose }}</text>
<text data-box="5 52 50 15" font-size="4">{{ card.more | prose }}</text>
<text data-box="5 68 50 15" font-size="4">{{ card.plain }}
  {%- if card.last %}{{ "\\n" }}<tspan text-anchor="end" dy="3">{{ card.last }}</tspan>{% endif %}
  {%- if card.other %}{{ deck.by_id[card.other].text | prose }}{% endif %}</text>
<text data-if="card.last" x="30" y="20" font-size="4">Unboxed{{ "\\n" }}<tspan text-anchor="end">Before</tspan></text>
"""
CARDS = {
    "list": {"anchor": "middle", "text": "Top\n- Alpha goes on until it has to wrap Quite round\n10. Beta\n---\nEnd"},
    "gap": {"gap": 5, "text": "Alpha<br>Alto\nAlso"},
    "values": {"attack": 7, "text": "Deal {card.attack}, pay {2} for {coin:3} and {heart}."},
    "quoting": {"attack": 1, "other": "values"},
    "keywords": {"text": "Swift. Armour 2, Swift", "more": "Swift, Armour 3"},
    "signs": {"text": "2*X + 3*Y, */* <b>~gold</b> &amp; rest", "plain": "Pay ~Gems ^a `e 'n"},
    "colours": {"plain": "🔴 🟩 💙"},
    "anchor": {"plain": "Left", "last": "Right"},
    "balance": {"style": "text-wrap: balance", "text": "Draw two cards and discard one Quickly"},
    "hyphens": {"style": "hyphens: auto", "text": "Draw two cards, then transubstantiate"},
    "arabic": {"text": "- اسحب ورقتين"},
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prose")
    cards = [{"id": name, **fields} for name, fields in CARDS.items()]
    printed = Printed(one_deck(folder / "game", cards, FRONT, top=KEYWORDS), folder / "out")
    assert not printed.build.problems
    return printed


def piece(printed, card):
    return next(piece for piece in printed.pieces if piece["id"] == card)


def words(printed, card):
    return printed.text_on(piece(printed, card))


def place(printed, card, letters):
    """The left and the bottom of the first of those letters on the card, in mm."""
    found = piece(printed, card)
    x, y, width, height = found["box"]
    page = printed.pdf()[found["page"] - 1]
    text = page.get_textpage()
    search = text.search(letters, match_case=True)
    while match := search.get_next():
        left, bottom, *_ = text.get_charbox(match[0], loose=True)
        left, bottom = left / MM - x, (page.get_height() - bottom) / MM - y
        if 0 < left < width and 0 < bottom < height:
            return left, bottom
    raise AssertionError(f"{letters} is not on {card}")


def test_list_items_start_at_the_edge_and_hang_even_in_centred_text(printed):
    assert words(printed, "list") == "Top • Alpha goes on until it has to wrap Quite round 10. Beta End"
    assert place(printed, "list", "•")[0] == pytest.approx(5, abs=0.1)
    assert place(printed, "list", "wrap")[0] == pytest.approx(place(printed, "list", "Alpha")[0], abs=0.1)
    assert 6 < place(printed, "list", "Alpha")[0] < 9
    assert place(printed, "list", "Top")[0] > 25


def test_a_list_starts_on_the_right_in_arabic(printed):
    assert place(printed, "arabic", "•")[0] > 52


def test_a_divider_spans_the_box_between_its_paragraphs(printed):
    top, bottom = place(printed, "list", "Beta")[1], place(printed, "list", "End")[1] - 4.8
    between = printed.cut_out(piece(printed, "list"), 10).crop((0, top * 10, 630, bottom * 10))
    x, _, width, height = ink_box(between, "black", 10)
    assert (x, width) == pytest.approx((5, 50), abs=0.3)
    assert height < 0.5


def test_paragraphs_have_the_gap_and_line_breaks_do_not(printed):
    first, second, third = (place(printed, "gap", word)[1] for word in ("Alpha", "Alto", "Also"))
    assert (second - first, third - second) == pytest.approx((4.8, 9.8), abs=0.05)


def test_values_and_icons_can_be_copied(printed):
    assert re.fullmatch(r"Deal 7, pay 2 for coin ?3 and heart\.", words(printed, "values"))


def test_another_cards_text_quotes_that_cards_fields(printed):
    assert words(printed, "quoting").startswith("Deal 7,")


def test_a_keyword_is_explained_once_on_a_face_and_has_its_colour(printed):
    assert words(printed, "keywords") == (
        "Swift. (It can attack at once.) shield Armour 2 (Prevent 2 damage.), Swift Swift, shield Armour 3"
    )
    assert ink_box(printed.cut_out(piece(printed, "keywords")), "blue")


def test_signs_print_as_typed(printed):
    assert words(printed, "signs") == "2*X + 3*Y, */* ~gold & rest Pay ~Gems ^a `e 'n"
    assert place(printed, "signs", "gold")[0] - place(printed, "signs", "~gold")[0] > 1


def test_coloured_emoji_keep_their_colours(printed):
    card = printed.cut_out(piece(printed, "colours")).crop((8, 8, 240, 340))
    lefts = [ink_box(card, colour)[0] for colour in ("#ff1010", "#20d020", "#1060ff")]
    assert lefts == sorted(lefts)
    assert words(printed, "colours").split() == ["🔴", "🟩", "💙"]


def test_a_span_aligns_its_own_paragraph(printed):
    assert place(printed, "anchor", "Left")[0] == pytest.approx(5, abs=0.1)
    assert place(printed, "anchor", "Right")[0] > 45
    assert place(printed, "anchor", "Right")[1] - place(printed, "anchor", "Left")[1] == pytest.approx(7.8, abs=0.05)
    assert place(printed, "anchor", "Unboxed")[0] == pytest.approx(30, abs=0.1)
    assert place(printed, "anchor", "Before")[0] < 22


def test_balance_and_hyphens_are_read_from_the_style(printed):
    assert place(printed, "balance", "discard")[0] == pytest.approx(5, abs=0.1)
    assert place(printed, "hyphens", "transub")[1] < place(printed, "hyphens", "ate")[1] - 4


@pytest.mark.parametrize(
    ("expression", "text", "code", "hint"),
    [
        ("card.text | prose", "Deal {card.atack}", "unknown-field", '"attack"'),
        ("card.text | prose", "Deal {card.bonus}", "empty-quote", "value"),
        ("card.text | prose", "Gain {hart:3}", "unknown-icon", "did you mean"),
        ("card.text | prose", "Deal {{ card.attack }}", "unread-markup", "{card.attack}"),
        ("card.text | prose", "Deal {attack}", "field-or-icon", "{card.attack}"),
        ("card.text | rich", "Deal {bonus} or {attack}", "field-or-icon", "{card.attack}"),
        ("card.text | rich", "Deal {card.attack}", "unread-markup", "prose"),
        ("card.text", "a<br>b", "unread-markup", "prose"),
    ],
)
def test_a_mistake_is_reported_once_at_the_cards_own_line(tmp_path, expression, text, code, hint):
    cards = [{"name": "a", "text": text.replace("{bonus} or ", ""), "attack": 3}, {"name": "b", "bonus": 1}]
    front = f'<text data-box="5 5 50 70" font-size="4">{{{{ {expression} }}}} {{{{ card.attack, card.bonus }}}}</text>'
    (problem,) = generator.check(one_deck(tmp_path, cards, front))
    assert (problem.code, problem.file, problem.line, problem.card) == (code, "cards.toml", 3, "a")
    assert hint in problem.hint


@pytest.mark.parametrize(
    "attributes",
    [
        'x="30" y="20" dominant-baseline="middle" text-anchor="middle" letter-spacing="0.1"',
        'x="5" y="20" textLength="40"',
        'x="5" y="20" dx="1 1 1" rotate="5"',
        'x="5" y="20" style="inline-size: 40px; text-transform: capitalize; white-space: pre"',
        'style="shape-inside: url(#round)" data-valign="middle" fill="url(#fade)"',
        'data-box="5 5 50 70" writing-mode="vertical-rl"',
        'data-box="5 5 50 70" direction="rtl" unicode-bidi="embed" text-wrap="nowrap" text-align="justify"',
    ],
)
def test_prose_works_in_every_kind_of_text(tmp_path, attributes):
    front = f"""<defs><circle id="round" cx="32" cy="40" r="25"/></defs>
    <linearGradient id="fade"><stop stop-color="navy"/><stop offset="1"/></linearGradient>
    <text font-size="4" {attributes}>{{{{ card.text | prose }}}}</text>"""
    game = one_deck(tmp_path / "game", [{"text": "One:\n- Two {2}\n---\nSix {coin:3}"}], front)
    assert sorted(re.sub(r"[^OTS23•]", "", Printed(game, tmp_path / "out").text().split("Test")[0])) == sorted("OTS23•")


def test_keywords_and_quoted_fields_are_translated(tmp_path):
    german = """format = 1
    [keywords.Swift]
    name = { from = "Swift", to = "Flink" }
    reminder = { from = "It can attack at once.", to = "Greift sofort an." }
    [decks.main.cards.hare]
    name = { from = "Hare", to = "Hase" }
    text = { from = "{card.name} is Swift", to = "{card.name} ist Flink" }
    """
    cards = [{"name": "Hare", "text": "{card.name} is Swift"}]
    front = '<text data-box="5 5 50 70" font-size="4">{{ card.text | prose }}</text>'
    game = one_deck(tmp_path / "game", cards, front, top=KEYWORDS, files={"lang/de.toml": german})
    printed = Printed(game, tmp_path / "out", lang="de")
    assert printed.text_on(printed.pieces[0]) == "Hase ist Flink (Greift sofort an.)"


FRAGMENTS = [
    *(
        "draw",
        "X",
        "Gem",
        "2",
        "10",
        "é",
        "Щ",
        " ",
        " ",
        " ",
        " ",
        "\n",
        "*",
        "*",
        "**",
        "~",
        "^",
        "`",
        "_",
        "#",
        "%",
        "$",
    ),
    *("(", ")", "[", "]", "/", "+", "=", "'", '"', ":", ".", "- ", "<", ">", "&", ";", "{", "}", "\\", "|", "@", "→"),
    *(
        "<b>",
        "</b>",
        "<br>",
        "&amp;",
        "\\n",
        "{heart}",
        "{3}",
        "{card.n}",
        "{% x %}",
        "{# x #}",
        "]]>",
        "<!--",
        "\n---\n",
    ),
]
RICH = r"\\(?P<kept>[\\*{}])|(?P<as_typed>\{\{+[\w-]*\}*)|\{(?P<icon>[^\W_]\w*)\}(?!\})"
PROSE = rf"{RICH}|\\(?P<also>[<&])|(?P<field>\{{card\.n\}})|(?P<entity>&amp;)|</?b>|<br>|\\n|<!--[^\n]*?-->"


def expected_letters(text, how):
    """What the manual says will print, without spaces; and for markup, without the stars and list signs."""

    def meaning(match):
        groups = {name: value for name, value in match.groupdict().items() if value}
        if "field" in groups:
            return "7"
        return "" if how == "rich" and "icon" in groups else html.unescape("".join(groups.values()))

    return comparable(text if how == "string" else re.sub(RICH if how == "rich" else PROSE, meaning, text), how)


def comparable(text, how):
    ignored = {"string": r"\s", "rich": r"[\s*]", "prose": r"[\s*•–\\-]"}[how]
    return re.sub(ignored, "", text.replace("\ufffe", "-").replace("\x02", "-"))


@pytest.mark.parametrize("how", ["string", "rich", "prose"])
def test_whatever_is_typed_is_printed_or_is_markup_or_is_reported(tmp_path, how):
    dice = random.Random(how)
    texts = {f"c{number}": "".join(dice.choices(FRAGMENTS, k=dice.randint(1, 16))) for number in range(90)}
    front = f'<text data-box="5 5 53 78" font-size="4">{{{{ card.text | {how} }}}}</text>'

    def game():
        return one_deck(tmp_path / "game", [{"id": id, "text": text, "n": 7} for id, text in texts.items()], front)

    for problem in generator.check(game()):
        if problem.severity == "error":
            assert problem.code == "unknown-icon"
            assert "{" + problem.subject in texts.pop(problem.card, "{" + problem.subject)
    printed = Printed(game(), tmp_path / "out")
    assert len(printed.pieces) > 60
    for found in printed.pieces:
        typed, read = texts[found["id"]], printed.text_on(found)
        assert comparable(read, how) == expected_letters(typed, how), typed
        assert (typed.count("*") - read.count("*")) % 2 == 0, typed


def test_shuffle_deals_each_copy_its_own_order_and_every_build_the_same(tmp_path):
    front = (
        '<text x="5" y="9" font-size="4">{{ "abcdefgh" | shuffle | join }} {{ "abcdefgh" | shuffle(2) | join }}</text>'
    )
    game = one_deck(tmp_path / "game", [{"name": "a", "count": 3}], front, deck="unique = true")
    first, second = (Printed(game, tmp_path / name) for name in ("one", "two"))
    orders = [word for found in first.pieces for word in first.text_on(found).split()]
    assert len(set(orders)) == 6
    assert {"".join(sorted(order)) for order in orders} == {"abcdefgh"}
    assert first.text() == second.text()
