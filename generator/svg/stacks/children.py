"""Measures each kind of child of a stack, other than a stack, and says how to draw it once its size is known."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from generator.problems import error
from generator.scene import IDENTITY, Box, Group, Matrix, Node
from generator.scene.bounds import bounds
from generator.svg.effects import with_effects, with_text_shadow
from generator.svg.pictures import load_picture, picture_in_box
from generator.svg.reading import vocabulary
from generator.svg.reading.tree import Element
from generator.svg.scope import BlockSlot, Scope
from generator.svg.shapes import shape
from generator.svg.stacks.attributes import check_plain_group, read_stack_attributes
from generator.svg.stacks.contents import PictureContent, SlotContent, TextContent
from generator.svg.stacks.flexbox import TOLERANCE, FlexItem
from generator.svg.styling.style import OwnStyle
from generator.svg.syntax import values
from generator.svg.text.measured import measure_text
from generator.svg.text.pieces import boxed_alignment
from generator.svg.text.vertical import in_columns
from generator.svg.walk import Walk
from generator.text.scripts import has_script, right_to_left
from generator.text.style import Align
from generator.units import Size

Draw = Callable[[Walk, Size, float], Node | None]
"""Draws from (0, 0) to a size, with its texts at a scale."""

_OPPOSITE: dict[Align, Align] = {"start": "end", "end": "start"}


@dataclass(frozen=True, slots=True, eq=False)
class StackChild:
    element: Element
    item: FlexItem
    draw: Draw
    words: str = ""
    """Its longest text, which is the likeliest cause of an overflow."""
    placed: dict[tuple[int, float, float], tuple[Node, Group]] = field(default_factory=dict)


def measure_child(
    walk: Walk, element: Element, outer: Scope, scope: Scope, own: OwnStyle, *, row: bool
) -> StackChild | None:
    """None if it draws nothing. `outer` is the scope around it, and `scope` the one within."""
    tag, attributes = element.tag, element.attributes
    if "data-block" in attributes and (slot := _slot(walk, element)):
        return _block(walk, element, scope, slot)
    if not (transformed := own.transform[:4] != IDENTITY[:4]):
        own = unmoved(own)
        if tag == "rect":
            return _rectangle(walk, element, scope, own, row=row)
        if tag == "image" or (tag == "use" and "data-icon" in attributes):
            return _picture(walk, element, scope, own, row=row)
        if tag == "text" and _flows(element, scope, own):
            return _text(walk, element, scope, own)
    return _drawing(walk, element, outer, scope, transformed=transformed and tag != "g")


def backdrop(walk: Walk, element: Element, scope: Scope, own: OwnStyle) -> StackChild | None:
    if element.tag == "image":
        if "preserveAspectRatio" not in element.attributes:
            element = replace(element, attributes={"data-fit": "fill", **element.attributes})
        return _picture(walk, element, scope, unmoved(own), row=False)
    return StackChild(
        element, read_stack_attributes(walk, element, scope).item, _draw_rectangle(element, scope, unmoved(own))
    )


def unmoved(own: OwnStyle) -> OwnStyle:
    """An editor moves things by their transforms, but it is for the stack to place them."""
    if own.transform is IDENTITY or own.transform[:4] != IDENTITY[:4]:
        return own
    return own._replace(transform=IDENTITY)


def is_mirrored(walk: Walk, scope: Scope) -> bool:
    direction = scope.style.direction
    return direction == "rtl" if direction else right_to_left(walk.library.language)


def millimetres(length: float, walk: Walk, scope: Scope) -> str:
    """Rounded up, so that making that much room is enough."""
    return f"{math.ceil(length * walk.printed_scale(scope) * 10 - TOLERANCE) / 10:g} mm"


def _rectangle(walk: Walk, element: Element, scope: Scope, own: OwnStyle, *, row: bool) -> StackChild | None:
    item = read_stack_attributes(walk, element, scope).item
    along, across = (item.width, item.height) if row else (item.height, item.width)
    if not (along.stated or along.least or item.grow) or (across.stated == 0 and not across.least):
        return None
    return StackChild(element, item, _draw_rectangle(element, scope, own))


def _draw_rectangle(element: Element, scope: Scope, own: OwnStyle) -> Draw:
    def draw(walk: Walk, size: Size, scale: float) -> Node | None:
        box = {"x": "0", "y": "0", "width": repr(size.width), "height": repr(size.height)}
        node = shape(walk, replace(element, attributes={**element.attributes, **box}), scope, own)
        return node and with_effects(walk, element, node, scope, own)

    return draw


def _picture(walk: Walk, element: Element, scope: Scope, own: OwnStyle, *, row: bool) -> StackChild | None:
    if not (drawing := load_picture(walk, element, scope)):
        return None
    item = read_stack_attributes(walk, element, scope).item
    width, height, aspect = item.width.stated, item.height.stated, drawing.size.width / drawing.size.height
    if 0 in (width, height) and not item.grow and "data-backdrop" not in element.attributes:
        return None
    if element.tag == "use" and width is None and height is None and not item.grow:
        size = scope.style.font_size
        item = item._replace(width=item.width._replace(stated=size * aspect), height=item.height._replace(stated=size))
    elif width is None or height is None:
        natural = min(scope.viewport[0], (scope.viewport[1] if height is None else height) * aspect)
        item = item._replace(content=PictureContent(natural, aspect, gives_way=row or item.grow > 0))

    def draw(walk: Walk, size: Size, scale: float) -> Node | None:
        node = picture_in_box(walk, element, scope, drawing, Box(0, 0, *size))
        return node and with_effects(walk, element, node, scope, own)

    return StackChild(element, item, draw)


def _flows(element: Element, scope: Scope, own: OwnStyle) -> bool:
    """Text that has a shape of its own is placed as a drawing."""
    shaped = own.shape_inside or own.inline_size.value or in_columns(scope.style)
    return not shaped and not any(child.tag == "textPath" for child in element.children)


def _has_right_to_left_letters(element: Element) -> bool:
    return any(
        has_script("right-to-left", item) if isinstance(item, str) else _has_right_to_left_letters(item)
        for item in element.content
    )


def _text(walk: Walk, element: Element, scope: Scope, own: OwnStyle) -> StackChild | None:
    mirrored_by_language = not scope.style.direction and is_mirrored(walk, scope)
    opposite = mirrored_by_language and _OPPOSITE.get(boxed_alignment(scope.style))
    if opposite and not _has_right_to_left_letters(element):
        # Figures and foreign names would otherwise start on the left, unlike all that is around them.
        scope = scope.styled(scope.style._replace(text_anchor=opposite, text_align=None))
    if not (text := measure_text(walk, element, scope, own)):
        return None
    content = TextContent(text, wraps="nowrap" not in (scope.style.text_wrap, scope.style.white_space))

    def draw(walk: Walk, size: Size, scale: float) -> Node | None:
        scale = content.scale_in(*size, scale)
        if (excess := content.widths(scale).least - size.width) > TOLERANCE:
            what = "its longest word" if content.wraps else "it"
            message = (
                f"the text does not fit: at its smallest size, {what} is {millimetres(excess, walk, scope)} too wide"
            )
            hint = "give it more room, lower data-min-size, or let it break at a soft hyphen"
            walk.problems.append(error("overflow", message, element.place, hint=hint, subject=text.words))
        elif (excess := content.heights(size.width, scale).least - size.height) > TOLERANCE:
            message = f"the text does not fit: at its smallest size, it is {millimetres(excess, walk, scope)} too tall"
            hint = "shorten the text, raise its data-height or data-max-height, or lower data-min-size"
            walk.problems.append(error("overflow", message, element.place, hint=hint, subject=text.words))
        room = Box(0, 0, content.room_for_lines(size.width, scale), size.height)
        node = with_text_shadow(walk, element, text.draw(walk, room, scale), scope)
        return node and with_effects(walk, element, node, scope, own)

    item = read_stack_attributes(walk, element, scope).item._replace(content=content)
    return StackChild(element, item, draw, text.words)


def _drawing(walk: Walk, element: Element, outer: Scope, scope: Scope, *, transformed: bool) -> StackChild | None:
    """Anything else keeps its shape. It is centred in a box that is larger, and scaled down to one that is smaller."""
    if not (node := walk.draw(element, outer)):
        names = element.attributes.keys()
        if element.tag in ("circle", "ellipse") and names.isdisjoint(("r", "rx", "ry")) and walk.origin.template:
            walk.fault(element, f"this <{element.tag}> has no radius", 'a stack does not size it: write r="4"')
        return None
    item = read_stack_attributes(walk, element, scope).item
    if not (frame := _viewport(element, item) or _frame(node)):
        return None
    check_plain_group(walk, element)
    # A shape has a size of its own, and so has anything that is turned or scaled.
    own_size = element.tag in vocabulary.SHAPES or transformed
    stated = (None, None) if own_size else (item.width.stated, item.height.stated)
    x, width = _span(frame.x, frame.width, stated[0])
    y, height = _span(frame.y, frame.height, stated[1])

    def draw(walk: Walk, size: Size, scale: float) -> Node | None:
        factor = min(
            1, (size.width + TOLERANCE) / (width or TOLERANCE), (size.height + TOLERANCE) / (height or TOLERANCE)
        )
        shift = (size.width - width * factor) / 2 - x * factor, (size.height - height * factor) / 2 - y * factor
        return Group((node,), Matrix(factor, 0, 0, factor, *shift)) if factor > 1e-3 else None

    across, down = item.width._replace(stated=stated[0] or width), item.height._replace(stated=stated[1] or height)
    return StackChild(element, item._replace(width=across, height=down), draw)


def _viewport(element: Element, item: FlexItem) -> Box | None:
    """An inner `<svg>` states its box, which saves measuring all that it holds."""
    if element.tag == "svg" and element.attributes.keys().isdisjoint(("x", "y", "transform", "style")):
        width, height = item.width.stated, item.height.stated
        return Box(0, 0, width, height) if width and height else None
    return None


def _span(start: float, length: float, stated: float | None) -> tuple[float, float]:
    """What is drawn between 0 and its stated size stays where it was drawn."""
    inside = stated is not None and start >= -TOLERANCE and start + length <= stated + TOLERANCE
    return (0, stated) if stated and inside else (start, length)


def _frame(node: Node) -> Box | None:
    """Its geometry, less what clips hide. Strokes and shadows take no room, but a line is as thick as its stroke."""
    painted, bare = bounds(node), bounds(node, painted=False)
    if not painted or not bare:
        return None
    x, right = (max(bare.x, painted.x), min(bare.right, painted.right)) if bare.width else (painted.x, painted.right)
    y, bottom = (
        (max(bare.y, painted.y), min(bare.bottom, painted.bottom)) if bare.height else (painted.y, painted.bottom)
    )
    return Box(x, y, right - x, bottom - y) if right >= x and bottom >= y else painted


def _slot(walk: Walk, element: Element) -> BlockSlot | None:
    """The caller's, while it is asking for sizes; afterwards, the one that it wrote down with its drawing."""
    need = walk.read(element, "data-block-need", values.numbers, None)
    if need and len(need) == 3:
        return BlockSlot(need[0], need[1], lambda width: need[2])
    return walk.slot(element.attributes["data-block"])


def _block(walk: Walk, element: Element, scope: Scope, slot: BlockSlot) -> StackChild:
    unit = max(walk.printed_scale(scope), TOLERANCE)

    def draw(walk: Walk, size: Size, scale: float) -> Node | None:
        width, height = size.width * unit, size.height * unit
        for excess, word in ((slot.least - width, "wide"), (slot.depth(max(width, slot.least)) - height, "tall")):
            if excess > 1e-3:
                message = (
                    f"this block is {millimetres(excess / unit, walk, scope)} too {word} for its place in the stack"
                )
                hint = "give it more room, or put less in the block"
                walk.problems.append(error("overflow", message, element.place, hint=hint))
        if "data-block-need" not in element.attributes:
            walk.size_slot(element.attributes["data-block"], Size(width, height))
        return Group(walk.children(element, scope._replace(scale=1)), Matrix.scaling(1 / unit))

    return StackChild(
        element, read_stack_attributes(walk, element, scope).item._replace(content=SlotContent(slot, unit)), draw
    )
