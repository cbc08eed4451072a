"""One pass over one document: its references, its limits, and the cache that makes repeats cheap.

Each node is cached by its element, its inherited style and the definitions that it refers to.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar, cast
from urllib.parse import unquote

from generator import limits
from generator.problems import Problem, Refusal, error, quote, suggest
from generator.scene import Colour, Group, Node
from generator.scene.reach import blends
from generator.svg.attributes import AttributeReader
from generator.svg.node_cache import CachedNode, NodeCache, NodeTable
from generator.svg.reading import vocabulary
from generator.svg.reading.markup import too_deep, too_much
from generator.svg.reading.tree import BY_CSS, DocumentSource, Element
from generator.svg.scope import BlockSlot, FileDrawing, OutsideResources, ReferencedElement, Scope
from generator.svg.styling.cascade import ComputedStyle, cascade
from generator.svg.styling.style import PLAIN, OwnStyle, Style
from generator.svg.syntax.values import Viewport
from generator.units import Size
from generator.usage import notes

T = TypeVar("T")

COPIES = 100_000
"""How many more elements a document may draw than it holds."""
_CSS_UNIT = re.compile(r"[0-9](?:px|deg|rad|turn|mm)")
_SLIGHT = ("font-size-adjust", "color-interpolation")


Make = Callable[["Walk", Element, Scope], T]


class Walk(AttributeReader):
    def __init__(
        self,
        root: Element,
        origin: DocumentSource,
        base: Style,
        library: OutsideResources,
        cache: NodeCache,
        convert: Make[Node | None],
        problems: list[Problem],
        slots: Mapping[str, BlockSlot] | None = None,
    ) -> None:
        super().__init__(origin, problems)
        self.library, self.cache = library, cache
        self.cost = self.deepest = 0
        self.slots = slots or {}
        self.slot_sizes: dict[str, Size] = {}
        self._root, self._base, self._convert = root, base, convert
        self._open = [root]
        self._targets: dict[str, ReferencedElement | None] = {}
        self._looked_up: list[str] = []
        self._scale_uses = self._uncacheable = 0
        self._notes, self._stopwatch = notes(), limits.Stopwatch(limits.DRAWING_SECONDS)
        self._allowance = root.size + COPIES
        self._nodes = cache.nodes.setdefault((origin, base.color), {})

    def draw(self, element: Element, scope: Scope) -> Node | None:
        """The node for an element, the same object as last time if nothing that it depends on has changed."""
        return self._cached(element, element, scope, self._convert, self._table(scope))

    def cached(self, key: object, element: Element, scope: Scope, make: Make[T]) -> T:
        """As `draw`, for anything else that is made from an element. `key` says what else it depends on."""
        return self._cached(key, element, scope, make, self._table(scope))

    def cached_if_repeated(self, key: object, element: Element, scope: Scope, make: Make[T]) -> T:
        """As `cached`, for what takes too much memory to keep until a second document has had the same element."""
        if self.cache.first_roots.setdefault(element, self._root) is self._root:
            return self._make(key, element, scope, make, None)
        return self.cached(key, element, scope, make)

    def children(self, element: Element, scope: Scope) -> tuple[Node, ...]:
        self.report_stray_words(element)
        table, convert = self._table(scope), self._convert
        return tuple(
            [node for child in element.children if (node := self._cached(child, child, scope, convert, table))]
        )

    def report_stray_words(self, element: Element) -> None:
        if self.origin.template and len(element.content) > len(element.children):
            for words in element.content:
                if isinstance(words, str) and words.strip():
                    self.fault(element, f"the words {quote(words)} are not in a <text>", "put them inside one")

    def in_stack(self, element: Element, node: Node, size: Size) -> Node:
        """Lets a subclass see the size that a stack gave to a child."""
        return node

    def slot(self, key: str) -> BlockSlot | None:
        """What the caller needs for something that it will draw itself."""
        self._uncacheable += 1
        return self.slots.get(key)

    def size_slot(self, key: str, size: Size) -> None:
        self._uncacheable += 1
        self.slot_sizes[key] = size

    def _table(self, scope: Scope) -> NodeTable:
        return self._nodes.setdefault((scope.style, scope.viewport, scope.clipping), {})

    def _cached(self, key: object, element: Element, scope: Scope, make: Make[T], table: NodeTable) -> T:
        entry = table.get(key)
        if entry and (entry.names or entry.scaled):
            entry = table.get(self._full_key(key, entry, scope))
        if not entry:
            return self._make(key, element, scope, make, table)
        node, problems, cost, depth, names, scaled, read = entry
        self._notes += read
        self.problems += problems
        self._looked_up += names
        self._scale_uses += scaled
        self.spend(cost, depth, element)
        return cast(T, node)

    def _make(self, key: object, element: Element, scope: Scope, make: Make[T], table: NodeTable | None) -> T:
        problems, looked_up, scale_uses = len(self.problems), len(self._looked_up), self._scale_uses
        cost, deepest, uncacheable, self.deepest = self.cost, self.deepest, self._uncacheable, 0
        self._open.append(element)
        self.spend(1, 0, element)
        if self._stopwatch.expired():
            raise too_much(element.place)
        read = len(self._notes)
        node = make(self, element, scope)
        self._open.pop()
        # What is drawn of a loop depends on where it was entered, and a slot on what the caller asked for.
        if table is not None and uncacheable == self._uncacheable:
            found, names = _added(self.problems, problems), _added(self._looked_up, looked_up)
            depth, scaled = self.deepest - len(self._open) + 1, self._scale_uses > scale_uses
            entry = table[key] = CachedNode(
                node, found, self.cost - cost, depth, names, scaled, _added(self._notes, read)
            )
            if names or scaled:
                table[self._full_key(key, entry, scope)] = entry
        if deepest > self.deepest:
            self.deepest = deepest
        return node

    def _full_key(self, key: object, entry: CachedNode, scope: Scope) -> object:
        return key, entry.names, entry.scaled and scope.scale, *map(self._target, entry.names)

    def spend(self, cost: int, depth: int, element: Element) -> None:
        """Count elements about to be drawn, `depth` levels below the present one."""
        self.cost += cost
        depth += len(self._open) - 1
        if depth > self.deepest:
            self.deepest = depth
            if depth > limits.NESTING:
                raise too_deep(element.place)
        if self.cost > self._allowance:
            message = f"the drawing repeats its parts more than {COPIES:,} times"
            raise Refusal(error("too-large", message, element.place, hint="use fewer copies, or a <pattern>"))

    def limit_parts(self, count: int, element: Element) -> None:
        """Refuses an element that is about to make too many parts."""
        if count > limits.PARTS_AT_ONCE:
            raise too_much(element.place)

    def linked(self, element: Element, href: str) -> FileDrawing:
        problems: list[Problem] = []
        return self._included(self.library.linked(href, self.origin.source, problems), problems, element)

    def icon(self, element: Element, name: str, colour: Colour) -> FileDrawing:
        problems: list[Problem] = []
        return self._included(self.library.icon_drawing(name, colour, problems), problems, element)

    def in_other_file(self, user: Element, href: str, scope: Scope, draw: Make[Node | None]) -> Node | None:
        """Calls `draw` with the element that `href` names as "file#id", and with a walk of that file."""
        file, _, name = href.rpartition("#")
        problems: list[Problem] = []
        found = self.library.outermost_element(file, self.origin.source, problems)
        self.report(problems, user)
        if not found:
            return None
        root, source = found
        if not (way := root.ids.get(name) or root.ids.get(unquote(name))):
            hint = suggest(name, islice(root.ids, 500)) or "give the drawing that id"
            self.fault(user, f"nothing in {quote(source.name)} has the id {quote(name)}", hint, href)
            return None
        if self._is_open(way[-1]):
            self._uncacheable += 1
            self.fault(user, f"{quote(href)} refers back to itself", "remove the reference that closes the loop")
            return None
        origin = DocumentSource(source, template=False)
        other = Walk(root, origin, self._base, self.library, self.cache, self._convert, self.problems)
        other._open = self._open
        node = draw(other, way[-1], scope)
        self._scale_uses += other._scale_uses
        self._uncacheable += other._uncacheable
        self.spend(other.cost, max(other.deepest - len(self._open) + 1, 0), user)
        return node

    def _included(self, drawing: FileDrawing, problems: list[Problem], element: Element) -> FileDrawing:
        self.report(problems, element)
        self.include(drawing, element)
        return drawing

    def include(self, drawing: FileDrawing, element: Element) -> None:
        """Count another file's elements."""
        self.spend(drawing.cost, drawing.depth, element)

    def isolated_if_blending(self, group: Group) -> Group:
        """The group, made a layer if anything in it would otherwise blend with what lies under it."""
        return group._replace(isolated=True) if "blend" in self.cache.features and blends(group) else group

    def printed_scale(self, scope: Scope) -> float:
        """`scope.scale`, noting that the node being made depends on it."""
        self._scale_uses += 1
        return scope.scale

    def find(self, url: str, user: Element, *tags: str, quietly: bool = False) -> ReferencedElement | None:
        """What `url` points at, if it is one of `tags` (or any element) and is not being drawn already."""
        if not url.startswith("#"):
            if "#" in url or "." in url:
                self.unsupported(
                    user, f"{quote(url)} is in another file", "copy it here, or draw it with <use> or <image>"
                )
            elif not quietly:
                self.fault(user, f"{quote(url)} is not a reference", f"write it as {quote('#' + url)}", url)
            return None
        name = url[1:] if url[1:] in self._root.ids else unquote(url[1:])
        self._looked_up.append(name)
        target = self._target(name)
        if target and (not tags or target.element.tag in tags):
            if not self._is_open(target.element):
                return target
            self._uncacheable += 1
            self.fault(user, f"{quote(url)} refers back to itself", "remove the reference that closes the loop")
        elif target and target.element.tag in vocabulary.UNDRAWN:
            self.skip(target.element)
        elif target and not quietly:
            hint = f"point it at a {' or '.join(f'<{tag}>' for tag in tags)}"
            self.fault(user, f"{quote(url)} is a <{target.element.tag}>, which cannot be used here", hint, name)
        elif not quietly:
            names = (other for other, way in self._root.ids.items() if not tags or way[-1].tag in tags)
            hint = suggest(name, islice(names, 500)) or "define it in <defs>"
            self.fault(user, f"nothing has the id {quote(name)}", hint, name)
        return None

    def _is_open(self, element: Element) -> bool:
        """A marker may use the very path that it stands on: the loop closes only when the marker comes round again."""
        if element not in self._open:
            return False
        since = self._open[len(self._open) - self._open[::-1].index(element) :]
        if element.tag in vocabulary.DEFINITIONS or not any(other.tag == "marker" for other in since):
            return True
        self._uncacheable += 1
        return False

    def _target(self, name: str) -> ReferencedElement | None:
        if name not in self._targets:
            way = (self._root, *self._root.ids.get(name, ()))
            style = self._base
            for ancestor in way[:-1]:
                style = self._computed(ancestor, style, (100, 100)).style
            found = way[-1].attributes.get("id") == name
            self._targets[name] = ReferencedElement(way[-1], style) if found else None
        return self._targets[name]

    @contextmanager
    def inside(self, definition: Element) -> Iterator[None]:
        """While a definition's content is drawn, a reference to it is a loop."""
        self._open.append(definition)
        self.spend(1, 0, definition)
        yield
        self._open.pop()

    def _computed(self, element: Element, parent: Style, viewport: Viewport) -> ComputedStyle:
        key = parent, element.declared, viewport
        if not (computed := self.cache.styles.get(key)):
            computed = self.cache.styles[key] = cascade(parent, element.declared, viewport)
        return computed

    def enter(self, element: Element, scope: Scope) -> tuple[Scope, OwnStyle]:
        """The scope within an element, and its own properties. Reports what is wrong with its attributes."""
        if self.origin.template:
            for name in element.strange:
                if name in vocabulary.OURS:
                    if element.tag not in (tags := vocabulary.OURS[name]):
                        self.fault(element, f"{name} has no effect on a <{element.tag}>", f"put it on a <{tags[0]}>")
                elif meant := vocabulary.intended_name(name):
                    self.fault(element, f"<{element.tag}> has no attribute {quote(name)}", f'did you mean "{meant}"?')
        elif name := element.attributes.get(BY_CSS, ""):
            self.disputed(element, f"{name} set by CSS", "write it as an attribute")
        elif _CSS_UNIT.search(text := element.attributes.get("transform", "")):
            message = f"transform {quote(text)} is printed as written, but viewers ignore one that has units"
            self.unsupported(element, message, "leave out the units", slight=True)
        if not element.declared:
            return scope, PLAIN
        style, own, invalid, unsupported, doubtful = self._computed(element, scope.style, scope.viewport)
        if own.display != "none" and (
            invalid or unsupported or doubtful or style.text_shadow != scope.style.text_shadow
        ):
            for name, text, fault in invalid:
                # Figma follows each sRGB colour with the same in a wider gamut, for viewers that know it.
                if not text.startswith("color(") or [other for other, _ in element.declared].count(name) < 2:
                    self.invalid(element, name, text, fault)
            for name, text in unsupported if not scope.clipping else ():
                hint = "remove it, or save this part as a PNG" if "filter" in name else "remove it"
                self.unsupported(element, f"{name} {quote(text)} is not supported", hint, slight=name in _SLIGHT)
            for name, text in doubtful:
                message = f"{name} {quote(text)} may print differently from how it looks in an editor"
                self.unsupported(element, message, "check a test print, or use a plainer value", slight=True)
            if style.text_shadow != scope.style.text_shadow and element.tag in ("tspan", "textPath", "flowSpan"):
                self.unsupported(element, "part of a text cannot have its own text-shadow", "put it on the <text>")
        return scope.styled(style), own


def _added(items: list[T], start: int) -> tuple[T, ...]:
    """Those from `start` on, once each."""
    return tuple(dict.fromkeys(items[start:])) if len(items) > start else ()
