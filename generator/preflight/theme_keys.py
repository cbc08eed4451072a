"""Warns of each theme key that looks misspelt."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress
from difflib import get_close_matches

from generator.files import Source
from generator.game.model import Game
from generator.game.theme import THEME_KEYS
from generator.problems import Problem, Refusal, quote, warning
from generator.usage import FileRead, Note, ValueRead


def misspelt_theme_keys(game: Game, notes: Set[Note]) -> Iterator[Problem]:
    """A theme may hold any key, so only one that is nearly a built-in key, and that nothing names, is in doubt."""
    unset = [key for key in THEME_KEYS if key not in game.theme]
    for key in game.theme:
        meant = [] if key in THEME_KEYS else get_close_matches(key.lower()[:40], unset, n=1, cutoff=0.8)
        if meant and ValueRead("theme", name=key) not in notes and not _named(key, game, notes):
            message, place = f"nothing reads the theme's {quote(key)}", game.origin.place("theme", key)
            yield warning("unused-field", message, place, hint=f'did you mean "{meant[0]}"?')


def _named(key: str, game: Game, notes: Set[Note]) -> bool:
    mention = re.compile(rf"\btheme\W+{re.escape(key)}\b")
    for path in (note.path for note in notes if type(note) is FileRead and note.stamp):
        if path.suffix.lower() in (".svg", ".md"):
            with suppress(Refusal):
                if mention.search(game.files.read_text(Source(path, path.name), [])):
                    return True
    return False
