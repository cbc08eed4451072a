"""Changes a set of cards that `_each` makes, or writes its cards out one by one."""

from collections.abc import Mapping
from typing import Any

from generator.editing.card_files import CardPlace, card_file, own_place, read_only_reason
from generator.editing.errors import EditError
from generator.editing.field_types import plain_value
from generator.editing.game_edit import GameEdit
from generator.game.model import Component
from generator.game.toml.places import TomlOrigin


def combinations_entry(edit: GameEdit, deck: str, card: int) -> Any:
    """The entry that makes this card, as it is written."""
    component = edit.component(deck)
    place = _place_of_set(edit, component, card)
    assert isinstance(place.origin, TomlOrigin)
    return edit.draft.toml(place.file, edit.encoding_of(component)).get(*place.origin.path)


def set_combinations(edit: GameEdit, deck: str, card: int, entry: Mapping[str, Any]) -> None:
    """`entry` takes the place of the one that makes this card, with its lists under `_each`."""
    component = edit.component(deck)
    place = _place_of_set(edit, component, card)
    if not entry.get("_each") or not all(entry["_each"].values()):
        raise EditError("each list needs at least one value")
    assert isinstance(place.origin, TomlOrigin)
    encoding = edit.encoding_of(component)
    edit.draft.write_toml(edit.draft.toml(place.file, encoding).set({place.origin.path: dict(entry)}), encoding)


def separate_combinations(edit: GameEdit, deck: str, card: int) -> None:
    component = edit.component(deck)
    place = _place_of_set(edit, component, card)
    made = [each for each in component.cards if (own := own_place(edit.game, each)) and own[:2] == place[:2]]
    file = card_file(edit, component, place)
    file.add(place.slot, [plain_value(each.written) for each in made])
    file.remove([place.slot])


def _place_of_set(edit: GameEdit, component: Component, card: int) -> CardPlace:
    place = own_place(edit.game, component.cards[card]) if 0 <= card < len(component.cards) else None
    if not place or read_only_reason(edit.game, component, place) != "combination":
        raise EditError("that card is no longer one of a set")
    return place
