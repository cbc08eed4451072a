"""JSON Schema for game.toml and for a deck's card file, by which an editor completes and checks them as you type.

A schema may let through what `check` refuses, but must not underline what builds.
"""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from generator import limits
from generator.blocks import BLOCKS
from generator.game.definition.tables import FORMAT, GameTable
from generator.game.model import Component, Field, FieldType, Game
from generator.game.theme import THEME_KEYS
from generator.problems import WARNINGS
from generator.units import PAPERS, PIECE_SIZES

Json = dict[str, Any]

_DRAFT = "http://json-schema.org/draft-07/schema#"
"""The latest draft that editors agree on."""
_SCALAR = ["string", "number", "boolean"]
_EACH = {
    "type": "object",
    "additionalProperties": {"type": "array", "minItems": 1},
    "description": 'a card for every combination, such as { suit = ["hearts", "spades"], rank = [1, 2, 3] }',
}
_CHANGED_BLOCK = {
    "type": "object",
    "required": ["name"],
    "not": {"required": ["type"]},
    "description": "in an extension: the name of a base's block, and the keys that change",
}
_TYPES: dict[FieldType, Json] = {
    "text": {"type": _SCALAR, "description": "text"},
    "integer": {
        "type": ["integer", "string"],
        "pattern": r"^\s*([+−-]?\d+([.,]0*)?)?\s*$",
        "description": "a whole number",
    },
    "number": {"type": ["number", "string"], "pattern": r"^[\s\d.,eE+−-]*$", "description": "a number"},
    "boolean": {
        "type": ["boolean", "integer", "string"],
        "pattern": r"^\s*([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy]([Ee][Ss])?|[Nn][Oo]?|[Xx01])?\s*$",
        "minimum": 0,
        "maximum": 1,
        "description": "true or false",
    },
    "colour": {"type": "string", "description": 'a CSS colour, such as "teal" or "#5b2a86"'},
    "icon": {"type": ["string", "integer"], "description": "an icon's name; search with `printplay list icons WORD`"},
    "image": {"type": "string", "description": "the path of a picture, from the game's folder"},
    "reference": {"type": _SCALAR, "description": "a card's id or name"},
}


def game_schema() -> Json:
    models: list[type[BaseModel]] = [GameTable, *BLOCKS.values()]
    _, generated = models_json_schema([(model, "validation") for model in models], ref_template="#/definitions/{model}")
    tables = {name: _for_toml(table) for name, table in generated["$defs"].items()}
    for name, block in BLOCKS.items():
        tables[block.__name__]["properties"]["type"]["enum"] = [name]
    for table in tables.values():
        _add_card_keys(table.get("properties", {}))
    tables["SheetTable"]["properties"]["blocks"]["items"] = {
        "anyOf": [{"$ref": f"#/definitions/{block.__name__}"} for block in BLOCKS.values()] + [_CHANGED_BLOCK]
    }
    tables["CheckTable"]["properties"]["ignore"]["items"]["enum"] = list(WARNINGS)
    tables["PrintTable"]["properties"]["paper"]["examples"] = list(PAPERS)
    tables["ThemeTable"] = {"type": "object", "properties": dict(THEME_KEYS)}
    game = tables.pop("GameTable")
    # A game's own templates may give any of these keys another meaning.
    game["properties"]["theme"]["anyOf"] = [{"$ref": "#/definitions/ThemeTable"}, {}]
    game["properties"]["format"]["maximum"] = FORMAT
    # An extension may leave out whatever its base has.
    game["anyOf"] = [{"required": ["extends"]}, {"required": game.pop("required")}]
    game["required"] = ["format"]
    del tables["FieldTable"]["required"]
    return {"$schema": _DRAFT, "title": "game.toml", **game, "definitions": tables}


def cards_schema(game: Game, component: Component) -> Json:
    """For a TOML card file. Without `fields`, the keys that its cards have now are offered, and any other allowed."""
    keys = _reserved_keys()
    declared = component.schema or {}
    for name in component.field_names:
        keys.setdefault(name, {"description": "a field that other cards of this deck have"})
    for name, field in declared.items():
        own = _field(field, game)
        if name in ("front", "back"):
            own = {"anyOf": [own, keys[name]], "description": f"{own['description']}, or a template"}
        keys[name] = own
    card: Json = {"type": "object", "description": "one card", "properties": keys}
    if component.schema is None:
        card["propertyNames"] = {"pattern": "^[^_]"}
        for side in ("front", "back"):
            keys[side] = {"description": keys[side]["description"]}
    else:
        card["additionalProperties"] = False
    if required := [name for name, field in declared.items() if field.required and field.default is None]:
        card["required"] = required
    # Values such as "{rank}" take their type only once they are filled in, so a set of combinations is left open.
    combinations = {"type": "object", "properties": {"_each": _EACH}, "required": ["_each"]}
    entry = {"anyOf": [card, combinations]}
    return {
        "$schema": _DRAFT,
        "title": f"{game.title}: {component.title}",
        "type": "object",
        "properties": {"cards": {"type": "array", "description": "each starts with a [[cards]] line", "items": entry}},
        "required": ["cards"],
        "additionalProperties": False,
    }


def _for_toml(schema: Json) -> Json:
    """TOML has no null, and the titles that pydantic makes up only repeat the keys."""
    plain = {key: value for key, value in schema.items() if key != "title" and value is not None}
    if "properties" in plain:
        plain["properties"] = {key: _for_toml(value) for key, value in plain["properties"].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(plain.get(key), dict):
            plain[key] = _for_toml(plain[key])
    options = [_for_toml(option) for option in plain.pop("anyOf", ()) if option != {"type": "null"}]
    return plain | {"anyOf": options} if len(options) > 1 else dict(*options) | plain


def _add_card_keys(keys: Json) -> None:
    """Adds what a component's table leaves to be checked later."""
    if "cards" in keys and "size" in keys:
        named = {key: {"description": value["description"]} for key, value in _reserved_keys().items()}
        keys["cards"]["items"] = {"type": "object", "properties": named | {"_each": _EACH}}
        keys["size"]["examples"] = list(PIECE_SIZES)
    if "faces" in keys:
        keys["faces"] |= {"minItems": 6, "maxItems": 6}


def _reserved_keys() -> Json:
    template = {"type": "string", "pattern": r"\.[Ss][Vv][Gg]\s*$"}
    copies = {"minimum": 0, "maximum": limits.PIECES, "default": 1, "description": "copies to print; 0 leaves it out"}
    return {
        "name": {"type": _SCALAR, "description": "the card's name"},
        "id": {"type": _SCALAR, "description": "unique in its deck; by default, made from the name"},
        "count": _TYPES["integer"] | copies,
        "front": template | {"description": 'this card\'s own template, such as "boss.svg"'},
        "back": template | {"description": 'the template for this card\'s back, such as "back.svg"'},
    }


def _field(field: Field, game: Game) -> Json:
    item = dict(_TYPES[field.type])
    description = item.pop("description")
    for key, word, limit in (("minimum", "at least", field.min), ("maximum", "at most", field.max)):
        if limit is not None:
            item[key] = limit
            description += f", {word} {limit:.15g}"
    if field.type == "reference":
        description += f" in {' or '.join(field.decks)}" * bool(field.decks)
        # Only offered, since a list that was enforced would go stale with the next new card.
        decks = [game.components[name] for name in field.decks if name in game.components]
        item["examples"] = [card.id for deck in decks for card in deck.cards]
    elif field.choices:
        item = {"enum": _spellings(field)}
    if field.many:
        item = {"anyOf": [{"type": "array", "items": item, "minItems": int(field.required)}, item]}
        description = f"a list, each {description}"
    if field.default is not None and field.type != "reference":
        item["default"] = list(field.default) if isinstance(field.default, tuple) else field.default
    return item | {"description": description}


def _spellings(field: Field) -> list[Any]:
    """The choices, and the other ways to write them: "3" for 3, 3 for "3", and "" for none."""
    choices = list(field.choices or ())
    numbers = [int(choice) for choice in choices if isinstance(choice, str) and choice.isdecimal() and len(choice) < 19]
    quoted = [str(choice) for choice in choices if type(choice) in (int, float)]
    blank = [""] if not field.required and (field.many or field.type != "text") else []
    return list(dict.fromkeys([*choices, *numbers, *quoted, *blank]))
