"""Finds the colour of a scene at a point."""

from generator.ink.patches import FlattenedPath
from generator.ink.tints import composited_over, mean_colour
from generator.scene import BLACK, WHITE, Colour, Group, Image, Node, Path, Shape

BLANK = 0.1
"""With no more ink than this, a point counts as bare paper."""
SAMPLE_DEPTH = 0.3
"""Millimetres from the trim at which the edge's colour is taken, clear of any soft rim."""
_FAINT = 0.2


class ColourSampler:
    def __init__(self, scene: Node) -> None:
        self._scene = scene
        self._paths: dict[int, FlattenedPath] = {}

    def colour(self, x: float, y: float) -> Colour:
        """On white paper. A gradient counts as its mean colour."""
        return self._over(WHITE, self._scene, x, y)

    def ink(self, x: float, y: float) -> float:
        """How far from white it is, from 0 to 1."""
        return 1 - min(self.colour(x, y)[:3])

    def _over(self, under: Colour, node: Node, x: float, y: float) -> Colour:
        if isinstance(node, Group):
            return self._group(under, node, *node.transform.inverse().apply(x, y)) if node.transform.scale else under
        if isinstance(node, Image):
            return composited_over(_pixel(node, x, y), under)
        if isinstance(node, Shape):
            path, stroke = self._flattened(node.path), node.stroke
            if node.fill and path.holds(x, y, node.even_odd):
                under = composited_over(mean_colour(node.fill), under)
            if stroke and path.near(x, y, stroke.width / 2):
                under = composited_over(mean_colour(stroke.paint), under)
        return under

    def _group(self, under: Colour, group: Group, x: float, y: float) -> Colour:
        if group.clip and not self._flattened(group.clip.path).holds(x, y, group.clip.even_odd):
            return under
        colour, opacity = under, group.opacity
        for child in group.shown:
            colour = self._over(colour, child, x, y)
        if group.mask:
            on_black, on_white = (self._over(ground, group.mask.content, x, y).green for ground in (BLACK, WHITE))
            opacity *= on_black if group.mask.luminance else 1 - on_white + on_black
        return composited_over(colour, under, opacity)

    def _flattened(self, path: Path) -> FlattenedPath:
        if id(path) not in self._paths:
            self._paths[id(path)] = FlattenedPath(path)
        return self._paths[id(path)]


def _pixel(image: Image, x: float, y: float) -> Colour:
    from generator.images.resizing import thumbnail

    box = image.box
    if not (box.x <= x < box.right and box.y <= y < box.bottom):
        return Colour(0, 0, 0, 0)
    pixels = thumbnail(image.picture)
    column, row = int((x - box.x) / box.width * pixels.width), int((y - box.y) / box.height * pixels.height)
    column, row = min(column, pixels.width - 1), min(row, pixels.height - 1)
    colour = Colour(*(byte / 255 for byte in pixels.crop((column, row, column + 1, row + 1)).tobytes()))
    # A clear rim, thinner than one of these pixels, must not make the edge's colour paler.
    on_rim = (column in (0, pixels.width - 1)) != (row in (0, pixels.height - 1))
    return colour._replace(alpha=1) if on_rim and colour.alpha > _FAINT else colour
