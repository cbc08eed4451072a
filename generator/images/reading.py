"""Finds the size and kind of a PNG, JPEG, WebP or GIF file without unpacking its pixels."""

import warnings

from PIL import Image

from generator import limits
from generator.files import Source
from generator.images import faults
from generator.images.containers import stripped
from generator.images.pixels import LATEST_FILES, open_file, sideways
from generator.problems import Place, Refusal, error, quote
from generator.scene import Picture
from generator.units import INCH, Size
from generator.usage import spend

_SCALE_DOWN = "print needs 300 pixels an inch"


def read_picture(data: bytes, source: Source | None) -> tuple[Picture, Size]:
    """The picture, and the size at which its file asks to be printed. With no `source`, it is embedded in a drawing."""
    name = quote(source.name) if source else "the embedded picture"
    try:
        # Pillow warns of large pictures and odd metadata; the first is checked here, and the second does no harm.
        with warnings.catch_warnings(action="ignore"):
            if not (file := stripped(data)):
                raise faults.unknown(name, data)
            image = open_file(file.data)
        if image.width * image.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
    except Image.DecompressionBombError:
        message = f"{name} has more than {limits.PICTURE_PIXELS // 10**6} megapixels"
        raise Refusal(error("too-large", message, hint=f"scale it down: {_SCALE_DOWN}")) from None
    except faults.CutShort:
        raise faults.incomplete(name, data) from None
    except faults.DECODING:
        raise faults.damaged(name) from None
    # A JPEG can be unpacked at a half, a quarter or an eighth of its size.
    message = f"with {name}, the game's pictures add up to more than one build can draw"
    refusal = error("too-large", message, source and Place(source.name, 1), hint=f"scale them down: {_SCALE_DOWN}")
    spend("pixels", file.digest, image.width * image.height / (16 if image.format == "JPEG" else 1), refusal)
    dpi = file.dpi if all(10 <= dots <= 10_000 for dots in file.dpi) else (96, 96)
    (width, height), (across, down) = (image.size[::-1], dpi[::-1]) if sideways(image) else (image.size, dpi)
    grey = image.mode in ("1", "L", "LA", "I", "I;16")
    LATEST_FILES.append(file)
    stored = source.path if source else file.data
    picture = Picture(
        file.digest, width, height, "L" if grey else "RGB", "jpeg" if file.lossy else "png", stored, name=name
    )
    return picture, Size(width / across * INCH, height / down * INCH)
