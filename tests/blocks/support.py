"""Writing a game of one sheet, and finding things on its printed page."""

from ctypes import byref

from pypdfium2 import raw

from tests.support import HEAD, Printed, faults, svg, write

STAR = svg('<rect width="9" height="9" fill="#ff00ff"/>', "0 0 9 9")
MAGENTA = (255, 0, 255)


def sheet(folder, *blocks, size="150x100mm", front=None, back=None, view="0 0 150 100", keys="", after=""):
    """The first block's heading is on line 7, if there is at most one template and no more `keys`."""
    files = {"icons/star.svg": STAR} if any("star" in block or "stra" in block for block in blocks) else {}
    sides = {"front": front, "back": back}
    game = f'{HEAD}players = "2-5"\n[sheets.pad]\nsize = "{size}"\n{keys}'
    game += "".join(f'{side} = "{side}.svg"\n' for side, body in sides.items() if body) or "\n"
    files |= {f"templates/{side}.svg": svg(body, view) for side, body in sides.items() if body}
    game += "".join(f"[[sheets.pad.blocks]]\n{block}\n" for block in blocks)
    return write(folder, {"game.toml": game + after, **files})


def printed(folder, *blocks, options=None, **keys):
    return Printed(sheet(folder, *blocks, **keys), folder / "out", fillable=True, only=("pad",), **options or {})


def centre_of(pdf, words):
    """Of their first letter, in mm from the page's top left."""
    page = pdf.pdf("pad.pdf")[0]
    text = page.get_textpage()
    left, bottom, right, top = text.get_charbox(
        text.search(words, match_case=True, match_whole_word=len(words) < 6).get_next()[0]
    )
    return (left + right) / 2 * 25.4 / 72, (page.get_height() - (top + bottom) / 2) * 25.4 / 72


def widget_boxes(pdf):
    """The middle, width and height in mm of each place to tick or write."""
    page, rect, boxes = pdf.pdf("pad.pdf")[0], raw.FS_RECTF(), []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        raw.FPDFAnnot_GetRect(annotation, byref(rect))
        raw.FPDFPage_CloseAnnot(annotation)
        middle = (rect.left + rect.right) / 2, page.get_height() - (rect.top + rect.bottom) / 2
        boxes.append(tuple(each * 25.4 / 72 for each in (*middle, rect.right - rect.left, abs(rect.top - rect.bottom))))
    return boxes


def widgets(pdf):
    return [box[2:] for box in widget_boxes(pdf)]


def told(game):
    return [(problem.line, problem.message, problem.hint) for problem in faults(game)]
