"""Makes pixels grey, negative or paler."""

from PIL import Image, ImageMath

from generator.scene.nodes import Tone

_GAMMA = 2.2


def toned(pixels: Image.Image, tone: Tone) -> Image.Image:
    """`pixels` are in the mode L or RGB."""
    if tone == "grey":
        return pixels if pixels.mode == "L" else _by_luminance(pixels)
    if tone == "negative":
        return pixels.convert("L").point(range(255, -1, -1))
    return pixels.point([round(255 - (255 - level) * tone) for level in range(256)] * len(pixels.getbands()))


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
