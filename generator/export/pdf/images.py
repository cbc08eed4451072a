"""Embeds a picture. Where PDF allows, its compressed data goes into the file as it is."""

from generator.export.pdf.file import PdfFile
from generator.export.pdf.objects import Entries, Entry, PictureObject, ref
from generator.images.containers import png_chunks
from generator.images.resizing import packed

_GREY, _RGB, _PALETTE = 0, 2, 3
"""PNG's colour types."""


def embed_picture(use: PictureObject, file: PdfFile) -> int:
    picture = packed(use.picture)
    entries: Entries = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": picture.width,
        "Height": picture.height,
        "Interpolate": use.smooth,
    }
    if picture.alpha:
        entries = {**entries, "SMask": ref(_png(picture.alpha, entries, file))}
    if picture.format == "png":
        return _png(picture.data, entries, file)
    space = "/DeviceGray" if picture.mode == "L" else "/DeviceRGB"
    return file.write({**entries, "BitsPerComponent": 8, "ColorSpace": space, "Filter": "/DCTDecode"}, picture.data)


def _png(png: bytes, entries: Entries, file: PdfFile) -> int:
    chunks = png_chunks(png)
    depth, kind = chunks[b"IHDR"][8:10]
    space: Entry = "/DeviceGray" if kind == _GREY else "/DeviceRGB"
    if kind == _PALETTE:
        colours = chunks.get(b"PLTE", b"").ljust(3 << depth, b"\0")[: 3 << depth]
        space = ["/Indexed", space, 2**depth - 1, f"<{colours.hex()}>"]
    rows = {"Predictor": 15, "Colors": 3 if kind == _RGB else 1, "BitsPerComponent": depth, "Columns": entries["Width"]}
    coding: Entries = {"BitsPerComponent": depth, "ColorSpace": space, "Filter": "/FlateDecode", "DecodeParms": rows}
    return file.write({**entries, **coding}, chunks[b"IDAT"])
