"""Parses Markdown into a syntax tree, refusing one that is too large or too deeply nested."""

import re
import time
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin

from generator import limits
from generator.problems import Place, Refusal, error
from generator.rulebook.reading.html_tags import closed_tags
from generator.rulebook.reading.syntax_rules import add_rules

_UNBREAKABLE_AFTER_MARKER = re.compile(r"^( *(?:#{1,6}|[-*>]|\d{1,3}\.))\xa0", re.MULTILINE)
"""Word processors, and Mac keyboards after a #, type a no-break space where Markdown needs a plain one."""


class MarkdownParser(MarkdownIt):
    """Addresses stay as written: they name files and headings, and are never opened."""

    def __init__(self) -> None:
        # The parser drops what lies deeper than its own limit, so that is set just past the one reported here.
        super().__init__("commonmark", {"html": False, "typographer": True, "maxNesting": limits.NESTING + 5})
        self.enable(["table", "strikethrough", "smartquotes"])
        self.use(footnote_plugin, move_to_end=False, always_match_refs=True)
        add_rules(self)
        self.block.ruler.before("table", "limit", self._limit_blocks)
        self.inline.ruler.before("text", "limit", self._limit_inlines)
        self._environment: dict[str, Any] = {}
        """Shared by a document's parts, so that a link in a wide block finds its definition."""
        self._places: Sequence[Place] = ()
        self._deadline = 0.0
        self._steps = 0

    def tree(self, lines: Sequence[str], places: Sequence[Place]) -> list[SyntaxTreeNode]:
        """`places` says where each line was written."""
        self._places = places
        self._deadline = time.thread_time() + limits.TEMPLATE_SECONDS
        text = _UNBREAKABLE_AFTER_MARKER.sub(r"\1 ", "\n".join(lines))
        self._environment["closed tags"] = closed_tags(text)
        tokens = self.parse(text, self._environment)
        self._check_size(len(tokens) + sum(len(token.children or ()) for token in tokens) // 2, 0)
        for token in tokens:
            inline = accumulate(child.nesting for child in token.children or ())
            if token.level + max(inline, default=0) > limits.NESTING and token.map:
                message = f"this is nested more than {limits.NESTING} deep"
                hint = "look for a long row of > or * signs, or of list markers"
                raise Refusal(error("too-deep", message, places[token.map[0]], hint=hint))
        return SyntaxTreeNode(tokens).children

    def inline_note(self, number: int) -> str:
        """The Markdown of a footnote that was written in place, as `^[this]`."""
        return str(self._environment["footnotes"]["list"][number]["content"])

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
