"""Writes a new game's folder from a card file: game.toml, cards.toml and the files that the cards name."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from generator.files import Files, Source
from generator.game import Card, Component, Game
from generator.game.labels import default_label, typed_label
from generator.game.locate import GAME_FILE
from generator.game.toml.spelling import spell_pair
from generator.game.values import texts_in, to_text
from generator.importing.columns import infer_column, names_picture
from generator.importing.folder import write_new_file
from generator.importing.writing import cards_toml, toml_line, toml_lines
from generator.problems import Problem, Refusal, warning

CARD_FILE = "cards.toml"
_FRONT = "card.svg"
_NAMING = ("card_name", "card_title", "title")

_GAME = f"""\
# Change anything, then run `printplay build` in this folder.
format = 1
{{title}}
[theme]
accent = "#14586b"

[decks.main]
source = "{{source}}"
size = "poker"     # or "63x88mm"; see `printplay list sizes`
front = "{_FRONT}" # see `printplay list templates`, or draw your own in templates/
back = "back.svg"  # remove this line to print fronts only
"""
_FIELDS = """
# What a card may have besides its name and count. A misspelt field is then an error, and not a blank on the card.
# Types: text, integer, number, boolean, colour, icon, image, reference.
[decks.main.fields]
"""
_CARDS = """\
# Each [[cards]] line starts a design, which is printed `count` times. Declare any new field in game.toml.

"""


def import_cards(
    game: Game, card_file: Path, folder: Path, title: str, decimal: str | None, columns: Mapping[str, str] | None = None
) -> list[Problem]:
    """Whatever else `game` has read, such as its templates and icons, comes too. Returns warnings."""
    problems: list[Problem] = []
    (deck,) = game.components.values()
    files = game.files
    if card_file.suffix.lower() == ".toml":
        # Already TOML, and its comments and spellings are worth keeping.
        write_new_file(folder, CARD_FILE, files.read_text(files.find(card_file.name), []))
        fields = _toml_fields(deck, files)
    else:
        cards, fields = _converted(deck, files, decimal)
        write_new_file(folder, CARD_FILE, _CARDS + cards_toml(cards))
    settings = deck_settings(
        {**_labels(deck, naming_column(deck, files)), **(columns or {})},
        [it for it in deck.field_names if it in deck.private and it != "back"],
    )
    write_new_file(folder, GAME_FILE, game_toml(title, CARD_FILE, settings) + (_FIELDS + fields if fields else ""))
    used = {
        name: Source(path, name)
        for path in files.read - {card_file}
        if path.is_relative_to(files.root) and (name := path.relative_to(files.root).as_posix())
    }
    for name, source in sorted((used | dict(_pictures(deck, files, problems))).items()):
        if not (folder / name).exists():  # where case is ignored, two spellings are one file
            write_new_file(folder, name, files.read_bytes(source))
    return problems


def game_toml(title: str, source: str, settings: str) -> str:
    """`settings` is more lines for the deck's table."""
    return _GAME.format(title=toml_line("title", title), source=source) + settings


def deck_settings(columns: Mapping[str, str] | None, private: Sequence[str] | None) -> str:
    text = ""
    if columns:
        labels = " Cards print these headings as labels." * bool(set(columns.values()) - {"count", "name"})
        text += f"# The field that each heading of the spreadsheet means.{labels}\n"
        text += spell_pair("columns", columns) + "\n"
    if private:
        text += "# Fields that are left off the cards.\n"
        text += spell_pair("private", private) + "\n"
    return text


def _labels(deck: Component, naming: str) -> dict[str, str]:
    """The headings that the names of their fields would not bring back, such as "Hit %"."""
    keys = [key for key in deck.field_names if key in deck.labels and key not in (*deck.private, naming)]
    labels = {deck.labels[key]: key for key in keys if typed_label(deck, key) != default_label(key)}
    return {deck.labels["id"]: "id", **labels} if any(card.printed_id for card in deck.cards) else labels


def _converted(deck: Component, files: Files, decimal: str | None) -> tuple[list[dict[str, object]], str]:
    """The cards with typed values, and the lines that declare those types."""
    naming = naming_column(deck, files)
    cards = [_built_in_keys(card, naming) for card in deck.cards]
    types = {}
    for name in (name for name in deck.field_names if name != naming):
        holders = [index for index, card in enumerate(deck.cards) if name in card.fields]
        column = infer_column([deck.cards[index].fields[name] for index in holders], files, decimal)
        types[name] = column.type
        for index, value in zip(holders, column.values, strict=True):
            cards[index][name] = value
    return cards, toml_lines(types)


def naming_column(deck: Component, files: Files) -> str:
    """A column such as "Card Name" becomes `name`, so that messages, rules and references can go by it."""
    own_templates = any(path.is_relative_to(files.root / "templates") for path in files.read)
    if own_templates or any(card.name for card in deck.cards):  # a template may ask for the column as it is
        return ""
    return next((name for name in _NAMING if name in deck.field_names), "")


def _built_in_keys(card: Card, naming: str) -> dict[str, object]:
    keys = {
        "id": card.printed_id or None,
        "name": card.name or to_text(card.fields.get(naming, "")) or None,
        "count": card.count,
        "front": None if card.front == _FRONT or "front" in card.fields else card.front,
        "back": None if "back" in card.fields else card.back,
    }
    return {key: value for key, value in keys.items() if value is not None}


def _toml_fields(deck: Component, files: Files) -> str:
    """Nothing if the cards hold what no schema can, or what one would change: tables, or numbers mixed with text."""
    lines = []
    for name in deck.field_names:
        values = [card.fields[name] for card in deck.cards if name in card.fields]
        lists = [value for value in values if isinstance(value, tuple)]
        items = [item for value in lists for item in value] if lists else values
        if 0 < len(lists) < len(values) or any(isinstance(item, tuple | Mapping) for item in items):
            return ""
        kind = infer_column(items, files).type
        quoted = [isinstance(item, str) for item in items]
        if kind in ("integer", "number", "boolean") and any(quoted):
            kind = "text"
        if kind == "text" and not all(quoted):
            return ""
        lines.append(spell_pair(name, {"type": kind, "many": True} if lists else kind) + "\n")
    return "".join(lines)


def _pictures(deck: Component, files: Files, problems: list[Problem]) -> Iterator[tuple[str, Source]]:
    """Each under the name that the cards use, which may be a link's."""
    for card in deck.cards:
        for key, value in card.fields.items():
            for name in filter(names_picture, texts_in(value)):
                try:
                    source = files.find(name, what="picture")
                except Refusal as refusal:
                    message = f"{refusal.problem.message}, so it was not copied"
                    place = card.origin.place(key)
                    problems.append(warning("not-copied", message, place, hint=refusal.problem.hint, card=card.id))
                    continue
                written = posixpath.normpath(name.replace("\\", "/"))
                yield source.name if written.startswith("../") else written, source
