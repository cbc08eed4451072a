"""Picks one drawing out of a file that holds many, as `icons.svg#wood` asks."""

import re
from dataclasses import replace
from itertools import islice

from generator.problems import Refusal, error, quote, suggest
from generator.scene import Box
from generator.scene.bounds import bounds
from generator.svg.reading import vocabulary
from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.styling.properties import MOVES
from generator.svg.styling.style import Style
from generator.svg.syntax import values
from generator.svg.walk import Walk

_SVG_VIEW = re.compile(r"svgView\(.*?viewBox\(([^()]*)\).*\)")
_PARTS = vocabulary.DRAWN | {"symbol", "view"}


def part_as_root(walk: Walk, root: Element, name: str, style: Style) -> Element:
    """An outermost element that shows only the part with that id, and is just large enough for it."""
    if name == root.attributes.get("id"):
        return root
    if asked := _SVG_VIEW.fullmatch(name):
        view = walk.read(replace(root, attributes={"viewBox": asked[1]}), "viewBox", values.box, None)
        return _with_view_box(root, view) if view else root
    way = root.ids.get(name, ())
    if not way or way[-1].tag not in _PARTS:
        file = walk.origin.source.name
        names = islice((other for other, path in root.ids.items() if path[-1].tag in _PARTS), 500)
        message, hint = (
            f"{quote(file)} has no drawing {quote(name)}",
            suggest(name, names) or "give the drawing that id",
        )
        raise Refusal(error("missing-file", message, hint=hint, subject=f"{file}#{name}"))
    part = way[-1]
    view = walk.read(part, "viewBox", values.box, None) if part.tag in ("view", "symbol", "svg") else None
    if part.tag == "view":
        return _with_view_box(root, view) if view else root
    whole = walk.read(root, "viewBox", values.box, None)
    shown = _within_ancestors(way, keep_transforms=not view)
    if not view and dict(part.declared).get("display") == "none":
        view = whole  # drawings that lie one upon another, for `:target` to show, each fill the page
    if not view:
        scope, _ = walk.enter(root, Scope(style, (whole.width, whole.height) if whole else (100, 100), 1))
        view = (node := walk.draw(shown, scope)) and bounds(node)
    if not view or min(view.width, view.height) < 1 / values.LARGEST:
        raise Refusal(
            error("bad-image", f"the drawing {quote(name)} is empty", part.place, hint="draw something in it")
        )
    return replace(_with_view_box(root, view), children=(shown,), content=(shown,))


def _with_view_box(root: Element, view: Box) -> Element:
    return replace(root, attributes={"viewBox": " ".join(map(repr, view))})


def _within_ancestors(way: tuple[Element, ...], *, keep_transforms: bool) -> Element:
    """The last element inside each of those before it, whose styles it inherits. None of them is hidden."""
    dropped = ("display",) if keep_transforms else ("display", *MOVES)
    inner: Element | None = None
    for element in reversed(way):
        element = replace(element, declared=tuple(item for item in element.declared if item[0] not in dropped))
        if inner:
            element = replace(element, tag="g", attributes={}, children=(inner,), content=(inner,))
        inner = replace(element, tag="g") if element.tag in ("symbol", "svg") else element
    assert inner
    return inner
