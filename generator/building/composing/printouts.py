"""A proof and a selection in; the pages of each PDF, and how to print it, out."""

from collections.abc import Set
from typing import NamedTuple

from generator.building.composing.sheets import Sheets, make_sheets
from generator.building.options import Options
from generator.building.proof import Proof
from generator.building.selection import Selection
from generator.choices import Flip
from generator.game.model import Component, Game
from generator.images.resampler import ImageResampler
from generator.scene import Page
from generator.scene.fields import form_fields


class Printout(NamedTuple):
    """One PDF before it is written. `flip` is None if it is one-sided, and `sheets` if it is a document."""

    name: str
    pages: list[Page]
    flip: Flip | None = None
    sheets: Sheets | None = None
    booklet: bool = False

    @property
    def stem(self) -> str:
        return self.name.removesuffix(".pdf")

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
        if any(slot.piece.cut != "none" for plate in plates for slot in plate.slots):
            how += ", cut out"
        return f"{how} ({unfolded} is too big to fold, so this is duplex)" if unfolded else how


def make_printouts(
    proof: Proof, selection: Selection, options: Options, common_backs: Set[Component]
) -> list[Printout]:
    printouts = []
    for stem, designs in selection.designs.items():
        sheets = make_sheets(proof, designs, common_backs, stamp=options.stamp)
        pages = sheets.pages
        if options.fillable:
            pages = [page._replace(fields=form_fields(page.scene)) for page in pages]
        printouts.append(
            Printout(f"{stem}.pdf", pages, proof.press.flip if sheets.imposition.two_sided else None, sheets)
        )
    for name in selection.documents:
        booklet = proof.press.booklet and name == "rules"
        printouts.append(Printout(f"{name}.pdf", proof.documents[name], "short" if booklet else None, booklet=booklet))
    return printouts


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


def as_pdf(printout: Printout, proof: Proof, options: Options) -> bytes:
    from generator.export.pdf import write_pdf

    pages = printout.pages
    if not printout.sheets:
        pages = inked(pages, proof.lab, low=options.low_ink, grey=options.grey)
    # Faces were drawn low in ink already, and looked through for pictures.
    elif options.grey or not proof.lab.unused:
        pages = inked(pages, proof.lab, low=False, grey=options.grey)
    return write_pdf(pages, title=_title(proof.game, printout), language=proof.game.language, flip=printout.flip)


def inked(pages: list[Page], lab: ImageResampler, *, low: bool, grey: bool) -> list[Page]:
    """The pages as they go into a PDF."""
    if low or grey:
        from generator.ink import grey_pages, low_ink_page

        pages = list(map(low_ink_page, pages)) if low else pages
        pages = grey_pages(pages) if grey else pages
    # Only now are pictures reduced, so that fingerprints and preflight go by the originals.
    return lab.pages(pages)
