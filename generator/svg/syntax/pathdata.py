"""Parses a `d` attribute into absolute lines and cubic curves."""

import math
import re
from functools import cache
from operator import add
from typing import NamedTuple

from generator.scene import Matrix, Path
from generator.svg.syntax.values import LARGEST, NUMBER

_VALUE = rf"[\s,]*+({NUMBER})"
_FLAG = r"[\s,]*+([01])"
_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "Z": 0}
_ARGUMENTS = {verb: _VALUE * count for verb, count in _COUNTS.items()} | {"A": _VALUE * 3 + _FLAG * 2 + _VALUE * 2}
_compiled = cache(re.compile)
_HUGE = re.compile(r"[eE]|(?<![0-9.])[0-9]{13}")
_COMMAND = re.compile(r"[\s,]*+([MLHVCSQTAZmlhvcsqtaz])")


class ParsedPath(NamedTuple):
    path: Path
    seams: frozenset[int] = frozenset()
    """The segments that end part way along an arc, where no marker belongs."""
    unread: str = ""
    """The text from the first fault on. As SVG asks, what came before it is still drawn."""


def parse_path(text: str) -> ParsedPath:
    pen = _Pen()
    position, command, may_be_huge = 0, "", _HUGE.search(text)
    while True:
        start = position
        if named := _COMMAND.match(text, position):
            command, start = named[1], named.end()
        elif command in ("", "Z", "z"):
            break
        verb = command.upper()
        match = _compiled(_ARGUMENTS[verb]).match(text, start)
        if not match or (not pen.verbs and verb != "M"):
            break
        arguments = list(map(float, match.groups()))
        if may_be_huge and arguments and (max(arguments) > LARGEST or min(arguments) < -LARGEST):
            break
        pen.follow(verb, arguments, relative=command != verb)
        position = match.end()
        if verb == "M":
            command = "L" if command == "M" else "l"
    path = Path("".join(pen.verbs), tuple(pen.numbers))
    return ParsedPath(path, frozenset(pen.seams), text[position:].strip(", \t\r\n"))


class _Pen:
    def __init__(self) -> None:
        self.verbs: list[str] = []
        self.numbers: list[float] = []
        self.seams: list[int] = []
        self._at = self._start = self._handle = (0.0, 0.0)
        self._last = ""

    def follow(self, verb: str, given: list[float], *, relative: bool) -> None:
        x, y = self._at
        dx, dy = self._at if relative else (0.0, 0.0)
        if self._last == "Z" and verb not in "MZ":
            self._add("M", x, y)
        if verb in "ML":
            self._at = (given[0] + dx, given[1] + dy) if relative else (given[0], given[1])
            self.verbs.append(verb)
            self.numbers += self._at
            if verb == "M":
                self._start = self._at
        elif verb == "H":
            self._add("L", given[0] + dx, y)
        elif verb == "V":
            self._add("L", x, given[0] + dy)
        elif verb == "A":
            self._arc(given, given[5] + dx, given[6] + dy)
        elif verb == "Z":
            if self._last != "Z":
                self.verbs.append("Z")
            self._at = self._start
        else:
            if relative:
                given = list(map(add, given, (dx, dy, dx, dy, dx, dy)))
            self._through(verb, given)
        self._last = verb

    def _through(self, verb: str, points: list[float]) -> None:
        x, y = self._at
        if verb in "ST":
            smooth = self._last in ("CS" if verb == "S" else "QT")
            points[:0] = (2 * x - self._handle[0], 2 * y - self._handle[1]) if smooth else (x, y)
        if verb in "CS":
            self._handle = points[2], points[3]
            self._add("C", *points)
        else:
            hx, hy, ex, ey = points
            self._handle = hx, hy
            self._add("C", (x + 2 * hx) / 3, (y + 2 * hy) / 3, (ex + 2 * hx) / 3, (ey + 2 * hy) / 3, ex, ey)

    def _add(self, verb: str, *numbers: float) -> None:
        self.verbs.append(verb)
        self.numbers += numbers
        self._at = numbers[-2], numbers[-1]

    def _arc(self, given: list[float], x: float, y: float) -> None:
        """Solved where the ellipse is a unit circle, then drawn in parts of at most a quarter turn."""
        rx, ry, tilt, large, sweep = abs(given[0]), abs(given[1]), given[2], given[3], given[4]
        x0, y0 = self._at
        if math.hypot(x - x0, y - y0) < 1 / LARGEST:
            return
        if min(rx, ry) < 1 / LARGEST:
            self._add("L", x, y)
            return
        cos, sin = Matrix.rotation(tilt)[:2] if tilt else (1, 0)
        dx, dy = (x0 - x) / 2, (y0 - y) / 2
        ux, uy = cos / rx * dx + sin / rx * dy, cos / ry * dy - sin / ry * dx
        half_chord = math.hypot(ux, uy)
        if half_chord < 1e-7 and not large:
            self._add("L", x, y)
            return
        if half_chord > 1:
            rx, ry, ux, uy, half_chord = rx * half_chord, ry * half_chord, ux / half_chord, uy / half_chord, 1
        reach = math.sqrt(1 - half_chord**2) / half_chord * (-1 if large == sweep else 1)
        cx, cy = reach * uy, -reach * ux
        turn = 2 * math.asin(half_chord)
        turn = (math.tau - turn if large else turn) * (1 if sweep else -1)
        ellipse = Matrix(cos * rx, sin * rx, -sin * ry, cos * ry, (x0 + x) / 2, (y0 + y) / 2)
        parts = max(1, math.ceil(abs(turn) / (math.pi / 2) - 1e-6))
        first, step = math.atan2(uy - cy, ux - cx), turn / parts
        handle = 4 / 3 * math.tan(step / 4)

        def beside(angle: float, along: float) -> tuple[float, float]:
            cos, sin = math.cos(angle), math.sin(angle)
            return ellipse.apply(cx + cos - along * sin, cy + sin + along * cos)

        self.seams += range(len(self.verbs), len(self.verbs) + parts - 1)
        for part in range(1, parts + 1):
            angle = first + part * step
            end = (x, y) if part == parts else beside(angle, 0)
            self._add("C", *beside(angle - step, handle), *beside(angle, -handle), *end)
