"""Finds the quoted words that a template's Jinja may print, such as a caption passed to a macro."""

import re
from collections.abc import Callable, Iterator

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.visitor import NodeTransformer

from generator.templating.sandbox.expansion import within_limits
from generator.templating.sandbox.parser import parse_template

FILTER = "_label"
_UNPRINTED = (nodes.Compare, nodes.Test, nodes.Import, nodes.FromImport, nodes.Include, nodes.Extends)
_PRINT_ARGUMENTS = {"default", "d", "join", "format"}
_BY_NAME = {"endswith", "startswith", "removeprefix", "removesuffix", "replace", "split", "index", "count"}
_FIRST = re.compile(r"[^\w\s]*(\w)")
_MARKUP = re.compile(r"[<=;]|\w\(|^#|^[MmLlHhVvCcSsQqTtAaZz\d\s.,-]+$")


def quoted_labels(source: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it reads as words for people; a lone word in lower case is more often a name for the template.

    Raises `Refusal` for a template that is past the limits.
    """
    try:
        with within_limits(source):
            found = list(_LiteralFinder().literals(parse_template(Environment(), source)))
    except (TemplateSyntaxError, RecursionError, ValueError):  # reported when it is drawn
        return
    for literal, printed in found:
        if words := literal.value.strip():
            yield words, (printed or _is_prose(literal.value)) and not _MARKUP.search(words)


def _is_prose(text: str) -> bool:
    first = _FIRST.match(text)
    return " " in text or bool(first and first[1].isalpha() and not first[1].islower())


def mark_labels(tree: nodes.Template, is_label: Callable[[str], bool]) -> None:
    """Sends the literals that have a translation through `FILTER`."""
    chosen = {id(literal) for literal, _ in _LiteralFinder().literals(tree) if is_label(literal.value.strip())}

    class Marker(NodeTransformer):
        def visit_Const(self, node: nodes.Const) -> nodes.Node:
            if id(node) not in chosen:
                return node
            return nodes.Filter(node, FILTER, [], [], None, None, lineno=node.lineno, environment=node.environment)

    Marker().visit(tree)


class _LiteralFinder:
    """Goes through a template in its order, so as to know what stands inside a tag."""

    def __init__(self) -> None:
        self._in_tag = False

    def literals(self, node: nodes.Node, printed: bool = False) -> Iterator[tuple[nodes.Const, bool]]:
        """Each with whether it goes straight into the output."""
        if isinstance(node, nodes.TemplateData):
            opened, closed = node.data.rfind("<"), node.data.rfind(">")
            self._in_tag = self._in_tag if opened == closed else opened > closed
        elif isinstance(node, nodes.Const):
            if isinstance(node.value, str) and not self._in_tag:
                yield node, printed
        else:
            passes_on = printed and isinstance(node, nodes.CondExpr | nodes.Concat | nodes.Or | nodes.Filter)
            for child in _printable(node):
                yield from self.literals(child, passes_on or isinstance(node, nodes.Output))


def _printable(node: nodes.Node) -> list[nodes.Node]:
    if isinstance(node, _UNPRINTED):
        return []
    if isinstance(node, nodes.Getitem) or (isinstance(node, nodes.Filter) and node.name not in _PRINT_ARGUMENTS):
        return [node.node] if node.node else []
    if isinstance(node, nodes.Pair):
        return [node.value]
    if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name) and node.node.name in ("say", "icon"):
        return []
    if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Getattr) and node.node.attr in _BY_NAME:
        return [node.node]
    return list(node.iter_child_nodes())
