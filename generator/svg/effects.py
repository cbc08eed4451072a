"""Applies an element's transform, filter, clip, mask and opacity to its node."""

from collections.abc import Iterator
from itertools import combinations

from generator.scene import IDENTITY, Box, Clip, Colour, Group, Mask, Matrix, Node, Path, Picture, Shape
from generator.scene.bounds import bounds
from generator.scene.recolour import Recolourer
from generator.svg import paints
from generator.svg.bounding_box import bounding_box
from generator.svg.reading import vocabulary
from generator.svg.reading.tree import Element
from generator.svg.scope import ReferencedElement, Scope
from generator.svg.styling.style import PLAIN, ClipShape, OwnStyle
from generator.svg.syntax import clip_shapes, transforms
from generator.svg.walk import Walk

_STROKED = ("stroke-box", "border-box", "margin-box")
_EXTREMES = {"color-dodge": (0, 254.2 / 255), "color-burn": (1.2 / 255, 1)}
_CLIP_PARTS = 64
"""Up to this many shapes are checked against each other, to see whether they can clip as one path."""


def with_effects(walk: Walk, element: Element, node: Node, scope: Scope, own: OwnStyle) -> Node | None:
    if own is PLAIN:
        return node

    def box() -> Box | None:
        if element.tag in vocabulary.SHAPES and isinstance(node, Group):
            # Markers are groups, and no part of the bounding box.
            return bounds(Group(tuple(part for part in node.children if isinstance(part, Shape))), painted=False)
        return bounds(node, painted=False)

    def frame() -> Box | None:
        """What the content of a clip or a mask is stretched over."""
        return box() if element.tag in vocabulary.TEXTS else bounding_box(node)

    result: Node | None = node
    if own.filter and not scope.clipping:
        from generator.svg.filters.primitives import with_filter

        result = with_filter(walk, element, node, own.filter, scope, box)
    if result and own.clip_path:
        result = _clipped(walk, element, result, own.clip_path, scope, frame)
    if result and own.mask and not scope.clipping:
        result = _masked(walk, element, result, own.mask, scope, box, frame)
    matrix = own_matrix(own, scope, (lambda: bounds(node)) if own.transform_box in _STROKED else box)
    if not result or not transforms.drawable(matrix):
        return None
    layer = (1, "normal", False) if scope.clipping else (own.opacity, own.mix_blend_mode, own.isolation == "isolate")
    if matrix == IDENTITY and layer == (1, "normal", False):
        return result
    if layer[1] != "normal":
        walk.cache.features.add("blend")
    if layer[1] in _EXTREMES:
        result = _clamp_for_blend(walk, element, result, layer[1])
    return Group((result,), matrix, None, None, *layer)


def with_text_shadow(walk: Walk, element: Element, node: Node | None, scope: Scope) -> Node | None:
    if not node or not scope.style.text_shadow or scope.clipping:
        return node
    from generator.svg.filters.primitives import with_shadows

    return with_shadows(walk, element, node, scope)


def _clamp_for_blend(walk: Walk, element: Element, node: Node, blend: str) -> Node:
    """PDF viewers disagree on dodging black by white, and burning white by black. One level short, all follow CSS."""
    low, high = _EXTREMES[blend]

    def clamped(colour: Colour) -> Colour:
        red, green, blue = (min(max(part, low), high) for part in colour[:3])
        return colour if colour.red in paints.CONTEXT_MARKERS.values() else Colour(red, green, blue, colour.alpha)

    def reported(picture: Picture) -> Picture:
        message = f"PDF viewers differ in how they blend a picture by {blend}"
        walk.unsupported(element, message, "check a test print", slight=True)
        return picture

    return Recolourer(clamped, reported).group(Group((node,)))


def own_matrix(own: OwnStyle, scope: Scope, box: paints.Bounds) -> Matrix:
    """The element's transform, about its `transform-origin`."""
    if own.transform == IDENTITY or (not own.transform_origin and own.transform_box == "view-box"):
        return own.transform
    frame = (own.transform_box != "view-box" and box()) or Box(0, 0, *scope.viewport)
    x, y = frame.x, frame.y
    if own.transform_origin:
        x += own.transform_origin[0].resolve(scope.style.font_size, (frame.width, frame.height), "x")
        y += own.transform_origin[1].resolve(scope.style.font_size, (frame.width, frame.height), "y")
    return Matrix.translation(x, y) @ own.transform @ Matrix.translation(-x, -y)


def _clipped(
    walk: Walk, user: Element, node: Node, clip_path: str | ClipShape, scope: Scope, box: paints.Bounds
) -> Node | None:
    if isinstance(clip_path, ClipShape):
        walk.disputed(user, "a CSS shape in clip-path", "draw the shape in a <clipPath>")
        frame = Box(0, 0, *scope.viewport) if clip_path.box == "view-box" else box()
        if clip_path.box in _STROKED:
            frame = bounds(node.children[0] if isinstance(node, Group) and node.filter else node)
        return frame and walk.isolated_if_blending(
            Group((node,), clip=clip_shapes.shape_clip(clip_path, frame, scope.style.font_size))
        )
    if not (target := walk.find(clip_path, user, "clipPath")):
        return node
    element = target.element
    with walk.inside(element):
        inner, own = walk.enter(element, Scope(target.inherited, scope.viewport, scope.scale, clipping=True))
        matrix = own_matrix(own, scope, box)
        if walk.read(element, "clipPathUnits", paints.by_bounds, False):
            if not (frame := paints.object_box(walk, user, box)):
                return None
            matrix @= transforms.unit_square(frame)
        content = Group(walk.children(element, inner._replace(scale=scope.scale * matrix.scale)), matrix)
        if not content.children or not transforms.drawable(matrix):
            return None
        clip = _as_one_path(content)
        result = walk.isolated_if_blending(Group((node,), clip=clip)) if clip else Group((node,), mask=Mask(content))
        return _clipped(walk, element, result, own.clip_path, scope, box) if own.clip_path else result


def _as_one_path(content: Group) -> Clip | None:
    """Joined outlines are a union only where they do not overlap; otherwise their windings could cancel."""
    parts = list(_outlines(content, IDENTITY))
    clips = [part for part in parts if part]
    if len(clips) < len(parts) or len(clips) > _CLIP_PARTS or len({clip.even_odd for clip in clips}) != 1:
        return None
    boxes = [box for clip in clips if (box := clip.path.bounds())]
    if not all(transforms.drawable(transforms.unit_square(box.grown(1))) for box in boxes):
        return None
    if any(one.intersection(other) for one, other in combinations(boxes, 2)):
        return None
    return Clip(Path.joined(clip.path for clip in clips), clips[0].even_odd)


def _outlines(node: Node, matrix: Matrix) -> Iterator[Clip | None]:
    """Each shape in the node, and None for each part that is more than a shape."""
    if isinstance(node, Shape):
        yield Clip(node.path.transformed(matrix), node.even_odd)
    elif isinstance(node, Group) and not node.clip and not node.mask:
        for child in node.children:
            yield from _outlines(child, matrix @ node.transform)
    else:
        yield None


def _masked(
    walk: Walk, user: Element, node: Node, url: str, scope: Scope, box: paints.Bounds, frame: paints.Bounds
) -> Node | None:
    if not (target := walk.find(url, user, "mask")):
        return node
    with walk.inside(target.element):
        inner, own = walk.enter(target.element, scope.styled(target.inherited))
        if not (content := _mask_content(walk, user, target, inner, box, frame)):
            return None
        result = Group((node,), mask=Mask(content, own.mask_type == "luminance"))
        return _masked(walk, target.element, result, own.mask, scope, box, frame) if own.mask else result


def _mask_content(
    walk: Walk, user: Element, target: ReferencedElement, scope: Scope, box: paints.Bounds, content_box: paints.Bounds
) -> Group | None:
    element = target.element
    relative_content = walk.read(element, "maskContentUnits", paints.by_bounds, False)
    if relative_content or not element.attributes.keys().isdisjoint(("x", "y", "width", "height")):
        box = content_box
    frame = paints.object_box(walk, user, box) if relative_content else Box(0, 0, 1, 1)
    if not frame or not (region := paints.effect_region(walk, user, element, "maskUnits", scope, box)):
        return None
    matrix = transforms.unit_square(frame) if relative_content else IDENTITY
    content = walk.children(element, scope._replace(scale=scope.scale * matrix.scale))
    return Group((Group(content, matrix),), clip=Clip(Path.rectangle(region))) if content else None
