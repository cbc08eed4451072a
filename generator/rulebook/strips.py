"""Defines strips: the horizontal slices of a document, between which a column may end.

A strip is a line of text, a line of a table or a row of pictures. It says how bad a break above it would be and what
such a break would add, which is all that the paginator knows about headings, boxes and tables.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from generator.problems import Place
from generator.scene import Box, Colour, Group, Matrix, Node


class Keep(IntEnum):
    """How strongly a strip is kept with the one above it."""

    NONE = 0
    WEAK = 1
    """Within a paragraph."""
    STRONG = 2
    """Within a box or a table's row: broken only to avoid a large empty space."""
    ALWAYS = 3
    """A heading and its text, a widow, an orphan: broken only when a whole column cannot hold them."""


class Anchor(NamedTuple):
    """A heading or a footnote, for links and bookmarks."""

    names: tuple[str, ...]
    title: str
    level: int


@dataclass(frozen=True, slots=True, eq=False)
class StripBackground:
    """A background shared by neighbouring strips, drawn once for each column that it appears in."""

    x: float
    width: float
    fill: Colour | None
    edge: Colour | None = None
    bar: Colour | None = None
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Strip:
    """`nodes` are drawn from the column's left edge and the strip's top. `space` above it vanishes at a break."""

    height: float
    place: Place
    nodes: tuple[Node, ...] = ()
    space: float = 0
    keep: Keep = Keep.NONE
    baseline: float | None = None
    backgrounds: tuple[StripBackground, ...] = ()
    links: tuple[tuple[str, Box], ...] = ()
    anchor: Anchor | None = None
    reopening: tuple["Strip", ...] = ()
    """Set above it when it starts a column: a table's header, a box's padding."""
    closing: tuple["Strip", ...] = ()
    """Set at the foot of the column before."""
    notes: tuple["Strip", ...] = ()
    """Set at the foot of its own column. The first is a rule, which a column prints only once."""


class Section(NamedTuple):
    """Strips that flow through the same columns."""

    strips: Sequence[Strip]
    columns: int
    new_page: bool = False
    mirrored: bool = False
    """A right-to-left book is laid out like any other, and then mirrored: see `DocumentDesign.unmirrored`."""


class ColumnPart(NamedTuple):
    """The part of a column's width that a block may use."""

    x: float
    width: float

    def inset(self, left: float, right: float = 0) -> "ColumnPart":
        """Narrower, by at most a quarter of what is over 20 mm, so that deep nesting still leaves room for text."""
        share = min(1, max(0, self.width - 20) / 4 / (left + right)) if left + right else 1
        return ColumnPart(self.x + left * share, self.width - (left + right) * share)


def translated(nodes: Iterable[Node], x: float, y: float) -> Group:
    return Group(tuple(nodes), Matrix.translation(x, y))


def reflected(nodes: Iterable[Node], axis: float) -> Group:
    """Mirrored about the vertical line at `axis`."""
    return Group(tuple(nodes), Matrix(-1, 0, 0, 1, 2 * axis, 0))


def with_space_above(strips: Sequence[Strip], space: float, keep: Keep = Keep.NONE) -> list[Strip]:
    """The strips with at least this much space, and this strong a `keep`, above the first."""
    return [replace(s, space=max(s.space, space), keep=max(s.keep, keep)) for s in strips[:1]] + list(strips[1:])


def kept_together(strips: Iterable[Strip], keep: Keep) -> list[Strip]:
    return [strip if strip.keep >= keep else replace(strip, keep=keep) for strip in strips]


def total_height(strips: Sequence[Strip]) -> float:
    """The height of strips set one under another, from the top of the first."""
    return sum(strip.space + strip.height for strip in strips) - strips[0].space if strips else 0
