"""What the printed pages look like."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.faces import FaceRenderer
from generator.game import read as read_game
from generator.rulebook import typeset
from generator.rulebook.blocks import phrase_text
from generator.rulebook.page_numbers import PageNumbers
from generator.rulebook.reading.expansion import ExpandedMarkdown
from generator.rulebook.reading.markdown import read_markdown
from generator.rulebook.reading.placeholders import Placeholders
from generator.scene import Box
from generator.scene.bounds import bounds
from generator.units import PAPERS, Size

PROSE = "Each player draws two cards from the deck, and then may cast one spell on any rival at the table. "
BARE = "---\ncover: none\n---\n"
SMALL = Size(105, 148)
RED, GREEN, BLUE, CYAN = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 255, 255)


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("paper", [*PAPERS.values(), Size(148, 210)])
def test_lines_hold_45_to_75_characters(book, paper, columns):
    made = book(f"---\ncover: none\ncolumns: {columns}\n---\n{PROSE * 8}", paper=paper)
    lengths = [len(line) for line in made.texts[0].split("\n")[:-2]]
    assert sum(lengths) / len(lengths) >= 45 and max(lengths) <= 75


def test_pages_are_numbered_and_headings_stay_with_two_lines_of_their_text(book):
    made = book(
        BARE + "".join(f"### Head{n}\n\nStart{n} {PROSE * (n % 4 + 1)}End{n}\n\n" for n in range(40)), paper=SMALL
    )
    assert len(made.texts) > 5
    for number, text in enumerate(made.texts, 1):
        first, *_, last, footer = text.split("\n")
        assert footer.upper() == f"DUEL · 0.1 {number}"
        assert not re.match("Head|Start", last) and "End" not in first


def test_a_long_table_repeats_its_header_and_loses_no_row(book):
    made = book("| Roll | Result |\n|---|---|\n{% for n in range(70) %}\n| r{{ n }} | x |\n{% endfor %}", paper=SMALL)
    assert len(made.texts) > 2 and all(text.count("Roll Result") == 1 for text in made.texts)
    assert re.findall(r"\br(\d+)", made.words) == [str(n) for n in range(70)]


@pytest.mark.parametrize("lead", ["| A | B |\n|---|---|\n| x | ", "> [!example]\n> ", "1. - ", ">" * 90, "## ", "    "])
def test_a_block_taller_than_a_page_is_printed_whole(book, lead):
    made = book(lead + " ".join(f"w{n}" for n in range(900)), paper=SMALL)
    assert made.faults == []
    assert re.findall(r"w(\d+)", made.words.lower()) == [str(n) for n in range(900)]


def test_lists_nest_and_keep_their_numbers(book):
    made = book(BARE + "7. Seven\n8. Eight\n   1. Inner\n      - Deep\n9. Nine")
    assert "7 Seven 8 Eight 1. Inner Deep 9 Nine" in made.words
    assert made.find("Seven")[1] == pytest.approx(made.find("Nine")[1], abs=0.3)
    assert made.find("Eight")[1] + 3 < made.find("Inner")[1] < made.find("Deep")[1] - 3


def test_columns_are_balanced_above_a_wide_block(book):
    made = book(BARE + f"Left {PROSE * 3}\n\nRight {PROSE * 3}\n\n## Over\n{{% call wide() %}}\nUnder\n{{% endcall %}}")
    left, right, under = map(made.find, ("Left", "Right", "Under"))
    assert right[1] > 105 and right[2] == pytest.approx(left[2], abs=0.1)
    assert under[1] < 20 and under[2] > left[2] + 30


def test_links_and_bookmarks_lead_to_their_headings(book):
    made = book(
        "[See](#the-end) [site](https://example.org)\n\n{{ page_break() }}\n\n## The end\n\n#### Detail\n\nText"
    )
    [link] = made.pages[0].links
    assert link.page == 1 and link.y == made.pages[1].bookmarks[0].y
    assert link.box.x == pytest.approx(made.find("See")[1], abs=0.5)
    assert [mark[:2] for mark in made.pages[1].bookmarks] == [("The end", 0), ("Detail", 1)]
    assert "site (https://example.org)" in made.words


def test_a_figure_shows_real_faces_cut_to_their_trim(book):
    made = book(BARE + "{{ figure('spells', labels=['Hot', 'Cold'], caption='Both', height=40) }}")
    red, blue = made.patch(RED), made.patch(BLUE)
    assert red[2] < blue[0] and made.patch(GREEN) is None
    assert (red[2] - red[0]) / (red[3] - red[1]) == pytest.approx(63.5 / 88.9, abs=0.03)
    assert red[0] < made.find("Hot")[1] < red[2] and red[3] - 1 < made.find("Hot")[2] < made.find("Both")[2]


def test_a_set_up_picture_keeps_its_pieces_in_proportion(book):
    made = book(
        BARE
        + "{{ setup(place('spark', 0, 0), place('spells', 200, 0, side='back', turn=90), label('Deck', 200, 70)) }}"
    )
    red, back = made.patch(RED), made.patch(CYAN)
    scale = (red[3] - red[1]) / 88.9
    assert (back[0] + back[2] - red[0] - red[2]) / 2 == pytest.approx(200 * scale, rel=0.08)
    assert back[2] - back[0] == pytest.approx(88.9 * scale, rel=0.08)
    assert made.find("Deck")[2] > back[3]


def test_components_have_true_counts_and_credits_are_as_typed(book):
    made = book("{{ components(labels=['spell cards']) }}\n{{ credits() }}")
    assert "7 spell cards Designed in a shed. Drawn in a *field*." in made.words


def test_a_picture_too_big_for_its_column_shrinks_and_keeps_its_caption(book):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="900mm" height="300mm" viewBox="0 0 3 1"><path d="M0 0h3v1H0z" fill="red"/></svg>'  # noqa: E501
    made = book(BARE + "![The *board*](my%20board.svg)", files={"my board.svg": svg})
    assert made.patch(RED) == pytest.approx((15, 15, 101.25, 43.75), abs=0.8)
    assert made.find("The board")[2] > 43


@pytest.mark.parametrize("address", ["my board (2).svg", 'my board (2).svg "The board"'])
def test_a_picture_may_have_spaces_in_its_name(book, address):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10"><path d="M0 0h30v10H0z" fill="red"/></svg>'
    made = book(BARE + f"![The *board*]({address})", files={"my board (2).svg": svg})
    assert made.patch(RED) and made.words.startswith("The board") and not made.problems


def test_the_cover_takes_the_title_and_a_game_can_replace_it(book):
    assert book("# How to duel\n\nText").words.startswith("How to duel Rules · 2 players Text")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 20"><path d="M-9-9h200v200H-9z" fill="red"/></svg>'
    made = book("---\ncover: mine.svg\n---\nText", files={"templates/mine.svg": svg})
    assert made.patch(RED) == pytest.approx((15, 15, 195, 55), abs=0.6)
    assert book("---\ncover: mien.svg\ncover-cards: sprak\n---").faults == [
        ("unknown-reference", 3),
        ("missing-file", 2),
    ]


def test_the_theme_gives_the_colours_but_pale_ones_are_darkened(book):
    table = BARE + "| A |\n|---|\n| b |"
    assert book(table, toml='accent = "#800000"').patch((128, 0, 0))
    assert book(table, toml='accent = "#ffff00"').patch((255, 255, 0)) is None


def test_a_misspelt_font_is_reported_once_in_the_theme(book):
    [problem] = book(BARE + "A\n\nB", toml='font = "Volkorn"').problems
    assert (problem.code, problem.file) == ("unknown-font", "game.toml") and '"Vollkorn"?' in problem.hint


FRAGMENTS = [
    *("\n", "\n\n", "\n# ", "\n### ", "\n- ", "\n   1. ", "\n> ", "\n> [!note] "),
    *("\n---\n", "\n```\n", "\n    ", "**", "`", "\ufdd00\ufdd1"),
    *("\n\n| a | b |\n|---|--:|\n| ", " | ", PROSE, "x" * 90, "{ember}", "[", "](#a)", "![](icons/ember.svg)", "  \n"),
    *("{{ '' }}", "{{ figure('spells') }}", "{{ components() }}", "{{ page_break() }}", "{{ setup(badge(1, 0, 0)) }}"),
    *("{% call wide() %}\n## A\nb{% endcall %}", "{{ figure() }}", "{{ setup(label('', 0, 0)) }}", "&nbsp;"),
]  # fmt: skip


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25), st.sampled_from([PAPERS["a4"], SMALL, Size(60, 90)]))
def test_any_markdown_stays_on_the_paper(book, fragments, paper):
    made = book(BARE + "".join(fragments), paper=paper)
    assert made.pages and all(problem.line for problem in made.problems)
    assert all(Box(0, 0, *paper).grown(-3).contains(bounds(page.scene)) for page in made.pages)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("抽两张\n**牌**。\nOK", "抽两张牌。OK"),
        ("カードを\n引く", "カードを引く"),
        ("จั่ว\nการ์ด", "จั่วการ์ด"),
        ("카드를\n뽑는다", "카드를 뽑는다"),
        ("Draw\ntwo\n牌 🎲\n🎲", "Draw two 牌 🎲 🎲"),
    ],
)
def test_the_end_of_a_line_is_a_space_only_in_scripts_that_use_them(tmp_path, written, read):
    (tmp_path / "game.toml").write_text('format = 1\ntitle = "Duel"')
    markdown = ExpandedMarkdown({"rules.md": written})
    (paragraph,), _ = read_markdown(markdown, Placeholders(), PageNumbers({}), None, read_game(tmp_path), [])
    assert phrase_text(paragraph.phrase) == read


def test_an_unreadable_card_file_has_no_echo_in_the_rules(tmp_path):
    deck = '[decks.spells]\nfront = "card.svg"\nsource = "spells.toml"'
    (tmp_path / "game.toml").write_text(f'format = 1\ntitle = "Duel"\n[rules]\nsource = "rules.md"\n{deck}')
    (tmp_path / "spells.toml").write_text('[[cards]]\nname = = "Spark"')
    (tmp_path / "rules.md").write_text('{{ figure("Spark") }} {{ setup(place("spells", 0, 0)) }}\n\n![](lost.png)')
    game = read_game(tmp_path)
    problems = list(game.problems)
    typeset(FaceRenderer(game, PAPERS["a4"]), game.documents["rules"], PAPERS["a4"], problems)
    assert [problem.code for problem in problems] == ["bad-toml", "missing-file"]
