"""Makes the SVG and DXF files that cut one PDF's pages."""

from itertools import groupby

from generator.composing.sheets import Sheets
from generator.export.cut import cut_paths, write_dxf, write_svg
from generator.impose import Plate, Press
from generator.scene import Path


def cut_files(stem: str, sheets: Sheets, press: Press) -> dict[str, bytes]:
    """A pair of files for each run of sheets that are cut alike, named for their pages. Sheets are cut face up."""
    if not press.cutter:
        return {}
    plates = enumerate(sheets.imposition.plates, 1)
    fronts = [(number, plate) for number, plate in plates if not plate.reverse and not plate.trim]
    files: dict[str, bytes] = {}
    for (outlines, folds), alike in groupby(fronts, key=lambda front: _lines(front[1], sheets)):
        pages = list(alike)
        (first, plate), (last, _) = pages[0], pages[-1]
        if outlines:
            paths = cut_paths(plate.size, outlines, folds)
            name = f"{stem}-cut-page-{first}" if first == last else f"{stem}-cut-pages-{first}-to-{last}"
            files |= {f"{name}.svg": write_svg(paths), f"{name}.dxf": write_dxf(paths)}
    return files


def _lines(plate: Plate, sheets: Sheets) -> tuple[list[Path], list[Path]]:
    """What to cut and what to score, on the page."""
    outlines, folds = [], []
    for slot in plate.slots:
        if slot.piece.cut != "none":
            face = sheets.face(slot)
            outlines.append(face.outline.transformed(slot.matrix))
            folds += [fold.transformed(slot.matrix) for fold in face.folds]
    return outlines, folds
