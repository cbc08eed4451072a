"""Converts a scene to use little ink. `marks` decides each paint; this walks the scene and keeps nodes shared."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from generator.ink.marks import PaintContext, low_run, low_shape
from generator.ink.patches import Background, FlattenedPath, Patch, background_at
from generator.ink.pictures import darkened_picture, detailed_picture, mean_ink, pale_picture
from generator.ink.tints import ink_of
from generator.scene import IDENTITY, Box, Colour, GlyphRun, Group, Image, Matrix, Node, Page, Path, Shape
from generator.units import Size

_BLEED = 20
_ICON_PICTURE = 100
"""Square millimetres. A picture no larger keeps its colours."""
_PICTURE_INK = 0.08
_WHOLE_FACE = 0.7

_Shadows = frozenset[tuple[int, Matrix]]


class LowInkGroup(Group):
    """A group that is already low in ink, so that a page which pictures it leaves it alone."""

    __slots__ = ()


def low_ink_page(page: Page) -> Page:
    return page._replace(scene=LowInk().scene(page.scene, page.size))


class LowInk:
    """Converts one game's scenes. A node that comes out the same twice is the same object both times.

    Each table holds the nodes whose `id` is in its keys, so that no id is used again.
    """

    def __init__(self) -> None:
        self._groups: dict[object, tuple[Node, Node, list[Patch]]] = {}
        self._converted: dict[object, tuple[Node, Node]] = {}
        self._finished: dict[int, tuple[Group, LowInkGroup]] = {}
        self._flattened_paths: dict[int, tuple[Path, FlattenedPath]] = {}
        self._measurements: dict[int, tuple[Node, Box | None, bool]] = {}
        self._ink, self._pale, self._darkened = cache(mean_ink), cache(pale_picture), cache(darkened_picture)
        self._detailed = cache(detailed_picture)

    def scene(self, scene: Group, size: Size) -> Group:
        trim = Box(0, 0, *size)
        context = PaintContext(IDENTITY, trim, trim.grown(_BLEED), with_text=self._measure(scene)[1])
        result, _ = self._node(scene, context, [], self._text_shadows(scene))
        assert isinstance(result, Group)
        return self.finished(result)

    def finished(self, scene: Group) -> Group:
        """The scene as it is, marked as needing nothing more."""
        return self._finished.setdefault(id(scene), (scene, LowInkGroup(*scene)))[1]

    def _node(
        self, node: Node, context: PaintContext, under: Sequence[Patch], shadows: _Shadows
    ) -> tuple[Node, list[Patch]]:
        if isinstance(node, LowInkGroup) or not context.matrix.scale:
            return node, []
        if isinstance(node, GlyphRun):
            if (id(node), context.matrix) in shadows:
                return Group(()), []
            run = low_run(node, context, under)
            return self._shared(node, run, (run.fill, run.stroke)), []
        if isinstance(node, Image):
            return self._image(node, context, under)
        if isinstance(node, Shape):
            shapes, patches = low_shape(node, self._flattened(node.path), context, under)
            return self._shared(node, shapes[0] if len(shapes) == 1 else Group(shapes), shapes), patches
        box, has_text = self._measure(node)
        if not box:
            return node, []
        left, top, width, height = box.transformed(context.matrix)
        under = [
            patch
            for patch in under
            if (near := patch.box)[0] <= left + width
            and near[1] <= top + height
            and near[0] + near[2] >= left
            and near[1] + near[3] >= top
        ]
        key = id(node), context, tuple(under), has_text and shadows
        if key not in self._groups:
            self._groups[key] = node, *self._group(node, context, under, shadows)
        return self._groups[key][1:]

    def _group(
        self, group: Group, outer: PaintContext, under: list[Patch], shadows: _Shadows
    ) -> tuple[Node, list[Patch]]:
        matrix, window = outer.matrix @ group.transform, outer.window
        if group.clip:
            window = self._flattened(group.clip.path).box.transformed(matrix).intersection(window) or window
        context = outer._replace(
            matrix=matrix, window=window, opacity=outer.opacity * group.opacity, masked=outer.masked or bool(group.mask)
        )
        painted, children = list(under), []
        for child in group.children:
            result, patches = self._node(child, context, painted, shadows)
            children.append(result)
            painted += patches
        # Most blends leave nothing to see on white paper.
        blend = "normal" if self._measure(group)[1] and group.blend != "multiply" else group.blend
        # A shadow is only more ink, and text is plainest without its filter.
        result = group._replace(children=tuple(children), blend=blend, filter=None)
        if (
            blend == group.blend
            and not group.filter
            and all(new is old for new, old in zip(children, group.children, strict=True))
        ):
            result = group
        return self._converted.setdefault((id(group), *map(id, children)), (group, result))[1], painted[len(under) :]

    def _image(self, image: Image, context: PaintContext, under: Sequence[Patch]) -> tuple[Node, list[Patch]]:
        box = image.box.transformed(context.matrix).intersection(context.window)
        if not box:
            return image, []
        picture, patches = image.picture, []
        ink, cover = self._ink(picture)
        ground = background_at(under, box.centre)
        if cover < 0.9 and ink < 0.15 * cover and ink_of(ground.was) > 0.4 > ink_of(ground.now):
            picture, ink = self._darkened(picture), cover - ink
        if box.width * box.height > _ICON_PICTURE and ink > _PICTURE_INK:
            strength = round(max(_PICTURE_INK / ink, 0.2), 1)
            whole_face = box.width * box.height > _WHOLE_FACE * context.trim.width * context.trim.height
            picture = self._detailed(picture) if whole_face and not context.with_text else self._pale(picture, strength)
            # Text may lie on any part of it, so it must read on the darkest that there can be.
            darkest = max(1 - strength, 0.6)
            top = Background(Colour(*[1 - ink] * 3), Colour(darkest, darkest, darkest))
            patches.append(Patch(box, FlattenedPath(Path.rectangle(image.box)), context.matrix, top))
        return self._shared(image, image._replace(picture=picture), picture), patches

    def _shared(self, node: Node, result: Node, how: object) -> Node:
        return node if result == node else self._converted.setdefault((id(node), how), (node, result))[1]

    def _flattened(self, path: Path) -> FlattenedPath:
        if id(path) not in self._flattened_paths:
            self._flattened_paths[id(path)] = path, FlattenedPath(path)
        return self._flattened_paths[id(path)][1]

    def _measure(self, node: Node) -> tuple[Box | None, bool]:
        """A box around it, and whether it holds text."""
        if isinstance(node, GlyphRun):
            return Box(node.x, node.y - node.size, node.width, node.size), True
        if not isinstance(node, Group):
            return node.box if isinstance(node, Image) else self._flattened(node.path).box, False
        if id(node) not in self._measurements:
            parts = [self._measure(child) for child in node.children]
            corners = [corner for box, _ in parts if box for corner in ((box.x, box.y), (box.right, box.bottom))]
            whole = Box.around(corners).transformed(node.transform) if corners else None
            self._measurements[id(node)] = node, whole, any(has_text for _, has_text in parts)
        return self._measurements[id(node)][1:]

    def _text_shadows(self, scene: Group) -> _Shadows:
        """Copies of text that are its shadow or outline. Once both were dark they would blur it."""
        latest: dict[str, list[tuple[GlyphRun, Matrix]]] = {}
        shadows = set()
        for run, matrix in self._runs(scene, IDENTITY):
            here, reach = matrix.apply(run.x, run.y), 0.15 * run.size * matrix.scale
            for other, placed in latest.setdefault(run.text, [])[-4:]:
                same = other.size == run.size and (other is not run or placed != matrix)
                if same and math.dist(here, placed.apply(other.x, other.y)) <= reach and _same_rotation(placed, matrix):
                    shadows.add((id(other), placed) if run.fill or not other.fill else (id(run), matrix))
            latest[run.text].append((run, matrix))
        return frozenset(shadows)

    def _runs(self, node: Node, matrix: Matrix) -> Iterator[tuple[GlyphRun, Matrix]]:
        if isinstance(node, GlyphRun):
            yield node, matrix
        elif isinstance(node, Group) and not isinstance(node, LowInkGroup) and self._measure(node)[1]:
            # Copies that are masked may each show a different part.
            for child in () if node.mask else node.children:
                yield from self._runs(child, matrix @ node.transform)


def _same_rotation(one: Matrix, other: Matrix) -> bool:
    return math.dist(one[:4], other[:4]) < 1e-6
