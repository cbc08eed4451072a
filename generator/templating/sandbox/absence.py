"""What a template gets for a value that is not there. Testing for one is never an error."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NoReturn

from jinja2 import Undefined
from jinja2.utils import missing

from generator.problems import Problem, Refusal, error, quote, suggest
from generator.templating.sandbox.expansion import CURRENT


class Empty(Undefined):
    """A field that only this card lacks. It prints as nothing; only sums with it are an error."""

    __slots__ = ()

    def problem(self) -> Problem:
        name = self._undefined_name
        return error("empty-field", f"{quote(name)} has no value here", hint=f"write `{name} | default(0)`")

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise Refusal(self.problem())

    def _false(self, _: object) -> bool:
        return False

    def __int__(self) -> int:  # type: ignore[override]
        return len(str(self))

    def __float__(self) -> float:  # type: ignore[override]
        return float(len(str(self)))

    __lt__ = __le__ = __gt__ = __ge__ = __contains__ = _false  # type: ignore[assignment]
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _refuse
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __pow__ = __rpow__ = __neg__ = __call__ = _refuse
    __index__ = __round__ = _refuse


class Unknown(Empty):
    """A name that nothing has. Using it is reported, and the template runs on so that one run finds them all."""

    __slots__ = ()

    def problem(self) -> Problem:
        name, owner = str(self._undefined_name), self._undefined_obj
        if hasattr(owner, "unknown"):
            problem: Problem = owner.unknown(name)
            return problem
        if self._undefined_hint:
            return error("template-error", self._undefined_hint)
        names = CURRENT.get().names if owner is missing else owner if isinstance(owner, Mapping) else ()
        hint = suggest(name, map(str, names))
        if owner is missing and isinstance(names, Mapping):
            meant = (key for key in ("card", "theme") if name.lower() in _names_in(names.get(key)))
            hint = next((f'did you mean "{key}.{name.lower()}"?' for key in meant), hint)
        return error("unknown-name", f"there is nothing called {quote(name)} here", hint=hint)

    def __str__(self) -> str:
        CURRENT.get().report(self.problem())
        return ""

    def __iter__(self) -> Iterator[Any]:
        return iter(str(self))

    def __len__(self) -> int:
        return len(str(self))


def _names_in(view: object) -> Collection[str]:
    values = getattr(view, "values", None)
    return values if isinstance(values, Mapping) else ()
