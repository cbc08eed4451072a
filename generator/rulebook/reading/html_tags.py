"""Says which angle brackets in Markdown are HTML, and what each tag means in print."""

import re
from collections import defaultdict
from collections.abc import Sequence

from markdown_it.common.html_blocks import block_names
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from generator.problems import Place, Problem, warning
from generator.rulebook.blocks import Emphasis

STYLE_TAGS = {
    **dict.fromkeys(("b", "strong"), Emphasis(bold=True)),
    **dict.fromkeys(("i", "em", "cite", "var"), Emphasis(italic=True)),
    **dict.fromkeys(("s", "del", "strike"), Emphasis(strike=True)),
    **dict.fromkeys(("u", "ins"), Emphasis(underline=True)),
    **dict.fromkeys(("code", "kbd", "tt"), Emphasis(code=True)),
    "sup": Emphasis(shift=1),
    "sub": Emphasis(shift=-1),
}
TABLE_PARTS = {"thead", "tbody", "tr", "th", "td"}
_BLOCKS = {*block_names, "pre"}
_OTHERS = {"a", "abbr", "audio", "big", "button", "font", "input", "mark", "picture", "q", "small", "span", "video"}
_NEVER_CLOSED = {"br", "hr", "img", "p", "li", "div", "td", "tr"}
"""Tags that people leave open, and that nobody writes as a blank to fill in, as they do `<title>`."""
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9-]*)(\s[^<>]{0,2000}?)?\s?(/?)>")
_HINTS = {
    "table": "write a Markdown table, with | between the cells",
    "hr": "write --- on a line of its own",
    **dict.fromkeys(("ul", "ol", "li"), "start each item's line with - or 1."),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "start a heading's line with ##"),
    **dict.fromkeys(("div", "aside", "blockquote", "details"), "take it out; for a box, write > [!note]"),
}


def html_rule(state: StateInline, silent: bool) -> bool:
    """Makes a `tag` token. What only looks like a tag, such as `<player name>`, is left as text."""
    source, start = state.src, state.pos
    if source[start] != "<":
        return False
    if source.startswith("<!--", start) and (end := source.find("-->", start + 2, state.posMax)) >= 0:
        state.pos = end + 3
        return True
    if not (match := _TAG.match(source, start, state.posMax)):
        return False
    name, attributes = match[2].lower(), match[3] or ""
    known = name in STYLE_TAGS or name in _BLOCKS or name in _OTHERS or name in _NEVER_CLOSED
    marked = match[1] or match[4] or "=" in attributes or name in state.env["closed tags"]
    is_tag = known and (marked or (name in _NEVER_CLOSED and not attributes.strip()))
    if not is_tag and "=" not in attributes:
        return False
    if not silent:
        # An unknown tag with attributes is passed over whole, so that its quotes and stars stay as typed.
        token = state.push("tag" if is_tag else "text_special", name, 0)
        token.content = match[0]
        token.meta = {"closing": bool(match[1]), "attributes": attributes, "breaks": match[0].count("\n")}
    state.pos = match.end()
    return True


def closed_tags(text: str) -> set[str]:
    return {name.lower() for name in re.findall(r"</([A-Za-z0-9]+)", text)}


def paired_tags(nodes: Sequence[SyntaxTreeNode]) -> dict[int, int]:
    """For each tag among the nodes that has a partner there, the partner's index."""
    partners: dict[int, int] = {}
    opened: dict[str, list[int]] = defaultdict(list)
    for index, node in enumerate(nodes):
        if node.type != "tag":
            continue
        if not node.meta["closing"]:
            opened[node.tag].append(index)
        elif opened[node.tag]:
            partners[index] = first = opened[node.tag].pop()
            partners[first] = index
    return partners


def gap_for(name: str) -> str:
    """What stands in for a tag that is left out, so that the words on either side stay apart."""
    return " " if name in ("td", "th") else "\n" if name in _BLOCKS else ""


def ignored_tag(tag: SyntaxTreeNode, place: Place) -> Problem:
    hint = _HINTS.get(tag.tag, "take it out, or write \\< to print it")
    if "page-break" in tag.content or "break-after" in tag.content:
        hint = "for a new page, write {{ page_break() }}"
    message = f"the HTML tag <{tag.tag}> has no effect, and is left out"
    return warning("ignored-markup", message, place, hint=hint)
