"""Reads the entries and comments of a translation file."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from generator.files import Files, Source
from generator.game.toml.file import read_toml
from generator.game.toml.places import TomlOrigin
from generator.game.values import describe_value
from generator.game.wording import PLURALS, Wording
from generator.problems import GameError, Place, Problem, Refusal, error, quote, suggest
from generator.translation.texts import Key

FORMAT = 1
BY_ORIGINAL = ("labels", "phrases")
"""The tables whose keys are the original words."""
OUR_COMMENT = "#:"
_LONGEST_PHRASE = 2000
"""Phrases are put into one another's blanks, so their lengths multiply."""
_PARTS = ("from", "to", "was")


class TranslationEntry(NamedTuple):
    """`source` is the original as the file shows it. `was` is the one that `to` was made from, until it is checked."""

    key: Key
    source: str | None
    to: Wording
    was: str | None = None
    origin: TomlOrigin | None = None

    def place(self, *keys: str | int) -> Place:
        assert self.origin, "only entries that were read have a place"
        return self.origin.place("to")


@dataclass
class Translation:
    entries: dict[Key, TranslationEntry] = field(default_factory=dict)
    unused: list[TranslationEntry] = field(default_factory=list)
    translator: tuple[str, ...] = ()
    """Lines to add to the credits."""
    origin: TomlOrigin | None = None


def read_translation(files: Files, source: Source, problems: list[Problem]) -> Translation:
    """Raises `GameError` if it is not TOML of our format. Anything that is left out of the result is an error."""
    found: list[Problem] = []
    try:
        values, origin = read_toml(files, source, found)
    except Refusal as refusal:
        raise GameError([*problems, *found, refusal.problem.at(Place(source.name))]) from None
    # The usual hint offers a deck's `encoding`, which a translation does not have.
    problems += (replace(each, hint="save it as UTF-8") if each.code == "guessed-encoding" else each for each in found)
    written = values.pop("format", None if values else FORMAT)
    if type(written) is int and written > FORMAT:
        message = f"this translation is in format {written}, but this printplay reads only format {FORMAT}"
        raise GameError([error("newer-format", message, origin.place("format"), hint="upgrade printplay")])
    if written != FORMAT:
        message, hint = "this translation does not say that it is in format 1", "put format = 1 on its first line"
        problems.append(error("missing-key", message, origin.place("format"), hint=hint))
    return _Reader(origin, problems).translation(values)


class _Reader:
    def __init__(self, origin: TomlOrigin, problems: list[Problem]) -> None:
        self._origin, self._problems = origin, problems
        self._entries: dict[Key, TranslationEntry] = {}

    def translation(self, values: dict[str, Any]) -> Translation:
        lines = values.pop("translator", [])
        lines = [self._text(line, self._origin.within("translator")) for line in _listed(lines)]
        aside = enumerate(_listed(values.pop("unused", [])))
        unused = [entry for n, row in aside if (entry := self._unused(row, self._origin.within("unused", n)))]
        for name, value in values.items():
            origin = self._origin.within(name)
            if name in BY_ORIGINAL and isinstance(value, dict):
                for words, to in value.items():
                    at = origin.within(words)
                    if name == "phrases" and len(str(to)) > _LONGEST_PHRASE:
                        message = f"this phrase has more than {_LONGEST_PHRASE:,} characters"
                        self._problems.append(error("too-large", message, at.place(), hint="shorten it"))
                        continue
                    self._entries[name, words] = TranslationEntry((name, words), words, self._wording(to, at), None, at)
            else:
                self._gather((name,), value, origin)
        return Translation(self._entries, unused, tuple(filter(None, lines)), self._origin)

    def _gather(self, key: Key, value: Any, origin: TomlOrigin) -> None:
        if isinstance(value, list):
            for index, item in enumerate(value):
                self._gather((*key, str(index + 1)), item, origin.within(index))
        elif not isinstance(value, dict):
            self._entries[key] = TranslationEntry(key, None, self._text(value, origin), None, origin)
        elif any(not isinstance(value.get(part, {}), dict) for part in _PARTS):
            self._entries[key] = self._entry(key, value, origin)
        else:
            for name, item in value.items():
                self._gather((*key, name), item, origin.within(name))

    def _entry(self, key: Key, table: Mapping[str, Any], origin: TomlOrigin) -> TranslationEntry:
        self._only(table, _PARTS, "an entry has no part", origin)
        source, was = (self._text(table.get(part, ""), origin.within(part)) or None for part in ("from", "was"))
        read = self._wording if key[0] in BY_ORIGINAL else self._text
        return TranslationEntry(key, source, read(table.get("to", ""), origin.within("to")), was, origin)

    def _unused(self, row: Any, origin: TomlOrigin) -> TranslationEntry | None:
        key = row.pop("key", None) if isinstance(row, dict) else None
        if key and isinstance(key, list):
            return self._entry(tuple(map(str, key)), row, origin)
        hint = "delete the whole entry if it is no longer needed"
        self._problems.append(error("missing-key", 'this unused entry has no "key"', origin.place(), hint=hint))
        return None

    def _wording(self, value: Any, origin: TomlOrigin) -> Wording:
        if not isinstance(value, dict):
            return self._text(value, origin)
        self._only(value, PLURALS, "there is no plural form", origin)
        forms = {form: self._text(value[form], origin.within(form)) for form in PLURALS if form in value}
        return {form: text for form, text in forms.items() if text} or ""

    def _only(self, table: Mapping[str, Any], known: tuple[str, ...], message: str, origin: TomlOrigin) -> None:
        for name in (name for name in table if name not in known):
            place = origin.place(name)
            self._problems.append(error("unknown-key", f"{message} {quote(name)}", place, hint=suggest(name, known)))

    def _text(self, value: Any, origin: TomlOrigin) -> str:
        if isinstance(value, str):
            return value
        message = f"a translation must be text in quotes, not {describe_value(value)}"
        hint = "ids, counts and numbers are the same in every language"
        self._problems.append(error("bad-value", message, origin.place(), hint=hint))
        return ""


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def translator_comments(translation: Translation) -> dict[Key, list[str]]:
    """The translator's own, by the entry or table that each stands beside or above. The key () is the file's end."""
    if not translation.origin:
        return {}
    text = translation.origin.text
    owners = {
        entry.origin.path: entry.key for entry in (*translation.entries.values(), *translation.unused) if entry.origin
    }
    # Of the keys that start on a line, the longest is the one that the line is about.
    by_line = {text.place(path).line or 0: path for path in sorted(text.paths(), key=len)}
    lines = sorted(by_line)
    found: dict[Key, list[str]] = {}
    for line, comment in text.comments():
        if not comment.startswith(OUR_COMMENT):
            after = bisect_right(lines, line - 1)
            path = by_line[lines[after]] if after < len(lines) else ()
            owner = next((owners[path[:n]] for n in range(len(path), 0, -1) if path[:n] in owners), None)
            found.setdefault(owner or tuple(map(str, path)), []).append(comment.rstrip())
    return found
