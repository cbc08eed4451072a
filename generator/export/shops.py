"""Exports decks for a print shop: each face at the shop's pixel size with bleed, and a list of quantities."""

from functools import partial
from typing import NamedTuple

from generator.export.csv_files import csv_bytes
from generator.export.framing import Framer, blank_face
from generator.export.input import ExportComponent, ExportInput
from generator.export.plan import Bitmap, ExportPlan, ExportRequest, PlainFile, pixels
from generator.problems import Problem, UsageError, error, warning
from generator.units import INCH, PIECE_SIZES, Size

_DPI = 300
_SIZES = ("poker", "bridge", "mini", "tarot")
_NEAR = 1.0
"""Millimetres a side by which a deck may be scaled to a size on sale. The shops' own cuts are less exact than that."""
_HEADINGS = ("deck", "size", "id", "name", "quantity", "front", "back")

_Row = tuple[str, str, str, str, int, str, str]


class Shop(NamedTuple):
    """`tag` ends the names of its files. `bleed` is in pixels at 300 dpi."""

    name: str
    tag: str
    bleed: float
    takes_finer: bool


def plan_game_crafter(game: ExportInput, request: ExportRequest) -> ExportPlan:
    return _plan_order(Shop("The Game Crafter", "tgc", 37.5, takes_finer=False), game, request.dpi)


def plan_make_playing_cards(game: ExportInput, request: ExportRequest) -> ExportPlan:
    return _plan_order(Shop("MakePlayingCards", "mpc", 36, takes_finer=True), game, request.dpi)


def _plan_order(shop: Shop, game: ExportInput, dpi: int) -> ExportPlan:
    if not _DPI <= dpi <= (4 * _DPI if shop.takes_finer else _DPI):
        raise UsageError(f"--dpi must be {'from 300 to 1200' if shop.takes_finer else _DPI} for {shop.name}, not {dpi}")
    decks = [component for component in game.components if component.kind == "deck"]
    if not decks:
        message = f"the export for {shop.name} holds only decks, and there is none here"
        return ExportPlan(
            [], problems=[error("not-on-sale", message, game.place, hint="use --to png with --bleed 3mm")]
        )
    files: dict[str, Bitmap] = {}
    rows: list[_Row] = []
    notes: list[str] = []
    problems: list[Problem] = []
    for deck in decks:
        if size := _size_on_sale(shop, deck, problems):
            rows += _add_pictures(shop, deck, size, dpi, files)
            total = sum(piece.copies for piece in deck.pieces)
            bare = sum(piece.copies for piece in deck.pieces if not piece.back)
            white = f", {bare:,} with a plain white back" * bool(bare)
            notes.append(f"{deck.name}: order {total:,} at {size} size ({PIECE_SIZES[size]}){white}")
    notes += game.left_out("they are not cards", decks)
    listing = PlainFile(f"quantities-{shop.tag}.csv", partial(csv_bytes, [_HEADINGS, *rows]))
    return ExportPlan(
        [*files.values(), listing], [*notes, f"{listing.name} says how many of each, on which back."], problems
    )


def _size_on_sale(shop: Shop, deck: ExportComponent, problems: list[Problem]) -> str | None:
    def difference(name: str) -> float:
        return max(abs(own - sold) for own, sold in zip(sorted(deck.size), PIECE_SIZES[name], strict=True))

    name = min(_SIZES, key=difference)
    if difference(name) > _NEAR:
        message = f"{deck.label} is {deck.size}, which is not among the sizes known for {shop.name}"
        sizes = ", ".join(f"{each} ({PIECE_SIZES[each]})" for each in _SIZES)
        hint = f'the nearest is size = "{name}"; choose from {sizes}, or leave the deck out with --only'
        problems.append(error("not-on-sale", message, deck.place, hint=hint))
        return None
    if difference(name) > 0.05:
        message = f"{deck.label} is {deck.size}, and is scaled to fit {shop.name}'s {PIECE_SIZES[name]}"
        problems.append(warning("resized", message, deck.place, hint=f'size = "{name}" is exact'))
    return name


def _add_pictures(shop: Shop, deck: ExportComponent, size: str, dpi: int, files: dict[str, Bitmap]) -> list[_Row]:
    """Adds the deck's pictures to `files`."""
    trim, bleed = PIECE_SIZES[size], shop.bleed / _DPI * INCH
    sheet = Size(trim.width + 2 * bleed, trim.height + 2 * bleed)
    scale = min(sold / own for own, sold in zip(sorted(deck.size), trim, strict=True))
    window = Size(sheet.width / scale, sheet.height / scale)
    # Seen from behind, the top edge of a card on its side is on the other side, so the back turns the other way.
    turns = (0, 0)
    if deck.size.width > deck.size.height:
        window, turns = window.turned(), (-90, 90)
    framer, white = Framer(), blank_face(deck.name, deck.size)
    rows: list[_Row] = []
    for piece in deck.pieces:
        faces = piece.front, piece.back or white
        front, back = names = [f"{face.stem}-{shop.tag}.png" for face in faces]
        for name, face, turn in zip(names, faces, turns, strict=True):
            if name not in files:
                files[name] = Bitmap(name, [framer.page(face, window, turn)], pixels(sheet, dpi), dpi)
        rows.append((deck.name, size, piece.id, piece.name, piece.copies, front, back))
    return rows
