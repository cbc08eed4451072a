"""Stamps the game's version on a face, small and at the edge of its safe area."""

from generator.faces import Face
from generator.preflight.safe_area import SafeArea
from generator.scene import BLACK, WHITE, Box, GlyphRun, Group, Matrix, Path, Shape, Stroke
from generator.scene.visiting import placed
from generator.text import Line, Span, TextStyle, Typesetter
from generator.units import POINT

_STYLE = TextStyle(6 * POINT, weight=600)
_HEIGHT = 2.5
_BASELINE = 1.95
_PADDING = 0.7
_LONGEST = 40


def stamped(scene: Group, face: Face, text: str, typesetter: Typesetter) -> Group:
    """Black on a white label, so that it reads on any art, in the first spot where it hides no lettering."""
    safe = Box(0, 0, *face.size).grown(-SafeArea(face.outline).margin)
    line = _line(" ".join(text.split()), safe.width - 2 * _PADDING, typesetter)
    if not line:
        return scene
    width = line.width + 2 * _PADDING
    across = (safe.right - width, safe.x, safe.x + (safe.width - width) / 2)
    spots = [Box(x, y, width, _HEIGHT) for y in (safe.bottom - _HEIGHT, safe.y) for x in across]
    lettering = _lettering(scene)
    spot = min(spots, key=lambda spot: sum(_shared(spot, box) for box in lettering))
    label = Shape(Path.rectangle(Box(0, 0, width, _HEIGHT), 0.6), WHITE, Stroke(BLACK, 0.1))
    words = Group(line.nodes, Matrix.translation(_PADDING, _BASELINE))
    return Group((scene, Group((label, words), Matrix.translation(spot.x, spot.y))))


def _line(text: str, room: float, typesetter: Typesetter) -> Line | None:
    """Cut short if need be; None if not even one character has room."""
    for length in range(min(len(text), _LONGEST), 0, -1):
        lines = typesetter.lines([Span(text[:length] + "…" * (length < len(text)), _STYLE)], [])
        if lines and lines[0].width <= room:
            return lines[0]
    return None


def _lettering(scene: Group) -> list[Box]:
    runs = ((node, matrix) for node, matrix in placed(scene) if isinstance(node, GlyphRun))
    return [Box(run.x, run.y - 0.8 * run.size, run.width, run.size).transformed(matrix) for run, matrix in runs]


def _shared(one: Box, other: Box) -> float:
    width = min(one.right, other.right) - max(one.x, other.x)
    height = min(one.bottom, other.bottom) - max(one.y, other.y)
    return max(width, 0) * max(height, 0)
