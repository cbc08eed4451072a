"""The bytes of a PNG, JPEG, GIF or WebP file in, a picture ready to embed out."""

import io
import struct
import warnings
from typing import Literal

from PIL import Image, ImageOps

from generator import limits
from generator.problems import Refusal, error
from generator.scene import Picture
from generator.units import INCH, Size

_ORIENTATION = 0x0112
_DEPTH_AND_INTERLACE = slice(24, 29, 4)
"""Where a PNG's header keeps them."""


def read_picture(data: bytes, digest: str, name: str, pixels: limits.Allowance) -> tuple[Picture, Size]:
    """The picture, and the size at which its file asks to be printed. `name` is how messages refer to it."""
    try:
        # Pillow warns of large pictures and odd metadata; the first is checked here, and the second does no harm.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            # Most JPEGs go into the PDF as they are, and are only checked at an eighth of their size.
            if not pixels.spend(image.width * image.height / (16 if image.format in ("JPEG", "MPO") else 1)):
                message = f"with {name}, the game's pictures add up to more than one build can hold"
                raise Refusal(error("too-large", message, hint="scale them down: print needs 300 pixels an inch"))
            across, down = _resolution(image)
            picture = _picture(image, data, digest)
    except Image.DecompressionBombError:
        message = f"{name} has more than {limits.PICTURE_PIXELS // 10**6} megapixels"
        raise Refusal(error("too-large", message, hint="scale it down: print needs 300 pixels an inch")) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError, ArithmeticError, struct.error):
        hint = "open it in an image editor, and save it again as PNG or JPEG"
        raise Refusal(error("bad-image", f"{name} is damaged, or is not a picture", hint=hint)) from None
    return picture, Size(picture.width / across * INCH, picture.height / down * INCH)


def _resolution(image: Image.Image) -> tuple[float, float]:
    across, down = (float(dots) for dots in image.info.get("dpi", (0, 0)))
    if not (10 <= across <= 10_000 and 10 <= down <= 10_000):
        return 96, 96
    return (down, across) if image.getexif().get(_ORIENTATION) in (5, 6, 7, 8) else (across, down)


def _picture(image: Image.Image, data: bytes, digest: str) -> Picture:
    width, height = image.size
    jpeg = image.format in ("JPEG", "MPO")
    profile = image.info.get("icc_profile") or b""
    foreign = bool(profile) and b"sRGB" not in profile
    upright = image.getexif().get(_ORIENTATION) not in range(2, 9)
    if image.mode in ("L", "RGB") and upright and not foreign and "transparency" not in image.info:
        mode = _mode(image)
        if jpeg or (image.format == "PNG" and data[_DEPTH_AND_INTERLACE] == b"\x08\x00"):
            # Decoded, as coarsely as may be, only to find damage now rather than at the printer.
            image.draft(None, (1, 1))
            image.load()
            return Picture(digest, width, height, mode, "jpeg" if jpeg else "png", data)
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 257).convert("L")
    alpha = None
    if image.has_transparency_data:
        image = image.convert("LA" if _mode(image) == "L" else "RGBA")
        alpha = image.getchannel("A")
    if image.mode != "CMYK":
        image = image.convert(_mode(image))
    image = _in_srgb(image, profile) if foreign else image
    image = image.convert(_mode(image))
    mask = _encoded(alpha, jpeg=False) if alpha and alpha.getextrema() != (255, 255) else None
    return Picture(digest, *image.size, _mode(image), "jpeg" if jpeg else "png", _encoded(image, jpeg=jpeg), mask)


def _mode(image: Image.Image) -> Literal["L", "RGB"]:
    return "L" if image.mode in ("1", "L", "LA") else "RGB"


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        return ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode="RGB") or image
    except (ImageCms.PyCMSError, OSError):  # as in browsers, a broken profile is ignored
        return image


def _encoded(image: Image.Image, *, jpeg: bool) -> bytes:
    file = io.BytesIO()
    image.info.clear()
    if jpeg:
        image.save(file, "JPEG", quality=95, subsampling=0)
    else:
        image.save(file, "PNG", compress_level=3)
    return file.getvalue()
