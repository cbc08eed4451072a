"""Reads and changes what one node of a template says about itself: its attributes, its words and its condition."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from generator.editing.errors import EditError
from generator.editing.templates import bindings
from generator.editing.templates.bindings import STATEMENT, Binding, Condition, TextBinding
from generator.editing.templates.outline import TEXTS, TemplateNode, TemplateOutline, icon_arguments
from generator.splices import Span, Splice, spliced
from generator.templating.dialect.tags import Tag

COLOURS = frozenset({"fill", "stroke", "color"})
_STYLES = COLOURS | {
    *("opacity", "stroke-width", "font-family", "font-size", "font-weight", "font-style", "text-anchor"),
    *("line-height", "letter-spacing"),
}
ATTRIBUTES = _STYLES | {
    *("x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "d", "points", "transform", "href"),
    *("data-box", "data-valign", "data-icon", "data-fit", "data-focus", "data-backdrop", "data-stack", "data-gap"),
    *("data-padding", "data-wrap", "data-justify", "data-align", "data-grow", "data-width", "data-height"),
    *("data-min-height", "data-min-width"),
}
"""What the page may set."""
_ICON_PARAMETERS = {"name": "data-icon", "x": "x", "y": "y", "size": "width", "colour": "color"}
_DECLARATION = re.compile(r"\s*([\w-]+)\s*:\s*((?:\{\{.*?}}|&#?\w+;|[^;])*?)\s*(?:;|$)", re.DOTALL)
_STATEMENT = re.compile(rf"{STATEMENT}(\w+)")


class _Written(NamedTuple):
    binding: Binding
    value: Span
    whole: Span
    """What goes when it is removed."""


def attributes_of(outline: TemplateOutline, node: TemplateNode) -> dict[str, Binding]:
    found = _written(outline.text, node)
    return {name: found[name].binding for name in found if name in ATTRIBUTES or name in ("viewBox", "id", "label")}


def with_attributes(outline: TemplateOutline, node: TemplateNode, changes: Mapping[str, Binding | None]) -> str:
    """None removes an attribute. Each is changed where it is written now, which may be within a `style`."""
    written = _written(outline.text, node)
    splices: list[Splice] = []
    for name, binding in changes.items():
        check_settable(name, binding)
        old = written.get(name)
        if old and old.binding.source == "computed":
            raise EditError(f"the template works out this {name}, so only a text editor can change it")
        if node.kind == "icon":
            splices += _argument_splices(outline.text, node, name, old, binding)
        elif not node.tag:
            raise EditError("this is Jinja, which only a text editor can change")
        elif binding is None:
            splices += [(*old.whole, "")] if old else []
        elif not old or old.binding != binding:
            value = bindings.write_attribute(binding, colour=name in COLOURS)
            splices.append(_replacement(outline.text, old, value) if old else _addition(outline, node.tag, name, value))
    return spliced(outline.text, splices)


def check_settable(name: str, binding: Binding | None) -> None:
    if name not in ATTRIBUTES or (binding and binding.source == "computed"):
        raise EditError(f"the editor cannot set {name}")
    if binding and name in _STYLES and binding.source == "plain" and ";" in binding.value:
        raise EditError(f"a {name} cannot have a semicolon in it")


def words_of(outline: TemplateOutline, node: TemplateNode) -> TextBinding | None:
    """None if they are computed, or in several styles."""
    inner = _innermost(outline.text, node).inner
    return bindings.read_words(outline.text[slice(*inner)] if inner else "")


def with_words(outline: TemplateOutline, node: TemplateNode, words: TextBinding) -> str:
    if node.kind not in TEXTS or words_of(outline, node) is None:
        raise EditError("the template works out these words, so only a text editor can change them")
    holder, written = _innermost(outline.text, node), bindings.write_words(words)
    if not holder.inner:
        return spliced(outline.text, [(holder.end - len("/>"), holder.end, f">{written}</{holder.kind}>")])
    return spliced(outline.text, [(*holder.inner, written)])


def condition_of(node: TemplateNode) -> Condition | str | None:
    """A test that the page does not understand is given as it is written."""
    test = node.tag and node.tag.attributes().get("data-if")
    return (bindings.read_condition(test.value) or test.value) if test else None


def with_condition(outline: TemplateOutline, node: TemplateNode, condition: Condition | None) -> str:
    if not node.tag or isinstance(condition_of(node), str):
        raise EditError("the template works out when this shows, so only a text editor can change that")
    old = _written(outline.text, node).get("data-if")
    if condition is None:
        return spliced(outline.text, [(*old.whole, "")] if old else [])
    test = bindings.write_condition(condition)
    splice = _replacement(outline.text, old, test) if old else _addition(outline, node.tag, "data-if", test)
    return spliced(outline.text, [splice])


def _innermost(text: str, node: TemplateNode) -> TemplateNode:
    """Drawing programs wrap a text's words in a span, whose style then wins."""
    spans = [child for child in node.children if child.kind in ("tspan", "flowPara")]
    if len(spans) == 1 and node.inner and text[slice(*node.inner)].strip() == text[spans[0].start : spans[0].end]:
        return _innermost(text, spans[0])
    return node


def _written(text: str, node: TemplateNode) -> dict[str, _Written]:
    if node.kind == "icon":
        return dict(_arguments(text, node))
    found = dict(_in_tag(text, node.tag)) if node.tag else {}
    if node.kind in TEXTS and (span := _innermost(text, node).tag):
        found |= {name: each for name, each in _in_tag(text, span) if name in _STYLES}
    return found


def _in_tag(text: str, tag: Tag) -> Iterator[tuple[str, _Written]]:
    attributes = tag.attributes()
    statements = [
        (tag.start + match.start(), match[1])
        for match in _STATEMENT.finditer(tag.text)
        if not any(each.start <= tag.start + match.start() < each.end for each in attributes.values())
    ]
    for name, (value, start, end) in attributes.items():
        depth = sum((word in ("if", "for")) - word.startswith("end") for at, word in statements if at < start)
        binding = Binding(source="computed", value=value[:500]) if depth else bindings.read_attribute(value)
        whole = tag.start + len(text[tag.start : start].rstrip()), end
        plain_name = name.rpartition(":")[2] if name in ("xlink:href", "inkscape:label") else name
        yield plain_name, _Written(binding, (end - 1 - len(value), end - 1), whole)
    if style := attributes.get("style"):
        for match in _DECLARATION.finditer(text, style.end - 1 - len(style.value), style.end - 1):
            binding = bindings.read_attribute(match[2])
            binding = Binding(source="computed", value=match[2][:500]) if "{%" in style.value else binding
            yield match[1], _Written(binding, match.span(2), match.span())


def _replacement(text: str, old: _Written, value: str) -> Splice:
    if "'" in value and text[: old.whole[1]].endswith("'"):
        value = value.replace("'", '"')
    return *old.value, value


def _addition(outline: TemplateOutline, tag: Tag, name: str, value: str) -> Splice:
    """A style sheet's rule wins over an attribute, so where there is one a style goes in `style`."""
    end = tag.start + len(tag.text.removesuffix(">").removesuffix("/").rstrip())
    if name not in _STYLES or "<style" not in outline.text:
        return end, end, f' {name}="{value}"'
    style = tag.attributes().get("style")
    if style and outline.text[style.end - 1] == '"':
        return (at := style.end - 1 - len(style.value)), at, f"{name}:{value};"
    return end, end, f' {name}="{value}"' if style else f' style="{name}:{value}"'


def _arguments(text: str, node: TemplateNode) -> Iterator[tuple[str, _Written]]:
    previous = node.start
    for parameter, (start, end) in zip(
        _ICON_PARAMETERS, icon_arguments(text[node.start : node.end]) or (), strict=False
    ):
        start, end = node.start + start, node.start + end
        if named := re.compile(r"(\w+)\s*=(?!=)\s*").match(text, start, end):
            parameter, start = named[1], named.end()
        written = _Written(bindings.read_expression(text[start:end]), (start, end), (previous, end))
        yield _ICON_PARAMETERS.get(parameter, parameter), written
        previous = end


def _argument_splices(
    text: str, node: TemplateNode, name: str, old: _Written | None, binding: Binding | None
) -> list[Splice]:
    """A call of `icon` has one size, which its width stands for."""
    parameter = next((key for key, attribute in _ICON_PARAMETERS.items() if attribute == name), None)
    if name == "height" or (binding is None and (not old or name != "color")):
        return []
    if parameter is None:
        raise EditError("this icon is drawn by a call in the template, which takes only a place, a size and a colour")
    if binding is None:
        return [(*old.whole, "")] if old else []
    code = bindings.write_expression(binding, colour=name == "color")
    end = max(written.value[1] for _, written in _arguments(text, node))
    return [(*old.value, code) if old else (end, end, f", {parameter}={code}")]
