"""Starts a game from a card file or a Google Sheets link, proposing `columns` and `private` where they are needed."""

from collections.abc import Callable
from pathlib import Path

from generator.game import Component, Game, read, read_valid
from generator.game.card_file_settings import CardFileSettings
from generator.game.decks.counts import count_likeness
from generator.game.ids import words
from generator.game.locate import GAME_FILE, locate, split_worksheet
from generator.importing.card_file_game import deck_settings, game_toml, import_cards, naming_column
from generator.importing.folder import write_new_file
from generator.importing.pulling import record_pull
from generator.importing.sheets_link import download_sheet, is_link, parse_link
from generator.importing.writing import toml_line
from generator.problems import Place, Problem, Refusal, counted, error, quote

_NOTES = frozenset(
    """notes comment comments remarks todo feedback changelog notizen kommentar kommentare anmerkungen bemerkungen
    commentaire commentaires remarques notas comentarios comentários commenti opmerkingen заметки""".split()  # noqa: SIM905
)
_WHOSE = frozenset({"designer", "design", "dev", "developer", "playtest", "playtester", "internal", "private", "my"})
_WHOSE |= {"art", "artist", "balance", "editor", "author", "s"}
_NOTES_IF_WHOSE = frozenset({"note", "status", "brief", "prompt", "idea", "ideas"})


def start_from_cards(
    source: str, reading: CardFileSettings, folder: Path, title: str, draw: Callable[[Game], object]
) -> tuple[str, list[Problem]]:
    """Fills the empty `folder`, and returns a summary with any warnings. `source` is a card file or a link.

    `draw` draws a game's cards, which is the one sure way to learn which templates, icons and fonts they use.
    """
    if is_link(source):
        return _start_from_link(source.strip(), reading, folder, title)
    path = locate(source)
    reading = reading._replace(worksheet=reading.worksheet or split_worksheet(source)[1])
    game = read_valid(path, reading)
    if list(game.components) != [path.stem] or game.components[path.stem].origin is not game.origin:
        message = f"{quote(path.name)} is a whole game, and not a list of cards"
        raise Refusal(error("bad-card-file", message, Place(path.name), hint="to copy the game, rename it game.toml"))
    proposed = _with_proposals(game, reading)
    if proposed != reading:
        game = read_valid(path, proposed)
    if any((path.parent / name).is_dir() for name in ("templates", "icons", "fonts")):
        draw(game)
    problems = import_cards(game, path, folder, title, reading.decimal, proposed.columns)
    return _summary(game, quote(path.name), proposed), [*game.problems, *problems]


def _start_from_link(url: str, reading: CardFileSettings, folder: Path, title: str) -> tuple[str, list[Problem]]:
    """The download stays the deck's source, so that `pull` can refresh it."""
    name = "cards.csv" if reading.worksheet is None else "cards.xlsx"
    data = download_sheet(parse_link(url), name.partition(".")[2])
    write_new_file(folder, name, data)
    record_pull(folder, name, data)
    game = read(folder / name, reading)
    (deck,) = game.components.values()
    if not deck.cards:
        hint = "open the tab that has the cards, and copy its address"
        raise Refusal(error("download-failed", "the sheet has no cards", hint=hint))
    proposed = _with_proposals(game, reading)
    if naming := naming_column(deck, game.files):
        proposed = proposed._replace(columns={**(proposed.columns or {}), deck.labels[naming]: "name"})
    settings = "# `printplay pull` downloads the source again from this link.\n" + toml_line("url", url)
    settings += "".join(toml_line(key, value) for key, value in reading._asdict().items() if value is not None)
    write_new_file(
        folder, GAME_FILE, game_toml(title, name, settings + deck_settings(proposed.columns, proposed.private))
    )
    game = read_valid(folder)
    return _summary(game, "Google Sheets", proposed), list(game.problems)


def _with_proposals(game: Game, reading: CardFileSettings) -> CardFileSettings:
    (deck,) = game.components.values()
    counts = [key for key in deck.labels if "count" not in deck.labels and _looks_like_copies(deck, key)]
    notes = [
        key for key in deck.field_names if key not in deck.private and _looks_like_notes(deck.labels.get(key, key))
    ]
    # If nothing else would be left on the cards, their notes are their text.
    has_more = set(deck.field_names) - {*notes, *counts, *deck.private}
    columns = {deck.labels[counts[0]]: "count"} if counts else None
    return reading._replace(columns=columns, private=notes if notes and has_more else None)


def _looks_like_copies(deck: Component, key: str) -> bool:
    values = [card.fields[key] for card in deck.cards if key in card.fields]
    return all(str(value).isdecimal() for value in values) and count_likeness(deck.labels[key], values) == "likely"


def _looks_like_notes(heading: str) -> bool:
    typed = set(words(heading.lower().replace("to do", "todo").replace("to-do", "todo")))
    telling = typed - _WHOSE
    return bool(telling) and telling <= _NOTES | (_NOTES_IF_WHOSE if typed & _WHOSE else frozenset())


def _summary(game: Game, origin: str, proposed: CardFileSettings) -> str:
    (deck,) = game.components.values()
    copies, designs = sum(card.count for card in deck.cards), len(deck.cards)
    text = f"{counted(copies, 'card')} of {counted(designs, 'design')}, from {origin}"
    guesses = [f"{quote(heading)} is the {field}" for heading, field in (proposed.columns or {}).items()]
    guesses += [f"{quote(deck.labels.get(key, key))} is left off the cards" for key in proposed.private or ()]
    return f"{text}. In {GAME_FILE}, {' and '.join(guesses)}" if guesses else text
