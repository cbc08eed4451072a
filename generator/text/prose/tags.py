"""The HTML tags that people bring from other card tools, and what each means."""

import html
import re
from typing import Any, NamedTuple

from generator.problems import Problem, quote, warning

_STYLES: dict[str, dict[str, Any]] = {
    **{name: {"bold": True} for name in ("b", "strong", "h1", "h2", "h3", "h4", "h5", "h6")},
    **{name: {"italic": True} for name in ("i", "em", "cite")},
    **{name: {"underline": True} for name in ("u", "ins")},
    **{name: {"strike": True} for name in ("s", "strike", "del")},
    "sub": {"script": "sub"},
    "sup": {"script": "super"},
    "center": {"align": "center"},
    **{name: {} for name in ("span", "font", "p", "div", "ul", "ol", "li", "br", "hr")},
}
BLOCK_TAGS = frozenset(("p", "div", "center", "ul", "ol", "li", "h1", "h2", "h3", "h4", "h5", "h6"))
_UNREAD = ("img", "a", "table", "tr", "td", "th", "small", "big", "code", "mark", "blockquote", "nobr")
_ATTRIBUTE = r"""([\w-]+)\s*=\s*("[^"<>\n]*"|'[^'<>\n]*'|[^\s"'<>]+?(?=\s|/?>))"""
# An attribute needs a value, so that "a<b and c>d" is no tag.
_REST = rf"(?:\s+{_ATTRIBUTE.replace('(', '(?:').replace('(?:?=', '(?=')})*+\s*/?>"
READ_TAG = rf"</?(?i:{'|'.join(_STYLES)}){_REST}"
UNREAD_TAG = rf"</(?i:{'|'.join(_UNREAD)})>|<(?i:img|a)(?=\s+[\w-]+\s*=){_REST}"
ENTITY = r"&(?:[a-zA-Z][a-zA-Z0-9]{1,30}|\#[0-9]{1,7}|\#[xX][0-9a-fA-F]{1,6});"
_NAME = re.compile(r"</?(\w+)")
_ALIGNMENTS = ("left", "center", "right", "justify")


class HtmlTag(NamedTuple):
    name: str
    closing: bool
    changes: dict[str, Any]
    """The fields of `ProseStyle` that it sets, and perhaps `align` and a list's `start`."""


def read_tag(written: str, problems: list[Problem]) -> HtmlTag:
    found = _NAME.match(written)
    assert found
    name = found[1].lower()
    changes = dict(_STYLES[name])
    settings: list[tuple[str, str]] = []
    for key, value in re.findall(_ATTRIBUTE, written):
        value = html.unescape(value.strip("\"'"))
        declarations = [part.partition(":")[::2] for part in value.split(";") if part.strip()]
        settings += declarations if key.lower() == "style" else [(key, value)]
    for key, value in settings:
        key = key.strip().lower()
        if (change := _change(key, value.strip().lower())) is not None:
            changes |= change
        else:
            message = f"{key} in {quote(written)} is not read, so it has no effect"
            hint = "remove it, and set that in the template"
            problems.append(warning("unread-markup", message, hint=hint, subject=written))
    return HtmlTag(name, written[1] == "/", changes)


def _change(key: str, value: str) -> dict[str, Any] | None:
    if key == "color":
        return {"colour": value}
    if key == "font-weight":
        return {"bold": value in ("bold", "bolder", "600", "700", "800", "900")}
    if key == "font-style":
        return {"italic": value != "normal"}
    if key in ("text-decoration", "text-decoration-line"):
        return {"underline": "underline" in value, "strike": "line-through" in value}
    if key in ("align", "text-align") and value in _ALIGNMENTS:
        return {"align": value}
    if key == "start" and value.isdecimal() and len(value) < 5:
        return {"start": int(value)}
    return None
