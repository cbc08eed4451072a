"""Reads a game, and collects every problem found on the way."""

import os
from collections.abc import Iterable
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from generator import limits
from generator.files import Files, Source
from generator.game.card_file_settings import CardFileSettings, for_bare_file
from generator.game.decks.adapting import adapt_to_templates
from generator.game.decks.checking import check_deck
from generator.game.decks.deck import USUAL_CARD, DeckDraft, freeze_deck
from generator.game.decks.entries import CardEntries, file_entries, read_entries
from generator.game.extending.chain import GameFile, follow_extends
from generator.game.locate import GAME_FILE, locate, split_worksheet
from generator.game.model import TABLES, Component, Game, PrintDefaults
from generator.game.toml.file import read_toml
from generator.game.values import ValueConverter
from generator.problems import GameError, Place, Problem, Refusal, error, errors, quote


class _FileStart(NamedTuple):
    """The origin of what a bare card file leaves unsaid."""

    file: str

    def place(self, *keys: str | int) -> Place:
        return Place(self.file, 1, 1)


def read(target: str | os.PathLike[str] | None = None, reading: CardFileSettings | None = None) -> Game:
    """As much of the game as can be used, with all that is wrong in its `problems`.

    `target` is a game's folder, its game.toml, a bundled game's name, a bare card file, or None for the current
    folder. `reading` is for a bare card file. Raises `GameError` only when there is no game to speak of.
    """
    problems: list[Problem] = []
    place = None
    target, worksheet = split_worksheet(target)
    if worksheet:
        reading = (reading or CardFileSettings())._replace(worksheet=worksheet)
    try:
        path = locate(target)
        place = Place(path.name)
        files = Files(path.parent)
        game = _read_file(files, files.find(path.name), reading or CardFileSettings(), problems)
    except Refusal as refusal:
        raise GameError(_with_hints([*problems, refusal.problem.at(place)], place)) from None
    _check_total(game, problems)
    problems = _with_hints(problems, place)
    return replace(game, problems=_in_reading_order(problems, path.name))


def read_valid(target: str | os.PathLike[str] | None = None, reading: CardFileSettings | None = None) -> Game:
    """As `read`, but raises `GameError` if the game has any error."""
    game = read(target, reading)
    if errors(game.problems):
        raise GameError(game.problems)
    return game


def _with_hints(problems: list[Problem], start: Place | None) -> list[Problem]:
    is_bare = start and start.file.lower() != GAME_FILE
    return [for_bare_file(problem) for problem in problems] if is_bare else problems


def _read_file(files: Files, source: Source, reading: CardFileSettings, problems: list[Problem]) -> Game:
    if source.path.suffix.lower() != ".toml":
        return _bare_game(files, source, read_entries(files, source, (), reading, problems), problems)
    values, origin = read_toml(files, source, problems)
    if source.name.lower() == GAME_FILE or (
        "cards" not in values and values.keys() & {"format", "extends", *TABLES.values()}
    ):
        return _full_game(GameFile(files.game_folders[0], values, origin), files, problems)
    return _bare_game(files, source, file_entries(values, origin, problems), problems)


def _bare_game(files: Files, source: Source, entries: CardEntries, problems: list[Problem]) -> Game:
    deck = DeckDraft(source.path.stem, [], None, _FileStart(source.name))
    check_deck(deck, entries, ValueConverter(files), problems)
    adapt_to_templates(deck, USUAL_CARD[1], None, files, problems)
    component = freeze_deck(deck, "deck", *USUAL_CARD)
    return Game(
        name=deck.name,
        title=component.title,
        version=None,
        players=None,
        language="en",
        credits=(),
        theme=MappingProxyType({}),
        printing=PrintDefaults(),
        components=MappingProxyType({deck.name: component}),
        documents=MappingProxyType({}),
        files=files,
        origin=deck.origin,
        bare=True,
    )


def _full_game(top: GameFile, files: Files, problems: list[Problem]) -> Game:
    # pydantic is slow to import, and listing games or reading a bare card file has no need of it.
    from generator.game.assembly import assemble_game

    return assemble_game(follow_extends(top, files, problems), files, problems)


def _check_total(game: Game, problems: list[Problem]) -> None:
    def copies(component: Component) -> int:
        return game.players.most if component.per_player and game.players else 1

    counts = [
        (card.count * copies(component), card) for component in game.components.values() for card in component.cards
    ]
    total = sum(count for count, _ in counts)
    if total > limits.PIECES:
        count, card = max(counts, key=lambda pair: pair[0])
        message = f"the game has {total:,} pieces, but a build can have at most {limits.PIECES:,}"
        hint = f"lower the counts; the highest is {count:,}, for {quote(card.name or card.id)}"
        problems.append(error("too-many-pieces", message, card.origin.place("count"), hint=hint, card=card.id))


def _in_reading_order(problems: Iterable[Problem], first_file: str) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda it: (it.file != first_file, it.file or "", it.line or 0, it.column or 0)))
