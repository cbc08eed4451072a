"""The guide's colours and kinds of text. Lengths are millimetres, as on A4."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.faces import FaceRenderer
from generator.scene import BLACK, WHITE, Colour, Group, Matrix, Node, Path, Shape, Stroke
from generator.scene.tone import darkened_for_white, mixed
from generator.svg import parse_colour
from generator.text import Align, Span, TextStyle
from generator.text.style import font_families
from generator.units import POINT

_LEAST_CONTRAST = 6
"""On white, which leaves 4.5 to 1 on the tint."""


class GuideBand(NamedTuple):
    """A drawing with its top left at (0, 0), which is never split between pages."""

    nodes: tuple[Node, ...]
    height: float

    def at(self, x: float, y: float = 0) -> "GuideBand":
        """Moved right and down, with the space above it counted as its own."""
        return GuideBand((Group(self.nodes, Matrix.translation(x, y)),), self.height + y)


def overlaid(*bands: GuideBand, below: float = 0) -> GuideBand:
    return GuideBand(tuple(node for band in bands for node in band.nodes), max(band.height for band in bands) + below)


def stacked(bands: Iterable[GuideBand]) -> GuideBand:
    nodes: list[Node] = []
    y = 0.0
    for band in bands:
        nodes += band.at(0, y).nodes
        y += band.height
    return GuideBand(tuple(nodes), y)


class GuideStyle:
    """Faults of the theme are for the proof to report. Here a bad colour is black, and a bad font the default."""

    def __init__(self, renderer: FaceRenderer) -> None:
        self.typesetter = renderer.typesetter
        self.accent, self.ink = (_legible(str(renderer.theme[key])) for key in ("accent", "ink"))
        self.tint, self.rule = mixed(WHITE, self.accent, 0.12), mixed(WHITE, self.accent, 0.35)
        self.body = TextStyle(11 * POINT, font_families(str(renderer.theme["font"])), fill=self.ink)
        self.bold = self.body._replace(weight=700)
        self.small = self.body._replace(size=9.5 * POINT, fill=mixed(self.ink, WHITE, 0.1))
        self.label = self.bold._replace(size=9.5 * POINT, fill=self.accent)
        self.heading = TextStyle(15 * POINT, font_families(str(renderer.theme["title_font"])), 700, fill=self.accent)

    def lines(self, spans: Sequence[Span], width: float, align: Align = "start") -> list[GuideBand]:
        flat = [Span(" ".join(text.splitlines()), style) for text, style in spans]
        lines = self.typesetter.lines(flat, [], width=width, align=align, line_height=1.25)
        return [GuideBand((Group(nodes, Matrix.translation(0, up)),), up + down) for nodes, _, up, down, _ in lines]

    def text(self, spans: Sequence[Span], width: float, align: Align = "start") -> GuideBand:
        return stacked(self.lines(spans, width, align))

    def line(self, width: float, weight: float = 0.15, colour: Colour | None = None) -> GuideBand:
        return GuideBand((Shape(Path.through([(0, 0), (width, 0)]), stroke=Stroke(colour or self.rule, weight)),), 0)


def _legible(text: str) -> Colour:
    """Darkened as far as it must be: a theme made for dark cards may have white ink."""
    given = parse_colour(text) or BLACK
    colour = mixed(WHITE, given._replace(alpha=1), given.alpha)
    return darkened_for_white(colour, _LEAST_CONTRAST)._replace(alpha=1)
