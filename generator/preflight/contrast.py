"""Text and what is painted around it in, a finding out if a letter is too close in tone to its ground."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from generator.preflight.backgrounds import ground
from generator.preflight.findings import Finding
from generator.preflight.layers import GroupEffects, Layer
from generator.preflight.lettering import Letter, PrintedText, Run
from generator.preflight.painting import BLENDS, Spot, paints_of
from generator.preflight.regions import Extent, around, within
from generator.preflight.survey import LayersAround, Survey
from generator.problems import warning
from generator.scene import BLACK, WHITE, Colour, Paint, Shape
from generator.scene.tone import contrast, hexadecimal, luminance, mixed

BODY, LARGE = 4.5, 3.0
_LARGE_POINTS, _LARGE_BOLD_POINTS = 17.95, 13.95
_BOLD = re.compile(r"(?<!Semi)Bold|Black|Heavy|Thickened|wght[7-9]\d\d")
_THINNEST_OUTLINE = 0.08
"""Millimetres. A finer outline does not set letters off from their ground."""

_Reading = tuple[float, Colour, Colour]
"""A ratio, and the ink and the ground that have it."""


Cleared = dict[object, Extent]
"""For some inks among some layers, a box within which they are known to read well."""


def low_contrast(text: PrintedText, echoes: Sequence[PrintedText], cleared: Cleared, survey: Survey) -> Finding | None:
    """`echoes` are the copies of the text that serve as its outline or shadow."""
    stack = survey.stack(text)
    key = text.setting, *text.fills, *stack.below, None, *stack.above
    known = cleared.get(key)
    if known and within(text.extent, known):
        return None
    wider = around([known, text.extent]) if known else text.extent
    if _plainly_legible(text.fills, text.setting, stack, wider, BODY):
        cleared[key] = wider
        return None
    veils = [veil for layer in (*stack.below, *stack.above) for veil in layer.setting.veils]
    if any(veil.group.blend not in ("normal", *BLENDS) for veil in (*veils, *text.setting.veils)):
        return None
    family = [run for each in (text, *echoes) for run in each.runs]
    for run in text.runs:
        need = _need(run)
        if _plainly_legible([run.node.fill], run.setting, near := stack.at(run.extent), run.extent, need):
            continue
        copies = [other for other in family if _same_place(run, other)]
        for word in run.words():
            if _plainly_legible([run.node.fill], run.setting, nearer := near.at(word.extent), word.extent, need):
                continue
            for letter in word.letters():
                if (reading := _read(letter, run, copies, nearer, need)) and reading[0] < need:
                    return _finding(text, reading, need)
    return None


def _finding(text: PrintedText, reading: _Reading, need: float) -> Finding:
    ratio, ink, behind = reading
    colours = f"{hexadecimal(ink)} on {hexadecimal(behind)}"
    message = f"text in {colours} has a contrast of {math.floor(ratio * 10 + 1e-6) / 10:.1f} to 1, and needs {need:g}"
    hint = "darken one and lighten the other, or put a plain panel behind the text"
    return Finding(warning("low-contrast", message, text.place, hint=hint), -ratio)


def _need(run: Run) -> float:
    points = run.points
    large = points >= _LARGE_POINTS or (points >= _LARGE_BOLD_POINTS and _BOLD.search(run.node.font.name))
    return LARGE if large else BODY


def _same_place(run: Run, other: Run) -> bool:
    height = run.extent[3] - run.extent[1]
    return run.node.text == other.node.text and math.dist(run.extent[:2], other.extent[:2]) <= height


def _plainly_legible(
    inks: Iterable[Paint | None], setting: GroupEffects, stack: LayersAround, extent: Extent, need: float
) -> bool:
    strength = 1.0
    for group, _ in setting.veils:
        if group.mask or group.blend != "normal":
            return False
        strength *= group.opacity
    if strength < 1 and any(veil.group.opacity < 1 for layer in stack.below for veil in layer.setting.veils):
        return False
    dark, light = ground(stack.below, extent)
    tinting = [layer for layer in stack.above if not _solid(layer)]
    if tinting and ground(tinting, extent, (BLACK, BLACK))[1] != BLACK:
        return False
    if tinting and ground(tinting, extent)[0] != WHITE:
        return False
    return all(isinstance(ink, Colour) and _stands_out(ink, strength, dark, light, need) for ink in inks)


def _solid(layer: Layer) -> bool:
    """Such a layer may hide text, but cannot make it faint."""
    node = layer.node
    if not isinstance(node, Shape) or any(
        g.mask or g.opacity < 1 or g.blend != "normal" for g, _ in layer.setting.veils
    ):
        return False
    paints = node.fill, node.stroke and node.stroke.paint
    return all(isinstance(paint, Colour) and paint.alpha == 1 for paint in paints if paint)


@lru_cache(maxsize=1024)
def _stands_out(ink: Colour, strength: float, dark: Colour, light: Colour, need: float) -> bool:
    if luminance(dark) <= luminance(ink) <= luminance(light):
        return False
    return all(contrast(mixed(behind, ink, ink.alpha * strength), behind) >= need for behind in (dark, light))


def _read(letter: Letter, run: Run, copies: list[Run], stack: LayersAround, need: float) -> _Reading | None:
    """The middle reading over the letter's ink, so that a hairline behind it does not count. None if it is hidden."""
    readings: list[_Reading] = []
    spots = letter.spots()
    for point in spots:
        spot = Spot(stack, point)
        behind = spot.colour(run.setting)
        pairs = []
        for copy in copies:
            if fill := copy.node.fill:
                pairs.append((spot.colour(copy.setting, fill), behind))
            if (stroke := copy.node.stroke) and (not fill or 2 * copy.edge >= _THINNEST_OUTLINE):
                outline = spot.colour(copy.setting, stroke.paint)
                pairs.append((outline, behind))
                pairs += [(spot.colour(each.setting, each.node.fill), outline) for each in copies if each.node.fill]
        best = max((contrast(*pair), *pair) for pair in pairs)
        if best[0] >= need or spot.shows(run.setting, *paints_of(run)):
            readings.append(best)
        if 2 * sum(reading[0] >= need for reading in readings) > len(spots):
            break
    return sorted(readings)[len(readings) // 2] if readings else None
