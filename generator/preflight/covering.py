"""Finds text that is partly hidden by art drawn after it, or cut off by a clip."""

from generator.preflight.backgrounds import may_paint
from generator.preflight.compositing import PointSample, is_in_clip, is_visible, paints_of
from generator.preflight.contents import FaceContents, LayersAround
from generator.preflight.findings import Finding
from generator.preflight.layers import Layer, layers_at
from generator.preflight.regions import NOWHERE, Extent, corners, is_inside, union
from generator.preflight.text_ink import InkRun, PrintedLetter, PrintedText
from generator.problems import quote, warning
from generator.scene import Colour, Shape
from generator.units import POINT

_NOTHING = LayersAround([], [])
_FAINT = 0.5
"""Text with less opacity than this is a watermark, which art may cover."""
_LARGEST_CLIPPED = 24
"""In points. Larger type that is cut off is decoration."""
_LEAST_HEIGHT = 0.3
"""In ems. A line that strikes a word out may hide its hyphen."""


def covered_text(text: PrintedText, around: LayersAround, uncovered: dict[Layer, Extent]) -> Finding | None:
    """Text that is wholly hidden was painted out on purpose, unless an icon hides it."""
    above = [
        layer for layer in around.above if _may_cover(layer, text.extent, uncovered) and not _strikes_out(layer, text)
    ]
    if not above or text.effects.opacity < _FAINT:
        return None
    hidden: list[tuple[InkRun, PrintedLetter, Layer]] = []
    shown = False
    for run in text.runs:
        if isinstance(run.node.fill, Colour) and run.node.fill.alpha < _FAINT:
            continue
        for word in run.words():
            near = [layer for layer in layers_at(above, word.extent) if may_paint(layer, word.extent)]
            for letter in word.letters() if near else ():
                if layer := _hiding_layer(letter, word, near):
                    hidden.append((word, letter, layer))
                shown = shown or any(is_visible(word, LayersAround([], near), p) for p in letter.sample_points())
            shown = shown or not near
    if not hidden:
        return None
    word, _, layer = hidden[0]
    icon, written = layer.effects.icon, layer.effects.written
    if not shown and not icon:
        return None
    culprit = f"the icon {quote(icon.name)}" if icon else "a picture" if written and written.href else "a shape"
    message = f"{culprit} is drawn over the text at {quote(word.node.text)}"
    hint = "move one of them, keep the text's data-box clear of it, or draw the text last"
    return Finding(warning("covered-text", message, text.place, hint=hint), len(hidden))


def clipped_text(text: PrintedText, contents: FaceContents) -> Finding | None:
    """Words that repeat, as in a pattern or in lettering of two colours, were cut on purpose; so were those in art."""
    effects = text.effects
    outer = corners(text.extent)
    clips = [each for each in effects.chain if each.group.clip and not all(is_in_clip(each, at) for at in outer)]
    if not clips or effects.in_art or effects.opacity < _FAINT or text.smallest > _LARGEST_CLIPPED:
        return None
    letters = [
        (word, any(all(is_in_clip(clip, point) for clip in clips) for point in points))
        for run in text.runs
        if not isinstance(run.node.fill, Colour) or run.node.fill.alpha >= _FAINT
        for word in run.words()
        for letter in word.letters()
        if (points := letter.sample_points())
    ]
    lost = [word for word, shown in letters if not shown]
    if not 0 < len(lost) < len(letters):
        return None
    words = [word for other in contents.texts for word in other.wording.split()]
    if all(words.count(word) > 1 for word in text.wording.split()):
        return None
    message = f"a clip cuts off the text at {quote(lost[0].node.text)}"
    hint = "give the text a data-box, so that it wraps and shrinks, or enlarge the clip"
    return Finding(warning("covered-text", message, text.place, hint=hint), len(lost))


def _may_cover(layer: Layer, extent: Extent, uncovered: dict[Layer, Extent]) -> bool:
    """`uncovered` has a box in which each layer is known to paint nothing, such as the inside of a deck's frame."""
    known = uncovered.get(layer, NOWHERE)
    if is_inside(extent, known):
        return False
    if may_paint(layer, wider := union([known, extent])):
        return may_paint(layer, extent)
    uncovered[layer] = wider
    return False


def _strikes_out(layer: Layer, text: PrintedText) -> bool:
    """A line or a cross that is much thinner than the type is tall was drawn over it on purpose."""
    node = layer.node
    if not isinstance(node, Shape) or not node.stroke or node.path.verbs not in ("ML", "MLML"):
        return False
    return node.stroke.width * layer.effects.matrix.scale < text.smallest * POINT / 3


def _hiding_layer(letter: PrintedLetter, word: InkRun, above: list[Layer]) -> Layer | None:
    """The topmost layer over a letter, if most of the letter's ink would show but for those layers."""
    ink = word.node.font.ink(letter.glyph)
    if not ink or ink.height < _LEAST_HEIGHT or not (above := layers_at(above, letter.extent)):
        return None
    points, around = letter.sample_points(), LayersAround([], above)
    covered = [point for point in points if not is_visible(word, around, point) and is_visible(word, _NOTHING, point)]
    if 2 * len(covered) <= len(points):
        return None
    for layer in reversed(above):
        if not PointSample(LayersAround([], [layer]), covered[0]).shows(word.effects, *paints_of(word)):
            return layer
    return above[-1]
