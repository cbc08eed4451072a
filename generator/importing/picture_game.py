"""Writes an ordinary game whose faces are finished pictures: its game.toml, its card files and its templates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from generator.game.locate import GAME_FILE
from generator.importing.folder import write_new_file
from generator.importing.sizes import describe_size, oriented_like, size_name
from generator.importing.writing import cards_toml, toml_line, toml_lines
from generator.problems import Place, Problem, counted, warning
from generator.units import Size

ART = "art"
FINEST_DPI = 2400
_UNNOTICED_STRETCH = 1.03

_CARD_TEMPLATE = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ deck.width }} {{ deck.height }}">
  {% set picture = card.picture if side == "front" else card.back_picture %}
  {% set bleed = (card.bleed if side == "front" else card.back_bleed) | default(0) %}
  {# The pictures were made for a card of WIDTH x HEIGHT mm, and follow the deck's size. #}
  <g transform="scale({{ deck.width / WIDTH }} {{ deck.height / HEIGHT }})">
    <image href="{{ picture }}" x="{{ -bleed }}" y="{{ -bleed }}"
           width="{{ WIDTH + 2 * bleed }}" height="{{ HEIGHT + 2 * bleed }}" data-fit="stretch"/>
  </g>
</svg>
"""
_SHEET_TEMPLATE = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ deck.width }} {{ deck.height }}">
  {# At the top, at its true size where the paper has room for that, and turned if it lies the other way. #}
  {% set turned = (card.width > card.height) != (deck.width > deck.height) and
                  (card.width > deck.width or card.height > deck.height) %}
  {% set across, down = (deck.height, deck.width) if turned else (deck.width, deck.height) %}
  {% set scale = [1, across / card.width, down / card.height] | min %}
  <g transform="translate({{ deck.width / 2 }} {{ deck.height / 2 }})
                rotate({{ 90 if turned else 0 }}) scale({{ scale }})">
    <image href="{{ card.picture }}" x="{{ -card.width / 2 }}" y="{{ -down / scale / 2 }}"
           width="{{ card.width }}" height="{{ card.height }}" data-fit="stretch"/>
  </g>
</svg>
"""
_CARDS = """\
# Each [[cards]] line starts a design, which is printed `count` times.
# `bleed` and `back_bleed` are the millimetres of each picture that lie beyond the cut.

"""
_ROOM = {"A4": Size(200, 287), "Letter": Size(205.9, 269.4)}
"""Within the usual margins."""
_LARGEST_SHEET = Size(220, 300)


class FacePicture(NamedTuple):
    """`file` is named from the game's folder. `thumbnail` is a JPEG for the contact sheet."""

    file: str
    bleed: float
    thumbnail: bytes


class PictureCard(NamedTuple):
    name: str
    copies: int
    front: FacePicture
    back: FacePicture | None


class PictureDeck(NamedTuple):
    name: str
    size: Size
    cards: Sequence[PictureCard]


class PictureSheet(NamedTuple):
    name: str
    file: str
    size: Size


class ImportReport(NamedTuple):
    """`summary` says in a few words what was made, and `notes` say in sentences what was found.

    `sheets` are the sizes of the pages that were kept whole.
    """

    summary: str
    notes: Sequence[str] = ()
    problems: Sequence[Problem] = ()
    sheets: Sequence[Size] = ()


def describe_deck(size: Size, counts: Sequence[int], backs: Sequence[object]) -> str:
    """`counts` has the copies of each design, and `backs` has its back or None."""
    total, kinds = sum(counts), len(set(backs) - {None})
    bare = sum(count for count, back in zip(counts, backs, strict=True) if back is None)
    behind = "no backs" if not kinds else "one back" if kinds == 1 else f"{kinds:,} different backs"
    lacking = f"; {bare:,} of them with none" if kinds and bare else ""
    cards, designs = counted(total, "card"), counted(len(counts), "design")
    return f"{cards} of {describe_size(size)}, in {designs}, with {behind}{lacking}."


def write_picture_game(
    folder: Path,
    title: str,
    decks: Sequence[PictureDeck],
    sheets: Sequence[PictureSheet],
    *,
    resize: Size | None,
    dpi: int,
    source: Place,
) -> list[Problem]:
    """The pictures are in the folder already. `resize` is for the deck with the most cards. Returns warnings."""
    problems: list[Problem] = []
    text = "# Change anything, then run `printplay build` in this folder.\nformat = 1\n" + toml_line("title", title)
    text += f"\n[print]\ndpi = {dpi} # pictures keep their detail up to this resolution\n"
    largest = max(decks, key=lambda deck: sum(card.copies for card in deck.cards), default=None)
    for deck in decks:
        size = oriented_like(resize, deck.size) if resize and deck is largest else deck.size
        stretch = (size.width / size.height) / (deck.size.width / deck.size.height)
        if max(stretch, 1 / stretch) > _UNNOTICED_STRETCH:
            message = f"cards of {deck.size} are stretched by {max(stretch, 1 / stretch) - 1:.0%} to fill {size}"
            problems.append(
                warning("resized", message, source, hint="a size of the same proportions keeps their shape")
            )
        text += _write_deck(folder, deck, size, "cards.toml" if deck is decks[0] else f"cards-{deck.name}.toml")
    if sheets:
        write_new_file(folder, "templates/page.svg", _SHEET_TEMPLATE)
    fitting = [sheet for sheet in sheets if _scale_within(sheet.size, _LARGEST_SHEET) == 1]
    if fitting:
        text += '\n[sheets.pages]\nfront = "page.svg"\n' + "".join(_sheet_entry("sheets.pages", s) for s in fitting)
    for number, sheet in enumerate((sheet for sheet in sheets if sheet not in fitting), 1):
        text += f'\n[boards.board-{number}]\nsize = "{_size_text(sheet.size)}"\nfront = "page.svg"\n'
        text += _sheet_entry(f"boards.board-{number}", sheet)
    write_new_file(folder, GAME_FILE, text)
    return problems


def reduction_note(sheets: Sequence[Size], rooms: Mapping[str, Size] = _ROOM) -> list[str]:
    """Says so if a sheet is too large for the room within the margins, on each of these papers."""
    sizes = [size for size in sheets if _scale_within(size, _LARGEST_SHEET) == 1]
    scales = {paper: min((_scale_within(size, room) for size in sizes), default=1) for paper, room in rooms.items()}
    reduced = " and at ".join(f"{scale:.0%} on {paper}" for paper, scale in scales.items())
    note = f"To fit the margins, the largest sheet prints at {reduced}; a smaller --margin gives more."
    return [note] if min(scales.values()) < 0.995 else []


def _scale_within(size: Size, room: Size) -> float:
    return min(1, *(space / side for space, side in zip(sorted(room), sorted(size), strict=True)))


def _size_text(size: Size) -> str:
    name = size_name(size) if size.width <= size.height else None
    return name or f"{round(size.width, 2):g}x{round(size.height, 2):g}mm"


def _write_deck(folder: Path, deck: PictureDeck, size: Size, card_file: str) -> str:
    """Writes its cards and its template, and returns its lines of game.toml."""
    template = f"{deck.name}-card.svg"
    drawing = _CARD_TEMPLATE.replace("WIDTH", f"{deck.size.width:g}").replace("HEIGHT", f"{deck.size.height:g}")
    write_new_file(folder, f"templates/{template}", drawing)
    all_backed = all(card.back for card in deck.cards)
    rows = [_card_values(card, None if all_backed else template) for card in deck.cards]
    defaults = {}
    for key in ("bleed", "back_picture", "back_bleed"):
        value, times = Counter(row.get(key) for row in rows).most_common(1)[0]
        if value and times > 1 and (all_backed or key == "bleed"):
            defaults[key] = value
    cards = [{key: value for key, value in row.items() if value != defaults.get(key, 0)} for row in rows]
    write_new_file(folder, card_file, _CARDS + cards_toml(cards))
    table = {"source": card_file, "size": _size_text(size), "front": template} | (
        {"back": template} if all_backed else {}
    )
    text = f"\n[decks.{deck.name}]\n{toml_lines(table)}"
    return text + (f"\n[decks.{deck.name}.defaults]\n{toml_lines(defaults)}" if defaults else "")


def _card_values(card: PictureCard, back_template: str | None) -> dict[str, object]:
    values: dict[str, object] = {"name": card.name, "count": card.copies, "picture": card.front.file}
    values["bleed"] = card.front.bleed
    if card.back:
        values |= {"back": back_template} if back_template else {}
        values |= {"back_picture": card.back.file, "back_bleed": card.back.bleed}
    return values


def _sheet_entry(table: str, sheet: PictureSheet) -> str:
    lengths = {key: round(length, 2) for key, length in sheet.size._asdict().items()}
    return f"\n[[{table}.cards]]\n" + toml_lines({"name": sheet.name, "picture": sheet.file, **lengths})
