"""Finds letters that are too close in tone to their background."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from generator.preflight.backgrounds import background_range
from generator.preflight.compositing import BLENDS, PointSample, paints_of
from generator.preflight.contents import LayersAround
from generator.preflight.findings import Finding
from generator.preflight.layers import GroupEffects, Layer
from generator.preflight.regions import Extent, is_inside, union
from generator.preflight.text_ink import InkRun, PrintedLetter, PrintedText
from generator.problems import warning
from generator.scene import BLACK, WHITE, Colour, Paint, Shape
from generator.scene.tone import contrast, hexadecimal, luminance, mixed

BODY, BOLD, LARGE = 4.5, 4.0, 3.0
_LARGE_POINTS, _LARGE_BOLD_POINTS = 17.95, 13.95
_BOLD = re.compile(r"(?<!Semi)Bold|Black|Heavy|Thickened|wght[7-9]\d\d")
_THINNEST_OUTLINE = 0.08
"""Millimetres. A finer outline does not set letters off from their background."""

_Reading = tuple[float, Colour, Colour]
"""A ratio, and the ink and the background that have it."""


LegibleAreas = dict[object, Extent]
"""For some inks among some layers, a box within which they are known to read well."""


def low_contrast(
    text: PrintedText, echoes: Sequence[PrintedText], legible: LegibleAreas, around: LayersAround
) -> Finding | None:
    """`echoes` are the copies of the text that serve as its outline or shadow."""
    key = text.effects, *text.fills, *around.below, None, *around.above
    known = legible.get(key)
    if known and is_inside(text.extent, known):
        return None
    wider = union([known, text.extent]) if known else text.extent
    if _plainly_legible(text.fills, text.effects, around, wider, BODY):
        legible[key] = wider
        return None
    chain = [effect for layer in (*around.below, *around.above) for effect in layer.effects.chain]
    if any(effect.group.blend not in ("normal", *BLENDS) for effect in (*chain, *text.effects.chain)):
        return None
    family = [run for each in (text, *echoes) for run in each.runs]
    for run in text.runs:
        need = _need(run)
        if _plainly_legible([run.node.fill], run.effects, near := around.at(run.extent), run.extent, need):
            continue
        copies = [other for other in family if _same_place(run, other)]
        for word in run.words():
            if _plainly_legible([run.node.fill], run.effects, nearer := near.at(word.extent), word.extent, need):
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


def _need(run: InkRun) -> float:
    bold = _BOLD.search(run.node.font.name)
    if run.points >= (_LARGE_BOLD_POINTS if bold else _LARGE_POINTS):
        return LARGE
    return BOLD if bold else BODY


def _same_place(run: InkRun, other: InkRun) -> bool:
    height = run.extent[3] - run.extent[1] + 1.5 * (run.edge + other.edge)
    return run.node.text == other.node.text and math.dist(run.extent[:2], other.extent[:2]) <= height


def _plainly_legible(
    inks: Iterable[Paint | None], effects: GroupEffects, around: LayersAround, extent: Extent, need: float
) -> bool:
    strength = 1.0
    for group, _ in effects.chain:
        if group.mask or group.blend != "normal":
            return False
        strength *= group.opacity
    if strength < 1 and any(effect.group.opacity < 1 for layer in around.below for effect in layer.effects.chain):
        return False
    dark, light = background_range(around.below, extent)
    tinting = [layer for layer in around.above if not _solid(layer)]
    if tinting and background_range(tinting, extent, (BLACK, BLACK))[1] != BLACK:
        return False
    if tinting and background_range(tinting, extent)[0] != WHITE:
        return False
    return all(isinstance(ink, Colour) and _stands_out(ink, strength, dark, light, need) for ink in inks)


def _solid(layer: Layer) -> bool:
    """Such a layer may hide text, but cannot make it faint."""
    node = layer.node
    if not isinstance(node, Shape) or any(
        g.mask or g.opacity < 1 or g.blend != "normal" for g, _ in layer.effects.chain
    ):
        return False
    paints = node.fill, node.stroke and node.stroke.paint
    return all(isinstance(paint, Colour) and paint.alpha == 1 for paint in paints if paint)


@lru_cache(maxsize=1024)
def _stands_out(ink: Colour, strength: float, dark: Colour, light: Colour, need: float) -> bool:
    if luminance(dark) <= luminance(ink) <= luminance(light):
        return False
    return all(contrast(mixed(behind, ink, ink.alpha * strength), behind) >= need for behind in (dark, light))


def _read(
    letter: PrintedLetter, run: InkRun, copies: list[InkRun], around: LayersAround, need: float
) -> _Reading | None:
    """The middle reading over the letter's ink, so that a hairline behind it does not count. None if it is hidden."""
    readings: list[_Reading] = []
    sample_points = letter.sample_points()
    for point in sample_points:
        sample = PointSample(around, point)
        behind = sample.colour(run.effects)
        pairs = []
        for copy in copies:
            if fill := copy.node.fill:
                pairs.append((sample.colour(copy.effects, fill), behind))
            if (stroke := copy.node.stroke) and (not fill or 2 * copy.edge >= _THINNEST_OUTLINE):
                outline = sample.colour(copy.effects, stroke.paint)
                pairs.append((outline, behind))
                pairs += [(sample.colour(each.effects, each.node.fill), outline) for each in copies if each.node.fill]
        best = max((contrast(*pair), *pair) for pair in pairs)
        if best[0] >= need or sample.shows(run.effects, *paints_of(run)):
            readings.append(best)
        if 2 * sum(reading[0] >= need for reading in readings) > len(sample_points):
            break
    return sorted(readings)[len(readings) // 2] if readings else None
