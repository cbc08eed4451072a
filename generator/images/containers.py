"""Strips a PNG, JPEG or WebP file down to what decides how it looks, without unpacking it.

So a new date or caption changes no fingerprint, and a photograph's location never reaches a PDF.
"""

import hashlib
import io
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image

from generator.images.colour import matters
from generator.images.faults import DECODING, CutShort

PNG = b"\x89PNG\r\n\x1a\n"
JPEG = b"\xff\xd8\xff"
ORIENTATION = 0x0112

Part = tuple[bytes, bytes]
"""A chunk or a segment: its name and its contents."""

_MOST_PARTS = 500_000
_PROFILE_BYTES = 10_000_000
_PNG_PIXELS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT")
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JFIF, _EXIF, _ICC, _ADOBE, _SCAN, _END = (bytes((0xFF, code)) for code in (0xE0, 0xE1, 0xE2, 0xEE, 0xDA, 0xD9))


class StrippedImage(NamedTuple):
    """`dpi` is (0, 0) if the file gives none."""

    data: bytes
    digest: str
    lossy: bool
    dpi: tuple[float, float] = (0, 0)


def stripped(data: bytes) -> StrippedImage | None:
    """None for any other kind of file."""
    if data.startswith(PNG):
        return _png(data)
    if data.startswith(JPEG):
        return _jpeg(data)
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return _webp(data)
    return StrippedImage(data, _digest(data), lossy=False) if data.startswith(b"GIF8") else None


def png_chunks(data: bytes, *, check: bool = False) -> dict[bytes, bytes]:
    """By name. The IDAT chunks are joined, and are then what PDF calls Flate with PNG predictors."""
    chunks: dict[bytes, bytes] = {}
    rows: list[memoryview] = []
    view, at = memoryview(data), len(PNG)
    for _ in range(_MOST_PARTS):
        name, end = data[at + 4 : at + 8], at + 8 + int.from_bytes(data[at : at + 4])
        if name == b"IEND":
            return chunks | {b"IDAT": b"".join(rows)}
        if end + 4 > len(data):
            raise CutShort
        if check and name in _PNG_PIXELS and zlib.crc32(view[at + 4 : end]).to_bytes(4) != data[end : end + 4]:
            break
        if name == b"IDAT":
            rows.append(view[at + 8 : end])
        else:
            chunks.setdefault(name, data[at + 8 : end])
        at = end + 4
    raise ValueError


def png_file(chunks: Iterable[Part]) -> bytes:
    parts = [PNG]
    for name, body in (*chunks, (b"IEND", b"")):
        parts += len(body).to_bytes(4), name, body, zlib.crc32(body, zlib.crc32(name)).to_bytes(4)
    return b"".join(parts)


def jpeg_segments(data: bytes) -> Iterator[Part]:
    """Each with its length, and a scan with its coded pixels. They end with the first picture: a phone appends more."""
    at = 2
    for _ in range(_MOST_PARTS):
        if not (marker := _MARKER.search(data, at)):
            raise CutShort
        if marker[0] == _END:
            return
        at = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        if marker[0] == _SCAN and (following := _MARKER.search(data, at)):
            at = following.start()
        yield marker[0], data[marker.end() : at]
    raise ValueError


def _png(data: bytes) -> StrippedImage:
    chunks = png_chunks(data, check=True)
    kept = [(b"IHDR", chunks[b"IHDR"])]
    gamma = chunks.get(b"gAMA", b"")
    if b"iCCP" in chunks:
        if matters(profile := _inflated(chunks[b"iCCP"].partition(b"\0")[2][1:])):
            # Under a name of our own, since Pillow refuses a whole file whose iCCP unpacks to over a megabyte.
            kept.append((b"icCp", profile))
    elif b"sRGB" not in chunks and len(gamma) == 4 and abs(int.from_bytes(gamma) - 45_455) > 2000:
        kept.append((b"gAMA", gamma))
    if turn := _turn(_tags(chunks.get(b"eXIf", b""))):
        kept.append((b"eXIf", turn))
    kept += [(name, chunks[name]) for name in _PNG_PIXELS[1:] if name in chunks]
    density = chunks.get(b"pHYs", b"")
    across, down = struct.unpack(">II", density[:8]) if density[8:] == b"\1" else (0, 0)
    data = png_file(kept)
    return StrippedImage(data, _digest(data), False, (across * 0.0254, down * 0.0254))


def _jpeg(data: bytes) -> StrippedImage:
    segments = list(jpeg_segments(data))
    jfif, exif, icc, adobe = (
        [body for name, body in segments if name == wanted and body.startswith(start, 2)]
        for wanted, start in ((_JFIF, b"JFIF\0"), (_EXIF, b"Exif\0"), (_ICC, b"ICC_PROFILE\0"), (_ADOBE, b"Adobe"))
    )
    tags = _tags(exif[0][8:] if exif else b"")
    kept = [_ADOBE + body for body in adobe]
    if turn := _turn(tags):
        kept.append(_EXIF + (len(turn) + 8).to_bytes(2) + b"Exif\0\0" + turn)
    if matters(b"".join(body[16:] for body in sorted(icc, key=lambda body: body[14:15]))):
        kept += [_ICC + body for body in icc]
    kept += [name + body for name, body in segments if name < _JFIF]
    body = b"".join(kept) + _END
    # JFIF says how colours are stored, so it stays; but the resolution in it is no part of the picture.
    data = JPEG[:2] + (_JFIF + jfif[0] if jfif else b"") + body
    return StrippedImage(data, _digest(body), True, _jpeg_resolution(jfif[0] if jfif else b"", tags))


def _jpeg_resolution(jfif: bytes, tags: dict[int, object]) -> tuple[float, float]:
    if len(jfif) >= 14 and jfif[9] in (1, 2):
        unit, across, down = struct.unpack(">BHH", jfif[9:14])
        return (across, down) if unit == 1 else (across * 2.54, down * 2.54)
    try:
        dots = float(tags[0x011A]) * (2.54 if tags.get(0x0128) == 3 else 1)  # type: ignore[arg-type]
    except DECODING:
        return 0, 0
    return dots, dots


def _webp(data: bytes) -> StrippedImage:
    size = 8 + int.from_bytes(data[4:8], "little")
    if size > len(data):
        raise CutShort
    kept, lossy, at = [b"WEBP"], False, 12
    for _ in range(_MOST_PARTS):
        if at + 8 > size:
            break
        name, start = data[at : at + 4], at + 8
        body = data[start : start + int.from_bytes(data[at + 4 : start], "little")]
        at = start + len(body) + len(body) % 2
        lossy = lossy or name == b"VP8 " or (name == b"ANMF" and body[16:20] != b"VP8L")
        if name == b"EXIF":
            body = _turn(_tags(body))
        if body and name != b"XMP " and (name != b"ICCP" or matters(body)):
            kept += name, len(body).to_bytes(4, "little"), body, bytes(len(body) % 2)
    data = b"".join((b"RIFF", sum(map(len, kept)).to_bytes(4, "little"), *kept))
    return StrippedImage(data, _digest(data), lossy)


def _tags(block: bytes) -> dict[int, object]:
    """Orientation and resolution. As in browsers, damaged Exif counts as none."""
    exif = Image.Exif()
    try:
        exif.load_from_fp(io.BytesIO(block.removeprefix(b"Exif\0\0")))
        return {tag: exif[tag] for tag in (ORIENTATION, 0x011A, 0x0128) if tag in exif}
    except DECODING:
        return {}


def _turn(tags: dict[int, object]) -> bytes:
    """An Exif block with only the orientation, or nothing for a picture that is upright."""
    turn = tags.get(ORIENTATION)
    if not isinstance(turn, int) or not 2 <= turn <= 8:
        return b""
    return b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, ORIENTATION, 3, 1, turn, 0, 0)


def _inflated(packed: bytes) -> bytes:
    try:
        return zlib.decompressobj().decompress(packed, _PROFILE_BYTES)
    except zlib.error:
        return b""


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
