"""The options of a build, and how they combine with a game's `[print]` table."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import TypeVar, get_args

from generator.calibration.printers import load_printer
from generator.choices import Backs, Cutter, Flip, Layout, Marks, MarksOn
from generator.game.model import Game
from generator.impose import Press
from generator.problems import WARNINGS, Refusal, UsageError, quote, suggest
from generator.units import PAPERS, Size, parse_length, parse_size

T = TypeVar("T")

_CHOICES = {"layout": Layout, "flip": Flip, "marks": Marks, "marks_on": MarksOn, "backs": Backs, "cutter": Cutter}
_LISTS = ("only", "cards", "ignore", "where")
_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(("dpi", "players"), ((int,), "a whole number")),
    **dict.fromkeys(("margin", "bleed"), ((int, float, str), "a length")),
    "since": ((str, os.PathLike), "a path"),
}
_LETTER_COUNTRIES = {"BZ", "CA", "CL", "CO", "CR", "DO", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """The flags of `printplay build`. None leaves a choice to the game's `[print]` table, then to the defaults.

    Lengths are millimetres, or text such as "0.125in".
    """

    paper: str | None = None
    landscape: bool | None = None
    layout: Layout | None = None
    flip: Flip | None = None
    margin: float | str | None = None
    bleed: float | str | None = None
    marks: Marks | None = None
    marks_on: MarksOn | None = None
    backs: Backs | None = None
    blanks: bool = False
    printer: str | None = None
    cutter: Cutter | None = None
    low_ink: bool = False
    grey: bool = False
    dpi: int | None = None
    lang: str | None = None
    since: str | os.PathLike[str] | None = None
    changed: bool = False
    stamp: bool = False
    only: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    players: int | None = None
    booklet: bool = False
    fillable: bool = False
    draft: bool = False
    strict: bool = False
    ignore: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    added: bool = False

    def __post_init__(self) -> None:
        for name in _LISTS:
            given = getattr(self, name)
            names = (given,) if isinstance(given, str) else tuple(given) if isinstance(given, Iterable) else given or ()
            object.__setattr__(self, name, names)
        for field in fields(self):
            _check_type(field.name, getattr(self, field.name), field.default)
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if value is not None and value not in get_args(choices):
                raise UsageError(f"{quote(value)} is not a choice for {name}; {suggest(value, get_args(choices))}")
        for code in self.ignore:
            if code not in WARNINGS:
                raise UsageError(f"{quote(code)} is not the code of a warning; {suggest(code, WARNINGS)}")
        if self.dpi is not None and not 10 <= self.dpi <= 4800:
            raise UsageError(f"--dpi must be from 10 to 4800, not {self.dpi}")
        if (self.since is not None) + self.changed + self.added > 1:
            raise UsageError("give only one of --since, --changed and --added")
        self.measures()

    @property
    def partial(self) -> bool:
        """Whether only some of the game is printed."""
        return bool(self.only or self.cards or self.where or self.reprint)

    @property
    def reprint(self) -> bool:
        return self.changed or self.added or self.since is not None

    def measures(self) -> tuple[Size | None, float | None, float | None]:
        """The paper, the margin and the bleed."""
        try:
            margin, bleed = (None if value is None else parse_length(value) for value in (self.margin, self.bleed))
            return None if self.paper is None else parse_size(self.paper, PAPERS), margin, bleed
        except Refusal as refusal:
            raise UsageError(f"{refusal.problem.message}; {refusal.problem.hint}") from None


def _check_type(name: str, value: object, default: object) -> None:
    """A program may pass anything."""
    if name in _LISTS:
        fits, wanted = isinstance(value, tuple) and all(isinstance(each, str) for each in value), "a list of names"
    elif isinstance(default, bool) or name == "landscape":
        fits, wanted = value is None or isinstance(value, int), "True or False"
    else:
        types, wanted = _TYPES.get(name, ((str,), "text"))
        fits = value is None or (isinstance(value, types) and not isinstance(value, bool))
    if not fits:
        raise UsageError(f"{name} must be {wanted}, not {value!r}")


def chosen_press(game: Game, options: Options) -> Press:
    table, default = game.printing, Press()
    paper, margin, bleed = options.measures()
    paper = paper or table.paper or local_paper()
    if _first(options.landscape, table.landscape, False) and paper.height > paper.width:
        paper = paper.turned()
    press = Press(
        paper=paper,
        layout=options.layout or table.layout or ("duplex" if game.has_backs else "sleeve"),
        flip=options.flip or table.flip or default.flip,
        margin=_first(margin, table.margin, default.margin),
        bleed=_first(bleed, table.bleed, default.bleed),
        marks=options.marks or table.marks or default.marks,
        marks_on=options.marks_on,
        backs=options.backs or default.backs,
        blanks=options.blanks,
        offset=None if options.printer is None else load_printer(options.printer),
        cutter=options.cutter,
        booklet=options.booklet,
        upright=options.fillable,  # a tablet cannot be turned under its page
    )
    if min(press.area[2:]) < 1 and (margin is not None or options.paper):
        raise UsageError(f"a margin of {press.margin:g} mm leaves nothing of {paper} paper")
    return press


def chosen_players(game: Game, options: Options) -> int:
    players = game.players
    if options.players is None:
        return players.most if players else 1
    if options.players < 1:
        raise UsageError("a game needs at least 1 player")
    if players and (options.players < players.least or (options.players > players.most and "+" not in players.text)):
        raise UsageError(f"{quote(game.title)} is for {players.text} players, not {options.players}")
    return options.players


def _first(flag: T | None, table: T | None, default: T) -> T:
    return flag if flag is not None else table if table is not None else default


def local_paper() -> Size:
    """Letter where the locale's country uses it, else A4."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    # On Windows, editors and shells set LANG to en_US wherever the user lives.
    if sys.platform == "win32":
        import ctypes

        buffer = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(buffer, len(buffer))
        name = buffer.value
    country = re.search(r"[_-]([A-Z]{2})\b", name)
    return PAPERS["letter" if country and country[1] in _LETTER_COUNTRIES else "a4"]
