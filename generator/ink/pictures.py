"""Makes a picture grey, pale or negative, and measures its ink."""

from dataclasses import replace

from generator.scene import Picture
from generator.scene.nodes import Tone


def grey_picture(picture: Picture) -> Picture:
    return picture if picture.mode == "L" else _toned(picture, "grey")


def pale_picture(picture: Picture, strength: float) -> Picture:
    """With `strength` of its ink."""
    return _toned(picture, round(strength, 2))


def detailed_picture(picture: Picture) -> Picture:
    """Pale, but for its lines and letters."""
    return _toned(picture, "detail")


def darkened_picture(picture: Picture) -> Picture:
    """Its negative, for a light sign whose dark ground has gone."""
    return _toned(picture, "negative")


def mean_ink(picture: Picture) -> tuple[float, float]:
    """Its ink, from 0 for white or clear to 1 for black, and how much of it is opaque."""
    from PIL import ImageChops, ImageStat

    from generator.images.resizing import thumbnail

    pixels = thumbnail(picture)
    ink, alpha = ImageChops.invert(pixels.convert("L")), pixels.getchannel("A")
    return ImageStat.Stat(ImageChops.multiply(ink, alpha)).mean[0] / 255, ImageStat.Stat(alpha).mean[0] / 255


def _toned(picture: Picture, tone: Tone) -> Picture:
    return replace(picture, digest=f"{picture.digest}-{tone}", tones=(*picture.tones, tone))
