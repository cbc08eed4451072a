"""Draws rules, bullets, numbered discs and the backgrounds of boxes."""

from generator.problems import Place
from generator.rulebook.layout.design import DocumentDesign
from generator.rulebook.layout.text_setter import TextSetter
from generator.rulebook.strips import ColumnPart, StripBackground
from generator.scene import WHITE, Box, Colour, Node, Path, Shape, Stroke

HAIRLINE = 0.2


def rule(x: float, y: float, width: float, colour: Colour, weight: float = HAIRLINE) -> Shape:
    return Shape(Path.through([(x, y), (x + width, y)]), stroke=Stroke(colour, weight))


def diamond(x: float, y: float, radius: float, colour: Colour, *, hollow: bool = False) -> Shape:
    path = Path.through([(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)], closed=True)
    return Shape(path, stroke=Stroke(colour, HAIRLINE)) if hollow else Shape(path, colour)


def underline(design: DocumentDesign, measure: ColumnPart) -> tuple[Node, ...]:
    """Under a main heading: a rule that ends in a diamond."""
    y = radius = design.em * 0.2
    length = measure.width - 2.6 * radius
    end = diamond(measure.x + measure.width - radius, y, radius, design.accent)
    return rule(measure.x, y, length, design.accent, 0.28), end


def divider(design: DocumentDesign, measure: ColumnPart) -> tuple[Node, ...]:
    middle, em = measure.x + measure.width / 2, design.em
    return tuple(
        diamond(middle + step * em, em / 2, em * (0.14 if step else 0.22), design.accent) for step in (-1, 0, 1)
    )


def badge(number: str, radius: float, setter: TextSetter, place: Place) -> tuple[Node, ...]:
    """A number in a disc centred on (0, 0). Past two digits the disc stretches to the right."""
    design = setter.design
    stretch = max(0, len(number) - 2) * radius * 0.7
    disc = Path.rectangle(Box(-radius, -radius, 2 * radius + stretch, 2 * radius), radius)
    role = design.body.changed(scale=radius * 1.4 / design.em, weight=700, fill=WHITE)
    numeral = setter.centred(number, role, stretch / 2, 0, place)
    return Shape(disc, stroke=Stroke(WHITE, radius / 4)), Shape(disc, design.accent), numeral


def draw_background(background: StripBackground, top: float, bottom: float) -> list[Node]:
    box = Box(background.x, top, background.width, bottom - top)
    nodes: list[Node] = []
    if background.fill or background.edge:
        edge = background.edge and Stroke(background.edge, 0.25)
        nodes.append(Shape(Path.rectangle(box, background.radius), background.fill, edge))
    if background.bar:
        nodes.append(Shape(Path.rectangle(box._replace(width=0.9)), background.bar))
    return nodes
