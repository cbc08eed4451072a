"""One edit of a game: the game as it was read, and the draft of its files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from generator.editing.draft import EditDraft
from generator.editing.errors import EditError
from generator.editing.formats.toml import TomlDocument
from generator.game.definition.tables import as_list
from generator.game.locate import GAME_FILE
from generator.game.model import TABLES, Component, Game
from generator.game.toml.file import value_at
from generator.game.toml.places import KeyPath
from generator.problems import quote


def component_path(component: Component) -> KeyPath:
    return TABLES[component.kind], component.name


@dataclass(frozen=True)
class GameEdit:
    game: Game
    draft: EditDraft
    notes: list[str] = field(default_factory=list)
    """What its author should be told."""

    def component(self, name: str) -> Component:
        if name not in self.game.components:
            raise EditError(f"the game no longer has {quote(name)}")
        return self.game.components[name]

    def encoding_of(self, component: Component) -> str | None:
        """Of its card files, if the game states it."""
        encoding: str | None = value_at(self.game.written, (*component_path(component), "encoding"))
        return encoding

    def game_file(self) -> TomlDocument:
        if self.game.bare:
            raise EditError("a card file on its own has only cards; make a game of it with `printplay new DIR --from`")
        return self.draft.toml(GAME_FILE)

    def set_keys(self, changes: Mapping[KeyPath, Any]) -> None:
        """In the game's own game.toml. None takes a key out, which in an extension brings back the base's."""
        self.draft.write_toml(self.game_file().set(changes))

    def inherited(self, path: KeyPath) -> Any:
        """What the base has at `path`, unless this game has removed it."""
        dotted = ".".join(map(str, path)) + "."
        if not self.game.base or any(dotted.startswith(f"{gone}.") for gone in self._removed()):
            return None
        return value_at(self.game.base.written, path)

    def remove_key(self, path: KeyPath) -> None:
        """So that the game no longer has it, whoever wrote it."""
        if self.inherited(path) is not None:
            self.set_keys({("remove",): [*self._removed(), ".".join(map(str, path))]})
        self.set_keys({path: None})

    def _removed(self) -> list[str]:
        return as_list(self.game_file().get("remove"))
