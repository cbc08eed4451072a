"""Runs a document's Jinja, leaving placeholders for values, figures and line numbers."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError, pass_environment
from jinja2.filters import make_attrgetter
from markupsafe import Markup

from generator import limits
from generator.faces import FaceRenderer
from generator.files import Source
from generator.problems import Place, Problem, Refusal, error
from generator.rulebook.blocks import InlineText
from generator.rulebook.page_numbers import PageNumbers
from generator.rulebook.reading.comments import resolve_comments
from generator.rulebook.reading.functions import DocumentFunctions
from generator.rulebook.reading.placeholders import HeldPhrase, Placeholders
from generator.templating.bilingual.sandboxes import BilingualSandbox, by_original
from generator.templating.dialect.svg import value_tests
from generator.templating.sandbox.environment import Sandbox
from generator.templating.sandbox.loader import Compiled, Dialect
from generator.templating.sandbox.values import as_text

_OPENERS = {"block_begin": "statement", "comment_begin": "statement", "variable_begin": "value", "raw_begin": "value"}
_CLOSERS = {"block_end", "comment_end", "variable_end", "raw_end"}


class _Segment(NamedTuple):
    """A whole tag, or text up to and including a line's end."""

    kind: str
    text: str
    line: int


class ExpandedMarkdown(NamedTuple):
    """The Markdown of a document's own file and then of each addition, by name.

    `credits_place` is where they print the credits, if they do; `ending` has the credits that must be printed anyway.
    """

    files: dict[str, str]
    credits_place: Place | None = None
    ending: str = ""


class DocumentTemplate:
    """`bodies` are a document's files without their front matter. Each is compiled once, however often it is run."""

    def __init__(self, renderer: FaceRenderer, bodies: Mapping[Source, str]) -> None:
        self._renderer = renderer
        self._bodies = bodies
        self._source = next(iter(bodies))
        self._compiled: Compiled = {}
        self._lines = cache(_lines)

    def expand(
        self, placeholders: Placeholders, page_numbers: PageNumbers, problems: list[Problem]
    ) -> ExpandedMarkdown | None:
        """None if Jinja could not get to the end of a file."""
        game = self._renderer.game
        functions = DocumentFunctions(self._renderer, Place(self._source.name), placeholders, page_numbers, problems)
        kind = BilingualSandbox if game.translation.places else Sandbox
        sandbox = kind(game.files, self._dialect(placeholders, functions, problems), self._compiled)
        for name, test in value_tests(self._renderer.icons, game.files).items():
            sandbox.tests[name] = by_original(test) if game.translation.places else test
        files = {}
        for source in self._bodies:
            if (text := sandbox.expand(source, self._renderer.context(), problems)) is not None:
                _check_length(text, source)
                files[source.name] = text
        if len(files) < len(self._bodies):
            problems[:] = map(_with_braces_hint, problems)
            return None
        # The rules carry the credits, or the reference sheet if there are none.
        credited = game.documents.get("rules") or game.documents.get("reference")
        ending = functions.missing_credits() if credited and credited.source == self._source else ""
        return ExpandedMarkdown(files, functions.credits_place, ending)

    def _dialect(self, placeholders: Placeholders, functions: DocumentFunctions, problems: list[Problem]) -> Dialect:
        nowhere = Place(self._source.name)

        def escape(text: str) -> str:
            return placeholders.hold(HeldPhrase((InlineText(text, nowhere),)))

        @pass_environment
        def join(environment: Environment, items: Any, d: Any = "", attribute: str | int | None = None) -> str:
            """Jinja's own would escape the values among icons and rich text for HTML, not for Markdown."""
            parts = [d, *map(make_attrgetter(environment, attribute), items)]
            if any(isinstance(part, Markup) for part in parts):
                parts = [part if isinstance(part, Markup) else Markup(escape(as_text(part))) for part in parts]
            between, *others = map(as_text, parts)
            return between.join(others)

        def prepare(text: str, file: Source) -> str:
            _check_length(text, file)
            text = self._bodies.get(file, text)
            if "\0" in text:
                place = Place(file.name, text.count("\n", 0, text.index("\0")) + 1)
                message = "the control character U+0000 (NUL) cannot be printed"
                problems.append(error("missing-glyph", message, place, hint="remove it from the text"))
            text = resolve_comments(text, file.name, problems)
            try:
                return _mark_lines(self._lines(text), partial(placeholders.line_mark, file.name))
            except TemplateSyntaxError:
                return text  # The sandbox meets the same fault, and reports it.

        return Dialect(prepare, escape, {**functions.filters(), "join": join}, functions.functions())


def _with_braces_hint(problem: Problem) -> Problem:
    """Whoever writes `{{` in a sentence may never have heard of Jinja."""
    if problem.code != "template-syntax" or not (problem.file or "").lower().endswith((".md", ".markdown", ".txt")):
        return problem
    hint = "to print {{ or {% as typed, put it between {% raw %} and {% endraw %}"
    return replace(problem, hint=f"{problem.hint}; {hint}" if problem.hint else hint)


def _check_length(text: str, file: Source) -> None:
    if len(text) > limits.MARKDOWN_CHARACTERS:
        message = f"this document has more than {limits.MARKDOWN_CHARACTERS:,} characters"
        hint = "look for a loop that repeats too much, and keep pictures in files of their own"
        raise Refusal(error("template-limit", message, Place(file.name, 1), hint=hint))


def _mark_lines(lines: list[list[_Segment]], line_mark: Callable[[int], str]) -> str:
    """Marks each line with its number. A line with only `{% %}` tags vanishes, so loops do not end lists or tables."""
    parts: list[str] = []
    reached = 1
    for line in lines:
        kinds = {segment.kind for segment in line if segment.text.strip()}
        for kind, written, number in line:
            if kinds == {"statement"} and kind == "text":
                continue
            if number > reached:
                # Jinja's own errors need the lines where they were, so breaks taken out go back inside a comment.
                parts.append(line_mark(reached) * (bool(parts) and parts[-1].endswith("{")))
                parts.append("{#" + "\n" * (number - reached) + "#}")
            content = written.lstrip()
            wanted = content and kinds != {"statement"}
            parts.append(written[: len(written) - len(content)] + line_mark(number) + content if wanted else written)
            reached = max(reached, number) + written.count("\n")
    return "".join(parts)


def _lines(text: str) -> list[list[_Segment]]:
    lines = []
    line: list[_Segment] = []
    tag: list[str] = []
    kind, start = "", 1
    for number, token, value in Environment(keep_trailing_newline=True).lex(text):
        if tag or token in _OPENERS:
            if not tag:
                kind, start = _OPENERS[token], number
            tag.append(value)
            if token in _CLOSERS:
                line.append(_Segment(kind, "".join(tag), start))
                tag = []
        else:
            *ended, rest = value.split("\n")
            for offset, part in enumerate(ended):
                lines.append([*line, _Segment("text", part + "\n", number + offset)])
                line = []
            line.append(_Segment("text", rest, number + len(ended)))
    return [*lines, [*line, _Segment("value", "".join(tag), start)]]
