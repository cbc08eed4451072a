"""Works out which pages hold backs, and gives each front its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.importing.pdf.doubts import Doubt
from generator.importing.pdf.duplex import DuplexReading, PagePairs, read_as_duplex
from generator.importing.pdf.faces import CardFace, CardPage
from generator.importing.pdf.folds import find_folds
from generator.importing.pdf.pairing import CardPair, are_two_kinds, looks, resemble_fronts, say_back, show_one_design
from generator.importing.settings import BacksChoice, name_pages, page_list
from generator.problems import UsageError
from generator.units import Size

_FLIP_WORDS = {
    "long": "flipped on the long edge",
    "short": "flipped on the short edge",
    "unmirrored": "in the same places as their fronts",
}


class FoundBacks(NamedTuple):
    """Every front, with or without a back; how the backs were found, in words; and what could not be settled."""

    pairs: list[CardPair]
    notes: list[str]
    doubts: list[Doubt]

    def joined(self, other: "FoundBacks") -> "FoundBacks":
        return FoundBacks(self.pairs + other.pairs, self.notes + other.notes, self.doubts + other.doubts)


def find_backs(pages: Sequence[CardPage], stated_flip: str | None) -> FoundBacks:
    """`pages` include the blank ones, which may be the reverse of cards that have no backs."""
    filled = [page for page in pages if page.faces]
    result = FoundBacks([], [], [])
    if not stated_flip:
        for deck in _by_card_size(filled):
            result = result.joined(_backs_across_folds(deck, asked=False))
    folded = {pair.front.page for pair in result.pairs}
    rest = [page for page in pages if page.number not in folded]
    decks = _by_card_size([page for page in rest if page.faces])
    if (len(decks) > 1 or len(rest) > len(filled) - len(folded)) and (whole := _surest_duplex(rest, stated_flip)):
        return result.joined(_from_reading(whole))
    for deck in decks:
        result = result.joined(_backs_of_deck(deck, stated_flip))
    result.doubts.extend(() if result.doubts else _unplaced(result.pairs, filled))
    as_fronts = {pair.front.page for pair in result.pairs} - folded
    labelled = [page.number for page in filled if page.says_backs]
    if not result.doubts and as_fronts & set(labelled) and as_fronts - set(labelled):
        message = f"the PDF calls {name_pages(labelled)} backs, but they do not line up with any fronts"
        result.doubts.append(
            Doubt(message, f"add --backs {page_list(labelled)}, or --backs none; or the --grid and --size")
        )
    return result


def _unplaced(pairs: Sequence[CardPair], pages: Sequence[CardPage]) -> Iterator[Doubt]:
    """Fronts that have no back, while backs are left over, were paired wrongly."""
    used = {face for pair in pairs for face in (pair.front, pair.back) if face}
    served = {pair.front.page for pair in pairs if pair.back}
    spare = [face.page for face in _faces(pages) if face not in used]
    if spare and any(not pair.back and pair.front.page in served for pair in pairs):
        message = f"some of the backs on {name_pages(spare)} do not line up with any fronts"
        yield Doubt(message, "add --backs long or --backs short if that is as it should be; or the --grid and --size")


def backs_from_settings(pages: Sequence[CardPage], choice: BacksChoice, numbers: Sequence[int]) -> FoundBacks:
    """`numbers` are the pages that `choice` names."""
    filled = [page for page in pages if page.faces]
    if choice.way == "none":
        return _without_backs(filled)
    if choice.way == "fold":
        found = _backs_across_folds(filled, asked=True)
        if not found.pairs:
            raise UsageError("--backs fold: no page has cards that mirror each other across its middle")
        return found.joined(
            _without_backs([p for p in filled if all(pair.front.page != p.number for pair in found.pairs)])
        )
    if choice.way in ("first", "last"):
        choice, numbers = BacksChoice("long"), [filled[0 if choice.way == "first" else -1].number]
    if not numbers:
        couples, waiting = [], None
        for page in pages:
            if waiting:
                couples.append((waiting, page))
            waiting = page if page.faces and not waiting else None
        return _from_reading(read_as_duplex(couples, choice.way)).joined(_without_backs([waiting] if waiting else []))
    by_number = {page.number: page for page in pages}
    if missing := [number for number in numbers if number not in by_number]:
        raise UsageError(f"--backs: no cards are cut from {name_pages(missing)}")
    backs, fronts = [by_number[number] for number in numbers], [page for page in filled if page.number not in numbers]
    if not fronts:
        raise UsageError("--backs names every page of cards, which leaves no fronts")
    if len(backs) == len(fronts) and any(len(looks(page.faces)) != 1 for page in backs):
        return _from_reading(read_as_duplex(list(zip(fronts, backs, strict=True)), choice.way))
    couples = list(zip(fronts, backs, strict=True)) if len(backs) == len(fronts) else _with_nearest_backs(fronts, backs)
    return _with_shared_backs(couples, choice.way)


def _by_card_size(pages: Sequence[CardPage]) -> list[list[CardPage]]:
    decks: dict[Size, list[CardPage]] = {}
    for page in pages:
        decks.setdefault(Counter(face.box.size.upright() for face in page.faces).most_common(1)[0][0], []).append(page)
    return list(decks.values())


def _faces(pages: Sequence[CardPage]) -> list[CardFace]:
    return [face for page in pages for face in page.faces]


def _numbers(pages: Sequence[CardPage]) -> list[int]:
    return [page.number for page in pages]


def _without_backs(pages: Sequence[CardPage], *doubts: Doubt) -> FoundBacks:
    return FoundBacks([CardPair(face) for face in _faces(pages)], [], list(doubts))


def _backs_across_folds(pages: Sequence[CardPage], *, asked: bool) -> FoundBacks:
    folds, unsure = find_folds(pages, asked=asked)
    notes = [f"Backs lie across a fold from their fronts, on {name_pages(list(folds))}."] if folds else []
    message = f"half of the cards on {name_pages(unsure)} are of one kind, and may be backs or more fronts"
    doubts = [Doubt(message, "add --backs fold if they are backs, or else --backs none")] if unsure else []
    return FoundBacks([pair for number in sorted(folds) for pair in folds[number].pairs], notes, doubts)


def _duplex_orders(pages: Sequence[CardPage]) -> Iterator[PagePairs]:
    """Alternate pages; the same with backs first; all the backs after all the fronts; and those in reverse."""
    half = len(pages) // 2
    if half and len(pages) % 2 == 0:
        yield list(zip(pages[::2], pages[1::2], strict=True))
        yield list(zip(pages[1::2], pages[::2], strict=True))
        if half > 1 and any(len(page.faces) > 1 for page in pages):
            yield list(zip(pages[:half], pages[half:], strict=True))
            yield list(zip(pages[:half], pages[: half - 1 : -1], strict=True))


def _surest_duplex(pages: Sequence[CardPage], stated_flip: str | None) -> DuplexReading | None:
    readings = [
        read_as_duplex(couples, stated_flip if index == 0 else None)
        for index, couples in enumerate(_duplex_orders(pages))
        if all(fronts.faces for fronts, _ in couples)
    ]
    return max((reading for reading in readings if reading.sure), key=lambda reading: reading.weight, default=None)


def _from_reading(reading: DuplexReading) -> FoundBacks:
    numbers = [backs.number for _, backs in reading.couples if backs.faces]
    if not numbers:
        return FoundBacks(reading.pairs, [], [])
    how = f", {_FLIP_WORDS[reading.flip]}" if any(len(fronts.faces) > 1 for fronts, _ in reading.couples) else ""
    doubts = []
    if reading.rival:
        message = f"the backs on {name_pages(numbers)} differ, and nothing shows on which edge the paper is flipped"
        follow = all(backs.number > fronts.number for fronts, backs in reading.couples) and all(
            before[1].number < after[0].number for before, after in pairwise(reading.couples)
        )
        flag = "--backs " + ("" if follow else ",".join(map(str, numbers)) + ":")
        doubts.append(Doubt(message, f"add {flag}long, which is usual, or {flag}short"))
    return FoundBacks(reading.pairs, [f"Backs are on {name_pages(numbers)}{how}."], doubts)


def _backs_of_deck(pages: Sequence[CardPage], stated_flip: str | None) -> FoundBacks:
    if reading := _surest_duplex(pages, stated_flip):
        return _from_reading(reading)
    backs, unsure = _pages_of_one_back(pages)
    fronts = [page for page in pages if page.number not in _numbers(backs)]
    if unsure:
        listed = page_list(_numbers(unsure))
        message = f"the one design on {name_pages(_numbers(unsure))} may be the cards' back, or a front"
        if len(looks(_faces(unsure))) > 1:
            message = f"the cards on {name_pages(_numbers(unsure))} may be backs, or fronts with many copies"
        return _without_backs(pages, Doubt(message, f"add --backs {listed} for backs, or else --backs none"))
    if backs:
        couples = _with_nearest_backs(fronts, backs)
        if len(backs) > 1 and all(len(page.faces) == 1 for page in pages):
            # Where a back is repeated after each card that has it, the cards with no such page have none.
            couples = [(front, back) for front, back in couples if back.number == front.number + 1]
        served = {front.number for front, _ in couples}
        return _with_shared_backs(couples, None).joined(
            _without_backs([page for page in fronts if page.number not in served])
        )
    for couples in _duplex_orders(pages):
        reading = read_as_duplex(couples, None)
        alternate = len(couples) > 1 and couples[0][1].number < couples[1][0].number
        fronts, backs = ([couple[side] for couple in couples] for side in (0, 1))
        if reading.possible and (reading.likely or are_two_kinds(_faces(fronts), _faces(backs), alternate=alternate)):
            listed = page_list(_numbers(backs)) if len(backs) < 20 else "long"
            message = f"the cards on {name_pages(_numbers(backs))} may be backs, or more fronts"
            hint = (
                f"add --backs {listed} for backs flipped on the long edge, --backs short for the short, or --backs none"
            )
            return _without_backs(pages, Doubt(message, hint))
    return _without_backs(pages)


def _pages_of_one_back(pages: Sequence[CardPage]) -> tuple[list[CardPage], list[CardPage]]:
    """Of the pages that show a single design, those that are backs and those that may be."""
    mixed = [page for page in pages if not show_one_design(page.faces)]
    on_mixed = looks(_faces(mixed))
    plain = [page for page in pages if show_one_design(page.faces) and not looks(page.faces) & on_mixed]
    sequence = [min(looks(page.faces)) if len(looks(page.faces)) == 1 else -page.number for page in pages]
    returns = Counter(look for before, look in pairwise([None, *sequence]) if look != before)
    labelled = [page for page in plain if page.says_backs or say_back(page.faces)]
    if labelled and len(labelled) < len(pages):
        return labelled, []
    look, times = returns.most_common(1)[0]
    recurring = [page for page in plain if looks(page.faces) == {look}]
    if times > 1 and recurring and sum(count == times for count in returns.values()) == 1:
        others = _faces([page for page in pages if page.number not in _numbers(recurring)])
        return ([], recurring) if resemble_fronts(_faces(recurring), others) else (recurring, [])
    if not mixed:
        return [], _odd_one_out(pages)
    capacity = max(len(page.faces) for page in pages)
    sure: list[CardPage] = []
    unsure: list[CardPage] = []
    for before, page in zip([None, *pages], pages, strict=False):
        if page.number not in _numbers(plain):
            continue
        after_the_last = before is not None and len(before.faces) < capacity
        resembles = resemble_fronts(page.faces, _faces(mixed))
        if len(page.faces) == capacity or (len(page.faces) > 1 and after_the_last):
            (unsure if resembles and not after_the_last else sure).append(page)
        elif not resembles and (after_the_last or before is None or are_two_kinds(_faces(mixed), page.faces)):
            unsure.append(page)
    # Several pages that each repeat one card, drawn like the rest, are a deck with high counts.
    return ([], []) if len(unsure) > 1 and not sure and len(unsure) != len(mixed) else (sure, unsure)


def _odd_one_out(pages: Sequence[CardPage]) -> list[CardPage]:
    """Where every page shows one design: the last page or the first, if it is unlike all the others."""
    for page, others in ((pages[-1], pages[:-1]), (pages[0], pages[1:])):
        if others and not looks(page.faces) & looks(_faces(others)):
            two_full_pages = len(pages) == 2 and len(page.faces) == len(others[0].faces) > 1
            unlike = len(pages) == 2 and not resemble_fronts(page.faces, _faces(others))
            if two_full_pages or unlike or are_two_kinds(_faces(others), page.faces):
                return [page]
    return []


def _with_nearest_backs(fronts: Sequence[CardPage], backs: Sequence[CardPage]) -> PagePairs:
    """Each page of fronts with the next page of backs, or with the one before it if the file starts with backs."""
    backs = sorted(backs, key=lambda page: page.number)
    lead = backs[0].number < fronts[0].number and backs[-1].number < fronts[-1].number
    couples = []
    for page in fronts:
        earlier, later = [b for b in backs if b.number < page.number], [b for b in backs if b.number > page.number]
        if (lead or not later) and (lead or len(looks(_faces(backs))) == 1 or len(backs) == 1):
            couples.append((page, earlier[-1]))
        elif later:
            couples.append((page, later[0]))
        else:
            couples.append((page, page._replace(faces=())))
    return couples


def _with_shared_backs(couples: PagePairs, flip: str | None) -> FoundBacks:
    """A page of one design is the back of every card that it serves, wherever they lie."""
    reading = read_as_duplex(couples, flip)
    common = {fronts.number: backs.faces[0] for fronts, backs in couples if show_one_design(backs.faces)}
    pairs = []
    for pair in reading.pairs:
        back = pair.back or common.get(pair.front.page)
        fits = back and back.box.size.upright() == pair.front.box.size.upright()
        pairs.append(pair._replace(back=back) if fits else pair)
    numbers = [backs.number for _, backs in couples if backs.faces]
    return FoundBacks(pairs, [f"Backs are on {name_pages(numbers)}."] * bool(numbers), [])
