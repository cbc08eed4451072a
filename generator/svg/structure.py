"""Converts an element to a node. Groups, viewports, `use` and `image` are drawn here; the rest in other modules."""

from functools import partial

from generator.scene import IDENTITY, Box, Clip, Group, Matrix, Node, Path
from generator.scene.bounds import bounds
from generator.svg import paints
from generator.svg.effects import with_effects, with_text_shadow
from generator.svg.pictures import image_or_icon
from generator.svg.placement import with_context
from generator.svg.reading import vocabulary
from generator.svg.reading.conditions import passes_conditions
from generator.svg.reading.tree import Element, with_inherited
from generator.svg.scope import Scope
from generator.svg.shapes import shape
from generator.svg.styling.style import OwnStyle
from generator.svg.syntax import transforms, values
from generator.svg.text.element import text
from generator.svg.walk import Walk

_CLIPPING = vocabulary.SHAPES | vocabulary.TEXTS | {"use"}


def element_to_node(walk: Walk, element: Element, outer: Scope) -> Node | None:
    tag = element.tag
    if not passes_conditions(element, walk.library.language):
        return None
    if tag not in (_CLIPPING if outer.clipping else vocabulary.DRAWN):
        if ("display", "none") not in element.declared:
            walk.skip(element)
        return None
    scope, own = walk.enter(element, outer)
    if own.display == "none":
        return None
    if own.transform is not IDENTITY:
        scope = scope._replace(scale=scope.scale * own.transform.scale)
    if scope.scale > values.LARGEST:
        walk.printed_scale(scope)
        walk.fault(element, f"this <{tag}> is enlarged too much to be drawn", "correct the transforms around it")
        return None
    if tag == "use" and "data-icon" not in element.attributes:
        return _use(walk, element, scope, own)
    if tag == "svg":
        return _viewport(walk, element, element, scope, own)
    node = _content(walk, element, scope, own)
    return node and with_effects(walk, element, node, scope, own)


def _content(walk: Walk, element: Element, scope: Scope, own: OwnStyle) -> Node | None:
    tag = element.tag
    if tag in vocabulary.SHAPES:
        return shape(walk, element, scope, own)
    if tag in vocabulary.TEXTS:
        return with_text_shadow(walk, element, text(walk, element, scope, own), scope)
    if tag in ("use", "image"):
        return image_or_icon(walk, element, scope)
    if tag == "switch":
        # Editors offer a <foreignObject> first, and what to draw without it second.
        options = [child for child in element.children if passes_conditions(child, walk.library.language)]
        chosen = [child for child in options if child.tag in vocabulary.DRAWN] or options
        return walk.draw(chosen[0], scope) if chosen else None
    if "data-stack" in element.attributes and tag == "g":
        from generator.svg.stacks.drawing import outermost_stack

        return outermost_stack(walk, element, scope)
    if "data-box" in element.attributes and walk.origin.template and tag == "g":
        walk.fault(element, "data-box has no effect on a <g>", 'add data-stack="column", or put it on a <text>')
    children = walk.children(element, scope)
    return Group(children) if children or own.filter else None


def _use(walk: Walk, element: Element, scope: Scope, own: OwnStyle) -> Node | None:
    for child in element.children:
        walk.skip(child)
    href, inner = element.attributes.get("href", ""), scope.styled(paints.as_context(scope.style, scope.style))
    node: Node | None = None
    if href.rfind("#") > 0 and walk.origin.source.name:
        node = walk.in_other_file(element, href, inner, partial(_used, user=element))
    elif href and (target := walk.find(href, element)):
        node = _used(walk, target.element, inner, element)
    if drawn := node:
        node = with_context(walk, element, drawn, scope, lambda: bounds(drawn, painted=False))
    # The shift comes after the transform, and takes the filter, the clip and the mask with it.
    shift = Matrix.translation(walk.length(element, "x", scope), walk.length(element, "y", scope))
    if node and (own.clip_path or own.mask or own.filter):
        node = with_effects(
            walk, element, node, scope, OwnStyle(clip_path=own.clip_path, mask=own.mask, filter=own.filter)
        )
        own = own._replace(clip_path=None, mask=None, filter=())
    return node and with_effects(walk, element, node if shift == IDENTITY else Group((node,), shift), scope, own)


def _used(walk: Walk, used: Element, outer: Scope, user: Element) -> Node | None:
    if used.tag not in ("symbol", "svg") or outer.clipping:
        return walk.draw(with_inherited(used, user), outer)
    with walk.inside(used):
        scope, own = walk.enter(used, outer)
        return None if own.display == "none" else _viewport(walk, used, user, scope, own)


def _viewport(walk: Walk, element: Element, user: Element, scope: Scope, own: OwnStyle) -> Node | None:
    """A nested `svg` or a `symbol`, whose size the `use` that is its `user` may set."""

    def side(name: str, whole: float) -> float:
        given = next((each for each in (user, element) if each.attributes.get(name, "auto") != "auto"), None)
        return walk.length(given, name, scope, "100%") if given else whole

    width, height = map(side, ("width", "height"), scope.viewport)
    if "refX" in element.attributes or "refY" in element.attributes:
        walk.unsupported(
            element, f"refX and refY are ignored in <{element.tag}>", "move the <use> instead", slight=True
        )
    if width <= 0 or height <= 0:
        return None
    room = Box(walk.length(element, "x", scope), walk.length(element, "y", scope), width, height)
    if element.tag == "symbol" and own.transform != IDENTITY:
        walk.disputed(element, "a transform on a <symbol>", "put it on the <use>")
    view = walk.read(element, "viewBox", values.box, None) or Box(0, 0, width, height)
    matrix = walk.read(element, "preserveAspectRatio", transforms.fit, transforms.CENTRED).matrix(view, room)
    inner = Scope(scope.style, (view.width, view.height), scope.scale * matrix.scale)
    children = walk.children(element, inner)
    if children and (own.clip_path or own.mask or own.filter):
        # These are in the space of the viewBox.
        effects = OwnStyle(clip_path=own.clip_path, mask=own.mask, filter=own.filter)
        node = with_effects(walk, element, Group(children), inner, effects)
        children, own = (node,) if node else (), own._replace(clip_path=None, mask=None, filter=())
    if not children or not transforms.drawable(matrix):
        return None
    content = Group(children, matrix)
    if own.overflow not in ("visible", "auto"):
        content = Group((content,), clip=Clip(Path.rectangle(room)))
    return with_effects(walk, element, content, scope, own)
