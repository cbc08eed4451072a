"""Describes a face's template for the canvas: its nodes, and where each of them is drawn on one card."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

from generator.editing.description import describe_template
from generator.editing.errors import EditError
from generator.editing.templates.outline import TemplateOutline
from generator.faces import FaceRenderer
from generator.game.model import Card, Component, Game, Side
from generator.svg.element_boxes import ElementBox, element_boxes


class FaceQuery(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    deck: str
    card: int = 0
    side: Side = "front"

    def find(self, game: Game) -> tuple[Component, Card]:
        component = game.components.get(self.deck)
        if not component or not component.cards:
            raise EditError("that deck has no cards")
        return component, component.cards[max(0, min(self.card, len(component.cards) - 1))]


def canvas_data(game: Game, renderer: FaceRenderer | None, face: FaceQuery) -> dict[str, Any] | None:
    """None if that side has no template."""
    _, card = face.find(game)
    if not (name := card.front if face.side == "front" else card.back):
        return None
    described, outline = describe_template(game, name)
    own: list[ElementBox] = []
    if renderer:
        component, card = face.find(renderer.game)
        if not component.solid and (expanded := renderer.expanded(component, card, face.side)):
            source, svg = expanded
            size = component.size or renderer.page
            boxes = element_boxes(renderer.resolver, svg, source, size, back=face.side == "back")
            own = [box for box in boxes if box.place.file == source.name]
    places = [
        {"node": index, "box": box.box, "matrix": box.matrix, "parent": box.parent}
        for index, box in sorted(_matched(outline, own), key=lambda pair: pair[0])
    ]
    return described | {"places": places, "general": outline.canvas is None or outline.canvas.kind != "svg"}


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
