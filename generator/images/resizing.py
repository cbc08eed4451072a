"""A picture in; its print at a given size, or its thumbnail, out. Both come from the cache if they can."""

from PIL import Image

from generator.images import cache
from generator.images.containers import JPEG
from generator.images.packing import pack, passes
from generator.images.pixels import DecodedImage, Grid, open_file
from generator.problems import Refusal
from generator.scene import Picture

_THUMBNAIL = 160
_MOST_THUMBNAILS = 1000
_WORTH_CACHING = 100_000
"""Pixels."""

_thumbnails: dict[str, Image.Image] = {}


def develop(picture: Picture, grid: Grid) -> Picture:
    """Ready for a PDF. Raises `Refusal` if its pixels are damaged."""
    whole = grid == (picture.width, picture.height)
    if whole and passes(picture):
        _thumbnail(picture)  # only to find damage now, rather than at the printer
        return picture
    key = f"{picture.digest}-{grid[0]}x{grid[1]}"
    if entry := _fetch(picture, key):
        split = 4 + int.from_bytes(entry[:4])
        data, alpha = entry[split:], entry[4:split] or None
        return Picture(key, *grid, "L" if open_file(data).mode == "L" else "RGB", picture.format, data, alpha)
    negative = DecodedImage(picture, grid)
    # Unpacking is most of the work, so it is done once. A JPEG's pixels, though, depend on the size asked for.
    if not picture.data.startswith(JPEG):
        _thumbnail(picture, negative)
    made = pack(negative.at(grid), key, picture.format)
    alpha = made.alpha or b""
    _store(picture, key, len(alpha).to_bytes(4) + alpha + made.data)
    return made


def thumbnail(picture: Picture) -> Image.Image:
    """In RGBA, and not in proportion. A damaged picture's is clear: `develop` is what reports it."""
    try:
        return _thumbnail(picture)
    except Refusal:
        return Image.new("RGBA", (1, 1))


def _thumbnail(picture: Picture, negative: DecodedImage | None = None) -> Image.Image:
    if known := _thumbnails.get(picture.digest):
        return known
    grid, key = (min(picture.width, _THUMBNAIL), min(picture.height, _THUMBNAIL)), f"{picture.digest}-thumbnail"
    if entry := _fetch(picture, key):
        pixels = Image.frombytes("RGBA", grid, entry)
    else:
        pixels = (negative or DecodedImage(picture, grid)).at(grid, rough=True).convert("RGBA")
        _store(picture, key, pixels.tobytes())
    if len(_thumbnails) >= _MOST_THUMBNAILS:
        _thumbnails.clear()
    _thumbnails[picture.digest] = pixels
    return pixels


def _fetch(picture: Picture, key: str) -> bytes | None:
    return cache.fetch(key) if picture.width * picture.height >= _WORTH_CACHING else None


def _store(picture: Picture, key: str, body: bytes) -> None:
    if picture.width * picture.height >= _WORTH_CACHING:
        cache.store(key, body)
