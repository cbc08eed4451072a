"""What is wrong with a game: a place, a short message and a separate hint.

A stage that can carry on appends to a list of problems; one that cannot raises `Refusal`, which its caller turns
back into an entry of that list. Codes are always written as literals in calls to `error` and `warning`, where the
test of the documented codes finds them.
"""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

Severity = Literal["error", "warning"]

WARNINGS = (
    *("safe-area", "text-overlap", "small-type", "low-contrast", "low-resolution", "unused-field", "unused-icon"),
    *("guessed-encoding", "total-row", "unread-worksheet", "unknown-key", "svg-fallback", "unsupported-svg"),
    *("guessed-headings", "units-row", "hidden-row", "merged-cell", "date-cell", "failed-formula"),
    *("missing-picture", "not-copied", "resized", "import-doubt"),
    *("missing-translation", "stale-translation", "altered-translation", "unknown-translation"),
    *("ignored-markup", "broken-word", "covered-text", "blank-cell", "repeated-copy"),
    *("unread-markup", "field-or-icon", "empty-quote", "substituted-font", "unread-file"),
    *("struck-text", "cell-format", "number-format", "unread-picture", "unread-comment", "count-heading"),
    *("unknown-column", "duplicate-column", "different-backs", "kept-file", "repaired-pdf", "clipped-back"),
)
"""The codes that can be switched off."""


class Place(NamedTuple):
    """A position in a file named from the game's folder. Lines and columns count from 1."""

    file: str
    line: int | None = None
    column: int | None = None
    sheet: str | None = None
    """In a workbook, whose rows are its lines."""

    def __str__(self) -> str:
        return ":".join(str(part) for part in self[:3] if part is not None)

    @property
    def cell(self) -> str:
        """The place as a spreadsheet names it, such as B3."""
        letters, rest = "", self.column or 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.line or 1}"


def _in_workbook(place: Place | None) -> str:
    return f" (sheet {quote(place.sheet)}, cell {place.cell})" if place and place.sheet is not None else ""


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault. `card` is the id of the card it concerns; fields that do not apply are None."""

    severity: Severity
    code: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    card: str | None = None
    hint: str | None = None
    subject: str | None = field(default=None, repr=False, compare=False)
    """The user's text at fault (a colour, a file name, a character), by which a later stage finds who wrote it."""
    sheet: str | None = None

    @property
    def place(self) -> Place | None:
        return Place(self.file, self.line, self.column, self.sheet) if self.file else None

    def as_data(self) -> dict[str, object]:
        """As programs are given it."""
        keys = ("severity", "code", "message", "file", "line", "column", "card", "hint")
        return {key: getattr(self, key) for key in keys}

    def at(self, place: Place | None) -> Self:
        """This problem at `place`, unless it already knows its own."""
        return self if self.file or not place else self.moved(place)

    def moved(self, place: Place) -> Self:
        """A workbook's sheet and cell go in the message, so that every form of report has them."""
        message = self.message.replace(_in_workbook(self.place), "") + _in_workbook(place)
        return replace(self, message=message, file=place.file, line=place.line, column=place.column, sheet=place.sheet)


def error(
    code: str,
    message: str,
    place: Place | None = None,
    *,
    hint: str | None = None,
    card: str | None = None,
    subject: str | None = None,
) -> Problem:
    return Problem("error", code, message, card=card, hint=hint, subject=subject).at(place)


def warning(
    code: str,
    message: str,
    place: Place | None = None,
    *,
    hint: str | None = None,
    card: str | None = None,
    subject: str | None = None,
) -> Problem:
    return Problem("warning", code, message, card=card, hint=hint, subject=subject).at(place)


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


class Refusal(Exception):
    """One step cannot go on. The problem may lack a place, which the catcher supplies with `Problem.at`."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


class GameError(Exception):
    """The game or its files have errors. `problems` holds every one found, warnings too."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        first, *others = errors(self.problems) or self.problems
        place = f"{first.place}: " if first.place else ""
        super().__init__(place + first.message + (f" (and {len(others)} more)" if others else ""))


class UsageError(ValueError):
    """The caller asked for something that makes no sense, whatever the game holds."""


@contextmanager
def refusal_as_game_error() -> Iterator[None]:
    """For a step after which there is nothing to carry on with."""
    try:
        yield
    except Refusal as refusal:
        raise GameError([refusal.problem]) from None


@contextmanager
def refusal_as_usage_error(flag: str = "") -> Iterator[None]:
    """For reading a value that came from the caller, and not from the game."""
    try:
        yield
    except Refusal as refusal:
        raise UsageError(f"{flag and flag + ': '}{refusal.problem.message}; {refusal.problem.hint}") from None


def unexpected(fault: Exception) -> Problem:
    """The error for an exception that no stage looked for. It may be the machine's fault rather than the program's."""
    if isinstance(fault, MemoryError) or (isinstance(fault, OSError) and fault.errno == errno.ENOMEM):
        hint = "close other programs, use a lower --dpi, or scale down the largest pictures"
        return error("out-of-memory", "there is not enough memory", hint=hint)
    if isinstance(fault, OSError) and fault.strerror:
        message = f"{quote(fault.filename, 200)}: {fault.strerror}" if fault.filename else fault.strerror
        return error("system-error", message, hint="the system refused this; mend that, and try again")
    hint = "this is a fault in printplay; set PRINTPLAY_DEBUG=1 for details to report"
    return error("internal", f"{type(fault).__name__}: {fault}", hint=hint)


def nearest(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` most likely misspells, if any is close."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in names}
    matches = get_close_matches(word.casefold()[:200], by_folded, n=1, cutoff=0.7)
    # Two letters swapped are too great a part of a short word for that.
    matches = matches or [name for name in by_folded if len(name) < 5 and sorted(name) == sorted(word.casefold())]
    return by_folded[matches[0]] if matches else None


def suggest(word: str, names: Iterable[str]) -> str | None:
    """A hint for a name that does not exist: the nearest right one, else the first few there are."""
    known = list(dict.fromkeys(names))
    if match := nearest(word, known):
        return f'did you mean "{match}"?'
    if not known:
        return None
    return f"choose from {', '.join(known[:12])}" + (f" and {len(known) - 12} more" if len(known) > 12 else "")


def printable(value: object) -> str:
    """File names and values are a stranger's, and must not send codes to the terminal."""
    text = str(value)
    return text if text.isprintable() else "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shortened(value: object, most: int = 60) -> str:
    """A user's value as a message shows it: on one line, short and printable."""
    text = " ".join(str(value).split())
    return printable(text if len(text) <= most else text[: most - 1] + "…")


def quote(value: object, most: int = 60) -> str:
    return f'"{shortened(value, most)}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
