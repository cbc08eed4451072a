"""Rules and references of a game that extends another."""

import pytest

from tests.support import write

BASE = """\
format = 1
title = "Duel"
credits = ["Made in a shed."]
[rules]
source = "rules.md"
[reference]
[decks.spells]
front = "card.svg"
private = ["notes"]
cards = [{ name = "Spark", points = 1, notes = "Secret" }, { name = "Frost", points = 2 }]
"""
RULES = """\
# Duel

## Playing

Draw[^1]. See page {{ page("ties") }} and [Winning](#winning).

[^1]: Basenote.

{% call wide() %}
## Winning

Most points.
{% endcall %}

### Ties

Youngest.

## Credits

{{ credits() }}
"""
HOUSE = """\
format = 1
title = "Our duel"
extends = "../base"
[rules]
add = "text/house.md"
[keywords]
Swift = "It acts at once."
[decks.spells]
cards = [{ id = "frost", count = 0 }, { name = "Hiccups", points = 3 }]
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><path d="M0 0h90v30H0z" fill="red"/></svg>'


@pytest.fixture
def house(tmp_path, book_of):
    def make(markdown, document="rules", rules=RULES):
        files = {"house/game.toml": HOUSE, "house/text/house.md": markdown, "house/text/map.svg": PICTURE}
        write(tmp_path, {"base/game.toml": BASE, "base/rules.md": rules, **files})
        return book_of(tmp_path / "house", document=document)

    return make


def outline(made):
    return [mark[:2] for page in made.pages for mark in page.bookmarks][1:]


def test_a_new_section_goes_before_the_credits_at_the_level_of_the_others(house):
    made = house("# House rules\n\nShout[^1].\n\n![](map.svg)\n\n## Loudly\n\nVery.\n\n[^1]: Housenote.")
    assert made.faults == [] and made.patch((255, 0, 0))
    assert outline(made) == [
        *(("Playing", 0), ("Winning", 0), ("Ties", 1)),
        *(("House rules", 0), ("Loudly", 1), ("Credits", 0)),
    ]
    assert "1 Basenote." in made.words and "2 Housenote." in made.words


def test_sections_replace_and_follow_those_of_the_base_and_links_still_lead_there(house):
    made = house(
        "# A {after=playing}\n\na\n\n# B {after=playing}\n\nb\n\n"
        "{{ page_break() }}\n\n# Exams {replaces=winning}\n\nPass."
    )
    assert made.faults == [] and [title for title, _ in outline(made)] == ["Playing", "A", "B", "Exams", "Credits"]
    assert "Most points" not in made.words and "Youngest" not in made.words
    assert f"See page {made.find('Pass.')[0] + 1} " in made.words


def test_each_problem_is_in_its_own_games_file(house):
    made = house("## X {replaces=wining}\n\n{embre}", rules=RULES + "\n{frots}")
    assert sorted((p.file, p.line, p.code) for p in made.problems) == [
        ("../base/rules.md", 23, "unknown-icon"),
        ("text/house.md", 1, "unknown-heading"),
        ("text/house.md", 3, "unknown-icon"),
    ]


def test_the_reference_lists_the_merged_cards_and_keywords_without_private_fields(house):
    made = house("", document="reference")
    assert made.faults == []
    assert "× Name Points 1 Spark 1 1 Hiccups 3 Keywords Swift · It acts at once." in made.words
