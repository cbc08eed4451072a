"""Writes the first game.toml of a game that extends another."""

import os
from collections.abc import Iterator
from pathlib import Path

from generator.files import BUNDLED_GAMES
from generator.game import Card, Component, Game, Reference, Value, read
from generator.game.locate import GAME_FILE
from generator.game.model import TABLES
from generator.game.toml.spelling import spell_key, spell_pair, spell_value
from generator.importing.folder import write_new_file
from generator.problems import GameError, UsageError, errors, quote

_MOST_THEME_KEYS = 3


def start_extension(folder: Path, base: str, title: str) -> Game:
    """Writes a game.toml that changes nothing yet, with examples from the base in its comments. Returns the base.

    Raises `GameError` if the base has errors, and `UsageError` if it cannot be extended from `folder`.
    """
    game = read(base)
    if game.bare:
        raise UsageError(f"only a game can be extended; make one of {quote(base)} with: printplay new DIR --from FILE")
    if errors(game.problems):
        raise GameError(game.problems)
    top = ["format = 1", spell_pair("title", title), spell_pair("extends", _path_to(game, folder.resolve()))]
    examples = [line for section in _examples(game) for line in ("", *section)]
    write_new_file(folder, GAME_FILE, "\n".join([*top, *examples]) + "\n")
    return game


def _path_to(base: Game, folder: Path) -> str:
    root = base.files.root
    if root.parent == BUNDLED_GAMES:
        return root.name
    if root.parent != folder.parent:
        example = quote(os.path.relpath(root.parent / folder.name), 200)
        raise UsageError(f"an extension's folder must be beside its base's, as {example} would be")
    return f"../{root.name}"


def _examples(base: Game) -> Iterator[list[str]]:
    """Explanations start with "## ", and examples with "# "."""
    yield [
        f"## This game is {quote(base.title)} with the changes below.",
        "## To use an example, delete the # before each of its lines.",
        "## printplay build            prints the whole game",
        "## printplay build --added    prints only what an owner of the base lacks",
    ]
    parts = [each for each in base.components.values() if any(card.count for card in each.cards)]
    if len(parts) > 1:
        yield ["## Leave something out.", f"# remove = [{spell_value(f'{TABLES[parts[-1].kind]}.{parts[-1].name}')}]"]
    if deck := next((each for each in parts if each.kind == "deck"), None):
        yield from _card_examples(deck)
    colours = [key for key, value in base.theme.items() if isinstance(value, str) and value.startswith("#")]
    theme = [spell_pair(key, base.theme[key]) for key in colours[:_MOST_THEME_KEYS]] or ['accent = "teal"']
    yield ["## Change the look of the fronts. The backs of cards stay as they are.", *_comments("[theme]", *theme)]
    yield [
        "## Add to the rules: write house-rules.md, starting with a heading.",
        *_comments("[rules]", 'add = "house-rules.md"'),
    ]


def _card_examples(deck: Component) -> Iterator[list[str]]:
    heading = f"[[decks.{spell_key(deck.name)}.cards]]"
    first, last = (printed := [card for card in deck.cards if card.count])[0], printed[-1]
    yield ["## Add a card.", *_comments(heading, 'name = "My new card"', *_fields(deck, first))]
    change = spell_pair("count", first.count + 1)
    yield [
        "## Change a card: give its id, and only the fields that change.",
        *_comments(heading, spell_pair("id", first.id), change),
    ]
    if last is not first:
        yield ["## Take a card out.", *_comments(heading, spell_pair("id", last.id), "count = 0")]


def _fields(deck: Component, card: Card) -> Iterator[str]:
    for name, value in card.fields.items():
        declared = (deck.schema or {}).get(name)
        if name not in deck.private and not (declared and value == declared.default):
            yield spell_pair(name, _with_ids(value))


def _comments(*lines: str) -> list[str]:
    return [f"# {line}" for line in lines]


def _with_ids(value: Value) -> object:
    """A reference is written as its card's id."""
    if isinstance(value, Reference):
        return value.id
    return list(map(_with_ids, value)) if isinstance(value, tuple) else value
