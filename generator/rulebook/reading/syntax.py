"""Parses Markdown into a syntax tree, refusing one that is too large or too deeply nested."""

import re
import time
from collections.abc import Sequence
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, backtick, image
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from generator import limits
from generator.problems import Place, Refusal, error

_ICON = re.compile(r"\{([a-z][a-z0-9-]*:[a-z0-9][\w-]*|[^\W\d_][\w-]*|\ufdd0[0-9]+\ufdd1)\}(?!\})")
_TAG = re.compile(r"<[A-Za-z][A-Za-z0-9-]*\s[^<>\n]{0,500}=[^<>\n]{0,500}>")
_SPACED_PICTURE = re.compile(
    r'!\[([^\[\]\n]{0,500})\]\(([^\[\]<>"\n]{1,300}?\.[A-Za-z]{3,4})( "[^"\n]{0,500}")?\)',
)


class MarkdownParser(MarkdownIt):
    """Raw HTML stays text. Addresses stay as written: they name files and headings, and are never opened."""

    def __init__(self) -> None:
        # The parser drops what lies deeper than its own limit, so that is set just past the one reported here.
        super().__init__("commonmark", {"html": False, "typographer": True, "maxNesting": limits.NESTING + 5})
        self.enable(["table", "strikethrough", "smartquotes"])
        self.inline.ruler.before("escape", "icon", _icon_rule)
        self.inline.ruler.at("backticks", _code_rule)
        self.inline.ruler.after("image", "spaced-image", _spaced_picture_rule)
        self.block.ruler.before("table", "limit", self._limit_blocks)
        self.inline.ruler.before("text", "limit", self._limit_inlines)
        self._places: Sequence[Place] = ()
        self._deadline = 0.0
        self._steps = 0

    def tree(self, lines: Sequence[str], places: Sequence[Place]) -> list[SyntaxTreeNode]:
        """`places` says where each line was written."""
        self._places = places
        self._deadline = time.thread_time() + limits.TEMPLATE_SECONDS
        tokens = self.parse("\n".join(lines))
        self._check_size(len(tokens) + sum(len(token.children or ()) for token in tokens) // 2, 0)
        for token in tokens:
            inline = accumulate(child.nesting for child in token.children or ())
            if token.level + max(inline, default=0) > limits.NESTING and token.map:
                message = f"this is nested more than {limits.NESTING} deep"
                hint = "look for a long row of > or * signs, or of list markers"
                raise Refusal(error("too-deep", message, places[token.map[0]], hint=hint))
        return SyntaxTreeNode(tokens).children

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True

    def _limit_blocks(self, state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
        """A rule that matches nothing: it is the only way to stop the parser part way."""
        self._check_size(len(state.tokens), line)
        return False

    def _limit_inlines(self, state: StateInline, _silent: bool) -> bool:
        self._check_size(len(state.tokens), 0)
        return False

    def _check_size(self, parts: int, line: int) -> None:
        # Processor time is slow to read, so it is read at every 64th step.
        self._steps += 1
        late = self._steps % 64 == 0 and time.thread_time() > self._deadline
        if late or parts > limits.MARKDOWN_PARTS:
            message, hint = "this document has too many parts to read", "look for a loop that repeats too much"
            raise Refusal(error("too-large", message, self._places[line], hint=hint))


def _icon_rule(state: StateInline, silent: bool) -> bool:
    """`{name}` is an icon. An HTML tag is passed over whole, so that its quotes and stars stay as typed."""
    if state.src[state.pos] not in "<{":
        return False
    match = _TAG.match(state.src, state.pos, state.posMax)
    kind = "text_special"
    if not match and state.src[state.pos - 1 : state.pos] != "{":
        match, kind = _ICON.match(state.src, state.pos, state.posMax), "icon"
    if not match:
        return False
    if not silent:
        state.push(kind, "", 0).content = match[match.lastindex or 0]
    state.pos = match.end()
    return True


def _spaced_picture_rule(state: StateInline, silent: bool) -> bool:
    """Markdown would print `![](my board.png)` as text, for its space. It is read as if in angle brackets."""
    match = _SPACED_PICTURE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    tokens: list[Token] = []
    if not image(StateInline(f"![{match[1]}](<{match[2]}>{match[3] or ''})", state.md, state.env, tokens), False):
        return False
    if not silent:
        picture = state.push("image", "img", 0)
        picture.attrs, picture.children, picture.content = tokens[0].attrs, tokens[0].children, tokens[0].content
    state.pos = match.end()
    return True


def _code_rule(state: StateInline, silent: bool) -> bool:
    """The parser's own rule, which forgets the line breaks within a span of code; they are noted, to keep count."""
    start, tokens = state.pos, len(state.tokens)
    found = backtick(state, silent)
    if len(state.tokens) > tokens:
        state.tokens[-1].meta["breaks"] = state.src.count("\n", start, state.pos)
    return found
