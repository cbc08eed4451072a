"""Splits a Markdown paragraph where a figure or another block stands in it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from generator.rulebook.blocks import Block, InlinePicture, InlineText, Paragraph, PhrasePart, PictureFigure
from generator.rulebook.reading.phrases import InlineItem
from generator.rulebook.reading.placeholders import WideMarkdown
from generator.rulebook.reading.spacing import SoftBreak, strip_blanks

_SENTENCE_ENDS = tuple('.:!?…)”"。：！？')


def split_paragraph(items: Sequence[InlineItem]) -> Iterator[Block | WideMarkdown]:
    for in_line, group in groupby(items, lambda item: isinstance(item, PhrasePart)):
        if in_line:
            yield from _text_and_figures(strip_blanks([item for item in group if isinstance(item, PhrasePart)]))
        else:
            yield from (item for item in group if not isinstance(item, PhrasePart))


def _text_and_figures(parts: Sequence[PhrasePart]) -> Iterator[Block]:
    start = 0
    # Side by side in a line, captioned pictures of no stated size would be as small as letters.
    only_pictures = all(
        not (part.width or part.height) if isinstance(part, InlinePicture) else _is_space(part) for part in parts
    )
    for index, part in enumerate(parts):
        if isinstance(part, InlinePicture) and ((only_pictures and part.caption) or _is_figure(parts, index)):
            if before := strip_blanks(parts[start:index]):
                yield Paragraph(before, before[0].place)
            yield PictureFigure(part.name, part.caption, part.place, part.width, part.height)
            start = index + 1
    if rest := strip_blanks(parts[start:]):
        yield Paragraph(rest, rest[0].place)


def _is_figure(parts: Sequence[PhrasePart], index: int) -> bool:
    """Whether the picture has a line to itself, and no sentence runs through that line."""
    before, after = parts[max(index - 2, 0) : index], parts[index + 1 : index + 3]
    if not all(map(_ends_line, (*before[-1:], *after[:1]))):
        return False
    above, below = _text(before[:-1]).rstrip(), _text(after[1:])
    return (not above or above.endswith(_SENTENCE_ENDS)) and not below[:1].islower()


def _is_space(part: PhrasePart) -> bool:
    return isinstance(part, InlineText) and not part.text.strip()


def _ends_line(part: PhrasePart) -> bool:
    return type(part) is SoftBreak or (isinstance(part, InlineText) and part.text == "\n")


def _text(parts: Sequence[PhrasePart]) -> str:
    return "".join(part.text for part in parts if isinstance(part, InlineText))
