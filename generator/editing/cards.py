"""Changes, adds, copies, reorders and deletes a deck's cards. A change to a base's card is saved as a patch."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from generator.editing.card_files import CardPlace, CardValues, card_file, first_card_file, own_place, read_only_reason
from generator.editing.errors import EditError
from generator.editing.field_types import PageValue, cell_value, field_types, plain_value, toml_value
from generator.editing.game_edit import GameEdit, component_path
from generator.game.decks.entries import RowOrigin
from generator.game.decks.fields import split_cell
from generator.game.ids import plain_id
from generator.game.model import Card, ChangedOrigin, Component, Field, Game, Reference
from generator.problems import quote

TypedCard = Mapping[str, PageValue]
_Changes = dict[tuple[Component, int], dict[str, Any]]


def set_cards(edit: GameEdit, deck: str, changes: Mapping[int, TypedCard], added: Sequence[TypedCard] = ()) -> None:
    """`changes` go by a card's index in the deck. `added` go after the last card."""
    component = edit.component(deck)
    types = field_types(edit.game, component)
    if added:
        _add(edit, component, None, [_typed(card, types) for card in added])
    wanted: _Changes = {(component, index): _typed(card, types) for index, card in changes.items()}
    for (_, index), values in list(wanted.items()):
        if values.keys() & {"name", "id"}:
            for key, fields in _followed_references(edit.game, component, _card(component, index), values):
                wanted[key] = fields | wanted.get(key, {})
    for part in dict.fromkeys(part for part, _ in wanted):
        _set(edit, part, {_card(part, index): values for (each, index), values in wanted.items() if each is part})


def set_focus(edit: GameEdit, deck: str, card: int, field: str, focus: str) -> None:
    """Says where a card's picture is cropped, in a field that the deck gains if it lacks it."""
    component = edit.component(deck)
    if component.schema is not None and field not in component.schema:
        edit.set_keys({(*component_path(component), "fields", field): "text"})
    _set(edit, component, {_card(component, card): {field: focus or None}})


def add_card(edit: GameEdit, deck: str, after: int | None) -> int:
    """Each of these gives the index of the card that it makes."""
    component = edit.component(deck)
    return _add(edit, component, after, [{"name": _free_name("New card", _names(component))}])


def duplicate_cards(edit: GameEdit, deck: str, indexes: Sequence[int]) -> int:
    component = edit.component(deck)
    taken, copies = _names(component), []
    for card in (_card(component, index) for index in indexes):
        copy = {key: plain_value(value) for key, value in card.written.items() if key != "id"}
        if card.name:
            copy["name"] = _free_name(f"{card.name} copy", taken)
            taken.add(plain_id(copy["name"]))
        copies.append(copy or {"count": 1})
    return _add(edit, component, max(indexes), copies)


def delete_cards(edit: GameEdit, deck: str, indexes: Sequence[int]) -> None:
    """A base's card stays, with a count of 0."""
    component = edit.component(deck)
    cards = [_card(component, index) for index in dict.fromkeys(indexes)]
    own = {card: place for card in cards if (place := own_place(edit.game, card)) and not place.patch}
    if len(own) == len(component.cards):
        raise EditError("a deck needs at least one card; delete the deck itself instead")
    _check_writable(edit.game, component, own.values())
    _set(edit, component, {card: {"count": 0} for card in cards if card not in own}, drops_patches=False)
    for places in _by_file(list(own.values())):
        card_file(edit, component, places[0]).remove([place.slot for place in places])


def reorder_cards(edit: GameEdit, deck: str, order: Sequence[int]) -> None:
    """`order` lists the cards' present indexes. A card moves only among those of its own file."""
    component = edit.component(deck)
    if sorted(order) != list(range(len(component.cards))):
        raise EditError("the deck's cards have changed; try again")
    places = [own_place(edit.game, card) for card in component.cards]
    moves = [(places[now], places[was]) for now, was in enumerate(order) if now != was]
    if not all(to and source and to.file == source.file and not (to.patch or source.patch) for to, source in moves):
        raise EditError("a card can move only among the cards of its own file, and a base's cards keep their order")
    for group in _by_file([to for to, _ in moves if to]):
        slots = [place.slot for place in group]
        sources = [source.slot for _, source in moves if source and source.file == group[0].file]
        _check_writable(edit.game, component, group)
        card_file(edit, component, group[0]).reorder(slots, [slots.index(slot) for slot in sources])


def _card(component: Component, index: int) -> Card:
    if not 0 <= index < len(component.cards):
        raise EditError("that card is no longer there")
    return component.cards[index]


def _typed(card: TypedCard, types: Mapping[str, Field | None]) -> dict[str, Any]:
    values = {}
    for key, typed in card.items():
        if not (field := types.get(key)):
            raise EditError(f"the field {quote(key)} cannot be changed here")
        values[key] = toml_value(split_cell(typed) if field.many and isinstance(typed, str) else typed, field)
    return values


def _names(component: Component) -> set[str]:
    return {name for card in component.cards for name in (card.id, plain_id(card.name))}


def _free_name(name: str, taken: set[str]) -> str:
    names = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(each for each in names if plain_id(each) not in taken)


def _check_writable(game: Game, component: Component, places: Iterable[CardPlace]) -> None:
    """`card_file` refuses whole files that are read-only."""
    for place in places:
        if read_only_reason(game, component, place) == "combination":
            raise EditError("this card is one of a set; change the set, or make its cards separate")


def _by_file(places: Sequence[CardPlace]) -> list[list[CardPlace]]:
    return [[place for place in places if place.file == file] for file in dict.fromkeys(it.file for it in places)]


def _set(
    edit: GameEdit, component: Component, changes: Mapping[Card, CardValues], *, drops_patches: bool = True
) -> None:
    by_place: list[tuple[CardPlace, CardValues]] = []
    new_patches, emptied = [], []
    for card, values in changes.items():
        place = own_place(edit.game, card)
        if place is None or place.patch:
            values = _patch(edit.game, component, card, values)
        if place is None:
            new_patches += [{"id": card.id, **values}] if any(it is not None for it in values.values()) else []
        elif drops_patches and place.patch and _is_emptied(card, place, values):
            emptied.append(place)
        else:
            _check_writable(edit.game, component, [place])
            by_place.append((place, values))
    for places in _by_file([place for place, _ in by_place]):
        in_file = {place.slot: values for place, values in by_place if place.file == places[0].file}
        card_file(edit, component, places[0]).set(in_file)
    for places in _by_file(emptied):
        card_file(edit, component, places[0]).remove([place.slot for place in places])
    if new_patches:
        card_file(edit, component, None).add(None, new_patches)


def _patch(game: Game, component: Component, card: Card, values: CardValues) -> dict[str, Any]:
    """Only what differs from the base's card. A field is cleared by a blank value, since a missing one is inherited."""
    if "id" in values:
        raise EditError("a base's card keeps its id")
    assert game.base
    base = next((each.written for each in game.base.components[component.name].cards if each.id == card.id), {})
    patch = {}
    for key, value in values.items():
        inherited = plain_value(base.get(key, 1 if key == "count" else None))
        blank = [] if isinstance(inherited, list) else ""
        # A table's cell is text, whatever the field's type.
        patch[key] = None if cell_value(value) == cell_value(inherited) else blank if value is None else value
    # A patch may have found its card by name.
    return {"id": card.id, **patch} if patch.get("name") is not None else patch


def _is_emptied(card: Card, place: CardPlace, values: CardValues) -> bool:
    assert isinstance(card.origin, ChangedOrigin)
    left = {key for key in {*card.origin.keys, *values} if values.get(key, True) is not None}
    return not left - {"id"} and not isinstance(place.origin, RowOrigin)


def _add(edit: GameEdit, component: Component, after: int | None, cards: Sequence[CardValues]) -> int:
    """After the card `after` if it is this game's own, and else after the last that is."""
    places = {index: own_place(edit.game, card) for index, card in enumerate(component.cards)}
    own = {index: place for index, place in places.items() if place and not place.patch}
    if not own:
        first_card_file(edit, component).add(None, cards)
        return len(component.cards)
    place = own.get(-1 if after is None else after) or own[max(own)]
    last = max(index for index, other in own.items() if other[:2] == place[:2])
    card_file(edit, component, place).add(place.slot, cards)
    return last + 1


def _followed_references(
    game: Game, component: Component, card: Card, values: CardValues
) -> Iterator[tuple[tuple[Component, int], dict[str, Any]]]:
    """The changes by which other cards go on referring to a card whose name or id changes."""
    own, target = own_place(game, card), Reference(component.name, card.id)
    name = str(values.get("name", card.name) or "")
    kept_id = values.get("id", card.written.get("id")) if own and not own.patch else card.id
    spelling = str(kept_id or name)
    for part in game.components.values():
        for index, other in enumerate(part.cards):
            for key, value in other.fields.items():
                items = (value,) if isinstance(value, Reference) or not isinstance(value, tuple) else value
                if target not in items or key not in other.written:
                    continue
                if not spelling or (not kept_id and plain_id(name) in _names(component) - {card.id}):
                    raise EditError("other cards refer to this one, so it needs a name that no other card has")
                written = other.written[key]
                old = list(written) if isinstance(written, list | tuple) else split_cell(str(written))
                old = [written] if items is not value else old
                new = [spelling if item == target else was for item, was in zip(items, old, strict=False)]
                if new != old:
                    yield (part, index), {key: new if items is value else new[0]}
