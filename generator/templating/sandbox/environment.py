"""A Jinja template from a stranger and plain data in, text out: escaped, confined and within the limits."""

import time
from collections.abc import Iterable, Mapping
from types import FunctionType, GeneratorType
from typing import Any, NamedTuple

from jinja2 import Template, Undefined, nodes
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace, missing
from markupsafe import Markup

from generator import limits
from generator.files import Files, Source
from generator.problems import Problem, Refusal, error
from generator.templating.sandbox import guards
from generator.templating.sandbox.absence import Empty, Unknown
from generator.templating.sandbox.compiler import Compiler
from generator.templating.sandbox.expansion import CURRENT, NUMBERS, Expansion, check_bits, weigh
from generator.templating.sandbox.faults import explain
from generator.templating.sandbox.loader import Compiled, Dialect, Loader
from generator.templating.sandbox.parser import parse
from generator.templating.sandbox.values import View, as_text

# Chance would make builds differ; the rest are for HTML and can take unbounded time.
_LEFT_OUT = {"random", "lipsum", "pprint", "striptags", "tojson", "urlize", "wordwrap", "attr"}
_METHODS = {
    *("capitalize", "center", "count", "endswith", "find", "format", "get", "index", "isalpha", "isdigit", "items"),
    *("join", "keys", "ljust", "lower", "lstrip", "partition", "removeprefix", "removesuffix", "replace", "rjust"),
    *("rsplit", "rstrip", "split", "splitlines", "startswith", "strip", "title", "upper", "values", "zfill"),
}
_PLAIN_METHODS = _METHODS - {"format"}
"""Those that the sandbox need not wrap."""


class _NotingContext(Context):
    def resolve_or_missing(self, key: str) -> Any:
        if key in self.vars:
            return self.vars[key]
        CURRENT.get().asked.add(key)
        return self.parent.get(key, missing)


class _Output(NamedTuple):
    """A template's text, and each name that it looked for with what it was given."""

    text: str
    given: list[tuple[str, Any]]

    def holds_for(self, names: Mapping[str, Any]) -> bool:
        return all(names.get(name, missing) is value for name, value in self.given)


class Sandbox(ImmutableSandboxedEnvironment):
    """Includes and imports are found in the game's `templates/`, then in the built-in ones."""

    code_generator_class = Compiler
    context_class = _NotingContext
    intercepted_binops = guards.OPERATORS
    charged, ticking, extreme = staticmethod(guards.charged), staticmethod(guards.ticking), guards.extreme

    def __init__(self, files: Files, dialect: Dialect, compiled: Compiled | None = None) -> None:
        self._escape = dialect.escape
        self._loader = Loader(files, dialect, {} if compiled is None else compiled)
        self._refused: dict[Source, Problem] = {}
        self._latest: dict[Source, _Output] = {}
        self._seconds = limits.Allowance(limits.BUILD_SECONDS)
        self._markup = limits.Allowance(limits.BUILD_MARKUP)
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
        if source in self._refused:
            problems.append(self._refused[source])
            return None
        names = {**context, **self.globals, **context}  # the template's own names first, for hints
        # A deck's back seldom asks which card it is, and then need only run once.
        if (latest := self._latest.get(source)) and latest.holds_for(names):
            return latest.text
        expansion, template = Expansion(problems, names, self._loader.pictures), None
        token = CURRENT.set(expansion)
        try:
            template = self._loader.template(self, source)
            text = self._run(template, names)
            if not problems:
                self._latest[source] = _Output(text, [(name, names.get(name, missing)) for name in expansion.asked])
            return text
        except Exception as fault:  # a template's expressions can raise anything at all
            problem = explain(fault, source, self)
            problems.append(problem)
            # What cannot be read, or ran into a limit, would only cost the same again for every other card.
            if not template or problem.code == "template-limit":
                self._refused[source] = problem
            return None
        finally:
            CURRENT.reset(token)

    def _run(self, template: Template, names: dict[str, Any]) -> str:
        # Processor time, so that a busy machine refuses nothing more than an idle one.
        start = time.thread_time()
        text = ""
        try:
            text = self.concat(template.root_render_func(template.new_context(names, shared=True)))
            return text
        finally:
            quick = self._seconds.spend(time.thread_time() - start)
            if not (quick and self._markup.spend(len(text) - self._loader.pictures)):
                message = f"this template {'makes too much' if quick else 'takes too long'} for so many faces"
                hint = "look for a loop that is far larger than you meant"
                raise Refusal(error("template-limit", message, hint=hint))

    def concat(self, parts: Iterable[str]) -> str:
        if type(parts) is not list:  # anything else may never end
            parts = _up_to(limits.TEMPLATE_BYTES + self._loader.pictures, parts)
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
            return guards.charged(function(*arguments, **keywords))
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

    def concatenated(self, parts: list[Any]) -> str:
        CURRENT.get().charge(weigh(parts))
        if any(isinstance(part, Markup) for part in parts):
            return Markup("").join(map(self._printed, parts))
        return "".join(map(as_text, parts))

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        return parse(self, source, name)

    def _load_template(self, name: str, globals: Any) -> Template:
        CURRENT.get().charge(0)
        return self._loader.template(self, self.find(name))

    def _printed(self, value: Any) -> Markup:
        return Markup(self.written(value))


def _up_to(most: int, parts: Iterable[str]) -> list[str]:
    """As far as the part that takes their length past `most`."""
    kept = []
    for part in parts:
        kept.append(part)
        if (most := most - len(part)) < 0:
            break
    return kept
