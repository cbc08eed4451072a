"""Compresses pixels into data that can go into a PDF as it is."""

import io
import struct
import zlib
from typing import Literal, NamedTuple

from PIL import Image, ImageChops

from generator.images.containers import jpeg_segments, png_file
from generator.images.pixels import open_file, profile_of

_HUFFMAN_FRAMES = (b"\xff\xc0", b"\xff\xc1", b"\xff\xc2")
"""Baseline, extended and progressive: PDF has no arithmetic or lossless JPEG."""
_COLOUR_TYPES = {"L": 0, "RGB": 2, "LA": 4, "RGBA": 6}
_UP = 2
"""The PNG filter that stores each row as its difference from the one above."""


class PackedImage(NamedTuple):
    """`alpha` is transparency held apart from `data`, as a PNG in grey."""

    width: int
    height: int
    mode: Literal["L", "RGB"]
    format: Literal["jpeg", "png"]
    data: bytes
    alpha: bytes | None


def passes(data: bytes) -> bool:
    """Whether a PDF shows this file's data rightly as it is."""
    image = open_file(data)
    if image.mode not in ("1", "L", "P", "RGB") or profile_of(image):
        return False
    if image.info.keys() & {"exif", "gamma", "interlace", "transparency"}:
        return False
    if image.format == "JPEG":
        return any(name in _HUFFMAN_FRAMES for name, _ in jpeg_segments(data))
    return image.format == "PNG" and data[24] <= 8


def pack(pixels: Image.Image, kind: Literal["jpeg", "png"]) -> PackedImage:
    """`pixels` are in the mode L, LA, RGB or RGBA."""
    mode: Literal["L", "RGB"] = "L" if pixels.mode in ("L", "LA") else "RGB"
    alpha = None
    if pixels.mode != mode:
        plane, pixels = pixels.getchannel("A"), pixels.convert(mode)
        alpha = None if plane.getextrema() == (255, 255) else png_of(plane)
    return PackedImage(*pixels.size, mode, kind, _jpeg(pixels) if kind == "jpeg" else png_of(pixels), alpha)


def _jpeg(pixels: Image.Image) -> bytes:
    file = io.BytesIO()
    pixels.save(file, "JPEG", quality=95, subsampling=0, comment=b"")
    return file.getvalue()


def png_of(pixels: Image.Image) -> bytes:
    """Pillow tries every filter on every row, which takes three times as long as this, for much the same size."""
    above = Image.new(pixels.mode, pixels.size)
    above.paste(pixels, (0, 1))
    changes = memoryview(ImageChops.subtract_modulo(pixels, above).tobytes())
    stride = len(changes) // pixels.height
    rows = bytes((_UP,)).join((b"", *(changes[at : at + stride] for at in range(0, len(changes), stride))))
    packer = zlib.compressobj(1, zlib.DEFLATED, zlib.MAX_WBITS, 9, zlib.Z_RLE)
    header = struct.pack(">IIBB3x", *pixels.size, 8, _COLOUR_TYPES[pixels.mode])
    return png_file(((b"IHDR", header), (b"IDAT", packer.compress(rows) + packer.flush())))
