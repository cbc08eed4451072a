"""Unpacks a picture: upright, in sRGB, 8 bits deep, and at any smaller size."""

import io
import math
import warnings
import zlib
from collections import deque
from contextlib import suppress
from functools import reduce

from PIL import Image, ImageChops, ImageFile, JpegImagePlugin, PngImagePlugin

from generator.images import faults
from generator.images.colour import in_srgb
from generator.images.containers import JPEG, ORIENTATION, PNG, StrippedImage, png_chunks, stripped
from generator.images.tones import toned
from generator.problems import Refusal, error
from generator.scene import Picture

Grid = tuple[int, int]
"""Pixels across and down."""

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SAMPLES = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
"""To a pixel, by PNG's colour type."""
_PREMULTIPLIED = {"RGBA": "RGBa", "LA": "La"}
LATEST_FILES: deque[StrippedImage] = deque(maxlen=2)
"""A picture is usually unpacked soon after it is drawn, and then need not be read and stripped a second time."""


def open_file(data: bytes) -> ImageFile.ImageFile:
    """Not through `Image.open`, whose warning of large pictures cannot be silenced within a thread."""
    if data.startswith(PNG):
        return PngImagePlugin.PngImageFile(io.BytesIO(data))
    if data.startswith(JPEG):
        return JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    from PIL import GifImagePlugin, WebPImagePlugin

    return (GifImagePlugin.GifImageFile if data.startswith(b"GIF") else WebPImagePlugin.WebPImageFile)(io.BytesIO(data))


def profile_of(image: Image.Image) -> bytes:
    ours = (chunk[1] for chunk in getattr(image, "private_chunks", ()) if chunk[0] == b"icCp")
    return next(ours, image.info.get("icc_profile") or b"")


def sideways(image: Image.Image) -> bool:
    return _orientation(image) >= 5


def stored_data(picture: Picture) -> bytes:
    """Its file, with only what decides how it looks. Raises `Refusal` if that is no longer what was drawn."""
    if isinstance(picture.source, bytes):
        return picture.source
    for latest in tuple(LATEST_FILES):
        if picture.digest.startswith(latest.digest):
            with suppress(ValueError):  # another thread may have taken it
                LATEST_FILES.remove(latest)
            return latest.data
    with suppress(faults.CutShort, *faults.DECODING), warnings.catch_warnings(action="ignore"):
        if (file := stripped(picture.source.read_bytes())) and picture.digest.startswith(file.digest):
            return file.data
    raise Refusal(error("unreadable-file", f"{picture.name} changed while it was in use", hint="try again"))


class DecodedImage:
    """A picture's pixels as stored, at no fewer than `least`. Raises `Refusal` if they turn out to be damaged."""

    def __init__(self, picture: Picture, data: bytes, least: Grid) -> None:
        self._tones = picture.tones
        try:
            image = open_file(data)
            self._turn, self._sideways = _TURNS.get(_orientation(image)), sideways(image)
            self._profile, self._gamma = profile_of(image), image.info.get("gamma")
            # A JPEG's last blocks may reach past its edge once it is unpacked at a fraction of its size.
            drafted = image.draft(None, least[::-1] if self._sideways else least)
            self._box = drafted[1] if drafted else (0, 0, *image.size)
            self._pixels = _plain(image, picture, data)
        except (*faults.DECODING, Image.DecompressionBombError):
            raise faults.damaged(picture.name) from None

    def at(self, grid: Grid, *, rough: bool = False) -> Image.Image:
        """`rough` only averages, which is quicker, and does not ring at edges."""
        pixels, grid = self._pixels, grid[::-1] if self._sideways else grid
        if grid != pixels.size:
            pixels = self._resized(grid, rough)
        if self._profile or self._gamma or self._tones or pixels.mode == "CMYK":
            alpha = pixels.getchannel("A") if "A" in pixels.mode else None
            pixels = in_srgb(pixels.convert(pixels.mode.removesuffix("A")), self._profile, self._gamma)
            pixels = reduce(toned, self._tones, pixels)
            if alpha:
                pixels.putalpha(alpha)
        return pixels if self._turn is None else pixels.transpose(self._turn)

    def _resized(self, grid: Grid, rough: bool) -> Image.Image:
        mode = self._pixels.mode
        # Weighted by alpha, or the colour of unseen pixels would seep into the edges.
        pixels = self._pixels.convert(_PREMULTIPLIED[mode]) if mode in _PREMULTIPLIED else self._pixels
        in_whole_parts = not pixels.width % grid[0] and not pixels.height % grid[1]
        method, gap = (Image.Resampling.BOX, 1) if rough or in_whole_parts else (Image.Resampling.BICUBIC, 2)
        pixels = pixels.resize(grid, method, self._box, reducing_gap=gap)
        if mode not in _PREMULTIPLIED:
            return pixels
        return pixels.convert(mode) if rough else _spread(pixels, mode)


def _spread(premultiplied: Image.Image, mode: str) -> Image.Image:
    """Clear pixels take their neighbours' colour. Viewers smooth colour and alpha apart, so black would be a rim."""
    pixels = premultiplied.convert(mode)
    alpha = pixels.getchannel("A")
    if alpha.getextrema()[0] == 0:
        coarse = math.ceil(pixels.width / 4), math.ceil(pixels.height / 4)
        around = premultiplied.resize(coarse, Image.Resampling.BILINEAR).convert(mode)
        pixels.paste(around.resize(pixels.size, Image.Resampling.NEAREST), mask=alpha.point([255] + [0] * 255))
        pixels.putalpha(alpha)
    return pixels


def _orientation(image: Image.Image) -> int:
    """`getexif` would unpack a whole PNG in search of it."""
    exif = Image.Exif()
    exif.load(image.info.get("exif", b""))
    return int(exif.get(ORIENTATION, 1))


def _plain(image: ImageFile.ImageFile, picture: Picture, data: bytes) -> Image.Image:
    image.load()
    if image.format == "PNG" and _lacks_rows(image, data):
        raise faults.CutShort
    alpha = open_file(picture.alpha).convert("L") if picture.alpha else None
    if image.format == "PNG" and image.mode != "P" and image.info.pop("transparency", None) is not None:
        alpha = _keyed(image, data)
    pixels: Image.Image = image
    if image.mode.startswith("I"):
        pixels = image.convert("I").point(lambda level: level / 257 + 0.5).convert("L")
    mode = "CMYK" if pixels.mode == "CMYK" else picture.mode + "A" * pixels.has_transparency_data
    pixels = pixels if pixels.mode == mode else pixels.convert(mode)
    if alpha:
        pixels.putalpha(alpha)
    return pixels


def _lacks_rows(image: Image.Image, png: bytes) -> bool:
    """Pillow leaves them blank without a word. Counting is slow, so it is done only when the last row is blank."""
    last = image.crop((0, image.height - 1, image.width, image.height))
    if any(last.tobytes()):
        return False
    chunks = png_chunks(png)
    depth, kind = chunks[b"IHDR"][8:10]
    least = image.height * (1 + math.ceil(image.width * depth * _SAMPLES[kind] / 8))
    return len(zlib.decompressobj().decompress(chunks[b"IDAT"], least)) < least


def _keyed(image: Image.Image, png: bytes) -> Image.Image:
    """The alpha of a PNG in which one colour means clear. That colour is written at the file's own depth."""
    chunks = png_chunks(png)
    most = 2 ** chunks[b"IHDR"][8] - 1
    key = [int.from_bytes(chunks[b"tRNS"][at : at + 2]) & most for at in (0, 2, 4)]
    if image.mode.startswith("I"):
        return image.convert("I").point([255 * (level != key[0]) for level in range(most + 1)], "L")
    alpha = Image.new("L", image.size)
    for band, part in zip(image.split(), key, strict=False):
        clear = part >> 8 if most > 255 else part * 255 // most
        alpha = ImageChops.lighter(alpha, band.convert("L").point([255 * (level != clear) for level in range(256)]))
    return alpha
