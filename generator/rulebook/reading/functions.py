"""Implements the functions that a document's Jinja can call."""

import inspect
import sys
from collections.abc import Callable, Iterator
from typing import Any

from jinja2 import Undefined
from markupsafe import Markup

from generator import limits
from generator.faces import FaceRenderer
from generator.game.model import Component, Side
from generator.game.wording import original
from generator.problems import Place, Problem, Refusal, error, quote, suggest
from generator.rulebook.blocks import (
    Contents,
    Diagram,
    DiagramItem,
    DiagramLabel,
    Emphasis,
    EmptySpace,
    Gallery,
    GalleryItem,
    InlineIcon,
    InlineText,
    PageBreak,
    Paragraph,
    Phrase,
    PieceFigure,
    PlacedPiece,
    TemplateFigure,
)
from generator.rulebook.page_numbers import PageNumbers
from generator.rulebook.reading import listings
from generator.rulebook.reading.card_text import CardTextReader
from generator.rulebook.reading.phrases import PhraseReader, slug
from generator.rulebook.reading.piece_lookup import PieceLookup, sample_pieces
from generator.rulebook.reading.placeholders import HeldPhrase, HeldValue, Placeholders, WideMarkdown, is_marked
from generator.templating.dialect.svg import fields
from generator.templating.sandbox.absence import Empty
from generator.templating.sandbox.expansion import template_place
from generator.templating.sandbox.values import as_text
from generator.templating.views import CardView, ComponentView
from generator.text import RichIcon, parse_rich
from generator.units import LONGEST

NAMES = (
    *("card", "icon", "figure", "components", "credits", "wide", "page_break"),
    *("setup", "place", "space", "label", "badge"),
    *("drawing", "legend", "glossary", "card_table", "contents", "page"),
)


class DocumentFunctions:
    """A call that fails is reported at its line and prints nothing, so one run finds every fault."""

    def __init__(
        self,
        renderer: FaceRenderer,
        file: Place,
        placeholders: Placeholders,
        page_numbers: PageNumbers,
        problems: list[Problem],
    ) -> None:
        self._page_numbers = page_numbers
        self._renderer = renderer
        self._file = file
        self._placeholders = placeholders
        self._problems = problems
        self._lookup = PieceLookup(renderer.game)
        self._card_text = CardTextReader(renderer)
        self._phrases = PhraseReader(placeholders, problems)
        self.credits_place: Place | None = None
        self._pictured = 0

    def functions(self) -> dict[str, Callable[..., Any]]:
        return {name: self._report_errors(getattr(self, name)) for name in NAMES}

    def filters(self) -> dict[str, Callable[..., Any]]:
        return {"rich": self.rich, "prose": self._report_errors(self.prose), "icon": self.icon, "fields": fields}

    def card(self, name: Any) -> CardView:
        piece = (
            PieceFigure(name.component, name.card) if isinstance(name, CardView) else self._lookup.card(as_text(name))
        )
        return self._renderer.views.components[piece.component.name].by_id[piece.card.id]

    def icon(self, name: Any) -> Markup:
        """A card stands for its id, and an empty name draws nothing."""
        label = name.card.id if isinstance(name, CardView) else as_text(original(name))
        return self._placeholder(HeldPhrase((InlineIcon(label, self._here()),) if label else ()))

    def figure(
        self,
        *cards: Any,
        caption: Any = "",
        labels: Any = None,
        side: Any = "front",
        across: Any = None,
        height: Any = None,
    ) -> Markup:
        pieces = [piece._replace(side=_side(side)) for piece in self._pieces(cards)]
        words = self._labels(labels, len(pieces)) or [()] * len(pieces)
        items = tuple(GalleryItem((piece,), label) for piece, label in zip(pieces, words, strict=True))
        return self._gallery(items, caption, across, height)

    def components(self, *names: Any, caption: Any = "", labels: Any = None, across: Any = None) -> Markup:
        """The counts always come from the data; `labels` are the words after them."""
        contents = [component for component in self._renderer.game.components.values() if component.kind != "box"]
        chosen = [self._component(name) for name in names] or contents
        words = self._labels(labels, len(chosen))
        items = []
        for index, component in enumerate(chosen):
            if count := sum(card.count for card in component.cards):
                number = InlineText(f"{count} " if words else f"{count} × ", self._here(), Emphasis(bold=True))
                each = self._renderer.game.say("{title} per player", title=component.title)
                name = words[index] if words else self._phrase(each if component.per_player else component.title)
                items.append(GalleryItem(sample_pieces(component), (number, *name)))
        return self._gallery(tuple(items), caption, across or min(len(items), 3) or None, None)

    def drawing(self, template: Any, /, *, caption: Any = "", **values: Any) -> Markup:
        for name, value in values.items():
            if is_marked(as_text(value)):
                message = f"{quote(name)} holds rich text or a figure, which a drawing cannot take"
                raise Refusal(error("bad-value", message, hint="pass it as it is, and use | rich in the template"))
        self._count_pictured(1)
        return self._placeholder(TemplateFigure(as_text(template), values, self._phrase(caption), self._here()))

    def legend(self, meanings: Any) -> Markup:
        return self._placeholder(listings.legend(meanings, self._phrases, self._here()))

    def glossary(self, meanings: Any = None, keywords: Any = False) -> Markup:
        listed = self._renderer.game.keywords if meanings is None or keywords else ()
        terms = [self._card_text.keyword(keyword, self._problems) for keyword in listed]
        block = listings.glossary({} if meanings is None else meanings, terms, self._phrases, self._here())
        return self._placeholder(block) if block.terms else Markup()

    def rich(self, value: Any) -> Markup:
        place = self._here()
        phrase = tuple(
            InlineIcon(part.name, place)
            if isinstance(part, RichIcon)
            else InlineText(part.text, place, Emphasis(part.bold, part.italic))
            for part in parse_rich(as_text(value))
        )
        return self._placeholder(HeldPhrase(phrase))

    def prose(self, value: Any, reminders: Any = True, card: Any = None) -> Markup:
        piece, place = None if card is None else self._first(card), self._here()
        found: list[Problem] = []
        phrase = self._card_text.prose(as_text(value), piece, place, found, reminders=bool(reminders))
        self._problems += [problem.at(place) for problem in found]
        return self._placeholder(HeldPhrase(phrase))

    def card_table(self, *cards: Any, fields: Any = None, headings: Any = None, counts: Any = True) -> Markup:
        pieces = self._pieces(
            cards or tuple(v for v in self._renderer.views.components.values() if v.component.kind == "deck")
        )
        if not pieces:
            return Markup()
        names = None if fields is None else [as_text(name) for name in _flat([fields])]
        titles = None if headings is None else [self._phrase(title) for title in _flat([headings])]
        table = listings.CardTable(self._renderer, pieces, names, self._here())
        return Markup("".join(map(self._placeholder, table.blocks(titles, counts=bool(counts)))))

    def contents(self, depth: Any = 1) -> Markup:
        return self._placeholder(Contents(int(_number("depth", depth, 1, 6)), self._here()))

    def page(self, heading: Any) -> int:
        return self._page_numbers.page(slug(as_text(heading).removeprefix("#")), self._here())

    def credits(self) -> Markup:
        self.credits_place = self._here()
        lines = (Paragraph(self._phrase(line), self._here()) for line in self._renderer.game.credits)
        return Markup("".join(map(self._placeholder, lines))) + self._icon_credits(self._here())

    def missing_credits(self) -> Markup:
        """Those of the icon sets, whose licences ask for them, unless the document has printed them."""
        return Markup() if self.credits_place else self._icon_credits(self._file)

    def _icon_credits(self, place: Place) -> Markup:
        self._problems += self._renderer.icons.faults()
        lines = (Paragraph((InlineText(line, place),), place) for line in self._renderer.icons.credits())
        return Markup("".join(map(self._placeholder, lines)))

    def wide(self, caller: Any = None) -> Markup:
        if not callable(caller):
            hint = "write {% call wide() %}, then the blocks, then {% endcall %}"
            raise Refusal(error("bad-value", "wide() has nothing to enclose", hint=hint))
        return Markup("\n") + self._placeholder(WideMarkdown(str(caller()), self._here())) + Markup("\n\n")

    def page_break(self) -> Markup:
        return self._placeholder(PageBreak(self._here()))

    def setup(self, *things: Any, caption: Any = "", height: Any = None) -> Markup:
        items: list[DiagramItem] = []
        for thing in _flat(things):
            for part in self._placeholders.split(as_text(thing), self._here()):
                if isinstance(part, PlacedPiece | EmptySpace | DiagramLabel):
                    items.append(part)
                elif not isinstance(part, str) or part.strip():
                    hint = "give it place(), space(), label() and badge(), and write the caption as caption=..."
                    raise Refusal(error("bad-value", "setup() was given something that it cannot lay out", hint=hint))
        self._count_pictured(len(items))
        limit = None if height is None else _number("height", height, 10)
        return self._placeholder(Diagram(tuple(items), limit, self._phrase(caption), self._here()))

    def place(self, card: Any, x: Any, y: Any, side: Any = "front", turn: Any = 0, pile: Any = 1) -> Markup:
        piece = self._first(card)
        piece = piece._replace(side=_side(side), pile=int(_number("pile", pile, 1)))
        return self._placeholder(PlacedPiece(piece, _number("x", x), _number("y", y), _number("turn", turn)))

    def space(self, card: Any, x: Any, y: Any, turn: Any = 0) -> Markup:
        return self._placeholder(EmptySpace(self._first(card), _number("x", x), _number("y", y), _number("turn", turn)))

    def label(self, text: Any, x: Any, y: Any, to: Any = None) -> Markup:
        return self._placeholder(DiagramLabel(self._phrase(text), _number("x", x), _number("y", y), False, _point(to)))

    def badge(self, number: Any, x: Any, y: Any, to: Any = None) -> Markup:
        if not 0 < len(as_text(number).strip()) <= 2:
            message = f"a badge holds one or two characters, not {quote(as_text(number))}"
            raise Refusal(error("bad-value", message, hint="use label() for words"))
        return self._placeholder(DiagramLabel(self._phrase(number), _number("x", x), _number("y", y), True, _point(to)))

    def _report_errors(self, function: Callable[..., Any]) -> Callable[..., Any]:
        signature = inspect.signature(function)
        options = [name for name, option in signature.parameters.items() if option.kind != option.VAR_POSITIONAL]
        open_ended = any(option.kind == option.VAR_KEYWORD for option in signature.parameters.values())

        def call(*arguments: Any, **keywords: Any) -> Any:
            for key in () if open_ended else sorted(keywords.keys() - options):
                message = f"{function.__name__}() has no option {quote(key)}"
                self._problems.append(error("unknown-key", message, self._here(), hint=suggest(key, options)))
                del keywords[key]
            try:
                try:
                    signature.bind(*arguments, **keywords)
                except TypeError as fault:
                    hint = f"it takes {', '.join(options) or 'nothing'}"
                    raise Refusal(error("bad-value", f"{function.__name__}(): {fault}", hint=hint)) from None
                return function(*arguments, **keywords)
            except Refusal as refusal:
                if function == self.wide or refusal.problem.code == "template-limit":
                    raise
                self._problems.append(refusal.problem.at(self._here()))
                return Empty(name="card") if function == self.card else Markup()

        return call

    def _here(self) -> Place:
        return template_place(sys._getframe()) or self._file

    def _placeholder(self, thing: HeldValue) -> Markup:
        return Markup(self._placeholders.hold(thing))

    def _phrase(self, value: Any) -> Phrase:
        return self._phrases.typed(as_text(value), self._here())

    def _gallery(self, items: tuple[GalleryItem, ...], caption: Any, across: Any, height: Any) -> Markup:
        most = None if across is None else int(_number("across", across, 1, 20))
        limit = None if height is None else _number("height", height, 5)
        return self._placeholder(Gallery(items, most, limit, self._phrase(caption), self._here()))

    def _labels(self, labels: Any, count: int) -> list[Phrase]:
        if labels is None:
            return []
        words = [self._phrase(label) for label in _flat([labels])]
        if len(words) != count:
            message = f"the number of labels is {len(words)}, and of pictures {count}"
            raise Refusal(error("bad-value", message, hint='give one label for each picture; "" leaves one bare'))
        return words

    def _pieces(self, cards: tuple[Any, ...]) -> list[PieceFigure]:
        pieces: list[PieceFigure] = []
        faults = []
        for card in _flat(cards):
            try:
                found = [PieceFigure(card.component, card.card)] if isinstance(card, CardView) else self._named(card)
            except Refusal as refusal:
                faults.append(refusal)
            else:
                self._count_pictured(len(found))
                pieces += found
        if faults:
            self._problems += [fault.problem.at(self._here()) for fault in faults[:-1]]
            raise faults[-1]
        return pieces

    def _named(self, name: Any) -> list[PieceFigure]:
        return self._lookup.pieces(name.component.name if isinstance(name, ComponentView) else as_text(name))

    def _first(self, card: Any) -> PieceFigure:
        if not (pieces := self._pieces((card,))):
            raise Refusal(error("bad-value", "there is no piece here to lay out", hint="name a card or a component"))
        return pieces[0]

    def _component(self, name: Any) -> Component:
        components = self._renderer.game.components
        key = name.component.name if isinstance(name, ComponentView) else as_text(name)
        if key not in components:
            raise Refusal(
                error("unknown-reference", f"there is no component {quote(key)}", hint=suggest(key, components))
            )
        return components[key]

    def _count_pictured(self, pieces: int) -> None:
        self._pictured += pieces
        if self._pictured > limits.PIECES:
            message = f"this document pictures more than {limits.PIECES:,} pieces"
            raise Refusal(error("template-limit", message, hint="look for a loop that repeats too much"))


def _flat(values: Any) -> Iterator[Any]:
    """Flattens lists, and skips absent values. Calling `str` on one reports it if its name is misspelt."""
    for value in values:
        if isinstance(value, list | tuple):
            yield from _flat(value)
        elif not isinstance(value, Undefined) or str(value):
            yield value


def _number(name: str, value: Any, least: float = -LONGEST, most: float = LONGEST) -> float:
    if isinstance(value, int | float) and least <= value <= most:
        return value
    hint = f"use a number from {least:g} to {most:g}"
    raise Refusal(error("bad-value", f"{name} cannot be {quote(as_text(value))}", hint=hint))


def _point(value: Any) -> tuple[float, float] | None:
    if value is None:
        return None
    if isinstance(value, list | tuple) and len(value) == 2:
        return _number("to", value[0]), _number("to", value[1])
    raise Refusal(error("bad-value", f"to cannot be {quote(as_text(value))}", hint="write it like to=(20, -35)"))


def _side(side: Any) -> Side:
    if side not in ("front", "back"):
        raise Refusal(error("bad-value", f"side cannot be {quote(side)}", hint='use "front" or "back"'))
    return "front" if side == "front" else "back"
