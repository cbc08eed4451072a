"""A finished page: its scene, and what a reader can click. Millimetres from the top left."""

from typing import Literal, NamedTuple

from generator.scene.geometry import Box
from generator.scene.nodes import Group
from generator.units import Size


class Bookmark(NamedTuple):
    """An entry in the viewer's outline, pointing `y` down its page. Level 0 is outermost."""

    title: str
    level: int = 0
    y: float = 0


class Link(NamedTuple):
    """An area that leads `y` down another page of the same document, counted from 0."""

    box: Box
    page: int
    y: float = 0


class FormField(NamedTuple):
    """A place to tick or type on a screen, turned clockwise by `rotation` degrees."""

    kind: Literal["check", "text"]
    box: Box
    rotation: int = 0
    formula: tuple[str | int, ...] = ()
    """What works out its value: signs and numbers as text, and other fields by how far after this one they come."""


class Page(NamedTuple):
    size: Size
    scene: Group
    bookmarks: tuple[Bookmark, ...] = ()
    links: tuple[Link, ...] = ()
    trim: Box | None = None
    fields: tuple[FormField, ...] = ()
    label: str = ""
    """What a viewer shows in the place of its number."""
