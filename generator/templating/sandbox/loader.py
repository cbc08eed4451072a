"""Finds templates by name, rewrites them for their dialect, and compiles each once."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import Environment, Template
from jinja2.environment import TemplateModule

from generator.files import BUILT_IN, Files, Source
from generator.problems import Problem, Refusal
from generator.templating.sandbox.expansion import CURRENT
from generator.usage import Note, notes, recording

_EMBEDDED_PICTURE = re.compile(r"data:image/[^\"']*")
_FACE_PARTS = ("face", "face-art", "face-heading", "face-stats", "face-text")
_WITH_FACE_PARTS = ("card.svg", "art-card.svg", "text-card.svg", "stats-card.svg")
"""In release 0.1 these were made of the parts above. A game that has its own of any part keeps that layout."""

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


class _Template(Template):
    def _get_default_module(self, ctx: object = None) -> TemplateModule:
        modules = CURRENT.get().modules
        if self not in modules:
            modules[self] = self.make_module()
        return modules[self]


class _Loaded(NamedTuple):
    template: Template
    pictures: int
    """Bytes of the pictures embedded in it."""
    problems: list[Problem]


class Loader:
    def __init__(self, files: Files, dialect: Dialect, compiled: Compiled) -> None:
        self._files = files
        self._dialect = dialect
        self._compiled = compiled
        self._found: dict[str, tuple[Source, list[Note]]] = {}
        self._loaded: dict[Source, _Loaded] = {}

    def find(self, name: str) -> Source:
        if name not in self._found:
            try:
                with recording() as looked_for:
                    source = self._files.find_template(name)
                    if name in _WITH_FACE_PARTS and _is_built_in(source) and self._has_own_face_part():
                        source = self._files.find_template(f"parts/face/{name}")
            except Refusal as refusal:
                if refusal.problem.code != "missing-file" or not (hint := self._misplaced(name)):
                    raise
                # With no subject, it is not blamed on a card that happens to show the same picture.
                raise Refusal(replace(refusal.problem, hint=hint, subject=None)) from None
            self._found[name] = source, looked_for
        source, looked_for = self._found[name]
        notes().extend(looked_for)
        return source

    def _has_own_face_part(self) -> bool:
        return not all(_is_built_in(self._files.find_template(f"parts/{part}.svg")) for part in _FACE_PARTS)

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
        if source not in self._loaded:
            self._loaded[source] = self._load(environment, source)
        template, pictures, problems = self._loaded[source]
        expansion = CURRENT.get()
        expansion.pictures = max(expansion.pictures, pictures)
        expansion.problems += [problem for problem in problems if problem not in expansion.problems]
        return template

    def _load(self, environment: Environment, source: Source) -> _Loaded:
        expansion, problems = CURRENT.get(), list[Problem]()
        text = self._dialect.lighten(self._files.read_text(source, problems), source)
        pictures = sum(match.end() - match.start() for match in _EMBEDDED_PICTURE.finditer(text))
        expansion.pictures = max(expansion.pictures, pictures)
        expansion.charge(len(text))
        text = self._dialect.prepare(text, source)
        if not (code := self._compiled.get((source, text))):
            code = self._compiled[source, text] = environment.compile(text, source.name, source.name)
        return _Loaded(_Template.from_code(environment, code, environment.globals), pictures, problems)


def _is_built_in(source: Source) -> bool:
    return source.path.is_relative_to(BUILT_IN)
