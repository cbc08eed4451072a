"""Turns scenes into PDF operators. Any long stretch that repeats, in one scene or across many, is stored once."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from generator.export.pdf.fonts import WordOperators
from generator.export.pdf.objects import (
    Entries,
    Objects,
    Operators,
    PictureObject,
    pdf_entries,
    pdf_number,
    pdf_numbers,
    ref,
)
from generator.export.pdf.shading import Gradient, GradientBand, alpha_shading, bands, colour_shading, whole
from generator.scene import (
    IDENTITY,
    Box,
    Clip,
    Colour,
    GlyphRun,
    Group,
    Image,
    Matrix,
    Node,
    Paint,
    Path,
    Pattern,
    Shape,
    Stroke,
    Word,
)
from generator.scene.nodes import FilterResult
from generator.scene.reach import PaintBounds
from generator.scene.visiting import NodeSearch

_WORTH_A_FORM = 400
"""Shorter content costs less to repeat than a form's own overhead."""
_LONGEST_WITH_TEXT = 20_000
"""Text seldom repeats, so finding its bounds for a form is not worth the time unless there is much of it."""
_MOST_TILES = 1000
_SEGMENTS = str.maketrans({"M": "%.6g %.6g m ", "L": "%.6g %.6g l ", "C": "%.6g " * 6 + "c ", "Z": "h "})
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}
_LAYER: Entries = {"S": "/Transparency", "I": True, "CS": "/DeviceRGB"}


_ShownWords = tuple[WordOperators, tuple[Word, ...]]


class Placement(NamedTuple):
    """Operators that were painted earlier, and where they go."""

    key: int
    matrix: Matrix
    clip: Clip


class Painter:
    """Each node's operators leave the graphics state as they found it, colour aside, so they can go anywhere."""

    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._painted: dict[int, tuple[Node, str, list[_ShownWords]]] = {}
        self._shown: list[_ShownWords] = []
        self._reaches = PaintBounds()
        self._patterns = NodeSearch(lambda node: isinstance(node, Shape) and isinstance(node.fill, Pattern))
        self._numbers, self._colour, self._form_entries = cache(pdf_numbers), cache(_colour), cache(_form_entries)
        self._clip = cache(_clip)
        self._fonts: dict[str, WordOperators] = {}

    def operators(self, scene: Group, area: Box, under: Iterable[Placement] = ()) -> int:
        """The key of what draws a whole face or page, as far as it lies within `area`.

        What is placed `under` the scene is in the space of its children.
        """
        self._shown = []
        content = self.paint(scene)
        if under:
            placed = (f"q {self._clip(clip)}{self._numbers(matrix)} cm /X{key} Do\nQ\n" for key, matrix, clip in under)
            content = f"q {self._numbers(scene.transform)} cm\n{''.join(placed)}Q\n{content}"
        used: dict[int, list[str]] = {}
        for font, words in self._shown:
            used.setdefault(font.key, []).extend(map(font.usual.__getitem__, words))
        characters = tuple((font, "".join(sorted(set("".join(words))))) for font, words in used.items())
        item = Operators(self._form_entries(area), content, optional=True, characters=characters)
        return self._objects.put(item, f"whole {self._numbers(area)} {content}")

    def paint(self, node: Node) -> str:
        if isinstance(node, GlyphRun):
            if type(node.fill) is Colour and node.fill.alpha >= 1 and not node.stroke:
                return f"{self._colour(node.fill)} rg {self._text(node)}"
            return self._outline(node)
        if known := self._painted.get(id(node)):
            self._shown += known[2]
            return known[1]
        shown = len(self._shown)
        if isinstance(node, Group):
            content = self._group(node)
        elif isinstance(node, Image):
            content = self._image(node)
        else:
            content = self._outline(node)
        words = self._shown[shown:]
        if len(content) > (_LONGEST_WITH_TEXT if words else _WORTH_A_FORM):
            item = Operators(_form_entries(self._reaches.of(node)), content, optional=True)
            content = f"/X{self._objects.put(item, f'part {item.entries}{content}')} Do\n"
        self._painted[id(node)] = node, content, words
        return content

    def _group(self, group: Group) -> str:
        content = "".join(map(self.paint, group.shown if group.filter else group.children))
        if isinstance(group.filter, FilterResult) and not group.filter.beneath:
            content += f"q 3 Tr {''.join(map(self._wording, group.children))}Q\n"
        if not content:
            return ""
        if group.reading:
            content = f"/Span<</ActualText<FEFF{group.reading.encode('utf-16-be').hex()}>>>BDC {content}EMC\n"
        if group.mask:
            area = self._reaches.inner(group)
            mask = self._form(self.paint(group.mask.content), area, _LAYER)
            content = f"{self._soft_mask(mask, group.mask.luminance)}/X{self._form(content, area, _LAYER)} Do\n"
        if group.opacity < 1 or group.blend != "normal" or group.isolated:
            blend = "/" + group.blend.title().replace("-", "")
            state = self._state({"ca": group.opacity, "CA": group.opacity, "BM": blend})
            content = f"{state}/X{self._form(content, self._reaches.inner(group), _LAYER)} Do\n"
        elif not group.mask and not group.clip and group.transform == IDENTITY:
            return content
        if group.clip:
            content = (
                _clip(
                    group.clip._replace(path=_unsnapped(group.clip.path)) if group.transform != IDENTITY else group.clip
                )
                + content
            )
        if group.transform != IDENTITY:
            content = f"{self._numbers(group.transform)} cm\n{content}"
        return f"q {content}Q\n"

    def _wording(self, node: Node) -> str:
        """The text alone, to lie unseen over its picture and be copied and searched."""
        if isinstance(node, GlyphRun):
            return self._text(node) if node.fill or node.stroke else ""
        if isinstance(node, Group) and (inner := "".join(map(self._wording, node.children))):
            return f"q {pdf_numbers(node.transform)} cm {inner}Q\n"
        return ""

    def _image(self, image: Image) -> str:
        picture, box, smooth = image
        key = self._objects.put(PictureObject(picture, smooth), f"picture {picture.digest} {picture.grid} {smooth}")
        return f"q {pdf_numbers((box.width, 0, 0, -box.height, box.x, box.bottom))} cm /X{key} Do Q\n"

    def _outline(self, node: Shape | GlyphRun) -> str:
        if isinstance(node, GlyphRun):
            text = self._text(node)
            fill, stroke = text, f"1 Tr {text}"
        elif path := _path(node.path):
            fill, stroke = path + ("f*\n" if node.even_odd else "f\n"), path + "S\n"
        else:
            return ""
        content = self._with_paint(node.fill, node, fill, stroking=False) if node.fill else ""
        if node.stroke:
            if isinstance(node, GlyphRun) and node.fill:
                # The fill already carries the text, which must not be copied twice.
                stroke = _path(node.outlines()) + "S\n"
            content += f"q {_pen(node.stroke)}{self._with_paint(node.stroke.paint, node, stroke, stroking=True)}Q\n"
        return content

    def _text(self, run: GlyphRun) -> str:
        font = self._fonts.get(run.font.name)
        if font is None:
            font = self._fonts[run.font.name] = WordOperators(run.font, self._objects)
        shown = "".join(map(font.__getitem__, run.words)).replace("><", "")
        self._shown.append((font, run.words))
        return f"BT/F{font.key} 1 Tf {self._numbers((run.size, 0, 0, -run.size, run.x, run.y))} Tm[{shown}]TJ ET\n"

    def _with_paint(self, paint: Paint, node: Shape | GlyphRun, operators: str, *, stroking: bool) -> str:
        if isinstance(paint, Colour):
            content = f"{self._colour(paint)} {'RG' if stroking else 'rg'} {operators}"
            return content if paint.alpha >= 1 else f"q {self._alpha(paint.alpha)}{content}Q\n"
        area = self._reaches.of(node)
        if isinstance(node, Shape) and not stroking:
            flood = self._laid_tiles(paint, area) if isinstance(paint, Pattern) else self._shaded(paint, area)
            if flood:
                return f"q {_path(_unsnapped(node.path))}{'W*' if node.even_odd else 'W'} n {flood}Q\n"
        if isinstance(paint, Pattern):
            pattern, fade = self._tile(paint), self._alpha(paint.opacity)
        else:
            shading, fade = colour_shading(whole(paint, area), self._objects), self._gradient_fade(paint, area)
            pattern = self._objects.add({"PatternType": 2, "Shading": ref(shading), "Matrix": paint.transform})
        # A pattern is anchored to the form that uses it, so one of its own makes it follow the node.
        choose = f"/Pattern CS /P{pattern} SCN " if stroking else f"/Pattern cs /P{pattern} scn "
        pen = _pen(node.stroke) if stroking and node.stroke else ""
        return f"q {fade}/X{self._form(pen + choose + operators, area, _LAYER if fade else None)} Do Q\n"

    def _shaded(self, gradient: Gradient, area: Box) -> str:
        content, fade = self._banded(gradient, area, colour_shading), self._gradient_fade(gradient, area)
        # Bands cover one another, so they must fade as one.
        layered = fade and content.count(" sh ") > 1
        return f"{fade}/X{self._form(content, area, _LAYER)} Do " if layered else fade + content

    def _banded(self, gradient: Gradient, area: Box, shading: Callable[[GradientBand, Objects], int]) -> str:
        content = f"{pdf_numbers(gradient.transform)} cm "
        for band in bands(gradient, area):
            window = f"{_path(band.window)}W* n " if band.window else ""
            content += f"q {window}/S{shading(band, self._objects)} sh Q "
        return content

    def _laid_tiles(self, pattern: Pattern, area: Box) -> str | None:
        """Each tile placed in turn, unless there are too many: viewers snap a PDF pattern's tiles to whole pixels."""
        tile, reach = pattern.tile, area.transformed(pattern.transform.inverse())
        if (reach.width / tile.width + 1) * (reach.height / tile.height + 1) > _MOST_TILES:
            return None
        if self._patterns.finds(pattern.content):  # tiles laid within laid tiles would multiply
            return None
        columns = range(math.floor((reach.x - tile.x) / tile.width), math.ceil((reach.right - tile.x) / tile.width))
        rows = range(math.floor((reach.y - tile.y) / tile.height), math.ceil((reach.bottom - tile.y) / tile.height))
        form = self._form(self.paint(pattern.content), tile)
        content = f"{pdf_numbers(pattern.transform)} cm " + "".join(
            f"q 1 0 0 1 {pdf_numbers((column * tile.width, row * tile.height))} cm /X{form} Do Q\n"
            for row in rows
            for column in columns
        )
        return (
            f"{self._alpha(pattern.opacity)}/X{self._form(content, area, _LAYER if pattern.opacity < 1 else None)} Do "
        )

    def _tile(self, pattern: Pattern) -> int:
        tile = pattern.tile
        entries: Entries = {
            "PatternType": 1,
            "PaintType": 1,
            "TilingType": 1,
            "BBox": [tile.x, tile.y, tile.right, tile.bottom],
            "XStep": tile.width,
            "YStep": tile.height,
            "Matrix": pattern.transform,
        }
        return self._objects.drawing(entries, self.paint(pattern.content))

    def _gradient_fade(self, gradient: Gradient, area: Box) -> str:
        alphas = {stop.colour.alpha for stop in gradient.stops}
        if len(alphas) == 1:
            return self._alpha(alphas.pop())
        content = self._banded(gradient, area, alpha_shading)
        return self._soft_mask(self._form(content, area, {**_LAYER, "CS": "/DeviceGray"}), luminance=True)

    def _alpha(self, alpha: float) -> str:
        return self._state({"ca": alpha, "CA": alpha}) if alpha < 1 else ""

    def _soft_mask(self, form: int, luminance: bool) -> str:
        return self._state({"SMask": {"S": "/Luminosity" if luminance else "/Alpha", "G": ref(form)}})

    def _state(self, entries: Entries) -> str:
        return f"/G{self._objects.add(entries)} gs "

    def _form(self, content: str, area: Box, layer: Entries | None = None) -> int:
        box = [area.x, area.y, area.right, area.bottom]
        return self._objects.drawing({"Type": "/XObject", "Subtype": "/Form", "BBox": box, "Group": layer}, content)


def _colour(colour: Colour) -> str:
    return " ".join(f"{part:.4f}".rstrip("0") for part in colour[:3])


def _form_entries(area: Box) -> dict[str, str]:
    return pdf_entries({"Type": "/XObject", "Subtype": "/Form", "BBox": [area.x, area.y, area.right, area.bottom]})


def _clip(clip: Clip) -> str:
    return f"{_path(clip.path) or '0 0 0 0 re '}{'W*' if clip.even_odd else 'W'} n\n"


def _unsnapped(path: Path) -> Path:
    """With its first side as a straight curve, if it could be a rectangle: PDFium rounds such a clip outwards."""
    if path.verbs.removesuffix("Z") not in ("MLLL", "MLLLL"):
        return path
    return Path("MC" + path.verbs[2:], (*path.numbers[:2], *path.numbers[:4], *path.numbers[2:]))


def _path(path: Path) -> str:
    template = path.verbs.translate(_SEGMENTS)
    content = template % path.numbers
    return template.replace(".6g", "s") % tuple(map(pdf_number, path.numbers)) if "e" in content else content


def _pen(stroke: Stroke) -> str:
    # PDFium lengthens a dash of nothing, which would move every later dot along.
    lengths = (max(dash, stroke.width / 10_000) for dash in stroke.dashes)
    dashes = f"[{pdf_numbers(lengths)}] {pdf_number(stroke.dash_offset)} d " if stroke.dashes else ""
    ends = f"{_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j {pdf_number(stroke.miter_limit)} M"
    return f"{pdf_number(stroke.width)} w {ends} {dashes}"
