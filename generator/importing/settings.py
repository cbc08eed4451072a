"""What a user can say about a PDF or a folder of pictures, where the importer is in doubt or mistaken."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple, TypeVar

from generator.problems import UsageError, quote, refusal_as_usage_error
from generator.scene import Box
from generator.units import Size, parse_length, parse_size

T = TypeVar("T")
ImportProgress = Callable[[str, int, int], None]

FLIPS = ("long", "short", "unmirrored")
_BACKS = (*FLIPS, "fold", "none", "first", "last")
_RANGE = re.compile(r"([0-9]{1,6})(?:(-)([0-9]{0,6}))?")
_MOST_CELLS = 400


class BacksChoice(NamedTuple):
    """`pages` hold the backs. Without them, a flip means that pages of fronts and of backs alternate."""

    way: str
    pages: str | None = None
    card: int | None = None
    """The number, in the contact sheet, of a card that is the back of the rest."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportSettings:
    """The flags of an import, as typed. None leaves a thing to be found.

    `cuts` gives the cards of single pages outright, in millimetres from the top left.
    """

    pages: str | None = None
    sheets: str | None = None
    grid: str | None = None
    size: str | None = None
    gap: str | None = None
    origin: str | None = None
    backs: str | None = None
    turn: str | None = None
    resize: str | None = None
    cuts: Mapping[int, Sequence[Box]] = field(default_factory=dict)
    dpi: int = 600

    def __post_init__(self) -> None:
        self.columns_and_rows(), self.card_size(), self.gaps(), self.corner(), self.new_size(), self.degrees()
        choice = self.backs_choice()
        for flag, text in (("pages", self.pages), ("sheets", self.sheets), ("backs", choice and choice.pages)):
            if text is not None:
                _ranges(flag, text)
        if (self.gap or self.origin) and not self.size:
            raise UsageError(f"--{'gap' if self.gap else 'origin'} needs --size too")
        if any(min(box.width, box.height) < 5 for boxes in self.cuts.values() for box in boxes):
            raise UsageError("a card is at least 5 mm each way")

    def given(self) -> list[str]:
        """The names of the flags that were used."""
        return [each.name for each in fields(self) if isinstance(getattr(self, each.name), str)]

    def columns_and_rows(self) -> tuple[int, int] | None:
        if self.grid is None:
            return None
        match = re.fullmatch(r"([1-9][0-9]?) ?[x×*] ?([1-9][0-9]?)", self.grid.strip().lower())
        if not match or int(match[1]) * int(match[2]) > _MOST_CELLS:
            raise UsageError(f"--grid is the cards across and down a page, such as 3x3; not {quote(self.grid)}")
        return int(match[1]), int(match[2])

    def card_size(self) -> Size | None:
        size = _parsed("size", self.size, parse_size)
        if size and min(size) < 10:
            raise UsageError(f"--size: a card is at least 10 mm each way, and this is {size}")
        return size

    def new_size(self) -> Size | None:
        return _parsed("resize", self.resize, parse_size)

    def gaps(self) -> tuple[float, float] | None:
        return _parsed("gap", self.gap, _two_lengths)

    def corner(self) -> tuple[float, float] | None:
        return _parsed("origin", self.origin, _two_lengths)

    def degrees(self) -> int | None:
        if self.turn not in (None, "0", "90", "180", "270"):
            raise UsageError(f"--turn is 0, 90, 180 or 270 degrees clockwise; not {quote(self.turn)}")
        return None if self.turn is None else int(self.turn)

    def backs_choice(self) -> BacksChoice | None:
        if self.backs is None or self.backs in _BACKS:
            return None if self.backs is None else BacksChoice(self.backs)
        if card := re.fullmatch(r"card[- ]?([0-9]{1,5})", self.backs):
            return BacksChoice("none", card=int(card[1]))
        pages, _, flip = self.backs.partition(":")
        if not pages[:1].isdigit() or flip not in ("", *FLIPS):
            choices = f"{', '.join(_BACKS)}, card-9, or the pages of backs, such as 7 or 4-6:short"
            raise UsageError(f"--backs is one of {choices}; not {quote(self.backs)}")
        return BacksChoice(flip or "long", pages)


def page_numbers(flag: str, text: str, total: int) -> list[int]:
    """`1-3,7,9-` as numbers, in the order written. `6-4` counts down."""
    numbers: list[int] = []
    for first, end in _ranges(flag, text):
        last = end or total
        if max(first, last) > total:
            raise UsageError(f"--{flag}: there is no page {max(first, last)}, as the last is {total}")
        numbers += range(first, last + 1) if first <= last else range(first, last - 1, -1)
    return list(dict.fromkeys(numbers))


def page_list(numbers: Sequence[int], separator: str = ",") -> str:
    """Ascending page numbers as a flag takes them."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return separator.join(str(first) if first == last else f"{first}-{last}" for first, last in runs)


def name_pages(numbers: Sequence[int]) -> str:
    """As a message names them: "page 3" or "pages 1-2, 5"."""
    listed = page_list(sorted(set(numbers)), ", ")
    if len(listed) > 50:
        listed = f"{listed[:40].rpartition(',')[0]}, … {max(numbers)}"
    return f"page{'s' * (len(set(numbers)) > 1)} {listed}"


def _ranges(flag: str, text: str) -> list[tuple[int, int | None]]:
    ranges = []
    for part in text.replace(" ", "").replace("–", "-").split(","):
        match = _RANGE.fullmatch(part)
        if not match or not int(match[1]) or (match[3] and not int(match[3])):
            raise UsageError(f"--{flag} takes page numbers from 1, such as 2-5,8; not {quote(text)}")
        ranges.append((int(match[1]), int(match[3]) if match[3] else None if match[2] else int(match[1])))
    return ranges


def _two_lengths(text: str) -> tuple[float, float]:
    """`2x3mm` is across and down, and `2mm` is both."""
    across, _, down = text.strip().lower().replace("×", "x").partition("x")
    unit = "" if across.strip()[-1:].isalpha() else down.lstrip("0123456789., ")
    return parse_length(across + unit), parse_length(down or across)


def _parsed(flag: str, text: str | None, parse: Callable[[str], T]) -> T | None:
    with refusal_as_usage_error(f"--{flag}"):
        return None if text is None else parse(text)
