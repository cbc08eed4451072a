"""Tells from a deck's templates, without running them, how they will print its fields."""

import re
from contextlib import suppress
from functools import cache

from generator.files import Files
from generator.game.decks.field_roles import BODY_FIELDS, FLAVOUR_FIELDS
from generator.problems import Refusal

GENERAL_TEMPLATES = (
    *("card.svg", "text-card.svg", "art-card.svg", "stats-card.svg"),
    *("trading-card.svg", "full-art-card.svg", "playtest-card.svg"),
)
"""The built-in templates that find a place for any columns."""
_USES_OTHER_FILES = re.compile(r"\{%[-+]?\s*(?:include|extends|import|from)\b")


class DeckTemplates:
    def __init__(self, files: Files) -> None:
        self._files = files
        self.own_text = cache(self._read)
        self.reads_markup = cache(self._reads_markup)

    def _read(self, name: str) -> str | None:
        """None if the game has no template of this name, so that it is a built-in one."""
        with suppress(Refusal):
            source = self._files.find_template(name)
            return None if source.is_built_in else self._files.read_text(source, [])
        return None

    def is_general(self, name: str | None) -> bool:
        return name in GENERAL_TEMPLATES and self.own_text(name) is None

    def _reads_markup(self, front: str | None, back: str | None, key: str, is_long: bool) -> bool:
        """Whether the field is sure to be printed through `rich` or `prose`, and nowhere with its stars showing."""
        own = "".join(self.own_text(name) or "" for name in (front, back) if name)
        mentions = re.findall(rf"(\bif\s+)?\bcard\.{re.escape(key)}\b(\s*\|\s*(?:rich|prose)\b)?", own)
        if _USES_OTHER_FILES.search(own) or not all(test or markup for test, markup in mentions):
            return False
        if self.is_general(front):
            return is_long or key in BODY_FIELDS | FLAVOUR_FIELDS
        return any(markup for _, markup in mentions)
