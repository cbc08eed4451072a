"""Reads an element's attributes, and reports what is wrong with them at its line."""

from collections.abc import Callable
from typing import TypeVar

from generator.problems import Problem, error, quote, suggest, warning
from generator.svg.reading import vocabulary
from generator.svg.reading.tree import DocumentSource, Element
from generator.svg.scope import Scope
from generator.svg.syntax import values
from generator.svg.syntax.values import InvalidValue, Length

T = TypeVar("T")

_VERTICAL = frozenset({"y", "y1", "y2", "cy", "fy", "dy", "ry", "height", "refY", "markerHeight"})
_HORIZONTAL = frozenset({"x", "x1", "x2", "cx", "fx", "dx", "rx", "width", "refX", "markerWidth"})


class AttributeReader:
    def __init__(self, origin: DocumentSource, problems: list[Problem]) -> None:
        self.origin, self.problems = origin, problems

    def read(self, element: Element, name: str, reader: Callable[[str], T], default: T) -> T:
        """An attribute's value, or `default` if it is missing or, after reporting that, invalid."""
        text = element.attributes.get(name)
        if not text:
            return default
        try:
            value = reader(text)
        except InvalidValue as fault:
            self.invalid(element, name, text, fault)
            return default
        if isinstance(value, values.Length) and text.endswith(values.ESTIMATED_UNITS):
            self.unsupported(
                element, f"{name} {quote(text)} may differ from what an editor shows", "use a plain number", slight=True
            )
        return value

    def length(self, element: Element, name: str, scope: Scope, default: str = "0") -> float:
        length = self._length(element, name, values.length, scope) or values.length(default)
        return length.resolve(scope.style.font_size, scope.viewport, axis(name))

    def extent(self, element: Element, name: str, scope: Scope) -> float | None:
        """A length that cannot be negative; None if it is left to be worked out."""
        length = None if element.attributes.get(name) == "auto" else self._length(element, name, values.extent, scope)
        return max(length.resolve(scope.style.font_size, scope.viewport, axis(name)), 0) if length else None

    def _length(self, element: Element, name: str, reader: Callable[[str], Length], scope: Scope) -> Length | None:
        if "(" not in element.attributes.get(name, ""):
            return self.read(element, name, reader, None)
        return self.read(
            element, name, lambda text: reader(values.resolve_functions(text, scope.style.variables)), None
        )

    def report(self, problems: list[Problem], element: Element) -> None:
        """Problems that another stage found in the element."""
        for problem in problems:
            self.problems.append(problem.at(element.place))

    def invalid(self, element: Element, name: str, text: str, fault: InvalidValue) -> None:
        if text:
            self.fault(element, f"{name} {quote(text)} is not {fault.expected}", fault.hint, fault.subject or text)
        else:
            hint = 'give it a colour, or "none"'
            self.problems.append(
                warning("svg-fallback", f"{name} is empty, so it is ignored", element.place, hint=hint)
            )

    def fault(self, element: Element, message: str, hint: str | None, subject: str | None = None) -> None:
        """Invalid SVG. In art it is a warning, since the fallback is what its author saw in their editor."""
        if self.origin.template:
            self.problems.append(error("bad-svg", message, element.place, hint=hint, subject=subject))
        else:
            self.problems.append(warning("svg-fallback", message, element.place, hint=hint))

    def unsupported(self, element: Element, message: str, hint: str | None, *, slight: bool = False) -> None:
        """Valid SVG that is not drawn."""
        if slight:
            self.problems.append(warning("unsupported-svg", message, element.place, hint=hint))
        else:
            self.problems.append(error("unsupported-svg", message, element.place, hint=hint))

    def disputed(self, element: Element, what: str, hint: str) -> None:
        """Drawn as specified, which may not be what the author of a piece of art saw."""
        if not self.origin.template:
            self.unsupported(
                element, f"{what} is printed as browsers show it, but editors ignore it", hint, slight=True
            )

    def skip(self, element: Element) -> None:
        """Report an element that draws nothing where it stands, unless it was never meant to."""
        tag = element.tag
        if tag in vocabulary.ANIMATIONS:
            self.unsupported(element, f"<{tag}> has no effect in print", "remove it", slight=True)
        elif tag in vocabulary.UNDRAWN:
            hint = "use a gradient or a pattern, or save this part as a PNG" if tag in vocabulary.OTHER_PAINTS else None
            self.unsupported(element, f"<{tag}> is not supported", hint or "convert it to paths, or to plain <text>")
        elif tag not in vocabulary.ELEMENTS:
            hint = suggest(tag, sorted(vocabulary.ELEMENTS))
            self.unsupported(element, f"SVG has no element <{tag}>", hint, slight=not self.origin.template)
        elif tag not in vocabulary.DEFINITIONS and tag not in vocabulary.NOTES:
            hint = "put it inside a <text>" if tag == "tspan" else "move it out of its parent"
            self.unsupported(element, f"<{tag}> is not drawn here", hint, slight=not self.origin.template)


def axis(name: str) -> str:
    """Which side of the viewport a percentage in the attribute `name` refers to."""
    name = name.rpartition("-")[2]  # data-min-width is a width
    return "x" if name in _HORIZONTAL else "y" if name in _VERTICAL else ""
