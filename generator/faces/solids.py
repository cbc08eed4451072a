"""A component that is folded from a net, and a way to draw its panels, in; its face out."""

from collections.abc import Callable

from generator.faces.die import die_net
from generator.faces.face import Face
from generator.faces.net import dress
from generator.faces.views import Views
from generator.game.model import Component
from generator.scene import Box, Group, Path
from generator.units import Size


def draw_solid(component: Component, page: Size, views: Views, draw: Callable[..., Group]) -> Face:
    """`draw` takes a panel's size, and whatever else its template should see."""
    assert component.solid and component.size
    size, entries = component.size, views.plain(component.solid.faces)
    square = Path.rectangle(Box(0, 0, *size))
    panels = tuple(Face(draw(size, face=entry, number=n), size, square) for n, entry in enumerate(entries, 1))
    net = die_net(size.width, component.solid.sticker)
    return Face(dress(net, [panel.scene for panel in panels]), net.size, net.outline, net=net, panels=panels)
