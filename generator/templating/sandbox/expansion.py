"""One run of one template: what it may still spend, and the problems met on the way.

Jinja's sandbox limits neither time nor memory, so every operation that can grow a value is charged here.
"""

import sys
from collections.abc import Collection, Iterator, Mapping, MappingView
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from weakref import WeakKeyDictionary

from jinja2 import Template
from jinja2.environment import TemplateModule

from generator import limits
from generator.problems import Place, Problem, Refusal, error

ITEM_BYTES = 32
"""What one entry of a list counts as."""
NUMBERS = (float, int)
_LARGEST_INTEGER_BITS = 4096
_SCRAP = 10
"""Values made and dropped along the way may add up to this many times the limit on any one."""


class Expansion:
    def __init__(self, problems: list[Problem], names: Collection[str], pictures: int = 0) -> None:
        self.problems = problems
        self.names = names
        """What the template was given, for hints."""
        self.modules: dict[Template, TemplateModule] = {}
        """What it has imported. Jinja would keep a module, and any state in it, for the next run."""
        self.pictures = pictures
        """Bytes of pictures embedded in the templates, which the limit leaves aside."""
        self.stopwatch = limits.Stopwatch(limits.TEMPLATE_SECONDS)
        self._spent = 0

    def report(self, problem: Problem) -> None:
        """Note a problem at the template line now running, and carry on."""
        placed = problem.at(template_place(sys._getframe()))
        if placed not in self.problems[-50:] and len(self.problems) < 10_000:
            self.problems.append(placed)

    def charge(self, size: float) -> None:
        """Account for a value of `size` bytes, before it is made where that is possible."""
        most = limits.TEMPLATE_BYTES + self.pictures
        if size > most or self._spent > _SCRAP * most:
            raise _refusal(f"grows past {limits.TEMPLATE_BYTES // 10**6} MB")
        self._spent += int(size)
        if self.stopwatch.expired():
            raise _refusal(f"takes more than {limits.TEMPLATE_SECONDS} seconds")


CURRENT: ContextVar[Expansion] = ContextVar("expansion")


@contextmanager
def within_limits(source: str) -> Iterator[None]:
    """For reading a template without running it."""
    token = CURRENT.set(Expansion([], (), len(source)))
    try:
        yield
    finally:
        CURRENT.reset(token)


def weigh(value: object) -> int:
    """Roughly the bytes that `value` would print as. Counting stops past the limit."""
    if isinstance(value, str):
        return len(value)
    total = 0
    waiting = [value]
    while waiting and total <= limits.TEMPLATE_BYTES:
        item = waiting.pop()
        if type(item) is float:
            continue
        if isinstance(item, (str, bytes)):
            total += len(item)
        elif isinstance(item, int):
            check_bits(item.bit_length())
        elif isinstance(item, (list, tuple)):
            total += ITEM_BYTES * len(item)
            waiting += item
        elif isinstance(item, MappingView):
            total += ITEM_BYTES * len(item)
            waiting += item  # type: ignore[arg-type]
        elif isinstance(item, Mapping):
            total += ITEM_BYTES * len(item)
            waiting += item.items()
        elif hasattr(type(item), "lookup"):  # a view, which prints as its label
            total += len(repr(item))
    return total


def check_bits(bits: float) -> None:
    if bits > _LARGEST_INTEGER_BITS:
        raise _refusal("makes a number of over a thousand digits")


def template_place(frame: FrameType | None, line: int | None = None) -> Place | None:
    """The template line of the innermost template frame from `frame` outwards."""
    while frame:
        if template := frame.f_globals.get("__jinja_template__"):
            return _place(template, line or frame.f_lineno)
        frame, line = frame.f_back, None
    return None


_PLACES: WeakKeyDictionary[Template, dict[int, Place]] = WeakKeyDictionary()
"""Jinja parses its whole table of lines for each look-up. A template holds all its game's tools, so none is kept."""


def _place(template: Template, line: int) -> Place:
    places = _PLACES.setdefault(template, {})
    if line not in places:
        places[line] = Place(template.name or "", template.get_corresponding_lineno(line))
    return places[line]


def _refusal(what: str) -> Refusal:
    hint = "look for a loop, a repeat or a power that is far larger than you meant"
    return Refusal(error("template-limit", f"this template {what}", hint=hint))
