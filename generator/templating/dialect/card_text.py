"""The `rich` and `prose` filters, which turn card text into `<tspan>` elements."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any

from markupsafe import Markup

from generator.files import Files
from generator.game.spreadsheets.columns import fields_called
from generator.icons import Icons
from generator.problems import Problem, quote, warning
from generator.svg.text.prose import line_attributes, piece_attributes
from generator.templating.dialect.escaping import escape
from generator.templating.sandbox.absence import Empty, Unknown
from generator.templating.sandbox.expansion import CURRENT, ITEM_BYTES
from generator.templating.sandbox.values import View, as_text
from generator.templating.views import CardView
from generator.text import RichIcon, parse_rich
from generator.text.prose import ProseContext, ProseIcon, ProseLine, ProseText, parse_prose
from generator.text.prose.mistakes import fields_written_as_icons
from generator.usage import ValueRead, notes

_RECENT_NOTES = 50
_REMINDER = re.compile(r"<!--reminder (\w+)-->(.*?)<!--end-->")


class CardTextFilters:
    def __init__(self, files: Files, tests: Mapping[str, Callable[[Any], bool]]) -> None:
        self._files, self._tests = files, tests

    def filters(self) -> dict[str, Callable[..., Markup]]:
        return {"rich": self.rich, "prose": self.prose}

    def rich(self, value: Any) -> Markup:
        text = as_text(value)
        unknown = self._check_icons(text, _source_card(text)) if "{" in text else ()
        parts = []
        for piece in parse_rich(text):
            if isinstance(piece, RichIcon):
                parts.append("" if piece.name in unknown else f'<tspan data-icon="{escape(piece.name)}"/>')
            elif style := ' font-weight="bold"' * piece.bold + ' font-style="italic"' * piece.italic:
                parts.append(f"<tspan{style}>{escape(piece.text)}</tspan>")
            else:
                parts.append(escape(piece.text))
        return Markup("".join(parts))

    def prose(self, value: Any, reminders: Any = True, card: Any = None) -> Markup:
        """`card` is the one whose fields the text quotes, if that is not the card that it came from."""
        text, expansion = as_text(value), CURRENT.get()
        expansion.charge(len(text) * ITEM_BYTES)
        owner = card if isinstance(card, CardView) else _source_card(text)
        unknown = self._check_icons(text, owner) if "{" in text else ()
        problems: list[Problem] = []

        def field(name: str) -> str:
            assert owner
            quoted = field_text(owner, name, problems)
            expansion.charge(len(quoted) * ITEM_BYTES)
            return quoted

        keywords = _context("_keywords") or ()
        lines = parse_prose(
            text, ProseContext(self._has_icon, field if owner else None, keywords, bool(reminders)), problems
        )
        for problem in problems:
            expansion.report(problem)
        return Markup("".join([_line_markup(line, owner, unknown) for line in lines]))

    def _check_icons(self, text: str, card: CardView | None) -> set[str | None]:
        """Reports fields that are written as icons. Returns the names that are no icon, and need no second error."""
        if not card:
            return set()
        problems = fields_written_as_icons(
            text, lambda name: _has_amount(card, name), self._has_icon, self._icons.is_own
        )
        for problem in problems:
            CURRENT.get().report(problem)
        return {problem.subject for problem in problems}

    def _has_icon(self, name: str) -> bool:
        return self._tests["icon"](name)

    @cached_property
    def _icons(self) -> Icons:
        return Icons(self._files)


def field_text(card: View, path: str, problems: list[Problem]) -> str:
    """What `{card.PATH}` prints. A path such as `owner.name` follows a reference."""
    written, value = f"{{card.{path}}}", card.lookup(path)
    if isinstance(value, Unknown) and isinstance(card, CardView):  # it may be typed as its heading, such as Hit Points
        keys = fields_called(path, card.component.labels) or ["_".join(path.lower().split())]
        if len(keys) == 1 and not isinstance(found := card.lookup(keys[0]), Unknown):
            value = found
    if isinstance(value, Unknown) and "." in path:
        value = card
        for name in path.split("."):
            if isinstance(value, View):
                value = value.lookup(name)
            elif not isinstance(value, Empty):
                value = value[name] if isinstance(value, Mapping) and name in value else Unknown(obj=card, name=path)
    if isinstance(value, Unknown):
        problems.append(replace(value.problem(), subject=written))
    elif isinstance(value, Empty):
        message = f"{written} prints nothing, because this card has no {quote(path)}"
        problems.append(warning("empty-quote", message, hint="give it a value, or change the text", subject=written))
    else:
        return as_text(value)
    return ""


def without_repeated_reminders(svg: str) -> str:
    """Only the whole face shows which use of a keyword is its first."""
    if "<!--reminder " not in svg:
        return svg
    seen: set[str] = set()

    def first_only(match: re.Match[str]) -> str:
        kept = "" if match[1] in seen else match[2]
        seen.add(match[1])
        return kept

    return _REMINDER.sub(first_only, svg)


def _context(name: str) -> Any:
    """What the face's template was given. A macro that is imported has no other way to it."""
    names = CURRENT.get().names
    return names.get(name) if isinstance(names, Mapping) else None


def _face_card() -> CardView | None:
    card = _context("card")
    return card if isinstance(card, CardView) else None


def _source_card(text: str) -> CardView | None:
    """The card that the text was just read from, as when one face lists several cards; or else the face's own."""
    game, card = _context("game"), _face_card()
    latest = next(
        (note for note in reversed(notes()[-_RECENT_NOTES:]) if type(note) is ValueRead and note.kind == "card"), None
    )
    if not latest or not isinstance(game, View):
        return card
    other: CardView = game.values["components"][latest.component].by_id[latest.card]
    if other is card:
        return card
    texts = (str.strip(value) for value in other.values.values() if isinstance(value, str))
    return other if str.strip(text) in texts else card


def _has_amount(card: CardView, name: str) -> bool:
    """Looks without counting as a use of the field."""
    value = card.values.get(name)
    return name not in ("id", "count") and isinstance(value, str | int | float) and not isinstance(value, bool)


def _line_markup(line: ProseLine, card: CardView | None, unknown: Collection[str | None]) -> str:
    parts = []
    for phrase, pieces in groupby(line.pieces, lambda piece: piece.style.reminder_of):
        markup = "".join(
            [_piece_markup(piece) for piece in pieces if not (isinstance(piece, ProseIcon) and piece.name in unknown)]
        )
        if phrase:
            key = f"{card and card.values['id']}\n{phrase}".encode(errors="replace").hex()
            markup = f"<!--reminder {key}-->{markup}<!--end-->"
        parts.append(markup)
    return _tspan(line_attributes(line), "".join(parts))


def _piece_markup(piece: ProseText | ProseIcon) -> str:
    attributes = piece_attributes(piece)
    text = escape(piece.text) if isinstance(piece, ProseText) else ""
    return _tspan(attributes, text) if attributes else text


def _tspan(attributes: dict[str, str], content: str) -> str:
    written = "".join([f' {name}="{escape(value)}"' for name, value in attributes.items()])
    return f"<tspan{written}>{content}</tspan>"
