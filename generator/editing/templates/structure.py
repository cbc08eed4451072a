"""Adds, copies, moves and removes the nodes of a template, unless that would change what its Jinja means."""

import re
from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from generator.editing.errors import EditError
from generator.editing.page_model import PageModel
from generator.editing.templates import bindings
from generator.editing.templates.bindings import STATEMENT, Binding, Condition, TextBinding
from generator.editing.templates.outline import GROUPS, TemplateNode, TemplateOutline
from generator.editing.templates.properties import COLOURS, check_settable
from generator.splices import Splice, indent_at, line_end, line_start, spliced
from generator.templating.dialect.tags import References

_FACE_BLOCK = "{% block face %}\n{{ super() }}\n{% endblock %}\n"


class NewElement(PageModel):
    tag: Literal["text", "image", "use", "rect", "ellipse", "polygon", "path", "g"]
    attributes: dict[str, Binding] = Field({})
    words: TextBinding | None = None
    condition: Condition | None = None
    children: list["NewElement"] = Field([], max_length=50)
    each: str | None = None
    """A list field. The element is drawn for each item, which is its icon."""
    focus: str | None = None
    """The field that says where a picture is cropped."""

    def markup(self) -> str:
        written = {}
        for name, binding in self.attributes.items():
            check_settable(name, binding)
            written[name] = bindings.write_attribute(binding, colour=name in COLOURS)
        if self.each:
            written["data-icon"] = "{{ item }}"
        if self.focus:
            written["data-focus"] = f"{{{{ {bindings.jinja_lookup('card', self.focus)} | default('center', true) }}}}"
        if self.condition:
            written["data-if"] = bindings.write_condition(self.condition)
        opening = " ".join([self.tag, *(f'{name}="{value}"' for name, value in written.items())])
        if self.tag == "g":
            inner = "".join("\n  " + child.markup().replace("\n", "\n  ") for child in self.children)
            return f"<{opening}>{inner}\n</g>"
        element = f"<{opening}>{bindings.write_words(self.words)}</{self.tag}>" if self.words else f"<{opening}/>"
        if self.each:
            return f"{{% for item in {bindings.jinja_lookup('card', self.each)} %}}{element}{{% endfor %}}"
        return element


def with_canvas(text: str) -> str:
    """A general template that only extends another gains a block, in which to draw over that one."""
    if TemplateOutline(text).canvas or not re.search(rf"{STATEMENT}extends\b", text):
        return text
    return text + "\n" * (not text.endswith("\n")) + _FACE_BLOCK


def with_element(
    outline: TemplateOutline, element: NewElement, parent: TemplateNode | None, before: TemplateNode | None
) -> tuple[str, int]:
    """Each of these functions gives the new text, and the offset of the node that it was about."""
    splice = _insertion(outline, _container(outline, parent), before, element.markup(), "")
    return spliced(outline.text, [splice]), _offset_of(splice)


def with_copy(outline: TemplateOutline, node: TemplateNode) -> tuple[str, int]:
    _check_whole(outline, node)
    copy = outline.text[node.start : node.end]
    copy = re.sub(r'\s+id="[^"]*"', "", copy)  # whatever refers to one of these finds the original
    indent = indent_at(outline.text, node.start)
    splice = node.end, node.end, copy if indent is None else f"\n{indent}{copy}"
    return spliced(outline.text, [splice]), _offset_of(splice)


def without_node(outline: TemplateOutline, node: TemplateNode) -> str:
    _check_whole(outline, node)
    if References(outline.text).lead_into(node.start, node.end):
        raise EditError("another part of the template refers to this one")
    if outline.names_defined(node.start, node.end) & _words(outline.text[node.end :]):
        raise EditError("this part of the template sets a value that a later part uses")
    return spliced(outline.text, [_removal(outline.text, node)])


def with_node_moved(
    outline: TemplateOutline, node: TemplateNode, parent: TemplateNode | None, before: TemplateNode | None
) -> tuple[str, int]:
    _check_whole(outline, node)
    text, parent = outline.text, _container(outline, parent, within=node.parent)
    if node is parent or node in parent.ancestors():
        raise EditError("a group cannot go inside itself")
    if node is before:
        return text, node.start
    if _jinja_blocks(node.ancestors()) != _jinja_blocks([parent, *parent.ancestors()]):
        raise EditError("this cannot move into or out of a part that the template repeats or tests")
    written = text[node.start : node.end]
    insertion = _insertion(outline, parent, before, written, indent_at(text, node.start) or "")
    passed = (insertion[0], node.start) if insertion[0] < node.start else (node.end, insertion[0])
    crossed = text[slice(*passed)]
    if (
        outline.names_defined(*passed) & _words(written)
        or outline.names_defined(node.start, node.end) & _words(crossed)
        or (not parent.tag and re.search(rf"{STATEMENT}el(?:se|if)\b", crossed))
    ):
        raise EditError("this cannot move past Jinja that it depends on")
    removal = _removal(text, node)
    shift = removal[1] - removal[0] if removal[1] <= insertion[0] else 0
    return spliced(text, [removal, insertion]), _offset_of(insertion) - shift


def _container(
    outline: TemplateOutline, parent: TemplateNode | None, within: TemplateNode | None = None
) -> TemplateNode:
    parent = parent or outline.canvas
    if not parent or parent.tangled or not (parent.kind in GROUPS or parent in (outline.canvas, within)):
        raise EditError("nothing can be put there")
    return parent


def _check_whole(outline: TemplateOutline, node: TemplateNode) -> None:
    if node is outline.canvas or node.parent is outline.top:
        raise EditError("that is the whole template")
    if node.tangled or (node.parent and node.parent.tangled):
        raise EditError("tags and Jinja overlap here, so only a text editor can rearrange it")


def _jinja_blocks(nodes: Iterable[TemplateNode]) -> list[TemplateNode]:
    return [node for node in nodes if not node.tag]


def _words(text: str) -> set[str]:
    """The names that its Jinja may use."""
    return set(re.findall(r"(?<![\w.])\w+", " ".join(bindings.JINJA_CODE.findall(text))))


def _insertion(
    outline: TemplateOutline, parent: TemplateNode, before: TemplateNode | None, markup: str, had: str
) -> Splice:
    """`had` is the indent that the markup's later lines already have."""
    text = outline.text
    if before and before.parent is not parent:
        raise EditError("that part of the template is no longer there")
    outer = indent_at(text, parent.start) or ""
    sibling = before or next(reversed(parent.children), None)
    indent = indent_at(text, sibling.start) if sibling else None
    indent = outer + "  " if indent is None else indent
    # White space within a text may print, so only lines that start with a tag are indented anew.
    markup = re.sub(rf"\n{had}(?=\s*(?:<(?!/?tspan|/text)|\{{%))", "\n" + indent, markup)
    if not parent.inner:
        return parent.end - len("/>"), parent.end, f">\n{indent}{markup}\n{outer}</{parent.kind}>"
    at = before.start if before else parent.inner[1]
    if indent_at(text, at) is None:
        return at, at, markup
    at = line_start(text, at)
    return at, at, f"{indent}{markup}\n"


def _offset_of(splice: Splice) -> int:
    return splice[0] + len(splice[2]) - len(splice[2].lstrip(">\n\t "))


def _removal(text: str, node: TemplateNode) -> Splice:
    alone = indent_at(text, node.start) is not None and not text[node.end : line_end(text, node.end)].strip()
    return (line_start(text, node.start), line_end(text, node.end), "") if alone else (node.start, node.end, "")
