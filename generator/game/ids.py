"""Makes cards' ids from their names."""

import re
import unicodedata
from collections.abc import Sequence

from generator.files.names import nfc

NUMBERED_ID = re.compile(r"card(-\d+)*")
"""The ids of cards that have no name."""
_ASCII_WORD = re.compile(r"[a-z0-9]+")


def words(text: str) -> list[str]:
    """The runs of letters and digits in lower case. Combining marks stay, as many scripts write vowels with them."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    kept = [" "]
    for char in nfc(text.lower()):
        attached = unicodedata.category(char).startswith("M") and kept[-1] != " "
        kept.append(char if char.isalnum() or attached else " ")
    return "".join(kept).split()


def plain_id(name: str) -> str:
    return "-".join(words(name)) or "card"


def assign_ids(plain: Sequence[str], explicit: Sequence[str | None]) -> list[str]:
    """Explicit ids as they are, others numbered on repeat. A numbered id never takes another card's own."""
    used = {given for given in explicit if given}
    reserved = used | {stem for stem, given in zip(plain, explicit, strict=True) if not given}
    last_number: dict[str, int] = {}
    ids = []
    for stem, given in zip(plain, explicit, strict=True):
        chosen = given or stem
        if not given and stem in used:
            while chosen in reserved:
                last_number[stem] = last_number.get(stem, 1) + 1
                chosen = f"{stem}-{last_number[stem]}"
        used.add(chosen)
        ids.append(chosen)
    return ids
