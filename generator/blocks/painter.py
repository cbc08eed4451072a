"""Draws boxes, labels and icons as SVG. Blocks draw only with this, so that they match each other."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

TICK = 5.2
"""The least side of a box to tick."""
SMALL = 2.4
BODY = 3.0
LEADING = 1.15
WHITE = "#ffffff"
SLACK = 1e-6

Align = Literal["start", "middle", "end"]
TextRole = Literal["plain", "bold", "title"]
Shape = Literal["square", "circle"]
Point = tuple[float, float]

_ONE_ICON = re.compile(r"\s*\{((?:[\w-]+:)?[^\W_][\w-]*)\}\s*")


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, side: float) -> "Area":
        return cls(x - side / 2, y - side / 2, side, side)

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Area":
        down = across if down is None else down
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


class BlockTheme(Protocol):
    """The game's colours, fonts and number of players, which this package cannot look up itself."""

    ink: str
    accent: str
    players: int
    total: str
    """The word for a table's last row."""

    def family(self, role: TextRole) -> str: ...

    def spans(self, label: str) -> Iterable[tuple[str, dict[str, str]]]:
        """Each stretch of rich text, and the attributes of its tspan."""

    def widths(self, label: str, role: TextRole) -> tuple[float, float]:
        """At size 1, the longest word and the longest line."""

    def lines(self, label: str, role: TextRole, width: float) -> int:
        """How many lines it wraps to at size 1."""

    def mix(self, colour: str, other: str, share: float) -> str: ...

    def dark(self, colour: str) -> str:
        """The colour, darkened until it reads on white."""


def lone_icon(label: str) -> str | None:
    match = _ONE_ICON.fullmatch(label)
    return match[1] if match else None


def polyline(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in points)


class BlockPainter:
    """Draws one block. `at` is the line of TOML that anything wrong with the drawing is blamed on."""

    def __init__(self, theme: BlockTheme, colour: str | None, at: str) -> None:
        import svgwrite

        self.theme = theme
        self.colour = colour or theme.accent
        self._at = at
        self._svg = svgwrite.Drawing(debug=False)
        self._drawn: list[Any] = []

    def take_svg(self, x: float, y: float, scale: float) -> str:
        """All that was drawn since the last call, moved and scaled."""
        group = self._svg.g(transform=f"translate({x:.4f} {y:.4f}) scale({scale:.6f})", data_at=self._at)
        group.elements, self._drawn = self._drawn, []
        return str(group.tostring())

    def tint(self, colour: str | None = None, share: float = 0.85) -> str:
        return self.theme.mix(colour or self.colour, WHITE, share)

    def dark(self, colour: str | None = None) -> str:
        return self.theme.dark(colour or self.colour)

    def width(self, label: str, size: float = BODY, role: TextRole = "plain") -> float:
        return self.theme.widths(label, role)[1] * size + 0.1 if label else 0

    def widths(self, labels: Iterable[str], size: float = BODY, role: TextRole = "plain") -> tuple[float, float]:
        """What the widest label needs when it wraps to a few words a line, and when it does not wrap."""
        measured = [self.theme.widths(label, role) for label in labels if label]
        least = max((max(word, min(line, 8)) * size + 0.1 for word, line in measured), default=0)
        return least, max((line * size + 0.1 for _, line in measured), default=0)

    def depth(self, label: str, width: float, size: float = BODY, role: TextRole = "plain") -> float:
        return self.theme.lines(label, role, (width - 0.05) / size) * size * LEADING + 0.1 if label else 0

    def text(
        self,
        label: str,
        area: Area,
        size: float = BODY,
        role: TextRole = "plain",
        align: Align = "middle",
        colour: str | None = None,
    ) -> None:
        if not label:
            return
        text = self._svg.text(
            "",
            data_box=" ".join(f"{length:.3f}" for length in area),
            data_valign="middle",
            font_family=self.theme.family(role),
            font_size=f"{size:.3f}",
            font_weight="normal" if role == "plain" else "bold",
            line_height=LEADING,
            text_anchor=align,
            fill=colour or self.theme.ink,
            color=colour or self.theme.ink,
        )
        for words, attributes in self.theme.spans(label):
            text.add(self._svg.tspan(words, data_at=self._at, **attributes))
        self._add(text)

    def sign(self, label: str, area: Area, size: float = BODY, colour: str | None = None) -> None:
        """A short bold label. An icon alone fills the area."""
        if name := lone_icon(label):
            self.icon(name, Area.around(*area.centre, min(area.width, area.height)), colour)
        else:
            self.text(label, area, size, "bold", colour=colour)

    def icon(self, name: str, area: Area, colour: str | None = None, opacity: float = 1) -> None:
        from svgwrite.base import BaseElement

        # svgwrite's own `use` insists on an href.
        use = BaseElement(debug=False, data_icon=name, color=colour or self.theme.ink, opacity=opacity)
        use.elementname = "use"
        use.update({key: f"{length:.3f}" for key, length in area._asdict().items()})
        self._add(use)

    def box(self, area: Area, fill: str = "none", line: str = "none", weight: float = 0.3, radius: float = 0) -> None:
        x, y, width, height = (round(length, 3) for length in area)
        radius = round(min(radius, width / 2, height / 2), 3)
        self._add(self._svg.rect((x, y), (width, height), radius, fill=fill, stroke=line, stroke_width=weight))

    def path(self, data: str, fill: str = "none", line: str = "none", weight: float = 0.3) -> None:
        rounded = {"stroke_linejoin": "round", "stroke_linecap": "round"}
        self._add(self._svg.path(data, fill=fill, stroke=line, stroke_width=weight, **rounded))

    def field(self, area: Area, kind: Literal["check", "text"]) -> None:
        """Where a player ticks or writes, for a PDF that is filled in on a screen."""
        self.box(area)
        self._drawn[-1]["data-field"] = kind

    def space(self, area: Area, shape: Shape = "square", colour: str | None = None, marked: bool = False) -> None:
        """A place to tick, or one that starts crossed."""
        self.box(area, WHITE, self.dark(colour), 0.35, area.width * (0.5 if shape == "circle" else 0.16))
        if marked:
            self.cross(area)
        else:
            self.field(area, "check")

    def cross(self, area: Area) -> None:
        x, y, width, height = area.inset(area.width * 0.24)
        strokes = polyline([(x, y), (x + width, y + height)]) + polyline([(x + width, y), (x, y + height)])
        self.path(strokes, line=self.theme.ink, weight=0.55)

    def _add(self, element: Any) -> None:
        element["data-at"] = self._at
        self._drawn.append(element)
