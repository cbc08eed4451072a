"""A template's name in, the template out: found, rewritten for its dialect, and compiled once."""

import re
from collections.abc import Callable, Mapping
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import Environment, Template

from generator.faces.sandbox.expansion import CURRENT
from generator.files import BUILT_IN, Files, Source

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
            self._found[name] = self._files.find(name, self._files.root / "templates", BUILT_IN, what="template")
        return self._found[name]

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
