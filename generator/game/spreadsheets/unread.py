"""Warns of what a workbook holds that is not read: pictures, comments, fills and unusual number formats."""

import re
from collections.abc import Iterator, Mapping, Sequence

from generator.game.spreadsheets.cells import Row, UnreadContent
from generator.game.spreadsheets.formatting import other_cells
from generator.problems import Place, Problem, quote, warning

PICTURE_HINT = "save the picture as a file in the game's folder, and type its path in the cell, such as art/imp.png"
_COLOUR_HEADING = re.compile("colou?r|farbe|couleur|kleur|цвет", re.IGNORECASE)


def unread_warnings(
    unread: Sequence[UnreadContent], header: Row, rows: Sequence[Row], printed: Mapping[int, bool]
) -> Iterator[Problem]:
    """One for each kind. `printed` has each column that is not private, and whether its number format matters."""
    lines = {row.line for row in rows}
    colours = (at for at in printed if _COLOUR_HEADING.search(str(header.at(at))))
    blank_colours = {at for at in colours if all(row.at(at) == "" for row in rows)}
    found: dict[str, list[UnreadContent]] = {}
    for each in sorted(unread):
        if each.kind in ("picture", "conditional-strike"):
            is_private = header.at(each.column) != "" and each.column not in printed and each.line == each.last_line
            matters = each.last_line > header.line and not is_private
        elif each.kind == "fill":
            matters = each.line in lines and each.column in blank_colours
        else:
            matters = each.line in lines and (
                printed.get(each.column) or (each.kind == "comment" and each.column in printed)
            )
        if matters:
            found.setdefault(each.kind, []).append(each)
    for kind, alike in found.items():
        places = [Place(header.file, max(it.line, header.line + 1), it.column + 1, header.sheet) for it in alike]
        place, others = places[0], other_cells(list(dict.fromkeys(places)))
        if kind == "picture":
            yield warning(
                "unread-picture", f"a picture or drawing in the workbook is not read{others}", place, hint=PICTURE_HINT
            )
        elif kind == "comment":
            hint = "put it in a cell if it is to be printed, or in a column headed #Notes if not"
            yield warning("unread-comment", f"a comment on a cell is not printed{others}", place, hint=hint)
        elif kind == "fill":
            hint = 'type the colour in the cell, such as "teal" or "#1a6b4f"'
            yield warning("cell-format", f"the colour that fills a cell is not read{others}", place, hint=hint)
        elif kind == "number-format":
            message = (
                f"the number format {quote(alike[0].detail)} cannot be followed, so the plain value is printed{others}"
            )
            yield warning("number-format", message, place, hint="choose a simpler format, or type the cell as text")
        else:
            message = "conditional formatting may strike out cells, which are printed all the same"
            yield warning("struck-text", message, place, hint="give a card a count of 0 to keep it out of the print")
