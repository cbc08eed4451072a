"""The keys of `[theme]` that the built-in templates read, as JSON Schema. A theme may hold any others too."""

from collections.abc import Mapping
from typing import Any

from generator.choices import LOOKS

_COLOUR, _FONT, _ICON = ({"type": "string", "format": kind} for kind in ("colour", "font", "icon"))

THEME_KEYS: Mapping[str, dict[str, Any]] = {
    "accent": _COLOUR | {"default": "#27566b", "description": "edges, backs, and whatever has no colour of its own"},
    "ink": _COLOUR | {"default": "#1f2328", "description": "the colour of text"},
    "paper": _COLOUR | {"default": "#ffffff", "description": "the colour under text"},
    "font": _FONT | {"default": "Alegreya Sans", "description": "the font of text"},
    "title_font": _FONT | {"default": "Vollkorn", "description": "the font of names and headings"},
    "sheet_look": {"enum": list(LOOKS), "description": "how sheets are drawn; mono suits a black-and-white printer"},
    "sheet_icon": _ICON | {"description": "an icon beside each sheet's title"},
    "back_colour": _COLOUR | {"description": "the background of the built-in backs"},
    "back_icon": _ICON | {"description": "the sign on the built-in backs and box"},
    "back_text": {"type": "string", "description": "words for the built-in backs, in place of the title"},
    "tagline": {"type": "string", "description": "a line for the back of the built-in box"},
    "palette": {
        "anyOf": [{"type": "array", "items": _COLOUR}, {"enum": [False]}],
        "description": "colours for the types of card, or false to use the accent for all",
    },
    "guess_icons": {
        "type": "boolean",
        "description": "true if a card with no picture gets an icon that suits its name",
    },
    "art_fit": {"enum": ["fill", "whole"], "description": "whether a picture is cropped to fill its space"},
    "art_focus": {"type": "string", "description": 'the part of a picture that cropping keeps, such as "top"'},
    "needs": {
        "type": "array",
        "items": {"type": "string"},
        "description": 'what players must find for themselves, such as ["Two dice"]',
    },
}
