"""Lists what a PDF page draws: its rectangles, its thin lines and its pictures, in millimetres."""

import ctypes
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from generator import limits
from generator.importing.sizes import MOST_BLEED, SMALLEST_SIDE
from generator.problems import Refusal, error
from generator.scene import Box, Matrix
from generator.scene.geometry import Point

MOST_OBJECTS = 200_000
_HAIRLINE = 0.75
"""The widest line that can be a mark to cut by."""
_MOST_POINTS = 2_000
_POINTS_OF_A_MARK = 8
_POINTS_OF_A_CARD = 400
"""A browser draws each round corner as 8 to 32 curves."""
_SQUARE = 0.03
"""Millimetres by which the ends of a level line may differ."""

Handle = Any
"""One of pdfium's page objects. It is good for as long as its page is open."""


class Rule(NamedTuple):
    """A thin line, level or upright. `position` is its y if `horizontal`, and otherwise its x."""

    horizontal: bool
    position: float
    start: float
    end: float
    dashed: bool = False

    @property
    def box(self) -> Box:
        if self.horizontal:
            return Box(self.start, self.position - 0.01, self.end - self.start, 0.02)
        return Box(self.position - 0.01, self.start, 0.02, self.end - self.start)


class DrawnRectangle(NamedTuple):
    """Its corners may be round. `whole` is its box before clipping, and `order` its place among the page's objects.

    A `trim` is the inside of a background that starts as far left of its own origin as above it, as bleed does.
    """

    box: Box
    whole: Box
    kind: Literal["fill", "outline", "trim"]
    order: int


class PageObject(NamedTuple):
    """`rules` and `outlines` are what a path strokes thinly. `filled` says that it paints an area too."""

    kind: Literal["path", "text", "picture", "shading"]
    box: Box
    handle: Handle
    matrix: Matrix
    rules: Sequence[Rule] = ()
    outlines: Sequence[Box] = ()
    filled: bool = True

    @property
    def may_be_clear(self) -> bool:
        return self.kind == "picture" or bool(raw.FPDFPageObj_HasTransparency(self.handle))


@dataclass
class PageContents:
    objects: list[PageObject] = field(default_factory=list)
    rectangles: list[DrawnRectangle] = field(default_factory=list)

    @property
    def rules(self) -> list[Rule]:
        return [rule for each in self.objects for rule in each.rules]

    def objects_in(self, box: Box) -> list[PageObject]:
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        boxes = ((each, *each.box) for each in self.objects)
        return [each for each, x, y, w, h in boxes if x < right and y < bottom and x + w > left and y + h > top]

    def hide_cut_marks(self, cards: Sequence[Box]) -> None:
        """Takes the thin lines that run along these cards' edges off the page, until it is opened again."""
        edges = {True: [y for box in cards for y in (box.y, box.bottom)]}
        edges[False] = [x for box in cards for x in (box.x, box.right)]

        def on_a_cut(rule: Rule) -> bool:
            return any(abs(rule.position - edge) < 0.42 for edge in edges[rule.horizontal])

        def is_mark(each: PageObject) -> bool:
            others = [rule.box for rule in each.rules if not on_a_cut(rule)]
            crosses_a_card = any(box.grown(-0.5).intersection(other) for other in others for box in cards)
            return len(others) < len(each.rules) and not crosses_a_card and (bool(each.outlines) or not each.filled)

        kept = []
        for each in self.objects:
            if not each.rules or not is_mark(each):
                kept.append(each)
            elif each.filled:
                raw.FPDFPath_SetDrawMode(each.handle, _draw_mode(each.handle)[0], False)
                kept.append(each)
            else:
                raw.FPDFPageObj_SetIsActive(each.handle, False)
        self.objects = kept


def read_contents(page: pdfium.PdfPage, to_millimetres: Matrix, paper: Box, *, inner_strokes: bool) -> PageContents:
    """Raises `Refusal` for a page with too many objects, or with too large a picture.

    `inner_strokes` says that an outline lies inside its card, as a browser's borders do, and not astride the edge.
    """
    reader = _Reader(inner_strokes)
    for index in reader.counted(raw.FPDFPage_CountObjects(page)):
        reader.read(raw.FPDFPage_GetObject(page, index), to_millimetres, paper)
    return reader.contents


def picture_pixels(picture: Handle) -> tuple[int, int]:
    width, height = ctypes.c_uint(), ctypes.c_uint()
    raw.FPDFImageObj_GetImagePixelSize(picture, width, height)
    return width.value, height.value


class _Reader:
    def __init__(self, inner_strokes: bool) -> None:
        self._inner_strokes = inner_strokes
        self.contents = PageContents()
        self._count = 0
        self._numbers = [ctypes.c_float() for _ in range(4)]
        self._matrix = raw.FS_MATRIX()

    def counted(self, count: int) -> range:
        self._count += count
        if self._count > MOST_OBJECTS:
            raise Refusal(error("too-large", f"it draws more than {MOST_OBJECTS:,} objects"))
        return range(count)

    def read(self, handle: Handle, outer: Matrix, window: Box) -> None:
        """`outer` places the page or form that holds the object, and `window` is as much of that as shows."""
        if not raw.FPDFPageObj_GetBounds(handle, *self._numbers):
            return
        left, bottom, right, top = self._numbers
        whole = _placed(left.value, bottom.value, right.value, top.value, outer)
        kind = raw.FPDFPageObj_GetType(handle)
        # Most of a page is letters and small shapes, which are neither cards nor marks, and need no closer look.
        is_small = kind == raw.FPDF_PAGEOBJ_PATH and max(whole.width, whole.height) < SMALLEST_SIDE
        if kind == raw.FPDF_PAGEOBJ_TEXT or (is_small and raw.FPDFPath_CountSegments(handle) > _POINTS_OF_A_MARK):
            if is_small or raw.FPDFTextObj_GetTextRenderMode(handle) != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                self.contents.objects.append(PageObject("path" if is_small else "text", whole, handle, outer))
            return
        clipped = self._clipped(handle, outer, window)
        if not clipped or not math.isfinite(sum(whole)) or not (shown := whole.grown(1e-3).intersection(clipped)):
            return
        own = self._matrix
        known = raw.FPDFPageObj_GetMatrix(handle, own)
        matrix = outer @ Matrix(own.a, own.b, own.c, own.d, own.e, own.f) if known else outer
        if kind == raw.FPDF_PAGEOBJ_FORM:
            for index in self.counted(raw.FPDFFormObj_CountObjects(handle)):
                self.read(raw.FPDFFormObj_GetObject(handle, index), matrix, clipped)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            self._read_path(PageObject("path", shown, handle, matrix), clipped)
        else:
            is_picture = kind == raw.FPDF_PAGEOBJ_IMAGE
            if is_picture and math.prod(picture_pixels(handle)) > 2 * limits.PICTURE_PIXELS:
                raise Refusal(
                    error("too-large", f"it has a picture of over {limits.PICTURE_PIXELS // 500_000} megapixels")
                )
            if _is_square_on(matrix):
                self._add_rectangle(whole, clipped, "fill")
            self.contents.objects.append(PageObject("picture" if is_picture else "shading", shown, handle, matrix))

    def _clipped(self, handle: Handle, outer: Matrix, window: Box) -> Box | None:
        clip = raw.FPDFPageObj_GetClipPath(handle)
        shown: Box | None = window
        for path in range(raw.FPDFClipPath_CountPaths(clip) if clip else 0):
            count = raw.FPDFClipPath_CountPathSegments(clip, path)
            if shown and 0 < count <= 40:
                segments = (raw.FPDFClipPath_GetPathSegment(clip, path, index) for index in range(count))
                xs, ys = zip(*map(self._point, segments), strict=True)
                shown = shown.intersection(_placed(min(xs), min(ys), max(xs), max(ys), outer))
        return shown

    def _point(self, segment: Handle) -> Point:
        x, y = self._numbers[:2]
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        return x.value, y.value

    def _read_path(self, path: PageObject, window: Box) -> None:
        fill, stroked = _draw_mode(path.handle)
        raw.FPDFPageObj_GetStrokeWidth(path.handle, self._numbers[0])
        width = self._numbers[0].value * path.matrix.scale if stroked else 0
        thin = stroked and width <= _HAIRLINE
        count = raw.FPDFPath_CountSegments(path.handle)
        narrow = min(path.box.width, path.box.height)
        if fill and narrow <= _HAIRLINE and count > 20:  # a browser's dashes or dots
            self.contents.objects.append(path._replace(rules=[_rule_along(path.box, dashed=True)], filled=False))
            return
        most = _MOST_POINTS if thin and not fill else _POINTS_OF_A_CARD if narrow >= SMALLEST_SIDE else 60
        if count > most or (not thin and _HAIRLINE < narrow < SMALLEST_SIDE):
            self.contents.objects.append(path)
            return
        dashed = raw.FPDFPageObj_GetDashCount(path.handle) > 0
        rules: list[Rule] = []
        outlines: list[Box] = []
        filled = False
        for box, sides in self._subpaths(path, count, dashed):
            if fill and min(box.width, box.height) <= _HAIRLINE:  # browsers and word processors draw lines so
                rules += [_rule_along(box)] if len(sides) >= 2 else []
                continue
            filled = filled or bool(fill)
            rules += sides if thin else []
            if len(sides) > 2 and _is_rectangle(box, sides):
                outlines += [box] * thin
                inset = _own_bleed(box, path.matrix) if fill else 0
                if inset:
                    self._add_rectangle(box.grown(-inset), window, "trim")
                else:
                    self._add_rectangle(
                        box if thin and not self._inner_strokes else box.grown(width / 2),
                        window,
                        "outline" if thin else "fill",
                    )
        shown = [part for rule in rules if (part := _within(rule, window))]
        self.contents.objects.append(path._replace(rules=shown, outlines=outlines, filled=filled))

    def _subpaths(self, path: PageObject, count: int, dashed: bool) -> Iterator[tuple[Box, list[Rule]]]:
        """The box of each, with its level and upright sides."""
        subpaths: list[list[tuple[Point, bool]]] = []
        for index in range(count):
            segment = raw.FPDFPath_GetPathSegment(path.handle, index)
            verb = raw.FPDFPathSegment_GetType(segment)
            if verb == raw.FPDF_SEGMENT_MOVETO or not subpaths:
                subpaths.append([])
            subpaths[-1].append((path.matrix.apply(*self._point(segment)), verb == raw.FPDF_SEGMENT_LINETO))
        for points in subpaths:
            sides = [
                _rule_along(Box.around([start, end]), dashed)
                for (start, _), (end, straight) in pairwise(points)
                if straight and (abs(end[0] - start[0]) <= _SQUARE) != (abs(end[1] - start[1]) <= _SQUARE)
            ]
            yield Box.around(point for point, _ in points), sides

    def _add_rectangle(self, whole: Box, window: Box, kind: Literal["fill", "outline", "trim"]) -> None:
        box = whole.intersection(window)
        if box and min(box.width, box.height) >= SMALLEST_SIDE:
            self.contents.rectangles.append(DrawnRectangle(box, whole, kind, len(self.contents.objects)))


def _placed(left: float, bottom: float, right: float, top: float, matrix: Matrix) -> Box:
    a, b, c, d, e, f = matrix
    x, y, width, height = (left + right) / 2, (bottom + top) / 2, right - left, top - bottom
    across, down = abs(a * width) + abs(c * height), abs(b * width) + abs(d * height)
    return Box(a * x + c * y + e - across / 2, b * x + d * y + f - down / 2, across, down)


def _draw_mode(path: Handle) -> tuple[int, bool]:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    return fill.value, bool(stroke.value)


def _rule_along(box: Box, dashed: bool = False) -> Rule:
    x, y = box.centre
    return (
        Rule(True, y, box.x, box.right, dashed) if box.width > box.height else Rule(False, x, box.y, box.bottom, dashed)
    )


def _within(rule: Rule, window: Box) -> Rule | None:
    shown = rule.box.intersection(window.grown(0.1))
    return _rule_along(shown, rule.dashed) if shown and max(shown.width, shown.height) > 0.2 else None


def _is_square_on(matrix: Matrix) -> bool:
    return min(abs(matrix.a) + abs(matrix.d), abs(matrix.b) + abs(matrix.c)) < 1e-3 * matrix.scale


def _is_rectangle(box: Box, sides: Sequence[Rule]) -> bool:
    """Three sides are enough, since a path that is filled need not be closed."""
    edges = (True, box.y, box.width), (True, box.bottom, box.width), (False, box.x, box.height)
    drawn = [
        sum(side.end - side.start for side in sides if side.horizontal == level and abs(side.position - at) < 0.1)
        / length
        for level, at, length in (*edges, (False, box.right, box.height))
        if length
    ]
    return sum(share > 0.55 for share in drawn) >= 3


def _own_bleed(box: Box, matrix: Matrix) -> float:
    across, down = min(matrix.e - box.x, box.right - matrix.e), min(matrix.f - box.y, box.bottom - matrix.f)
    return across if abs(across - down) < 0.1 and 0.9 <= across <= MOST_BLEED else 0
