"""Sets a game's components out on the table as widgets: each deck shuffled in a holder, and a hand for the players."""

import random
import uuid
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.export.framing import blank_face
from generator.export.input import ExportComponent, ExportPiece
from generator.export.pcio.archive import PcioAssets, Widget
from generator.scene import Box
from generator.units import Size

_TABLE = Box(20, 10, 1560, 790)
"""The part of the room's 1600 x 1000 pixels that is above the hand."""
_HAND = {"x": 50, "y": 810, "width": 1500, "height": 180}
_SCALE = 1.8
"""Pixels to a millimetre, at which a poker card has the site's own height of 160."""
_SHEET_SCALE = 0.5
_RIM = 4
_LABEL, _BUTTON, _GAP = 40, 40, 24
_NARROWEST = 70


class _Pile(NamedTuple):
    """`role` is "cards", "discards", "pieces", "die" or "board"."""

    role: str
    component: ExportComponent
    pieces: Sequence[ExportPiece]
    title: str

    def size(self, scale: float) -> Size:
        scale *= _SHEET_SCALE if self.component.kind == "sheet" else 1
        return Size(*(max(round(side * scale), 1) for side in self.pieces[0].front.size))


def lay_table(components: Sequence[ExportComponent], assets: PcioAssets, seed: str) -> list[Widget]:
    """The widgets, from the bottom up. Every position is from the room's top left, whatever holds the widget."""
    piles = [
        pile for component in sorted(components, key=lambda each: each.kind != "deck") for pile in _piles(component)
    ]
    scale = _SCALE
    while (places := _places(piles, scale))[-1].bottom > _TABLE.bottom and scale > 0.2:
        scale *= 0.95
    table = _Table(assets, random.Random(seed))
    table.add("hand", id="hand", enabled=True, **_HAND)
    for pile, place in zip(piles, places, strict=True):
        table.add_pile(pile, round(place.x), round(place.y) + _LABEL, pile.size(scale))
    return table.widgets


def _piles(component: ExportComponent) -> Iterator[_Pile]:
    if component.kind == "deck":
        yield _Pile("cards", component, component.pieces, component.title)
        if sum(piece.copies for piece in component.pieces) > 1:
            yield _Pile("discards", component, component.pieces, "")
        return
    for piece in component.pieces:
        title = piece.name or component.title
        if piece.panels:
            sides = [
                piece._replace(id=f"{piece.id}-{n}", front=side, back=None, copies=1)
                for n, side in enumerate(piece.panels)
            ]
            yield from [_Pile("die", component, sides, title)] * piece.copies
        elif component.kind == "board":
            yield from [_Pile("board", component, [piece], title)] * piece.copies
        elif len(component.pieces) <= 12:
            yield _Pile("pieces", component, [piece], title)
    if len(component.pieces) > 12 and component.kind not in ("board", "die"):
        yield _Pile("pieces", component, component.pieces, component.title)


def _places(piles: Sequence[_Pile], scale: float) -> list[Box]:
    """In rows from the top left. Each box reaches to the bottom of its row so far."""
    places, x, y, bottom = [], _TABLE.x, _TABLE.y, _TABLE.y
    for pile in piles:
        width, height = pile.size(scale)
        width = max(width + 2 * _RIM, _NARROWEST)
        if x > _TABLE.x and x + width > _TABLE.right:
            x, y = _TABLE.x, bottom
        bottom = max(bottom, y + _LABEL + height + 2 * _RIM + _BUTTON, _TABLE.bottom + 1 if width > _TABLE.width else 0)
        places.append(Box(x, y, width, bottom - y))
        x += width + _GAP
    return places


class _Table:
    def __init__(self, assets: PcioAssets, chance: random.Random) -> None:
        self._assets, self._chance = assets, chance
        self.widgets: list[Widget] = []

    def add(self, kind: str, **properties: object) -> object:
        """Returns the new widget's id."""
        identity = str(uuid.UUID(int=self._chance.getrandbits(128), version=4))
        self.widgets.append({"id": identity, "type": kind, "z": len(self.widgets) + 1, **properties})
        return self.widgets[-1]["id"]

    def add_pile(self, pile: _Pile, x: int, y: int, size: Size) -> None:
        if pile.role == "board":
            picture = self._assets.address(pile.pieces[0].front)
            self.add("board", x=x, y=y, boardImage=picture, **size._asdict())
            return
        is_cards, shuffled = pile.role == "cards", pile.role in ("cards", "die")
        room = {"width": size.width + 2 * _RIM, "height": size.height + 2 * _RIM}
        holder = self.add("holder", x=x, y=y, label=pile.title, hasShuffleButton=shuffled, **room)
        if pile.role == "discards":
            return
        place = {"x": x + _RIM, "y": y + _RIM, "parent": holder}
        types = {f"type-{number}": piece for number, piece in enumerate(pile.pieces, 1)}
        two_sided = is_cards or any(piece.back for piece in pile.pieces)
        deck = self.add(
            "cardDeck",
            **place,
            collectionName=pile.title,
            collectionType="cards" if is_cards else "pieces",
            cardWidth=size.width,
            cardHeight=size.height,
            enlarge=is_cards or pile.component.kind == "sheet",
            cardTypes={key: self._card_type(pile, piece, two_sided) for key, piece in types.items()},
            faceTemplate=_template("face", size, is_cards),
            **({"backTemplate": _template("back", size, is_cards)} if two_sided else {}),
        )
        copies = [key for key, piece in types.items() for _ in range(piece.copies)]
        if shuffled:
            self._chance.shuffle(copies)
        for key in copies:
            self.add(
                "card" if is_cards else "piece", **place, deck=deck, cardType=key, faceup=two_sided and not is_cards
            )

    def _card_type(self, pile: _Pile, piece: ExportPiece, two_sided: bool) -> dict[str, str]:
        shaped = pile.component.shape != "rectangle" and pile.role != "die"
        values = {"label": piece.name or pile.title, "face": self._assets.address(piece.front, shaped=shaped)}
        if two_sided:
            plain = blank_face(pile.component.name, piece.front.size) if pile.role == "cards" else piece.front
            values["back"] = self._assets.address(piece.back or plain, shaped=shaped)
        return values


def _template(side: str, size: Size, is_card: bool) -> Widget:
    picture = {
        "type": "image",
        "valueType": "dynamic",
        "value": side,
        "x": 0,
        "y": 0,
        "w": size.width,
        "h": size.height,
    }
    return {
        "includeBorder": "light" if is_card else False,
        "includeRadius": is_card,
        "objects": [{**picture, "color": "white" if is_card else "transparent"}],
    }
