"""Draws a character of Noto Emoji as a square SVG icon."""

from importlib.util import find_spec
from pathlib import Path

from generator.icons.colour_emoji import COLOUR_EMOJI, PLAIN_SIGNS

_WEIGHT = 700
"""The font's heaviest, so that lines hold on a 5 mm icon."""
_LEAST_SIDE = 1600
"""In font units, so that what is meant to be small, such as a small square, is not blown up."""
_MARGIN = 1.04


class Emoji:
    def __init__(self) -> None:
        import uharfbuzz as hb

        spec = find_spec("manimgx_fonts")
        assert spec and spec.origin
        self._font = hb.Font(hb.Face(hb.Blob.from_file_path(Path(spec.origin).with_name("NotoEmoji[wght].ttf"))))
        self._font.set_variations({"wght": _WEIGHT})

    def svg(self, code: int) -> str:
        """Centred on its ink, not on the room it takes in a line of text."""
        if chr(code) in COLOUR_EMOJI and chr(code) not in PLAIN_SIGNS:
            return COLOUR_EMOJI[chr(code)].svg()
        glyph, pen = self._font.get_nominal_glyph(code), _PathPen()
        self._font.draw_glyph_with_pen(glyph, pen)
        left, top, width, rise = self._font.get_glyph_extents(glyph)
        side = round(max(width, -rise, _LEAST_SIDE) * _MARGIN)
        box = f"{left + (width - side) / 2:g} {-top + (-rise - side) / 2:g} {side} {side}"
        path = f'<path fill="currentColor" d="{"".join(pen.steps)}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{path}</svg>'


class _PathPen:
    """HarfBuzz chooses the methods' names. A font's y runs up, and SVG's down."""

    def __init__(self) -> None:
        self.steps: list[str] = []

    def _add(self, command: str, *points: tuple[float, float]) -> None:
        self.steps.append(command + " ".join(f"{round(x)} {round(-y)}" for x, y in points))

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add("M", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add("L", point)

    def qCurveTo(self, *points: tuple[float, float]) -> None:
        self._add("Q", *points)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("C", *points)

    def closePath(self) -> None:
        self._add("Z")
