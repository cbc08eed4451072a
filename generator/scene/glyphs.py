"""Shaped text as data, and what an exporter may ask of a font. All measures are in ems, with y down."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from generator.scene.geometry import Box, Path


class Subset(NamedTuple):
    """A static TrueType font holding only some glyphs, and each one's number in it."""

    program: bytes
    ids: Mapping[int, int]


class Font(Protocol):
    """One face at one weight. Fonts compare by identity, but one from another process is known only by its name."""

    def __hash__(self) -> int: ...

    @property
    def name(self) -> str:
        """A PostScript name that tells this face and weight from every other, the same on every machine."""

    @property
    def ascent(self) -> float:
        """Positive, above the baseline."""

    @property
    def descent(self) -> float:
        """Positive, below the baseline."""

    @property
    def cap_height(self) -> float: ...

    def nominal(self, char: str) -> int:
        """The glyph that the font gives a character before any shaping."""

    def advance(self, glyph: int) -> float:
        """The glyph's own width, before kerning."""

    def outline(self, glyph: int) -> Path: ...

    def ink(self, glyph: int) -> Box | None:
        """The bounds of the outline; None for a blank."""

    def subset(self, glyphs: Collection[int]) -> Subset: ...

    def redrawn(self, shapes: Sequence[tuple[Path, float]]) -> bytes:
        """A TrueType font of these outlines and widths, numbered from 0."""


class Glyph(NamedTuple):
    """`text` is what copying gives: a cluster's characters on its first glyph, and "" on the rest."""

    id: int
    advance: float
    dx: float
    dy: float
    text: str


class Word:
    """Glyphs shaped together in one font, from left to right as seen. A space is a word too.

    Words do not depend on size, so each is shaped once; they compare by identity, and exporters cache by them.
    """

    __slots__ = ("glyphs", "text", "width")

    def __init__(self, text: str, glyphs: tuple[Glyph, ...]) -> None:
        self.text = text
        self.glyphs = glyphs
        self.width = sum(glyph.advance for glyph in glyphs)
