"""Warnings for card text whose markup will not print as its author most likely meant."""

import re
from collections.abc import Callable
from html.entities import html5

from generator.problems import Problem, error, quote, warning
from generator.text.prose.tags import ENTITY, READ_TAG, UNREAD_TAG
from generator.text.prose.tokens import FIELD, TYPED_JINJA, unread_markup

_PROSE_ONLY = rf"""
        (?P<never>{TYPED_JINJA}|{UNREAD_TAG}) | {FIELD} | {READ_TAG} | (?P<entity>{ENTITY})
      | (?<![\w])[A-Za-z]:\\\S* | (?P<newline>\\n) | \{{[^\W\d_][\w-]*:[+\-−]?(?:\d+|X)\}}"""
_BRACED = re.compile(r"(?<![\\{])\{(\w+)\}(?!\})")
_COUNT_BEFORE = re.compile(r"(?:\d|\b[Xx]|[×}])[\s*]*$")
_COUNT_AFTER = re.compile(r"[\s*]*(?:[×x+\-−]?\s?\d|\{|X\b)")


def markup_outside_prose(text: str) -> Problem | None:
    """For printed text that did not go through `prose`: the first piece of markup that only prose would read."""
    for match in re.finditer(_PROSE_ONLY, text, re.VERBOSE):
        written = match[0]
        if match["never"]:
            return unread_markup(written)
        is_path = written[1:3] == ":\\"
        if not is_path and not (match["entity"] and written[1] != "#" and written[1:] not in html5):
            hint = "have the template read it, as in {{ card.text | prose }}, or remove it"
            return warning("unread-markup", f"{quote(written)} prints as typed", hint=hint, subject=written)
    return None


def fields_written_as_icons(
    text: str, has_value: Callable[[str], bool], has_icon: Callable[[str], bool], is_own_icon: Callable[[str], bool]
) -> list[Problem]:
    """For each `{attack}` that most likely means `{card.attack}`. One that is counted, as in `2 {gold}`, is an icon."""
    problems: dict[str, Problem] = {}
    for match in _BRACED.finditer(text):
        name = match[1]
        field = name.lower()
        if len(name) == 1 or not has_value(field) or is_own_icon(name):
            continue
        hint = f"for the card's {field}, write {{card.{field}}}, which `prose` reads"
        if not has_icon(name):
            problems[name] = error("unknown-icon", f"there is no icon {quote(name)}", hint=hint, subject=name)
        elif not _COUNT_BEFORE.search(text, max(match.start() - 10, 0), match.start()) and not _COUNT_AFTER.match(
            text, match.end()
        ):
            message = f"{match[0]} prints an icon, and not this card's {field}"
            problems[name] = warning("field-or-icon", message, hint=hint, subject=match[0])
    return list(problems.values())
