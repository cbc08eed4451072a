"""A game once it has been validated: frozen values, each able to name the place where it was written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias

from generator.choices import Flip, Layout, Marks
from generator.files import Files, Source
from generator.game.wording import Wording, fill_phrase
from generator.problems import Place, Problem
from generator.units import Size

if TYPE_CHECKING:
    from generator.blocks import Block

Kind = Literal["deck", "tokens", "standees", "sheet", "board", "die", "box"]
Outline = Literal["rectangle", "circle", "hex"]
Side = Literal["front", "back"]
FieldType = Literal["text", "integer", "number", "boolean", "colour", "icon", "image", "reference"]

TABLES: Mapping[Kind, str] = {
    "deck": "decks",
    "tokens": "tokens",
    "standees": "standees",
    "sheet": "sheets",
    "board": "boards",
    "die": "dice",
    "box": "boxes",
}
"""The key of game.toml that each kind is listed under."""


class Origin(Protocol):
    """Where a table of values was written. Places are only worked out when asked for."""

    def place(self, *keys: str | int) -> Place:
        """The place of the value at `keys` within the table, else of the nearest table around it."""


class ChangedOrigin(NamedTuple):
    """The origin of a card that an extension changes: `keys` were written at `change`, and the rest at `base`."""

    base: Origin
    change: Origin
    keys: frozenset[str]

    def place(self, *keys: str | int) -> Place:
        return (written_at(self, str(keys[0])) if keys else self.change).place(*keys)


def written_at(origin: Origin, key: str) -> Origin:
    """The table or row that holds a card's value for `key`."""
    while isinstance(origin, ChangedOrigin):
        origin = origin.change if key in origin.keys else origin.base
    return origin


class Reference(NamedTuple):
    """A card named by another. It stays a name, since references may form cycles."""

    component: str
    id: str


Value: TypeAlias = "str | int | float | bool | Reference | tuple[Value, ...] | Mapping[str, Value]"


@dataclass(frozen=True, slots=True)
class Field:
    """One entry of a deck's schema."""

    type: FieldType
    required: bool = False
    default: "Value | None" = None
    min: float | None = None
    max: float | None = None
    choices: tuple[Value, ...] | None = None
    many: bool = False
    decks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One design within a component, printed `count` times. `front` and `back` name its templates."""

    id: str
    name: str
    count: int
    front: str | None
    back: str | None
    fields: Mapping[str, Value]
    """The user's own keys in the order written, with defaults filled in. One that this card lacks is absent."""
    origin: Origin = field(repr=False)
    printed_id: str = ""
    """The id that a spreadsheet's ID column gives it, which general templates print small."""
    written: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Its values before types and defaults were applied, wrong ones too, which the editor shows."""


@dataclass(frozen=True, slots=True)
class Die:
    """What a die has besides its edge: an entry for each face, and the width of its stickers if it has any."""

    faces: tuple[Value, ...]
    sticker: float | None


@dataclass(frozen=True, slots=True)
class TuckBox:
    """The room inside a box, the thickness of the card that it is folded from, and how many cards it holds."""

    width: float
    height: float
    depth: float
    wall: float
    holds: int = 0

    @property
    def creased(self) -> tuple[float, ...]:
        """Width, height and depth from crease to crease. At each end, half a wall and one flap lie within those."""
        return tuple(round(side + 3 * self.wall, 2) for side in (self.width, self.height, self.depth))


@dataclass(frozen=True, slots=True)
class Standee:
    """A figure that folds over at its top. `base` is the depth of the flap under each side, or 0 for none."""

    base: float


class SheetBlock(NamedTuple):
    """One block of a sheet or a board. One that has errors keeps only its name."""

    name: str | None
    block: "Block | None"
    origin: Origin


@dataclass(frozen=True, slots=True, eq=False)
class Component:
    """Pieces of one size and shape: a deck, a set of tokens, a sheet. One that lists no cards has a single card."""

    kind: Kind
    name: str
    title: str
    size: Size | None
    """None stands for `page`: the paper within its margins."""
    outline: Outline
    cards: tuple[Card, ...]
    field_names: tuple[str, ...]
    """Every field that is declared, or that any card has."""
    schema: Mapping[str, Field] | None
    origin: Origin = field(repr=False)
    per_player: bool = False
    """Whether counts are multiplied by the number of players."""
    solid: Die | TuckBox | None = None
    """For what is folded from a net. Its templates draw one panel at a time."""
    blocks: tuple[SheetBlock, ...] = ()
    standee: Standee | None = None
    unique: bool = False
    """Whether each copy is drawn by itself."""
    fill_paper: bool = False
    """Whether a sheet whose size divides the paper is printed edge to edge, two or four to a page."""
    private: frozenset[str] = frozenset()
    """Fields that general templates leave off, and that need not be used."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The heading of each field that comes from a spreadsheet, as it was typed."""
    inherited_backs: Mapping[str, int] = field(default_factory=dict)
    """For each back template that is a base's, how many games down the chain that base is."""

    @property
    def has_backs(self) -> bool:
        """Whether it prints on both sides of the paper. A standee's back is printed beside its front."""
        return not self.standee and any(card.back and card.count for card in self.cards)


@dataclass(frozen=True, slots=True)
class Keyword:
    """An entry of `[keywords]`. Its phrase may have blanks, as "Armour {n}" does, which its reminder can repeat."""

    phrase: str
    reminder: str
    icon: str | None
    colour: str | None
    origin: Origin = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class PrintDefaults:
    """The `[print]` table. None leaves the choice to the program."""

    paper: Size | None = None
    landscape: bool | None = None
    layout: Layout | None = None
    flip: Flip | None = None
    margin: float | None = None
    bleed: float | None = None
    marks: Marks | None = None
    dpi: int | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """`[rules]` or `[reference]`."""

    name: str
    source: Source
    origin: Origin = field(repr=False)
    original: Source | None = None
    """The file that `source` is a translation of."""
    additions: tuple["Document", ...] = ()
    """The files that `add` puts after it, those of the base first."""


class Players(NamedTuple):
    """The number of players as written ("2-4"), and the range that it means."""

    text: str
    least: int
    most: int


class Localisation(NamedTuple):
    """What applying a language leaves on a game, besides the translated values themselves."""

    original: "Game | None" = None
    """The game as it was read. None until a language has been applied."""
    phrases: Mapping[str, Wording] = MappingProxyType({})
    """The program's own printed phrases in the game's language, by their English."""
    labels: Mapping[str, Wording] = MappingProxyType({})
    """Translations of the words in its templates and of its fields' headings, by their originals."""
    places: Mapping[str, Origin] = MappingProxyType({})
    """Where each translated text was written."""


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    name: str
    """The name of its folder, or of the bare card file."""
    title: str
    version: str | None
    players: Players | None
    language: str
    credits: tuple[str, ...]
    theme: Mapping[str, Value]
    printing: PrintDefaults
    components: Mapping[str, Component]
    documents: Mapping[str, Document]
    files: Files = field(repr=False)
    origin: Origin = field(repr=False)
    ignored: frozenset[str] = frozenset()
    """Codes of the warnings that are switched off."""
    problems: tuple[Problem, ...] = field(default=(), repr=False)
    """What reading it found. A game that `load` returns has only warnings here."""
    bare: bool = False
    """Whether it is just a card file, which may share its folder with others."""
    translation: Localisation = field(default=Localisation(), repr=False)
    keywords: tuple[Keyword, ...] = ()
    fonts: Mapping[str, str] = field(default_factory=dict)
    """The font family to use in place of each that is named here."""
    seed: str = ""
    base: "Game | None" = field(default=None, repr=False)
    """The game that this one extends, as it is on its own."""
    written: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The keys of its game.toml over those of its bases, unchecked, which the editor shows."""

    @property
    def edition(self) -> str:
        """Its name, with the language if that is not its own."""
        own = self.translation.original or self
        return self.name if own.language == self.language else f"{self.name}-{self.language}"

    @property
    def has_backs(self) -> bool:
        return any(component.has_backs for component in self.components.values())

    def back_owner(self, component: Component, card: Card) -> "Game":
        """The game whose title, theme and deck the card's back is drawn with: this one, or the base that it is from."""
        owner = self
        for _ in range(component.inherited_backs.get(card.back or "", 0)):
            owner = owner.base or owner
        return owner

    def say(self, phrase: str, /, *, one: str | None = None, **values: object) -> str:
        """A phrase that the program prints on pages, with each `{name}` filled in. Always pass a literal.

        `count` chooses among a translation's plural forms, and `one` is the English for a count of 1.
        """
        english = one if one and str(values.get("count")) == "1" else phrase
        return fill_phrase(self.translation.phrases.get(phrase, english), self.language, values)

    def label(self, words: str, /, **values: object) -> str:
        """Words of the game's own that are not one of its values."""
        return fill_phrase(self.translation.labels.get(words, words), self.language, values)
