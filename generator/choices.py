"""The named choices of printing, each with the line that `printplay list` shows for it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

Flip = Literal["long", "short"]
Marks = Literal["crosses", "ticks", "lines", "outlines", "none"]
MarksOn = Literal["fronts", "backs", "both"]
Backs = Literal["interleaved", "after", "reversed"]
Cutter = Literal["silhouette", "cricut"]
Look = Literal["classic", "bold", "mono"]
"""Of sheets: tints and fine lines on white; solid colour with white spaces; and black lines alone, for a mono laser."""
LOOKS: tuple[Look, ...] = get_args(Look)


class LayoutTraits(NamedTuple):
    """What the rest of the program must know of a layout. Its geometry is in `impose/layouts/NAME.py`."""

    about: str
    sleeved: bool = False
    """Cards go in sleeves, which stand in for a back that the whole deck has."""
    own_page: bool = False
    """Each piece is a page of its own size, so none is too large."""


LAYOUTS: Mapping[str, LayoutTraits] = {
    "sleeve": LayoutTraits("one-sided with shared cuts, for card sleeves", sleeved=True),
    "duplex": LayoutTraits("two-sided: each page of fronts, then its backs"),
    "fold": LayoutTraits("fronts and backs on one side, to fold and glue"),
    "single": LayoutTraits("one face a page, for print shops", own_page=True),
}
if TYPE_CHECKING:
    Layout = str
else:
    Layout = Literal[tuple(LAYOUTS)]

FLIPS: Mapping[Flip, str] = {
    "long": "the paper turns over on its long edge",
    "short": "the paper turns over on its short edge",
}
MARKS: Mapping[Marks, str] = {
    "crosses": "a small cross at every corner, and ticks in the margin",
    "ticks": "ticks in the margin only",
    "lines": "every cut drawn in full",
    "outlines": "each piece's own outline, with rounded corners",
    "none": "no marks",
}

MARGIN = 5
"""Millimetres between the paper's edge and the pieces, unless the game or a flag says otherwise."""
