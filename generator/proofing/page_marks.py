"""Draws what the program itself prints on a page: cut marks, the footer, and the mark of a draft."""

from generator.faces import Face
from generator.game.model import Game
from generator.impose.footer import HEIGHT, FooterStrip
from generator.impose.tiles import OVERLAP, Tile, tile_name
from generator.problems import errors
from generator.scene import BLACK, WHITE, Box, Colour, Group, Matrix, Node, Path, Shape, Stroke
from generator.text import Frame, Span, TextStyle, Typesetter
from generator.units import POINT

_GREY = Colour(0.3, 0.3, 0.3)
_RED = Colour(0.8, 0.1, 0.1)
_SMALL = TextStyle(6.5 * POINT, fill=_GREY)
_SCALE_BAR = 50


def cut_marks(path: Path) -> Group:
    """Black on a white edge, so that they show on dark art and on light."""
    return Group((Shape(path, stroke=Stroke(WHITE, 0.5)), Shape(path, stroke=Stroke(BLACK, 0.15))))


def grown_outline(face: Face, by: float) -> Path:
    width, height = face.size
    return face.outline.transformed(Matrix(1 + 2 * by / width, 0, 0, 1 + 2 * by / height, -by, -by))


def fold_mark(fold: Box) -> Shape:
    line = Path.through([(fold.x, fold.y), (fold.right, fold.bottom)])
    return Shape(line, stroke=Stroke(BLACK, 0.2, dashes=(3, 1, 0.5, 1)))


def assembly_marks(tile: Tile, game: Game, typesetter: Typesetter) -> Group:
    """On the strips that the next tiles will cover: the line to lay each one's edge on, and its name."""
    width, height = tile.crop[2:]
    strips = []
    if tile.column + 1 < tile.columns:
        along_the_right = Matrix.translation(width - OVERLAP, height) @ Matrix.rotation(270)
        strips.append((along_the_right, height, tile_name(tile.column + 1, tile.row)))
    if tile.row + 1 < tile.rows:
        strips.append((Matrix.translation(0, height - OVERLAP), width, tile_name(tile.column, tile.row + 1)))
    nodes = []
    for matrix, length, other in strips:
        strip = Box(0, 0, length, OVERLAP)
        words = game.say(
            "This is {name}. Glue {other} over this strip, with its edge on the line.", name=tile.name, other=other
        )
        frame = Frame(Box(length / 6, 2, 2 * length / 3, OVERLAP - 4), 0.5, "middle", "middle")
        arrows = (Path.through([(x, 0), (x + 2, 4), (x - 2, 4)], closed=True) for x in (length / 8, 7 * length / 8))
        marks = (
            Shape(Path.rectangle(strip), WHITE._replace(alpha=0.85)),
            Shape(Path.through([(0, 0.1), (length, 0.1)]), stroke=Stroke(BLACK, 0.2, dashes=(2, 1))),
            Shape(Path.joined(arrows), BLACK),
            typesetter.fit([Span(words, TextStyle(9 * POINT))], frame, []),
        )
        nodes.append(Group(marks, matrix))
    return Group(tuple(nodes))


class Footer:
    """The game, the page and, where there is room, a bar to check the printer's scale with a ruler."""

    def __init__(self, typesetter: Typesetter, game: Game) -> None:
        self._typesetter = typesetter
        self._title = f"{game.title} {game.version or ''}"
        ticks = [Path.through([(x, 1.1 if x % _SCALE_BAR else 0.4), (x, 2.2)]) for x in range(0, _SCALE_BAR + 1, 10)]
        bar = Shape(Path.joined([Path.through([(0, 2.2), (_SCALE_BAR, 2.2)]), *ticks]), stroke=Stroke(_GREY, 0.15))
        label, self._label_width = self._line(game.say("{length} mm at actual size", length=_SCALE_BAR))
        self._scale = Group((label, Group((bar,), Matrix.translation(self._label_width + 2, 0))))

    def draw(self, strip: FooterStrip, page: str) -> Group:
        room = strip.length - self._label_width - 2 - _SCALE_BAR
        title = self._title
        text, width = self._line(f"{title} · {page}")
        while width > max(room - 4, strip.length / 2) and len(title) > 1:
            title = title[: len(title) * 3 // 4 - 1].rstrip() + "…"
            text, width = self._line(f"{title} · {page}")
        nodes: list[Node] = [text] if width <= strip.length else []
        if width <= room - 4:
            nodes.append(Group((self._scale,), Matrix.translation(room, 0)))
        return Group(tuple(nodes), strip.matrix)

    def _line(self, text: str) -> tuple[Group, float]:
        # A character that no font has is reported where the title is a face's text; a footer is not worth a failure.
        line = self._typesetter.lines([Span(" ".join(text.split()), _SMALL)], [])[0]
        return Group(line.nodes, Matrix.translation(0, HEIGHT - 0.8)), line.width


def as_draft(face: Face, game: Game, typesetter: Typesetter) -> Group:
    """The face, with a red frame and the codes of its errors if it has any."""
    codes = dict.fromkeys(problem.code for problem in errors(face.problems))
    if not codes:
        return face.scene
    whole = Box(0, 0, *face.size)
    banner = Box(0, whole.height - min(6, whole.height / 3), whole.width, min(6, whole.height / 3))
    words = [Span(game.say("DRAFT: {faults}", faults=", ".join(codes)), TextStyle(8 * POINT, weight=700, fill=WHITE))]
    label = typesetter.fit(words, Frame(banner.grown(-banner.height / 8), 0.5, "middle", "middle"), [])
    frame = Shape(Path.rectangle(whole.grown(-0.5)), stroke=Stroke(_RED, 1))
    return Group((face.scene, frame, Shape(Path.rectangle(banner), _RED), label))
