"""Outlines in, a TrueType file out: for CFF, synthetic faces and joined clusters, which HarfBuzz cannot subset."""

import math
import struct
from collections.abc import Iterator, Sequence
from itertools import accumulate

from generator.scene import Font, Path

_EM = 4000
_TOLERANCE = 1.0

_Point = tuple[int, int, bool]
"""x, y upwards, and whether it lies on the curve."""


def write_truetype(font: Font, glyphs: Sequence[tuple[Path, float]]) -> bytes:
    """Each glyph is an outline and a width. They are numbered in the order given."""
    drawings = [_contours(outline) for outline, _ in glyphs]
    points = [[point for contour in contours for point in contour] for contours in drawings]
    records = [_record(contours, own) for contours, own in zip(drawings, points, strict=True)]
    advances = [max(0, _units(width * _EM)) for _, width in glyphs]
    box = _box([point for own in points for point in own])
    ascent, descent, count = _units(font.ascent * _EM), _units(-font.descent * _EM), len(glyphs)
    name = font.name.encode("utf-16-be")
    tables = {
        b"cmap": struct.pack(">4HI12H", 0, 1, 3, 1, 12, 4, 24, 0, 2, 2, 0, 0, 0xFFFF, 0, 0xFFFF, 1, 0),
        b"glyf": b"".join(records) or bytes(4),
        b"head": struct.pack(">4I2H16x4h2H3h", 0x10000, 0x10000, 0, 0x5F0F3CF5, 3, _EM, *box, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(">I8h14xH", 0x10000, ascent, descent, 0, max(advances), box[0], 0, box[2], 1, count),
        b"hmtx": b"".join(struct.pack(">2h", width, _box(own)[0]) for width, own in zip(advances, points, strict=True)),
        b"loca": struct.pack(f">{count + 1}I", *accumulate(map(len, records), initial=0)),
        b"maxp": struct.pack(">I3H4xH16x", 0x10000, count, max(map(len, points)), max(map(len, drawings)), 2),
        b"name": struct.pack(">9H", 0, 1, 18, 3, 1, 0x409, 6, len(name), 0) + name,
        b"post": struct.pack(">I28x", 0x30000),
    }
    return _assemble(tables)


def _units(value: float) -> int:
    """Held to a range in which the step between any two points fits 16 bits."""
    return max(-16383, min(16383, round(value)))


def _contours(path: Path) -> list[list[_Point]]:
    contours: list[list[_Point]] = []
    pen = 0j
    for verb, numbers in path.segments():
        points = [complex(x, -y) * _EM for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if verb == "M":
            contours.append([])
        steps = _quadratics(pen, *points) if verb == "C" else ((point, True) for point in points)
        contours[-1] += [(_units(point.real), _units(point.imag), on_curve) for point, on_curve in steps]
        pen = points[-1] if points else pen
    return [contour[:-1] if len(contour) > 1 and contour[0] == contour[-1] else contour for contour in contours]


def _quadratics(p0: complex, p1: complex, p2: complex, p3: complex) -> Iterator[tuple[complex, bool]]:
    """A cubic as handles and ends of quadratics. Cutting it in n parts divides the error by n cubed."""
    a, b, c = p3 - 3 * p2 + 3 * p1 - p0, 3 * (p2 - 2 * p1 + p0), 3 * (p1 - p0)
    parts = max(1, math.ceil((abs(a) * math.sqrt(3) / 36 / _TOLERANCE) ** (1 / 3)))
    for part in range(parts):
        start, middle, end = (p0 + t * (c + t * (b + t * a)) for t in ((part + half / 2) / parts for half in range(3)))
        yield 2 * middle - (start + end) / 2, False
        yield end, True


def _box(points: list[_Point]) -> tuple[int, int, int, int]:
    xs, ys, _ = zip(*points or [(0, 0, True)], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _record(contours: list[list[_Point]], points: list[_Point]) -> bytes:
    if not points:
        return b""
    ends = [total - 1 for total in accumulate(map(len, contours))]
    record = struct.pack(f">5h{len(ends) + 1}H", len(ends), *_box(points), *ends, 0)
    record += bytes(point[2] for point in points)
    for axis in (0, 1):
        places = [point[axis] for point in points]
        record += struct.pack(f">{len(places)}h", *(b - a for a, b in zip([0, *places], places, strict=False)))
    return _padded(record)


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
