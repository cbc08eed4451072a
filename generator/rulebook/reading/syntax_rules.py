"""Adds icons and attributes to CommonMark, and limits its rules that would take a game's own signs for markup."""

import re

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_inline

from generator.rulebook.reading.attributes import BRACED_ATTRIBUTES, read_attributes
from generator.rulebook.reading.html_tags import html_rule
from generator.text import literal_stars

_ICON = re.compile(
    r"(?<!\{)\{([a-z][a-z0-9-]*:[a-z0-9][\w-]*|[^\W\d_][\w-]*|[+\-−]?\d{1,4}|\ufdd0[0-9]+\ufdd1)\}(?!\})"
)
_LOOSE_PICTURE = re.compile(
    r'!\[([^\[\]\n]{0,500})\]\(([^\[\]<>"\n]{1,300}?\.[A-Za-z]{3,4})( "[^"\n]{0,500}")?(?: =([\d%]*)x([\d%]*))?\)',
)
_SIZE_IN_CAPTION = re.compile(r"\|(\d+)(?:x(\d+))?$")
_ADDRESS = re.compile(r"<[^<>]*(?://|@)")
_DEFINITION = re.compile(r"\[[^\]]*\]:\s*(?:$|[<#]|\S*(?:://|mailto:|\ufdd0|[^\W\d]\w*/|\w\.[A-Za-z]{2}))")
_BEFORE_BULLET = re.compile(r"\n[ \t]*(?=[•◦▪●‣]\s)")
_COMPARISON = re.compile(r">(?:=|\d+(?![\d.)]))")
_OPAQUE = re.compile(r"(?<![\\`])(`++)[^`]{1,500}\1|\ufdd0[0-9]+\ufdd1")
"""Code and values, which count as a word when stars are paired."""
_NOTE_IN_PLACE = re.compile(r"(?<!\d)\^\[(?:[^\[\]]|\[[^\[\]]*\])*+\]")


def add_rules(parser: MarkdownIt) -> None:
    inline, block = parser.inline.ruler, parser.block.ruler
    inline.before("escape", "icon", _icon)
    inline.after("autolink", "tag", html_rule)
    inline.before("emphasis", "times", _literal_star)
    inline.before("newline", "bullet", _line_with_bullet)
    inline.at("autolink", _autolink)
    inline.at("backticks", _code)
    inline.at("image", _picture)
    inline.at("footnote_inline", _note_in_place)
    block.at("reference", _definition)
    block.at("blockquote", _quotation, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    parser.core.ruler.after("block", "heading attributes", _heading_attributes)


def _icon(state: StateInline, silent: bool) -> bool:
    if not (match := _ICON.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("icon", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _literal_star(state: StateInline, silent: bool) -> bool:
    """Stars that a card would print, as in `2*X + 3*Y`, are printed here too."""
    if state.src[state.pos] != "*":
        return False
    known = state.env.setdefault("literal stars", {})
    if state.src not in known:
        known[state.src] = literal_stars(_OPAQUE.sub(lambda match: "x" * len(match[0]), state.src))
    if state.pos not in known[state.src]:
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _line_with_bullet(state: StateInline, silent: bool) -> bool:
    """Each item of a list that was pasted from a word processor keeps its own line."""
    if not (match := _BEFORE_BULLET.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = match.end()
    return True


def _autolink(state: StateInline, silent: bool) -> bool:
    """`<cost:3>` is no address, and keeps its brackets."""
    return bool(_ADDRESS.match(state.src, state.pos, state.posMax)) and rules_inline.autolink(state, silent)


def _note_in_place(state: StateInline, silent: bool) -> bool:
    """`2^[level]` is a power, not a footnote. Such notes do not nest."""
    match = _NOTE_IN_PLACE.match(state.src, state.pos, state.posMax)
    return bool(match and " " in match[0] and "^[" not in match[0][2:]) and footnote_inline(state, silent)


def _code(state: StateInline, silent: bool) -> bool:
    """The parser's own rule, which forgets the line breaks within a span of code; they are noted, to keep count."""
    start, tokens = state.pos, len(state.tokens)
    found = rules_inline.backtick(state, silent)
    if len(state.tokens) > tokens:
        state.tokens[-1].meta["breaks"] = state.src.count("\n", start, state.pos)
    return found


def _picture(state: StateInline, silent: bool) -> bool:
    """A picture, whose name may have spaces, and its size in any of the ways that Markdown editors write one."""
    sizes: tuple[str | None, ...] = None, None
    if match := _LOOSE_PICTURE.match(state.src, state.pos, state.posMax):
        caption, sizes = match[1], (match[4], match[5])
        if in_caption := _SIZE_IN_CAPTION.search(caption):
            caption, sizes = caption[: in_caption.start()], in_caption.groups()
        tokens: list[Token] = []
        plain = StateInline(f"![{caption}](<{match[2]}>{match[3] or ''})", state.md, state.env, tokens)
        if match[2].count("(") != match[2].count(")") or not rules_inline.image(plain, False):
            match, sizes = None, (None, None)
        else:
            state.pos = match.end()
            if not silent:
                picture = state.push("image", "img", 0)
                picture.attrs, picture.children = tokens[0].attrs, tokens[0].children
    if not match and not rules_inline.image(state, silent):
        return False
    attributes = {key: size for key, size in zip(("width", "height"), sizes, strict=True) if size}
    if braced := BRACED_ATTRIBUTES.match(state.src, state.pos + state.src.startswith(" ", state.pos), state.posMax):
        attributes |= read_attributes(braced[0])
        state.pos = braced.end()
    if not silent:
        state.tokens[-1].meta["attributes"] = attributes
    return True


def _line_start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`[Fire]: Burns` is a line of text. Only an address makes it a link's definition, which is not printed."""
    is_link = _DEFINITION.match(state.src, _line_start(state, line), state.eMarks[line])
    return bool(is_link) and rules_block.reference(state, line, end, silent)


def _quotation(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`>5 points` and `>= 5` keep their sign."""
    return not _COMPARISON.match(state.src, _line_start(state, line)) and rules_block.blockquote(
        state, line, end, silent
    )


def _heading_attributes(state: StateCore) -> None:
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type != "heading_open":
            continue
        words, brace, rest = inline.content.rpartition("{")
        if words and not words.endswith("\\") and BRACED_ATTRIBUTES.fullmatch(brace + rest):
            opening.meta["attributes"] = read_attributes(rest)
            inline.content = re.sub(r"(?<=\s)#+$", "", words.rstrip()).rstrip()
