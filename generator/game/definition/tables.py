"""The tables of game.toml and their keys. Each description doubles as the hint when its key is wrong.

Every key has a default, so that a table can still be used once its bad keys are taken out. Those that must be given
are listed as `required` in the JSON Schema, and `keys.py` reads that list.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from generator.choices import Flip, Layout, Marks
from generator.game.model import FieldType

FORMAT = 1


def as_list(written: str | list[str] | None) -> list[str]:
    """The value of a key that takes one text or several."""
    return [written] if isinstance(written, str) else written or []


class TomlTable(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True, allow_inf_nan=False)


class PrintTable(TomlTable):
    """Defaults for the flags that shape pages."""

    paper: str | None = Field(None, description='a paper\'s name or size, such as "a4" or "200x280mm"')
    landscape: bool | None = Field(None, description="true turns the paper on its side")
    layout: Layout | None = Field(None, description='how faces are laid out, such as "duplex"')
    flip: Flip | None = Field(None, description='the edge that the printer turns the paper on: "long" or "short"')
    margin: str | float | None = Field(None, description='the paper\'s unprintable edge, such as "5mm"')
    bleed: str | float | None = Field(None, description='art kept beyond each cut, such as "3mm"')
    marks: Marks | None = Field(None, description='the kind of cut marks, such as "ticks"')
    dpi: int | None = Field(None, ge=10, le=4800, description="what pictures are reduced to, such as dpi = 600")


class FieldTable(TomlTable):
    """What one field of a deck's cards may hold."""

    model_config = ConfigDict(json_schema_extra={"required": ["type"]})

    type: FieldType | None = Field(None, description='the kind of value, such as type = "integer"')
    required: bool = Field(False, description="true if every card must have a value")
    default: Any = Field(None, description="the value for cards that give none")
    min: float | None = Field(None, description="the least number allowed, such as min = 0")
    max: float | None = Field(None, description="the greatest number allowed, such as max = 9")
    choices: list[Any] | None = Field(None, min_length=1, description='the values allowed, such as ["red", "blue"]')
    many: bool = Field(False, description="true if the field holds a list of values")
    deck: str | list[str] | None = Field(None, description="the deck, or list of decks, that a reference looks in")


def _expand_type(value: object) -> object:
    return {"type": value} if isinstance(value, str) else value


FieldEntry = Annotated[FieldTable, BeforeValidator(_expand_type, json_schema_input_type=FieldType | FieldTable)]


class KeywordTable(TomlTable):
    """A word or phrase that `prose` prints in bold."""

    reminder: str = Field("", description='what it means, such as reminder = "Prevent {n} damage."')
    icon: str | None = Field(None, description='an icon to go with it, such as icon = "shield"')
    colour: str | None = Field(None, description='the colour of its words, such as colour = "steelblue"')


def _expand_reminder(value: object) -> object:
    return {"reminder": value} if isinstance(value, str) else value


KeywordEntry = Annotated[KeywordTable, BeforeValidator(_expand_reminder, json_schema_input_type=str | KeywordTable)]


class ComponentTable(TomlTable):
    """The keys that every kind of component has."""

    title: str | None = Field(None, description='its name in print, such as title = "Spell cards"')
    size: str | None = Field(None, description='a size\'s name, or width and height such as "63x88mm"')
    front: str | None = Field(None, description='the template for fronts, such as front = "spell.svg"')
    back: str | None = Field(None, description='the template for backs, such as back = "back.svg"')
    source: str | list[str] | None = Field(None, description='a card file or a list of them, such as "cards.csv"')
    url: str | None = Field(None, description="the Google Sheets link that `printplay pull` gets `source` from")
    columns: dict[str, str] = Field({}, description='which field a heading means, such as { "Copies" = "count" }')
    private: str | list[str] = Field([], description='fields that are not for printing, such as private = ["notes"]')
    unique: bool = Field(False, description="true draws each copy by itself, so that copies can differ")
    cards: list[Any] | None = Field(None, description="the cards, each under its own [[decks.NAME.cards]] line")
    encoding: str | None = Field(None, description='the card file\'s text encoding, such as "cp1251"')
    worksheet: str | int | None = Field(None, description='the worksheet\'s name or number, such as "Cards"')
    separator: str | None = Field(None, description='what stands between cells, such as ";" or "tab"')
    decimal: Literal[".", ","] | None = Field(None, description='the decimal mark of numbers: "." or ","')
    header_row: int | None = Field(None, ge=1, description="the row that holds the headings, such as header_row = 3")
    defaults: dict[str, Any] = Field({}, description='values for cards that give none, such as { colour = "teal" }')
    expect: int | None = Field(None, ge=0, description="the total that the counts must come to, such as expect = 52")
    fields: dict[str, FieldEntry] | None = Field(None, description='each field\'s type, such as points = "integer"')


class DeckTable(ComponentTable):
    """Cards of one size."""


class TokensTable(DeckTable):
    """Tokens of one size and shape."""

    shape: Literal["circle", "square", "hex"] = Field("circle", description='"circle", "square" or "hex"')


class StandeesTable(DeckTable):
    """Two-sided figures that fold over at the top. `size` is one side. With no `back`, both sides show the front."""

    base: str | float | bool = Field(
        True, description='the depth of the flap under each side, such as "10mm", or false'
    )


class CountedTable(ComponentTable):
    """One design printed a number of times, unless it lists cards for several."""

    count: int | None = Field(None, ge=0, description="how many to print, such as count = 4")
    per_player: bool | Annotated[int, Field(ge=1)] = Field(False, description="true, or how many each player needs")


class SheetTable(CountedTable):
    """A score sheet or a board."""

    blocks: list[Any] | None = Field(None, description="each starts with a line such as [[sheets.NAME.blocks]]")
    fill_paper: bool = Field(False, description="true prints a size that divides the paper two or four to a page")


class DieTable(CountedTable):
    """Six-sided dice, each as a net to fold and as stickers. `size` is the edge, and `front` draws one face."""

    faces: list[Any] | None = Field(None, description='six entries, such as faces = [1, 1, 2, 2, 3, "{star}"]')
    stickers: str | float | bool = Field(True, description='false, or the stickers\' width, such as "13mm"')


class BoxTable(CountedTable):
    """A tuck box, sized to hold its decks unless it has a `size`. `front` draws one panel."""

    size: str | None = Field(None, description='the inside: width, height and depth, such as "66x91x30mm"')
    decks: str | list[str] | None = Field(None, description='the decks that it holds, such as decks = ["spells"]')
    stock: str | float | None = Field(None, description='the thickness of one card, such as stock = "0.33mm"')
    sleeves: str | bool | None = Field(None, description='true, false, or a sleeve\'s outside size such as "66x91mm"')
    sleeve_thickness: str | float | None = Field(None, description='what a sleeve adds to a card, such as "0.3mm"')
    wall: str | float | None = Field(None, description='the thickness of the box\'s own card, such as wall = "0.3mm"')


class CheckTable(TomlTable):
    """What `check` and `build` leave unsaid."""

    ignore: list[str] = Field([], description='codes of warnings to switch off, such as ignore = ["safe-area"]')


class DocumentTable(TomlTable):
    """Pages set from Markdown."""

    source: str | None = Field(None, description='a Markdown file, such as source = "rules.md"')
    add: str | list[str] = Field([], description='Markdown files to set after it, such as add = "house-rules.md"')


class ReferenceTable(TomlTable):
    """Pages set from Markdown. With no source, a list of the cards."""

    source: str | None = Field(None, description='a Markdown file, such as source = "reference.md"')
    add: str | list[str] = Field([], description='Markdown files to set after it, such as add = "new-cards.md"')


class GameTable(TomlTable):
    """A printplay game."""

    model_config = ConfigDict(json_schema_extra={"required": ["format", "title"]})

    format: int | None = Field(None, ge=1, description=f"the first line of game.toml is format = {FORMAT}")
    title: str | int | None = Field(None, description='the game\'s name, such as title = "Duel"')
    extends: str | None = Field(
        None, description='a bundled game, or a game folder beside or inside this, as "../base"'
    )
    remove: str | list[str] = Field([], description='what to leave out of the base, such as ["sheets.score", "rules"]')
    version: str | float | None = Field(None, description='shown in page footers, such as version = "1.2"')
    players: str | int | None = Field(None, description='a number or a range, such as players = "2-4"')
    language: str = Field("en", description='the code of the game\'s language, such as "en" or "pt-BR"')
    credits: str | list[str] = Field([], description='a line or a list of lines, such as ["Art: Name"]')
    seed: str | int = Field("", description="any number or text; change it to shuffle differently")
    print: PrintTable | None = Field(None, description="defaults for printing, under a [print] line")
    check: CheckTable | None = Field(None, description="settings for warnings, under a [check] line")
    theme: dict[str, Any] = Field({}, description="values for templates, under a [theme] line")
    fonts: dict[str, str] = Field({}, description='fonts to use in place of others, such as Arial = "Fira Sans"')
    keywords: dict[str, KeywordEntry] = Field({}, description='each with its reminder, such as Swift = "Acts first."')
    decks: dict[str, DeckTable] = Field({}, description="each deck starts with a line such as [decks.spells]")
    tokens: dict[str, TokensTable] = Field({}, description="each set starts with a line such as [tokens.coins]")
    standees: dict[str, StandeesTable] = Field({}, description="each set starts with a line such as [standees.heroes]")
    sheets: dict[str, SheetTable] = Field({}, description="each sheet starts with a line such as [sheets.score]")
    boards: dict[str, SheetTable] = Field({}, description="each board starts with a line such as [boards.map]")
    dice: dict[str, DieTable] = Field({}, description="each kind of die starts with a line such as [dice.battle]")
    boxes: dict[str, BoxTable] = Field({}, description="each box starts with a line such as [boxes.box]")
    rules: DocumentTable | None = Field(None, description='a [rules] line, then source = "rules.md"')
    reference: ReferenceTable | None = Field(None, description='a [reference] line, then source = "reference.md"')
