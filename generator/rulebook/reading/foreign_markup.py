"""Warns of the markup of other programs, which a rulebook would print as typed."""

import re
from collections.abc import Sequence

from generator.problems import Place, Problem, quote, warning

_BOX = "for a box, write > [!note] and start its lines with >"
_KINDS = {
    r"^(?:\\(?:newpage|pagebreak|clearpage|page)|\\column)\s*$": "for a new page, write {{ page_break() }}",
    r"^(?:\[\[?_?(?:TOC|toc)_?\]\]?|\\tableofcontents|\{:toc\})\s*$": "write {{ contents() }}",
    r"^#{2,6}[^\W\d].*": "for a heading, put a space after the last #",
    r"^:::+ ?[{\w].*|^(?:!!!|\?\?\?) (?:note|tip|info|warning|example|danger|important)\b.*": _BOX,
    r"!\[\[[^\[\]]{1,200}\]\]": "write a picture as ![Caption](art/board.png)",
    r"(?<!\[)\[\[#?[^\W\d][^\[\]]{1,200}\]\]": "write a link as [Scoring](#scoring)",
    r"(?<![\w%])%%[^%]{1,500}%%|^%%\s*$": "write a comment as <!-- this -->",
    r"(?<![\w=])==\w[^=]{0,200}==(?![\w=])": "use **bold** or *italic*",
    r"\$\$[^$]{1,200}\$\$|\$[^$]{0,200}\\[a-z]{2,}[^$]{0,200}\$": "type the signs themselves, and use <sup> and <sub>",
    r"\{: ?[.#\w][^{}]{0,200}\}|(?<=[\])`])\{[.#][^{}]{1,200}\}": "only headings and pictures take attributes",
    r"^(?=.*\|)\|?(?: *:?-{2,}:? *\|?)++\s*$": "for a table, give this line as many cells as the one above it",
}
_FOREIGN = re.compile("|".join(f"(?<!\\\\)({pattern})" for pattern in _KINDS))
_ROWS = re.compile(r"\|[^\n]+\| *(?:\n *\|[^\n]+\| *)+")
_NOT_PROSE = re.compile(r"`[^`]{1,500}`|!\[[^\]]{0,500}\]\([^)]{0,500}\) ?\{[^{}]{0,500}\}")


def foreign_markup(text: str, places: Sequence[Place]) -> list[Problem]:
    """`text` is a paragraph's Markdown, and `places` has one entry a line."""
    found = []
    for line, place in zip(text.split("\n"), places, strict=False):
        for match in _FOREIGN.finditer(_NOT_PROSE.sub("x", line)):
            hint = list(_KINDS.values())[(match.lastindex or 1) - 1]
            message = f"{quote(match[0])} is not markup here, and prints as typed"
            found.append(warning("ignored-markup", message, place, hint=hint))
    if not found and places and _ROWS.fullmatch(text):
        message, hint = "these rows are no table, and run together", "under the first row, add a line like |---|---|"
        found.append(warning("ignored-markup", message, places[0], hint=hint))
    return found
