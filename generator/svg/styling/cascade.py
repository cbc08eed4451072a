"""Computes an element's properties from its declarations and its parent's style."""

from functools import lru_cache
from typing import Any, NamedTuple

from generator.scene import IDENTITY
from generator.svg.styling.properties import MITRED, READERS, SHORTHANDS, UNSUPPORTED, Declaration, longhands
from generator.svg.styling.style import PLAIN, OwnStyle, Style
from generator.svg.syntax import calc
from generator.svg.syntax.values import LARGEST, InvalidValue, Length, Viewport, resolve_functions

_COLOURS = ("fill", "stroke", "color", "stop-color")
_DOUBTFUL = "icc-color("
"""Only the sRGB stand-in of a profile's colour is used."""
_OWN = frozenset(OwnStyle._fields)
_HARMLESS = ("", "inherit", "initial", "unset")
_TRANSFORMS = ("translate", "rotate", "scale")


class ComputedStyle(NamedTuple):
    style: Style
    own: OwnStyle
    invalid: tuple[tuple[str, str, InvalidValue], ...]
    unsupported: tuple[Declaration, ...]
    doubtful: tuple[Declaration, ...]


def cascade(parent: Style, declared: tuple[Declaration, ...], viewport: Viewport) -> ComputedStyle:
    """Later declarations win, and an invalid one leaves the earlier ones standing."""
    found: dict[str, Any] = {}
    invalid = []
    unsupported = {}
    variables = parent.variables
    if defined := {name: text for name, text in declared if name[:2] == "--"}:
        variables = found["variables"] = _variables(dict(variables), defined)
    for name, text in declared:
        try:
            if name in defined:
                continue
            if "(" in text:
                text = resolve_functions(text, variables)
            if name in UNSUPPORTED:
                unsupported[name] = text
            elif text or name in _COLOURS:
                for longhand, part in longhands(name, text) if name in SHORTHANDS else [(name, text)]:
                    _read(longhand, part, found)
        except InvalidValue as fault:
            invalid.append((name, text, fault.with_traceback(None)))
            # SVG 1.1 draws no line of a negative width.
            if name == "stroke-width" and text[:1] == "-":
                found["stroke_width"] = Length(0)
    _resolve_relative(found, parent, viewport)
    own = {field: found.pop(field) for field in _OWN.intersection(found)}
    ignored = [item for item in unsupported.items() if item[1].lower() not in (*_HARMLESS, *UNSUPPORTED[item[0]])]
    doubtful = [
        item for item in declared if _DOUBTFUL in item[1] or (item[0] == "stroke-linejoin" and item[1] in MITRED)
    ]
    style = parent._replace(**found) if found else parent
    return ComputedStyle(style, OwnStyle(**own) if own else PLAIN, tuple(invalid), tuple(ignored), tuple(doubtful))


def _variables(inherited: dict[str, str], defined: dict[str, str]) -> tuple[tuple[str, str], ...]:
    """One that cannot be worked out is as good as missing, and is reported where it is used."""
    written = inherited | {name: text for name, text in defined.items() if text not in ("inherit", "unset")}
    resolved = dict(written)
    for name in defined.keys() & written.keys():
        try:
            resolved[name] = calc.substitute_variables(written[name], written)
        except calc.CalcError:
            del resolved[name]
    return tuple(resolved.items())


def _read(name: str, text: str, found: dict[str, Any]) -> None:
    field, word = name.replace("-", "_"), text.lower()
    if word in ("inherit", "unset", "revert") or (name, word) == ("color", "currentcolor"):
        found.pop(field, None)
    elif word == "initial":
        found[field] = (Style._field_defaults | OwnStyle._field_defaults).get(field, IDENTITY)
    else:
        found[field] = _value(name, text)


@lru_cache(maxsize=4096)
def _value(name: str, text: str) -> object:
    return READERS[name](text)


def _resolve_relative(found: dict[str, Any], parent: Style, viewport: Viewport) -> None:
    """Resolves the values that depend on the parent's, or on the font size."""
    size = found.get("font_size", parent.font_size)
    if isinstance(size, Length):
        size = found["font_size"] = min(size.resolve(parent.font_size, viewport), LARGEST)
    if found.get("font_weight") == "bolder":
        found["font_weight"] = 400 if parent.font_weight < 350 else 700 if parent.font_weight < 550 else 900
    elif found.get("font_weight") == "lighter":
        found["font_weight"] = 100 if parent.font_weight < 550 else 400 if parent.font_weight < 750 else 700
    for name in reversed(_TRANSFORMS):
        if name in found:
            found["transform"] = found.pop(name) @ found.get("transform", IDENTITY)
    if "text_decoration" in found:
        found["text_decoration"] |= parent.text_decoration
    if "stroke_dasharray" in found:
        found["stroke_dasharray"] = tuple(dash.with_font(size) for dash in found["stroke_dasharray"])
    found.update({field: value.with_font(size) for field, value in found.items() if isinstance(value, Length)})
