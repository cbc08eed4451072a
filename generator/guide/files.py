"""Words what the guide says of each file: its stock, sheets and sides, and the printer's settings."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from generator.composing.printouts import Printout
from generator.game.model import Game
from generator.impose import Plate, Press
from generator.units import PAPERS, Size

Stock = Literal["card", "heavy", "plain", "shop"]
_MOST_NAMED = 3


class PrintRun(NamedTuple):
    """How one file is to be printed."""

    name: str
    holds: str
    stock: Stock
    sheets: int
    sides: str


def plates_of(printout: Printout) -> Sequence[Plate]:
    return printout.sheets.imposition.plates if printout.sheets else ()


def kinds_in(printout: Printout) -> set[str]:
    return {component.kind for component in printout.sheets.components} if printout.sheets else set()


def print_run(game: Game, press: Press, printout: Printout) -> PrintRun:
    pages = len(printout.pages)
    sheets = math.ceil(pages / 2) if printout.flip else pages
    return PrintRun(
        printout.name, _holds(game, printout), stock_for(press, printout), sheets, _sides(game, press, printout)
    )


def stock_for(press: Press, printout: Printout) -> Stock:
    if any(plate.trim for plate in plates_of(printout)):
        return "shop"
    if kinds_in(printout) <= {"sheet"} or (press.sleeved and kinds_in(printout) == {"deck"}):
        return "plain"
    # Two layers are glued together, and card would crack at the fold.
    return "heavy" if any(plate.fold for plate in plates_of(printout)) else "card"


def stock_name(game: Game, press: Press, kind: Stock) -> tuple[str, str]:
    """The stock and its weight, in the measure that shops use where this paper is sold."""
    pounds = press.paper.upright() in (PAPERS["letter"], PAPERS["legal"])
    if kind == "card":
        return game.say("Card"), game.say("80–110 lb cover") if pounds else game.say("200–300 g/m²")
    if kind == "heavy":
        return game.say("Heavy paper"), game.say("32–44 lb bond") if pounds else game.say("120–160 g/m²")
    return (game.say("Plain paper") if kind == "plain" else game.say("The print shop's")), ""


def paper_name(game: Game, press: Press) -> str:
    name = press.paper_name
    return size_in_words(game, press.paper.upright()) if name[0].isdigit() else name.capitalize()


def size_in_words(game: Game, size: Size) -> str:
    width, height = (f"{round(side, 1):g}" for side in size)
    return game.say("{width} × {height} mm", width=width, height=height).replace(" ", "\xa0")


def _holds(game: Game, printout: Printout) -> str:
    if not printout.sheets:
        return game.say("A booklet") if printout.booklet else ""
    titles = list(dict.fromkeys(component.title for component in printout.sheets.components))
    # A lone deck is called "main" when nobody has named it.
    if [title.casefold().replace(" ", "-") for title in titles] in ([printout.stem.casefold()], ["main"]):
        return ""
    return ", ".join(titles[:_MOST_NAMED]) + ", …" * (len(titles) > _MOST_NAMED)


def _sides(game: Game, press: Press, printout: Printout) -> str:
    if stock_for(press, printout) == "shop":
        return game.say("One face a page")
    if not printout.flip:
        return game.say("One-sided")
    if is_fed_by_hand(press, printout):
        half = len(printout.pages) // 2
        first, second = _pages(1, half), _pages(half + 1, 2 * half)
        return game.say("By hand: fronts {first}, backs {second}", first=first, second=second)
    if printout.flip == "long":
        return game.say("Two-sided, flip on the long edge")
    return game.say("Two-sided, flip on the short edge")


def is_fed_by_hand(press: Press, printout: Printout) -> bool:
    return bool(printout.flip and printout.sheets and press.backs != "interleaved")


def _pages(first: int, last: int) -> str:
    return f"{first}–{last}" if last > first else str(first)


def printer_settings(game: Game, press: Press, printouts: Sequence[Printout]) -> list[str]:
    """What to choose in the print dialogue."""
    say = game.say
    lines = [say("Choose {paper} paper and “Actual size” or 100%, never “Fit to page”.", paper=paper_name(game, press))]
    if any(stock_for(press, printout) == "shop" for printout in printouts):
        shop = say("Ask the shop to print at actual size. Each page is as large as its piece.")
        if all(stock_for(press, printout) == "shop" for printout in printouts):
            return [shop]
        lines = [shop, say("Print the other files on {paper} paper, at “Actual size”.", paper=paper_name(game, press))]
    if any(stock_for(press, printout) == "card" for printout in printouts):
        lines.append(say("For card, set the paper type to heavy, and use the rear or manual tray if there is one."))
    if press.cutter == "cricut":
        lines.append(say("A Cricut reads only its own marks, so print what it will cut from Design Space."))
    if any(is_fed_by_hand(press, printout) for printout in printouts):
        edge = say("long edge") if press.flip == "long" else say("short edge")
        lines.append(
            say("Print the pages of fronts, turn the sheets over on the {edge}, then print the backs.", edge=edge)
        )
        if press.backs == "reversed":
            lines.append(say("The backs run from the last sheet to the first, so feed the last sheet first."))
        else:
            lines.append(say("The backs are in the order of the fronts, so feed the first sheet first."))
    return lines
