"""A template's name in, the template out: found, rewritten for its dialect, and compiled once."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import Environment, Template

from generator.files import BUILT_IN, Files, Source
from generator.problems import Refusal
from generator.templating.sandbox.expansion import CURRENT

_EMBEDDED_PICTURE = re.compile(r"data:image/[^\"']*")

Compiled = dict[tuple[Source, str], CodeType]
"""By file and prepared text. Sandboxes of one dialect can share it."""


class Dialect(NamedTuple):
    """What differs between the languages that templates are written in."""

    prepare: Callable[[str, Source], str]
    """Rewrites a file's text before Jinja reads it, keeping its lines where they are."""
    escape: Callable[[str], str]
    """Makes a value print as typed. Filters and functions return `Markup` for what must not be escaped."""
    filters: Mapping[str, Callable[..., Any]]
    functions: Mapping[str, Any]
    game_filters: Callable[[Files, Mapping[str, Any]], Mapping[str, Callable[..., Any]]] | None = None
    """Makes the filters that need a game's files, and the sandbox's tests."""
    lighten: Callable[[str, Source], str] = lambda text, _: text
    """Takes out of a file, before it is weighed against the limits, what need not be expanded."""


class Loader:
    def __init__(self, files: Files, dialect: Dialect, compiled: Compiled) -> None:
        self.pictures = 0
        self._files = files
        self._dialect = dialect
        self._compiled = compiled
        self._found: dict[str, Source] = {}
        self._templates: dict[Source, Template] = {}

    def find(self, name: str) -> Source:
        if name not in self._found:
            try:
                self._found[name] = self._files.find(name, self._files.root / "templates", BUILT_IN, what="template")
            except Refusal as refusal:
                if refusal.problem.code != "missing-file" or not (hint := self._misplaced(name)):
                    raise
                # With no subject, it is not blamed on a card that happens to show the same picture.
                raise Refusal(replace(refusal.problem, hint=hint, subject=None)) from None
        return self._found[name]

    def _misplaced(self, name: str) -> str | None:
        """The hint for a name that leads to a file from the game's folder, as every other path does."""
        try:
            path = self._files.find(name).name
        except Refusal:
            return None
        if not path.lower().endswith(".svg"):
            return "a template is an SVG file: run `printplay new templates/NAME.svg`, and place the picture on that"
        if path.lower().startswith("templates/"):
            return f'did you mean "{path.partition("/")[2]}"? Templates are named from their own folder'
        return "move it into the game's templates folder, and name it from there"

    def template(self, environment: Environment, source: Source) -> Template:
        if source not in self._templates:
            expansion = CURRENT.get()
            text = self._dialect.lighten(self._files.read_text(source, expansion.problems), source)
            self.pictures += sum(match.end() - match.start() for match in _EMBEDDED_PICTURE.finditer(text))
            expansion.pictures = self.pictures
            expansion.charge(len(text))
            text = self._dialect.prepare(text, source)
            if not (code := self._compiled.get((source, text))):
                code = self._compiled[source, text] = environment.compile(text, source.name, source.name)
            self._templates[source] = Template.from_code(environment, code, environment.globals)
        return self._templates[source]
