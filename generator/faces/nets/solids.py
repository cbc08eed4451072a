"""Draws the face of a piece that is folded from a net."""

from collections.abc import Callable

from generator.faces.face import Face
from generator.faces.nets.box import HALVES, box_net, notch_radius, panel_sizes
from generator.faces.nets.die import die_net
from generator.faces.nets.net import Net, Ring, with_panel_art
from generator.game.model import Component, Game, TuckBox
from generator.scene import Box, Group, Matrix, Path
from generator.templating.sandbox.values import View
from generator.templating.views import Views
from generator.text import Span, TextStyle, Typesetter
from generator.units import Size

_LABEL = TextStyle(2.8, weight=700)


def draw_solid(
    component: Component, page: Size, views: Views, typesetter: Typesetter, draw: Callable[..., Group]
) -> Face:
    """`draw` takes a panel's size, and whatever else its template should see."""
    assert component.solid and component.size
    if isinstance(component.solid, TuckBox):
        return _draw_box(component.solid, page, views.model, typesetter, draw)
    size, entries = component.size, views.plain(component.solid.faces)
    panels = tuple(_panel(draw(size, face=entry, number=n), size) for n, entry in enumerate(entries, 1))
    return _face_of_net(die_net(size.width, component.solid.sticker), panels)


def _draw_box(box: TuckBox, page: Size, game: Game, typesetter: Typesetter, draw: Callable[..., Group]) -> Face:
    def panel(name: str, size: Size) -> Face:
        notch = notch_radius(box) if name == "back" else 0
        values = {"name": name, "width": round(size.width, 2), "height": round(size.height, 2), "notch": notch}
        return _panel(draw(size, panel=View("the panel", values)), size)

    panels = tuple(panel(name, size) for name, size in panel_sizes(box).items())
    net = box_net(box)
    whole = _face_of_net(net, panels, _label(typesetter, game.say("Glue"), net.tabs[0]))
    if min(net.size) <= min(page) and max(net.size) <= max(page):
        return whole
    parts = []
    for number, walls in enumerate(HALVES, 1):
        net = box_net(box, walls)
        glue = _label(typesetter, game.say("Glue inside part {number}", number=3 - number), net.tabs[0])
        name = _label(typesetter, game.say("Part {number} of 2", number=number), net.flaps[0])
        parts.append(_face_of_net(net, panels, glue, name))
    return whole._replace(parts=tuple(parts))


def _panel(scene: Group, size: Size) -> Face:
    return Face(scene, size, Path.rectangle(Box(0, 0, *size)))


def _face_of_net(net: Net, panels: tuple[Face, ...], *labels: Group) -> Face:
    scene = with_panel_art(net, [panel.scene for panel in panels])
    return Face(Group((scene, *labels)) if labels else scene, net.size, net.outline, net=net, panels=panels)


def _label(typesetter: Typesetter, words: str, flap: Ring) -> Group:
    """Along the middle of a flap, where the finished box hides it."""
    room = Box.around(flap)
    lines = typesetter.lines([Span(" ".join(words.split()), _LABEL)], [])
    if not lines or not lines[0].width:
        return Group(())
    line = lines[0]
    turn = Matrix.rotation(90 if room.height > room.width else 0)
    shrink = Matrix.scaling(min(1, 0.8 * max(room.width, room.height) / line.width))
    centred = Matrix.translation(-line.width / 2, _LABEL.size * 0.3)
    return Group(tuple(line.nodes), Matrix.translation(*room.centre) @ turn @ shrink @ centred)
