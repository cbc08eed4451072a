"""A Jinja template from a stranger and plain data in, text out: escaped, confined and within the limits."""

import re
import time
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from types import GeneratorType
from typing import Any, NamedTuple

from jinja2 import Environment, Template, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace
from markupsafe import Markup

from generator import limits
from generator.faces.sandbox import guards
from generator.faces.sandbox.absence import Empty, Unknown
from generator.faces.sandbox.expansion import CURRENT, NUMBERS, Expansion, check_bits, template_place, weigh
from generator.faces.sandbox.values import View, as_text
from generator.files import BUILT_IN, Files, Source
from generator.problems import Place, Problem, Refusal, error, quote, suggest

# Chance would make builds differ; the rest are for HTML and can take unbounded time.
_LEFT_OUT = {"random", "lipsum", "pprint", "striptags", "tojson", "urlize", "wordwrap", "attr"}
_METHODS = {
    *("capitalize", "center", "count", "endswith", "find", "format", "get", "index", "isalpha", "isdigit", "items"),
    *("join", "keys", "ljust", "lower", "lstrip", "partition", "removeprefix", "removesuffix", "replace", "rjust"),
    *("rsplit", "rstrip", "split", "splitlines", "startswith", "strip", "title", "upper", "values", "zfill"),
}
_EMBEDDED_PICTURE = re.compile(r"data:image/[^\"']*")
_UNKNOWN_FILTER = re.compile(r"No (filter|test) named '(\w+)'")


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


class _Compiler(CodeGenerator):
    """Prints each value with one call, where Jinja would finalise it and then escape it again."""

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.written(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")


class Sandbox(ImmutableSandboxedEnvironment):
    """Includes and imports are found in the game's `templates/`, then in the built-in ones."""

    code_generator_class = _Compiler
    intercepted_binops = guards.OPERATORS

    def __init__(self, files: Files, dialect: Dialect) -> None:
        self._dialect = dialect
        self._loader = _Loader(files, dialect)
        self._refused: dict[Source, Problem] = {}
        self._seconds = limits.Allowance(limits.BUILD_SECONDS)
        self._markup = limits.Allowance(limits.BUILD_MARKUP)
        super().__init__(
            extensions=[guards.TokenLimit],
            autoescape=True,
            undefined=Unknown,
            finalize=pass_context(lambda _, value: self._printed(value)),  # so never while compiling
            optimized=False,
            keep_trailing_newline=True,
        )
        for table in (self.filters, self.tests, self.globals):
            for name in table.keys() & _LEFT_OUT:
                del table[name]
        self.filters.update(dialect.filters, e=self._printed, escape=self._printed)
        self.tests = guards.guarded(self.tests)
        self.filters.update(dialect.game_filters(files, self.tests) if dialect.game_filters else {})
        self.filters = guards.guarded(self.filters)
        self.filters.update(
            _ticking=pass_context(lambda _, items: guards.ticking(items)),
            _extreme=partial(guards.extreme, self),
            _charged=guards.charged,
            _concatenated=pass_context(lambda _, parts: self._concatenated(parts)),
        )
        self.globals.update(dialect.functions, namespace=guards.Notebook)

    def find(self, name: str) -> Source:
        return self._loader.find(name)

    def expand(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> str | None:
        """The template's output, or None if it could not run to its end."""
        if source in self._refused:
            problems.append(self._refused[source])
            return None
        token = CURRENT.set(Expansion(problems, (*context, *self.globals), self._loader.pictures))
        template = None
        try:
            template = self._loader.template(self, source)
            return self._run(template, context)
        except Exception as fault:  # a template's expressions can raise anything at all
            problem = self._explain(fault, source)
            problems.append(problem)
            # What cannot be read, or ran into a limit, would only cost the same again for every other card.
            if not template or problem.code == "template-limit":
                self._refused[source] = problem
            return None
        finally:
            CURRENT.reset(token)

    def _run(self, template: Template, context: Mapping[str, Any]) -> str:
        # Processor time, so that a busy machine refuses nothing more than an idle one.
        start = time.thread_time()
        text = ""
        try:
            text = self.concat(template.root_render_func(template.new_context(dict(context))))
            return text
        finally:
            quick = self._seconds.spend(time.thread_time() - start)
            if not (quick and self._markup.spend(len(text) - self._loader.pictures)):
                message = f"this template {'makes too much' if quick else 'takes too long'} for so many faces"
                hint = "look for a loop that is far larger than you meant"
                raise Refusal(error("template-limit", message, hint=hint))

    def concat(self, parts: Iterable[str]) -> str:
        kept = []
        size = 0
        most = limits.TEMPLATE_BYTES
        for part in parts:
            kept.append(part)
            size += len(part)
            if size > most + self._loader.pictures:
                break
        CURRENT.get().charge(size)
        return "".join(kept)

    def written(self, value: Any) -> str:
        """A value as it goes into the output."""
        if type(value) in NUMBERS:
            return repr(value)
        if isinstance(value, Markup):
            return value
        CURRENT.get().charge(weigh(value))
        return self._dialect.escape(as_text(value))

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, View):
            return obj.lookup(attribute)
        if type(obj) is LoopContext and attribute in ("index", "index0", "first"):
            return getattr(obj, attribute)
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return obj if isinstance(obj, Undefined) else super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(argument, Empty):
            return argument
        if isinstance(obj, View):
            return guards.fetched(obj.lookup(as_text(argument)))
        if isinstance(obj, Undefined):
            return obj
        value = super().getitem(obj, argument)
        return guards.fetched(value) if isinstance(obj, Namespace) or isinstance(value, str) else value

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if isinstance(obj, str | int | float | list | tuple | dict | range) and callable(value):
            return attr in _METHODS
        return super().is_safe_attribute(obj, attr, value)

    def call(self, context: Context, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(function, Undefined):
            return function  # as in `card.text.upper()` on a card with no text; whatever uses it reports it
        if GeneratorType in map(type, arguments):
            arguments = tuple(list(value) if isinstance(value, GeneratorType) else value for value in arguments)
        if type(function) is Macro:
            CURRENT.get().charge(0)
            return guards.charged(context.call(function, *arguments, **keywords))
        guards.foresee_method(function, arguments, keywords)
        return guards.charged(super().call(context, function, *arguments, **keywords))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        # Only a power can make a number leap. The clock is left to the loops and calls that could repeat a sum.
        if type(left) in NUMBERS and type(right) in NUMBERS and operator != "**":
            result = self.binop_table[operator](left, right)
            if type(result) is int:
                check_bits(result.bit_length())
            return result
        guards.foresee_operator(operator, left, right)
        return guards.charged(self.binop_table[operator](left, right))

    def _generate(self, source: nodes.Template, *arguments: Any, **keywords: Any) -> str:
        return super()._generate(guards.GuardSyntax().visit(source), *arguments, **keywords)

    def _load_template(self, name: str, globals: Any) -> Template:
        CURRENT.get().charge(0)
        return self._loader.template(self, self.find(name))

    def _printed(self, value: Any) -> Markup:
        return Markup(self.written(value))

    def _concatenated(self, parts: list[Any]) -> str:
        CURRENT.get().charge(weigh(parts))
        if any(isinstance(part, Markup) for part in parts):
            return Markup("").join(map(self._printed, parts))
        return "".join(map(as_text, parts))

    def _explain(self, fault: Exception, source: Source) -> Problem:
        if isinstance(fault, TemplateSyntaxError):
            message, hint = fault.message or "", "see docs/templates.md for what a template can say"
            if match := _UNKNOWN_FILTER.match(message):
                known = [name for name in (self.filters if match[1] == "filter" else self.tests) if name[0] != "_"]
                message, hint = f"there is no {match[1]} {quote(match[2])}", suggest(match[2], known) or hint
            return error("template-syntax", message, Place(fault.name or source.name, fault.lineno), hint=hint)
        place = Place(source.name, 1)
        for frame, line in traceback.walk_tb(fault.__traceback__):
            if "__jinja_template__" in frame.f_globals:
                place = template_place(frame, line) or place
        if isinstance(fault, Refusal):
            return fault.problem.at(place)
        if isinstance(fault, RecursionError | MemoryError | SyntaxError):
            message = "this template nests too deeply"
            return error("template-limit", message, place, hint="does a macro call itself, or a file include itself?")
        if _UNKNOWN_FILTER.match(str(fault)):
            return self._explain(TemplateSyntaxError(str(fault), place.line or 1, place.file), source)
        hint = "check that each value here is of the kind expected: text, a number or a list"
        return error("template-error", f"this line cannot be worked out: {str(fault)[:300]}", place, hint=hint)


class _Loader:
    def __init__(self, files: Files, dialect: Dialect) -> None:
        self.pictures = 0
        self._files = files
        self._dialect = dialect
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
            code = environment.compile(self._dialect.prepare(text, source), source.name, source.name)
            self._templates[source] = Template.from_code(environment, code, environment.make_globals(None))
        return self._templates[source]
