"""The four kinds of node, and the paints they take."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path as FilePath
from typing import Literal, NamedTuple, TypeAlias

from generator.problems import Place
from generator.scene.geometry import IDENTITY, Box, Matrix, Path
from generator.scene.glyphs import Font, Word

Spread = Literal["pad", "reflect", "repeat"]


class Colour(NamedTuple):
    """sRGB, each part from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1


BLACK = Colour(0, 0, 0)
WHITE = Colour(1, 1, 1)


class Stop(NamedTuple):
    offset: float
    colour: Colour


class LinearGradient(NamedTuple):
    """At least two stops, in order, within 0 to 1. `transform` leads to the painted node's own space."""

    x1: float
    y1: float
    x2: float
    y2: float
    stops: tuple[Stop, ...]
    spread: Spread = "pad"
    transform: Matrix = IDENTITY


class RadialGradient(NamedTuple):
    """From the focal circle at offset 0 to the outer circle at offset 1; otherwise as `LinearGradient`."""

    fx: float
    fy: float
    fr: float
    cx: float
    cy: float
    r: float
    stops: tuple[Stop, ...]
    spread: Spread = "pad"
    transform: Matrix = IDENTITY


class Pattern(NamedTuple):
    """`content`, cut to `tile` and repeated edge to edge. `transform` leads to the painted node's own space."""

    tile: Box
    content: "Group"
    transform: Matrix = IDENTITY
    opacity: float = 1


Paint: TypeAlias = Colour | LinearGradient | RadialGradient | Pattern


class Stroke(NamedTuple):
    paint: Paint
    width: float = 1
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "miter"
    miter_limit: float = 4
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0


class Shape(NamedTuple):
    """Filled, then stroked. `field` says that a player ticks it or writes in it."""

    path: Path
    fill: Paint | None = None
    stroke: Stroke | None = None
    even_odd: bool = False
    field: str | None = None


class GlyphRun(NamedTuple):
    """Words set one after another, left to right, from (x, y) on the baseline. Filled, then stroked."""

    font: Font
    size: float
    x: float
    y: float
    words: tuple[Word, ...]
    fill: Paint | None = BLACK
    stroke: Stroke | None = None

    @property
    def width(self) -> float:
        return self.size * sum(word.width for word in self.words)

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words)

    def placed(self) -> Iterator[tuple[int, Matrix]]:
        """Each glyph, with the map from its ems to where it stands."""
        pen = 0.0
        for word in self.words:
            for glyph in word.glyphs:
                x, y = self.x + (pen + glyph.dx) * self.size, self.y + glyph.dy * self.size
                yield glyph.id, Matrix(self.size, 0, 0, self.size, x, y)
                pen += glyph.advance

    def outlines(self) -> Path:
        return Path.joined(self.font.outline(glyph).transformed(matrix) for glyph, matrix in self.placed())


Tone = Literal["grey", "negative", "detail"] | float
"""A change to a picture's colours that waits until its size in print is known. A number is the share of ink kept."""


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture file, which `generator.images` unpacks. Pictures with one `digest` are the same picture.

    `width` and `height` are as it stands upright. `format` is the one that it takes in a PDF. `source` is the file's
    path, or the file itself if it exists nowhere else. `alpha` is transparency held apart from that, as a PNG in grey.
    """

    digest: str
    width: int
    height: int
    mode: Literal["L", "RGB"]
    format: Literal["jpeg", "png"]
    source: FilePath | bytes = field(repr=False, compare=False)
    alpha: bytes | None = field(default=None, repr=False, compare=False)
    name: str = field(default="a picture", compare=False)
    """How messages refer to it."""
    tones: tuple[Tone, ...] = ()
    grid: tuple[int, int] | None = None
    """The pixels across and down that it is reduced to in print."""


class Image(NamedTuple):
    """A picture stretched over `box`."""

    picture: Picture
    box: Box
    smooth: bool = True


class Clip(NamedTuple):
    path: Path
    even_odd: bool = False


class Mask(NamedTuple):
    """Shows a group where `content` is bright and opaque or, without `luminance`, merely opaque."""

    content: "Group"
    luminance: bool = True


Setting: TypeAlias = str | tuple[float, ...]


class Primitive(NamedTuple):
    """One step of a filter, in SVG's own terms. Its words are the program's, never an author's.

    `content` is what an `feImage` shows, from the top left of its area.
    """

    kind: str
    settings: tuple[tuple[str, Setting], ...]
    parts: tuple["Primitive", ...] = ()
    content: "Group | None" = None

    def get(self, name: str) -> Setting | None:
        return dict(self.settings).get(name)


class Filter(NamedTuple):
    """What is yet to be done to a group's pixels. None is left in a finished face."""

    region: Box
    primitives: tuple[Primitive, ...]
    place: Place


class FilterResult(NamedTuple):
    """What a filter made of a group's children. They stay, to be checked, copied as text and printed in low ink.

    The picture is printed in their place, or `beneath` them if it is only their shadow.
    """

    picture: "Group"
    beneath: bool = False


class SourceElement(NamedTuple):
    """Where a text or an image element stands in its file. An image has an `href`."""

    place: Place
    href: str | None = None


class Group(NamedTuple):
    """Children painted in order. `clip` and `mask` are in the children's space, inside `transform`.

    `blend` is a CSS blend mode. A group with `isolated`, a mask, a blend or opacity is composited as one layer.
    """

    children: tuple["Node", ...]
    transform: Matrix = IDENTITY
    clip: Clip | None = None
    mask: Mask | None = None
    opacity: float = 1
    blend: str = "normal"
    isolated: bool = False
    written: SourceElement | None = None
    """For warnings to point at. It changes nothing that is drawn."""
    filter: Filter | FilterResult | None = None
    """It comes before the clip and the mask."""
    reading: str = ""
    """What its letters say, where their places do not give their order."""

    @property
    def shown(self) -> tuple["Node", ...]:
        """What is painted: the children, unless a filter has changed that."""
        if not isinstance(self.filter, FilterResult):
            return self.children
        return (self.filter.picture, *self.children) if self.filter.beneath else (self.filter.picture,)


Node: TypeAlias = Group | Shape | GlyphRun | Image
