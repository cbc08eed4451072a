"""Refuses a document that is too long to print, before the slow work of laying it out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from generator.problems import Place, Problem, Refusal, error
from generator.rulebook.blocks import (
    Block,
    Callout,
    Heading,
    ItemList,
    MarkdownTable,
    Paragraph,
    Phrase,
    TermList,
    WideBlock,
    phrase_text,
)
from generator.rulebook.layout.design import DocumentDesign, is_booklet_page
from generator.units import Size

MOST_PAGES = 200
_TOO_LONG = f"this document runs past {MOST_PAGES} pages"
_REPEATS = re.compile(r"\{%[-+]?\s*(?:for|macro|include|import|from)\b")
_PAGE_CHARACTERS = 15_000
_PAGE_LINES = 300
"""More Markdown than any page of A4 takes, counting blank lines."""
_NARROW_LETTER = 0.33
"""In ems: less than the average letter of a text face, so that an estimate errs on the short side."""


def too_long(place: Place) -> Refusal:
    return Refusal(error("too-large", _TOO_LONG, place, hint="look for a loop that repeats too much"))


def explain_length(problem: Problem, texts: Iterable[str], paper: Size) -> Problem:
    """A refusal of a document's size, with its likeliest cause: small pages, a loop, or else sheer length."""
    if problem.message == _TOO_LONG and is_booklet_page(paper):
        message = f"{_TOO_LONG} of {paper.width:.0f} x {paper.height:.0f} mm"
        hint = "pages this small hold half as much: leave out --booklet or use a larger paper, or split the document"
        return replace(problem, message=message, hint=hint)
    if "a loop" in (problem.hint or "") and not any(_REPEATS.search(text) for text in texts):
        return replace(problem, hint="shorten it or split it, and keep pictures in files of their own")
    return problem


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
        case MarkdownTable():
            return sum(lines(*row.cells) for row in block.rows)
        case TermList():
            return sum(lines(*term) for term in block.terms)
        case ItemList():
            return sum(_lines(inner, letters) for item in block.items for inner in item)
        case Callout() | WideBlock():
            return sum(_lines(inner, letters) for inner in block.blocks)
        case _:
            return 1
