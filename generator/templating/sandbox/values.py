"""The kinds of value that a template is given, and how any value prints."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from generator.game.wording import Translated, original
from generator.problems import Problem, error, quote, suggest
from generator.templating.sandbox.absence import Empty, Unknown

_LONGEST_NAME = 200


def _in_both(method: Callable[..., str]) -> Callable[..., str]:
    def changed(self: "Bilingual", *arguments: Any) -> str:
        text = method(self, *arguments)
        if len(self.original) + sum(len(str(argument)) for argument in arguments) > _LONGEST_NAME:
            return text
        return Bilingual(text, method(self.original, *arguments))

    changed.__name__ = method.__name__  # by which the sandbox checks its cost
    return changed


class Bilingual(Translated):
    """What a template gets for a translated value: the translation, which compares and is looked up as the original."""

    def __eq__(self, other: object) -> bool:
        return self.original == original(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.original)

    def __contains__(self, part: Any) -> bool:
        return original(part) in self.original or super().__contains__(part)

    def startswith(self, prefix: Any, *span: Any) -> bool:
        return self.original.startswith(prefix, *span) or super().startswith(prefix, *span)

    def endswith(self, suffix: Any, *span: Any) -> bool:
        return self.original.endswith(suffix, *span) or super().endswith(suffix, *span)

    lower, upper, capitalize, title = map(_in_both, (str.lower, str.upper, str.capitalize, str.title))
    strip, replace = _in_both(str.strip), _in_both(str.replace)
    removeprefix, removesuffix = map(_in_both, (str.removeprefix, str.removesuffix))


class View:
    """Named values. None stands for a name that is known but has no value here."""

    def __init__(self, label: str, values: Mapping[str, Any]) -> None:
        self.label = label
        self.values = values

    def note(self, name: str | None) -> None:
        """Records that one value was read, or with no name, any of them."""

    def lookup(self, name: str) -> Any:
        self.note(name)
        value = self.values.get(name)
        if value is not None:
            return value
        return Empty(name=name) if name in self.values else Unknown(obj=self, name=name)

    def unknown(self, name: str) -> Problem:
        return error("unknown-name", f"{self.label} has no {quote(name)}", hint=suggest(name, self.values))

    def __contains__(self, name: object) -> bool:
        self.note(None)
        return isinstance(name, str) and self.values.get(name) is not None

    def __iter__(self) -> Iterator[str]:
        self.note(None)
        return (name for name, value in self.values.items() if value is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return self.label


def as_text(value: object) -> str:
    """A value as it is printed: text as typed, a card by its name, a list with commas."""
    if isinstance(value, str):
        # Its hash is its original's, so no cache may take it for a key.
        return Translated(value, value.original) if type(value) is Bilingual else value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | tuple | Iterator):
        return ", ".join(map(as_text, value))
    if isinstance(value, Mapping):
        return ", ".join(f"{name}: {as_text(item)}" for name, item in value.items())
    # A function would print with its address, which differs from run to run.
    return "" if value is None or (callable(value) and not isinstance(value, Empty)) else str(value)
