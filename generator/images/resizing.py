"""Makes the copy of a picture that goes into a PDF, and its thumbnail. Both come from the cache if they can."""

from functools import lru_cache

from PIL import Image

from generator.images import cache
from generator.images.containers import JPEG
from generator.images.packing import PackedImage, pack, passes, png_of
from generator.images.pixels import DecodedImage, open_file, stored_data
from generator.problems import Refusal
from generator.scene import Picture

_THUMBNAIL = 160
_WORTH_CACHING = 100_000
"""Pixels."""


def packed(picture: Picture) -> PackedImage:
    """As it is printed. Raises `Refusal` if its pixels are damaged, or its file has changed."""
    grid = picture.grid or (picture.width, picture.height)
    key = f"{picture.digest}-{grid[0]}x{grid[1]}"
    if entry := _fetch(picture, key):
        split = 4 + int.from_bytes(entry[:4])
        data, alpha = entry[split:], entry[4:split] or None
        return PackedImage(*grid, "L" if open_file(data).mode == "L" else "RGB", picture.format, data, alpha)
    data = stored_data(picture)
    if _goes_in_whole(picture, data):
        return PackedImage(*grid, picture.mode, picture.format, data, picture.alpha)
    decoded = DecodedImage(picture, data, grid)
    # Unpacking is most of the work, so it is done once. A JPEG's pixels, though, depend on the size asked for.
    if not data.startswith(JPEG):
        _thumbnail(picture, decoded)
    image = pack(decoded.at(grid), picture.format)
    alpha = image.alpha or b""
    _store(picture, key, len(alpha).to_bytes(4) + alpha + image.data)
    return image


def check_pixels(picture: Picture) -> None:
    """Raises `Refusal` if they are damaged, which is better found now than at the printer."""
    if picture.grid or not _goes_in_whole(picture, stored_data(picture)):
        packed(picture)
    else:
        _thumbnail(picture)


def as_file(picture: Picture) -> tuple[str, bytes]:
    """A format and one file that any reader shows alike, transparency and all."""
    image = packed(picture)
    if not image.alpha:
        return image.format, image.data
    pixels = open_file(image.data).convert(image.mode)
    pixels.putalpha(open_file(image.alpha).convert("L"))
    return "png", png_of(pixels)


@lru_cache(maxsize=32)
def thumbnail(picture: Picture) -> Image.Image:
    """In RGBA, and not in proportion. A damaged picture's is clear: `check_pixels` is what reports it."""
    try:
        return _thumbnail(picture)
    except Refusal:
        return Image.new("RGBA", (1, 1))


def _goes_in_whole(picture: Picture, data: bytes) -> bool:
    return not picture.grid and not picture.tones and passes(data)


def _thumbnail(picture: Picture, decoded: DecodedImage | None = None) -> Image.Image:
    grid, key = (min(picture.width, _THUMBNAIL), min(picture.height, _THUMBNAIL)), f"{picture.digest}-thumbnail"
    if entry := _fetch(picture, key):
        return Image.frombytes("RGBA", grid, entry)
    decoded = decoded or DecodedImage(picture, stored_data(picture), grid)
    pixels = decoded.at(grid, rough=True).convert("RGBA")
    _store(picture, key, pixels.tobytes())
    return pixels


def _fetch(picture: Picture, key: str) -> bytes | None:
    return cache.fetch(key) if picture.width * picture.height >= _WORTH_CACHING else None


def _store(picture: Picture, key: str, body: bytes) -> None:
    if picture.width * picture.height >= _WORTH_CACHING:
        cache.store(key, body)
