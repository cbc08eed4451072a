"""Runs a sheet's template, and collects the boxes that its calls of `block` and `blocks` set aside."""

import re
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.files import Source
from generator.game.wording import original
from generator.problems import Place, Problem, Refusal, error, quote, suggest
from generator.scene.geometry import Box
from generator.templating.sandbox.environment import Sandbox
from generator.templating.sandbox.expansion import CURRENT, template_place
from generator.templating.sandbox.values import as_text
from generator.units import Size

PLACEHOLDER = re.compile(r'<g data-block="(\d+)"([^<>/]*)/>')
"""What a call leaves in the SVG: its number, and its attributes for a stack."""

_MOST_CALLS = 200
_NUMBER = r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
_ROOT = re.compile(r"""<svg\b(?:[^>"']|"[^"]*"|'[^']*')*>""")
_VIEW = re.compile(rf"""\sviewBox\s*=\s*["']\s*{_NUMBER}[\s,]+{_NUMBER}[\s,]+{_NUMBER}[\s,]+{_NUMBER}""")
_SIDES = [re.compile(rf"""\s{side}\s*=\s*["']\s*{_NUMBER}(mm|cm|in|pt|px|)\s*["']""") for side in ("width", "height")]
_PIXELS = {"mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72}
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


class BlockCall(NamedTuple):
    """For the block at `position`, or for all that are not placed by name. In a stack, it has no `area`."""

    position: int | None
    area: Box | None
    place: Place | None


class SheetExpansion(NamedTuple):
    svg: str | None
    calls: dict[int, BlockCall]
    complete: bool
    """False after an error that may have kept a block from being placed."""

    @property
    def positions(self) -> set[int | None]:
        return {call.position for call in self.calls.values()}


def expand_sheet(
    sandbox: Sandbox, source: Source, context: Mapping[str, Any], names: Sequence[str | None], problems: list[Problem]
) -> SheetExpansion:
    """`names` are those of the sheet's blocks, in order."""
    calls: list[BlockCall] = []
    unknown: list[str] = []

    def reserve(position: int | None, box: tuple[Any, ...], grow: float) -> Markup:
        numbers = [float(length) for length in box if length is not None]
        if (
            len(numbers) not in (0, 4)
            or len(calls) >= _MOST_CALLS
            or not all(abs(each) < 1e6 for each in (*numbers, float(grow)))
        ):
            hint = f"give it x, y, width and height, or none of them in a stack; and place at most {_MOST_CALLS} blocks"
            raise Refusal(error("template-error", "this block cannot be placed", hint=hint))
        calls.append(BlockCall(position, Box(*numbers) if numbers else None, template_place(sys._getframe())))
        return Markup(f'<g data-block="{len(calls) - 1}" data-grow="{float(grow):f}"/>')

    def block(
        name: Any, x: Any = None, y: Any = None, width: Any = None, height: Any = None, grow: float = 0
    ) -> Markup:
        if (wanted := original(as_text(name))) in names:
            return reserve(names.index(wanted), (x, y, width, height), grow)
        hint = suggest(wanted, filter(None, names)) or 'give each block a name, such as name = "coins"'
        CURRENT.get().report(error("unknown-name", f"this sheet has no block {quote(wanted)}", hint=hint))
        unknown.append(wanted)
        return Markup()

    def blocks(x: Any = None, y: Any = None, width: Any = None, height: Any = None, grow: float = 1) -> Markup:
        return reserve(None, (x, y, width, height), grow)

    svg = sandbox.expand(source, {**context, "block": block, "blocks": blocks}, problems)
    used = {int(match[1]) for match in PLACEHOLDER.finditer(_COMMENT.sub("", svg or ""))}
    kept = {key: call for key, call in enumerate(calls) if key in used}
    return SheetExpansion(svg, kept, complete=svg is not None and not unknown)


def template_unit(svg: str, size: Size) -> float:
    """The millimetres in one of a template's units. One that lies the other way from its piece is turned to fit."""
    root = match[0] if (match := _ROOT.search(svg)) else ""
    if view := _VIEW.search(root):
        width, height = float(view[3]), float(view[4])
    else:
        written = [float(side[1]) * _PIXELS.get(side[2], 1) for pattern in _SIDES if (side := pattern.search(root))]
        width, height = written if len(written) == 2 else size
    turned = abs(width * size.width - height * size.height) < abs(width * size.height - height * size.width)
    return (size.height if turned else size.width) / width if 1e-6 < width < 1e9 else 1
