"""Refuses a document that is too long to print, before the slow work of laying it out."""

from collections.abc import Sequence

from generator.problems import Place, Refusal, error
from generator.rulebook.blocks import (
    Block,
    Callout,
    DocumentTableBlock,
    Heading,
    ItemList,
    Paragraph,
    Phrase,
    TermList,
    WideBlock,
    phrase_text,
)
from generator.rulebook.layout.design import DocumentDesign

MOST_PAGES = 200
_PAGE_CHARACTERS = 15_000
_PAGE_LINES = 300
"""More Markdown than any page of A4 takes, counting blank lines."""
_NARROW_LETTER = 0.33
"""In ems: less than the average letter of a text face, so that an estimate errs on the short side."""


def too_long(place: Place) -> Refusal:
    hint = "look for a loop that repeats too much, or list fewer cards"
    return Refusal(error("too-large", f"this document runs past {MOST_PAGES} pages", place, hint=hint))


def check_markdown(text: str, file: str) -> None:
    if len(text) > MOST_PAGES * _PAGE_CHARACTERS or text.count("\n") > MOST_PAGES * _PAGE_LINES:
        raise too_long(Place(file, 1))


def check_blocks(blocks: Sequence[Block], design: DocumentDesign) -> None:
    pages = 0.0
    for block in blocks:
        wide = isinstance(block, WideBlock)
        letters = design.measure(wide=wide).width / (design.em * _NARROW_LETTER)
        pages += _lines(block, letters) * design.small.line / design.area.height / (1 if wide else design.columns)
        if pages > MOST_PAGES:
            raise too_long(block.place)


def _lines(block: Block, letters: float) -> float:
    """The fewest lines of `letters` characters that it could take."""

    def lines(*phrases: Phrase) -> float:
        return max(1, sum(len(phrase_text(phrase)) for phrase in phrases) / letters)

    match block:
        case Paragraph() | Heading():
            return lines(block.phrase)
        case DocumentTableBlock():
            return sum(lines(*row.cells) for row in block.rows)
        case TermList():
            return sum(lines(*term) for term in block.terms)
        case ItemList():
            return sum(_lines(inner, letters) for item in block.items for inner in item)
        case Callout() | WideBlock():
            return sum(_lines(inner, letters) for inner in block.blocks)
        case _:
            return 1
