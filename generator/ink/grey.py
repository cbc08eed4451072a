"""Converts pages to greys of the same luminance, so that every contrast stays as it was checked."""

from collections.abc import Sequence

from generator.ink.pictures import grey_picture
from generator.scene import Colour, Page
from generator.scene.recolour import Recolourer
from generator.scene.tone import luminance


def grey_pages(pages: Sequence[Page]) -> list[Page]:
    greys = Recolourer(grey, grey_picture)
    return [page._replace(scene=greys.group(page.scene)) for page in pages]


def grey(colour: Colour) -> Colour:
    if colour.red == colour.green == colour.blue:
        return colour
    light = luminance(colour)
    level = light * 12.92 if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055
    return Colour(level, level, level, colour.alpha)
