"""The strip that folds into a standee: its two sides head to head, with a flap at each end for the base."""

from generator.bleed.sampling import SAMPLE_DEPTH, ColourSampler
from generator.faces.face import Face
from generator.faces.nets.net import Net, Panel, fold_lines
from generator.game.model import Component
from generator.scene import Box, Clip, Colour, Group, Node, Path, Shape
from generator.units import Size

_SAMPLES = 7


def printed_size(component: Component, face: Face) -> Size:
    """What a face takes up on paper, which for a standee is its whole strip."""
    return _strip_size(face.size, component.standee.base) if component.standee else face.size


def _strip_size(side: Size, base: float) -> Size:
    return Size(side.width, round(2 * (side.height + base), 6))


def standee_strip(front: Face, back: Face, base: float, bleed: float) -> Face:
    """The back is upside down above the front, so that it is upright once folded. Both may paint `bleed` around."""
    size = width, height = front.size
    panels = Panel(0, size, Box(0, base + height, *size)), Panel(1, size, Box(0, base, *size), 180)
    flaps = tuple(Box(0, y, width, base).corners() for y in (0, base + 2 * height) if base)
    net = Net(_strip_size(size, base), panels, (), flaps)
    halves = (
        Group(_with_flap(face, base, bleed), panel.matrix) for face, panel in zip((front, back), panels, strict=True)
    )
    outline = Path.rectangle(Box(0, 0, *net.size))
    return Face(Group((*halves, *fold_lines(net))), net.size, outline, net=net, panels=(front, back))


def _with_flap(face: Face, base: float, bleed: float) -> tuple[Node, ...]:
    """One side, which stops at the fold above it. Its flap takes the colour of its lower edge."""
    width, height = face.size
    window = Box(-bleed, 0, width + 2 * bleed, height + (0 if base else bleed))
    side = Group((face.scene,), clip=Clip(Path.rectangle(window)))
    if not base:
        return (side,)
    # It starts a little under the side, so that no hairline of paper shows between them.
    flap = Box(-bleed, height - 0.05, window.width, base + bleed + 0.05)
    return Shape(Path.rectangle(flap), _lower_edge_colour(face)), side


def _lower_edge_colour(face: Face) -> Colour:
    """The middle one in lightness of several, so that a figure's feet do not colour the whole base."""
    sampler, (width, height) = ColourSampler(face.scene), face.size
    found = [sampler.colour(width * (step + 0.5) / _SAMPLES, height - SAMPLE_DEPTH) for step in range(_SAMPLES)]
    return sorted(found, key=lambda colour: sum(colour[:3]))[_SAMPLES // 2]
