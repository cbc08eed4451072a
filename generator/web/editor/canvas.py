"""Describes a face's template for the canvas: its nodes, and where each of them is drawn on one card."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from generator.editing.description import describe_template
from generator.editing.errors import EditError
from generator.editing.page_model import PageModel
from generator.editing.templates.outline import TemplateOutline
from generator.faces import Face, FaceRenderer
from generator.faces.nets.solids import draw_solid
from generator.game.model import Card, Component, Game, Side
from generator.scene import Box, Group, Path
from generator.scene.fingerprint import Fingerprints
from generator.svg.element_boxes import ElementBox, element_boxes
from generator.units import Size
from generator.web.pictures import PictureSubject, face_subject
from generator.web.state import face_data


class FaceQuery(PageModel):
    deck: str
    card: int = 0
    side: Side = "front"
    panel: Annotated[int, Field(ge=0)] = 0
    """Which face of a die, or which side of a box."""

    def find(self, game: Game) -> tuple[Component, Card]:
        component = game.components.get(self.deck)
        if not component or not component.cards:
            raise EditError("that deck has no cards")
        return component, component.cards[max(0, min(self.card, len(component.cards) - 1))]


class _Panel(NamedTuple):
    size: Size
    values: dict[str, Any]
    """What its template sees, besides the card."""

    @property
    def name(self) -> int | str:
        """As a `Condition` names it."""
        name: int | str = self.values.get("number") or self.values["panel"].lookup("name")
        return name


def canvas_data(
    game: Game, renderer: FaceRenderer | None, face: FaceQuery, keep_picture: Callable[[PictureSubject], PictureSubject]
) -> dict[str, Any] | None:
    """None if that side has no template. A die or a box is shown a panel at a time, so that comes with its picture."""
    _, card = face.find(game)
    if not (name := card.front if face.side == "front" else card.back):
        return None
    described, outline = describe_template(game, name)
    own: list[ElementBox] = []
    if renderer:
        component, card = face.find(renderer.game)
        panels = _panels(renderer, component)
        size, values = panels[face.panel % len(panels)]
        if expanded := renderer.expanded(component, card, face.side, **values):
            source, svg = expanded
            boxes = element_boxes(renderer.resolver, svg, source, size, back=face.side == "back")
            own = [box for box in boxes if box.place.file == source.name]
            if component.solid:
                scene, _ = renderer.resolver.face(svg.lstrip(), source, size, [])
                subject = face_subject(Face(scene, size, Path.rectangle(Box(0, 0, *size))), Fingerprints())
                described |= {"panels": [it.name for it in panels], "picture": face_data(keep_picture(subject), False)}
    places = [
        {"node": index, "box": box.box, "matrix": box.matrix, "parent": box.parent}
        for index, box in sorted(_matched(outline, own), key=lambda pair: pair[0])
    ]
    return described | {"places": places, "general": outline.canvas is None or outline.canvas.kind != "svg"}


def _panels(renderer: FaceRenderer, component: Component) -> list[_Panel]:
    """A flat piece has one."""
    if not component.solid:
        return [_Panel(component.size or renderer.page, {})]
    panels = []

    def note(size: Size, **values: Any) -> Group:
        panels.append(_Panel(size, values))
        return Group(())

    draw_solid(component, renderer.page, renderer.views, renderer.typesetter, note)
    return panels


def _matched(outline: TemplateOutline, boxes: Sequence[ElementBox]) -> Iterator[tuple[int, ElementBox]]:
    """A drawn element knows only its line. Several of a kind on one line are told apart by their order."""
    written: dict[tuple[int | None, str], list[int]] = {}
    line, counted = 1, 0
    for index, node in enumerate(outline.nodes):
        line, counted = line + outline.text.count("\n", counted, node.start), node.start
        written.setdefault((line, "use" if node.kind == "icon" else node.kind), []).append(index)
    drawn: dict[tuple[int | None, str], list[ElementBox]] = {}
    for box in boxes:
        drawn.setdefault((box.place.line, box.tag), []).append(box)
    for key, group in drawn.items():
        indexes = written.get(key, [])
        if indexes and len(group) % len(indexes) == 0:
            yield from zip(indexes * (len(group) // len(indexes)), group, strict=True)
