"""Moves a problem met while drawing a card to the line that its author must change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from generator.game.model import Card, Component, Game, Side, Value
from generator.game.values import texts_in
from generator.problems import Place, Problem, quote
from generator.usage import Note, ValueRead

_MARKUP = {"unread-markup", "field-or-icon", "empty-quote", "unknown-field", "bad-reference"}
_WITHIN_TEXT = {"missing-glyph", "unknown-icon", *_MARKUP}
"""Faults whose subject is a small part of a value."""
_ABOUT_WORDS = {"overflow", "safe-area", "small-type"}
"""Faults whose subject is text as it was printed."""
_ABOUT_FILES = {"missing-file", "low-resolution"}
_ABOUT_THE_CARD = {"overflow", "missing-glyph", "empty-field", "template-error"}
"""Faults that depend on the card even when no one field of it is to blame."""
_MOST_SEARCHED = 1000


def blame(
    problem: Problem, card: Card, component: Component, game: Game, notes: Sequence[Note] | None = None
) -> Problem:
    """The template only shows what it is given: a bad value belongs to the card or the theme that holds it."""
    problem = replace(problem, card=card.id)
    field = _key_holding_subject(problem, _fields_read(card, component, notes))
    if place := _translated_elsewhere(problem, card, field, game):
        return _with_box(_with_card_named(problem, card, component)).moved(place)
    if field is None and problem.code != "overflow" and (key := _key_holding_subject(problem, game.theme)):
        return problem.moved(game.origin.place("theme", key))
    if field is None and problem.code != "overflow" and (place := _keyword_place(problem, game)):
        return problem.moved(place)
    if field is None and problem.code not in _ABOUT_THE_CARD:
        return problem
    problem = _with_card_named(problem, card, component)
    if field is None:
        return problem
    return _with_box(problem).moved(card.origin.place(field))


def template_choice_place(card: Card, component: Component, side: Side) -> Place | None:
    """Where a side's template was chosen, which is to blame for a problem with no place."""
    own = card.origin.place(side)
    return own if own != card.origin.place() else component.origin.place(side)


def _keyword_place(problem: Problem, game: Game) -> Place | None:
    for keyword in game.keywords:
        if _key_holding_subject(
            problem, {"reminder": keyword.reminder, "icon": keyword.icon or "", "colour": keyword.colour or ""}
        ):
            return keyword.origin.place()
    return None


def _with_box(problem: Problem) -> Problem:
    if problem.code != "overflow" or not problem.place:
        return problem
    box = f"its box is at {Place(problem.place.file, problem.line)}"
    return replace(problem, hint=f"{problem.hint}; {box}" if problem.hint else box)


def _translated_elsewhere(problem: Problem, card: Card, field: str | None, game: Game) -> Place | None:
    """A face also prints labels, theme words and other cards' fields, which a translator mends in their own file."""
    subject, known = problem.subject, game.translation.places
    if not subject or not known or problem.code not in ("overflow", *_WITHIN_TEXT):
        return None
    if field and (subject not in known or subject in texts_in({"name": card.name, **card.fields})):
        return None
    if subject in known and problem.code == "overflow":
        return known[subject].place()
    text = _key_holding_subject(problem, {text: text for text in islice(known, _MOST_SEARCHED)})
    if (
        text
        and problem.code == "overflow"
        and not _is_mostly_within(set(_letters(subject).split()), set(_letters(text).split()))
    ):
        return None
    return known[text].place() if text else None


def blame_warning(problem: Problem, card: Card, component: Component, notes: Sequence[Note] | None = None) -> Problem:
    """A fault that the rest of the deck does not have lies in the card's own words or picture, if it shows them."""
    problem = _with_card_named(replace(problem, card=card.id), card, component)
    field = _key_holding_subject(problem, _fields_read(card, component, notes)) if len(component.cards) > 1 else None
    if field is None:
        return problem
    return replace(problem, hint=f"{problem.hint}; it is drawn at {problem.place}").moved(card.origin.place(field))


def _fields_read(card: Card, component: Component, notes: Sequence[Note] | None) -> Mapping[str, Value]:
    """Those of the card's values that the face with these notes has read. With no notes, all of them."""
    values: dict[str, Value] = {"name": card.name, **card.fields}
    own = "card", component.name, card.id
    names = {None} if notes is None else {note.name for note in notes if type(note) is ValueRead and note[:3] == own}
    return values if None in names else {name: value for name, value in values.items() if name in names}


def _with_card_named(problem: Problem, card: Card, component: Component) -> Problem:
    noun = "card" if component.kind in ("deck", "tokens") else component.kind
    return replace(problem, message=f"{noun} {quote(card.name or card.id)}: {problem.message}")


def _key_holding_subject(problem: Problem, values: Mapping[str, Value]) -> str | None:
    """The key whose value holds the problem's subject."""
    subject = problem.subject
    if not subject:
        return None
    written = [(key, text) for key, value in values.items() for text in texts_in(value) if text]
    if problem.code in _ABOUT_WORDS:
        words = set(_letters(subject).split())
        shared = [
            (len(own), key)
            for key, text in written
            if (own := set(_letters(text).split())) and _is_mostly_within(own, words)
        ]
        return max(shared)[1] if shared else None
    exact = (key for key, text in written if subject in (text, text.strip()))
    within = (key for key, text in written if _is_part(problem.code, subject, text))
    # A path is often built around a field, as in art/{{ card.picture }}.
    around = (key for key, text in written if problem.code in _ABOUT_FILES and f"/{text}." in f"/{subject}.")
    return next(exact, None) or next(within, None) or next(around, None)


def _is_part(code: str, subject: str, text: str) -> bool:
    if code == "unknown-icon":
        return f"{{{subject}}}" in text or f"{{{subject}:" in text
    if code == "bad-svg":  # a colour in a tag of prose
        return "color" in text and "<" in text and subject in text.lower()
    return code in _WITHIN_TEXT and subject in text


def _letters(text: str) -> str:
    return "".join(char if char.isalnum() else " " for char in text.casefold())


def _is_mostly_within(own: set[str], printed: set[str]) -> bool:
    """Not wholly, since the names of icons are in the value but not in what is printed."""
    return 2 * len(own & printed) > len(own)
