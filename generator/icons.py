"""An icon's name in, its SVG out: from the game's `icons/` folder, else the built-in set."""

from functools import cached_property

from generator.files import BUILT_IN, Files, Source
from generator.problems import Problem, Refusal, error, nearest, quote


class Icons:
    def __init__(self, files: Files) -> None:
        self._files = files

    @cached_property
    def _sources(self) -> dict[str, Source]:
        folders = (BUILT_IN / "icons", self._files.root / "icons")
        return {source.path.stem: source for folder in folders for source in self._files.listing(folder, ".svg")}

    def __contains__(self, name: str) -> bool:
        return name in self._sources

    def unknown(self, name: str) -> Problem:
        """The error for a name that is not in the set."""
        match = nearest(name, self._sources)
        hint = f'did you mean "{match}"?' if match else f"draw it as {quote(f'icons/{name}.svg')} in the game's folder"
        return error("unknown-icon", f"there is no icon {quote(name)}", hint=hint, subject=name)

    def svg(self, name: str, problems: list[Problem]) -> tuple[Source, str]:
        """Where the icon comes from, and its text."""
        if name not in self:
            raise Refusal(self.unknown(name))
        source = self._sources[name]
        return source, self._files.read_text(source, problems)
