"""The `places` filter, which gives each of a card's fields the place that its column has throughout the deck."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.game.decks.field_roles import (
    ICON_FIELDS,
)
from generator.game.labels import field_label
from generator.game.model import Component, Game
from generator.game.wording import original
from generator.problems import quote, warning
from generator.templating.dialect.columns import ID_FIELD, DeckColumns, deck_columns, kind_family
from generator.templating.dialect.escaping import escape
from generator.templating.dialect.roles import (
    PALETTE,
    LabelledValue,
    RoleFilters,
    colour_slots,
    cost_label,
    is_colour_code,
    is_path,
    own_name,
    public_texts,
)
from generator.templating.sandbox.absence import Empty
from generator.templating.sandbox.expansion import CURRENT, weigh
from generator.templating.sandbox.values import View, as_text
from generator.templating.views import CardView

_MANA = re.compile(r"\d*[WUBRGCX]+")
_DISC = re.compile(r"\d{1,2}|[A-Z]")
_LIST = re.compile(r"(?:^|\\n) *(?:[-•]|\d+\.) |<li\b", re.MULTILINE | re.IGNORECASE)
_LONGEST_BRIEF = 160
_MOST_LISTED = 5


class CardPlaces(NamedTuple):
    """Each field with a value is in exactly one place. What a card lacks is empty."""

    name: str
    kind: str
    cost: str
    """A number as it is. Symbols have been through `prose`."""
    cost_label: str
    symbols: list[str]
    """The cost as prose: a disc or an icon for each part of it."""
    colour: Any
    picture: str
    icon: str
    emblem: str
    """The icon, or else one that a word of the name or kind names."""
    text: str
    brief: bool
    """Whether the text is a few sentences with no list, which look best centred."""
    flavour: str
    stats: list[LabelledValue]
    """One that this card lacks has no text, and keeps the others in their places."""
    facts: Markup
    """Whatever has no place of its own, each after its label, ready for a `<text>`."""
    id: str


class _PlacesView(View):
    """It adds `words`: the text, the facts and the flavour together. They are only parsed if they are asked for."""

    def __init__(self, values: dict[str, Any], words: Callable[[], Markup]) -> None:
        super().__init__("`card | places`", values)
        self._words = words

    def lookup(self, name: str) -> Any:
        if name == "words":
            return self._words()
        return self.values[name] if name in self.values else super().lookup(name)


class PlaceFilters:
    def __init__(
        self, roles: RoleFilters, prose: Callable[..., Markup], tests: Mapping[str, Callable[[Any], bool]]
    ) -> None:
        self._roles, self._prose, self._tests = roles, prose, tests
        self._columns: dict[tuple[Component, tuple[str, ...]], DeckColumns] = {}
        self._slots: dict[tuple[DeckColumns, int], dict[str, int]] = {}

    def places(self, view: CardView, theme: View, *own: str, crowded: Any = False) -> View:
        """`own` are fields that the template places itself. When `crowded`, stats are among the facts."""
        card, component, game = view.card, view.component, view.game
        if not (columns := self._columns.get((component, own))):
            columns = self._columns[component, own] = deck_columns(component, own)
        # Each step takes its fields out of `left`, so that none is shown twice or lost.
        left = public_texts(view)
        CURRENT.get().charge(weigh(left))
        extras = {key: left.pop(key, "") for key in own}
        name = own_name(view) or left.pop(columns.name, "")
        kind, cost = left.pop(columns.kind, ""), left.pop(columns.cost, "")
        symbols = self._symbols(value := card.fields.get(columns.cost), cost, columns.cost)
        colour = self._take_colour(view, left) or self._kind_colour(view, columns, theme)
        paths = [key for key in columns.order if is_path(left.get(key, ""))]
        picture, *spare = [left.pop(key) for key in paths if self._roles.picture(view, key)] or [""]
        for path in spare:
            left_out(path)
        icons = (key for key in columns.order if key in ICON_FIELDS and self._roles.icon_named([left.get(key, "")]))
        icon = self._roles.icon_named([left.pop(next(icons, ""), "")])
        guesses = not (icon or picture) and theme.lookup("guess_icons") is not False
        text, flavour = _joined(left, columns.text), _joined(left, columns.flavour)
        stats = () if crowded else next((group for group in columns.stats if not left.keys().isdisjoint(group)), ())
        numbers = _take_stats(game, component, left, stats)
        # A path that leads to no picture has been reported, and would mean nothing to a player.
        listed = [self._fact(game, component, k, left[k]) for k in columns.order if k in left and k not in paths]
        facts = Markup((" · " if crowded or len(listed) > _MOST_LISTED else escape("\n")).join(listed))
        places = CardPlaces(
            name,
            kind,
            self._prose(" ".join(symbols)) if isinstance(value, tuple) or len(symbols) > 1 or "{" in cost else cost,
            cost and cost_label(game, component, columns.cost),
            symbols,
            colour,
            picture,
            icon,
            self._roles.guessed_icon(name, kind) if guesses else icon,
            text,
            len(text) < _LONGEST_BRIEF and not _LIST.search(text),
            flavour,
            numbers,
            facts,
            " · ".join(filter(None, (card_id(view), left.get(ID_FIELD)))),
        )
        return _PlacesView(extras | places._asdict(), lambda: self._words(text, facts, flavour))

    def _take_colour(self, view: CardView, left: dict[str, str]) -> str:
        for key in ("colour", "color"):
            if self._tests["colour"](colour := view.lookup(key)):
                if not colour.isalpha():  # a colour's name may matter in play, so it is printed too
                    left.pop(key, None)
                return str(original(colour))
        return ""

    def _kind_colour(self, view: CardView, columns: DeckColumns, theme: View) -> Any:
        palette, kind = theme.lookup("palette"), kind_family(view.card.fields.get(columns.kind))
        if palette is False or not kind:
            return theme.lookup("accent")
        colours = palette if isinstance(palette, list) and palette else PALETTE
        if (key := (columns, len(colours))) not in self._slots:
            self._slots[key] = colour_slots(columns.families, len(colours))
        return colours[self._slots[key][kind]]

    def _symbols(self, value: object, text: str, key: str) -> list[str]:
        if isinstance(value, tuple):
            parts = text.split(", ")
        elif key.startswith("mana") and _MANA.fullmatch(text):
            parts = re.findall(r"\d+|.", text)
        else:
            parts = [text] if text else []
        return [f"{{{part}}}" if _DISC.fullmatch(part) or self._tests["icon"](part) else part for part in parts]

    def _fact(self, game: Game, component: Component, key: str, text: str) -> str:
        """A colour's code means nothing to a player, so it is shown as a square of that colour."""
        label = field_label(game, component, key)
        if is_colour_code(component, key, text):
            value = f'<tspan fill="{escape(text)}" stroke="#777" stroke-width="0.12" font-size="130%">■</tspan>'
        else:
            value = self._prose(text)
        return f'<tspan font-weight="bold">{escape(label)}: </tspan>{value}'

    def _words(self, text: str, facts: str, flavour: str) -> Markup:
        parts = [
            text and self._prose(text),
            facts and f'<tspan data-prose="0 1 0"> </tspan>{facts}',
            flavour and f'<tspan font-style="italic">{self._prose(flavour, reminders=False)}</tspan>',
        ]
        return Markup("".join(parts))


class _PublicCardView(CardView):
    def lookup(self, name: str) -> Any:
        return Empty(name=name) if name in self.component.private else super().lookup(name)


def without_private_fields(view: CardView) -> CardView:
    """The card with its private fields empty."""
    if not view.component.private:
        return view
    hiding = _PublicCardView.__new__(_PublicCardView)
    vars(hiding).update(vars(view))
    return hiding


def left_out(words: Any) -> str:
    """Prints nothing, and warns that a template had no room for these words."""
    if text := as_text(words).strip():
        message = f"there is no room for {quote(text)}, so it is left out"
        hint = "shorten it, make the piece larger, or list its field in `private`"
        CURRENT.get().report(warning("unused-field", message, hint=hint, subject=text))
    return ""


def card_id(view: CardView) -> str:
    """What the spreadsheet's ID column holds, unless that already stands for the name."""
    card = view.card
    return "" if card.printed_id == own_name(view) else card.printed_id


def _joined(left: dict[str, str], keys: tuple[str, ...]) -> str:
    return "\n".join([left.pop(key) for key in keys if key in left])


def _take_stats(game: Game, component: Component, left: dict[str, str], keys: tuple[str, ...]) -> list[LabelledValue]:
    """More than four would take several rows, which gaps should not add to."""
    shown = keys if len(keys) <= 4 else [key for key in keys if key in left]
    return [LabelledValue(field_label(game, component, key), left.pop(key, "")) for key in shown]
