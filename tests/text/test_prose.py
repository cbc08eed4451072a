import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.game.model import Keyword
from generator.text import parse_rich
from generator.text.prose import ProseContext, ProseIcon, parse_prose
from generator.text.prose.mistakes import fields_written_as_icons, markup_outside_prose

ICONS = {"coin", "shield", "T", "set:axe", "attack", "gold", "gem"}
FIELDS = {"attack": "4", "name": "Swift Hare", "power": "*", "cost": "{2}{coin}", "loop": "{card.loop}", "dash": "- 1"}
KEYWORDS = (
    Keyword("Swift", "It can attack at once.", None, None, None),
    Keyword("Armour {n}", "Prevent {n} damage.", "shield", "navy", None),
    Keyword("Flying", "", None, None, None),
)


def marked(text, problems=None, **options):
    """Lines end in | after a paragraph and / after a break."""
    found = [] if problems is None else problems
    lines = parse_prose(text, ProseContext(ICONS.__contains__, FIELDS.__getitem__, KEYWORDS, **options), found)
    assert problems is not None or not found
    written = ""
    for line in lines:
        written += "HR" * line.divider + ">" * line.level + (line.marker and f"{line.marker} ") + line.align.upper()
        for piece in line.pieces:
            style = piece.style
            flags = "b" * style.bold + "i" * style.italic + "u" * style.underline + "s" * style.strike
            flags += style.script + style.colour
            if isinstance(piece, ProseIcon):
                written += f"⟨{piece.name}{piece.value and '='}{piece.value}⟩"
            else:
                written += f"[{flags}:{piece.text}]" if flags else piece.text
        written += ("|" if line.gaps else "/") + "_" * line.blank_lines
    return written.removesuffix("|").replace("\u2060", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\n  one \r\ntwo\n\n\nthree\n\n", "one|two|__three"),
        ("Pick:\n- a\n• b\n1. c\n12) d\nend", "Pick:|>• a|>• b|>1. c|>12) d|end"),
        ("  - a\n    - b\n    - c\n  - d", ">• a|>>– b|>>– c|>• d"),
        ("- **a** b\n- {coin}", ">• [b:a] b|>• ⟨coin⟩"),
        ("a\n---\nb\n —- \nc", "a|HR|b|HR|c"),
        ("**one\ntwo**", "[b:one]|[b:two]"),
        (r"a\nb\r\n- c\n*d e* \\n", r"a|b|>• c|[i:d e] \n"),
        ("a<br>b<BR/>\nc<br><br>d", "a/b/c/_d"),
        ("Pick:<br>- a<br>more<br>- b", "Pick:/>• a/>more/>• b"),
        ("<b>a <i>b</b> c</i> <U>d</U> <del>e</del>", "[b:a ][bi:b][i: c] [u:d] [s:e]"),
        ("H<sub>2</sub>O<sup>+</sup>", "H[sub:2]O[super:+]"),
        ("<font color=red>a</font><span style='color: #00f; font-weight: bold'>b</span>", "[red:a][b#00f:b]"),
        ("<p>a</p>\n<p align=center>b</p><hr>c", "a|CENTERb|HR|c"),
        ('<ol start="3">\n<li><p>a</p></li>\n<li>b<ul><li>c</ul></ol>d', ">3. a|>4. b|>>– c|d"),
        ("&lt;b&gt; &amp; &#42;a&#x2a; &hellip;<!-- note -->", "<b> & *a* …"),
        (r"\<b> \&amp; \{3}" + "\n\\- a\n\\1. b\n\\---", "<b> &amp; {3}|- a|1. b|---"),
        ("{coin:3}{coin:+X}{set:axe}{set:axe:2}", "⟨coin=3⟩⟨coin=+X⟩⟨set:axe⟩⟨set:axe=2⟩"),
        ("{3}{X}{10}{+1}{2/W}{½}{T}{coyn}{coyn:3}", "⟨=3⟩⟨=X⟩⟨=10⟩⟨=+1⟩⟨=2/W⟩⟨=½⟩⟨T⟩⟨coyn⟩⟨coyn=3⟩"),
        ("**{card.attack}** {coin:{card.attack}} {card.cost}", "[b:4] ⟨coin=4⟩ ⟨=2⟩⟨coin⟩"),
        ("{ card.attack } {Card.attack} {coin: 3}", "4 4 ⟨coin=3⟩"),
        ("*.5* of 2*.5 or 3*.25", "[i:.5] of 2*.5 or 3*.25"),
        ("50%*2, 30%*3", "50%*2, 30%*3"),
        ("{card.power}a{card.power}\n{card.dash}", "*a*|- 1"),
        ("Swift, Flying. Swift.", "[b:Swift][i: (It can attack at once.)], [b:Flying]. [b:Swift]."),
        ("Armour {card.attack}", "⟨shield⟩[bnavy: Armour 4][i: (Prevent 4 damage.)]"),
        ("**Swift**. Draw.", "[b:Swift].[i: (It can attack at once.)] Draw."),
        ("Swift...", "[b:Swift][i: (It can attack at once.)]..."),
        ("**Swift**", "[b:Swift][i: (It can attack at once.)]"),
        ("Swift (It can attack at once.)", "[b:Swift] (It can attack at once.)"),
        ("{card.name} is swift, Swiftly. Armour", "Swift Hare is swift, Swiftly. Armour"),
        (r"\Swift Hare", "Swift Hare"),
    ],
)
def test_markup(text, expected):
    assert marked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("-1 health", "a - b", "-", "--", "___", "1.5 each", "2024. A year", "* Not in a duel", "{a b}", "{{ 7*7 }}"),
        *("<Player> picks", "a<b and c>d", "x < 3 > y", "<3", "R&D; AT&T", "&nope;", "&notes;", "<a> or <b c>"),
    ],
)
def test_anything_else_prints_as_typed(text):
    assert marked(text) == text


def test_reminders_can_be_left_out():
    assert marked("Swift", reminders=False) == "[b:Swift]"


@pytest.mark.parametrize(
    ("text", "printed", "code"),
    [
        ("{{ card.attack }}", "{{ card.attack }}", "unread-markup"),
        ('<img src="a.png">', '<img src="a.png">', "unread-markup"),
        ('<span style="font-size: 20px">a</span>', "a", "unread-markup"),
        ("a{card.loop}", "a", "bad-reference"),
    ],
)
def test_what_cannot_be_read_is_reported(text, printed, code):
    problems = []
    assert marked(text, problems) == printed
    assert [problem.code for problem in problems] == [code]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(["a", "b", "2", " ", "*", "**", "{coin}", "\\*", "(", ")", "/"])).map("".join))
def test_prose_reads_all_that_rich_does(text):
    def letters(pieces, style):
        return [
            (char, style(piece)) for piece in pieces if hasattr(piece, "text") for char in piece.text if char != " "
        ]

    lines = parse_prose(text, ProseContext(ICONS.__contains__), [])
    as_prose = letters([piece for line in lines for piece in line.pieces], lambda piece: piece.style[:2])
    assert as_prose == letters(parse_rich(text), lambda piece: piece[1:])


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        *[(f"a{markup}b", markup) for markup in ("<b>", "<br />", "&amp;", "\\n", "{card.x}", "{{ card.x }}")],
        *[(text, None) for text in ("<Player>", "a<b and c>d", "R&D;", r"C:\new", "{{ 7*7 }}", "{a}")],
    ],
)
def test_markup_that_only_prose_reads_is_found_elsewhere(text, subject):
    problem = markup_outside_prose(text)
    assert (problem and problem.subject) == subject


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Deal {attack} damage and gain {gold} coins.", ["field-or-icon"] * 2),
        ("Deal {power} or {Attack}.", ["unknown-icon"] * 2),
        ("2 {gold}, **+1**{attack}, {gold} 3, {gold}{gold}, X {gold}, {gem}, {coin}, \\{gold}", []),
    ],
)
def test_a_field_written_as_an_icon_is_found(text, codes):
    fields = {"attack", "gold", "power", "gem"}
    problems = fields_written_as_icons(text, fields.__contains__, ICONS.__contains__, "gem".__eq__)
    assert [problem.code for problem in problems] == codes
    assert all("{card." in problem.hint for problem in problems)
