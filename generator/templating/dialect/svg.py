"""How Jinja is written in SVG: the escaping, filters and functions that card templates get."""

import html
import math
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any

from markupsafe import Markup

from generator.files import Files, Source
from generator.files.names import PICTURE_SUFFIXES
from generator.icons import Icons
from generator.problems import Place, Refusal, error
from generator.scene import WHITE
from generator.scene.tone import black_or_white_on, hexadecimal, mixed
from generator.svg import parse_colour
from generator.svg.embedded import shorten_embedded_pictures
from generator.templating.dialect.card_text import CardTextFilters
from generator.templating.dialect.escaping import escape as escape
from generator.templating.dialect.layers import with_conditions, without_hidden_layers
from generator.templating.dialect.places import PlaceFilters, card_id, left_out, without_private_fields
from generator.templating.dialect.roles import RoleFilters, line_count, own_name
from generator.templating.dialect.shuffling import shuffle
from generator.templating.dialect.typed import repair_editor_jinja
from generator.templating.sandbox.expansion import NUMBERS, template_place
from generator.templating.sandbox.loader import Dialect
from generator.templating.sandbox.values import as_text
from generator.templating.views import CardView
from generator.usage import Note, notes, recording

_LONGEST_COLOUR = 100
"""Longer text is not kept in a cache."""
_STYLE = re.compile(r"<(?:svg:)?style\b.*?(?:</(?:svg:)?style|\Z)", re.DOTALL)
_ID_RULE = re.compile(r"\{#(?=[\w\\-](?:[^{#]|#(?!}))*+\{)")
"""In minified CSS, `@media print{#id{` would open a Jinja comment."""
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:]]>|\Z)", re.DOTALL)
_TOKEN = re.compile(
    r"""(?P<jinja>\{\{.*?(?:}}|\Z) | \{%.*?(?:%}|\Z))
      | \{\#.*?(?:\#}|\Z) | <!--.*?(?:-->|\Z)
      | data-if\s*=\s*(?:"[^"]*"|'[^']*')
      | (?P<tag><[A-Za-z_][\w.:-]*)(?=[\s/>]|\{%)""",
    re.DOTALL | re.VERBOSE,
)
_ENTITY = re.compile(r"&(?:gt|lt|amp|quot|apos|#[0-9]{2,7}|#x[0-9a-fA-F]{2,6});")


def prepare(text: str, source: Source) -> str:
    """Undo what XML editors do to Jinja, and give every tag its line, which loops and includes would shift."""
    text = _STYLE.sub(lambda css: _ID_RULE.sub("{ #", css[0]) if "#}" in css[0] else css[0].replace("{#", "{ #"), text)
    # Values are escaped, which within CDATA would print as it stands.
    text = _CDATA.sub(lambda section: html.escape(section[1], quote=False), text)
    text = repair_editor_jinja(without_hidden_layers(text))
    file = html.escape(source.name).replace("{", "&#123;")
    line, counted = 1, 0

    def rewrite(match: re.Match[str]) -> str:
        nonlocal line, counted
        if match["jinja"]:
            return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), match[0])
        if not match["tag"]:
            return match[0]
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        return f'{match[0]} data-at="{file}:{line}"'

    return with_conditions(_TOKEN.sub(rewrite, text), source.name)


def fields(view: CardView) -> list[tuple[str, Any]]:
    """A card's own fields that have a value, as (name, value), in the order written. Private ones are left out."""
    private = view.component.private
    return [(name, view.lookup(name)) for name in view.card.fields if name not in private]


def icon(name: Any, x: Any = None, y: Any = None, size: Any = None, colour: Any = None) -> Markup:
    """A card stands for its id, and an empty name draws nothing. In a stack it needs no position."""
    if size is None:
        hint = 'write icon("name", x, y, size), or in a stack icon("name", size=5)'
        raise Refusal(error("template-error", "this icon has no size", hint=hint))
    label = name.card.id if isinstance(name, CardView) else as_text(name)
    if not label:
        return Markup()
    box = _attribute("x", x) + _attribute("y", y) + _attribute("width", size) + _attribute("height", size)
    place = _place_attribute(template_place(sys._getframe()))
    return Markup(f"<use{_attribute('data-icon', label)}{box}{_attribute('color', colour)}{place}/>")


def _attribute(name: str, value: object) -> str:
    if type(value) in NUMBERS:
        return f' {name}="{value}"'
    text = "" if value is None else escape(str(value))
    return text and f' {name}="{text}"'


@lru_cache(maxsize=256)
def _place_attribute(place: Place | None) -> str:
    return _attribute("data-at", place)


def legible(background: Any) -> str:
    """Black or white, whichever reads better on `background`."""
    text = as_text(background)
    return (_legible if len(text) < _LONGEST_COLOUR else _legible.__wrapped__)(text)


@lru_cache(maxsize=1024)
def _legible(background: str) -> str:
    return hexadecimal(black_or_white_on(parse_colour(background) or WHITE))


def mix(colour: Any, other: Any, share: float = 0.5) -> str:
    """A colour that is none is passed on as it is, to be reported where it is used."""
    texts = as_text(colour), as_text(other)
    return (_mix if len(texts[0]) + len(texts[1]) < _LONGEST_COLOUR else _mix.__wrapped__)(texts, float(share))


@lru_cache(maxsize=1024)
def _mix(texts: tuple[str, str], share: float) -> str:
    first, second = map(parse_colour, texts)
    return hexadecimal(mixed(first, second, share)) if first and second else texts[bool(first)]


def value_tests(icons: Icons, files: Files) -> dict[str, Callable[[Any], bool]]:
    """`is colour`, `is icon`, `is picture` and their like, by which a general template makes sense of a field."""

    @cache
    def look_for(name: str) -> tuple[bool, list[Note]]:
        with recording() as looked_for, suppress(Refusal):
            return bool(files.find(name, what="picture")), looked_for
        return False, looked_for

    def picture(name: str) -> bool:
        if not (name.lower().endswith(PICTURE_SUFFIXES) or ".svg#" in name.lower()):
            return False
        found, looked_for = look_for(name)
        notes().extend(looked_for)
        return found

    def aspect(name: str) -> float:
        """Width over height. It is 1 for a drawing, and for a picture that will be reported when it is drawn."""
        from generator.images.faults import DECODING
        from generator.images.pixels import open_file, sideways

        with suppress(Refusal, ZeroDivisionError, *DECODING):
            image = open_file(files.read_bytes(files.find(name, what="picture")))
            return image.height / image.width if sideways(image) else image.width / image.height
        return 1

    checks: dict[str, Callable[[str], object]] = {
        "colour": parse_colour,
        "icon": icons.__contains__,
        "picture": picture,
        "landscape": lambda name: aspect(name) > 1,
        "portrait": lambda name: aspect(name) < 1,
    }
    return {name: partial(_passes, check) for name, check in checks.items()}


def _passes(check: Callable[[str], object], value: Any) -> bool:
    return isinstance(value, str) and 0 < len(value) < 300 and bool(check(value))


def _game_filters(files: Files, tests: Mapping[str, Any]) -> dict[str, Callable[..., Any]]:
    roles, text = RoleFilters(files, tests), CardTextFilters(files, tests)
    return {**roles.filters(), **text.filters(), "places": PlaceFilters(roles, text.prose, tests).places}


SVG = Dialect(
    prepare,
    escape,
    filters={
        "shuffle": shuffle,
        "fields": fields,
        "legible": legible,
        "mix": mix,
        "own_name": own_name,
        "printed_id": card_id,
        "public": without_private_fields,
        "left_out": left_out,
        "line_count": line_count,
    },
    functions={
        "icon": icon,
        "sin": lambda degrees: round(math.sin(math.radians(degrees)), 9),
        "cos": lambda degrees: round(math.cos(math.radians(degrees)), 9),
    },
    game_filters=_game_filters,
    lighten=shorten_embedded_pictures,
)
