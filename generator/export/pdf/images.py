"""A picture in, an image object out. Its compressed data goes into the file as it is."""

from generator.export.pdf.objects import Entries, Objects, ref
from generator.scene import Picture


def embed_picture(picture: Picture, smooth: bool, objects: Objects) -> int:
    def embed(data: bytes, kind: str, channels: int, alpha: int | None) -> int:
        entries: Entries = {
            "Type": "/XObject",
            "Subtype": "/Image",
            "Width": picture.width,
            "Height": picture.height,
            "BitsPerComponent": 8,
            "ColorSpace": "/DeviceGray" if channels == 1 else "/DeviceRGB",
            "Interpolate": smooth,
            "SMask": ref(alpha) if alpha else None,
        }
        if kind == "jpeg":
            return objects.stream({**entries, "Filter": "/DCTDecode"}, data)
        rows = {"Predictor": 15, "Colors": channels, "Columns": picture.width}
        return objects.stream({**entries, "Filter": "/FlateDecode", "DecodeParms": rows}, _png_pixels(data))

    alpha = embed(picture.alpha, "png", 1, None) if picture.alpha else None
    return embed(picture.data, picture.format, len(picture.mode), alpha)


def _png_pixels(png: bytes) -> bytes:
    """The IDAT chunks, which together are what PDF calls Flate with PNG predictors."""
    chunks = []
    start = 8
    while start < len(png):
        length = int.from_bytes(png[start : start + 4])
        if png[start + 4 : start + 8] == b"IDAT":
            chunks.append(png[start + 8 : start + 8 + length])
        start += length + 12
    return b"".join(chunks)
