"""Finds the fields that templates use without printing them, such as a kind that picks an icon.

Leaving a printed word untranslated is worse than asking for one too many, so any doubt counts as printing.
"""

import re
from collections.abc import Collection, Mapping

_IMPORTED_TEMPLATE = re.compile(r"""\{%[-+]?\s*(?:extends|include|import|from)\s+(?:["']([^"']+)["'](?!\s*[~+]))?""")
_ANY_FIELD = re.compile(r"""\bcard_table\b|\|\s*(?:roles|places|attr)\b|\bcard\[(?!["'][^"']*["']])""")
_MENTION = re.compile(r"""\.(\w++)|["'](\w++)["']""")
_SWITCH = re.compile(
    r"""\.\w++\s*(?:[=!]=|(?:not\s+)?in\b) | \[\s*\w++\.\w++\s*] | \bicon\(\s*\w++\.\w++\s*[,)]
    | \b(?:select|reject)attr\(\s*["']\w++["']""",
    re.VERBOSE,
)


def unprinted_fields(templates: Mapping[str, str], documents: Collection[str]) -> set[str]:
    """The fields that are compared, looked up or drawn as icons, and never used in any other way.

    `templates` is the text of the game's own, by name.
    """
    text = "\n".join([*templates.values(), *documents])
    if _ANY_FIELD.search(text) or any(name not in templates for name in _IMPORTED_TEMPLATE.findall(text)):
        return set()
    return _mentioned(text) - _mentioned(_SWITCH.sub(" ", text))


def _mentioned(text: str) -> set[str]:
    return {dotted or quoted for dotted, quoted in _MENTION.findall(text)}
