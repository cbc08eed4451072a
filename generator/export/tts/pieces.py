"""Makes the simulator's objects for tokens, standees, sheets, boards, dice and rulebooks, one for each copy."""

import math
from functools import partial

from generator.export.input import ExportComponent, ExportFace, ExportInput
from generator.export.names import face_stem
from generator.export.pdf import write_pdf
from generator.export.plan import Bitmap, PlainFile, pixels
from generator.export.tts.assets import TtsAssets
from generator.export.tts.table import UNIT, TableObject, object_state
from generator.units import Size

_TILE_TYPES = {"rectangle": 0, "hex": 1, "circle": 2}
_TILE_DEPTH = 2.0
"""The table's units from a tile's top edge to its bottom at scale 1. Its width follows its picture."""
_FIGURINE_HEIGHT = 2.0
"""Assumed: the simulator does not document it."""
_SIX_SIDED = 1
_DIE_EDGE = 1.0
_DIE_CELLS = (2, 4, 5, 1, 3, 6)
"""The numbers in the lower two rows of a die's picture, which is three cells square."""
_BOOK = Size(4 * UNIT, 4 * UNIT)
"""Room enough for a document at scale 1."""


def tile_objects(component: ExportComponent, assets: TtsAssets) -> list[TableObject]:
    window, turn = component.size, 0
    if component.shape == "hex":
        # The tile has its points to the left and right, and is cut from the middle of a square.
        width, height = max(component.size), min(component.size) / math.cos(math.pi / 6)
        window, turn = (
            (Size(width, height), 0) if component.size.width >= component.size.height else (Size(height, width), -90)
        )
    scale = (window.width if turn else window.height) / UNIT / _TILE_DEPTH
    thickness = 0.1 if component.kind == "sheet" else 0.15
    tile = {"Type": _TILE_TYPES[component.shape], "Thickness": thickness, "Stackable": False, "Stretch": True}

    def url(face: ExportFace) -> str:
        return assets.picture(face.stem, assets.framer.page(face, window, turn))

    items = []
    for piece in component.pieces:
        image = {"ImageURL": url(piece.front), "ImageSecondaryURL": url(piece.back or piece.front), "CustomTile": tile}
        state = {**object_state("Custom_Tile", piece.name or component.title), "CustomImage": image}
        items += [TableObject(state, component.size, (scale, 1, scale), -turn)] * piece.copies
    return items


def standee_objects(component: ExportComponent, assets: TtsAssets) -> list[TableObject]:
    scale = component.size.height / UNIT / _FIGURINE_HEIGHT
    items = []
    for piece in component.pieces:
        front, back = (
            assets.picture(face.stem, assets.framer.page(face)) for face in (piece.front, piece.back or piece.front)
        )
        state = {
            **object_state("Figurine_Custom", piece.name or component.title),
            "CustomImage": {"ImageURL": front, "ImageSecondaryURL": back},
        }
        items += [TableObject(state, component.size, (scale, scale, scale))] * piece.copies
    return items


def die_objects(component: ExportComponent, assets: TtsAssets) -> list[TableObject]:
    items = []
    for piece in component.pieces:
        size = piece.panels[0].size
        dpi, scale = assets.dpi(size, 3), size.width / UNIT / _DIE_EDGE
        pages = [assets.framer.page(piece.panels[number - 1]) for number in _DIE_CELLS]
        url = assets.add(Bitmap(f"{piece.front.stem}-tts.png", pages, pixels(size, dpi), dpi, (3, 3), first=3))
        image = {"ImageURL": url, "CustomDice": {"Type": _SIX_SIDED}}
        state = {**object_state("Custom_Dice", piece.name or component.title), "CustomImage": image}
        items += [TableObject(state, size, (scale, scale, scale))] * piece.copies
    return items


def document_object(name: str, game: ExportInput, assets: TtsAssets) -> TableObject:
    write = partial(write_pdf, game.documents[name], title=game.title, language=game.language)
    url = assets.add(PlainFile(f"{face_stem(name, role='book')}-tts.pdf", write))
    return TableObject({**object_state("Custom_PDF", game.title), "CustomPDF": {"PDFUrl": url}}, _BOOK, (1, 1, 1))
