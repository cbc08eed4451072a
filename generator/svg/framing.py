"""Positions an image in its box by `data-fit` and `data-focus`."""

import re

from generator.scene import Box
from generator.svg.reading.tree import Element
from generator.svg.syntax import values
from generator.svg.syntax.transforms import AspectRatioFit
from generator.svg.walk import Walk
from generator.units import Size

_mode = values.choice({"fit": "meet", "whole": "meet", "fill": "slice", "stretch": "none"})
_ACROSS = {"left": 0.0, "right": 1.0}
_DOWN = {"top": 0.0, "bottom": 1.0}
_SHARES = _ACROSS | _DOWN | dict.fromkeys(("centre", "center", "middle"), 0.5)
_PERCENTAGE = re.compile(r"(?:\d{1,3}(?:\.\d*)?|\.\d+)%", re.ASCII)


def fit_in_box(walk: Walk, element: Element, fit: AspectRatioFit, size: Size, room: Box) -> AspectRatioFit:
    """`fit` is what `preserveAspectRatio` asks for. A focus fills the box, unless `data-fit` says otherwise."""
    focus = walk.read(element, "data-focus", _focus, None)
    fit = fit._replace(mode=walk.read(element, "data-fit", _mode, "slice" if focus else fit.mode))
    if not focus or fit.mode != "slice":
        return fit
    scale = max(room.width / size.width, room.height / size.height)
    x, y = map(_alignment, focus, (size.width * scale, size.height * scale), (room.width, room.height))
    return AspectRatioFit(x, y, "slice")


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
    raise values.Invalid("a point of the picture", 'write it from the top left, like "30% 20%", or like "top right"')
