"""Draws the two-sided sheet that measures a printer."""

from collections.abc import Iterator, Sequence

from generator.calibration.printers import load_printer
from generator.calibration.scales import DASH, LAST, MIDDLE, STEP, Scale, scales
from generator.choices import Flip
from generator.export.pdf import write_pdf
from generator.files import BUILT_IN, Files
from generator.scene import BLACK, Box, Colour, Group, Matrix, Node, Page, Path, Shape, Stroke
from generator.scene.geometry import Point
from generator.text import Span, TextStyle, Typesetter
from generator.units import INCH, POINT, Size

_GREY = Colour(0.45, 0.45, 0.45)
_TITLE = TextStyle(19 * POINT, weight=700)
_HEADING = TextStyle(12.5 * POINT, weight=700)
_BODY = TextStyle(10.5 * POINT)
_CODE = TextStyle(8.5 * POINT, ("monospace",))
_LABEL = TextStyle(7.5 * POINT, weight=500)
_PEN = STEP
"""As wide as a step, so that the line covers one dash and only touches the next."""
_AISLE = 17
"""Nothing else is printed this near an arm on either side, since it would show through onto the scales."""
_MARGIN = 12
_BANK_CARD = Size(53.98, 85.6)

_Paragraph = tuple[str, TextStyle]


def calibration_sheet(paper: Size, flip: Flip, printer: str | None = None) -> bytes:
    """With a `printer`, the back is corrected as a build's would be, so that the sheet tests the correction."""
    sheet = _Sheet(paper)
    back = Group(tuple(sheet.back(printer)))
    if printer is not None:
        back = Group((back,), load_printer(printer).matrix(paper))
    pages = [Page(paper, Group(tuple(sheet.front(flip)))), Page(paper, back)]
    return write_pdf(pages, title="printplay calibration", flip=flip)


def _line(start: Point, end: Point, width: float = 0.15, colour: Colour = BLACK) -> Shape:
    return Shape(Path.through([start, end]), stroke=Stroke(colour, width))


class _Sheet:
    def __init__(self, paper: Size) -> None:
        self._paper = paper
        self._scales = scales(paper)
        self._typesetter = Typesetter(Files(BUILT_IN))
        width, height = (side / 2 - _AISLE - _MARGIN for side in paper)
        lefts, tops = ((_MARGIN, side / 2 + _AISLE) for side in paper)
        self._quarters = [Box(x, y, width, height) for y in tops for x in lefts]

    def front(self, flip: Flip) -> Iterator[Node]:
        width, height = self._paper
        yield _line((width / 2, 4), (width / 2, height - 4), _PEN)
        yield _line((4, height / 2), (width - 4, height / 2), _PEN)
        first, second, third, fourth = self._quarters
        steps = [
            ("Line up your printer", _TITLE),
            ("Most printers put the back of a sheet a little out of place. This sheet measures by how much.", _BODY),
            ("1  Print both sides", _HEADING),
            (f"Use thin paper, at “Actual size” (100%), two-sided, and flip on the {flip} edge.", _BODY),
            ("Use the tray that you will use for cards. If you turn sheets by hand, do it the same way now.", _BODY),
        ]
        yield self._text(steps, first)
        steps = [
            ("2  Check the size", _HEADING),
            ("Lay a ruler or a bank card on the drawings below. If it does not match, the page was scaled: "
             "switch off “Fit to page” and print again.", _BODY),
            ("Then turn the sheet over.", _BODY),
        ]  # fmt: skip
        yield self._text(steps, second)
        yield self._lengthwise(self._ruler(), third)
        card = Box(-_BANK_CARD.height / 2, -_BANK_CARD.width / 2, *_BANK_CARD.turned())
        outline = Shape(Path.rectangle(card, 3.18), stroke=Stroke(BLACK, 0.2))
        yield self._lengthwise([outline, self._label("A bank card just covers this", _BODY, 0, 0)], fourth)

    def back(self, printer: str | None) -> Iterator[Node]:
        centre = Matrix.translation(self._paper.width / 2, self._paper.height / 2)
        yield Group(tuple(node for scale in self._scales for node in self._scale(scale)), centre)
        first, second, third, fourth = self._quarters
        steps = [
            ("3  Hold it to the light", _HEADING),
            ("Look at this side. A long line shows through each of the four scales. Find the dash that the line "
             "runs through, and copy its label.", _BODY),
            ("If the line falls between two, take either.", _BODY),
        ]  # fmt: skip
        yield self._text(steps, first)
        yield from self._example(second)
        yield self._text([("4  Write down the four labels", _HEADING)], third)
        for index, scale in enumerate(self._scales):
            box = Box(third.x + index % 2 * 34, third.y + 10 + index // 2 * 17, 30, 13)
            yield Shape(Path.rectangle(box, 2), stroke=Stroke(_GREY, 0.25))
            yield self._label(scale.letter, _TITLE, box.x + 6, box.centre[1])
        yield self._text(self._saving(printer), fourth)

    def _saving(self, printer: str | None) -> list[_Paragraph]:
        labels = "\N{NO-BREAK SPACE}".join(f"{scale.letter}__" for scale in self._scales)
        if printer is None:
            return [
                ("5  Save them", _HEADING),
                ("Choose a name, such as “home”, and type this on one line, with your labels:", _BODY),
                (f"printplay calibrate --save home {labels}", _CODE),
                ("From then on, build with:", _BODY),
                ("printplay build GAME --printer home", _CODE),
            ]
        name = f'"{printer}"' if " " in printer else printer
        return [
            ("5  Compare them", _HEADING),
            (f"This sheet is corrected for “{printer}”, so all four should be from {MIDDLE - 1} to {MIDDLE + 1}. "
             "If not, refine the correction by typing this on one line, with your labels:", _BODY),
            (f"printplay calibrate --printer {name} --save {name} {labels}", _CODE),
        ]  # fmt: skip

    def _scale(self, scale: Scale) -> Iterator[Node]:
        for number in range(LAST + 1):
            # Drawn upright, and turned about the dash for a scale that runs across.
            turn = Matrix.translation(*scale.dash(number)) @ Matrix.rotation(0 if scale.upright else -90)
            yield Group(self._dash(f"{scale.letter}{number}", 1 if number % 2 else -1), turn)
        x, y = (9, scale.distance - 36) if scale.upright else (scale.distance - 36, 9)
        yield self._label(scale.letter, _TITLE, x, y)

    def _dash(self, label: str, side: int) -> tuple[Node, ...]:
        leader = _line((side * 0.7, 0), (side * 2, 0), 0.1, _GREY)
        return _line((0, -DASH / 2), (0, DASH / 2), _PEN), leader, self._label(label, _LABEL, side * 4.7, 0)

    def _example(self, quarter: Box) -> Iterator[Node]:
        """Five dashes under a magnifying glass, with a letter that no scale has, so that nobody copies it."""
        nodes: list[Node] = [_line((0, -3.2 * DASH), (0, 3.2 * DASH), _PEN * 1.2, Colour(0.68, 0.68, 0.68))]
        for step in range(-2, 3):
            dash = self._dash(f"X{31 + step}", -1 if step % 2 else 1)
            nodes.append(Group(dash, Matrix.translation(step * STEP * 1.5, step * DASH)))
        nodes.append(Shape(Path.rectangle(Box(2, -1.45, 5.4, 2.9), 1.45), stroke=Stroke(BLACK, 0.1)))
        frame = Box(quarter.x, quarter.y, 62, 40)
        yield Shape(Path.rectangle(frame, 2), stroke=Stroke(_GREY, 0.25))
        yield Group(tuple(nodes), Matrix.translation(*frame.centre) @ Matrix.scaling(3.2))
        caption = "An example, enlarged: the line runs through the dash labelled X31."
        yield self._text([(caption, _BODY)], frame._replace(y=frame.bottom + 2))

    def _ruler(self) -> list[Node]:
        nodes: list[Node] = []
        for side, unit, count, major, name in ((-1, 1.0, 100, 10, "cm"), (1, INCH / 8, 32, 8, "inches")):
            base = side * 4
            nodes.append(_line((-50, base), (-50 + count * unit, base)))
            for tick in range(count + 1):
                x, length = -50 + tick * unit, 4.5 if tick % major == 0 else 3 if tick % (major // 2) == 0 else 1.8
                nodes.append(_line((x, base), (x, base + side * length)))
                if tick % major == 0:
                    nodes.append(self._label(str(tick // major), _BODY, x, base + side * 7.2))
            nodes.append(self._label(name, _BODY, 0, base + side * 12))
        return nodes

    def _lengthwise(self, nodes: Sequence[Node], quarter: Box) -> Group:
        turn = Matrix.rotation(-90 if quarter.height > quarter.width else 0)
        return Group(tuple(nodes), Matrix.translation(*quarter.centre) @ turn)

    def _label(self, text: str, style: TextStyle, x: float, y: float) -> Group:
        """Centred on (x, y)."""
        line = self._typesetter.lines([Span(text, style)], [])[0]
        return Group(line.nodes, Matrix.translation(x - line.width / 2, y + 0.32 * style.size))

    def _text(self, paragraphs: Sequence[_Paragraph], box: Box) -> Group:
        nodes: list[Node] = []
        y = box.y
        for text, style in paragraphs:
            y += 3 if nodes and style == _HEADING else 0
            for line in self._typesetter.lines([Span(text, style)], [], width=box.width, line_height=1.3):
                nodes.append(Group(line.nodes, Matrix.translation(box.x, y + line.above)))
                y += line.above + line.below
            y += 2
        return Group(tuple(nodes))
