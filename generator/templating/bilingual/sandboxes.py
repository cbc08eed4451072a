"""Expands templates in a translated game, so that printed words are translated and nothing else is.

A template prints a value, but it also compares it, looks it up, and makes file and icon names of it. All but the
printing go by the original, so that a template needs to know nothing of translation.
"""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from jinja2 import nodes

from generator.files import Source
from generator.game.model import Game
from generator.game.wording import Translated, original
from generator.problems import Problem
from generator.templating.bilingual import literals
from generator.templating.bilingual.labels import with_labels_translated
from generator.templating.sandbox.environment import Sandbox
from generator.templating.sandbox.loader import Dialect
from generator.templating.sandbox.values import Bilingual, View, as_text
from generator.templating.views import CardView

# Control characters, which escaping takes out of every value.
_PAIR = re.compile("\x01([^\x01-\x03]*)\x02([^\x01-\x03]*)\x03|[\x01-\x03<>]")


def by_original(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*map(original, arguments), **{key: original(value) for key, value in keywords.items()})

    return call


class BilingualSandbox(Sandbox):
    def getitem(self, obj: Any, argument: Any) -> Any:
        return super().getitem(obj, original(argument) if isinstance(obj, View) else argument)

    def concatenated(self, parts: list[Any]) -> str:
        parts = [part.card.name if isinstance(part, CardView) else part for part in parts]
        text = super().concatenated(parts)
        if type(text) is str and any(isinstance(part, Translated) for part in parts):
            return Bilingual(text, super().concatenated([original(part) for part in parts]))
        return text


class BilingualSvg(BilingualSandbox):
    """A value is written in both languages, and one is dropped once it is known whether it stands inside a tag."""

    def __init__(self, game: Game, dialect: Dialect) -> None:
        def prepare(text: str, source: Source) -> str:
            text = dialect.prepare(text, source)
            return text if source.is_built_in else with_labels_translated(text, game.label)

        filters = {**dialect.filters, **{name: by_original(dialect.filters[name]) for name in ("mix", "legible")}}
        functions = {**dialect.functions, "icon": by_original(dialect.functions["icon"])}
        super().__init__(game.files, dialect._replace(prepare=prepare, filters=filters, functions=functions))
        self._game = game
        self.filters[literals.FILTER] = self._label

    def _label(self, quoted: str) -> str:
        words = quoted.strip()
        return Bilingual(quoted.replace(words, self._game.label(words)), quoted)

    def _generate(self, source: nodes.Template, name: str | None, *arguments: Any, **keywords: Any) -> str:
        if not (name or "").startswith("built-in/"):
            literals.mark_labels(source, self._game.translation.labels.__contains__)
        return super()._generate(source, name, *arguments, **keywords)

    def written(self, value: Any) -> str:
        value = value.card.name if isinstance(value, CardView) else value
        if isinstance(value, Translated):
            return f"\x01{super().written(as_text(value))}\x02{super().written(value.original)}\x03"
        return super().written(value)

    def expand(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> str | None:
        in_tag = False

        def choose(match: re.Match[str]) -> str:
            nonlocal in_tag
            if match[0] in "<>":
                in_tag = match[0] == "<"
                return match[0]
            return match[2 if in_tag else 1] or ""

        svg = super().expand(source, context, problems)
        return _PAIR.sub(choose, svg) if svg and "\x01" in svg else svg
