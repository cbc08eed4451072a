"""Visits each translatable text of a game, and puts translations in their places.

Listing and applying are one walk, so that what a translator is asked for is just what gets replaced.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Literal, NamedTuple

from generator.game.ids import NUMBERED_ID
from generator.game.model import TABLES, Card, Component, Die, Game, Keyword, Origin, SheetBlock, Value
from generator.game.wording import BLANK, Translated
from generator.problems import Place
from generator.templating.dialect.roles import is_path
from generator.templating.views import THEME_DEFAULTS

Key = tuple[str, ...]
TextKind = Literal["words", "optional", "setting"]
"""Only words are asked for. A setting, such as a font or a picture, is replaced outright if the translator gives it."""

_BRACES = re.compile(r"\{[^{}]*}")
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_\x00-\x7f]")
_CODE = re.compile(r"[a-z0-9]+(?:[-_:][a-z0-9]+)+|https?://\S+")
_COLOUR = re.compile(r"#[0-9a-f]{3,8}|(?:rgb|hsl)a?\(.*\)", re.IGNORECASE)
_VISUAL_FIELD = re.compile(r"(?:.*_)?(?:icon|symbol|emoji|art|image|picture|colou?r|accent|ink|paper|palette|paths)")


class SourceText(NamedTuple):
    """One thing to translate. `key` is where it stands in a translation file, with lists counted from 1."""

    key: Key
    original: str
    kind: TextKind = "words"
    card: str | None = None


TranslationLookup = Callable[[SourceText], tuple[str, Origin] | None]
"""A text's translation and where it was written, if it has one."""


class _TranslatedOrigin(NamedTuple):
    """An origin that gives the translation's place for the keys that were translated."""

    below: Origin
    above: Mapping[tuple[str | int, ...], Origin]

    def place(self, *keys: str | int) -> Place:
        return self.above[keys].place() if keys in self.above else self.below.place(*keys)


def has_words(text: str) -> bool:
    return bool(_WORD.search(_BRACES.sub("", text)))


def _text_kind(name: str, text: str) -> TextKind:
    if "font" in name.split("_") or is_path(text):
        return "setting"
    unprinted = _CODE.fullmatch(text) or _COLOUR.fullmatch(text) or (_VISUAL_FIELD.fullmatch(name) and " " not in text)
    return "words" if has_words(text) and not unprinted else "optional"


class _TableTranslator:
    """Translates the values of one table, noting where each translation was written."""

    def __init__(self, key: Key, lookup: TranslationLookup, card: str | None = None) -> None:
        self._key, self._lookup, self._card = key, lookup, card
        self.places: dict[tuple[str | int, ...], Origin] = {}

    def text(self, keys: Key, text: str, kind: TextKind | None = None) -> str:
        kind = kind or ("words" if has_words(text) else "optional")
        if not text.strip() or not (found := self._lookup(SourceText((*self._key, *keys), text, kind, self._card))):
            return text
        for depth in range(1, len(keys) + 1):
            self.places.setdefault(keys[:depth], found[1])
        return found[0] if kind == "setting" else Translated(found[0], text)

    def value(self, keys: Key, value: Value, kind: TextKind | None = None) -> Value:
        if isinstance(value, str):
            name = next(key for key in reversed(keys) if not key.isdigit() or key is keys[0])
            return self.text(keys, value, kind or _text_kind(name.lower(), value))
        if type(value) is tuple:
            return tuple(self.value((*keys, str(n)), item, kind) for n, item in enumerate(value, 1))
        if isinstance(value, Mapping):
            return MappingProxyType({key: self.value((*keys, key), item, kind) for key, item in value.items()})
        return value

    def over(self, origin: Origin) -> Origin:
        return _TranslatedOrigin(origin, self.places) if self.places else origin


def replace_texts(game: Game, lookup: TranslationLookup) -> Game:
    top, rest = _TableTranslator(("game",), lookup), _TableTranslator((), lookup)
    title = top.text(("title",), game.title)
    credits = tuple(top.text(("credits", str(n)), line) for n, line in enumerate(game.credits, 1))
    fonts = {key: value for key, value in THEME_DEFAULTS.items() if key.endswith("font")}
    theme = {key: rest.value(("theme", key), value) for key, value in {**fonts, **game.theme}.items()}
    return replace(
        game,
        title=title,
        credits=credits,
        theme=MappingProxyType({key: v for key, v in theme.items() if key in game.theme or v != fonts[key]}),
        keywords=tuple(_keyword(keyword, lookup) for keyword in game.keywords),
        components=MappingProxyType({name: _component(each, lookup) for name, each in game.components.items()}),
        origin=top.over(rest.over(game.origin)),
    )


def _keyword(keyword: Keyword, lookup: TranslationLookup) -> Keyword:
    table = _TableTranslator(("keywords", keyword.phrase), lookup)
    phrase, reminder = table.text(("name",), keyword.phrase), table.text(("reminder",), keyword.reminder)
    if sorted(BLANK.findall(phrase)) != sorted(BLANK.findall(keyword.phrase)):  # reported as an altered translation
        phrase = keyword.phrase
    return replace(keyword, phrase=phrase, reminder=reminder, origin=table.over(keyword.origin))


def _component(component: Component, lookup: TranslationLookup) -> Component:
    key = (TABLES[component.kind], component.name)
    table = _TableTranslator(key, lookup)
    title = table.text(("title",), component.title, None if any(c.count for c in component.cards) else "optional")
    solid = component.solid
    if isinstance(solid, Die):
        solid = replace(solid, faces=tuple(table.value(("faces", str(n)), f) for n, f in enumerate(solid.faces, 1)))
    cards = []
    for card in component.cards:
        if card.origin is not component.origin or card.id != component.name:
            cards.append(_card(card, component, (*key, "cards", card.id), lookup))
        elif isinstance(title, Translated):  # the one card of a component that lists none is named after it
            named = _TranslatedOrigin(card.origin, {("name",): table.places["title",]})
            cards.append(replace(card, name=Translated(title, card.name), origin=named))
        else:
            cards.append(card)
    blocks = tuple(
        _block(each, (*key, "blocks", each.name or str(n)), lookup) for n, each in enumerate(component.blocks, 1)
    )
    origin = table.over(component.origin)
    return replace(component, title=title, cards=tuple(cards), solid=solid, blocks=blocks, origin=origin)


def _card(card: Card, component: Component, key: Key, lookup: TranslationLookup) -> Card:
    table = _TableTranslator(key, lookup, card.id)
    name = table.text(("name",), card.name, "optional" if NUMBERED_ID.fullmatch(card.name) else None)
    fields = dict(card.fields)
    for field, value in card.fields.items():
        declared = component.schema[field].type if component.schema and field in component.schema else "text"
        if declared in ("text", "image"):
            fields[field] = table.value((field,), value, "setting" if declared == "image" else None)
    return replace(card, name=name, fields=MappingProxyType(fields), origin=table.over(card.origin))


def _block(entry: SheetBlock, key: Key, lookup: TranslationLookup) -> SheetBlock:
    table = _TableTranslator(key, lookup)
    block = entry.block and entry.block.with_labels_replaced(table.text)
    # A block's faults are put down to the block as a whole, so its first translated label stands for it.
    return SheetBlock(entry.name, block, next(iter(table.places.values()), entry.origin))
