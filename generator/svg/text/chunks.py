"""Places text that has written positions: on lines, along paths, or stretched to a length."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from generator.problems import Problem, error
from generator.scene import Colour, GlyphRun, Group, Matrix, Node
from generator.svg.styling.style import Style
from generator.svg.text.pieces import StyledRun, plain_text, with_direction_marks
from generator.svg.text.runs import RunCollector, TextLength
from generator.svg.text.textpath import Placed, TextPath, bend_along_path
from generator.svg.text.vertical import in_columns
from generator.svg.walk import Walk
from generator.text.scripts import has_script
from generator.text.style import Line, Run, Span

_SHARES = {"start": 0.0, "middle": 0.5, "end": 1.0}
_MOST_POSITIONS = 10_000
_PROBE = 0.01
"""Letter spacing, in ems, by which to find how many gaps a text has."""


class TextChunk(NamedTuple):
    """Text that is shaped as one, from the character `start`, which has `position` written for it."""

    start: int
    position: dict[str, float]
    pieces: list[StyledRun]
    squeeze: float = 1
    surplus: float = 0
    """Letter spacing after its last letter, which is not part of a `textLength`."""


def anchor_share(style: Style) -> float:
    """How much of a line lies to the left of its anchor."""
    share = _SHARES[style.text_anchor]
    return 1 - share if style.direction == "rtl" else share


def draw_positioned(walk: Walk, runs: RunCollector, problems: list[Problem]) -> Node:
    if len(runs.positions) > _MOST_POSITIONS:
        message = f"this text places more than {_MOST_POSITIONS:,} characters one by one"
        problems.append(error("too-large", message, hint="split it, or convert it to paths"))
        return Group(())
    segments = list(_segments(runs))
    starts = [segment.start for segment in segments] if runs.text_lengths else []
    for wanted in runs.text_lengths:
        within = slice(bisect_left(starts, wanted.first), bisect_left(starts, wanted.stop))
        segments[within] = _to_length(walk, segments[within], wanted)
    cursor = _Cursor(walk, runs.rtl)
    height = runs.line_height
    for segment in segments:
        cursor.move(segment)
        lines = walk.library.typesetter.lines(with_direction_marks(segment.pieces), problems, line_height=height)
        drop = baseline_drop(walk, segment.pieces[0])
        endings, openers = _around_line_feeds(segment.pieces)
        last = segment.pieces[-1].run
        for index, line in enumerate(lines):
            if index:
                cursor.feed(lines[index - 1].below + line.above, *openers[index - 1 : index])
            cursor.put(line, segment, drop, endings[index] if index < len(endings) else last)
        if lines and segment is not segments[-1] and isinstance(last, Span) and last.text.endswith("\n"):
            cursor.feed(height * last.style.size)
    cursor.close()
    return cursor.nodes[0] if len(cursor.nodes) == 1 else Group(tuple(cursor.nodes))


def _around_line_feeds(pieces: list[StyledRun]) -> tuple[list[Run], list[Style]]:
    """For each line feed: the run that it is in, and the style of the character after it."""
    endings: list[Run] = []
    openers: list[Style] = []
    for index, piece in enumerate(pieces):
        if isinstance(piece.run, Span) and "\n" in piece.run.text:
            text = piece.run.text
            endings += [piece.run] * text.count("\n")
            openers += [piece.scope.style] * text[:-1].count("\n")
            openers += [following.scope.style for following in pieces[index + 1 : index + 2] if text[-1] == "\n"]
    return endings, openers


class _Cursor:
    """A chunk starts at each absolute position and each line break, and is anchored as a whole."""

    def __init__(self, walk: Walk, rtl: bool) -> None:
        self.nodes: list[Node] = []
        self._walk, self._way = walk, -1 if rtl else 1
        self._chunk: list[Placed] = []
        self._pieces: list[StyledRun] = []
        self._path: TextPath | None = None
        self._x = self._y = self._origin = self._share = self._fed = self._trailing = 0.0

    def move(self, segment: TextChunk) -> None:
        position, path = segment.position, segment.pieces[0].path
        turns = path is not self._path
        if turns or not self._chunk or "x" in position or ("y" in position and not path):
            self.close()
            if turns:
                track = self._path and self._path.track
                self._x, self._y = track.at(self._x).apply(0, self._y) if track else (self._x, self._y)
                self._path = path
            if path:
                self._x = path.offset + position["x"] if "x" in position else path.offset if turns else self._x
                self._y = 0 if turns else self._y
            else:
                self._x = position.get("x", self._x)
                if "y" in position:
                    # Inkscape's lines make way for a value that has several.
                    self._y = position["y"] + self._fed * ("line" in position)
            self._origin = self._x + self._way * position.get("dx", 0)
            self._share = anchor_share(segment.pieces[0].scope.style)
        self._x += self._way * position.get("dx", 0)
        self._y += position.get("dy", 0)

    def put(self, line: Line, segment: TextChunk, drop: float, last: Run) -> None:
        advance = self._way * (line.width * segment.squeeze - segment.surplus)
        matrix = Matrix.translation(min(self._x, self._x + advance), self._y + drop)
        if "rotate" in segment.position:
            matrix @= Matrix.rotation(segment.position["rotate"])
        if segment.squeeze != 1:
            matrix @= Matrix.scaling(segment.squeeze, 1)
        self._chunk.append((line.nodes, matrix))
        if self._path:
            self._pieces += segment.pieces
        self._x += advance
        # Spacing after the last letter would push centred text aside. Icons and joined scripts get none.
        spaced = last.style.letter_spacing and isinstance(last, Span) and not has_script("right-to-left", last.text[-1])
        self._trailing = last.style.letter_spacing * segment.squeeze - segment.surplus if spaced else 0

    def feed(self, height: float, style: Style | None = None) -> None:
        """Starts a line, which `style` anchors if it is given."""
        self.close()
        self._share = anchor_share(style) if style else self._share
        self._x, self._y, self._fed = self._origin, self._y + height, self._fed + height

    def close(self) -> None:
        if not self._chunk:
            return
        width = self._way * (self._x - self._origin)
        shift = width * (self._way < 0) - (width - self._trailing) * self._share
        line = [(nodes, Matrix(a, b, c, d, e + shift, f)) for nodes, (a, b, c, d, e, f) in self._chunk if nodes]
        if self._path:
            self.nodes += [bend_along_path(self._walk, self._path, line, plain_text(self._pieces))] if line else []
        else:
            self.nodes += [Group(nodes, matrix) for nodes, matrix in line]
        self._chunk, self._pieces = [], []


def _segments(runs: RunCollector) -> Iterator[TextChunk]:
    if not any(runs.positions):
        yield TextChunk(0, runs.positions.get(0, {}), runs.pieces)
        return
    segment = TextChunk(0, {}, [])
    start = 0
    for piece in runs.pieces:
        run = piece.run
        length = len(run.text) if isinstance(run, Span) else 1
        cuts = [index for index in range(1, length) if start + index in runs.positions]
        for begin, end in pairwise([0, *cuts, length]):
            if (position := runs.positions.get(start + begin)) is not None:
                if segment.pieces:
                    yield segment
                segment = TextChunk(start + begin, position, [])
            part = run._replace(text=run.text[begin:end]) if isinstance(run, Span) else run
            segment.pieces.append(piece._replace(run=part))
        start += length
    yield segment


def _to_length(walk: Walk, segments: list[TextChunk], wanted: TextLength) -> list[TextChunk]:
    if not segments:
        return segments

    def width(trial: list[TextChunk]) -> float:
        typesetter = walk.library.typesetter
        return sum(
            max((line.width for line in typesetter.lines(with_direction_marks(part.pieces), [])), default=0)
            * part.squeeze
            - part.surplus
            for part in trial
        )

    def spaced(gap: float) -> list[TextChunk]:
        *rest, last = (part._replace(pieces=[_spaced(piece, gap) for piece in part.pieces]) for part in segments)
        return [*rest, last._replace(surplus=last.surplus + gap * last.squeeze)]

    length = wanted.length - sum(segment.position.get("dx", 0) for segment in segments[1:])
    if not wanted.glyphs:
        # Spacing parts ligatures, so the width is in proportion to it only once there is some.
        probe = _PROBE * segments[0].pieces[0].run.style.size
        near = width(spaced(probe))
        gaps = (width(spaced(2 * probe)) - near) / probe
        if gaps > _PROBE:
            return spaced(probe + (length - near) / gaps)
        if gaps > -_PROBE:  # a lone letter; below this, a joined script, which can only be stretched
            return segments
    ratio = length / natural if (natural := width(segments)) > 0 and length > 0 else 1
    return [part._replace(squeeze=part.squeeze * ratio, surplus=part.surplus * ratio) for part in segments]


def _spaced(piece: StyledRun, gap: float) -> StyledRun:
    style = piece.run.style
    return piece._replace(run=piece.run._replace(style=style._replace(letter_spacing=style.letter_spacing + gap)))


def baseline_drop(walk: Walk, piece: StyledRun) -> float:
    """How far below the written y the alphabetic baseline lies, for the piece's `dominant-baseline`."""
    baseline = piece.scope.style.dominant_baseline
    if baseline == "auto":
        if not in_columns(piece.scope.style):
            return 0
        baseline = "central"
    probe = Span("x", piece.run.style._replace(fill=Colour(0, 0, 0), stroke=None, baseline_shift=0, paragraph=None))
    nodes = walk.library.typesetter.lines([probe], [])[0].nodes
    if not (run := next((node for node in nodes if isinstance(node, GlyphRun)), None)):
        return 0
    ink = run.font.ink(run.words[0].glyphs[0].id)
    ascent, descent = run.font.ascent, run.font.descent
    drops = (
        {"middle": -ink.y / 2 if ink else 0.25, "central": (ascent - descent) / 2}
        | {"hanging": 0.8 * ascent, "mathematical": ascent / 2}
        | dict.fromkeys(("text-before-edge", "before-edge", "text-top"), ascent)
        | dict.fromkeys(("text-after-edge", "after-edge", "text-bottom", "ideographic"), -descent)
    )
    return drops.get(baseline, 0) * probe.style.size
