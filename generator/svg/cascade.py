"""A parent's style and an element's declarations in, the element's computed properties out."""

from typing import Any, NamedTuple

from generator.svg.properties import READERS, SHORTHANDS, UNSUPPORTED, Declaration, longhands
from generator.svg.style import PLAIN, Own, Style
from generator.svg.values import LARGEST, Invalid, Length, Viewport

_COLOURS = ("fill", "stroke", "color", "stop-color")
_DOUBTFUL = ("icc-color(", "color-dodge", "color-burn")
"""Only the sRGB stand-in of a profile's colour is used, and PDF viewers disagree on these two blends."""


class Computed(NamedTuple):
    style: Style
    own: Own
    invalid: tuple[tuple[str, str, Invalid], ...]
    unsupported: tuple[Declaration, ...]
    doubtful: tuple[Declaration, ...]


def cascade(parent: Style, declared: tuple[Declaration, ...], viewport: Viewport) -> Computed:
    """Later declarations win, and an invalid one leaves the earlier ones standing."""
    found: dict[str, Any] = {}
    invalid = []
    unsupported = {}
    for name, text in declared:
        try:
            if name in UNSUPPORTED or (name, text) == ("text-align", "justify"):
                unsupported[name] = text
            elif text or name in _COLOURS:
                for longhand, part in longhands(name, text) if name in SHORTHANDS else [(name, text)]:
                    _read(longhand, part, found)
        except Invalid as fault:
            invalid.append((name, text, fault.with_traceback(None)))
    _settle(found, parent, viewport)
    own = {field: found.pop(field) for field in Own._fields if field in found}
    harmless = ("", "inherit", "initial", "unset")
    return Computed(
        parent._replace(**found) if found else parent,
        Own(**own) if own else PLAIN,
        tuple(invalid),
        tuple(
            item for item in unsupported.items() if item[1].lower() not in (*harmless, *UNSUPPORTED.get(item[0], ()))
        ),
        tuple(item for item in declared if any(word in item[1] for word in _DOUBTFUL)),
    )


def _read(name: str, text: str, found: dict[str, Any]) -> None:
    field, word = name.replace("-", "_"), text.lower()
    if word in ("inherit", "unset") or (name, word) == ("color", "currentcolor"):
        found.pop(field, None)
    elif word == "initial":
        found[field] = (Style._field_defaults | Own._field_defaults)[field]
    else:
        found[field] = READERS[name](text)


def _settle(found: dict[str, Any], parent: Style, viewport: Viewport) -> None:
    """Work out the values that depend on the parent's, or on the font size."""
    size = found.get("font_size", parent.font_size)
    if isinstance(size, Length):
        size = found["font_size"] = min(size.resolve(parent.font_size, viewport), LARGEST)
    if found.get("font_weight") == "bolder":
        found["font_weight"] = 400 if parent.font_weight < 350 else 700 if parent.font_weight < 550 else 900
    elif found.get("font_weight") == "lighter":
        found["font_weight"] = 100 if parent.font_weight < 550 else 400 if parent.font_weight < 750 else 700
    if "text_decoration" in found:
        found["text_decoration"] |= parent.text_decoration
    if "stroke_dasharray" in found:
        found["stroke_dasharray"] = tuple(dash.with_font(size) for dash in found["stroke_dasharray"])
    found.update({field: value.with_font(size) for field, value in found.items() if isinstance(value, Length)})
