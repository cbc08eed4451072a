"""Compiles a template to Python in which everything that can grow a value passes a guard.

Jinja's sandbox sees calls, attributes and operators. Loops, `~`, slices and literal collections are added here.
"""

from collections.abc import Container, Iterable

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame

_TIME_CHECKED = "(time checked)"
"""The name of a filter that no template can write."""


class _Spellings(dict[str, str]):
    """The Python for each filter or test. One that is unknown is only a fault if its branch is taken."""

    def __init__(self, kind: str, known: Container[str]) -> None:
        self._kind, self._known = kind, known

    def __missing__(self, name: str) -> str:
        if name in self._known:
            return f"environment.{self._kind}s[{name!r}]"
        return f"environment.call_{self._kind}({name!r}, None)"


class Compiler(CodeGenerator):
    def pull_dependencies(self, nodes: Iterable[nodes.Node]) -> None:
        """Filters and tests are looked up where they are used, so that an unknown one is reported at its line."""
        self.filters = _Spellings("filter", self.environment.filters)
        self.tests = _Spellings("test", self.environment.tests)

    def visit_For(self, node: nodes.For, frame: Frame) -> None:
        node.iter = nodes.Filter(node.iter, _TIME_CHECKED, [], [], None, None, lineno=node.lineno)
        super().visit_For(node, frame)

    def visit_Filter(self, node: nodes.Filter, frame: Frame) -> None:
        if node.name == _TIME_CHECKED and node.node:
            self._write_all("environment.check_time_at_each(", [node.node], ")", frame)
        else:
            super().visit_Filter(node, frame)

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self._write_all("environment.concatenated([", node.nodes, "])", frame)

    def visit_List(self, node: nodes.List, frame: Frame) -> None:
        self._write_all("environment.count_size([", node.items, "])", frame)

    def visit_Tuple(self, node: nodes.Tuple, frame: Frame) -> None:
        self._write_all("environment.count_size((" if node.ctx == "load" else "((", node.items, "))", frame)

    def visit_Dict(self, node: nodes.Dict, frame: Frame) -> None:
        self.write("environment.count_size(")
        super().visit_Dict(node, frame)
        self.write(")")

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        self.write("environment.count_size(" if isinstance(node.arg, nodes.Slice) else "(")
        super().visit_Getitem(node, frame)
        self.write(")")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Without the loop's variables, which Jinja would pass along for functions that ask for its context."""
        self.write("environment.call(context, ")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """Prints each value with one call, and joins a stretch before it passes up through includes and parents."""
        if frame.require_output_check:  # outside the blocks of a template that may extend another
            if self.has_known_extends:
                return
            self.writeline("if parent_template is None: ")
        else:
            self.newline()
        if frame.buffer:
            self.write(f"{frame.buffer}.extend([")
        else:
            self.write("yield concat([" if len(node.nodes) > 1 else "yield from ([")
        for child in node.nodes:
            if isinstance(child, nodes.TemplateData):
                self.write(f"{child.data!r}, ")
            else:
                self.newline(child)
                self._write_all("environment.written(", [child], "), ", frame)
        self.write("])")

    def _write_all(self, start: str, items: list[nodes.Expr], end: str, frame: Frame) -> None:
        self.write(start)
        for item in items:
            self.visit(item, frame)
            self.write(", ")
        self.write(end)
