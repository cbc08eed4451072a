"""The arguments and flags that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from generator import choices
from generator.choices import FLIPS, LAYOUTS, MARKS
from generator.files import BUNDLED_GAMES
from generator.problems import WARNINGS, UsageError, quote, suggest
from generator.units import PAPERS

if TYPE_CHECKING:
    from generator.game import Component, Game

PAGES = "Pages"
INK = "Ink"
REPRINTS = "Reprints"


def _completing(names: Iterable[str]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [name for name in names if name.startswith(incomplete)]

    return complete


def _games(incomplete: str) -> list[str]:
    folder, slash, _ = incomplete.rpartition("/")
    nearby = [folder + slash + path.name for path in Path(folder + slash).glob("[!.]*")]
    return _completing(sorted([*(path.name for path in BUNDLED_GAMES.iterdir()), *nearby]))(incomplete)


def named_deck(game: "Game", name: str) -> "Component":
    for component in game.components.values():
        if component.name.casefold() == name.casefold():
            return component
    raise UsageError(f"there is no deck {quote(name)}; {suggest(name, game.components) or 'this game has none'}")


def _choice(flag: str, names: Iterable[str], text: str, metavar: str | None = None) -> object:
    metavar = metavar or "|".join(names)
    return typer.Option(flag, help=text, metavar=metavar, autocompletion=_completing(names), rich_help_panel=PAGES)


GameArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="GAME",
        help="A game folder, its game.toml, a bundled game's name, or a card file. Left out, the current folder.",
        autocompletion=_games,
        show_default=False,
    ),
]
Paper = Annotated[
    str | None, _choice("--paper", PAPERS, "a4, letter, a3, legal or WxHmm. By default, your locale's.", "PAPER")
]
Landscape = Annotated[
    bool | None, typer.Option("--landscape/--portrait", help="Which way the paper lies.", rich_help_panel=PAGES)
]
Layout = Annotated[
    str | None,
    _choice("--layout", LAYOUTS, f"{', '.join(LAYOUTS)}. By default, duplex if there are backs.", "LAYOUT"),
]
Flip = Annotated[str | None, _choice("--flip", FLIPS, "The edge your printer turns the paper on. By default, long.")]
Marks = Annotated[str | None, _choice("--marks", MARKS, f"Cut marks: {', '.join(MARKS)}.", "MARKS")]
MarksOn = Annotated[str | None, _choice("--marks-on", get_args(choices.MarksOn), "The side that gets marks.", "SIDE")]
Backs = Annotated[
    str | None,
    _choice("--backs", get_args(choices.Backs), "interleaved; or after or reversed, for feeding by hand.", "ORDER"),
]
Cutter = Annotated[
    str | None, _choice("--cutter", get_args(choices.Cutter), "silhouette or cricut: adds cut files.", "MAKE")
]
Margin = Annotated[
    str | None, typer.Option(metavar="LEN", help="Kept free of pieces. By default, 5mm.", rich_help_panel=PAGES)
]
Bleed = Annotated[
    str | None, typer.Option(metavar="LEN", help="Art past each piece's edge, such as 3mm.", rich_help_panel=PAGES)
]
Players = Annotated[
    int | None, typer.Option(metavar="N", help="How many players to print sheets for. By default, the game's most.")
]
Lang = Annotated[str | None, typer.Option(metavar="CODE", help="Use this translation of the game, such as ru.")]
Ignore = Annotated[
    list[str] | None,
    typer.Option(metavar="CODE", help="Switch off a warning. May be repeated.", autocompletion=_completing(WARNINGS)),
]
Strict = Annotated[bool, typer.Option("--strict", help="Count warnings as errors.")]
Only = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Just this deck, sheet or file. May be repeated.")]
Cards = Annotated[
    list[str] | None,
    typer.Option(
        "--card", metavar="ID", help="Just this card, as ID or DECK/ID; ID=2 for two copies. May be repeated."
    ),
]
Where = Annotated[
    list[str] | None, typer.Option(metavar="FIELD=VALUE", help="Just the cards with this value. May be repeated.")
]
