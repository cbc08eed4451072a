"""Draws boxes, labels and icons as SVG. Blocks draw only with this, so that they match each other."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Protocol

from generator.blocks.geometry import polyline
from generator.choices import Look
from generator.scene.geometry import Box
from generator.units import Size

TICK = 5.2
"""The least side of a box to tick."""
SMALL = 2.4
BODY = 3.0
LEADING = 1.15
WHITE = "#ffffff"
FAINT = "#737373"
"""For a label that is written over: the palest grey that preflight allows on white."""

Align = Literal["start", "middle", "end"]
TextRole = Literal["plain", "bold", "title"]
SpaceShape = Literal["square", "circle", "hex", "house"]

_BADGE_HEIGHT = 1.2
_MONO_GREY = "#bdbdbd"
_ONE_ICON = re.compile(r"\s*\{((?:[\w-]+:)?[^\W_][\w-]*)\}\s*")
_CORNERS = {
    "hex": ((0.5, 0), (0.95, 0.25), (0.95, 0.75), (0.5, 1), (0.05, 0.75), (0.05, 0.25)),
    "house": ((0.5, 0), (1, 0.28), (1, 1), (0, 1), (0, 0.28)),
}


class BlockTheme(Protocol):
    """What blocks need from the game and its fonts, which this package cannot look up itself."""

    look: Look
    ink: str
    accent: str
    players: int
    total: str
    """The word for a table's last row."""
    seed: str
    """The same for every copy of one design."""
    copy: int
    """Counted from 1."""
    results: Mapping[str, list[str]]
    """The `result_fields` of each named block on the sheet."""

    def font(self, role: TextRole) -> tuple[str, int]:
        """The family and its weight."""

    def spans(self, label: str) -> Iterable[tuple[str, dict[str, str]]]:
        """Each stretch of rich text, and the attributes of its tspan."""

    def is_badge(self, label: str) -> bool:
        """Whether it holds a value on an icon or a disc, as `{coin:3}` and `{3}` do."""

    def widths(self, label: str, role: TextRole) -> tuple[float, float]:
        """At size 1, the longest word and the longest line."""

    def lines(self, label: str, role: TextRole, width: float) -> int:
        """How many lines it wraps to at size 1."""

    def mix(self, colour: str, other: str, share: float) -> str: ...

    def dark(self, colour: str) -> str:
        """The colour, darkened until it reads on white."""

    def legible(self, colour: str) -> str:
        """Black or white, whichever reads better on it."""

    def piece_shapes(self) -> Mapping[str, tuple[Size, str]]:
        """The size and outline of each component that could lie on a sheet, by its name."""


def field_name(block: int, row: int, column: int) -> str:
    """Made of numbers alone, so that no label finds its way into a form's script."""
    return f"b{block}r{row}c{column}"


def lone_icon(label: str) -> str | None:
    match = _ONE_ICON.fullmatch(label)
    return match[1] if match else None


class BlockPainter:
    """Draws one block.

    `at` is the line of TOML that anything wrong with the drawing is blamed on, and `number` is the block's place on
    its sheet. A `narrow` painter is for a block that is too wide otherwise: labels wrap at any word, and headings turn.
    `panel` is the colour of the panel that the block is in, if it is in one.
    """

    def __init__(
        self,
        theme: BlockTheme,
        colour: str | None,
        at: str,
        number: int = 0,
        *,
        narrow: bool = False,
        panel: str | None = None,
    ) -> None:
        import svgwrite

        self.theme = theme
        self.colour = colour or panel or theme.accent
        self.panel = panel
        self.number = number
        self.narrow = narrow
        self.bold, self.mono = theme.look == "bold", theme.look == "mono"
        self._at = at
        self._svg = svgwrite.Drawing(debug=False)
        self._drawn: list[Any] = []

    def take_svg(self, x: float, y: float, scale: float) -> str:
        """All that was drawn since the last call, moved and scaled."""
        from xml.etree.ElementTree import tostring

        group = self._svg.g(transform=f"translate({x:.4f} {y:.4f}) scale({scale:.6f})", data_at=self._at)
        group.elements, self._drawn = self._drawn, []
        xml = group.get_xml()
        # svgwrite leaves out empty attributes, but a disc is written as an icon with no name.
        for badge in xml.iterfind(".//tspan[@data-value]"):
            badge.attrib.setdefault("data-icon", "")
        return tostring(xml, encoding="unicode")

    def tint(self, colour: str | None = None, share: float = 0.85) -> str:
        """The colour with that share of white. The mono look has only black, one grey and white."""
        if self.mono:
            return self.theme.ink if share < 0.5 else _MONO_GREY if share < 0.7 else WHITE
        return self.theme.mix(colour or self.colour, WHITE, share)

    def dark(self, colour: str | None = None) -> str:
        return self.theme.ink if self.mono else self.theme.dark(colour or self.colour)

    def solid(self, colour: str | None = None) -> tuple[str, str]:
        """A strong fill, and the colour of words on it."""
        colour = colour or self.colour
        if self.bold and self.theme.legible(colour) == WHITE:
            return colour, WHITE
        # A pale colour takes black words. One of middling tone is darkened to take white.
        if self.bold and self.theme.legible(self.theme.mix(colour, "#000000", 0.22)) != WHITE:
            return colour, self.theme.legible(colour)
        return self.dark(colour), WHITE

    def background(self) -> str:
        """The colour of what lies behind the block."""
        if self.panel:
            return self.tint(self.panel, 0.84 if self.bold else 0.95)
        return self.tint(self.theme.accent, 0.9) if self.bold else WHITE

    def width(self, label: str, size: float = BODY, role: TextRole = "plain") -> float:
        return self.theme.widths(label, role)[1] * size + 0.1 if label else 0

    def widths(self, labels: Iterable[str], size: float = BODY, role: TextRole = "plain") -> tuple[float, float]:
        """What the widest label needs when it wraps to a few words a line, and when it does not wrap."""
        measured = [self.theme.widths(label, role) for label in labels if label]
        few_words = 0 if self.narrow else 8
        least = max((max(word, min(line, few_words)) * size + 0.1 for word, line in measured), default=0)
        return least, max((line * size + 0.1 for _, line in measured), default=0)

    def word_width(self, labels: Iterable[str], size: float = BODY, role: TextRole = "plain") -> float:
        """The longest word in any of the labels."""
        return max((self.theme.widths(label, role)[0] * size + 0.1 for label in labels if label), default=0)

    def depth(self, label: str, width: float, size: float = BODY, role: TextRole = "plain") -> float:
        return self.theme.lines(label, role, (width - 0.05) / size) * size * LEADING + 0.1 if label else 0

    def text(
        self,
        label: str,
        area: Box,
        size: float = BODY,
        role: TextRole = "plain",
        align: Align = "middle",
        colour: str | None = None,
    ) -> None:
        if not label:
            return
        family, weight = self.theme.font(role)
        text = self._svg.text(
            "",
            data_box=" ".join(f"{length:.3f}" for length in area),
            data_valign="middle",
            font_family=family,
            font_size=f"{size:.3f}",
            font_weight=weight,
            line_height=LEADING,
            text_anchor=align,
            fill=colour or self.theme.ink,
            color=colour or self.theme.ink,
        )
        for words, attributes in self.theme.spans(label):
            text.add(self._svg.tspan(words, data_at=self._at, **attributes))
        self._add(text)

    def turned_text(self, label: str, area: Box, size: float, colour: str) -> None:
        """A bold label that reads upwards from the foot of `area`."""
        if label:
            self.text(label, Box(0, 0, area.height, area.width), size, "bold", "start", colour)
            self._drawn[-1]["transform"] = f"translate({area.x:.3f} {area.bottom:.3f}) rotate(-90)"

    def text_with_note(
        self, label: str, note: str, area: Box, align: Align, colour: str | None = None, size: float = BODY
    ) -> None:
        """A bold label over a small note, together centred on the area's height."""
        upper, lower = self.depth(label, area.width, size, "bold"), self.depth(note, area.width, SMALL)
        top = area.y + (area.height - upper - lower) / 2
        self.text(label, area._replace(y=top, height=upper) if note else area, size, "bold", align, colour)
        self.text(note, area._replace(y=top + upper, height=lower), SMALL, "plain", align, colour)

    def sign(self, label: str, area: Box, size: float = BODY, colour: str | None = None) -> None:
        """A short bold label. An icon alone fills the area."""
        name, side = lone_icon(label), min(area.width, area.height)
        if name and self.theme.is_badge(label):
            size = min(side / _BADGE_HEIGHT, (area.width - 0.1) / self.theme.widths(label, "bold")[1])
            self.text(label, area.inset(-1), max(size, SMALL), "bold", colour=colour)
        elif name:
            self.icon(name, Box.centred(*area.centre, side), colour)
        else:
            self.text(label, area, size, "bold", colour=colour)

    def tag_width(self, label: str, height: float) -> float:
        return height if lone_icon(label) else max(height, self.width(label, height * 0.56, "bold") + height * 0.4)

    def tag(self, label: str, area: Box, colour: str | None = None) -> None:
        """A label on a round-ended plate, which is as wide as `tag_width` says."""
        self.box(area, WHITE, self.dark(colour), 0.3, area.height)
        margin = area.height * (0.14 if lone_icon(label) else 0.08)
        self.sign(label, area.inset(margin), area.height * 0.56, self.dark(colour))

    def icon(self, name: str, area: Box, colour: str | None = None, opacity: float = 1) -> None:
        from svgwrite.base import BaseElement

        # svgwrite's own `use` insists on an href.
        use = BaseElement(debug=False, data_icon=name, color=colour or self.theme.ink, opacity=opacity)
        use.elementname = "use"
        use.update({key: f"{length:.3f}" for key, length in area._asdict().items()})
        self._add(use)

    def box(self, area: Box, fill: str = "none", line: str = "none", weight: float = 0.3, radius: float = 0) -> None:
        x, y, width, height = (round(length, 3) for length in area)
        radius = round(min(radius, width / 2, height / 2), 3)
        self._add(self._svg.rect((x, y), (width, height), radius, fill=fill, stroke=line, stroke_width=weight))

    def tinted_box(self, area: Box, colour: str | None, share: float, radius: float) -> None:
        """In the mono look, which has no tints, it is outlined."""
        self.box(area, self.tint(colour, share), self.theme.ink if self.mono else "none", 0.2, radius)

    def path(self, data: str, fill: str = "none", line: str = "none", weight: float = 0.3) -> None:
        rounded = {"stroke_linejoin": "round", "stroke_linecap": "round"}
        self._add(self._svg.path(data, fill=fill, stroke=line, stroke_width=weight, **rounded))

    def dash(self, drawn: float, gap: float) -> None:
        """Breaks the outline of the last box or path into dashes."""
        self._drawn[-1]["stroke-dasharray"] = f"{drawn:.3f} {gap:.3f}"

    def field(self, area: Box, kind: Literal["check", "text"], name: str = "", formula: str = "") -> None:
        """Where a player ticks or writes, for a PDF that is filled in on a screen. Names come from `field_name`."""
        self.box(area)
        self._drawn[-1]["data-field"] = f"{kind} {name} = {formula}" if formula else f"{kind} {name}".strip()

    def outline(self, area: Box, shape: SpaceShape, colour: str | None = None, weight: float = 0.35) -> None:
        """An empty white space."""
        if shape in _CORNERS:
            self.path(polyline(area.points(*_CORNERS[shape])) + "Z", WHITE, self.dark(colour), weight)
        else:
            self.box(area, WHITE, self.dark(colour), weight, area.width * (0.5 if shape == "circle" else 0.16))
        if shape == "house":
            roof = area.points((0, 0.28), (0.5, 0), (1, 0.28))
            self.path(
                polyline(roof) + "Z",
                self.theme.accent if self.bold else self.tint(colour, 0.6),
                self.dark(colour),
                weight,
            )

    def space(
        self,
        area: Box,
        shape: SpaceShape = "square",
        colour: str | None = None,
        marked: bool = False,
        write: bool = False,
    ) -> None:
        """A place to tick or write in, or one that starts crossed."""
        self.outline(area, shape, colour)
        if marked:
            self.cross(space_inside(area, shape))
        else:
            self.field(space_inside(area, shape), "text" if write else "check")

    def cross(self, area: Box) -> None:
        x, y, width, height = area.inset(area.width * 0.24)
        strokes = polyline([(x, y), (x + width, y + height)]) + polyline([(x + width, y), (x, y + height)])
        self.path(strokes, line=self.theme.ink, weight=0.55)

    def _add(self, element: Any) -> None:
        element["data-at"] = self._at
        self._drawn.append(element)


def inside_share(shape: SpaceShape) -> float:
    """How much of a space's width is left for a tick or a label."""
    return {"hex": 0.8, "house": 0.72}.get(shape, 1)


def space_inside(area: Box, shape: SpaceShape) -> Box:
    inside = area.inset(area.width * (1 - inside_share(shape)) / 2)
    return inside._replace(y=area.bottom - inside.height) if shape == "house" else inside
