"""Finds text so near the trim that a slightly inaccurate cut would take some of it."""

import math
from collections.abc import Iterator

from generator.preflight.compositing import is_visible
from generator.preflight.contents import FaceContents, LayersAround
from generator.preflight.findings import Finding
from generator.preflight.regions import NOWHERE, Extent, Region, control_extent, corners, expand, is_inside
from generator.preflight.text_ink import InkRun, PrintedText
from generator.problems import warning
from generator.scene import Path
from generator.scene.geometry import Point

MARGIN = 3.0
_SMALL_SHARE = 0.075
"""Of its shorter side, for a piece under 40 mm."""
_SLACK = 0.1


def distance_words(gap: float, edge: str = "the trim") -> str:
    return f"runs {-gap:.1f} mm past {edge}" if gap < -0.05 else f"comes within {abs(gap):.1f} mm of {edge}"


class SafeArea:
    """Every piece and panel is convex, so a point's clearance is its least distance from any side's line."""

    def __init__(self, outline: Path, *, cut: bool = True, edge: str = "the trim", unprinted: float = 0) -> None:
        """`unprinted` is the printer's margin, for a sheet that reaches the paper's edge."""
        self._edge = edge
        self.extent = left, top, right, bottom = control_extent(outline)
        self.margin = round(min(MARGIN, _SMALL_SHARE * min(right - left, bottom - top)), 1) if cut else 0
        self.margin = max(self.margin, unprinted)
        self.least = self.margin - _SLACK
        self._sides = []
        for x1, y1, x2, y2 in Region(outline).edges:
            if (length := math.hypot(x2 - x1, y2 - y1)) > 1e-6:
                a, b = (y1 - y2) / length, (x2 - x1) / length
                sign = math.copysign(1, a * ((left + right) / 2 - x1) + b * ((top + bottom) / 2 - y1))
                self._sides.append((sign * a, sign * b, -sign * (a * x1 + b * y1)))
        self._core = NOWHERE
        if self.is_clear(core := expand(self.extent, -self.margin)):
            self._core = core

    def clearance(self, x: float, y: float) -> float:
        return min([a * x + b * y + c for a, b, c in self._sides], default=math.inf)

    def is_clear(self, extent: Extent) -> bool:
        return is_inside(extent, self._core) or all(self.clearance(x, y) >= self.least for x, y in corners(extent))

    def check(self, text: PrintedText, contents: FaceContents) -> Finding | None:
        if self.is_clear(text.extent):
            return None
        around = contents.layers_around(text)
        gaps = (gap for run in text.runs if not self.is_clear(run.extent) for gap in self._gaps(run, around))
        if (gap := min(gaps, default=None)) is None:
            return None
        message = f"text {distance_words(gap, self._edge)}"
        hint = (
            f"keep it {self.margin:g} mm inside: " * bool(self.margin)
            + "move it, or give it a data-box to wrap and shrink in"
        )
        return Finding(warning("safe-area", message, text.place, hint=hint, subject=text.subject), -gap)

    def _gaps(self, run: InkRun, around: LayersAround) -> Iterator[float]:
        """The least clearance of the ink that shows, for each letter that is nearer than the last."""
        least, edge = self.least, run.edge
        letters = [letter for word in run.words() if not self.is_clear(word.extent) for letter in word.letters()]
        ranked = [(min(self.clearance(*corner) for corner in corners(each.extent)) - edge, each) for each in letters]
        for bound, letter in sorted(ranked, key=lambda pair: pair[0]):
            if bound >= least:
                break
            points: list[Point] = [letter.matrix.apply(x, y) for x, y, _, _ in run.inks.region(letter.glyph).edges]
            for gap, point in sorted((self.clearance(*point) - edge, point) for point in points):
                if gap >= least:
                    break
                if is_visible(run, around, point):
                    yield (least := gap)
                    break
