"""The named choices of printing, each with the line that `printplay list` shows for it."""

from collections.abc import Mapping
from typing import Literal

Layout = Literal["sleeve", "duplex", "fold", "single"]
Flip = Literal["long", "short"]
Marks = Literal["crosses", "ticks", "lines", "outlines", "none"]
MarksOn = Literal["fronts", "backs", "both"]
Backs = Literal["interleaved", "after", "reversed"]
Cutter = Literal["silhouette", "cricut"]

LAYOUTS: Mapping[Layout, str] = {
    "sleeve": "one-sided with shared cuts, for card sleeves",
    "duplex": "two-sided: each page of fronts, then its backs",
    "fold": "fronts and backs on one side, to fold and glue",
    "single": "one face a page, for print shops",
}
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
