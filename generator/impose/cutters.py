"""For each cutting machine, where pieces may lie and the marks that it looks for."""

from generator.problems import UsageError
from generator.scene import Box, Path
from generator.units import INCH, PAPERS, PIECE_SIZES, Size

_INSET = 10.0
_SQUARE = 5.0
_ARM = 20.0
_LINE = 0.5
_CLEAR = 1.5

_CRICUT_AREAS = {"a4": Size(6.51 * INCH, 9.93 * INCH), "letter": Size(6.75 * INCH, 9.25 * INCH)}
"""The sizes that Cricut states are 0.69 in larger each way, but have their corners cut away for the marks."""


def cutter_area(cutter: str, paper: Size, margin: float) -> Box:
    """Where trim boxes may lie. It is centred on the page, so that the backs mirror into it too."""
    reach = _silhouette_reach(paper) if cutter == "silhouette" else _cricut_reach(paper)
    width, height = (max(0, min(most, side - 2 * margin)) for most, side in zip(reach, paper, strict=True))
    return Box((paper.width - width) / 2, (paper.height - height) / 2, width, height)


def registration_marks(cutter: str, paper: Size) -> Path:
    """To be filled in black. A Cricut's software adds its own."""
    return Path.joined(map(Path.rectangle, _marks(cutter, paper)))


def keep_clear(cutter: str, paper: Size) -> list[Box]:
    """Where any ink but the marks themselves, even bleed, would mislead the machine's sensor."""
    return [mark.grown(_CLEAR) for mark in _marks(cutter, paper)]


def _marks(cutter: str, paper: Size) -> list[Box]:
    if cutter != "silhouette":
        return []
    right, bottom = paper.width - _INSET, paper.height - _INSET
    centre_lines = [
        Box(_INSET, _INSET, _SQUARE, _SQUARE),
        Box(right - _ARM, _INSET, _ARM, 0),
        Box(right, _INSET, 0, _ARM),
        Box(_INSET, bottom, _ARM, 0),
        Box(_INSET, bottom - _ARM, 0, _ARM),
    ]
    return [mark.grown(_LINE / 2) for mark in centre_lines]


def _silhouette_reach(paper: Size) -> Size:
    """Pieces pass either beside the square or below it. Which holds more cards differs between A4 and Letter."""
    past_square, past_line = (2 * (_INSET + mark + _LINE / 2 + _CLEAR) for mark in (_SQUARE, 0))
    beside = Size(paper.width - past_square, paper.height - past_line)
    below = Size(paper.width - past_line, paper.height - past_square)
    return max(beside, below, key=lambda room: (_poker_cards(room), room.width * room.height))


def _poker_cards(room: Size) -> float:
    card = PIECE_SIZES["poker"]
    return max((room.width // width) * (room.height // height) for width, height in (card, card.turned()))


def _cricut_reach(paper: Size) -> Size:
    """Larger paper gets the area of a paper that it could be cut down to."""
    short, long = sorted(paper)
    for name, area in _CRICUT_AREAS.items():
        if short > PAPERS[name].width - 0.5 and long > PAPERS[name].height - 0.5:
            return area if paper.height >= paper.width else area.turned()
    raise UsageError(f"{paper} paper is too small for a Cricut's marks; use --paper a4 or --paper letter")
