"""Every edit that the page can ask for, as checked values. Each names itself for undo, and applies itself."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal

from pydantic import ConfigDict, Field, JsonValue, StrictInt, StrictStr

from generator.editing import cards, combinations, components, documents, fields, settings
from generator.editing.conversion import convert_deck
from generator.editing.field_types import PageValue
from generator.editing.game_edit import GameEdit
from generator.editing.page_model import PageModel
from generator.editing.templates import changing
from generator.editing.templates.changing import NodeChange
from generator.editing.templates.structure import NewElement
from generator.game.model import FieldType, Side

_Path = Annotated[tuple[StrictStr | StrictInt, ...], Field(min_length=1, max_length=12)]
_Indexes = Annotated[list[int], Field(min_length=1)]
_Label = Annotated[str, Field(max_length=200)]


class _Action(PageModel):
    label: ClassVar[str]

    @abstractmethod
    def apply(self, edit: GameEdit) -> object:
        """Gives whatever the page needs to find what was made."""


class _OnDeck(_Action):
    deck: str


class SetCards(_OnDeck):
    label = "the change to a card"
    type: Literal["set-cards"]
    changes: dict[int, dict[str, PageValue]] = Field({})
    added: list[dict[str, PageValue]] = Field([])

    def apply(self, edit: GameEdit) -> None:
        cards.set_cards(edit, self.deck, self.changes, self.added)


class SetFocus(_OnDeck):
    label = "the picture's position"
    type: Literal["set-focus"]
    card: int
    field: Annotated[str, Field(pattern=r"_focus$")]
    value: _Label

    def apply(self, edit: GameEdit) -> None:
        cards.set_focus(edit, self.deck, self.card, self.field, self.value)


class AddCard(_OnDeck):
    label = "adding a card"
    type: Literal["add-card"]
    after: int | None = None

    def apply(self, edit: GameEdit) -> int:
        return cards.add_card(edit, self.deck, self.after)


class DuplicateCards(_OnDeck):
    label = "duplicating cards"
    type: Literal["duplicate-cards"]
    cards: _Indexes

    def apply(self, edit: GameEdit) -> int:
        return cards.duplicate_cards(edit, self.deck, self.cards)


class DeleteCards(_OnDeck):
    label = "deleting cards"
    type: Literal["delete-cards"]
    cards: _Indexes

    def apply(self, edit: GameEdit) -> None:
        cards.delete_cards(edit, self.deck, self.cards)


class ReorderCards(_OnDeck):
    label = "the new order of cards"
    type: Literal["reorder-cards"]
    order: _Indexes

    def apply(self, edit: GameEdit) -> None:
        cards.reorder_cards(edit, self.deck, self.order)


class SetCombinations(_OnDeck):
    label = "the change to a set of cards"
    type: Literal["set-combinations"]
    card: int
    each: dict[str, list[JsonValue]]
    shared: dict[str, JsonValue]

    def apply(self, edit: GameEdit) -> None:
        combinations.set_combinations(edit, self.deck, self.card, _without_nulls({**self.shared, "_each": self.each}))


class SeparateCombinations(_OnDeck):
    label = "making cards separate"
    type: Literal["separate-combinations"]
    card: int

    def apply(self, edit: GameEdit) -> None:
        combinations.separate_combinations(edit, self.deck, self.card)


class ConvertDeck(_OnDeck):
    label = "converting the deck"
    type: Literal["convert-deck"]

    def apply(self, edit: GameEdit) -> list[str]:
        return convert_deck(edit, self.deck)


class FieldDeclaration(PageModel):
    model_config = ConfigDict(extra="allow")
    type: FieldType


class SaveField(_OnDeck):
    """With no `name`, the field is new."""

    label = "the change to a field"
    type: Literal["save-field"]
    name: str | None = None
    heading: _Label | None = None
    declaration: FieldDeclaration

    def apply(self, edit: GameEdit) -> str:
        declaration = self.declaration.model_dump(exclude_none=True)
        if self.name is None:
            return fields.add_field(edit, self.deck, self.heading or "", declaration)
        fields.declare_field(edit, self.deck, self.name, declaration)
        return self.name if self.heading is None else fields.rename_field(edit, self.deck, self.name, self.heading)


class DeleteField(_OnDeck):
    label = "deleting a field"
    type: Literal["delete-field"]
    name: str

    def apply(self, edit: GameEdit) -> None:
        fields.delete_field(edit, self.deck, self.name)


class ReorderFields(_OnDeck):
    label = "the new order of fields"
    type: Literal["reorder-fields"]
    names: list[str]

    def apply(self, edit: GameEdit) -> None:
        fields.reorder_fields(edit, self.deck, self.names)


class AddComponent(_Action):
    label = "adding a component"
    type: Literal["add-component"]
    kind: components.NewKind
    title: _Label
    size: _Label = "poker"
    starter: str | None = None

    def apply(self, edit: GameEdit) -> str:
        return components.add_component(edit, self.kind, self.title, self.size, self.starter)


class DuplicateComponent(_OnDeck):
    label = "duplicating a component"
    type: Literal["duplicate-component"]

    def apply(self, edit: GameEdit) -> str:
        return components.duplicate_component(edit, self.deck)


class MoveComponent(_OnDeck):
    label = "the new order of components"
    type: Literal["move-component"]
    by: Literal[-1, 1]

    def apply(self, edit: GameEdit) -> None:
        components.move_component(edit, self.deck, self.by)


class ChooseLook(_OnDeck):
    label = "the new look"
    type: Literal["choose-look"]
    side: Side
    template: str | None = None
    layout: str | None = None

    def apply(self, edit: GameEdit) -> None:
        components.choose_look(edit, self.deck, self.side, self.template, self.layout)


class SetSetting(_Action):
    label = "the change to a setting"
    type: Literal["set"]
    path: _Path
    value: JsonValue

    def apply(self, edit: GameEdit) -> None:
        settings.set_setting(edit, self.path, _without_nulls(self.value))


class RemoveSetting(_Action):
    label = "the deletion"
    type: Literal["remove"]
    path: _Path

    def apply(self, edit: GameEdit) -> None:
        settings.remove_setting(edit, self.path)


class RenameSetting(_Action):
    label = "the new name"
    type: Literal["rename"]
    path: _Path
    key: _Label

    def apply(self, edit: GameEdit) -> None:
        settings.rename_setting(edit, self.path, self.key)


class SetDocument(_Action):
    label = "the change to the rules"
    type: Literal["set-document"]
    file: str
    text: str

    def apply(self, edit: GameEdit) -> None:
        documents.set_document(edit, self.file, self.text)


class AddRules(_Action):
    label = "adding rules"
    type: Literal["add-rules"]

    def apply(self, edit: GameEdit) -> str:
        return documents.start_rules(edit)


class _OnTemplate(_Action):
    template: str


class ChangeNodes(_OnTemplate):
    label = "the change to the design"
    type: Literal["change-nodes"]
    changes: dict[int, NodeChange]

    def apply(self, edit: GameEdit) -> None:
        for node, change in self.changes.items():
            changing.change_node(edit, self.template, node, change)


class AddNode(_OnTemplate):
    label = "adding to the design"
    type: Literal["add-node"]
    element: NewElement
    parent: int | None = None
    before: int | None = None

    def apply(self, edit: GameEdit) -> int:
        return changing.add_node(edit, self.template, self.element, self.parent, self.before)


class MoveNode(_OnTemplate):
    label = "the new order of layers"
    type: Literal["move-node"]
    node: int
    parent: int | None = None
    before: int | None = None
    change: NodeChange = NodeChange()

    def apply(self, edit: GameEdit) -> int:
        return changing.move_node(edit, self.template, self.node, self.parent, self.before, self.change)


class CopyNodes(_OnTemplate):
    """Each change is made to the copy."""

    label = "duplicating a layer"
    type: Literal["copy-nodes"]
    changes: dict[int, NodeChange]

    def apply(self, edit: GameEdit) -> list[int]:
        return changing.copy_nodes(edit, self.template, self.changes)


class DeleteNodes(_OnTemplate):
    label = "deleting a layer"
    type: Literal["delete-nodes"]
    nodes: _Indexes

    def apply(self, edit: GameEdit) -> None:
        changing.delete_nodes(edit, self.template, self.nodes)


EditAction = Annotated[
    SetCards | SetFocus | AddCard | DuplicateCards | DeleteCards | ReorderCards | ConvertDeck
    | SetCombinations | SeparateCombinations | SaveField | DeleteField | ReorderFields
    | AddComponent | DuplicateComponent | MoveComponent | ChooseLook
    | SetSetting | RemoveSetting | RenameSetting | SetDocument | AddRules
    | ChangeNodes | AddNode | MoveNode | CopyNodes | DeleteNodes,
    Field(discriminator="type"),
]  # fmt: skip


def _without_nulls(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_without_nulls(item) for item in value if item is not None]
    return value
