"""Makes a deck's sheets of cards, and the simulator's deck object that refers to them."""

from collections.abc import Sequence
from math import ceil

from generator.export.framing import blank_face
from generator.export.input import ExportComponent, ExportFace, ExportPiece
from generator.export.names import face_stem
from generator.export.plan import Bitmap, Pixels, pixels
from generator.export.tts.assets import LONGEST, TtsAssets
from generator.export.tts.table import CARD_LENGTH, UNIT, State, TableObject, object_state

_LEAST = 2
_MOST = 10, 7


def deck_object(component: ExportComponent, assets: TtsAssets) -> TableObject:
    sideways = component.size.width > component.size.height
    scale = max(component.size) / UNIT / CARD_LENGTH
    item = TableObject({}, component.size, (scale, 1, scale), 90 * sideways, face_down=True)
    common = {"SidewaysCard": sideways, "Hands": True, "HideWhenFaceDown": True, "Transform": item.transform()}
    sheets = _Sheets(component, assets)
    custom: dict[str, State] = {}
    cards: list[State] = []
    for page, start in enumerate(range(0, len(component.pieces), sheets.holds), 1):
        pieces, number = component.pieces[start : start + sheets.holds], next(assets.sheet_numbers)
        own = {str(number): sheets.sheet(page, pieces)}
        custom |= own
        for cell, piece in enumerate(pieces):
            card = {**object_state("Card", piece.name), **common, "CardID": 100 * number + cell, "CustomDeck": own}
            cards += [card] * piece.copies
    # The simulator shows nothing for a deck of one.
    if len(cards) == 1:
        return item._replace(state=cards[0], face_down=False)
    contents = {"DeckIDs": [card["CardID"] for card in cards], "CustomDeck": custom, "ContainedObjects": cards}
    return item._replace(state={**object_state("DeckCustom", component.title), **common, "Hands": False, **contents})


class _Sheets:
    """Cells are always upright, so a landscape card lies in its cell with its top to the left."""

    def __init__(self, component: ExportComponent, assets: TtsAssets) -> None:
        self._component, self._assets = component, assets
        self._turn = -90 if component.size.width > component.size.height else 0
        self._dpi = assets.dpi(component.size, _LEAST)
        self._cell = pixels(component.size.upright(), self._dpi)
        self._columns, self._rows = (min(most, LONGEST // side) for most, side in zip(_MOST, self._cell, strict=True))
        self.holds = self._columns * self._rows

    def sheet(self, page: int, pieces: Sequence[ExportPiece]) -> State:
        """The back stands for a hidden card, as it does in a real hand, so no cell is set aside for that."""
        grid, white = self._grid(len(pieces)), blank_face(self._component.name, self._component.size)
        fronts, backs = [piece.front for piece in pieces], [piece.back or white for piece in pieces]
        front = self._picture(face_stem(self._component.name, role=f"fronts-{page}"), fronts, grid)
        if unique := len({face.stem for face in backs}) > 1:
            back = self._picture(face_stem(self._component.name, role=f"backs-{page}"), backs, grid)
        else:
            back = self._picture(backs[0].stem, backs[:1], (1, 1))
        layout = {"NumWidth": grid[0], "NumHeight": grid[1], "BackIsHidden": True, "UniqueBack": unique}
        return {"FaceURL": front, "BackURL": back, **layout}

    def _grid(self, count: int) -> Pixels:
        """The one with the fewest cells, and of those the squarest."""
        grids = ((columns, max(ceil(count / columns), _LEAST)) for columns in range(_LEAST, self._columns + 1))
        return min((grid for grid in grids if grid[1] <= self._rows), key=lambda grid: (grid[0] * grid[1], max(grid)))

    def _picture(self, name: str, faces: Sequence[ExportFace], grid: Pixels) -> str:
        pages = [self._assets.framer.page(face, turn=self._turn) for face in faces]
        return self._assets.add(Bitmap(f"{name}-tts.png", pages, self._cell, self._dpi, grid))
