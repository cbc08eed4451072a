"""Draws an image or an icon in its box, by `preserveAspectRatio`, `data-fit`, `data-focus` and `data-bleed`."""

import re

from generator.problems import Refusal
from generator.scene import Box, Clip, Group, Image, Node, Path
from generator.scene.nodes import SourceElement
from generator.svg.reading.tree import Element
from generator.svg.scope import FileDrawing, Scope
from generator.svg.syntax import transforms, values
from generator.svg.syntax.transforms import AspectRatioFit
from generator.svg.walk import Walk
from generator.units import Size, parse_length

_mode = values.choice({"fit": "meet", "whole": "meet", "fill": "slice", "stretch": "none"})
_ACROSS = {"left": 0.0, "right": 1.0}
_DOWN = {"top": 0.0, "bottom": 1.0}
_SHARES = _ACROSS | _DOWN | dict.fromkeys(("centre", "center", "middle"), 0.5)
_PERCENTAGE = re.compile(r"(?:\d{1,3}(?:\.\d*)?|\.\d+)%", re.ASCII)
_UNSMOOTHED = ("pixelated", "crisp-edges", "optimizespeed")


def image_or_icon(walk: Walk, element: Element, scope: Scope) -> Node | None:
    x, y = walk.length(element, "x", scope), walk.length(element, "y", scope)
    width, height = walk.extent(element, "width", scope), walk.extent(element, "height", scope)
    if not (drawing := load_picture(walk, element, scope)):
        return None
    aspect = drawing.size.width / drawing.size.height
    if width is None:
        width = drawing.pixels[0] if height is None else height * aspect
    return picture_in_box(walk, element, scope, drawing, Box(x, y, width, width / aspect if height is None else height))


def load_picture(walk: Walk, element: Element, scope: Scope) -> FileDrawing | None:
    for child in element.children:
        walk.skip(child)
    if element.tag == "use":
        return walk.icon(element, element.attributes["data-icon"], scope.style.color)
    href = element.attributes.get("href")
    return walk.linked(element, href) if href else None


def picture_in_box(walk: Walk, element: Element, scope: Scope, drawing: FileDrawing, room: Box) -> Node | None:
    if scope.style.visibility != "visible" or not room.width or not room.height:
        return None
    if bleed := walk.read(element, "data-bleed", _bleed, 0.0):
        room = room.grown(bleed / max(walk.printed_scale(scope), 1 / values.LARGEST))
    fit = _fit(walk, element, drawing.size, room)
    matrix = fit.matrix(Box(0, 0, *drawing.size), room)
    if not transforms.drawable(matrix):
        return None
    scene = drawing.scene
    if scope.style.image_rendering in _UNSMOOTHED and scene.children and isinstance(image := scene.children[0], Image):
        scene = Group((image._replace(smooth=False),))
    href = element.attributes.get("href", "") if element.tag == "image" else "icon:" + element.attributes["data-icon"]
    node = Group((scene,), matrix, written=SourceElement(element.place, href))
    return Group((node,), clip=Clip(Path.rectangle(room))) if fit.mode == "slice" else node


def _fit(walk: Walk, element: Element, size: Size, room: Box) -> AspectRatioFit:
    """A focus fills the box, unless `data-fit` says otherwise."""
    fit = walk.read(element, "preserveAspectRatio", transforms.fit, transforms.CENTRED)
    focus = walk.read(element, "data-focus", _focus, None)
    fit = fit._replace(mode=walk.read(element, "data-fit", _mode, "slice" if focus else fit.mode))
    if not focus or fit.mode != "slice":
        return fit
    scale = max(room.width / size.width, room.height / size.height)
    x, y = map(_alignment, focus, (size.width * scale, size.height * scale), (room.width, room.height))
    return AspectRatioFit(x, y, "slice")


def _bleed(text: str) -> float:
    try:
        return parse_length(text)
    except Refusal:
        raise values.InvalidValue("a printed length", "write it like 3mm or 0.125in") from None


def _alignment(focus: float, length: float, window: float) -> float:
    """Brings the focus as near to the middle of the window as it can come without leaving a gap."""
    return min(max((focus * length - window / 2) / (length - window), 0), 1) if length > window else 0.5


def _focus(text: str) -> tuple[float, float]:
    words = re.sub(r"[,;]", " ", text.lower().replace(" %", "%")).split()
    if 1 <= len(words) <= 2 and all(word in _SHARES or _PERCENTAGE.fullmatch(word) for word in words):
        across, down = [*words, "centre"][:2]
        if across in _DOWN or down in _ACROSS:
            across, down = down, across
        x, y = (_SHARES[word] if word in _SHARES else float(word[:-1]) / 100 for word in (across, down))
        if max(x, y) <= 1 and across not in _DOWN and down not in _ACROSS:
            return x, y
    raise values.InvalidValue(
        "a point of the picture", 'write it from the top left, like "30% 20%", or like "top right"'
    )
