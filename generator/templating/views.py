"""What templates may see of a game. Views have no attributes for a template to reach, only names."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from generator.game.model import TABLES, Card, Component, Die, Game, Reference, TuckBox, Value
from generator.game.theme import THEME_KEYS
from generator.game.wording import Translated
from generator.problems import Problem, error, quote, suggest
from generator.templating.sandbox.expansion import CURRENT
from generator.templating.sandbox.values import Bilingual, View, as_text
from generator.units import Size
from generator.usage import ValueRead, notes

THEME_DEFAULTS: Mapping[str, Value] = {key: it["default"] for key, it in THEME_KEYS.items() if "default" in it}


class CardView(View):
    """Prints as the card's name. Helpers that reach past its values are noted as having read all that they reach."""

    def __init__(self, card: Card, position: int, component: Component, views: "Views") -> None:
        self.label, self.position = card.name, position
        self._card, self._component, self._views = card, component, views

    @property
    def card(self) -> Card:
        self.note(None)
        return self._card

    @property
    def component(self) -> Component:
        notes().append(ValueRead("cards", self._component.name))
        return self._component

    @property
    def game(self) -> Game:
        notes().append(ValueRead("game"))
        return self._views.model

    def note(self, name: str | None) -> None:
        notes().append(ValueRead("card", self._component.name, self._card.id, name))

    def __repr__(self) -> str:
        self.note("name")
        return self.label

    @cached_property
    def values(self) -> Mapping[str, Any]:  # type: ignore[override]
        card = self._card
        fields = {name: self._views.plain(value) for name, value in card.fields.items()}
        own = {"id": card.id, "name": self._views.plain(card.name), "count": card.count}
        return dict.fromkeys(self._component.field_names) | fields | own

    def unknown(self, name: str) -> Problem:
        message = f"no card in {quote(self._component.name)} has a field {quote(name)}"
        return error("unknown-field", message, hint=suggest(name, self.values))


class ComponentView(View):
    """A deck, a sheet or any other component. Prints as its title."""

    def __init__(self, component: Component, size: Size, views: "Views") -> None:
        self.component = component
        self.by_id = {card.id: CardView(card, at, component, views) for at, card in enumerate(component.cards, 1)}
        blocks = {
            name: block and View(f"block {quote(name)}", block.model_dump(by_alias=True))
            for name, block, _ in component.blocks
            if name
        }
        values = {
            "name": component.name,
            "title": views.plain(component.title),
            "shape": component.outline,
            "width": size.width,
            "height": size.height,
            "cards": tuple(self.by_id.values()),
            "by_id": View(f"{component.kind} {quote(component.name)}", self.by_id),
            "count": sum(card.count for card in component.cards),
            "blocks": View(f"{component.kind} {quote(component.name)}", blocks),
        }
        solid = component.solid
        values["faces"] = views.plain(solid.faces) if isinstance(solid, Die) else None
        values["holds"] = solid.holds if isinstance(solid, TuckBox) else None
        super().__init__(f"{component.kind} {quote(component.name)}", values)

    def note(self, name: str | None) -> None:
        if name in ("cards", "by_id", "count"):
            notes().append(ValueRead("listing", self.component.name))

    def __str__(self) -> str:
        return self.component.title


class _ThemeView(View):
    def note(self, name: str | None) -> None:
        notes().append(ValueRead("theme", name=name))


class Views:
    """One view for each card and component, so that a reference gives the very card that its deck lists."""

    def __init__(self, game: Game, page: Size) -> None:
        self.model = game
        self.components = {
            name: ComponentView(component, component.size or page, self) for name, component in game.components.items()
        }
        self.theme = _ThemeView("the theme", self.plain({**THEME_DEFAULTS, **game.theme}))
        tables = {
            table: {name: view for name, view in self.components.items() if view.component.kind == kind}
            for kind, table in TABLES.items()
        }
        values = {
            "format": 1,
            "name": game.name,
            "title": game.title,
            "version": game.version,
            "players": game.players and game.players.text,
            "language": game.language,
            "credits": game.credits,
            "components": self.components,
        }
        self.game = View("the game", values | tables)

    def say(self, words: Any, /, *, one: Any = None, **values: Any) -> str:
        """For a template: a label from the game's translation, else one of the program's phrases."""
        game = self.model
        phrase = words.original if isinstance(words, Translated) and words.original in game.translation.labels else None
        phrase = phrase or str(as_text(words))
        blanks = {name: as_text(value) for name, value in values.items()}
        wording = str(game.translation.labels.get(phrase) or game.translation.phrases.get(phrase) or (phrase, one))
        CURRENT.get().charge(len(wording) + wording.count("{") * max(map(len, blanks.values()), default=0))
        if phrase in game.translation.labels:
            return game.label(phrase, **blanks)
        return game.say(phrase, one=as_text(one), **blanks)

    def plain(self, value: Value) -> Any:
        if isinstance(value, str | int | float):
            return Bilingual(value, value.original) if type(value) is Translated else value
        if isinstance(value, Reference):
            deck = self.components.get(value.component)
            return deck.by_id.get(value.id) if deck else None
        if isinstance(value, tuple):
            return [self.plain(item) for item in value]
        return {name: self.plain(item) for name, item in value.items()}
