"""Converts an element to a node. Groups, viewports, `use` and `image` are drawn here; the rest in other modules."""

from generator.scene import IDENTITY, Box, Clip, Group, Image, Matrix, Node, Path
from generator.scene.bounds import bounds
from generator.scene.nodes import SourceElement
from generator.svg import paints
from generator.svg.effects import with_effects
from generator.svg.framing import fit_in_box
from generator.svg.placement import with_context
from generator.svg.reading import vocabulary
from generator.svg.reading.tree import Element
from generator.svg.scope import Drawing, Scope
from generator.svg.shapes import shape
from generator.svg.styling.style import Own
from generator.svg.syntax import transforms, values
from generator.svg.text.element import text
from generator.svg.walk import Walk

_CLIPPING = vocabulary.SHAPES | vocabulary.TEXTS | {"use"}
_DRAWN = _CLIPPING | {"g", "a", "svg", "switch", "image"}
_UNSMOOTHED = ("pixelated", "crisp-edges", "optimizespeed")


def convert(walk: Walk, element: Element, outer: Scope) -> Node | None:
    tag = element.tag
    if not _passes_conditions(element, walk.library.language):
        return None
    if tag not in (_CLIPPING if outer.clipping else _DRAWN):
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
    node = _content(walk, element, scope, own)
    return node and with_effects(walk, element, node, scope, own)


def _content(walk: Walk, element: Element, scope: Scope, own: Own) -> Node | None:
    tag = element.tag
    if tag in vocabulary.SHAPES:
        return shape(walk, element, scope, own)
    if tag in vocabulary.TEXTS:
        node = text(walk, element, scope, own)
        if node and scope.style.text_shadow and not scope.clipping:
            from generator.svg.filters.primitives import shadowed

            return shadowed(walk, element, node, scope)
        return node
    if tag in ("use", "image"):
        return _image_or_icon(walk, element, scope)
    if tag == "svg":
        return _viewport(walk, element, element, scope, own)
    if tag == "switch":
        # Editors offer a <foreignObject> first, and what to draw without it second.
        options = [child for child in element.children if _passes_conditions(child, walk.library.language)]
        chosen = [child for child in options if child.tag in _DRAWN] or options
        return walk.draw(chosen[0], scope) if chosen else None
    children = walk.children(element, scope)
    return Group(children) if children or own.filter else None


def _passes_conditions(element: Element, language: str) -> bool:
    """Conditional processing, with no extensions. "pt" and "pt-BR" suit each other, but "pt-PT" and "pt-BR" do not."""
    if (languages := element.attributes.get("systemLanguage")) is not None:
        ours = language.lower().replace("_", "-") + "-"
        offered = (tag.strip() + "-" for tag in languages.lower().split(","))
        if not any(tag.startswith(ours) or ours.startswith(tag) for tag in offered):
            return False
    return "requiredExtensions" not in element.attributes


def _use(walk: Walk, element: Element, scope: Scope, own: Own) -> Node | None:
    for child in element.children:
        walk.skip(child)
    href = element.attributes.get("href")
    if not href or not (target := walk.find(href, element)):
        return None
    used = target.element
    inner = scope.styled(paints.as_context(scope.style, scope.style))
    if used.tag in ("symbol", "svg") and not scope.clipping:
        with walk.inside(used):
            inner, used_own = walk.enter(used, inner)
            node = None if used_own.display == "none" else _viewport(walk, used, element, inner, used_own)
            node = node and with_effects(walk, used, node, inner, used_own)
    else:
        node = walk.draw(used, inner)
    if drawn := node:
        node = with_context(walk, element, drawn, scope, lambda: bounds(drawn, painted=False))
    # The shift comes after the transform, and takes the filter, the clip and the mask with it.
    shift = Matrix.translation(walk.length(element, "x", scope), walk.length(element, "y", scope))
    if node and (own.clip_path or own.mask or own.filter):
        node = with_effects(walk, element, node, scope, Own(clip_path=own.clip_path, mask=own.mask, filter=own.filter))
        own = own._replace(clip_path=None, mask=None, filter=())
    return node and with_effects(walk, element, node if shift == IDENTITY else Group((node,), shift), scope, own)


def _viewport(walk: Walk, element: Element, user: Element, scope: Scope, own: Own) -> Node | None:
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
    view = walk.read(element, "viewBox", values.box, None) or Box(0, 0, width, height)
    matrix = walk.read(element, "preserveAspectRatio", transforms.fit, transforms.CENTRED).matrix(view, room)
    children = walk.children(element, Scope(scope.style, (view.width, view.height), scope.scale * matrix.scale))
    if not children or not transforms.drawable(matrix):
        return None
    content = Group(children, matrix)
    return content if own.overflow in ("visible", "auto") else Group((content,), clip=Clip(Path.rectangle(room)))


def _image_or_icon(walk: Walk, element: Element, scope: Scope) -> Node | None:
    """An image or an icon, fitted to the element's box."""
    for child in element.children:
        walk.skip(child)
    x, y = walk.length(element, "x", scope), walk.length(element, "y", scope)
    width, height = walk.extent(element, "width", scope), walk.extent(element, "height", scope)
    fit = walk.read(element, "preserveAspectRatio", transforms.fit, transforms.CENTRED)
    drawing = _load(walk, element, scope)
    if not drawing or scope.style.visibility != "visible":
        return None
    aspect = drawing.size.width / drawing.size.height
    if width is None:
        width = drawing.pixels[0] if height is None else height * aspect
    room = Box(x, y, width, width / aspect if height is None else height)
    fit = fit_in_box(walk, element, fit, drawing.size, room)
    matrix = fit.matrix(Box(0, 0, *drawing.size), room)
    if not transforms.drawable(matrix) or not room.width or not room.height:
        return None
    scene = drawing.scene
    if scope.style.image_rendering in _UNSMOOTHED and scene.children and isinstance(image := scene.children[0], Image):
        scene = Group((image._replace(smooth=False),))
    written = SourceElement(element.place, element.attributes.get("href", "")) if element.tag == "image" else None
    node = Group((scene,), matrix, written=written)
    return Group((node,), clip=Clip(Path.rectangle(room))) if fit.mode == "slice" else node


def _load(walk: Walk, element: Element, scope: Scope) -> Drawing | None:
    if element.tag == "use":
        return walk.icon(element, element.attributes["data-icon"], scope.style.color)
    href = element.attributes.get("href")
    return walk.linked(element, href) if href else None
