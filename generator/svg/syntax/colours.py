"""A CSS colour as written in, a `Colour` out."""

import cmath
import colorsys
import math
import re

from generator.problems import nearest
from generator.scene import Colour
from generator.svg.syntax import values
from generator.svg.syntax.colour_spaces import SPACES, Triple, from_lab, from_oklab

# A table, since the lightest library that has one takes longer to import than a hundred cards take to resolve.
_TABLE = """
aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc bisque#ffe4c4
black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a burlywood#deb887 cadetblue#5f9ea0
chartreuse#7fff00 chocolate#d2691e coral#ff7f50 cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff
darkblue#00008b darkcyan#008b8b darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9 darkkhaki#bdb76b
darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 darkorchid#9932cc darkred#8b0000 darksalmon#e9967a
darkseagreen#8fbc8f darkslateblue#483d8b darkslategray#2f4f4f darkslategrey#2f4f4f darkturquoise#00ced1
darkviolet#9400d3 deeppink#ff1493 deepskyblue#00bfff dimgray#696969 dimgrey#696969 dodgerblue#1e90ff firebrick#b22222
floralwhite#fffaf0 forestgreen#228b22 fuchsia#ff00ff gainsboro#dcdcdc ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520
gray#808080 green#008000 greenyellow#adff2f grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082
ivory#fffff0 khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd lightblue#add8e6
lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2 lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3
lightpink#ffb6c1 lightsalmon#ffa07a lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899
lightslategrey#778899 lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6
magenta#ff00ff maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 mediumpurple#9370db
mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a mediumturquoise#48d1cc mediumvioletred#c71585
midnightblue#191970 mintcream#f5fffa mistyrose#ffe4e1 moccasin#ffe4b5 navajowhite#ffdead navy#000080 oldlace#fdf5e6
olive#808000 olivedrab#6b8e23 orange#ffa500 orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa palegreen#98fb98
paleturquoise#afeeee palevioletred#db7093 papayawhip#ffefd5 peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd
powderblue#b0e0e6 purple#800080 rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1 saddlebrown#8b4513
salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d silver#c0c0c0 skyblue#87ceeb
slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa springgreen#00ff7f steelblue#4682b4 tan#d2b48c
teal#008080 thistle#d8bfd8 tomato#ff6347 turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5
yellow#ffff00 yellowgreen#9acd32
transparent#00000000
"""
_NAMED = {name: f"#{digits}" for name, _, digits in (entry.partition("#") for entry in _TABLE.split())}
_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_FUNCTION = re.compile(r"(rgba?|hsla?|hwb|(?:ok)?(?:lab|lch)|color)\(([^()]*)\)")
_FULL = {"lab": (100, 125), "lch": (100, 150), "oklab": (1, 0.4), "oklch": (1, 0.4)}
"""What 100% stands for: in lightness, and in the coordinates after it."""


def parse_colour(text: str) -> Colour | None:
    """A name, hex digits, or a function such as `rgb()`, with or without alpha; None for anything else."""
    # SVG 1.1 lets a profile's colour follow the sRGB one.
    text = text.lower().partition("icc-color(")[0].strip()
    if match := _HEX.fullmatch(_NAMED.get(text, text)):
        digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
        return Colour(*(byte / 255 for byte in bytes.fromhex(digits)))
    if not (match := _FUNCTION.fullmatch(text)):
        return None
    name = match[1].removesuffix("a")
    parts = ["0" if part == "none" else part for part in values.items(match[2].replace("/", " "))]
    if name == "color" and parts and parts[0] in SPACES:
        name = parts.pop(0)
    if name == "color" or len(parts) not in (3, 4):
        return None
    if name == "rgb" and "," in text and len({part.endswith("%") for part in parts[:3]}) > 1:
        return None
    try:
        return Colour(*_in_srgb(name, *parts[:3]), values.fraction(parts[3]) if parts[3:] else 1)
    except values.Invalid:
        return None


def colour(text: str) -> Colour:
    if result := parse_colour(text):
        return result
    close = f"#{text}" if parse_colour(f"#{text}") else nearest(text, [*_NAMED, "none", "currentColor"])
    raise values.Invalid("a colour", f'did you mean "{close}"?' if close else 'write it like "#1a6b4f" or "teal"', text)


def _channel(text: str, most: float) -> float:
    return values.fraction(text) if text.endswith("%") else max(0.0, min(values.number(text) / most, 1.0))


def _amount(text: str, full: float) -> float:
    return values.number(text[:-1]) * full / 100 if text.endswith("%") else values.number(text)


def _in_srgb(name: str, first: str, second: str, third: str) -> Triple:
    if name == "rgb":
        return _channel(first, 255), _channel(second, 255), _channel(third, 255)
    if name == "hsl":
        return colorsys.hls_to_rgb(values.angle(first) / 360 % 1, _channel(third, 100), _channel(second, 100))
    if name == "hwb":
        white, black = _channel(second, 100), _channel(third, 100)
        value = (1 - black) if white + black < 1 else white / (white + black)
        return colorsys.hsv_to_rgb(values.angle(first) / 360 % 1, 1 - white / value if white + black < 1 else 0, value)
    if name in SPACES:
        return SPACES[name]((_amount(first, 1), _amount(second, 1), _amount(third, 1)))
    lightest, full = _FULL[name]
    if name.endswith("lch"):
        tint = cmath.rect(max(_amount(second, full), 0), math.radians(values.angle(third)))
    else:
        tint = complex(_amount(second, full), _amount(third, full))
    parts = _channel(first, lightest) * lightest, tint.real, tint.imag
    return from_oklab(parts) if name.startswith("ok") else from_lab(parts)
