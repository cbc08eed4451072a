"""Recognises a column that looks like the number of copies, under a heading that is not read as `count`."""

from collections.abc import Iterator, Sequence
from typing import Literal

from generator.game.decks.deck import DeckDraft
from generator.game.decks.entries import RowOrigin
from generator.game.ids import words
from generator.problems import Problem, quote, warning

_COPIES = frozenset(
    """count counts qty qnty quant quantity quantities copies kopien exemplare stückzahl stück
    stk anzahl quantité quantite qté qte exemplaires copias cópias ejemplares exemplares
    cantidad cant quantità quantita qtà copie quantidade qtd qtde aantal exemplaren kopieën
    antal antall kopior kopier lukumäärä kpl kappaletta ilość ilosc sztuk kopie kopii počet
    kusů darab darabszám példány adet kopya cantitate ποσότητα αντίτυπα количество кол копии
    копий штук кількість копій כמות עותקים الكمية العدد النسخ تعداد संख्या จำนวน jumlah
    lượng 数量 數量 枚数 张数 張數 份数 份數 個数 部数 수량 매수 장수 개수""".split()  # noqa: SIM905
)
_NUMBER = frozenset("number num no nr n nb nbr nombre número numero liczba число عدد many".split())  # noqa: SIM905
_AMOUNT = frozenset("amount amt copy frequency freq menge määrä miktar mennyiség x".split())  # noqa: SIM905
_LINKS = frozenset(
    """of in per to the how total each print printed needed pcs de d des du di der im pro da do van w v в во số
    card karte carte carta""".split()  # noqa: SIM905
)
_CARDS = frozenset("cards deck karten cartes cartas kaarten kort kart karet карт колоде".split())  # noqa: SIM905


def count_likeness(heading: str, values: Sequence[object]) -> Literal["likely", "possible"] | None:
    """A heading such as Amount or Number is only `possible`, as it may well be a value that is printed on the card."""
    typed = words(heading.replace("#", " number "))
    telling = set(typed) - _LINKS - _CARDS
    texts = [str(value).strip("x× ") for value in values]
    if not telling <= _COPIES | _NUMBER | _AMOUNT or not all(text.isdecimal() and len(text) < 4 for text in texts):
        return None
    numbers = list(map(int, texts))
    if set(numbers) <= {1}:
        return None
    if telling & _COPIES or set(typed) & _CARDS or "many" in telling:
        return "likely"
    # Cards' own numbers differ from each other, or run through a long range for each suit.
    is_numbering = len(set(numbers)) > 6 or (len(set(numbers)) == len(numbers) and not telling & _AMOUNT)
    return "possible" if telling and max(numbers) <= 20 and not is_numbering and "card" not in typed else None


def count_warnings(deck: DeckDraft, *, general: bool) -> Iterator[Problem]:
    """At most one. A heading that is only `possible` is reported for a table that a `general` template prints."""
    drafts = [
        draft
        for draft in deck.drafts
        if not (draft.has_count or (isinstance(draft.origin, RowOrigin) and "count" in draft.origin.columns))
    ]
    for key in dict.fromkeys(key for draft in drafts for key in draft.fields):
        heading = deck.labels.get(key, key)
        # In a heading such as #Cards, the sign may mean a number and not a private field.
        if key in deck.stated or key in (deck.schema or ()) or (key in deck.private and heading[0] != "#"):
            continue
        holders = [draft for draft in drafts if key in draft.fields]
        in_table = isinstance(holders[0].origin, RowOrigin)
        likeness = count_likeness(heading, [draft.fields[key] for draft in holders])
        if likeness == "likely" or (likeness and general and in_table):
            message = f"{quote(heading)} looks like a number of copies, but only one of each card is printed"
            hint = f'if it is, rename it count, or give the deck columns = {{ {quote(heading)} = "count" }}'
            place = next((table for table in deck.tables if key in table.columns), holders[0].origin).place(key)
            yield warning("count-heading", message, place, hint=hint if in_table else "if it is, rename it count")
            return
