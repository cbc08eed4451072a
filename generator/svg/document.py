"""Draws the outermost `svg` element, scaled to a piece or at the size that it asks for."""

from generator.problems import Refusal, error
from generator.scene import IDENTITY, Box, Clip, Group, Matrix, Node, Path, Shape
from generator.scene.bounds import bounds
from generator.svg import paints
from generator.svg.effects import with_effects
from generator.svg.reading.tree import Element
from generator.svg.scope import FileDrawing, Scope
from generator.svg.styling.cascade import cascade
from generator.svg.styling.style import Style
from generator.svg.syntax import transforms, values
from generator.svg.syntax.values import PIXELS_PER_MM, Viewport
from generator.svg.walk import Walk
from generator.units import Size

_ASPECT_TOLERANCE = 0.01
_UNSIZED = 100.0
"""What percentages go by in a drawing that has no size."""


def face(walk: Walk, root: Element, style: Style, size: Size | None, *, back: bool = False) -> tuple[Group, Size]:
    view = walk.read(root, "viewBox", values.box, None)
    if not view:
        width, height = _written_size(walk, root)
        if width and height:
            view, size = Box(0, 0, width, height), size or Size(width / PIXELS_PER_MM, height / PIXELS_PER_MM)
        elif size:
            view = Box(0, 0, *size)
        else:
            hint = 'give it one in millimetres, such as viewBox="0 0 63 88"'
            raise Refusal(error("bad-svg", "the <svg> has no viewBox, so its size is unknown", root.place, hint=hint))
    size = size or view.size
    matrix = transforms.STRETCHED.matrix(view, Box(0, 0, *size))
    if not _same_shape(view, size) and _same_shape(view, turned := Size(size.height, size.width)):
        # A front has its top on the left. A back's is on the right, which is the same edge of the printed piece.
        turn = Matrix(0, 1, -1, 0, size.width, 0) if back else Matrix(0, -1, 1, 0, 0, size.height)
        matrix = turn @ transforms.STRETCHED.matrix(view, Box(0, 0, *turned))
    elif not _same_shape(view, size):
        message = f"the template is {view.width:g} x {view.height:g}, which is not the shape of a {size} piece"
        hint = f'use viewBox="0 0 {size.width:g} {size.height:g}", or change the size of the piece'
        walk.problems.append(error("aspect-ratio", message, root.place, hint=hint))
    return _content(walk, root, Scope(style, (view.width, view.height), matrix.scale), view, matrix), size


def _same_shape(view: Box, size: Size) -> bool:
    return abs(size.width / view.width / (size.height / view.height) - 1) <= _ASPECT_TOLERANCE


def art(walk: Walk, root: Element, style: Style) -> FileDrawing:
    view = walk.read(root, "viewBox", values.box, None)
    width, height = _written_size(walk, root)
    if view:
        width = width or (height * view.width / view.height if height else view.width)
        height = height or width * view.height / view.width
    elif not width or not height:
        walk.fault(root, "the drawing has no size, so it is taken to end where its paint does", "give it a viewBox")
        width, height = _painted_size(walk, root, style, (width, height))
    pixels = width, height
    size = Size(pixels[0] / PIXELS_PER_MM, pixels[1] / PIXELS_PER_MM)
    view, room = view or Box(0, 0, *pixels), Box(0, 0, *size)
    matrix = walk.read(root, "preserveAspectRatio", transforms.fit, transforms.CENTRED).matrix(view, room)
    if not transforms.drawable(matrix):
        raise Refusal(error("bad-svg", "the drawing's size is out of range", root.place, hint="correct its viewBox"))
    scope = Scope(style, (view.width, view.height), matrix.scale)
    content = _content(walk, root, scope, room.transformed(matrix.inverse()), matrix)
    return FileDrawing(
        Group((content,), clip=Clip(Path.rectangle(room))), size, pixels, max(1, walk.cost - root.size), walk.deepest
    )


def _written_size(walk: Walk, root: Element) -> tuple[float, float]:
    """In pixels; 0 for a side that is left out, or is a share of a window that print does not have."""
    sides = (
        None if root.attributes.get(name) == "auto" else walk.read(root, name, values.extent, None)
        for name in ("width", "height")
    )
    font_size = cascade(Style(), root.declared, (0, 0)).style.font_size
    width, height = (side.resolve(font_size, (0, 0)) if side else 0 for side in sides)
    return width * (width > 1 / values.LARGEST), height * (height > 1 / values.LARGEST)


def _painted_size(walk: Walk, root: Element, style: Style, written: Viewport) -> Viewport:
    """From the origin to the far corner of what is drawn, for each side that is not `written`."""
    guess = Box(0, 0, written[0] or _UNSIZED, written[1] or _UNSIZED)
    box = bounds(_content(walk, root, Scope(style, (guess.width, guess.height), 1 / PIXELS_PER_MM), guess, IDENTITY))
    box = box if box and min(box.right, box.bottom) > 1 / values.LARGEST else guess
    return written[0] or box.right, written[1] or box.bottom


def _content(walk: Walk, root: Element, outer: Scope, canvas: Box, matrix: Matrix) -> Group:
    scope, own = walk.enter(root, outer)
    if own.display == "none":
        return Group(())
    if own.transform is not IDENTITY:
        scope = scope._replace(scale=scope.scale * own.transform.scale)
    children: tuple[Node, ...] = walk.children(root, scope)
    if background := paints.flat(own.background_color, scope.style):
        children = Shape(Path.rectangle(canvas), background), *children
    plain = Group(children)
    node = with_effects(walk, root, plain, scope, own)
    return walk.isolated_if_blending(Group(children if node is plain else (node,) if node else (), matrix))
