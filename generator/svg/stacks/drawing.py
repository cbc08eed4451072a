"""Draws a stack: measures its children, arranges them, and reports an overflow.

Each child is drawn from (0, 0) and then moved, so one that has the same size on many cards is not drawn for each.
"""

from functools import partial

from generator.problems import error, quote
from generator.scene import Box, Group, Matrix, Node
from generator.svg.effects import with_effects
from generator.svg.reading import vocabulary
from generator.svg.reading.conditions import passes_conditions
from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.stacks.attributes import is_stack, read_stack_attributes
from generator.svg.stacks.children import StackChild, backdrop, is_mirrored, measure_child, millimetres, unmoved
from generator.svg.stacks.flexbox import FlexItem, Stack, StackArrangement
from generator.svg.stacks.optional import StackWithOptional
from generator.svg.styling.style import OwnStyle
from generator.svg.syntax import values
from generator.svg.walk import Walk
from generator.units import Size


def outermost_stack(walk: Walk, element: Element, scope: Scope) -> Node | None:
    if not (box := walk.read(element, "data-box", values.box, None)):
        if not element.attributes.get("data-box"):
            hint = 'add data-box="x y width height", or put it directly inside another stack'
            walk.fault(element, "this stack has no place or size", hint)
        return None
    stack = _MeasuredStack(walk, element, scope)
    nodes = stack.nodes(walk, box.size, 1)
    return Group(nodes, Matrix.translation(box.x, box.y)) if nodes else None


class _MeasuredStack:
    def __init__(self, walk: Walk, element: Element, scope: Scope) -> None:
        self._element, self._scope = element, scope
        self.item, rules, _ = read_stack_attributes(walk, element, scope)
        assert rules
        width, height = self.item.width, self.item.height
        # Percentages within go by the nearest stack whose size is known before its children are.
        top, right, bottom, left = rules.padding
        across = (scope.viewport[0] if width.stated is None else width.stated) - left - right
        down = scope.viewport[1] if height.stated is None else height.stated - top - bottom
        self._inner = inner = Scope(scope.style, (max(across, 0), max(down, 0)), scope.scale, scope.clipping)
        walk.report_stray_words(element)
        measure = _measure_in_row if rules.row else _measure_in_column
        key = rules.row, scope.scale
        measured = (walk.cached_if_repeated((each, key), each, inner, measure) for each in element.children)
        found = [child for child in measured if child]
        self.backdrops = [child for child in found if _is_backdrop(child.element)]
        self.children = [child for child in found if not _is_backdrop(child.element)] if self.backdrops else found
        max_height = height.most if height.stated is None else height.bounded(height.stated)
        self.required = [child for child in self.children if "data-optional" not in child.element.attributes]
        items = [child.item for child in self.children]
        if len(self.required) == len(items):
            self.stack = Stack(rules, items, max_height)
        else:
            optional = [child.item for child in self.children if child not in self.required]
            self.stack = StackWithOptional(rules, items, [child.item for child in self.required], optional, max_height)
        self.words = max([child.words for child in self.children], key=len, default="")

    def nodes(self, walk: Walk, size: Size, scale: float) -> tuple[Node, ...]:
        stack, children = self.stack, self.children
        if isinstance(stack, StackWithOptional):
            stack, children = (
                (stack.whole, children) if stack.holds_all(*size, scale) else (stack.required, self.required)
            )
        arrangement = stack.arrange(*size, scale)
        if arrangement.too_wide or arrangement.too_tall:
            self._report(walk, arrangement)
        mirrored = is_mirrored(walk, self._scope)
        nodes = [node for child in self.backdrops if (node := self._draw(walk, child, Box(0, 0, *size), 1))]
        for child, box in zip(children, arrangement.boxes, strict=True):
            if node := self._draw(walk, child, box, max(arrangement.scale, child.item.content.min_scale)):
                nodes.append(_placed(child, node, size.width - box.right if mirrored else box.x, box.y))
        return tuple(nodes)

    def _draw(self, walk: Walk, child: StackChild, box: Box, scale: float) -> Node | None:
        size = Size(round(box.width, 8), round(box.height, 8))
        key = child, size, scale
        node = walk.cached_if_repeated(key, child.element, self._inner, lambda *_: child.draw(walk, size, scale))
        return node and walk.in_stack(child.element, node, size)

    def _report(self, walk: Walk, arrangement: StackArrangement) -> None:
        sides = (arrangement.too_wide, "wide"), (arrangement.too_tall, "tall")
        excess = " and ".join(
            f"{millimetres(length, walk, self._scope)} too {word}" for length, word in sides if length
        )
        message = f"what is in this {'row' if self.stack.row else 'column'} is {excess}"
        hint = "make the stack larger, or what is in it smaller"
        # A text that is too wide for a column reports that itself.
        words = self.words if arrangement.too_tall or self.stack.row else ""
        if words:
            message += ", with its text at the smallest size"
            hint = f"shorten {quote(words, 30)}, make more room for it, or lower data-min-size"
        if arrangement.too_wide and self.stack.row and self.stack.wrap == "nowrap":
            hint += '; data-wrap="wrap" lets a row take several lines'
        walk.problems.append(error("overflow", message, self._element.place, hint=hint, subject=words or None))


def _placed(child: StackChild, node: Node, x: float, y: float) -> Group:
    """The same group for each card that has this drawing in this place, so that later stages know it again."""
    if not (known := child.placed.get(key := (id(node), x, y))):
        known = child.placed[key] = node, _moved(node, x, y)
    return known[1]


def _moved(node: Node, x: float, y: float) -> Group:
    """In as few groups as will do, since every later stage goes through each."""
    if isinstance(node, Group) and not node.filter:
        return Group(node.children, Matrix.translation(x, y) @ node.transform, *node[2:])
    return Group((node,), Matrix.translation(x, y))


def _is_backdrop(element: Element) -> bool:
    return "data-backdrop" in element.attributes and element.tag in ("rect", "image")


def _measure(walk: Walk, element: Element, outer: Scope, *, row: bool) -> StackChild | None:
    if not passes_conditions(element, walk.library.language):
        return None
    if element.tag not in vocabulary.DRAWN:
        walk.draw(element, outer)  # reports it, unless it is a definition or a note
        return None
    scope, own = walk.enter(element, outer)
    if own.display == "none":
        return None
    if _is_backdrop(element):
        return backdrop(walk, element, scope, own)
    if is_stack(element):
        return _inner_stack(walk, element, scope, unmoved(own))
    return measure_child(walk, element, outer, scope, own, row=row)


_measure_in_row, _measure_in_column = partial(_measure, row=True), partial(_measure, row=False)


def _inner_stack(walk: Walk, element: Element, scope: Scope, own: OwnStyle) -> StackChild | None:
    inner = _MeasuredStack(walk, element, scope)
    _, width, height, grow, _ = inner.item
    # A panel with nothing to hold goes, unless it was given a size or may grow.
    sized = grow or width.stated or width.least or height.stated or height.least
    if not inner.children and not (inner.backdrops and sized):
        return None

    def draw(walk: Walk, size: Size, scale: float) -> Node | None:
        return with_effects(walk, element, Group(inner.nodes(walk, size, scale)), scope, own)

    return StackChild(element, FlexItem(inner.stack, *inner.item[1:]), draw, inner.words)
