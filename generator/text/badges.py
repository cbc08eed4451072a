"""Draws a value on an icon, as in `{coin:3}`, or on a disc, as in `{3}`."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from generator.scene import (
    BLACK,
    Box,
    Clip,
    Colour,
    GlyphRun,
    Group,
    Matrix,
    Node,
    Path,
    Shape,
    Stroke,
)
from generator.scene.bounds import bounds
from generator.scene.nodes import Pattern
from generator.scene.polygon import Polygon
from generator.scene.tone import black_or_white_on, contrast
from generator.scene.visiting import placed
from generator.text.style import Inline, TextStyle

_NO_ICON = Group(())
_DISC_HEIGHT, _ICON_HEIGHT = 1.12, 1.3
"""In ems. An icon is larger than usual, so that it shows around its value."""
_VALUE_HEIGHT = 0.56
_VALUE_HEIGHT_ON_ICON = 0.45
_PADDING = 0.16
_HALO = 0.16
_CLEARING = 0.66
"""These are shares of the badge's height."""
_MOST_PLAIN_OUTLINES = 5
_SAMPLES = tuple(product((-0.13, -0.06, 0, 0.06, 0.13), repeat=2))


def disc(value: str, style: TextStyle) -> Inline:
    """A disc in the text's colour, with the value on it."""
    return Inline(_NO_ICON, 1, style, value=value)


def draw_badge(inline: Inline, value: list[GlyphRun], cap_height: float) -> Inline:
    """`value` is the inline's value, set from (0, 0) at size 1. What is returned has the value drawn in its scene."""
    is_disc = inline.scene is _NO_ICON
    size = (_VALUE_HEIGHT if is_disc else _VALUE_HEIGHT_ON_ICON) / cap_height
    ink = bounds(Group(tuple(value)), painted=False) or Box(0, 0, 0, 0)
    if ink.width * size > 1 - 2 * _PADDING:
        size *= 0.85
    aspect = max(inline.aspect, ink.width * size + 2 * _PADDING if is_disc else ink.width * size + _HALO)
    x, y = aspect / 2 - ink.centre[0] * size, 0.5 - ink.centre[1] * size
    runs = [run._replace(size=size, x=x + run.x * size, y=y) for run in value]
    paint = inline.style.fill
    colour = paint if isinstance(paint, Colour) else BLACK
    nodes: list[Node] = []
    if paint and is_disc:
        nodes.append(Shape(Path.rectangle(Box(0, 0, aspect, 1), 0.5), paint))
        nodes += [run._replace(fill=black_or_white_on(colour)) for run in runs]
    elif paint:
        backing = _backing(inline, Path.joined(run.outlines() for run in runs), aspect, colour)
        assert isinstance(backing.fill, Colour)
        fill = colour if contrast(colour, backing.fill) >= 4.5 else black_or_white_on(backing.fill)
        icon = Group((inline.scene,), Matrix.translation((aspect - inline.aspect) / 2, 0))
        nodes += [icon, backing, *(run._replace(fill=fill) for run in runs)]
    # Later stages know an icon by its clip, and do not check its value as body text.
    scene = Group(tuple(nodes), clip=Clip(Path.rectangle(Box(0, 0, aspect, 1).grown(0.05))))
    return inline._replace(scene=scene, aspect=aspect, height=_DISC_HEIGHT if is_disc else _ICON_HEIGHT)


def _backing(inline: Inline, value: Path, aspect: float, text: Colour) -> Shape:
    """What clears the icon's own lines away from the value: a halo in the icon's colour, or else a blank disc."""
    shapes = list(_filled_shapes(inline.scene))[::-1]
    points = [(inline.aspect / 2 + x, 0.5 + y) for x, y in _SAMPLES]
    seen = Counter(next((fill for path, rule, fill in shapes if _encloses(path, rule, *at)), None) for at in points)
    colour, count = seen.most_common(1)[0]
    ink, paper = value.bounds(), black_or_white_on(text)
    is_detailed = sum(path.verbs.count("M") for path, _, _ in shapes) > _MOST_PLAIN_OUTLINES
    if ink and is_detailed and count < 0.8 * len(points):
        width = max(ink.width + _HALO, _CLEARING)
        return Shape(
            Path.rectangle(Box((aspect - width) / 2, (1 - _CLEARING) / 2, width, _CLEARING), _CLEARING / 2), paper
        )
    return Shape(value, colour or paper, Stroke(colour or paper, _HALO, "round", "round"))


def _filled_shapes(icon: Group) -> Iterator[tuple[Path, bool, Colour]]:
    for node, matrix in placed(icon):
        if isinstance(node, Shape) and node.fill and not isinstance(node.fill, Pattern):
            colour = node.fill if isinstance(node.fill, Colour) else node.fill.stops[len(node.fill.stops) // 2].colour
            if colour.alpha > 0.9:
                yield node.path.transformed(matrix), node.even_odd, colour


def _encloses(path: Path, even_odd: bool, x: float, y: float) -> bool:
    """Near enough: curves are taken as straight lines through their handles."""
    outlines: list[list[tuple[float, float]]] = []
    for verb, numbers in path.segments():
        if verb == "M":
            outlines.append([])
        outlines[-1] += zip(numbers[::2], numbers[1::2], strict=True)
    return Polygon(outlines).holds(x, y, even_odd)
