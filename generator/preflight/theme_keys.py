"""A game whose faces and documents have been drawn in, a warning out for each theme key that looks misspelt."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches

from generator.faces import FaceRenderer
from generator.files import Source
from generator.problems import Problem, Refusal, quote, warning

_BUILT_IN_KEYS = (
    *("accent", "ink", "paper", "font", "title_font", "palette", "guess_icons", "art_fit", "art_focus"),
    *("back_colour", "back_icon", "back_text", "tagline", "needs"),
)


def misspelt_theme_keys(renderer: FaceRenderer) -> Iterator[Problem]:
    """A theme may hold any key, so only one that is nearly a built-in key, and that nothing names, is in doubt."""
    game = renderer.game
    unset = [key for key in _BUILT_IN_KEYS if key not in game.theme]
    for key in game.theme:
        meant = [] if key in _BUILT_IN_KEYS else get_close_matches(key.lower()[:40], unset, n=1, cutoff=0.8)
        if meant and not _named(key, renderer):
            message, place = f"nothing reads the theme's {quote(key)}", game.origin.place("theme", key)
            yield warning("unused-field", message, place, hint=f'did you mean "{meant[0]}"?')


def _named(key: str, renderer: FaceRenderer) -> bool:
    mention = re.compile(rf"\btheme\W+{re.escape(key)}\b")
    for path in renderer.usage().files:
        if path.suffix.lower() in (".svg", ".md"):
            with suppress(Refusal):
                if mention.search(renderer.game.files.read_text(Source(path, path.name), [])):
                    return True
    return False
