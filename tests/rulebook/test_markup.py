"""Markdown as people write it: whatever is typed is printed, is documented markup, or is named in a problem."""

import io
import random
import re

import pytest
from PIL import Image

from generator.units import Size

BARE = "---\ncover: none\n---\n"
RED = (255, 0, 0)
BOARD = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10"><path d="M0 0h30v10H0z" fill="red"/></svg>'


def png(width, height):
    data = io.BytesIO()
    Image.new("RGB", (width, height), RED).save(data, "png")
    return data.getvalue()


def body(made):
    return re.sub(r"(?i) ?duel · 0\.1 \d+", "", made.words)


AS_TYPED = [
    *("Score 2*3*4.", "Roll 2d6*10 or 3*X.", "Score 2*X + 3*Y for a */* beast.", "5 * 3 * 2"),
    *("Draw {# of players} cards.", "Paint it {#ff0000}.", "<player name> takes the <title> and <cost:3>."),
    *("[Fire]: Burns", ">5 points", ">= 7 wins", "Gain 2^[level].", "a < b and c > d", "Name: ____ Score: ____"),
]


def test_a_games_own_signs_print_as_typed(book):
    made = book(BARE + "\n\n".join(AS_TYPED) + "\n\n{# a note #}")
    assert (made.faults, body(made)) == ([], " ".join(AS_TYPED))


@pytest.mark.parametrize(
    ("markdown", "printed"),
    [
        ("## Goal {#aim}\n\nWin.\n\nShuffle. {# check #}\n\n[See](#aim)", "Goal Win. Shuffle. See"),
        ("Use `{# x #}`, `<!-- y -->`.\n\n```\n{# z #}\n```", "Use {# x #}, <!-- y -->. {# z #}"),
        ("A\n\n<!-- note {{ nope }}\n\n## Old\n-->\n\nB <!-- c --> C", "A B C"),
        ("| A |\n|---|\n| b |\n<!-- | c | -->\n| d |", "A b d"),
        ("##\xa0Goal\nthe players\nlose **it** *all* now", "Goal the players lose it all now"),
        ("1. a\n\n<!-- -->\n\n1. b", "1 a 1 b"),
        ("<b>Bold <i>both</i></b> <u>x</u><br/>\nnext *it* un*believ*able \\{ember}",
         "Bold both x next it unbelievable {ember}"),
        ('<a href="https://example.org">Site</a> {% raw %}{{ this }}{% endraw %}',
         "Site (https://example.org) {{ this }}"),
        ("{% call wide() %}\n[Site][s]\n{% endcall %}\n\n[s]: https://example.org", "Site (https://example.org)"),
        ("```Example of play\nDraw.\n```\n```text\nPass.\n```", "Example of play Draw. Pass."),
    ],
)  # fmt: skip
def test_markup_is_read_and_nothing_else_is_lost(book, markdown, printed):
    made = book(BARE + markdown)
    assert (made.faults, body(made)) == ([], printed)


@pytest.mark.parametrize(
    ("markdown", "named", "printed"),
    [
        ('<div class="aside">Be kind.</div>', "<div>", "Be kind."),
        ("<table><tr><td>a</td><td>b</td></tr></table>", "<table>", "a b"),
        ("<style>p { color: red }</style>Go", "<style>", "Go"),
        ('<img src="https://example.org/a.png">Go', "<img>", "Go"),
        ("Go <!-- on", "never closed", "Go <!-- on"),
        ("Go {# one\n\nLost {# two #}", "to line 7", "Go"),
        ("## Go {lang=fr}", "lang=fr", "Go"),
        ("2. Snake\n7. Robber", "numbered 7", "2 Snake 3 Robber"),
        ("[^a]: Lonely", "nothing refers", ""),
        ("Go[^a]", "no footnote", "Go1"),
        ("\\newpage", "\\newpage", "\\newpage"),
        ("##Goal", "##Goal", "##Goal"),
        ("![[board.png]]", "![[board.png]]", "![[board.png]]"),
        ("Go %%secret%%", "%%secret%%", "Go %%secret%%"),
        ("| a | b |\n|---|", "|---|", "| a | b | |---|"),
        ("| a | b |\n| 1 | 2 |", "no table", "| a | b | | 1 | 2 |"),
        ("+ 2 gold\n- 1 wood", "as bullets", "2 gold 1 wood"),
    ],
)
def test_markup_with_no_effect_is_named_once(book, markdown, named, printed):
    made = book(BARE + "\n" + markdown)
    [problem] = made.problems
    assert (problem.severity, problem.code, problem.file) == ("warning", "ignored-markup", "rules.md")
    assert problem.line in (5, 6) and named in problem.message and problem.hint
    assert body(made).replace(" ", "") == printed.replace(" ", "")


def test_a_nul_is_an_error_on_its_line(book):
    assert book(BARE + "Go\n\nNul\0here").faults == [("missing-glyph", 6)]


def test_pasted_bullets_keep_their_lines(book):
    made = book(BARE + "• Draw\n•\tPlay")
    assert made.faults == [] and made.find("Play")[2] > made.find("Draw")[2] + 3


def test_a_value_in_braces_is_on_a_disc_as_on_a_card(book):
    made = book(BARE + "Pay {2} or {X}, not \\{3}.")
    assert (made.faults, body(made).replace(" ", "")) == ([], "Pay2orX,not{3}.")


def test_captioned_pictures_that_share_a_line_are_figures(book):
    made = book(BARE + "![Front](b.svg) ![Back](b.svg)", files={"b.svg": BOARD})
    assert (made.faults, body(made)) == ([], "Front Back")


def test_a_line_break_tag_breaks_a_cell(book):
    made = book("| Roll | Effect |\n|---|---|\n| 1 | Miss<br> Lose a turn |")
    assert made.find("Lose")[1] == pytest.approx(made.find("Miss")[1], abs=0.1)
    assert made.find("Lose")[2] > made.find("Miss")[2] + 3


def test_each_footnote_is_on_the_page_of_its_mark(book):
    text = "".join(f"Mark{n}x[^{n}] {'word ' * 40}\n\n[^{n}]: Note{n}x {'more ' * n}\n\n" for n in range(14))
    made = book(BARE + text + "Last^[In place.] again[^0].", paper=Size(105, 148))
    assert made.faults == [] and len(made.pages) > 2 and made.words.count("Note0x") == 1
    for n in range(14):
        mark, note = made.find(f"Mark{n}x"), made.find(f"Note{n}x")
        assert mark[0] == note[0] and mark[2] < note[2] < 138 and f"{n + 1} Note{n}x" in made.words
    assert "15 In place." in made.words


def test_a_footnote_longer_than_a_page_goes_at_the_end(book):
    made = book(BARE + f"Go[^1]\n\n[^1]: Start {'word ' * 700} stop\n\nEnd", paper=Size(105, 148))
    assert made.faults == [] and made.words.index("End") < made.words.index("Start") < made.words.index("stop")


@pytest.mark.parametrize(
    ("markdown", "width"),
    [
        ("![](b.svg){width=50%}", 43.1),
        ("![](b.svg) { width=2.5in }", 63.5),
        ('![](b.svg){: height="1cm"}', 30),
        ("![](b.svg){width=120mm}", 120),
        ("![](b.svg =192x)", 50.8),
        ("![Board|192](b.svg)", 50.8),
        ('Like this:\n<img src="b.svg" style="width: 40mm">\nThen go on.', 40),
        ("| A |\n|---|\n| ![](b.svg){width=24mm} |", 24),
    ],
)
def test_a_picture_takes_the_size_that_it_is_given(book, markdown, width):
    made = book(BARE + markdown, files={"b.svg": BOARD})
    left, _, right, _ = made.patch(RED)
    assert made.faults == [] and right - left == pytest.approx(width, abs=1) and "{" not in made.words


@pytest.mark.parametrize("attributes", ["width=big", "width=300mm", "align=left"])
def test_a_pictures_attribute_that_cannot_be_followed_is_named(book, attributes):
    assert book(f"![](b.svg){{{attributes}}}", files={"b.svg": BOARD}).faults == [("ignored-markup", 1)]


@pytest.mark.parametrize(
    ("matter", "lines"),
    [
        ("---\ntitle: Tiles\nauthor: A. Designer\n---", [3]),
        ('---\n# mine\ntags:\n  - a\n  - b\ntitle: "Tiles" # for now\n...', [3]),
        ("---\ntitle: >\n  Tiles\ncover-cards:\n- Spark\n- spells\ncolumns: 1 # roomy\n---", []),
        ('+++\ntitle = "Tiles"\ndraft = true\n+++', [3]),
    ],
)
def test_front_matter_from_other_tools_is_read(book, matter, lines):
    made = book(matter + "\nDraw.")
    assert [(p.severity, p.code, p.line) for p in made.problems] == [("warning", "unknown-key", n) for n in lines]
    assert body(made) == "Tiles Duel · 2 players Draw."


def drawing(content):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 30">{content}</svg>'


WORD = '<text x="50" y="16" font-size="4">Harbour</text>'


@pytest.mark.parametrize(
    ("markdown", "content", "found"),
    [
        ("![](p.png){width=60mm}", "", [("low-resolution", "rules.md")]),
        ("![](p.png){width=30mm}", "", []),
        ("![](templates/d.svg){width=25mm}", WORD, [("small-type", "rules.md")]),
        ("{{ drawing('d.svg') }}", WORD, []),
        ("{{ drawing('d.svg') }}", WORD.replace('"4"', '"1.5"'), [("small-type", "templates/d.svg")]),
        ("{{ drawing('d.svg') }}", WORD.replace('"50"', '"75"'), [("safe-area", "templates/d.svg")]),
        ("{{ drawing('d.svg') }}", '<rect width="80" height="30"/>' + WORD, [("low-contrast", "templates/d.svg")]),
        ("---\ncover: d.svg\ncover-cards: Spark\n---", WORD, [("covered-text", "templates/d.svg")]),
        ("---\ncover: d.svg\ncover-cards: Spark\n---", WORD.replace('"50"', '"5"'), []),
    ],
)  # fmt: skip
def test_figures_and_covers_are_checked_at_their_printed_size(book, markdown, content, found):
    made = book(markdown, files={"p.png": png(200, 100), "templates/d.svg": drawing(content)})
    assert [(problem.code, problem.file) for problem in made.problems] == found


# Each piece has a word of its own at @. Comments are documented to print nothing.
COMMENTS = ["{# @ #}", "<!-- @ -->"]
PIECES = [
    *("@", "*@*", "**@**", "_@_", "~~@~~", "`@`", "2*@", "@*3", "[@]", "(@)", "<@>", "<@ x>", "<b>@</b>", "<i>@"),
    *("<span>@</span>", "</div>@", "{#@} x", "{# of @}", "`{#@`", "`<!--@`", "[@]: x", "[x](@)", "[@](x)", "[^1]@"),
    *("^[a @]", "&@;", "\\@", "#@", "@#", "|@|", "==@==", "$@$", "%@%", "@<br>", "{ @ }", "{@=1} x", "@:", "!@", ">@"),
]


@pytest.mark.parametrize("seed", range(4))
def test_every_word_typed_is_printed_or_is_in_a_comment_or_on_a_line_with_a_problem(book, seed):
    chance, lines, words, secrets = random.Random(seed), [], {}, []
    for _ in range(60):
        line = chance.choice(["", "", "## ", "- ", "1. ", "> ", "| "])
        for _ in range(chance.randint(1, 5)):
            word, piece = f"w{len(words) + len(secrets)}z", chance.choice(PIECES + COMMENTS)
            if piece in COMMENTS:
                secrets.append(word)
            else:
                words[word] = len(lines) + 1
            line += piece.replace("@", word) + chance.choice([" ", " ", ", "])
        lines += [line, ""] if chance.random() < 0.7 else [line]
    made = book("\n".join(lines))
    printed, named = made.words.lower(), {problem.line for problem in made.problems}
    assert made.pages and len(named) < 30
    assert [word for word, line in words.items() if word not in printed and line not in named] == []
    assert [word for word in secrets if word in printed] == []
