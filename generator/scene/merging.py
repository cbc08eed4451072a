"""Scenes in; the same drawings out, in which equal parts are the very same object.

Exporters store once whatever is one object. After this, that depends only on what is drawn, and not on which process
drew it or what its caches held.
"""

from operator import is_not

from generator.scene.glyphs import Font, Glyph, Word
from generator.scene.nodes import FilterResult, GlyphRun, Group, Image, Node, Paint, Pattern, Shape


class _Words(dict[Word, Word]):
    """Of one font. Looking up a word gives the first that was like it."""

    def __init__(self, font: Font) -> None:
        self.font = font
        self._by_glyphs: dict[tuple[str, tuple[Glyph, ...]], Word] = {}

    def __missing__(self, word: Word) -> Word:
        first = self[word] = self._by_glyphs.setdefault((word.text, word.glyphs), word)
        return first


class Merger:
    def __init__(self) -> None:
        self.pictured = False
        """Whether any scene so far has held an image."""
        self._merged: dict[int, Node] = {}
        self._met: list[Node] = []
        """Kept, so that no other object takes the `id` of one."""
        self._first: dict[object, Node] = {}
        self._fonts: dict[str, _Words] = {}

    def group(self, group: Group) -> Group:
        merged = self._node(group)
        assert isinstance(merged, Group)
        return merged

    def substitute(self, stand_in: Group, real: Group) -> None:
        """From now on, an empty group that equals `stand_in` becomes `real`, which has been merged."""
        self._first[Group, stand_in[1:]] = real

    def _node(self, node: Node) -> Node:
        merged = self._merged.get(id(node))
        if merged is None:
            if isinstance(node, Group):
                merged = self._group(node)
            elif isinstance(node, Image):
                merged, self.pictured = self._first.setdefault(node, node), True
            else:
                merged = self._painted(self._run(node) if isinstance(node, GlyphRun) else node)
            self._merged[id(node)] = merged
            self._met.append(node)
        return merged

    def _group(self, group: Group) -> Node:
        """Keys name what is inside by its `id`, since hashing it would go through all of it again at each level."""
        children = tuple(map(self._node, group.children))
        rest: tuple[object, ...] = group[1:]
        if group.mask or group.filter:
            mask, effect = group.mask, group.filter
            mask = mask and mask._replace(content=self.group(mask.content))
            effect = effect._replace(picture=self.group(effect.picture)) if isinstance(effect, FilterResult) else effect
            named = (id(effect.picture), effect.beneath) if isinstance(effect, FilterResult) else effect
            rest = group._replace(mask=None, filter=None)[1:], mask and (id(mask.content), mask.luminance), named
            group = group._replace(mask=mask, filter=effect)
        # A subclass marks a group for some later stage.
        if any(map(is_not, children, group.children)):
            group = type(group)(children, *group[1:])
        return self._first.setdefault((type(group), rest, *map(id, children)), group)

    def _run(self, run: GlyphRun) -> GlyphRun:
        own = self._fonts.get(run.font.name)
        if own is None:
            own = self._fonts[run.font.name] = _Words(run.font)
        words = tuple(map(own.__getitem__, run.words))
        if own.font is run.font and words == run.words:
            return run
        return GlyphRun(own.font, run.size, run.x, run.y, words, *run[5:])

    def _painted(self, node: Shape | GlyphRun) -> Node:
        fill, stroke = node.fill, node.stroke
        if not isinstance(fill, Pattern) and not (stroke and isinstance(stroke.paint, Pattern)):
            return self._first.setdefault(node, node)
        fill, stroke = fill and self._paint(fill), stroke and stroke._replace(paint=self._paint(stroke.paint))
        key = node._replace(fill=None, stroke=None), _named(fill), stroke and (_named(stroke.paint), stroke[1:])
        return self._first.setdefault(key, node._replace(fill=fill, stroke=stroke))

    def _paint(self, paint: Paint) -> Paint:
        return paint._replace(content=self.group(paint.content)) if isinstance(paint, Pattern) else paint


def _named(paint: Paint | None) -> object:
    return (paint.tile, id(paint.content), paint[2:]) if isinstance(paint, Pattern) else paint
