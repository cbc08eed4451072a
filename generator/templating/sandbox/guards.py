"""Wraps Jinja's operators, filters and methods so that they stay within an expansion's limits."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar

from jinja2.utils import Namespace

from generator.templating.sandbox.expansion import CURRENT, ITEM_BYTES, check_bits, weigh

T = TypeVar("T")

OPERATORS = frozenset({"+", "*", "**", "%"})
_PADDING = {"center", "ljust", "rjust", "zfill", "batch", "slice"}
_ITEMISING = {
    "rich",
    "list",
    "sort",
    "groupby",
    "unique",
    "min",
    "max",
    "title",
    "wordcount",
    "urlencode",
    "batch",
    "slice",
}
"""Given text, these make a value of every letter or word."""
_SEARCHING = {"strip", "lstrip", "rstrip", "trim", "rsplit"}
"""These can compare every letter with every letter of their argument, and cannot be interrupted."""
_CHECKED = {*_PADDING, *_ITEMISING, *_SEARCHING, "round", "indent", "replace", "join", "sum", "format"}
"""Every name for which `check_call` has a rule."""
_FORMAT_SLOT = re.compile(r"%[^a-zA-Z%(]*(?:\([^()]*\)[^a-zA-Z%(]*)?|\{[^{}]*\{?")


def count_size(value: T) -> T:
    CURRENT.get().charge(len(value) if isinstance(value, str) else weigh(value))
    return value


def check_time_at_each(items: Iterable[T]) -> Iterator[T]:
    charge = CURRENT.get().charge
    for item in items:
        charge(0)
        yield item


def fetched(value: T) -> T:
    """A long field can be picked out of a list of cards any number of times, so each time counts."""
    if isinstance(value, list | dict) or (isinstance(value, str) and len(value) > 200):
        return count_size(value)
    return value


class SilentNamespace(Namespace):
    """Jinja's namespace, which prints none of its contents: they can grow after it has been weighed."""

    def __repr__(self) -> str:
        return "namespace"


def check_operator(operator: str, left: Any, right: Any) -> None:
    if operator == "**" and isinstance(left, int) and isinstance(right, int):
        check_bits((abs(left).bit_length() - 1) * right)
    elif operator == "*":
        for repeated, times in ((left, right), (right, left)):
            if isinstance(times, int) and isinstance(repeated, str | list | tuple):
                CURRENT.get().charge(max(weigh(repeated) * times, 0))
    elif operator == "%" and isinstance(left, str):
        check_call("format", left, right if isinstance(right, tuple) else (right,))


def check_call(name: str, subject: Any, arguments: Sequence[Any]) -> None:
    """Charge, before it runs, a filter or method whose result can dwarf its arguments."""
    if name not in _CHECKED:
        CURRENT.get().charge(0)
        return
    if name in _ITEMISING and isinstance(subject, str):
        CURRENT.get().charge(len(subject) * ITEM_BYTES)
        if not arguments:
            return
    largest = max((abs(value) for value in arguments if isinstance(value, int)), default=0)
    size = 0
    if name in _SEARCHING:
        size = weigh(subject) * max((len(value) for value in arguments if isinstance(value, str)), default=0) // 10
    elif name in _PADDING:
        size = largest * ITEM_BYTES
    elif name == "round":
        check_bits(largest)
    elif name == "indent":
        size = (len(str(subject).splitlines()) + 1) * max(largest, weigh(arguments))
    elif name == "replace":
        texts = [str(value) for value in arguments]
        size = max((str(subject).count(old) * len(new) for old in texts for new in texts if new is not old), default=0)
    elif name == "join":
        size = len(subject) * max(weigh(arguments), ITEM_BYTES)
    elif name == "sum" and any(isinstance(value, list | tuple) for value in arguments):
        size = len(subject) * weigh(subject) // ITEM_BYTES
    elif name == "format":
        weight = weigh(arguments)
        for match in _FORMAT_SLOT.finditer(str(subject)):
            CURRENT.get().charge(0)
            width = _widest(slot := match[0])
            if "*" in slot or slot.count("{") > 1:  # the width is one of the arguments
                width = _widest(f"{slot} {arguments}")
            size += width + weight
    CURRENT.get().charge(size)


def _widest(text: str) -> int:
    return max((int(digits[:12]) for digits in re.findall(r"[1-9]\d*", text)), default=0)


def guarded(functions: Mapping[str, Any]) -> dict[str, Any]:
    """A table of filters or tests, each charging for what it makes."""
    return {name: _guard(name, function) for name, function in functions.items()}


def _guard(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    # Jinja may pass its own context before the subject.
    start = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def charging(*arguments: Any, **keywords: Any) -> Any:
        subject, *rest = arguments[start:]
        if name in ("join", "sum") and not isinstance(subject, str):
            subject = list(subject)
        check_call(name, subject, (*rest, *keywords.values()))
        return count_size(function(*arguments[:start], subject, *rest, **keywords))

    @wraps(function)
    def charging_afterwards(*arguments: Any, **keywords: Any) -> Any:
        return count_size(function(*arguments, **keywords))

    return charging if name in _CHECKED else charging_afterwards


def check_method(method: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> None:
    # The sandbox hands out str.format wrapped.
    method = getattr(method, "__wrapped__", method)
    subject = getattr(method, "__self__", None)
    if not isinstance(subject, str):
        CURRENT.get().charge(0)
    elif method.__name__ == "join" and arguments:
        check_call("join", arguments[0], (subject,))
    else:
        check_call(method.__name__, subject, (*arguments, *keywords.values()))
