"""Writes outlines as a TrueType file, for CFF fonts, synthetic faces and joined clusters.

uharfbuzz only subsets a font's own glyphs, and cannot write new outlines. fontTools can, but is 36 MB, and took 85 ms
to load and write 100 glyphs where this takes 12.
"""

import math
import struct
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from generator.scene import Font, Path

_EM = 4000
_TOLERANCE = 1.0
_LARGEST_COORDINATE = 16383
"""Within this, the step between any two points fits 16 bits."""


class _GlyphRecord(NamedTuple):
    """A glyph's record, and what the font's other tables say of it."""

    record: bytes = b""
    box: tuple[int, int, int, int] = (0, 0, 0, 0)
    points: int = 0
    contours: int = 0


def write_truetype(font: Font, glyphs: Sequence[tuple[Path, float]]) -> bytes:
    """Each glyph is an outline and a width. They are numbered in the order given."""
    drawn = [_glyph_record(outline) for outline, _ in glyphs]
    records, boxes, points, contours = zip(*drawn, strict=True)
    advances = [max(0, _units(width * _EM)) for _, width in glyphs]
    lefts, bottoms, rights, tops = zip(*[glyph.box for glyph in drawn if glyph.points] or boxes, strict=True)
    box = min(lefts), min(bottoms), max(rights), max(tops)
    ascent, descent, count = _units(font.ascent * _EM), _units(-font.descent * _EM), len(glyphs)
    name = font.name.encode("utf-16-be")
    tables = {
        b"cmap": struct.pack(">4HI12H", 0, 1, 3, 1, 12, 4, 24, 0, 2, 2, 0, 0, 0xFFFF, 0, 0xFFFF, 1, 0),
        b"glyf": b"".join(records) or bytes(4),
        b"head": struct.pack(">4I2H16x4h2H3h", 0x10000, 0x10000, 0, 0x5F0F3CF5, 3, _EM, *box, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(">I8h14xH", 0x10000, ascent, descent, 0, max(advances), box[0], 0, box[2], 1, count),
        b"hmtx": b"".join(struct.pack(">2h", width, own[0]) for width, own in zip(advances, boxes, strict=True)),
        b"loca": struct.pack(f">{count + 1}I", *accumulate(map(len, records), initial=0)),
        b"maxp": struct.pack(">I3H4xH16x", 0x10000, count, max(points), max(contours), 2),
        b"name": struct.pack(">9H", 0, 1, 18, 3, 1, 0x409, 6, len(name), 0) + name,
        b"post": struct.pack(">I28x", 0x30000),
    }
    return _assemble(tables)


def _units(value: float) -> int:
    return max(-_LARGEST_COORDINATE, min(_LARGEST_COORDINATE, round(value)))


@lru_cache(maxsize=2048)
def _glyph_record(outline: Path) -> _GlyphRecord:
    """Kept, since each PDF of a build embeds much the same glyphs."""
    points, on_curve, ends = _quadratic(outline)
    if not points:
        return _GlyphRecord()
    xs, ys = [round(point.real) for point in points], [round(point.imag) for point in points]
    if max(map(abs, xs + ys)) > _LARGEST_COORDINATE:
        xs, ys = list(map(_units, xs)), list(map(_units, ys))
    box = min(xs), min(ys), max(xs), max(ys)
    steps = *map(sub, xs, [0, *xs]), *map(sub, ys, [0, *ys])
    record = struct.pack(f">5h{len(ends) + 1}H", len(ends), *box, *ends, 0) + on_curve
    return _GlyphRecord(_padded(record + struct.pack(f">{len(steps)}h", *steps)), box, len(points), len(ends))


def _quadratic(outline: Path) -> tuple[list[complex], bytearray, list[int]]:
    """The points in font units with y upwards, whether each lies on the curve, and where each contour ends."""
    numbers = outline.numbers
    given = iter([complex(x * _EM, -y * _EM) for x, y in zip(numbers[::2], numbers[1::2], strict=True)])
    points: list[complex] = []
    on_curve, ends = bytearray(), []
    for verbs in outline.verbs.replace("Z", "").split("M")[1:]:
        first = len(points)
        points.append(next(given))
        on_curve.append(1)
        for verb in verbs:
            if verb == "C":
                parts = _quadratics(points[-1], next(given), next(given), next(given))
                points += parts
                on_curve += b"\0\1" * (len(parts) // 2)
            else:
                points.append(next(given))
                on_curve.append(1)
        if verbs and abs(points[-1] - points[first]) < _TOLERANCE / 2:
            del points[-1], on_curve[-1]
        ends.append(len(points) - 1)
    return points, on_curve, ends


def _quadratics(p0: complex, p1: complex, p2: complex, p3: complex) -> list[complex]:
    """A cubic as handles and ends of quadratics. Cutting it in n parts divides the error by n cubed."""
    a = p3 - 3 * (p2 - p1) - p0
    excess = abs(a) * math.sqrt(3) / 36 / _TOLERANCE
    if excess <= 1:
        return [(3 * (p1 + p2) - p0 - p3) / 4, p3]
    b, c, parts = 3 * (p2 - 2 * p1 + p0), 3 * (p1 - p0), math.ceil(excess ** (1 / 3))
    points = [p0 + t * (c + t * (b + t * a)) for t in [half / 2 / parts for half in range(2 * parts + 1)]]
    for middle in range(1, len(points), 2):
        points[middle] = 2 * points[middle] - (points[middle - 1] + points[middle + 1]) / 2
    return points[1:]


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _checksum(data: bytes) -> int:
    return int(sum(struct.unpack(f">{len(data) // 4}I", data))) % 2**32


def _assemble(tables: dict[bytes, bytes]) -> bytes:
    power = len(tables).bit_length() - 1
    header = struct.pack(">I4H", 0x10000, len(tables), 16 << power, power, 16 * len(tables) - (16 << power))
    body, offsets = b"", {}
    for tag, table in tables.items():
        offsets[tag] = 12 + 16 * len(tables) + len(body)
        header += struct.pack(">4s3I", tag, _checksum(_padded(table)), offsets[tag], len(table))
        body += _padded(table)
    file = bytearray(header + body)
    struct.pack_into(">I", file, offsets[b"head"] + 8, (0xB1B0AFBA - _checksum(header + body)) % 2**32)
    return bytes(file)
