"""A picture in; a grey or a paler one out."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from generator.scene import Picture

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

_GAMMA = 2.2


def grey_picture(picture: Picture) -> Picture:
    return picture if picture.mode == "L" else _retouched(picture, "grey", _by_luminance)


def pale_picture(picture: Picture, strength: float) -> Picture:
    """With `strength` of its ink."""
    table = [round(255 - (255 - level) * strength) for level in range(256)]
    return _retouched(picture, f"pale{strength:.2f}", lambda pixels: pixels.point(table * len(pixels.getbands())))


def darkened_picture(picture: Picture) -> Picture:
    """Its negative, for a light sign whose dark ground has gone."""
    return _retouched(picture, "negative", lambda pixels: pixels.convert("L").point(range(255, -1, -1)))


def mean_ink(picture: Picture) -> tuple[float, float]:
    """Its ink, from 0 for white or clear to 1 for black, and how much of it is opaque."""
    from PIL import ImageChops, ImageStat

    from generator.pictures.developing import thumbnail

    pixels = thumbnail(picture)
    ink, alpha = ImageChops.invert(pixels.convert("L")), pixels.getchannel("A")
    return ImageStat.Stat(ImageChops.multiply(ink, alpha)).mean[0] / 255, ImageStat.Stat(alpha).mean[0] / 255


def _by_luminance(pixels: "Pixels") -> "Pixels":
    """Pillow's own grey weighs the stored values, which leaves reds and blues darker than the paints beside them."""
    from PIL import ImageMath

    light = [(level / 255) ** _GAMMA for level in range(256)]
    red, green, blue = (band.point(light, "F") for band in pixels.split())
    grey: Pixels = ImageMath.lambda_eval(
        lambda _: (_["r"] * 0.2126 + _["g"] * 0.7152 + _["b"] * 0.0722) ** (1 / _GAMMA) * 255 + 0.5,
        r=red,
        g=green,
        b=blue,
    )
    return grey.convert("L")


def _retouched(picture: Picture, how: str, change: Callable[["Pixels"], "Pixels"]) -> Picture:
    from generator.pictures.packing import pack
    from generator.pictures.pixels import unpack

    original = unpack(picture)
    pixels = change(original.convert(picture.mode))
    if "A" in original.mode:
        pixels.putalpha(original.getchannel("A"))
    return replace(pack(pixels, f"{picture.digest}-{how}", picture.format), name=picture.name)
