"""The values that drawing passes around: an element's surroundings, referenced elements and other files."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from generator.files import Source
from generator.problems import Problem
from generator.scene import Colour, Group
from generator.svg.reading.tree import Element
from generator.svg.styling.style import Style
from generator.svg.syntax.values import Viewport
from generator.text import Typesetter
from generator.units import Size


class Scope(NamedTuple):
    """What an element takes from those around it. `scale` is millimetres to the user unit."""

    style: Style
    viewport: Viewport
    scale: float
    clipping: bool = False

    def styled(self, style: Style) -> "Scope":
        return Scope(style, self.viewport, self.scale, self.clipping)


class ReferencedElement(NamedTuple):
    """An element found by its id, and the style that it inherits where it stands."""

    element: Element
    inherited: Style


class FileDrawing(NamedTuple):
    """A whole file. It fills (0, 0) to `size`, and `pixels` is its size in another SVG's units.

    `cost` counts the elements that it draws beyond those that it holds.
    """

    scene: Group
    size: Size
    pixels: Viewport
    cost: int = 1
    depth: int = 0


class BlockSlot(NamedTuple):
    """Room that a stack leaves for the caller to draw in, such as a sheet's block. In millimetres."""

    least: float
    wanted: float
    depth: Callable[[float], float]
    """The least height at a width."""


class OutsideResources(Protocol):
    """What a document may ask for from outside itself."""

    typesetter: Typesetter
    language: str

    def linked(self, href: str, beside: Source, problems: list[Problem]) -> FileDrawing: ...

    def outermost_element(
        self, href: str, beside: Source, problems: list[Problem]
    ) -> tuple[Element, Source] | None: ...

    def icon_drawing(self, name: str, colour: Colour, problems: list[Problem]) -> FileDrawing: ...
