"""Every icon that a game can name. Nothing is read until a name is asked for."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import NamedTuple

from generator.files import BUILT_IN, Files, Source
from generator.icons.emoji import Emoji
from generator.icons.folder import IconFiles, find_icon_files, icon_key
from generator.icons.iconify import IconSet, read_set
from generator.icons.spelling import IconSuggester
from generator.problems import Place, Problem, Refusal, error, quote
from generator.usage import IconRead, notes

_FOLDER = BUILT_IN / "icons"


class _Member(NamedTuple):
    """An icon of an Iconify set."""

    set: IconSet
    name: str


Icon = Source | _Member | int
"""A file, a member of a set, or an emoji's code point."""


class Icons:
    """The game's own files come first, then its Iconify sets by file name, then the built-in icons."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._set_problems: list[Problem] = []
        self._hints: dict[str, str] = {}

    def own(self) -> dict[str, Source]:
        """The game's `icons/*.svg`."""
        return {source.path.stem: source for source in self._files.listing(self._files.root / "icons", ".svg")}

    def is_own(self, name: str) -> bool:
        """Whether the name is one of the game's own icons, of any kind."""
        icon = self._find(name)
        return isinstance(icon, _Member) or (isinstance(icon, Source) and icon.path.parent != _FOLDER)

    def picture(self, name: str) -> Source | None:
        """The icon's file, if that is not plain SVG."""
        icon = self._find(name)
        return icon if isinstance(icon, Source) and icon.path.suffix.lower() != ".svg" else None

    def credits(self) -> list[str]:
        """A line for each Iconify set that says who made it."""
        return list(dict.fromkeys(found.credit for found in self._sets if found.credit))

    def faults(self) -> list[Problem]:
        """What is wrong with the game's Iconify sets."""
        _ = self._sets
        return list(self._set_problems)

    def origins(self) -> dict[str, str]:
        """Each name, and what stands behind it: a file's name, an emoji, or the name that it is short for."""
        aliases = _table("aliases.txt")
        built_in = {
            name: (chr(icon) + " " if isinstance(icon, int) else "") + aliases.get(name, "")
            for name, icon in _built_in().items()
        }
        games = {**{name: icon for name, icon in self._own_files.nested.items() if name not in built_in}, **self._game}
        own = {name: (icon.set.source if isinstance(icon, _Member) else icon).name for name, icon in games.items()}
        return {name: origin.strip() for name, origin in (built_in | own).items()}

    def search(self, words: str) -> list[str]:
        """The names that have all of them, or that stand for that emoji. Whole words come first, then beginnings."""
        parts = re.findall(r"[^\s_-]+", words.casefold().replace("\ufe0f", ""))
        found = [
            name
            for name, origin in self.origins().items()
            if (":" not in name or ":" in words or parts == [name.partition(":")[0]])
            and all(part in name.casefold() or part in origin.split() for part in parts)
        ]
        whole = "-".join(parts)
        return sorted(
            found, key=lambda it: (it != whole, not set(parts) <= set(it.split("-")), not it.startswith(whole), it)
        )

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._find(name) is not None

    def nearest(self, name: str) -> str | None:
        return (self._prefixed_speller if ":" in name else self._speller).nearest(name)

    def unknown(self, name: str) -> Problem:
        """The error for a name that is not in the set."""
        if name not in self._hints:
            self._hints[name] = self._hint(name)
        return error("unknown-icon", f"there is no icon {quote(name)}", hint=self._hints[name], subject=name)

    def svg(self, name: str, problems: list[Problem]) -> tuple[Source, str]:
        """Where the icon comes from, and its text."""
        icon = self._find(name)
        if icon is None:
            raise Refusal(self.unknown(name))
        if not self.is_own(name) and (problem := self._own_files.passed_over(name)):
            problems.append(problem)
        if isinstance(icon, int):
            return Source(_FOLDER / "emoji.txt", f"built-in/icons/{name}"), self._emoji.svg(icon)
        if isinstance(icon, _Member):
            return icon.set.source._replace(name=f"{icon.set.source.name}#{icon.name}"), icon.set.svg(icon.name)
        return icon, self._files.read_text(icon, problems)

    def _find(self, name: str) -> Icon | None:
        icon: Icon | None = self._game.get(name)
        if icon is None:
            own = self._own_files
            key = icon_key(name) if own.loose or own.nested else ""
            icon = own.loose.get(key) or _built_in().get(name) or own.nested.get(key)
        # A spreadsheet's cell may hold the emoji itself, often with the selector that asks for colour.
        if icon is None and len(character := name.rstrip("\ufe0e\ufe0f")) == 1 and not character.isascii():
            icon = ord(character) if ord(character) in _built_in().values() else None
        if icon is not None:
            notes().append(IconRead(name))
        return icon

    def _hint(self, name: str) -> str:
        if broken := [problem for problem in self.faults() if problem.severity == "error"]:
            return f"it may be in {broken[0].file}, but {broken[0].message}"
        if source := self._own_files.unreadable.get(icon_key(name)):
            return f"{quote(source.name)} is in a format that cannot be read: save it as SVG or PNG"
        prefix, colon, _ = name.partition(":")
        if (colon and prefix in self) or len(name) == 1 or name.isdigit():
            return "a value on an icon or on a disc is read by `prose`, as in {{ card.text | prose }}"
        if colon and not self._sets:
            return f"put the Iconify set {quote(f'{prefix}.json')} in the game's icons folder"
        if match := self.nearest(name):
            return f'did you mean "{match}"?'
        return f"search with `printplay list icons WORD`, or draw it as {quote(f'icons/{name}.svg')}"

    @cached_property
    def _sets(self) -> list[IconSet]:
        sets = []
        for source in self._files.listing(self._files.root / "icons", ".json"):
            try:
                sets.append(read_set(self._files.read_text(source, self._set_problems), source))
            except Refusal as refusal:
                self._set_problems.append(refusal.problem.at(Place(source.name)))
        return sets

    @cached_property
    def _game(self) -> Mapping[str, Source | _Member]:
        members: dict[str, Source | _Member] = {}
        for found in reversed(self._sets):
            for name in found.entries:
                members[name] = members[f"{found.prefix}:{name}"] = _Member(found, name)
        return members | self._own_files.exact

    @cached_property
    def _own_files(self) -> IconFiles:
        return find_icon_files(self._files)

    @cached_property
    def _emoji(self) -> Emoji:
        return Emoji()

    @cached_property
    def _speller(self) -> IconSuggester:
        return IconSuggester(name for name in {*self._game, *_built_in()} if ":" not in name)

    @cached_property
    def _prefixed_speller(self) -> IconSuggester:
        return IconSuggester(name for name in self._game if ":" in name)


@cache
def _built_in() -> Mapping[str, Source | int]:
    icons: dict[str, Source | int] = {name: int(code, 16) for name, code in _table("emoji.txt").items()}
    icons |= {path.stem: Source(path, f"built-in/icons/{path.name}") for path in _FOLDER.glob("*.svg")}
    return icons | {alias: icons[name] for alias, name in _table("aliases.txt").items()}


def _table(name: str) -> dict[str, str]:
    rows = (line.partition(" ") for line in (_FOLDER / name).read_text("utf-8").splitlines())
    return {key: value for key, _, value in rows if key != "#"}
