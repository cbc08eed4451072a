"""Makes a short digest of what a scene shows. Equal drawings give equal digests, on any machine."""

import hashlib
from collections.abc import Callable
from functools import cache
from itertools import repeat

from generator.scene.geometry import IDENTITY
from generator.scene.glyphs import Font, Word
from generator.scene.nodes import Colour, GlyphRun, Group, Image, Node, Paint, Pattern, Shape, Stroke
from generator.units import Size

METHOD = 2
"""Raise this whenever the same drawing would get another digest, so that old manifests are not misread."""


class Fingerprints:
    """Remembers each node that it has seen, since most of a face is shared with other faces."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Node, str]] = {}
        self._word: Callable[[Font, Word], str] = cache(self._fresh_word)
        self._glyph: Callable[[Font, int], str] = cache(_glyph)
        self._rounded = cache(_rounded)

    def of(self, scene: Group, size: Size) -> str:
        return _digest(self._rounded(size) + self._node(scene))

    def _node(self, node: Node) -> str:
        if isinstance(node, GlyphRun):
            words = "".join(map(self._word, repeat(node.font), node.words))
            return f"T{self._rounded(node[1:4])}{self._paint(node.fill)}{self._stroke(node.stroke)}{words}"
        known = self._known.get(id(node))
        if known is None:
            known = self._known[id(node)] = node, self._fresh(node)
        return known[1]

    def _fresh_word(self, font: Font, word: Word) -> str:
        """By outlines: a font's name and glyph numbers may change while its letters stay, or the reverse."""
        return _digest("".join([self._glyph(font, each.id) + self._rounded(each[1:4]) for each in word.glyphs]))

    def _fresh(self, node: Group | Shape | Image) -> str:
        # Grouping one thing, or nothing, shows nothing new.
        if isinstance(node, Group) and len(node.children) < 2 and _is_plain(node):
            return "".join(map(self._node, node.children))
        return _digest(self._describe(node))

    def _describe(self, node: Group | Shape | Image) -> str:
        if isinstance(node, Image):
            return f"I{node.picture.digest}{_rounded(node.box)}{node.smooth}"
        if isinstance(node, Shape):
            outline = node.path.verbs + _rounded(node.path.numbers)
            return f"S{outline}{self._paint(node.fill)}{self._stroke(node.stroke)}{node.even_odd}"
        clip = node.clip and (node.clip.path.verbs, _rounded(node.clip.path.numbers), node.clip.even_odd)
        mask = node.mask and (self._node(node.mask.content), node.mask.luminance)
        effects = f"{self._rounded((*node.transform, node.opacity))}{clip}{mask}{node.blend}{node.isolated}"
        return f"G{effects}{','.join(filter(None, map(self._node, node.shown)))}"

    def _paint(self, paint: Paint | None) -> str:
        if paint is None or isinstance(paint, Colour):
            return self._rounded(paint or ())
        if isinstance(paint, Pattern):
            return _rounded((*paint.tile, *paint.transform, paint.opacity)) + self._node(paint.content)
        geometry = tuple(part for part in paint if isinstance(part, int | float))
        stops = tuple(number for offset, colour in paint.stops for number in (offset, *colour))
        return _rounded((*geometry, *paint.transform, *stops)) + paint.spread

    def _stroke(self, stroke: Stroke | None) -> str:
        if stroke is None:
            return ""
        pen = _rounded((stroke.width, stroke.miter_limit, stroke.dash_offset, *stroke.dashes))
        return self._paint(stroke.paint) + pen + stroke.cap + stroke.join


def _glyph(font: Font, glyph: int) -> str:
    outline = font.outline(glyph)
    return _digest(outline.verbs + _rounded(outline.numbers))


def _is_plain(group: Group) -> bool:
    effects = (
        group.filter or group.clip or group.mask or group.isolated or group.opacity != 1 or group.blend != "normal"
    )
    return not effects and group.transform == IDENTITY


def _rounded(numbers: tuple[float, ...]) -> str:
    """Rounding hides the last bits, in which one platform's trigonometry differs from another's."""
    return ("(" + "%.4f," * len(numbers) % numbers + ")").replace("-0.0000", "0.0000")


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=10).hexdigest()
