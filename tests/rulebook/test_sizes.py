"""Reference sheets, booklet pages and documents that are too long, read back from real PDFs."""

import re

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
    assert "loop" in made.problems[0].hint
    assert [(p.code, p.file, p.message) for p in made.problems] == [
        ("too-large", "rules.md", "this document runs past 200 pages")
    ]


@pytest.mark.parametrize(("paper", "hint"), [(Size(148, 210), "leave out --booklet"), (Size(210, 297), "shorten it")])
def test_a_long_document_with_no_loop_is_not_blamed_on_one(book, paper, hint):
    [problem] = book("A\n\n{{ page_break() }}\n\n" * 201, paper=paper).problems
    assert problem.code == "too-large" and hint in problem.hint and "loop" not in problem.hint


LEVELS = (
    "| Level | Bonus | Talents | Known | Tricks | 1st | 2nd | 3rd | 4th | 5th | 6th | 7th | 8th | 9th |\n"
    + "|---" * 14
    + "|\n| 1st | +2 | Careful Navigation, Weather Lore | 3 | 1 | 2 | a | b | c | d | e | f | g | h |\n"
)


@pytest.mark.parametrize("lead", ["", "> "])
def test_a_table_too_wide_for_a_column_spans_the_page(book, lead):
    made = book("".join(lead + line for line in LEVELS.splitlines(keepends=True)))
    assert made.faults == [] and "Level Bonus Talents" in made.words and "Navigation," in made.words
    assert made.find("Level")[1] < 25 and made.find("9th")[1] > 170


def test_a_table_too_wide_for_the_page_goes_on_underneath(book):
    made = book(LEVELS, paper=Size(90, 148))
    assert made.faults == [] and made.words.count("Level") == 2 and "Navigation," in made.words
    assert made.find("9th")[2] > made.find("Careful")[2]


def test_a_broken_word_is_announced_and_an_address_is_not(book):
    made = book(f"One\n{'ab' * 40} two.\n\nhttps://example.org/{'ab' * 40}\n\n| A |\n|---|\n| {'cd' * 90} |")
    assert sorted(made.faults) == [("broken-word", 2), ("broken-word", 8)]


def test_hyphens_are_a_setting(book):
    text = "Uncharacteristic misunderstandings notwithstanding, internationalisation continues. " * 3
    hyphen = re.compile("[-\u2010\ufffe\x02]")  # PDFium gives a hyphen at a line's end a code of its own
    assert not hyphen.search(book(text).words)
    assert hyphen.search(book("---\nhyphens: auto\n---\n" + text).words)
