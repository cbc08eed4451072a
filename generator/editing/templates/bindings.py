"""Reads and writes the few forms of Jinja that the page understands. Any other form counts as computed.

What a user types is always escaped, braces included, so it can never become a tag or Jinja.
"""

import html
import re
from typing import Literal

from pydantic import Field

from generator.editing.page_model import PageModel

_STRING = r"""'[^']*'|"[^"]*\""""
_LOOKUP = rf"(?P<source>card|theme)(?:\.(?P<name>\w+)|\[(?P<quoted>{_STRING})])"
_EXPRESSION = re.compile(
    rf"""{_LOOKUP}
    (?:\s*\|\s*default\(theme\.accent(?:,\s*true)?\))?
    (?:\s*\|\s*mix\(['"](?P<towards>white|black)['"],\s*(?P<share>[01]?\.\d+)\))?
    (?P<legible>\s*\|\s*legible)?""",
    re.VERBOSE,
)
_WORDS = re.compile(
    rf"(?P<before>[^{{<]*)(?:\{{\{{\s*{_LOOKUP}(?:\s*\|\s*(?P<filter>rich|prose))?\s*}}}}(?P<after>[^{{<]*))?"
)
_CONDITION = re.compile(rf"(?P<negated>not\s+)?{_LOOKUP}(?:\s+is\s+defined|\s*==\s*(?P<equals>{_STRING}))?")
_ON_PANEL = re.compile(rf"number\s*==\s*(?P<number>[1-6])|panel\.name\s*==\s*(?P<name>{_STRING})")
JINJA_CODE = re.compile(r"""\{\{.*?}}|\{%.*?%}|data-if\s*=\s*"[^"]*\"""", re.DOTALL)
"""Each stretch of a template or of the rules in which names are looked up."""
STATEMENT = r"\{%[-+]?\s*"
"""What comes before the first word of a statement, such as `for`."""
_JINJA = re.compile(r"\{[{%#]")
_LINE_BREAK = "\u2028"
_ESCAPES = dict.fromkeys([*range(32), *range(127, 160), 0xFFFE, 0xFFFF], "") | str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;", "{": "&#123;", "}": "&#125;"}
    | {"\n": "&#8232;", "\t": " "}
)


class Binding(PageModel):
    """An attribute's value: `value` itself, the card's field or the theme's key of that name, or Jinja to leave be."""

    source: Literal["plain", "card", "theme", "computed"] = "plain"
    value: str = Field(max_length=100_000)
    tint: float = Field(default=0, gt=-1, lt=1)
    """The share of white in a colour, or below zero, of black."""
    legible: bool = False


class TextBinding(PageModel):
    """A text's words: a field or a theme key between fixed words, or with no `name`, the fixed words alone."""

    before: str = ""
    source: Literal["card", "theme"] = "card"
    name: str | None = None
    filter: Literal["rich", "prose"] | None = None
    after: str = ""


class Condition(PageModel):
    """When an element is drawn: if a field is set, or is not, or has one value. Or else on only one panel."""

    field: str = ""
    panel: int | str | None = None
    """The number of a die's face, or the name of a side of a box."""
    negated: bool = False
    equals: str | None = None
    zero_counts: bool = False


def escape_for_template(text: str) -> str:
    return text.translate(_ESCAPES)


def jinja_string(text: str) -> str:
    """Only harmless characters stand as they are, so that it is safe within an attribute too."""
    return "'" + re.sub(r"[^\w ,./#():+-]", lambda char: f"\\U{ord(char[0]):08x}", text) + "'"


def jinja_lookup(source: str, name: str) -> str:
    return f"{source}.{name}" if name.isascii() and name.isidentifier() else f"{source}[{jinja_string(name)}]"


def read_attribute(written: str) -> Binding:
    if not _JINJA.search(written):
        return Binding(value=html.unescape(written)[:100_000])
    inner = re.fullmatch(r"\{\{(.*)}}", written.strip(), re.DOTALL)
    return read_expression(html.unescape(inner[1]).strip() if inner else written)


def read_expression(code: str) -> Binding:
    if re.fullmatch(r"-?\d+\.?\d*", code):
        return Binding(value=code)
    if re.fullmatch(_STRING, code):
        return Binding(value=_unquoted(code))
    if not (match := _EXPRESSION.fullmatch(code)) or float(match["share"] or 0) >= 1:
        return Binding(source="computed", value=code[:500])
    tint = float(match["share"] or 0) * (-1 if match["towards"] == "black" else 1)
    return Binding(source=_source(match), value=_name(match), tint=tint, legible=bool(match["legible"]))


def write_attribute(binding: Binding, *, colour: bool) -> str:
    if binding.source == "plain":
        # The template reader takes %7B%7B in a link for braces that a drawing program has encoded.
        return re.sub("%(?=7[BD])", "&#37;", escape_for_template(binding.value), flags=re.IGNORECASE)
    return f"{{{{ {write_expression(binding, colour=colour)} }}}}"


def write_expression(binding: Binding, *, colour: bool) -> str:
    if binding.source == "plain":
        return binding.value if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", binding.value) else jinja_string(binding.value)
    code = jinja_lookup("theme" if binding.source == "theme" else "card", binding.value)
    if colour and binding.source == "card":
        code += " | default(theme.accent, true)"
    if tint := round(binding.tint, 2):
        code += f" | mix('{'white' if tint > 0 else 'black'}', {abs(tint)})"
    return code + " | legible" * binding.legible


def read_words(written: str) -> TextBinding | None:
    if not (match := _WORDS.fullmatch(written)):
        return None
    before, after = (
        html.unescape(re.sub(r"^\s*\n\s*|\s*\n\s*$", "", match[part] or "").replace("\n", " ")).replace(
            _LINE_BREAK, "\n"
        )
        for part in ("before", "after")
    )
    if not match["source"]:
        return TextBinding(before=before)
    kind: Literal["rich", "prose"] = "rich" if match["filter"] == "rich" else "prose"
    return TextBinding(
        before=before, source=_source(match), name=_name(match), filter=kind if match["filter"] else None, after=after
    )


def write_words(words: TextBinding) -> str:
    code = (
        "" if words.name is None else jinja_lookup(words.source, words.name) + f" | {words.filter}" * bool(words.filter)
    )
    return escape_for_template(words.before) + (code and f"{{{{ {code} }}}}") + escape_for_template(words.after)


def read_condition(written: str) -> Condition | None:
    test = html.unescape(written).strip()
    if match := _ON_PANEL.fullmatch(test):
        return Condition(panel=int(match["number"]) if match["number"] else _unquoted(match["name"]))
    match = _CONDITION.fullmatch(test)
    if not match or match["source"] != "card":
        return None
    equals, tests_defined = match["equals"] and _unquoted(match["equals"]), match[0].endswith(" defined")
    return Condition(field=_name(match), negated=bool(match["negated"]), equals=equals, zero_counts=tests_defined)


def write_condition(condition: Condition) -> str:
    if (panel := condition.panel) is not None:
        return f"number == {panel}" if isinstance(panel, int) else f"panel.name == {jinja_string(panel)}"
    test = " is defined" * condition.zero_counts
    if condition.equals is not None:
        test = f" == {jinja_string(condition.equals)}"
    return "not " * condition.negated + jinja_lookup("card", condition.field) + test


def _source(match: re.Match[str]) -> Literal["card", "theme"]:
    return "card" if match["source"] == "card" else "theme"


def _name(match: re.Match[str]) -> str:
    return match["name"] or _unquoted(match["quoted"])


def _unquoted(string: str) -> str:
    return string[1:-1].encode("ascii", "backslashreplace").decode("unicode-escape", "replace")
