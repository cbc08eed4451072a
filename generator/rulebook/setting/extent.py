"""A document in, a refusal out if it is too long to print. It is weighed before the slow work of setting it."""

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
    Terms,
    Wide,
    plain,
)
from generator.rulebook.setting.look import Look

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


def check_blocks(blocks: Sequence[Block], look: Look) -> None:
    pages = 0.0
    for block in blocks:
        wide = isinstance(block, Wide)
        letters = look.measure(wide=wide).width / (look.em * _NARROW_LETTER)
        pages += _lines(block, letters) * look.small.line / look.area.height / (1 if wide else look.columns)
        if pages > MOST_PAGES:
            raise too_long(block.place)


def _lines(block: Block, letters: float) -> float:
    """The fewest lines of `letters` characters that it could take."""

    def lines(*phrases: Phrase) -> float:
        return max(1, sum(len(plain(phrase)) for phrase in phrases) / letters)

    match block:
        case Paragraph() | Heading():
            return lines(block.phrase)
        case DocumentTableBlock():
            return sum(lines(*row.cells) for row in block.rows)
        case Terms():
            return sum(lines(*term) for term in block.terms)
        case ItemList():
            return sum(_lines(inner, letters) for item in block.items for inner in item)
        case Callout() | Wide():
            return sum(_lines(inner, letters) for inner in block.blocks)
        case _:
            return 1
