"""Reads from pictures' names which are fronts, which back each has, and how many copies there are."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from generator.files.names import nfc
from generator.game.ids import words

Role = Literal["front", "back"]

_FRONT = "front[ _-]?sides?|fronts?|faces?|recto|vorderseiten?"
_BACK = "back[ _-]?sides?|backs?|verso|reverse|r(?:ü|ue)ckseiten?"
_SIDE = rf"(?:card[ _-]?)?(?:(?P<front>{_FRONT})|(?P<back>{_BACK}))"
_APART = r"[ _.-]"
_COPY = r" ?\([0-9]\)| (?:- )?copy"
"""What a browser or a file manager adds to a name that is taken."""
_SIDE_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_APART}*[\[(]{_SIDE}[\])]",
        rf"(?:^|{_APART}+){_SIDE}(?:{_COPY})?$",
        rf"^{_SIDE}(?:[_.-]+| (?=\d)|(?=\d))",
    )
]
_CAMEL_SIDE = re.compile(r"(?<=[a-z0-9])(?:(?P<front>Front)|(?P<back>Back))$")
_COUNT_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?:(?<=[a-z])\s*,\s*([0-9]{1,4})(?=\]))",  # name[face,3], as The Game Crafter has it
        rf"{_APART}*\[[x×]?([0-9]{{1,4}})[x×]?\]",
        rf"{_APART}*\((?:[x×]([0-9]{{1,4}})|([0-9]{{1,4}})[x×])\)",
        rf"^([0-9]{{1,4}})(?: ?[x×]{_APART}+|[x×](?=[a-z]{{3}}))",
        rf"(?<![0-9]{_APART}){_APART}+[x×] ?([0-9]{{1,3}})(?={_APART}+(?:{_FRONT}|{_BACK})$|$)",
        rf"{_APART}+(?:x([0-9]{{1,2}})|([0-9]{{1,3}})[x×])$",
    )
]


class PictureName(NamedTuple):
    """`deck` is the folders that it lies in, without any that only says which side it is."""

    path: PurePosixPath
    deck: tuple[str, ...]
    name: str
    role: Role | None
    copies: int

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(
            word.lstrip("0") or "0" for part in words(self.name) for word in re.findall(r"[0-9]+|[^0-9]+", part)
        )


class NamedCard(NamedTuple):
    front: PictureName
    back: PictureName | None


class PairedNames(NamedTuple):
    """`spare` are backs that no front's name leads to."""

    cards: list[NamedCard]
    spare: list[PictureName]


def natural_order(path: PurePosixPath) -> list[list[str | int]]:
    """Sorts card2 before card10."""
    parts = (*path.parts[:-1], path.stem)
    return [[int(run) if odd % 2 else run for odd, run in enumerate(re.split("([0-9]+)", p.casefold()))] for p in parts]


def read_name(path: PurePosixPath) -> PictureName:
    name, copies = nfc(path.stem), 1
    for form in _COUNT_FORMS:
        if match := form.search(name):
            name, copies = name[: match.start()] + name[match.end() :], int(next(filter(None, match.groups())))
            break
    folders = [(part, re.fullmatch(_SIDE, nfc(part), re.IGNORECASE)) for part in path.parts[:-1]]
    role = next((_role(match) for _, match in folders if match), None)
    for form in (*_SIDE_FORMS, _CAMEL_SIDE):
        # In fronts/, "strike back" is a card's name.
        if (match := form.search(name)) and role in (None, _role(match)):
            name, role = name[: match.start()] + name[match.end() :], _role(match)
            break
    return PictureName(path, tuple(part for part, match in folders if not match), name.strip(" _-"), role, copies)


def _role(match: re.Match[str]) -> Role:
    return "front" if match["front"] else "back"


def _differ_by_letter(names: Sequence[PictureName], front: str, back: str) -> bool:
    """Whether all are in pairs such as wolf-f and wolf-b."""
    ones, others = ({(name.deck, name.key[:-1]) for name in names if name.key[-1:] == (end,)} for end in (front, back))
    return ones == others and 2 * len(ones) == len(names) and not any(name.role for name in names)


def are_lettered_pairs(names: Sequence[PictureName]) -> bool:
    """Whether they run 1a, 1b, 2a, 2b, as the sides of cards may, and as may cards that are variants."""
    return _differ_by_letter(names, "a", "b")


def pair_names(names: Sequence[PictureName]) -> PairedNames:
    """A back serves the front of its name; else those whose names start with its own; else all in its folder."""
    if _differ_by_letter(names, "f", "b"):
        names = [
            name._replace(name=name.name[:-1].strip(" _-."), role="back" if name.key[-1] == "b" else "front")
            for name in names
        ]
    fronts, backs = ([name for name in names if (name.role == "back") == side] for side in (False, True))
    by_key = {(back.deck, back.key): back for back in backs}

    def back_of(front: PictureName) -> PictureName | None:
        numbers = tuple(word for word in front.key if word.isdigit())
        starts = [front.key[:length] for length in range(len(front.key), 0, -1)]
        # "fire-back" is the back of "fire", and so not of "fire ball" too.
        keys = [
            front.key,
            *(key for key in starts[1:] if (front.deck, key) not in front_keys),
            *[numbers] * bool(numbers),
        ]
        places = [(front.deck, key) for key in (*keys, ())]
        for depth in range(len(front.deck) - 1, -1, -1):
            places += [(front.deck[:depth], key) for key in (tuple(words(front.deck[depth])), ())]
        return next((by_key[place] for place in places if place in by_key), None)

    front_keys = {(front.deck, front.key) for front in fronts}
    cards = [NamedCard(front, back_of(front)) for front in fronts]
    used = {card.back for card in cards}
    spare = [back for back in backs if back not in used]
    for deck in {back.deck for back in spare}:
        own = [back for back in spare if back.deck == deck]
        bare = [card for card in cards if not card.back and card.front.deck[: len(deck)] == deck]
        if len(own) == 1 and bare:
            cards = [card._replace(back=own[0]) if card in bare else card for card in cards]
            spare.remove(own[0])
    return PairedNames(cards, spare)
