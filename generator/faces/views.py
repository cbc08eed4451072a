"""A game in, what templates may see of it out. Views have no attributes for a template to reach, only names."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from generator.faces.absence import Empty, Unknown
from generator.faces.expansion import CURRENT
from generator.game.model import Card, Component, Die, Game, Reference, TuckBox, Value
from generator.game.wording import Translated, original
from generator.problems import Problem, error, quote, suggest
from generator.units import Size

THEME_DEFAULTS: Mapping[str, Value] = {
    "accent": "#27566b",
    "ink": "#1f2328",
    "paper": "#ffffff",
    "font": "Alegreya Sans",
    "title_font": "Vollkorn",
}
TABLES = {"deck": "decks", "tokens": "tokens", "sheet": "sheets", "board": "boards", "die": "dice", "box": "boxes"}
_LONGEST_NAME = 200


def _in_both(method: Callable[..., str]) -> Callable[..., str]:
    def changed(self: "Bilingual", *arguments: Any) -> str:
        text = method(self, *arguments)
        if len(self.original) + sum(len(str(argument)) for argument in arguments) > _LONGEST_NAME:
            return text
        return Bilingual(text, method(self.original, *arguments))

    changed.__name__ = method.__name__  # by which the sandbox foresees its cost
    return changed


class Bilingual(Translated):
    """What a template gets for a translated value: the translation, which compares and is looked up as the original."""

    def __eq__(self, other: object) -> bool:
        return self.original == original(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.original)

    def __contains__(self, part: Any) -> bool:
        return original(part) in self.original or super().__contains__(part)

    def startswith(self, prefix: Any, *span: Any) -> bool:
        return self.original.startswith(prefix, *span) or super().startswith(prefix, *span)

    def endswith(self, suffix: Any, *span: Any) -> bool:
        return self.original.endswith(suffix, *span) or super().endswith(suffix, *span)

    lower, upper, capitalize, title = map(_in_both, (str.lower, str.upper, str.capitalize, str.title))
    strip, replace = _in_both(str.strip), _in_both(str.replace)
    removeprefix, removesuffix = map(_in_both, (str.removeprefix, str.removesuffix))


class View:
    """Named values. None stands for a name that is known but has no value here."""

    def __init__(self, label: str, values: Mapping[str, Any]) -> None:
        self.label = label
        self.values = values

    def lookup(self, name: str) -> Any:
        value = self.values.get(name)
        if value is not None:
            return value
        return Empty(name=name) if name in self.values else Unknown(obj=self, name=name)

    def unknown(self, name: str) -> Problem:
        return error("unknown-name", f"{self.label} has no {quote(name)}", hint=suggest(name, self.values))

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.values.get(name) is not None

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.values if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return self.label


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
        phrase = words.original if isinstance(words, Translated) and words.original in game.labels else None
        phrase = phrase or str(as_text(words))
        blanks = {name: as_text(value) for name, value in values.items()}
        wording = str(game.labels.get(phrase) or game.phrases.get(phrase) or (phrase, one))
        CURRENT.get().charge(len(wording) + wording.count("{") * max(map(len, blanks.values()), default=0))
        if phrase in game.labels:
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


def as_text(value: object) -> str:
    """A value as it is printed: text as typed, a card by its name, a list with commas."""
    if isinstance(value, str):
        # Its hash is its original's, so no cache may take it for a key.
        return Translated(value, value.original) if type(value) is Bilingual else value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | tuple | Iterator):
        return ", ".join(map(as_text, value))
    if isinstance(value, Mapping):
        return ", ".join(f"{name}: {as_text(item)}" for name, item in value.items())
    # A function would print with its address, which differs from run to run.
    return "" if value is None or (callable(value) and not isinstance(value, Empty)) else str(value)
