"""Reads the attributes of a stack and of its children."""

import math
from typing import NamedTuple

from generator.problems import nearest, quote
from generator.svg.reading import vocabulary
from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.stacks.contents import FREE
from generator.svg.stacks.flexbox import UNBOUNDED, FlexItem, Padding, StackRules, StatedSize
from generator.svg.syntax import values
from generator.svg.walk import Walk

_POSITIONS = {"start": "start", "center": "center", "end": "end"}
_SYNONYMS = {"flex-start": "start", "centre": "center", "middle": "center", "flex-end": "end"}
_SPACINGS = {word: word for word in ("space-between", "space-evenly", "space-around")}
_is_row = values.choice({"column": False, "row": True})
_justify = values.choice(_POSITIONS | _SPACINGS | _SYNONYMS)
_alignment = values.choice({"stretch": "stretch"} | _POSITIONS | _SYNONYMS)
_wrap = values.choice(
    {"wrap": "wrap", "nowrap": "nowrap", "wrap-reverse": "wrap-reverse", "true": "wrap", "false": "nowrap"}
)
_NAMES = sorted(vocabulary.ON_STACKS | vocabulary.IN_STACKS)


class StackAttributes(NamedTuple):
    """What an element's attributes say about its place in a stack, and about its own children if it is one."""

    item: FlexItem
    """With no content yet."""
    rules: StackRules | None
    source: Element
    """Kept, so that no other attributes take the `id` of these."""


def read_stack_attributes(walk: Walk, element: Element, scope: Scope) -> StackAttributes:
    """Elements that differ only in what they hold share their attributes, so these are read once for a whole deck."""
    return walk.cached((StackAttributes, id(element.attributes)), element, scope, _read_stack_attributes)


def _read_stack_attributes(walk: Walk, element: Element, scope: Scope) -> StackAttributes:
    _check_names(walk, element)
    width = height = None
    if element.tag in ("rect", "image", "use", "svg"):
        width, height = walk.extent(element, "width", scope), walk.extent(element, "height", scope)
    elif box := walk.read(element, "data-box", values.box, None):
        width, height = box.width, box.height
    item = FlexItem(
        FREE,
        _extent(walk, element, scope, "width", width),
        _extent(walk, element, scope, "height", height),
        walk.read(element, "data-grow", _share, float("data-grow" in element.attributes)),
        walk.read(element, "data-align-self", _alignment, None),
    )
    return StackAttributes(item, _rules(walk, element, scope) if is_stack(element) else None, element)


def is_stack(element: Element) -> bool:
    return element.tag == "g" and "data-stack" in element.attributes


def _rules(walk: Walk, element: Element, scope: Scope) -> StackRules:
    if not element.attributes["data-stack"]:
        walk.fault(element, "data-stack is empty", 'write data-stack="column" or data-stack="row"')
    row = walk.read(element, "data-stack", _is_row, False)
    down, across = (_lengths(walk, element, "data-gap", scope, 2) * 2)[:2]
    sides = _lengths(walk, element, "data-padding", scope, 4)
    return StackRules(
        row,
        *((across, down) if row else (down, across)),
        padding=Padding(*([*sides, sides[1]] if len(sides) == 3 else (sides * 4)[:4])),
        wrap=walk.read(element, "data-wrap", _wrap, "wrap" if "data-wrap" in element.attributes else "nowrap"),
        justify=walk.read(element, "data-justify", _justify, "start"),
        align=walk.read(element, "data-align", _alignment, "stretch"),
    )


def _extent(walk: Walk, element: Element, scope: Scope, side: str, own: float | None) -> StatedSize:
    """`side` is "width" or "height". `own` is the size that the element has without `data-` attributes."""
    stated, least, most = (walk.extent(element, f"data-{bound}{side}", scope) for bound in ("", "min-", "max-"))
    extent = StatedSize(stated if own is None else own, least or 0, math.inf if most is None else most)
    return UNBOUNDED if extent == UNBOUNDED else extent


def check_plain_group(walk: Walk, element: Element) -> None:
    """What is in a group that is not a stack keeps the place where it was drawn."""
    for child in element.children if walk.origin.template else ():
        for name in sorted(vocabulary.IN_STACKS.intersection(child.attributes)):
            hint = f'give the <{element.tag}> around it data-stack="column", or move the attribute there'
            walk.fault(child, f"{name} has no effect, since this is not directly inside a stack", hint)


def _check_names(walk: Walk, element: Element) -> None:
    """Reports misspelt and misplaced attributes of a stack, or of a child of one."""
    if not walk.origin.template:
        return
    for name in element.strange:
        if name not in vocabulary.OURS and not vocabulary.intended_name(name):
            stems = [known.removeprefix("data-") for known in _NAMES]
            if meant := nearest(name.removeprefix("data-"), stems):
                walk.fault(element, f"<{element.tag}> has no attribute {quote(name)}", f'did you mean "data-{meant}"?')
    if "data-stack" not in element.attributes:
        for name in sorted(vocabulary.ON_STACKS.intersection(element.attributes)):
            hint = "put it on the stack, or use data-align-self" if name == "data-align" else "put it on a stack"
            walk.fault(element, f"{name} has no effect on a <{element.tag}> that is not a stack", hint)
    if "data-backdrop" in element.attributes and element.tag not in ("rect", "image"):
        walk.fault(element, f"data-backdrop has no effect on a <{element.tag}>", "put it on a <rect> or an <image>")


def _share(text: str) -> float:
    if (share := values.number(text)) < 0:
        raise values.InvalidValue("a share of 0 or more", 'write it like "1"')
    return share


def _lengths(walk: Walk, element: Element, name: str, scope: Scope, most: int) -> list[float]:
    """In CSS's order, which starts with a height and alternates."""

    def read(text: str) -> list[values.Length]:
        terms = values.terms(values.resolve_functions(text, scope.style.variables))
        if not 1 <= len(terms) <= most:
            raise values.InvalidValue(f"one to {most} lengths", 'write it like "2" or "1 2"')
        return [values.extent(term) for term in terms]

    lengths = walk.read(element, name, read, None) or [values.Length(0)]
    size, viewport = scope.style.font_size, scope.viewport
    return [max(length.resolve(size, viewport, "yx"[index % 2]), 0) for index, length in enumerate(lengths)]
