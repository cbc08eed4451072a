"""Runs Jinja templates that may come from strangers: escaped, confined and within the limits."""

from collections.abc import Iterable, Mapping
from types import FunctionType, GeneratorType
from typing import Any

from jinja2 import Template, Undefined, nodes
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace
from markupsafe import Markup

from generator import limits
from generator.files import Files, Source
from generator.problems import Place, Problem, error
from generator.templating.sandbox import guards
from generator.templating.sandbox.absence import Empty, Unknown
from generator.templating.sandbox.compiler import Compiler
from generator.templating.sandbox.expansion import CURRENT, NUMBERS, Expansion, check_bits, weigh
from generator.templating.sandbox.faults import explain
from generator.templating.sandbox.loader import Compiled, Dialect, Loader
from generator.templating.sandbox.parser import parse_template
from generator.templating.sandbox.values import View, as_text
from generator.usage import is_costly, spend

# Chance would make builds differ; the rest are for HTML and can take unbounded time.
_LEFT_OUT = {"random", "lipsum", "pprint", "striptags", "tojson", "urlize", "wordwrap", "attr"}
_METHODS = {
    *("capitalize", "center", "count", "endswith", "find", "format", "get", "index", "isalpha", "isdigit", "items"),
    *("join", "keys", "ljust", "lower", "lstrip", "partition", "removeprefix", "removesuffix", "replace", "rjust"),
    *("rsplit", "rstrip", "split", "splitlines", "startswith", "strip", "title", "upper", "values", "zfill"),
}
_PLAIN_METHODS = _METHODS - {"format"}
"""Those that the sandbox need not wrap."""


class Sandbox(ImmutableSandboxedEnvironment):
    """Includes and imports are found in the game's `templates/`, then in the built-in ones."""

    code_generator_class = Compiler
    intercepted_binops = guards.OPERATORS
    count_size, check_time_at_each = staticmethod(guards.count_size), staticmethod(guards.check_time_at_each)

    def __init__(self, files: Files, dialect: Dialect, compiled: Compiled | None = None) -> None:
        self._escape = dialect.escape
        self._loader = Loader(files, dialect, {} if compiled is None else compiled)
        self._unreadable: dict[Source, Problem] = {}
        super().__init__(autoescape=True, undefined=Unknown, optimized=False, keep_trailing_newline=True)
        for table in (self.filters, self.tests, self.globals):
            for name in table.keys() & _LEFT_OUT:
                del table[name]
        self.filters.update(dialect.filters, e=self._printed, escape=self._printed)
        self.tests = guards.guarded(self.tests)
        self.filters.update(dialect.game_filters(files, self.tests) if dialect.game_filters else {})
        self.filters = guards.guarded(self.filters)
        self.globals.update(dialect.functions, namespace=guards.SilentNamespace)

    def find(self, name: str) -> Source:
        return self._loader.find(name)

    def expand(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> str | None:
        """The template's output, or None if it could not run to its end."""
        if source in self._unreadable:
            problems.append(self._unreadable[source])
            return None
        names = {**context, **self.globals, **context}  # the template's own names first, for hints
        expansion, template, text = Expansion(problems, names), None, None
        token = CURRENT.set(expansion)
        try:
            template = self._loader.template(self, source)
            text = self.concat(template.root_render_func(template.new_context(names, shared=True)))
        except Exception as fault:  # a template's expressions can raise anything at all
            problems.append(explain(fault, source, self))
            if not template and not expansion.stopwatch.expired():
                self._unreadable[source] = problems[-1]
        finally:
            CURRENT.reset(token)
        _spend(expansion, source, text or "")
        return text

    def concat(self, parts: Iterable[str]) -> str:
        if type(parts) is not list:  # anything else may never end
            parts = _up_to(limits.TEMPLATE_BYTES + CURRENT.get().pictures, parts)
        CURRENT.get().charge(sum(map(len, parts)))
        return "".join(parts)

    def written(self, value: Any) -> str:
        """A value as it goes into the output."""
        if type(value) in NUMBERS:
            return repr(value)
        if type(value) is str:
            CURRENT.get().charge(len(value))
            return self._escape(value)
        if isinstance(value, Markup):
            return value
        CURRENT.get().charge(weigh(value))
        return self._escape(as_text(value))

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, View):
            return obj.lookup(attribute)
        if type(obj) is LoopContext and attribute in ("index", "index0", "first", "last", "length"):
            return getattr(obj, attribute)
        if type(obj) is str and attribute in _PLAIN_METHODS:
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
            return function(context.eval_ctx, *arguments, **keywords)  # charged as its output is joined
        if type(function) is FunctionType and not function.__dict__:  # neither a wrapped method nor marked for Jinja
            return guards.count_size(function(*arguments, **keywords))
        guards.check_method(function, arguments, keywords)
        return guards.count_size(super().call(context, function, *arguments, **keywords))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        # Only a power can make a number leap. The clock is left to the loops and calls that could repeat a sum.
        if type(left) in NUMBERS and type(right) in NUMBERS and operator != "**":
            result = self.binop_table[operator](left, right)
            if type(result) is int:
                check_bits(result.bit_length())
            return result
        guards.check_operator(operator, left, right)
        return guards.count_size(self.binop_table[operator](left, right))

    def concatenated(self, parts: list[Any]) -> str:
        CURRENT.get().charge(weigh(parts))
        if any(isinstance(part, Markup) for part in parts):
            return Markup("").join(map(self._printed, parts))
        return "".join(map(as_text, parts))

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        return parse_template(self, source, name)

    def _load_template(self, name: str, globals: Any) -> Template:
        CURRENT.get().charge(0)
        return self._loader.template(self, self.find(name))

    def _printed(self, value: Any) -> Markup:
        return Markup(self.written(value))


def _spend(expansion: Expansion, source: Source, text: str) -> None:
    # One that was stopped for taking too long has its own error.
    seconds = 0 if expansion.stopwatch.expired() else expansion.stopwatch.elapsed()
    for limit, item, amount, fault in (
        ("template seconds", None, seconds, "takes too long"),
        ("template output", text, len(text) - expansion.pictures, "makes too much"),
    ):
        if is_costly(limit, amount):
            message, place = f"this template {fault} for so many faces", Place(source.name, 1)
            hint = "look for a loop that is far larger than you meant"
            spend(limit, item, amount, error("template-limit", message, place, hint=hint))


def _up_to(most: int, parts: Iterable[str]) -> list[str]:
    """As far as the part that takes their length past `most`."""
    kept = []
    for part in parts:
        kept.append(part)
        if (most := most - len(part)) < 0:
            break
    return kept
