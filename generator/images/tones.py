"""Makes pixels grey, negative or paler, or keeps only their detail."""

from PIL import Image, ImageChops, ImageFilter, ImageMath

from generator.scene.nodes import Tone

_GAMMA = 2.2
_AREA_INK = 0.2
_DETAIL_SIZE = 0.006
"""As a share of the shorter side: about the stroke of a letter on a card."""


def toned(pixels: Image.Image, tone: Tone) -> Image.Image:
    """`pixels` are in the mode L or RGB."""
    if tone == "grey":
        return pixels if pixels.mode == "L" else _by_luminance(pixels)
    if tone == "negative":
        return pixels.convert("L").point(range(255, -1, -1))
    if tone == "detail":
        return _with_dark_detail(toned(pixels, _AREA_INK), pixels.convert("L"))
    return pixels.point([round(255 - (255 - level) * tone) for level in range(256)] * len(pixels.getbands()))


def _with_dark_detail(pale: Image.Image, grey: Image.Image) -> Image.Image:
    """Inks whatever is darker than its surroundings: dark letters stay dark, and light ones get an outline."""
    surroundings = grey.filter(ImageFilter.BoxBlur(max(min(grey.size) * _DETAIL_SIZE, 1)))
    detail = ImageChops.subtract(surroundings, grey).point(
        [max(255 - 4 * max(level - 10, 0), 0) for level in range(256)]
    )
    return ImageChops.multiply(pale, detail.convert(pale.mode))


def _by_luminance(pixels: Image.Image) -> Image.Image:
    """Pillow's own grey weighs the stored values, which leaves reds and blues darker than the paints beside them."""
    light = [(level / 255) ** _GAMMA for level in range(256)]
    red, green, blue = (band.point(light, "F") for band in pixels.split())
    grey: Image.Image = ImageMath.lambda_eval(
        lambda _: (_["r"] * 0.2126 + _["g"] * 0.7152 + _["b"] * 0.0722) ** (1 / _GAMMA) * 255 + 0.5,
        r=red,
        g=green,
        b=blue,
    )
    return grey.convert("L")
