"""Finds a game's template, and saves changes to it. One that is not the game's own is copied at its first change."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Literal

from generator.editing.errors import EditError
from generator.editing.game_edit import GameEdit
from generator.editing.page_model import PageModel
from generator.editing.templates import properties, structure
from generator.editing.templates.bindings import Binding, Condition, TextBinding
from generator.editing.templates.outline import TemplateNode, TemplateOutline
from generator.editing.templates.structure import NewElement
from generator.files import BUILT_IN, Source
from generator.game.model import Game
from generator.problems import Refusal


class NodeChange(PageModel):
    """Only the keys that are given change."""

    attributes: Mapping[str, Binding | None] = {}
    words: TextBinding | None = None
    condition: Condition | Literal["always"] | None = None


def find_template(game: Game, name: str) -> Source:
    try:
        return game.files.find_template(name)
    except Refusal as refusal:
        raise EditError(refusal.problem.message) from None


def own_template_name(game: Game, source: Source) -> str:
    """The file that a change to it is saved in."""
    if source.is_built_in:
        return f"templates/{source.path.relative_to(BUILT_IN).as_posix()}"
    return game.files.local_name(source.name)


def change_node(edit: GameEdit, template: str, node: int, change: NodeChange) -> int:
    """Each of these names nodes by their index in the outline, and gives the index of the one that it was about."""

    def changed(outline: TemplateOutline) -> tuple[str, int]:
        if change.attributes:
            outline = TemplateOutline(properties.with_attributes(outline, outline.node(node), change.attributes))
        if change.words:
            outline = TemplateOutline(properties.with_words(outline, outline.node(node), change.words))
        if change.condition:
            condition = None if change.condition == "always" else change.condition
            outline = TemplateOutline(properties.with_condition(outline, outline.node(node), condition))
        return outline.text, outline.node(node).start

    return _save(edit, template, changed)


def add_node(edit: GameEdit, template: str, element: NewElement, parent: int | None, before: int | None) -> int:
    def added(outline: TemplateOutline) -> tuple[str, int]:
        outline = TemplateOutline(structure.with_canvas(outline.text))
        return structure.with_element(outline, element, _node(outline, parent), _node(outline, before))

    return _save(edit, template, added)


def move_node(
    edit: GameEdit, template: str, node: int, parent: int | None, before: int | None, change: NodeChange
) -> int:
    """What joins or leaves a stack is placed in another way, so `change` comes with the move."""

    def moved(outline: TemplateOutline) -> tuple[str, int]:
        return structure.with_node_moved(outline, outline.node(node), _node(outline, parent), _node(outline, before))

    return change_node(edit, template, _save(edit, template, moved), change)


def copy_nodes(edit: GameEdit, template: str, changes: Mapping[int, NodeChange]) -> list[int]:
    """None of the nodes is within another."""
    copies, added = [], 0
    for node, change in sorted(changes.items()):
        copy = _save(edit, template, partial(_copied, node + added))
        copies.append(change_node(edit, template, copy, change))
        added = copy - node
    return copies


def delete_nodes(edit: GameEdit, template: str, nodes: Iterable[int]) -> None:
    for node in sorted(set(nodes), reverse=True):
        _save(edit, template, partial(_deleted, node))


def _copied(node: int, outline: TemplateOutline) -> tuple[str, int]:
    return structure.with_copy(outline, outline.node(node))


def _deleted(node: int, outline: TemplateOutline) -> tuple[str, int]:
    return structure.without_node(outline, outline.node(node)), 0


def _node(outline: TemplateOutline, index: int | None) -> TemplateNode | None:
    return None if index is None else outline.node(index)


def _save(edit: GameEdit, template: str, change: Callable[[TemplateOutline], tuple[str, int]]) -> int:
    source = find_template(edit.game, template)
    name = own_template_name(edit.game, source)
    if not edit.game.files.is_own(source.name) and edit.draft.read(name) is None:
        edit.draft.write(name, edit.game.files.read_bytes(source))
    text, offset = change(TemplateOutline(edit.draft.text(name)))
    edit.draft.write_text(name, text)
    return next((index for index, node in enumerate(TemplateOutline(text).nodes) if node.start >= offset), 0)
