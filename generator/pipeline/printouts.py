"""A proof and a selection in; the pages of each PDF, and how to print it, out."""

from typing import NamedTuple

from generator.choices import Flip
from generator.game.model import Game
from generator.pipeline.options import Options
from generator.pipeline.proof import Proof
from generator.pipeline.selection import Selection
from generator.pipeline.sheets import Sheets, make_sheets
from generator.scene import Page
from generator.scene.fields import form_fields
from generator.scene.fingerprint import Fingerprints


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
        plates, note = self.sheets.imposition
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
        return f"{how} ({note})" if note else how


def make_printouts(proof: Proof, selection: Selection, options: Options, fingerprints: Fingerprints) -> list[Printout]:
    printouts = []
    for stem, designs in selection.designs.items():
        sheets = make_sheets(proof, designs, fingerprints, stamp=options.stamp)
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


def pdf_title(game: Game, printout: Printout) -> str:
    """What a viewer shows in place of the file's name."""
    stem = printout.stem
    if not game.untranslated:
        return f"{game.title}: {stem.replace('-', ' ')}"
    fixed = {
        "cards": game.say("Cards"),
        "tokens": game.say("Tokens"),
        "rules": game.say("Rules"),
        "reference": game.say("Reference"),
        "print-guide": game.say("Print guide"),
    }
    return f"{game.title}: {fixed.get(stem) or game.components[stem].title}"
