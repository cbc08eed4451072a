"""A game in, what templates may see of it out. Views have no attributes for a template to reach, only names."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from generator.game.model import TABLES, Card, Component, Die, Game, Reference, TuckBox, Value
from generator.game.wording import Translated
from generator.problems import Problem, error, quote, suggest
from generator.templating.sandbox.expansion import CURRENT
from generator.templating.sandbox.values import Bilingual, View, as_text
from generator.units import Size

THEME_DEFAULTS: Mapping[str, Value] = {
    "accent": "#27566b",
    "ink": "#1f2328",
    "paper": "#ffffff",
    "font": "Alegreya Sans",
    "title_font": "Vollkorn",
}


class CardView(View):
    """Prints as the card's name."""

    def __init__(self, card: Card, component: Component, views: "Views") -> None:
        self.label = card.name
        self.card = card
        self.component = component
        self.game = views.model
        self._views = views
        self._read = views.read[component.name]

    def lookup(self, name: str) -> Any:
        self._read.add(name)
        return super().lookup(name)

    @cached_property
    def values(self) -> Mapping[str, Any]:  # type: ignore[override]
        card = self.card
        fields = {name: self._views.plain(value) for name, value in card.fields.items()}
        own = {"id": card.id, "name": self._views.plain(card.name), "count": card.count}
        return dict.fromkeys(self.component.field_names) | fields | own

    def unknown(self, name: str) -> Problem:
        message = f"no card in {quote(self.component.name)} has a field {quote(name)}"
        return error("unknown-field", message, hint=suggest(name, self.values))


class ComponentView(View):
    """A deck, a sheet or any other component. Prints as its title."""

    def __init__(self, component: Component, size: Size, views: "Views") -> None:
        self.component = component
        self.by_id = {card.id: CardView(card, component, views) for card in component.cards}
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

    def __str__(self) -> str:
        return self.component.title


class Views:
    """One view for each card and component, so that a reference gives the very card that its deck lists."""

    def __init__(self, game: Game, page: Size) -> None:
        self.model = game
        self.read: dict[str, set[str]] = {name: set() for name in game.components}
        """For each component, the names that have been asked of its cards."""
        self.components = {
            name: ComponentView(component, component.size or page, self) for name, component in game.components.items()
        }
        self.theme = View("the theme", self.plain({**THEME_DEFAULTS, **game.theme}))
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
