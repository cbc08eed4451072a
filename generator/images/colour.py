"""Converts pixels from their colour profile or gamma to sRGB."""

import io
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from PIL import Image, ImageChops

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

_MODES = {b"RGB ": "RGB", b"GRAY": "L", b"CMYK": "CMYK"}
_UNSEEN = 3
"""Levels out of 255, by which the many profiles that all mean sRGB differ."""


@lru_cache(maxsize=8)
def matters(profile: bytes) -> bool:
    """Found by trying it, since a name proves nothing: "linear sRGB" is not sRGB. Browsers too ignore a broken one."""
    if not (transform := _transform(profile)):
        return False
    if transform.input_mode == "CMYK":
        return True
    levels = bytes(level for colour in product(range(0, 256, 51), repeat=3) for level in colour)
    probe = Image.frombytes("RGB", (216, 1), levels).convert(transform.input_mode)
    return max(ImageChops.difference(transform.apply(probe), probe.convert("RGB")).tobytes()) > _UNSEEN


def in_srgb(pixels: Image.Image, profile: bytes, gamma: float | None) -> Image.Image:
    """Grey stays grey; RGB and CMYK become RGB."""
    mode = "L" if pixels.mode == "L" else "RGB"
    transform = _transform(profile)
    if transform and (transform.input_mode == "CMYK") == (pixels.mode == "CMYK"):
        # Grey with alpha may have been unpacked as colour, but colour is never made grey to suit its profile.
        if transform.input_mode != "L" or _is_grey(pixels):
            pixels = transform.apply(pixels.convert(transform.input_mode))
    elif gamma and 0.05 < gamma < 10:
        pixels = pixels.point([round(255 * (level / 255) ** (1 / 2.2 / gamma)) for level in range(256)] * len(mode))
    return pixels if pixels.mode == mode else pixels.convert(mode)


def _is_grey(pixels: Image.Image) -> bool:
    return len({band.tobytes() for band in pixels.split()}) == 1


@lru_cache(maxsize=8)
def _transform(profile: bytes) -> "ImageCmsTransform | None":
    if not (mode := _MODES.get(profile[16:20])):
        return None
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        transform: ImageCmsTransform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (ImageCms.PyCMSError, OSError):
        return None
    return transform
