"""Runs a document's Jinja, leaving placeholders for values, figures and line numbers."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError, pass_environment
from jinja2.filters import make_attrgetter
from markupsafe import Markup

from generator import limits
from generator.faces import FaceRenderer
from generator.files import Source
from generator.problems import Place, Problem, Refusal, error
from generator.rulebook.blocks import Emphasis, InlineIcon, InlineText
from generator.rulebook.page_numbers import PageNumbers
from generator.rulebook.reading.comments import resolve_comments
from generator.rulebook.reading.functions import DocumentFunctions
from generator.rulebook.reading.placeholders import HeldPhrase, Placeholders
from generator.templating.bilingual.sandboxes import BilingualSandbox
from generator.templating.dialect.svg import fields
from generator.templating.sandbox.environment import Sandbox
from generator.templating.sandbox.loader import Compiled, Dialect
from generator.templating.sandbox.values import as_text
from generator.text import RichIcon, parse_rich

_OPENERS = {"block_begin": "statement", "comment_begin": "statement", "variable_begin": "value", "raw_begin": "value"}
_CLOSERS = {"block_end", "comment_end", "variable_end", "raw_end"}


class _Segment(NamedTuple):
    """A whole tag, or text up to and including a line's end."""

    kind: str
    text: str
    line: int


class DocumentTemplate:
    """`body` is the text of `source` without its front matter. It is compiled once, however often it is expanded."""

    def __init__(self, renderer: FaceRenderer, source: Source, body: str) -> None:
        self._renderer = renderer
        self._source = source
        self._body = body
        self._compiled: Compiled = {}
        self._lines = cache(_lines)

    def expand(self, placeholders: Placeholders, page_numbers: PageNumbers, problems: list[Problem]) -> str | None:
        """None if Jinja could not get to its end."""
        game, source = self._renderer.game, self._source
        functions = DocumentFunctions(self._renderer, Place(source.name), placeholders, page_numbers, problems)
        kind = BilingualSandbox if game.translation.places else Sandbox
        sandbox = kind(game.files, self._dialect(placeholders, functions, problems), self._compiled)
        if (expanded := sandbox.expand(source, self._renderer.context(), problems)) is None:
            return None
        _check_length(expanded, source)
        # The rules carry the credits, or the reference sheet if there are none.
        credited = game.documents.get("rules") or game.documents.get("reference")
        if credited and credited.source == source and (missing := functions.missing_credits()):
            return f"{expanded}\n\n{missing}\n"
        return expanded

    def _dialect(self, placeholders: Placeholders, functions: DocumentFunctions, problems: list[Problem]) -> Dialect:
        nowhere = Place(self._source.name)

        def escape(text: str) -> str:
            return placeholders.hold(HeldPhrase((InlineText(text, nowhere),)))

        def rich(value: Any) -> Markup:
            phrase = tuple(
                InlineIcon(part.name, nowhere)
                if isinstance(part, RichIcon)
                else InlineText(part.text, nowhere, Emphasis(part.bold, part.italic))
                for part in parse_rich(as_text(value))
            )
            return Markup(placeholders.hold(HeldPhrase(phrase)))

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
            text = resolve_comments(self._body if file == self._source else text, file.name, problems)
            try:
                return _mark_lines(self._lines(text), partial(placeholders.line_mark, file.name))
            except TemplateSyntaxError:
                return text  # The sandbox meets the same fault, and reports it.

        filters: dict[str, Callable[..., Any]] = {"rich": rich, "fields": fields, "icon": functions.icon, "join": join}
        return Dialect(prepare, escape, filters, functions.functions())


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
