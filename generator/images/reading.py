"""The bytes of a PNG, JPEG, WebP or GIF file in; a picture and its size out. Its pixels stay packed."""

import warnings

from PIL import Image

from generator import limits
from generator.images import faults
from generator.images.containers import essence
from generator.images.pixels import open_file, sideways
from generator.problems import Refusal, error
from generator.scene import Picture
from generator.units import INCH, Size

_SCALE_DOWN = "print needs 300 pixels an inch"


def read_picture(data: bytes, name: str, pixels: limits.Allowance) -> tuple[Picture, Size]:
    """The picture, and the size at which its file asks to be printed. `name` is how messages refer to it."""
    try:
        # Pillow warns of large pictures and odd metadata; the first is checked here, and the second does no harm.
        with warnings.catch_warnings(action="ignore"):
            if not (file := essence(data)):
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
    if not pixels.spend(image.width * image.height / (16 if image.format == "JPEG" else 1)):
        message = f"with {name}, the game's pictures add up to more than one build can hold"
        raise Refusal(error("too-large", message, hint=f"scale them down: {_SCALE_DOWN}"))
    dpi = file.dpi if all(10 <= dots <= 10_000 for dots in file.dpi) else (96, 96)
    (width, height), (across, down) = (image.size[::-1], dpi[::-1]) if sideways(image) else (image.size, dpi)
    grey = image.mode in ("1", "L", "LA", "I", "I;16")
    picture = Picture(
        file.digest, width, height, "L" if grey else "RGB", "jpeg" if file.lossy else "png", file.data, name=name
    )
    return picture, Size(width / across * INCH, height / down * INCH)
