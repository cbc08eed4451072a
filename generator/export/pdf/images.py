"""A picture in, an image object out. Where PDF allows, its compressed data goes into the file as it is."""

from generator.export.pdf.objects import Entries, Entry, Objects, ref
from generator.scene import Picture

_GREY, _RGB, _PALETTE = 0, 2, 3
"""PNG's colour types."""


def embed_picture(picture: Picture, smooth: bool, objects: Objects) -> int:
    from generator.images.packing import printable

    picture = printable(picture)
    entries: Entries = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": picture.width,
        "Height": picture.height,
        "Interpolate": smooth,
    }
    if picture.alpha:
        entries = {**entries, "SMask": ref(_png(picture.alpha, entries, objects))}
    if picture.format == "png":
        return _png(picture.data, entries, objects)
    space = "/DeviceGray" if picture.mode == "L" else "/DeviceRGB"
    return objects.stream({**entries, "BitsPerComponent": 8, "ColorSpace": space, "Filter": "/DCTDecode"}, picture.data)


def _png(png: bytes, entries: Entries, objects: Objects) -> int:
    from generator.images.containers import png_chunks

    chunks = png_chunks(png)
    depth, kind = chunks[b"IHDR"][8:10]
    space: Entry = "/DeviceGray" if kind == _GREY else "/DeviceRGB"
    if kind == _PALETTE:
        colours = chunks.get(b"PLTE", b"").ljust(3 << depth, b"\0")[: 3 << depth]
        space = ["/Indexed", space, 2**depth - 1, f"<{colours.hex()}>"]
    rows = {"Predictor": 15, "Colors": 3 if kind == _RGB else 1, "BitsPerComponent": depth, "Columns": entries["Width"]}
    coding: Entries = {"BitsPerComponent": depth, "ColorSpace": space, "Filter": "/FlateDecode", "DecodeParms": rows}
    return objects.stream({**entries, **coding}, chunks[b"IDAT"])
