"""A colour's coordinates in one of CSS's colour spaces in, its red, green and blue in sRGB out.

Colours that sRGB cannot hold are clipped, as browsers clip them.
"""

import math
from collections.abc import Callable, Mapping
from types import MappingProxyType

Triple = tuple[float, float, float]
_Rows = tuple[Triple, Triple, Triple]

# Each leads to linear sRGB.
_FROM_XYZ = (3.24097, -1.537383, -0.498611), (-0.969244, 1.875968, 0.041555), (0.05563, -0.203977, 1.056972)
_FROM_XYZ_D50 = (3.134136, -1.617386, -0.490662), (-0.978795, 1.916254, 0.033443), (0.071955, -0.228977, 1.405386)
_FROM_P3 = (1.22494, -0.22494, 0), (-0.042057, 1.042057, 0), (-0.019638, -0.078636, 1.098274)
_FROM_A98 = (1.398356, -0.398356, 0), (0, 1, 0), (0, -0.042929, 1.042929)
_FROM_CONES = (4.076742, -3.307712, 0.23097), (-1.268438, 2.609757, -0.341319), (-0.004196, -0.703419, 1.707615)
_OKLAB_TO_CONES = (1, 0.396338, 0.215804), (1, -0.105561, -0.063854), (1, -0.089484, -1.291486)
_D50 = 0.964296, 1, 0.825105


def _mixed(rows: _Rows, parts: Triple) -> Triple:
    red, green, blue = (sum(weight * part for weight, part in zip(row, parts, strict=True)) for row in rows)
    return red, green, blue


def _each(curve: Callable[[float], float], parts: Triple) -> Triple:
    red, green, blue = (math.copysign(curve(abs(part)), part) for part in parts)
    return red, green, blue


def _decoded(parts: Triple) -> Triple:
    return _each(lambda part: part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4, parts)


def _encoded(light: Triple) -> Triple:
    red, green, blue = (
        max(part, 0) * 12.92 if part <= 0.0031308 else min(1.055 * part ** (1 / 2.4) - 0.055, 1) for part in light
    )
    return red, green, blue


def from_lab(parts: Triple) -> Triple:
    lightness, a, b = parts
    middle = (lightness + 16) / 116
    roots = middle + a / 500, middle, middle - b / 200
    x, y, z = (
        white * (root**3 if root > 6 / 29 else (116 * root - 16) * 27 / 24389)
        for root, white in zip(roots, _D50, strict=True)
    )
    return _encoded(_mixed(_FROM_XYZ_D50, (x, y, z)))


def from_oklab(parts: Triple) -> Triple:
    return _encoded(_mixed(_FROM_CONES, _each(lambda part: part**3, _mixed(_OKLAB_TO_CONES, parts))))


SPACES: Mapping[str, Callable[[Triple], Triple]] = MappingProxyType(
    {
        "srgb": lambda parts: _encoded(_decoded(parts)),
        "srgb-linear": _encoded,
        "display-p3": lambda parts: _encoded(_mixed(_FROM_P3, _decoded(parts))),
        "a98-rgb": lambda parts: _encoded(_mixed(_FROM_A98, _each(lambda part: part ** (563 / 256), parts))),
        "xyz-d50": lambda parts: _encoded(_mixed(_FROM_XYZ_D50, parts)),
        **dict.fromkeys(("xyz", "xyz-d65"), lambda parts: _encoded(_mixed(_FROM_XYZ, parts))),
    }
)
"""Those that `color()` can name."""
