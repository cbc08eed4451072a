"""The line that a piece is cut along."""

from functools import lru_cache

from generator.game.model import Component, Outline
from generator.scene import Box, Path
from generator.units import Size

CARD_CORNER = 3.0


def trim_path(component: Component, size: Size) -> Path:
    return _outline(component.outline, size, rounded=component.kind == "deck")


@lru_cache(maxsize=100)
def _outline(shape: Outline, size: Size, *, rounded: bool) -> Path:
    width, height = size
    box = Box(0, 0, width, height)
    if shape == "circle":
        return Path.rectangle(box, width / 2, height / 2)
    if shape == "hex":
        across = [(0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)]
        corners = across if width >= height else [(y, x) for x, y in across]
        return Path.through([(x * width, y * height) for x, y in corners], closed=True)
    return Path.rectangle(box, min(CARD_CORNER, min(size) / 15) if rounded else 0)
