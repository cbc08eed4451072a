"""Reference sheets, booklet pages and documents that are too long, read back from real PDFs."""

import pytest

from generator.units import Size

PROSE = "Each player draws two cards from the deck, and may then move one token around the board. "


def deck_of(rows):
    return {
        "toml": '[reference]\n[decks.runes]\nfront = "back.svg"\nsource = "runes.csv"\n',
        "files": {"runes.csv": rows},
    }


def test_a_reference_with_no_source_lists_every_deck(book):
    made = book("", document="reference", **deck_of("name,vp,art\nOx,2,ox.png\nOx,2,ox.png\nElk,5,elk.png\n"))
    assert not made.problems
    assert len(made.pages) == 1
    assert "Spells · 7 cards × Name Text 3 Spark" in made.words
    assert "Runes · 3 cards × Name VP 2 Ox 2 1 Elk 5" in made.words


def test_a_deck_with_little_to_say_runs_in_columns_and_is_squeezed_on_to_one_leaf(book):
    made = book("", document="reference", **deck_of("name,vp\n" + "".join(f"Rune{n}z,1\n" for n in range(200))))
    assert len(made.pages) == 2
    assert all(f"Rune{n}z" in made.words for n in range(200))


def test_a_reference_sheet_holds_more_than_a_rulebook(book):
    text, toml = (PROSE * 3 + "\n\n") * 20, '[reference]\nsource = "rules.md"\n'
    assert [len(book(text, toml=toml, document=name).pages) for name in ("rules", "reference")] == [2, 1]


@pytest.mark.parametrize("paper", [Size(148, 210), Size(139.7, 215.9)])
def test_on_a_booklet_page_wide_blocks_share_the_edge_of_the_text(book, paper):
    made = book("Narrow\n\n{% call wide() %}\nNearly\n{% endcall %}", paper=paper)
    assert made.find("Narrow")[1] == pytest.approx(made.find("Nearly")[1], abs=0.01)


def test_a_booklet_passes_over_a_break_only_when_it_would_strand_a_few_lines(book):
    paper, rest = Size(148, 210), "\n\n{{ page_break() }}\n\nLast."
    assert book("First." + rest, paper=paper).find("Last")[0] == 1
    made = book("---\ncover: none\n---\n" + "Line.\n\n" * 32 + "Spilt." + rest, paper=paper)
    assert made.find("Spilt")[0] == made.find("Last")[0] == 1


def test_labels_do_not_cover_each_other(book):
    made = book('{{ setup(place("Spark", 0, 0), label("Upper", 0, 60), label("Lower", 0, 61)) }}')
    assert made.find("Lower")[2] - made.find("Upper")[2] > 3


@pytest.mark.parametrize(
    ("count", "body"), [(90_000, "Words\n\n"), (3_000, "{{ 'word ' * 400 }}\n\n"), (201, "A\n\n{{ page_break() }}\n\n")]
)
def test_too_many_pages_are_refused(book, count, body):
    made = book(f"{{% for _ in range({count}) %}}\n{body}{{% endfor %}}")
    assert made.pages == []
    assert [(p.code, p.file, p.message) for p in made.problems] == [
        ("too-large", "rules.md", "this document runs past 200 pages")
    ]
