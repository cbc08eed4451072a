"""Reads SVG into a tree of frozen elements, with style sheets applied and other namespaces gone.

An element that is written the same way twice, in one document or in the next, is the very same object. Later steps
can therefore cache by identity.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from lxml import etree

from generator import limits
from generator.files import Source
from generator.problems import Place, Problem, Refusal, error, quote
from generator.svg.reading import css, markup, vocabulary
from generator.svg.styling.properties import Declaration
from generator.svg.styling.style import OwnStyle
from generator.usage import is_costly, spend

_SVG = "{http://www.w3.org/2000/svg}"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
ROLE = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}role"
BY_CSS = "{}by-css"
"""Among an element's attributes, the name of one that CSS has changed."""
_WITH_TEXT = frozenset({"text", "tspan", "a", "textPath", "flowRoot", "flowDiv", "flowPara", "flowSpan"})
_NOT_INHERITED = frozenset(field.replace("_", "-") for field in OwnStyle._fields)
_CSS_ONLY = ("marker", "isolation", "mix-blend-mode", "font")
"""Viewers ignore these as attributes, so art does. In a template, what they mean is plain."""
_HOMONYMS = ("rotate", "scale")
"""As attributes, these mean something else."""
_SIZED = vocabulary.SHAPES | {"image", "use", "symbol"}
_PATH = re.compile(r"""path\(\s*["'](.*)["']\s*\)""")
_EMBEDDED = re.compile(r"base64,[\w+/=]*")
_COUNT = etree.XPath("count(//*)")
_LETTER_WEIGHT = 20
"""A letter, once shaped, takes the memory of this many characters of markup."""
_ID_WEIGHT = limits.ELEMENT_WEIGHT // 2
_NO_RULES: css.Ranked = (), ()

Content: TypeAlias = "tuple[str | Element, ...]"
_Rules = dict[etree._Element, css.Ranked]


@dataclass(frozen=True, slots=True, eq=False)
class Element:
    tag: str
    attributes: Mapping[str, str]
    declared: tuple[Declaration, ...]
    """Its properties from every source, weakest first."""
    content: Content
    children: tuple["Element", ...]
    place: Place
    strange: tuple[str, ...]
    """The names of attributes and properties that SVG does not have."""
    size: int
    """How many elements it holds, itself included."""
    ids: Mapping[str, tuple["Element", ...]]
    """For each id below it, the elements that lead there, ending with the one that has it."""


class DocumentSource(NamedTuple):
    """Where a document came from. A template is held to a higher standard than art, which editors write."""

    source: Source
    template: bool


class TreeReader:
    def __init__(self) -> None:
        self._elements: dict[object, tuple[Element, int]] = {}
        """Each with its own weight, without that of its children."""
        self._parser = markup.parser()
        self._sheets: dict[object, css.StyleSheet] = {}
        self._weight = 0

    def read(self, text: str, origin: DocumentSource, problems: list[Problem]) -> Element:
        root = markup.parse(text, origin.source.name, self._parser, marked=origin.template)
        place = Place(origin.source.name, 1)
        if root.tag not in ("svg", _SVG + "svg"):
            message = f"the outermost element is {quote(root.tag)}, not SVG's <svg>"
            hint = 'start with <svg xmlns="http://www.w3.org/2000/svg" viewBox="...">'
            raise Refusal(error("bad-svg", message, _place(root, origin, place), hint=hint))
        # Only entities can make more elements than there are tags.
        count = int(_COUNT(root)) if "<!" in text else text.count("<") - text.count("</")  # type: ignore[arg-type]
        if count > limits.ELEMENTS:
            raise markup.too_many(place)
        if line := markup.linked_sheet_line(text):
            message, hint = "a style sheet in another file is not supported", "copy its rules into a <style> element"
            problems.append(error("unsupported-svg", message, Place(origin.source.name, line), hint=hint))
        self._weight = 0
        element = self._element(root, origin, place, self._rules(root, origin, place, problems), 0)
        self._add_weight(0, place)
        limit = "template weight" if origin.template else "art weight"
        weight = len(text) // (10 if "data:image/" in text else 1) + count * limits.ELEMENT_WEIGHT
        if is_costly(limit, weight := weight if origin.template else self._weight):
            spend(limit, text, weight, markup.too_much(place).problem)
        return element

    def _add_weight(self, weight: int, place: Place) -> None:
        self._weight += weight
        if self._weight > limits.DOCUMENT_WEIGHT:
            raise markup.too_much(place)

    def _rules(self, root: etree._Element, origin: DocumentSource, place: Place, problems: list[Problem]) -> _Rules:
        sources = tuple(
            (css.for_media(node.text, node.get("media", "")), _place(node, origin, place))
            for node in root.iter("style", _SVG + "style")
            if node.text and node.get("type", "").lower() in ("", "text/css")
        )
        if not sources:
            return {}
        self._add_weight(_LETTER_WEIGHT * sum(_rule_text(text) for text, _ in sources), sources[0][1])
        if sources not in self._sheets:
            self._sheets[sources] = css.StyleSheet(sources)
        problems += self._sheets[sources].problems
        return self._sheets[sources].match(root, sources[0][1])

    def _element(
        self, node: etree._Element, origin: DocumentSource, outer: Place, rules: _Rules, depth: int
    ) -> Element:
        tag = node.tag.removeprefix(_SVG)
        if not len(node) and not node.text:
            return self._empty(tag, node, origin, outer, rules)
        content: list[str | Element] = []
        textual = tag in _WITH_TEXT
        # Words outside a text element are kept only to be reported.
        stray = origin.template and tag not in vocabulary.NOTES
        if (words := node.text) and (textual or (stray and not words.isspace())):
            content.append(words)
        empty = self._empty(tag, node, origin, outer, rules)
        if len(node) and tag not in vocabulary.NOTES and tag != "foreignObject":
            if depth >= limits.NESTING:
                raise markup.too_deep(empty.place)
            for child in node:
                name = child.tag
                if isinstance(name, str) and (name.startswith(_SVG) or name[0] != "{"):
                    content.append(self._element(child, origin, empty.place, rules, depth + 1))
                if (words := child.tail) and (textual or (stray and not words.isspace())):
                    content.append(words)
        if not content:
            return empty
        whole = empty, *content
        if known := self._elements.get(whole):
            self._weight += known[1]
            return known[0]
        weight = limits.ELEMENT_WEIGHT + 8 * len(content)
        for item in content:
            # Every ancestor keeps its own way to each id.
            weight += len(item) * _LETTER_WEIGHT if isinstance(item, str) else len(item.ids) * _ID_WEIGHT
        self._add_weight(weight, empty.place)
        return self._elements.setdefault(whole, (_with_content(empty, content), weight))[0]

    def _empty(self, tag: str, node: etree._Element, origin: DocumentSource, outer: Place, rules: _Rules) -> Element:
        matched = rules.get(node, _NO_RULES) if rules else _NO_RULES
        where = (node.get("data-at") or outer) if origin.template else (origin.source.name, node.sourceline)
        key = tag, matched, where, *node.items()
        if known := self._elements.get(key):
            self._weight += known[1]
            return known[0]
        place = _place(node, origin, outer)
        written = sum([len(value) for value in node.values() if value[:5] != "data:"])
        if written > limits.PATH_CHARACTERS:
            message = f"this <{tag}> has more than {limits.PATH_CHARACTERS // 10**6} MB of attributes"
            raise Refusal(error("too-large", message, place, hint="simplify it, or save it as a PNG"))
        self._add_weight(weight := limits.ELEMENT_WEIGHT + written, place)
        return self._elements.setdefault(key, (_build(tag, node, matched, origin, place), weight))[0]


def _rule_text(sheet: str) -> int:
    """A style sheet's length without the fonts and pictures embedded in it."""
    return len(_EMBEDDED.sub("", sheet))


def _place(node: etree._Element, origin: DocumentSource, outer: Place) -> Place:
    if not origin.template:
        return Place(origin.source.name, node.sourceline)  # type: ignore[arg-type]
    marker = node.get("data-at")
    return markup.marked_place(marker) if marker else outer


def _build(tag: str, node: etree._Element, matched: css.Ranked, origin: DocumentSource, place: Place) -> Element:
    """The element with no content."""
    attributes = {str(name): " ".join(str(value).split()) for name, value in node.items()}
    if (href := node.get("href", node.get(_XLINK_HREF))) is not None:
        # A file's name keeps every space that it has.
        attributes["href"] = href.replace("\u2004", " ").replace("\u2028", " ").strip()
    declared = [item for item in attributes.items() if item[0] in vocabulary.PROPERTIES and item[0] not in _HOMONYMS]
    if not origin.template:
        declared = [item for item in declared if item[0] not in _CSS_ONLY]
    strange = [name for name in attributes if name not in vocabulary.KNOWN and name[0] != "{"]
    if _LANG in attributes:
        declared.append(("lang", attributes[_LANG]))
    if _SPACE in attributes:
        declared.insert(0, ("white-space", "preserve-spaces" if attributes[_SPACE] == "preserve" else "normal"))
    inline = css.declarations(attributes["style"]) if "style" in attributes else _NO_RULES
    for name, value in (*matched[0], *inline[0], *matched[1], *inline[1]):
        if name in vocabulary.PROPERTIES or name[:2] == "--":
            declared.append((name, value))
        elif name in vocabulary.GEOMETRY or name == "d":
            if tag in _SIZED or (tag == "svg" and node.getparent() is not None):
                value = path[1] if (path := _PATH.fullmatch(value)) else value
                if attributes.get(name) not in (value, value.removesuffix("px")):
                    attributes[BY_CSS] = name
                attributes[name] = value
        elif name not in vocabulary.KNOWN and name[0] != "-":
            strange.append(name)
    return Element(tag, attributes, tuple(declared), (), (), place, tuple(strange), 1, {})


def _with_content(element: Element, content: "Sequence[str | Element]") -> Element:
    items: list[str | Element] = []
    children = []
    ids: dict[str, tuple[Element, ...]] = {}
    size = 1
    for item in content:
        if not isinstance(item, str):
            item = with_inherited(item, element) if element.declared else item
            children.append(item)
            size += item.size
            if "id" in item.attributes:
                ids.setdefault(item.attributes["id"], (item,))
            for name in item.ids:
                ids.setdefault(name, (item, *item.ids[name]))
        items.append(item)
    tag, attributes, declared = element.tag, element.attributes, element.declared
    return Element(tag, attributes, declared, tuple(items), tuple(children), element.place, element.strange, size, ids)


def with_inherited(child: Element, parent: Element) -> Element:
    """Resolves `inherit` on properties that are not inherited, so that no other child need depend on them."""
    for name, value in child.declared:
        if value == "inherit" and name in _NOT_INHERITED and (given := dict(parent.declared).get(name, value)) != value:
            declared = tuple((name, given) if item == (name, value) else item for item in child.declared)
            child = _with_content(replace(child, declared=declared), child.content)
    return child
