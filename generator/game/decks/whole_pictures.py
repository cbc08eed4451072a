"""Lets a Front or Back column name a finished picture of that side."""

from generator.files import RASTER_SUFFIXES
from generator.files.names import names_file
from generator.game.decks.deck import DeckDraft
from generator.game.decks.field_roles import BODY_FIELDS
from generator.game.ids import words
from generator.game.spreadsheets.columns import SIDES

_PICTURE_WORDS = {"image", "img", "picture", "pic", "file", "filename", "path", "card", "face", "side"}
_OTHER_PAIRS = (
    ("face", "reverse"),
    ("front", "reverse"),
    ("front", "rear"),
    ("recto", "verso"),
    ("anverso", "reverso"),
    ("vorderseite", "rückseite"),
)
"""These name the sides only together, since a Face column alone may hold portraits."""


def use_whole_pictures(deck: DeckDraft, *, keep_back: bool) -> None:
    """A Front or Back column that names a picture is that whole side. Beside rules text, a front is only art."""
    keys = dict.fromkeys(key for draft in deck.drafts for key in draft.fields if key not in deck.private)
    body = BODY_FIELDS - set(deck.private)
    pair = next((pair for pair in _OTHER_PAIRS if keys.keys() >= set(pair)), SIDES)
    for side, other_name in zip(SIDES[:1] if keep_back else SIDES, pair, strict=False):
        alike = [key for key in keys if set(words(key)) - _PICTURE_WORDS == {side}]
        key = side if side in keys else next(iter(alike), other_name)
        used = False
        for draft in deck.drafts:
            is_art = side == "front" and draft.fields.keys() & body
            if not is_art and side not in draft.templates and names_file(draft.fields.get(key), RASTER_SUFFIXES):
                draft.templates[side] = f"picture-{side}.svg"
                draft.fields[side] = draft.fields.pop(key)
                used = True
        if used:
            deck.columns = tuple(column for column in deck.columns if column != key)
            # Being private, a back is not shown as art on a general front.
            deck.private += ("back",) * (side == "back") + (key,) * (key != side and key in (deck.schema or ()))
