"""The `roles` filter, which sorts one card's fields by itself, and the smaller filters for cards of any columns."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cached_property, partial
from typing import Any, NamedTuple

from generator.files import Files
from generator.files.names import PICTURE_SUFFIXES
from generator.game.decks.field_roles import (
    BODY_FIELDS,
    COST_FIELDS,
    FLAVOUR_FIELDS,
    FRAMING_FIELDS,
    ICON_FIELDS,
    KIND_FIELDS,
    LONGEST_NAME,
    NAME_FIELDS,
)
from generator.game.ids import NUMBERED_ID
from generator.game.labels import default_label, field_label, typed_label
from generator.game.model import Card, Component, Game
from generator.game.wording import original
from generator.problems import Refusal, nearest, quote, warning
from generator.templating.sandbox.expansion import CURRENT, weigh
from generator.templating.sandbox.values import View, as_text
from generator.templating.views import CardView

PALETTE = ("#a83a32", "#2f6f4a", "#2f5da3", "#e2a72e", "#6d4392", "#17767d", "#b0457a", "#70513a")
_OTHER_PICTURES = (".bmp", ".tif", ".tiff", ".psd", ".heic", ".avif")

SHORT_NUMBER = re.compile(r"[0-9+\-−.,/%*dxX?]{1,4}")
_HEX = re.compile(r"#(?=\d*[a-f]|0{6})[0-9a-f]{6}", re.IGNORECASE)
MOST_STATS = 8


class LabelledValue(NamedTuple):
    """A value, and the heading of its column as a card shows it."""

    label: str
    text: str


class Roles(NamedTuple):
    """Each field with a value is in exactly one of these. What a card lacks is empty."""

    name: str
    kind: str
    cost: LabelledValue | tuple[()]
    picture: str
    icon: str
    guessed_icon: str
    """For a card with neither picture nor icon, one that a word of its name or kind names."""
    body: list[str]
    flavour: list[str]
    stats: list[LabelledValue]
    facts: list[LabelledValue]
    """Whatever has no place of its own."""
    swatches: list[str]
    """The texts among the facts that are colour codes, which mean nothing to a player as they are written."""

    def measures(self) -> dict[str, int]:
        """In characters, for sharing out a card's space: all of its running text, and the longest label of a stat."""
        listed = sum(len(label) + len(text) + 4 for label, text in self.facts)
        return {
            "letters": sum(map(len, self.body + self.flavour)) + listed,
            "longest_label": max((len(stat.label) for stat in self.stats), default=0),
        }


class RoleFilters:
    """The filters that make sense of one game's cards. `tests` are the template's `is icon` and its like."""

    def __init__(self, files: Files, tests: Mapping[str, Callable[..., Any]]) -> None:
        self._files = files
        self._tests = tests
        self._slots: dict[tuple[Component, int], dict[str, int]] = {}

    def filters(self) -> dict[str, Callable[..., Any]]:
        return {"roles": self.roles, "picture": self.picture, "kind_colour": self.kind_colour}

    def roles(self, view: CardView) -> View:
        # Each step takes its fields out of `left`, so that none is shown twice or lost.
        left = public_texts(view)
        label = partial(_stable_label, view.game, view.component)
        CURRENT.get().charge(weigh(left))
        body = [left.pop(key) for key in list(left) if key in BODY_FIELDS]
        flavour = [left.pop(key) for key in list(left) if key in FLAVOUR_FIELDS]
        name = own_name(view) or left.pop(_first(left, NAME_FIELDS, LONGEST_NAME), "")
        kind = left.pop(_kind_key(view.card), "")
        key = _first(left, COST_FIELDS, 3)
        cost = LabelledValue(label(_cost_key(key)), left.pop(key)) if key else ()
        key = next((key for key in ("colour", "color") if self._tests["colour"](view.card.fields.get(key))), "")
        if key in left and not left[key].isalpha():  # a colour's name may matter in play, so it is printed too
            del left[key]
        key = next((key for key in left if key in ICON_FIELDS and self.icon_named([left[key]])), "")
        icon = self.icon_named([left.pop(key)]) if key else ""
        paths = [key for key, text in left.items() if is_path(text)]
        found = [key for key in paths if self.picture(view, key)]
        picture = left.pop(found[0]) if found else ""
        numbers = [key for key, text in left.items() if len(key) < 15 and SHORT_NUMBER.fullmatch(text)]
        stats = [LabelledValue(label(key), left.pop(key)) for key in numbers[:MOST_STATS]]
        name = name or left.pop(_first(left, left.keys() - paths, LONGEST_NAME), "")
        prose = [key for key, text in left.items() if len(original(text)) > 30 and key not in paths]
        if prose and not body:
            body = [left.pop(max(prose, key=lambda key: len(left[key])))]
        guess = "" if icon or picture else self.guessed_icon(name, kind)
        facts = [LabelledValue(label(key), text) for key, text in left.items()]
        swatches = [text for key, text in left.items() if is_colour_code(view.component, key, text)]
        roles = Roles(name, kind, cost, picture, icon, guess, body, flavour, stats, facts, swatches)
        return View("`card | roles`", roles._asdict() | roles.measures())

    def picture(self, view: CardView, *keys: str) -> str:
        """The first of these fields that names a picture. A path that leads to none is reported at its cell."""
        for key in keys:
            value = view.lookup(key)
            if self._tests["picture"](value):
                return str(value)
            if isinstance(value, str) and is_path(value):
                message, hint = self._why_missing(value)
                place = view.card.origin.place(key)
                CURRENT.get().report(warning("missing-picture", message, place, hint=hint))
        return ""

    def kind_colour(self, view: CardView, palette: Any = None) -> Any:
        """The colour that this card's kind has throughout its deck; empty if it has no kind."""
        colours = palette if isinstance(palette, list | tuple) and palette else PALETTE
        key = view.component, len(colours)
        if key not in self._slots:
            self._slots[key] = colour_slots(map(_kind, view.component.cards), len(colours))
        kind = _kind(view.card)
        return colours[self._slots[key][kind]] if kind else ""

    def guessed_icon(self, name: str, kind: str) -> str:
        words = f"{original(kind)} {original(name)}"[:300].split()
        return self.icon_named([name, *reversed(words)])

    def icon_named(self, names: Iterable[str]) -> str:
        return next(filter(self._tests["icon"], (original(name).lower().replace(" ", "-") for name in names)), "")

    def _why_missing(self, path: str) -> tuple[str, str | None]:
        try:
            self._files.find(path, what="picture")
        except Refusal as refusal:
            problem = refusal.problem
            if problem.code != "missing-file" or (problem.hint or "").startswith("did you mean"):
                return problem.message, problem.hint
            leaf = nearest(path.replace("\\", "/").rpartition("/")[2], self._pictures)
            hint = f'did you mean "{self._pictures[leaf]}"?' if leaf else "paths start from the game's folder"
            return problem.message, hint
        return f"{quote(path)} is not a kind of picture that can be drawn", "save it as PNG, JPEG, WebP or SVG"

    @cached_property
    def _pictures(self) -> dict[str, str]:
        """The path of each picture by its file's name, since a spreadsheet often leaves out the folder."""
        folders = self._files.folders(self._files.root)
        sources = (source for folder in folders for source in self._files.listing(folder, *PICTURE_SUFFIXES))
        return {source.path.name: source.name for source in sources}


def own_name(view: CardView) -> str:
    """Empty for a card that was only given a number, which shifts with its place in the deck."""
    card = view.card
    return card.name if has_own_name(card) else ""


def has_own_name(card: Card) -> bool:
    return bool(card.name) and not (card.name == card.id and NUMBERED_ID.fullmatch(card.id))


def line_count(paragraphs: Iterable[str | LabelledValue], per_line: float) -> int:
    """Roughly how many lines these take, at `per_line` characters to the line."""
    count = 0
    for paragraph in paragraphs:
        text = paragraph if isinstance(paragraph, str) else paragraph[0] + paragraph[1]
        CURRENT.get().charge(len(text))
        count += sum(int(len(line) // per_line) + 1 for line in text.splitlines())
    return count


def colour_slots(kinds: Iterable[str], size: int) -> dict[str, int]:
    """A place in a palette for each kind, by its hash. Of two that clash, the later in the alphabet moves on."""
    slots = {kind: zlib.crc32(kind.encode(errors="replace")) % size for kind in sorted(set(kinds) - {""})}
    owners = {slot: kind for kind, slot in reversed(slots.items())}
    for kind, slot in slots.items():
        if owners[slot] != kind and len(owners) < size:
            CURRENT.get().charge(0)
            slots[kind] = next(free for free in _onwards(slot, size) if free not in owners)
            owners[slots[kind]] = kind
    return slots


def _onwards(slot: int, size: int) -> Iterator[int]:
    return ((slot + step) % size for step in range(size))


def _kind_key(card: Card) -> str:
    return next(
        (key for key, value in card.fields.items() if key in KIND_FIELDS and 0 < len(kind_text(value)) < 25), ""
    )


def _kind(card: Card) -> str:
    return kind_text(card.fields.get(_kind_key(card))).strip().casefold()


def kind_text(value: object) -> str:
    """A reference counts by the id of the card that it names."""
    return as_text(original(getattr(value, "id", value)))


def is_colour_code(component: Component, key: str, text: str) -> bool:
    """Undeclared, a short one such as #123 is more likely a card's number."""
    field = (component.schema or {}).get(key)
    if field and field.type == "colour" and not field.many:
        return not text.isalpha()
    return bool(_HEX.fullmatch(text))


def _first(texts: Mapping[str, str], keys: Set[str], longest: int) -> str:
    return next((key for key, text in texts.items() if key in keys and len(original(text)) <= longest), "")


def _written(value: object, game: Game) -> str:
    return (game.say("yes") if value else game.say("no")) if isinstance(value, bool) else as_text(value)


def public_texts(view: CardView) -> dict[str, str]:
    """Each field that has a value and is not private, as it is printed."""
    game, private, values = view.game, view.component.private, view.values
    for key in view.card.fields:
        view.note(key)
    return {key: text for key in view.card.fields if key not in private and (text := _written(values[key], game))}


def cost_label(game: Game, component: Component, key: str) -> str:
    return field_label(game, component, _cost_key(key))


def _cost_key(key: str) -> str:
    return key.split("_")[-1]


def _stable_label(game: Game, component: Component, key: str) -> str:
    """Where a heading only has other capitals, it keeps the label that faces drawn with `roles` have always had."""
    label, usual = field_label(game, component, key), default_label(key)
    return usual if label == typed_label(component, key) and label.casefold() == usual.casefold() else label


def headed_fields(component: Component) -> Iterator[str]:
    """The names that a card of any columns may print as headings."""
    placed = BODY_FIELDS | FLAVOUR_FIELDS | NAME_FIELDS | KIND_FIELDS | ICON_FIELDS | FRAMING_FIELDS
    for key in component.field_names:
        values = [as_text(card.fields.get(key)) for card in component.cards]
        if key in component.private:
            continue
        if key in COST_FIELDS:
            yield _cost_key(key)
        elif key not in placed and not all(map(_is_look, filter(None, values))):
            yield key


def _is_look(text: str) -> bool:
    return text.startswith("#") or is_path(text)


def is_path(text: str) -> bool:
    return len(text) < 300 and "\n" not in text and text.lower().endswith(PICTURE_SUFFIXES + _OTHER_PICTURES)
