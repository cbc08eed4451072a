"""Draws single cards of a page, straightened, at any resolution."""

import math

from PIL import Image

from generator.importing.pdf.contents import picture_pixels
from generator.importing.pdf.document import OVERVIEW_SCALE, SourcePage
from generator.importing.pdf.layout import PageLayout
from generator.scene import Box, Matrix

_SKEW_ROOM = 1.0
_FINE = 10
"""Pixels to a millimetre. From here on, half a pixel is too little to see."""


def picture_resolution(page: SourcePage, box: Box) -> float | None:
    """The finest pixels to a millimetre in `box`, if it holds nothing but pictures."""
    inside = page.contents.objects_in(box.grown(-0.5))
    if not inside or any(each.kind != "picture" for each in inside):
        return None
    sizes = ((picture_pixels(each.handle), each.matrix.scale) for each in inside)
    return max(math.sqrt(width * height) / max(scale, 1e-6) for (width, height), scale in sizes)


class CardSampler:
    def __init__(self, page: SourcePage, layout: PageLayout) -> None:
        self._page, self._layout = page, layout

    def picture(self, index: int, bleed: float, per_millimetre: float) -> Image.Image:
        """The card at `index` of the layout, with `bleed` around it."""
        box = self._layout.cards[index].grown(bleed)
        return self.area(box, per_millimetre, self._layout.tilts.get(index, 0))

    def area(self, box: Box, per_millimetre: float, tilt: float = 0) -> Image.Image:
        page, skew = self._page, self._layout.skew
        from_overview = page.is_picture and per_millimetre <= OVERVIEW_SCALE
        if not (skew or tilt or from_overview):
            return page.render(box, per_millimetre)
        # pdfium blurs a picture that it turns, so the area is drawn as it lies, and turned afterwards.
        to_page = Matrix.rotation(skew, *page.box.centre) @ Matrix.rotation(tilt, *box.centre)
        if from_overview:
            source, drawn = page.box, page.overview
        else:
            source = box.transformed(to_page).grown(_SKEW_ROOM)
            drawn = page.render(source, per_millimetre)
        width, height = (max(round(side * per_millimetre), 1) for side in (box.width, box.height))
        from_result = Matrix(box.width / width, 0, 0, box.height / height, box.x, box.y)
        to_drawn = Matrix.scaling(drawn.width / source.width, drawn.height / source.height)
        a, b, c, d, e, f = to_drawn @ Matrix.translation(-source.x, -source.y) @ to_page @ from_result

        def turned(method: Image.Resampling, by: float = 0) -> Image.Image:
            return drawn.transform((width, height), Image.Transform.AFFINE, (a, c, e + by, b, d, f + by), method)

        if per_millimetre < _FINE:
            return turned(Image.Resampling.BILINEAR if from_overview else Image.Resampling.BICUBIC)
        # The mean of two nearest pixels takes a sixth of the time of a bicubic turn.
        return Image.blend(turned(Image.Resampling.NEAREST, -0.25), turned(Image.Resampling.NEAREST, 0.25), 0.5)
