"""Converts CSS's colour spaces to sRGB.

Colours that sRGB cannot hold are clipped, as browsers clip them.
"""

import cmath
import colorsys
import math
from collections.abc import Callable

Triple = tuple[float, float, float]
_Rows = tuple[Triple, Triple, Triple]

# Each leads to linear sRGB.
_FROM_XYZ = (3.24097, -1.537383, -0.498611), (-0.969244, 1.875968, 0.041555), (0.05563, -0.203977, 1.056972)
_FROM_XYZ_D50 = (3.134136, -1.617386, -0.490662), (-0.978795, 1.916254, 0.033443), (0.071955, -0.228977, 1.405386)
_FROM_P3 = (1.22494, -0.22494, 0), (-0.042057, 1.042057, 0), (-0.019638, -0.078636, 1.098274)
_FROM_A98 = (1.398356, -0.398356, 0), (0, 1, 0), (0, -0.042929, 1.042929)
_FROM_REC2020 = (1.660491, -0.587641, -0.07285), (-0.12455, 1.1329, -0.008349), (-0.018151, -0.100579, 1.11873)
_FROM_PROPHOTO = (2.034381, -0.727636, -0.306745), (-0.228826, 1.231743, -0.002917), (-0.008559, -0.153267, 1.161826)
_FROM_CONES = (4.076742, -3.307712, 0.23097), (-1.268438, 2.609757, -0.341319), (-0.004196, -0.703419, 1.707615)
_OKLAB_TO_CONES = (1, 0.396338, 0.215804), (1, -0.105561, -0.063854), (1, -0.089484, -1.291486)
_D50 = 0.964296, 1, 0.825105


def to_srgb(space: str, parts: Triple) -> Triple:
    """`space` and `parts` are as tinycss2 gives them."""
    first, second, third = parts
    if space == "srgb":
        return _share(first), _share(second), _share(third)
    if space == "hsl":
        return colorsys.hls_to_rgb(first / 360, _share(third / 100), _share(second / 100))
    if space == "hwb":
        white, black = _share(second / 100), _share(third / 100)
        if white + black >= 1:
            return (white / (white + black),) * 3
        return colorsys.hsv_to_rgb(first / 360, 1 - white / (1 - black), 1 - black)
    if space in _TO_LINEAR:
        return _encoded(_TO_LINEAR[space](parts))
    tint = cmath.rect(max(second, 0), math.radians(third)) if space.endswith("lch") else complex(second, third)
    if space.startswith("ok"):
        return _from_oklab((_share(first), tint.real, tint.imag))
    return _from_lab((100 * _share(first / 100), tint.real, tint.imag))


def _share(part: float) -> float:
    return max(0.0, min(part, 1.0))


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


def _from_lab(parts: Triple) -> Triple:
    lightness, a, b = parts
    middle = (lightness + 16) / 116
    roots = middle + a / 500, middle, middle - b / 200
    x, y, z = (
        white * (root**3 if root > 6 / 29 else (116 * root - 16) * 27 / 24389)
        for root, white in zip(roots, _D50, strict=True)
    )
    return _encoded(_mixed(_FROM_XYZ_D50, (x, y, z)))


def _from_oklab(parts: Triple) -> Triple:
    return _encoded(_mixed(_FROM_CONES, _each(lambda part: part**3, _mixed(_OKLAB_TO_CONES, parts))))


def _rec2020_light(part: float) -> float:
    return part / 4.5 if part < 0.081243 else float(((part + 0.099297) / 1.099297) ** (1 / 0.45))


_TO_LINEAR: dict[str, Callable[[Triple], Triple]] = {
    "srgb-linear": lambda parts: parts,
    "display-p3": lambda parts: _mixed(_FROM_P3, _decoded(parts)),
    "a98-rgb": lambda parts: _mixed(_FROM_A98, _each(lambda part: part ** (563 / 256), parts)),
    "rec2020": lambda parts: _mixed(_FROM_REC2020, _each(_rec2020_light, parts)),
    "prophoto-rgb": lambda parts: _mixed(_FROM_PROPHOTO, _each(lambda part: part**1.8, parts)),
    "xyz-d50": lambda parts: _mixed(_FROM_XYZ_D50, parts),
    "xyz-d65": lambda parts: _mixed(_FROM_XYZ, parts),
}
