"""Lays out and writes each PDF, and says how to print it."""

from collections.abc import Sequence, Set
from typing import BinaryIO, NamedTuple

from generator.choices import Flip
from generator.composing.selection import Selection
from generator.composing.sheets import Sheets, make_sheets
from generator.export.pdf import Objects, PaintedPage, Painter, paint_page, stream_pdf
from generator.game.model import Component, Game
from generator.problems import refusal_as_game_error
from generator.proofing.proof import Proof
from generator.scene import Box, Page


class Printout(NamedTuple):
    """One PDF before it is written. `flip` is None if it is one-sided, and `sheets` if it is a document."""

    name: str
    pages: Sequence[PaintedPage]
    flip: Flip | None = None
    sheets: Sheets | None = None
    booklet: bool = False

    @property
    def stem(self) -> str:
        return self.name.removesuffix(".pdf")

    @property
    def is_cut(self) -> bool:
        """Not if every piece is a whole page."""
        plates = self.sheets.imposition.plates if self.sheets else ()
        return any(
            slot.piece.cut != "none" and (plate.trim or not slot.box.grown(1).contains(Box(0, 0, *plate.size)))
            for plate in plates
            for slot in plate.slots
        )

    @property
    def advice(self) -> str:
        if not self.sheets:
            return "two-sided, flip on the short edge, fold in half" if self.booklet else "plain paper"
        plates, unfolded = self.sheets.imposition
        if any(plate.trim for plate in plates):
            return "one face a page, for a print shop"
        if not self.flip:
            how = "one-sided, fold and glue" if any(plate.fold for plate in plates) else "one-sided"
        elif len(plates) > 2 and not plates[1].reverse:
            how = f"pages 1-{len(plates) // 2}, then the rest on their backs, flipped on the {self.flip} edge"
        else:
            how = f"two-sided, flip on the {self.flip} edge"
        if self.is_cut:
            how += ", cut out"
        if any(component.standee for component in self.sheets.components):
            how += ", fold and glue"
        if self.sheets.saving:
            how += f" ({self.sheets.saving})"
        return f"{how} ({unfolded} is too big to fold, so this is duplex)" if unfolded else how


class PrintoutComposer:
    """Lays out and writes the PDFs of one proof, whose faces and documents have been painted."""

    def __init__(self, proof: Proof) -> None:
        self._proof = proof
        self.objects = Objects()
        for drawn in (*(design.drawn for design in proof.designs), *proof.documents.values()):
            self.objects.by_key.update(drawn.objects)
        self._painter = Painter(self.objects)

    def of_selection(self, selection: Selection, common_backs: Set[Component]) -> list[Printout]:
        proof, printouts = self._proof, []
        for stem, designs in selection.designs.items():
            sheets = make_sheets(proof, designs, common_backs, self._painter)
            flip = proof.press.flip if sheets.imposition.two_sided else None
            printouts.append(Printout(f"{stem}.pdf", sheets.pages, flip, sheets))
        for name in selection.documents:
            booklet = proof.press.booklet and name == "rules"
            pages = proof.documents[name].pages
            printouts.append(Printout(f"{name}.pdf", pages, "short" if booklet else None, booklet=booklet))
        return printouts

    def of_pages(self, name: str, pages: list[Page]) -> Printout:
        """For pages of the program's own."""
        settings = self._proof.settings
        pages = in_chosen_ink(pages, low=settings.low_ink, grey=settings.grey)
        return Printout(name, [paint_page(page, self._painter) for page in pages])

    def write(self, printout: Printout, file: BinaryIO) -> None:
        game = self._proof.game
        title, simplex = _title(game, printout), printout.sheets is not None
        # Backs that follow all their fronts are fed by hand, and a printer that turned each sheet would spoil them.
        flip = None if printout.sheets and self._proof.press.backs != "interleaved" else printout.flip
        with refusal_as_game_error():  # a picture's file is read again here
            stream_pdf(
                file, printout.pages, self.objects, title=title, language=game.language, flip=flip, simplex=simplex
            )


def _title(game: Game, printout: Printout) -> str:
    """What a viewer shows in place of the file's name."""
    stem = printout.stem
    if not game.translation.original:
        return f"{game.title}: {stem.replace('-', ' ')}"
    fixed = {
        "cards": game.say("Cards"),
        "tokens": game.say("Tokens"),
        "rules": game.say("Rules"),
        "reference": game.say("Reference"),
        "print-guide": game.say("Print guide"),
    }
    return f"{game.title}: {fixed.get(stem) or game.components[stem].title}"


def in_chosen_ink(pages: list[Page], *, low: bool, grey: bool) -> list[Page]:
    """The pages in the ink that was asked for."""
    if not low and not grey:
        return pages
    from generator.ink import grey_pages, low_ink_page

    pages = list(map(low_ink_page, pages)) if low else pages
    return grey_pages(pages) if grey else pages
