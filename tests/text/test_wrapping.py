import random

import pytest

from generator.files import BUILT_IN, Files
from generator.scene import BLACK, Box, GlyphRun, Group, Path, Shape
from generator.text import Frame, Inline, ParagraphStyle, Span, TextStyle, Typesetter
from generator.text.measuring import TextBlock

TYPESETTER = Typesetter(Files(BUILT_IN), "en")
SQUARE = Group((Shape(Path.rectangle(Box(0, 0, 1, 1)), BLACK),))
WORDS = ["a", "to", "draw", "card", "each", "player", "discards", "another", "immediately", "2", "@"]


def runs(text, **style):
    """@ is an icon."""
    style = TextStyle(10, **style)
    parts = [part for piece in text.split("@") for part in (Inline(SQUARE, 1, style), Span(piece, style))]
    return parts[1:]


def lines(text, width, align="start", **style):
    found = TYPESETTER.lines(runs(text, **style), [], width=width, align=align)
    return ["".join(node.text if isinstance(node, GlyphRun) else "@" for node in line.nodes) for line in found]


def width_of(text, **style):
    return TYPESETTER.widths(runs(text, **style), [])[1]


def test_balanced_lines_are_about_equally_long():
    text, width = "Draw two cards and then discard one of them", width_of("Draw two cards and then discard one of")
    assert lines(text, width) == ["Draw two cards and then discard one of", "them"]
    assert lines(text, width, wrap="balance") == ["Draw two cards and then", "discard one of them"]


@pytest.mark.parametrize(
    ("wrap", "align", "last"),
    [
        ("plain", "middle", "them"),
        ("careful", "start", "them"),
        ("careful", "middle", "of them"),
        ("pretty", "start", "of them"),
    ],
)
def test_a_lone_last_word_gets_company(wrap, align, last):
    assert lines("Discard one of them", width_of("Discard one of"), align, wrap=wrap)[-1] == last


@pytest.mark.parametrize("amount", ["2 @", "X @", "+1 @", "3 × @", "@ 2", "@ +1"])
def test_a_number_stays_with_its_icon(amount):
    width = width_of(f"Then gain {amount}") - 1
    assert lines(f"Then gain {amount}", width)[0] != "Then gain"
    assert lines(f"Then gain {amount}", width, wrap="careful") == ["Then gain", amount]


def test_nowrap_shrinks_instead_of_wrapping():
    drawn = TYPESETTER.fit(runs("Hedgehog of the Long Ditch", wrap="nowrap"), Frame(Box(0, 0, 80, 50), 1), [])
    assert [(run.text, round(run.width)) for run in drawn.children] == [("Hedgehog of the Long Ditch", 80)]


@pytest.mark.parametrize(
    ("language", "word", "first"),
    [
        ("en", "transmutation", "transmuta"),
        ("it-CH", "incantesimo", "incante"),
        ("fr", "immédiatement", "immédiate"),
    ],
)
def test_words_are_hyphenated_by_their_language(language, word, first):
    style = {"language": language, "hyphenate": True}
    assert lines(f"a {word}", width_of(f"a {word}") - 1, **style) == [f"a {first}-", word.removeprefix(first)]


def test_hyphenation_keeps_kerning_and_leaves_addresses_and_other_languages_whole():
    assert width_of("AVATAR Voyager", hyphenate=True) == pytest.approx(width_of("AVATAR Voyager"), abs=0.01)
    assert lines("a information.example", width_of("information.example") + 1, hyphenate=True)[0] == "a"
    assert lines("a transmutation", width_of("transmutation") + 1, hyphenate=True, language="ja")[0] == "a"


def test_no_way_of_wrapping_loses_a_letter_adds_a_line_or_leaves_the_box():
    dice = random.Random(1)
    for _ in range(150):
        text, width = " ".join(dice.choices(WORDS, k=dice.randint(1, 14))), dice.uniform(75, 200)
        careful = lines(text, width, wrap="careful")
        for wrap, align, hyphenate in [
            ("balance", "middle", False),
            ("pretty", "start", False),
            ("balance", "start", True),
        ]:
            found = lines(text, width, align, wrap=wrap, hyphenate=hyphenate)
            assert " ".join(found).replace("- ", "") == text
            assert len(found) <= len(careful)
            assert max(map(width_of, found)) <= width + 0.5


def test_a_block_is_as_tall_as_it_measures():
    style = TextStyle(10)
    item = Span(" ", style._replace(paragraph=ParagraphStyle(4, 1, "•")))
    text = [item, Span("one two three four\n", style), item, Span("five", style)]
    block = TextBlock(TYPESETTER.printed_paragraphs(text, 1.2, []))
    narrowest, widest = block.widths()
    assert narrowest > width_of("three")
    assert block.height(widest, 1) == pytest.approx(2 * 12 + 4)
    assert block.height(widest / 2 - 1, 0.5) == pytest.approx((3 * 12 + 4) / 2)
    drawn = block.draw(Frame(Box(0, 0, widest - 1, 99), 1), 1).children
    assert [run.text for run in drawn] == ["•", "one two three", "four", "•", "five"]
    assert drawn[1].x == drawn[2].x == drawn[4].x > drawn[0].x + drawn[0].width
    assert drawn[4].y - drawn[2].y == pytest.approx(12 + 4)
