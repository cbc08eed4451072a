"""Words the guide's steps for cutting, folding and gluing, and its list of what those need."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from generator.composing.printouts import Printout
from generator.game.model import Game, Standee, Value
from generator.guide.files import kinds_in, plates_of, size_in_words, stock_for
from generator.impose import Press
from generator.proofing.proof import Design
from generator.reprints.changes import Changes, Removal
from generator.reprints.notes import ChangeNote
from generator.units import Size

Sketch = Literal["sheet", "turn", "fold", "glue", "cut", "sleeve", "stack", "trim", "strip", "stand"]


class Step(NamedTuple):
    sketch: Sketch
    title: str
    text: str


def main_printout(printouts: Sequence[Printout]) -> Printout | None:
    """The file that the pictures show: the cards, or else standees, tokens, or anything else flat that is cut out."""
    cut = [each for each in printouts if each.is_cut and not _is_tiled(each) and not kinds_in(each) & {"die", "box"}]
    order = ("deck", "standees", "tokens")
    return next((each for kind in order for each in cut if kind in kinds_in(each)), cut[0] if cut else None)


def _is_folded(printout: Printout) -> bool:
    return any(plate.fold for plate in plates_of(printout))


def _is_tiled(printout: Printout) -> bool:
    return bool(printout.sheets and any(part.tile for part in printout.sheets.parts))


def making_steps(game: Game, press: Press, printout: Printout) -> tuple[Step, Step, Step]:
    say = game.say
    cut = Step("cut", say("Cut"), _cutting(game, press))
    count = sum(design.copies for design in _designs([printout]))
    counting = say("Count the pieces: there should be {count}. Rounded corners last longer.", count=count)
    stack = Step("stack", say("Sort"), counting)
    if stock_for(press, printout) == "shop":
        send = Step("sheet", say("Send"), say("Each page is one face, and a back follows its front."))
        text = say("Each page has {bleed} mm of bleed. Tell the shop so.", bleed=f"{round(press.bleed, 2):g}")
        return send, Step("trim", say("Trim"), text if press.bleed else say("The pages have no bleed.")), stack
    if "standees" in kinds_in(printout):
        return (
            cut,
            Step("strip", say("Fold"), _standee_folding(game)),
            Step("stand", say("Stand"), _standee_base(game, printout)),
        )
    if kinds_in(printout) == {"sheet"}:
        stack = Step("stack", say("Sort"), say("Stack the sheets. A staple or a clip at the top makes a pad."))
    test = Step("sheet", say("Test"), say("Print one sheet first, and let the ink dry before you cut."))
    if _is_folded(printout) and press.cutter:
        return test, cut, Step("stack", say("Glue"), say("Glue each front to the back that lay across the fold."))
    if _is_folded(printout):
        fold = Step("fold", say("Fold"), say("Score the dashed line, and fold with the printed side out."))
        return fold, Step("glue", say("Glue"), say("Glue the whole inside. Let it dry flat under a book.")), cut
    if printout.flip:
        text = say("Print one sheet first and hold it to the light: each back should lie behind its front.")
        return Step("turn", say("Test"), text), cut, stack
    if press.sleeved and "deck" in kinds_in(printout):
        return (
            test,
            cut,
            Step("sleeve", say("Sleeve"), say("Slip each into a sleeve, in front of a spare playing card.")),
        )
    return test, cut, stack


def has_base(printout: Printout) -> bool:
    components = printout.sheets.components if printout.sheets else ()
    return any(each.standee and each.standee.base for each in components)


def _standee_folding(game: Game) -> str:
    return game.say("Score the dashed lines. Fold between the heads, print outwards, and glue the sides together.")


def _standee_base(game: Game, printout: Printout) -> str:
    if has_base(printout):
        return game.say("Leave the two flaps unglued, and spread them to stand on. A coin glued below steadies it.")
    return game.say("Push each figure into a plastic stand.")


def _cutting(game: Game, press: Press) -> str:
    if press.cutter:
        return game.say("Lay the sheet on the cutter's mat, and load its cut file without resizing it.")
    if press.marks == "none":
        return game.say("There are no marks, so cut along the edges of the pieces.")
    if press.marks in ("lines", "outlines"):
        return game.say("Cut along the printed lines.")
    return game.say("Go from mark to mark. With a knife, stop short of the paper's edge to keep the other marks.")


def file_remarks(game: Game, press: Press, printouts: Sequence[Printout]) -> list[tuple[str, str]]:
    """What the pictures leave out: the names of some files, and what to do with them."""
    files: dict[str, list[str]] = {}
    main = main_printout(printouts)
    for printout in printouts:
        for text in _remarks(game, press, printout, pictured=printout is main):
            files.setdefault(text, []).append(printout.name)
    return [(", ".join(names), text) for text, names in files.items()]


def _remarks(game: Game, press: Press, printout: Printout, *, pictured: bool) -> Iterator[str]:
    say = game.say
    if printout.booklet:
        yield say("Keep the sheets in order, fold them in half together, and staple the fold.")
    if "standees" in kinds_in(printout) and (not pictured or stock_for(press, printout) == "shop"):
        yield f"{_standee_folding(game)} {_standee_base(game, printout)}"
    if not printout.sheets or stock_for(press, printout) == "shop":
        return
    if any(component.unique for component in printout.sheets.components):
        yield say("The copies differ, so print every page once rather than one page many times.")
    if printout.sheets.imposition.unfolded:
        yield say("Too big to fold, so it prints on both sides.")
    if _is_tiled(printout):
        gluing = say(
            "Cut out the tiles. From A1 on, glue each over the strip that it shares with those above and to its left."
        )
        # Its name could only go in the footer, for which a page may have no room.
        last = say("The last tile has no strip, and goes at the bottom right.")
        yield f"{gluing} {last}"
    if "die" in kinds_in(printout):
        yield say("Score the dashed lines, cut round each die, fold, and glue the grey tabs inside.")
    elif "box" in kinds_in(printout):
        yield say("Score the dashed lines, cut the solid ones, fold, and glue each grey flap inside. Tuck in the ends.")
    elif press.sleeved and any(slot.side == "back" for plate in plates_of(printout) for slot in plate.slots):
        yield say("Where a piece has two faces, put them back to back, in a clear sleeve or with glue.")


def things_needed(game: Game, press: Press, printouts: Sequence[Printout], changes: Changes | None) -> list[str]:
    say = game.say
    home = [printout for printout in printouts if stock_for(press, printout) != "shop"]
    present = {kind for printout in home for kind in kinds_in(printout)}
    found = [say("Your copy of {title}", title=changes.base)] if changes and changes.base else []
    if any(each.is_cut for each in home):
        found.append(
            say("A cutting machine and its mat") if press.cutter else say("Scissors, or a knife and a steel ruler")
        )
    if (
        present & {"die", "box"}
        or any("standees" in kinds_in(each) for each in printouts)
        or any(_is_folded(each) or _is_tiled(each) for each in home)
    ):
        found.append(say("A glue stick, and a blunt knife for scoring"))
    if any(printout.booklet for printout in printouts):
        found.append(say("A stapler"))
    if count := sum(each.copies for each in _designs(printouts) if each.component.standee == Standee(0)):
        found.append(say("Plastic stands: {count}", count=count))
    for size, count in _new_cards(game, printouts, changes.remove if changes else ()).items():
        sleeves = say("Sleeves for {size} cards: {count}", count=count, size=size_in_words(game, size))
        found.append(sleeves if press.sleeved else say("{item} (optional)", item=sleeves))
        if press.sleeved:
            found.append(say("Spare cards of that size, as stiffeners: {count}", count=count))
    # Whoever reprints has the rest already.
    return found if changes else [*found, *_listed(game.theme.get("needs", ()))]


def _designs(printouts: Sequence[Printout]) -> Iterator[Design]:
    return (part.design for printout in printouts if printout.sheets for part in printout.sheets.parts)


def _new_cards(game: Game, printouts: Sequence[Printout], removals: Sequence[Removal]) -> Counter[Size]:
    """How many more cards of each size there will be. A card that is taken out gives up its sleeve."""
    counts: Counter[Size] = Counter()
    for design in _designs(printouts):
        if design.component.kind == "deck" and design.component.size:
            counts[design.component.size] += design.copies
    for removal in removals:
        component = game.components.get(removal.component)
        if component and component.kind == "deck" and component.size:
            counts[component.size] -= removal.copies
    return +counts


def _listed(value: Value) -> list[str]:
    """A theme may hold anything. A lone text is a list of one, and a table gives a line for each key."""
    if isinstance(value, Mapping):
        return [f"{key}: {', '.join(_listed(item))}" for key, item in value.items()]
    if isinstance(value, tuple):
        return [text for item in value for text in _listed(item)]
    return [str(value)] if str(value).strip() else []


def removal_line(game: Game, removal: Removal) -> tuple[str, str]:
    """What to take out, and where from and why."""
    component = game.components.get(removal.component)
    reasons = {
        "changed": game.say("changed"),
        "gone": game.say("no longer in the game"),
        "fewer": game.say("fewer copies"),
    }
    reason = reasons[removal.reason]
    return f"{removal.copies} × {removal.name}", f"{component.title if component else removal.component}, {reason}"


def note_line(game: Game, note: ChangeNote) -> str:
    file = f"{note.name}.pdf"
    return {
        "outdated": game.say("Your {file} is out of date, and is not in this reprint.", file=file),
        "maybe-outdated": game.say("Your {file} may be out of date, and is not in this reprint.", file=file),
        "base-outdated": game.say("The base game's {file} may be out of date where it shows cards.", file=file),
        "old-box": game.say("The cards may no longer fit the old box."),
        "upgrade": game.say("Your copy was made by another version of printplay, which may explain some changes."),
    }[note.kind]
