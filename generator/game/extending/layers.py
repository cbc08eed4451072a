"""A game's validated tables, merged with those of its bases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from generator.files import Files, Source
from generator.game.definition.keys import Definition, check_format, check_keys
from generator.game.definition.tables import as_list
from generator.game.extending.chain import GameFile
from generator.game.extending.tables import WrittenValue, first_written, merge_tables
from generator.game.locate import split_worksheet_name
from generator.game.model import TABLES
from generator.game.toml.places import KeyPath, TomlOrigin
from generator.problems import Problem, error


@dataclass(frozen=True)
class GameLayer:
    """One game of a chain of extensions. `values` and `definition` include what it inherits; `own` does not."""

    own: GameFile
    values: dict[str, Any]
    definition: Definition
    files: Files
    base: "GameLayer | None"
    inherited: frozenset[KeyPath]
    """The components that it takes from its base, each as its table and name."""

    def find(self, name: str, origin: TomlOrigin, what: str = "file") -> Source:
        """The card file or document that is named at `origin`, by this game or by one of its bases.

        An extension's file takes the place of its base's of the same name, unless the extension names that file in
        its own game.toml: two games may each have a cards.csv of their own.
        """
        text, layer, start = first_written(origin).text, self, self
        while layer.base and layer.own.origin.text is not text:
            if _plain_path(name) in layer._named_files:
                start = layer.base
            layer = layer.base
        return start.files.find(name, what=what)

    @cached_property
    def _named_files(self) -> set[str]:
        return set(map(_plain_path, _file_names(self.own.values)))


def build_layers(chain: Sequence[GameFile], files: Files, problems: list[Problem]) -> list[GameLayer]:
    """The innermost base comes first, and the game that was asked for last."""
    layers: list[GameLayer] = []
    for depth, own in reversed(list(enumerate(chain))):
        check_format(own.values.get("format"), own.origin)
        base, values, origin, inherited = layers[-1] if layers else None, own.values, own.origin, frozenset[KeyPath]()
        if base:
            below = WrittenValue(base.values, base.definition.origin)
            values, origin, inherited = merge_tables(below, WrittenValue(values, origin), problems)
        elif "remove" in values:
            message, hint = 'only a game with "extends" has anything to remove', "name its base, or delete this line"
            problems.append(error("conflicting-keys", message, origin.place("remove"), hint=hint))
        definition = check_keys(values, origin, problems)
        folders = [each.folder for each in chain[depth:]]
        layers.append(GameLayer(own, values, definition, files.within(folders), base, inherited))
    return layers


def _file_names(values: dict[str, Any]) -> Iterator[str]:
    groups = [group for key in TABLES.values() if isinstance(group := values.get(key), dict)]
    for table in (values.get("rules"), values.get("reference"), *(each for group in groups for each in group.values())):
        for key in ("source", "add"):
            if isinstance(table, dict) and isinstance(table.get(key), str | list):
                yield from map(str, as_list(table[key]))


def _plain_path(name: str) -> str:
    return split_worksheet_name(name)[0].replace("\\", "/").removeprefix("./")
