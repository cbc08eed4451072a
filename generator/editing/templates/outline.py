"""Reads a template's text as a tree of elements and Jinja blocks, each knowing where it is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from generator.editing.errors import EditError
from generator.editing.templates.bindings import STATEMENT
from generator.problems import Refusal
from generator.templating.dialect.tags import Tag, tags
from generator.templating.sandbox.expansion import within_limits

GROUPS = frozenset({"svg", "g", "a"})
_LEAVES = frozenset({"rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "image", "use"})
TEXTS = frozenset({"text", "flowRoot"})
_JINJA_BLOCKS = frozenset({"if", "for", "block", "macro", "call", "filter", "with", "autoescape", "raw", "set"})
_SHOWN_BLOCKS = frozenset({"if", "for", "block", "with"})

_OPAQUE = re.compile(r"(<style\b[^>]*+(?<!/)>).*?(?=</style)|<!\[CDATA\[.*?]]>", re.DOTALL)
_BETWEEN_TAGS = re.compile(r"<!--.*?-->|\{#.*?#}|\{\{.*?}}|" + STATEMENT + r"(\w+).*?%}", re.DOTALL)
_ICON_CALL = re.compile(r"\{\{-?\s*icon\((.*)\)\s*-?}}", re.DOTALL)
_SEPARATOR_OR_NESTING = re.compile(r""""[^"]*"|'[^']*'|[(\[{]|[)\]}]|,""")
_DEFINITION = re.compile(
    STATEMENT + r"(?:set\s+([\w\s,]+?)\s*(?:=|-?%})|macro\s+(\w+)|(?:import|from)\b.*?\b(?:as|import)\s+([\w\s,]+))",
    re.DOTALL,
)


@dataclass(eq=False)
class TemplateNode:
    """`kind` is an element's name, a Jinja block's ("if", "for"), "icon" for a call of it, or else "code"."""

    kind: str
    start: int
    end: int
    inner: tuple[int, int] | None = None
    """What lies between its opening and its ending, if it has both."""
    tag: Tag | None = None
    parent: "TemplateNode | None" = None
    children: list["TemplateNode"] = field(default_factory=list)
    tangled: bool = False
    """Whether an element and a Jinja block overlap within it, so that its extent is not certain."""

    def ancestors(self) -> Iterator["TemplateNode"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    @property
    def shown(self) -> bool:
        """Whether it is something drawn, as opposed to a definition."""
        return self.kind in (GROUPS | _LEAVES | TEXTS if self.tag else {"icon", "code", *_SHOWN_BLOCKS})

    def shown_children(self) -> list["TemplateNode"]:
        return [] if self.tag and self.kind not in GROUPS else [child for child in self.children if child.shown]


class TemplateOutline:
    """`nodes` lists what is drawn, in the order written. The page names a node by its index there."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.top = TemplateNode("file", 0, len(text), (0, len(text)))
        self._open = self.top
        masked = _OPAQUE.sub(lambda match: (match[1] or "").ljust(len(match[0])), text)
        try:
            with within_limits(text):
                found = list(tags(masked))
        except Refusal as refusal:
            raise EditError(refusal.problem.message) from None
        done = 0
        for tag in found:
            self._read_jinja(masked, done, tag.start)
            self._read_tag(tag)
            done = tag.end
        self._read_jinja(masked, done, len(text))
        for unclosed in (self._open, *self._open.ancestors()):
            unclosed.tangled |= unclosed is not self.top
        self.nodes = list(_descendants(self.top))

    def node(self, index: int) -> TemplateNode:
        if not 0 <= index < len(self.nodes):
            raise EditError("that part of the template is no longer there")
        return self.nodes[index]

    @property
    def canvas(self) -> TemplateNode | None:
        """Where new things go: the drawing itself, or the block that a general template fills."""
        faces = (node for node in self.nodes if node.kind == "block" and "face" in self.opening(node).split())
        return next(faces, None) or next((node for node in self.nodes if node.kind == "svg" and node.inner), None)

    def opening(self, node: TemplateNode) -> str:
        return self.text[node.start : node.inner[0] if node.inner else node.end]

    def names_defined(self, start: int, end: int) -> set[str]:
        """The Jinja names that this stretch of the text sets or imports."""
        written = (" ".join(match.groups("")) for match in _DEFINITION.finditer(self.text, start, end))
        return set(re.findall(r"\w+", " ".join(written)))

    def _add(self, kind: str, start: int, end: int, tag: Tag | None = None, *, opens: bool = False) -> None:
        node = TemplateNode(kind, start, end, (end, end) if opens else None, tag, self._open)
        self._open.children.append(node)
        self._open = node if opens else self._open

    def _close(self, kind: str, start: int, end: int, *, is_tag: bool = False) -> None:
        chain = [self._open, *self._open.ancestors()]
        if is_tag:  # one that Jinja may leave out cannot be counted on to close an element outside that Jinja
            chain = list(takewhile(lambda node: node.tag, chain)) or chain[:1]
        node = next((node for node in chain if node.kind == kind), None)
        if node is not self._open:
            for each in chain[: chain.index(node) + 1] if node else chain[:1]:
                each.tangled = True
        if node and node.inner and node.parent:
            node.inner, node.end, self._open = (node.inner[0], start), end, node.parent

    def _read_tag(self, tag: Tag) -> None:
        if tag.closing:
            self._close(tag.name, tag.start, tag.end, is_tag=True)
        else:
            self._add(tag.name, tag.start, tag.end, tag, opens=not tag.empty)

    def _read_jinja(self, text: str, start: int, end: int) -> None:
        for match in _BETWEEN_TAGS.finditer(text, start, end):
            word = match[1] or ""
            if word.startswith("end"):
                self._close(word[3:], *match.span())
            elif word in _JINJA_BLOCKS and not (word == "set" and "=" in match[0]):
                self._add(word, *match.span(), opens=True)
            elif word == "include" or match[0].startswith("{{"):
                self._add("code" if icon_arguments(match[0]) is None else "icon", *match.span())


def _descendants(node: TemplateNode) -> Iterator[TemplateNode]:
    for child in node.shown_children():
        yield child
        yield from _descendants(child)


def icon_arguments(code: str) -> list[tuple[int, int]] | None:
    """Where each argument is written, if `code` is one call of `icon` and nothing else."""
    if not (call := _ICON_CALL.fullmatch(code)):
        return None
    edges, depth = [call.start(1) - 1], 0
    for sign in _SEPARATOR_OR_NESTING.finditer(code, *call.span(1)):
        depth += (sign[0] in "([{") - (sign[0] in ")]}")
        if depth < 0:
            return None
        if sign[0] == "," and depth == 0:
            edges.append(sign.start())
    spans = zip(edges, [*edges[1:], call.end(1)], strict=True)
    parts = [(start + 1, code[start + 1 : end]) for start, end in spans]
    return [(at + len(part) - len(part.lstrip()), at + len(part.rstrip())) for at, part in parts if part.strip()]
