"""The steps of reading a deck that depend on its templates: whole pictures, emphasis in cells, and doubtful counts."""

import re
from collections.abc import Iterator
from functools import cache

from generator.files import Files
from generator.game.decks.counts import count_warnings
from generator.game.decks.deck import DeckDraft
from generator.game.decks.emphasis import apply_emphasis
from generator.game.decks.templates import DeckTemplates
from generator.game.decks.whole_pictures import use_whole_pictures
from generator.game.model import written_at
from generator.game.toml.places import TomlOrigin
from generator.problems import Problem, warning

_ODD_NUMBER = re.compile(r"=[ \t]*(?:\+|0[xob]|-?[\d_]+(?:[eE]|\.[\d_]*[0eE]))")


def adapt_to_templates(
    deck: DeckDraft, front: str | None, back: str | None, files: Files, problems: list[Problem]
) -> None:
    """`front` and `back` are the deck's templates. Call this after `check_deck`."""
    templates = DeckTemplates(files)
    problems += count_warnings(deck, general=templates.is_general(front))
    if templates.is_general(front):
        problems += _respelt_numbers(deck)
        use_whole_pictures(deck, keep_back=bool(back and templates.own_text(back) is not None))
    problems += apply_emphasis(deck, front, back, templates)


def _respelt_numbers(deck: DeckDraft) -> Iterator[Problem]:
    """TOML reads +1 and 1.10 as numbers, which a general template prints as 1 and 1.1."""
    # Finding how a value was typed means scanning its whole file, which few files give cause for.
    is_suspect = cache(lambda text: text.contains(_ODD_NUMBER))
    for draft in deck.drafts if deck.schema is None else ():
        for key, value in draft.fields.items():
            origin = written_at(draft.origin, key)
            if type(value) in (int, float) and isinstance(origin, TomlOrigin) and key not in deck.private:
                typed = origin.written(key) if is_suspect(origin.text) else None
                if typed and typed.replace("_", "") != str(value):
                    message = f"{typed} is read as a number, and is printed as {value}"
                    hint = f'write "{typed}" in quotes'
                    yield warning("number-format", message, origin.place(key), hint=hint, card=draft.id)
                    return
