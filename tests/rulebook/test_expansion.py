"""Values stay as typed, and every problem has the true line of the Markdown file."""

import pytest

TYPED = "Salt & Iron, HP < 3, <target>, *x*, {{ 7*7 }} | [a](b) `c` {nope} &amp;"
LOOP = "{% for n in range(7) %}\n- item\n\n  more\n{% endfor %}\n\n"


@pytest.mark.parametrize(
    "markdown",
    [
        "{{ value }}",
        "**{{ value }}**",
        "- {{ value }}",
        "## {{ value }}",
        "| A |\n|---|\n| {{ value }} |",
        "> [!note] {{ value }}\n> Body.",
        "`{{ value }}`",
        "```\n{{ value }}\n```",
        "{{ figure('spark', caption=value) }}",
        "{{ setup(place('spark', 0, 0), label(value, 0, 70)) }}",
        "{% macro say(words) %}{{ words }}{% endmacro %}{{ say(value) }}",
        "{% call wide() %}\n{{ value }}\n{% endcall %}",
        "{{ [icon('ember'), value] | join(' ') }}",
        "{{ icon('ember') ~ value }}",
    ],
)
def test_a_value_prints_as_typed_wherever_it_lands(book, markdown):
    made = book("{% set value = card('spark').text %}\n" + markdown)
    assert made.faults == []
    assert TYPED in made.words


def test_rich_reads_emphasis_and_icons(book):
    made = book("""{{ card("witch's frost").text | rich }}""")
    assert "Pay one" in made.words and "*" not in made.words and "ember" not in made.words
    assert made.patch((255, 0, 255))


def test_a_loop_does_not_end_a_table_and_a_closing_tag_does_not_join_lines(book):
    rows = "{% for c in game.decks.spells.cards %}\n| {{ c }} | {% if c.count %}{{ c.count }}{% endif %}\n{% endfor %}"
    made = book("| Name | Copies |\n|---|---|\n" + rows)
    assert "Name Copies\nSpark 3\nWitch’s Frost 4" in made.texts[0]


@pytest.mark.parametrize(
    ("line", "code", "message", "hint"),
    [
        ('{{ figure("Sprak") }}', "unknown-reference", 'there is no card "Sprak"', 'did you mean "spark"?'),
        ('{{ card("sparc").text }}', "unknown-reference", 'there is no card "sparc"', 'did you mean "spark"?'),
        ('{{ components("spels") }}', "unknown-reference", 'there is no component "spels"', 'did you mean "spells"?'),
        ("{embre}", "unknown-icon", 'there is no icon "embre"', 'did you mean "ember"?'),
        ("{{ game.titel }}", "unknown-name", 'the game has no "titel"', 'did you mean "title"?'),
        ("[it](#scorin)", "unknown-heading", 'no heading is "#scorin"', 'did you mean "#scoring"?'),
        ('{{ figure("spark", sdie="") }}', "unknown-key", 'figure() has no option "sdie"', 'did you mean "side"?'),
        ('{{ figure("spark", across=0) }}', "bad-value", 'across cannot be "0"', "use a number from 1 to 20"),
        ("![](icons/emb.svg)", "missing-file",
         'there is no picture "icons/emb.svg"', 'did you mean "icons/ember.svg"?'),
    ],
)  # fmt: skip
def test_a_misspelling_after_a_loop_has_its_line_and_the_nearest_name(book, line, code, message, hint):
    [problem] = book(f"---\ncolumns: 1\n---\n{LOOP}## Scoring\nA paragraph\nof *three* lines {line}").problems
    assert (problem.file, problem.line, problem.code) == ("rules.md", 12, code)
    assert (problem.message, problem.hint) == (message, hint)


@pytest.mark.parametrize(
    ("markdown", "code", "line"),
    [
        ("One\ntwo \U0010fffd\nthree", "missing-glyph", 2),
        ("One `a\nb` two\n{embre}", "unknown-icon", 3),
        ("{% for n in range(3) %}\nOne\n\n{embre}\n\n{% endfor %}", "unknown-icon", 4),
        ("A\n\n\n{%- if true -%}\n\n\nB {{ 1 / 0 }}\n{% endif %}", "template-error", 7),
        ("{# a\nb #}\n{% if %}", "template-syntax", 3),
        ("A\n{{ game.title", "template-syntax", 2),
        ("| a |\n|---|\n| b |\n| c | d |", "stray-cell", 4),
        ("| a |\n|---|\n| {{ figure('spark') }} |", "misplaced-block", 3),
        ("- a\n\n  {{ page_break() }}", "misplaced-block", 3),
        ("{{ place('spark', 0, 0) }}", "misplaced-block", 1),
        ("{{ setup(place('spark', 0)) }}", "bad-value", 1),
        ("{{ figure('spells', labels=['one']) }}", "bad-value", 1),
        ("{% call wide() %}\nA\n\n{embre}\n{% endcall %}", "unknown-icon", 4),
        ("> [!exmaple]\n> A", "bad-value", 1),
        ("![](../outside.png)", "outside-game", 1),
        ("*" * 3000 + "deep" + "*" * 3000, "too-deep", 1),
        (">" * 150 + " deep", "too-deep", 1),
        (("|" + "a" * 90) * 40 + "|\n" + "|-" * 40 + "|", "overflow", 1),
    ],
    ids=lambda value: str(value)[:30],
)
def test_other_problems_have_their_true_line(book, markdown, code, line):
    assert book(LOOP + markdown).faults == [(code, line + 6)]


def test_one_run_finds_every_problem(book):
    made = book("---\ncolums: 1\ntext-size: huge\n---\n{{ figure('a', 'b') }}\n{embre}\n\n{{ card('c') }}")
    assert sorted(line for _, line in made.faults) == [2, 3, 5, 5, 6, 8]


def test_a_name_that_two_decks_share_must_say_which(book):
    toml = '[decks.more]\nfront = "back.svg"\ncards = [{ name = "Spark" }]'
    [problem] = book("{{ card('Spark') }} {{ card('more/spark') }}", toml=toml).problems
    assert (problem.message, problem.hint) == ('more than one card is "Spark"', 'write "spells/spark" or "more/spark"')


def test_a_file_saved_on_windows_reads_like_a_clean_one(book):
    clean = "---\ncolumns: 1\n---\n## Épée\n\nOne\ntwo\n"
    assert book(clean.replace("\n", "\r\n").encode("utf-16")).data == book(clean).data
    assert book(clean.encode("cp1252")).faults == [("guessed-encoding", 4)]


def test_an_included_file_is_markdown_too(book):
    made = book("A\n\n{% include 'more.md' %}\n", files={"templates/more.md": "## {{ game.title }} **again**\n"})
    assert [mark.title for mark in made.pages[0].bookmarks] == ["Duel", "Duel again"]
