"""Lays out the guide's words and sketches on a page."""

from collections import Counter
from collections.abc import Sequence

from generator.composing.printouts import Printout
from generator.guide import files, steps
from generator.guide.sketches import FRAME, Sketcher
from generator.guide.style import GuideBand, GuideStyle, overlaid, stacked
from generator.proofing.proof import Proof
from generator.reprints.changes import Changes
from generator.scene import Box, Group, Matrix, Page, Path, Shape, Stroke
from generator.text import Frame, Span
from generator.units import PAPERS, POINT

_MARGIN = 14.0
_GUTTER = 7.0
_SCALES = (1, 0.9, 0.8, 0.7)
"""Tried in turn, to keep to one page. The last leaves the smallest type at 6.6 pt."""
_LONG_GUIDE_SCALE = 0.85
"""For a guide that takes several pages even in the smallest type."""
_MOST_GAP = 6.0
"""Room to spare is shared out between the sections, up to this much each."""
_LONGEST_TITLE = 120
_MOST_LINES = 6
"""An item of a list with more lines than this is set across the page, where it can break."""


def guide_page(proof: Proof, printouts: Sequence[Printout], changes: Changes | None) -> list[Page]:
    """One upright page. It takes more only when a list is too long for one even in small type."""
    paper = proof.press.paper.upright()
    zoom = min(paper.width / PAPERS["a4"].width, paper.height / PAPERS["letter"].height)
    margin = _MARGIN * zoom
    width, height = paper.width - 2 * margin, paper.height - 2 * margin
    style = GuideStyle(proof.renderer)
    full_height = 0.0
    for shrink in (*_SCALES, _LONG_GUIDE_SCALE):
        scale = zoom * shrink
        # Smaller type also takes fewer lines, but never by more than its own scale: skip what cannot fit.
        if full_height * shrink**2 > height and shrink != _LONG_GUIDE_SCALE:
            continue
        sections = _Guide(proof, style, width / scale, scale).sections(printouts, changes)
        used = sum(band.height for section in sections for band in section) * scale
        full_height = full_height or used
        if used <= height:
            break
    gap = GuideBand((), min(_MOST_GAP, max(0, height - used) / scale / len(sections)))
    first, *rest = map(
        stacked, _paginated([band for section in sections for band in (*section, gap)][:-1], height / scale)
    )
    pages = [first]
    for number, page in enumerate(rest, 2):
        words = proof.game.say("Print guide, page {number} of {total}", number=number, total=len(rest) + 1)
        pages.append(overlaid(style.text([Span(words, style.label)], width / scale).at(0, -7), page))
    place = Matrix.translation(margin, margin) @ Matrix.scaling(scale)
    return [Page(paper, Group(page.nodes, place)) for page in pages]


def _paginated(bands: Sequence[GuideBand], height: float) -> list[list[GuideBand]]:
    pages: list[list[GuideBand]] = [[]]
    used = 0.0
    for band in bands:
        if pages[-1] and used + band.height > height + 1e-6:
            pages.append([])
            used = 0
        pages[-1].append(band)
        used += band.height
    return pages


class _Guide:
    def __init__(self, proof: Proof, style: GuideStyle, width: float, scale: float) -> None:
        self._game, self._press = proof.game, proof.press
        self._style, self._width, self._scale = style, width, scale

    def sections(self, printouts: Sequence[Printout], changes: Changes | None) -> list[list[GuideBand]]:
        game, press, style = self._game, self._press, self._style
        runs = [files.print_run(game, press, printout) for printout in printouts]
        removals = changes.remove if changes else ()
        needs = [[Span(need, style.body)] for need in steps.things_needed(game, press, printouts, changes)]
        lines = (steps.removal_line(game, removal) for removal in removals)
        remove = [[Span(f"{what}  ", style.bold), Span(why, style.small)] for what, why in lines]
        notes = [[Span(steps.note_line(game, note), style.body)] for note in (changes.remarks if changes else ())]
        nothing = [style.text([Span(game.say("There is nothing to print."), style.body)], self._width)]
        sections = [
            (game.say("Gather"), self._checklist(needs)),
            (game.say("Print"), [*self._table(runs), *self._settings(printouts)] if runs else nothing),
            (game.say("Make"), [*self._steps(printouts), *self._remarks(printouts)]),
            (game.say("Take these out of your copy"), self._checklist(remove)),
            (game.say("Check"), self._checklist(notes)),
        ]
        found = [[self._title_block(runs, changes)]]
        for number, (title, (first, *rest)) in enumerate((each for each in sections if each[1]), 1):
            found.append([stacked([self._heading(number, title), first]), *rest])
        return found

    def _title_block(self, runs: Sequence[files.PrintRun], changes: Changes | None) -> GuideBand:
        game, style, width = self._game, self._style, self._width
        words = [game.say("Reprint guide") if changes and not changes.base else game.say("Print guide")]
        if not runs or any(run.stock != "shop" for run in runs):
            words.append(files.paper_name(game, self._press))
        if changes and changes.base:
            words.append(game.say("Adds to {title}", title=_shortened(changes.base, 40)))
        if game.version:
            words.append(game.say("Version {version}", version=_shortened(game.version, 30)))
        totals: Counter[files.Stock] = Counter()
        for run in runs:
            totals[run.stock] += run.sheets
        totals.pop("shop", None)
        room = width - 27 * len(totals)
        title = [Span(_shortened(game.title, _LONGEST_TITLE), style.heading._replace(size=28 * POINT))]
        fitted = style.typesetter.fit(
            title, Frame(Box(0, 5, room - 3, 13), 7 * POINT, valign="middle", line_height=1.05), []
        )
        parts = [style.text([Span("  ·  ".join(words), style.label)], room), GuideBand((fitted,), 19)]
        for index, (stock, sheets) in enumerate(totals.items()):
            parts.append(self._total(stock, sheets).at(room + 27 * index + 4))
        return stacked([overlaid(*parts, below=1.5), style.line(width, 0.6, style.accent)])

    def _total(self, stock: files.Stock, sheets: int) -> GuideBand:
        """A pile of paper, with how many sheets of this stock to fetch."""
        style = self._style
        leaf = Path.through([(7, 1), (14.5, 1), (17, 3.5), (17, 13), (7, 13)], closed=True)
        under = Path.through([(8.2, 13), (8.2, 14), (18.2, 14), (18.2, 4.5), (17, 4.5)])
        edge = Stroke(style.accent, 0.3, join="round")
        pile = Shape(leaf, None if stock == "plain" else style.tint, edge), Shape(under, stroke=edge)
        figure = [Span(str(sheets), style.bold._replace(size=15 * POINT, fill=style.accent))]
        count = style.typesetter.fit(figure, Frame(Box(7.7, 3, 8.6, 9), 1, "middle", "middle"), [])
        name = style.text([Span(files.stock_name(self._game, self._press, stock)[0], style.small)], 25, "middle")
        return overlaid(GuideBand((*pile, count), 14), name.at(0, 14.7))

    def _heading(self, number: int, title: str) -> GuideBand:
        style, disc = self._style, Box(0, 0, 6.6, 6.6)
        ring = Shape(Path.rectangle(disc.grown(-0.2), 3.3), style.tint, Stroke(style.accent, 0.3))
        figure = style.typesetter.fit(
            [Span(str(number), style.bold._replace(fill=style.accent))], Frame(disc, 1, "middle", "middle"), []
        )
        words = style.typesetter.fit(
            [Span(title, style.heading)], Frame(Box(9, 0, self._width - 9, 6.6), 2, valign="middle"), []
        )
        return GuideBand((ring, figure, words), 8.6).at(0, 5.5)

    def _table(self, runs: Sequence[files.PrintRun]) -> list[GuideBand]:
        game, style = self._game, self._style
        heads = game.say("File"), game.say("Sheets"), game.say("Stock"), game.say("Sides")
        rows = [self._row([[Span(head, style.label)] for head in heads])]
        for run in runs:
            stock, weight = files.stock_name(game, self._press, run.stock)
            cells = [
                [Span(f"{run.name}  ", style.bold), Span(_shortened(run.holds, 60), style.small)],
                [Span(str(run.sheets), style.bold)],
                [Span(f"{stock}  ", style.body), Span(weight, style.small)],
                [Span(run.sides, style.body)],
            ]
            rows.append(self._row(cells))
        return [stacked(rows[:2]), *rows[2:]]

    def _row(self, cells: Sequence[Sequence[Span]]) -> GuideBand:
        style, width = self._style, self._width
        name, sheets, stock, sides = cells
        row = overlaid(
            style.text(name, 0.33 * width),
            style.text(sheets, 0.085 * width, "end").at(0.32 * width),
            style.text(stock, 0.25 * width).at(0.43 * width),
            style.text(sides, 0.31 * width).at(0.69 * width),
            below=1,
        )
        return stacked([row.at(0, 1), style.line(width)])

    def _settings(self, printouts: Sequence[Printout]) -> list[GuideBand]:
        style = self._style
        first, *rest = files.printer_settings(self._game, self._press, printouts)
        column = (self._width - 2 * _GUTTER) / 3
        words = style.text([Span(f"{first} ", style.bold), Span(" ".join(rest), style.body)], 2 * column + _GUTTER)
        return [overlaid(words, self._ruler(column).at(2 * (column + _GUTTER))).at(0, 3)]

    def _ruler(self, room: float) -> GuideBand:
        """True to size however the rest of the page is scaled."""
        style, step = self._style, 1 / self._scale
        length = min(50, int(room * self._scale / 10) * 10)
        if not length:
            return GuideBand((), 0)
        marks = range(length + 1)
        ticks = (Path.through([(x * step, 4), (x * step, 3 if x % 5 else 2.2 if x % 10 else 1)]) for x in marks)
        bar = Shape(Path.joined([Path.through([(0, 4), (length * step, 4)]), *ticks]), stroke=Stroke(style.ink, 0.15))
        words = self._game.say("At actual size, this is {length} mm long.", length=length)
        return stacked([GuideBand((bar,), 5), style.text([Span(words, style.small)], room)])

    def _steps(self, printouts: Sequence[Printout]) -> list[GuideBand]:
        style, printout = self._style, steps.main_printout(printouts)
        if not printout:
            return []
        sketcher = Sketcher(
            style, files.plates_of(printout), sideways=self._press.flips_sideways, base=steps.has_base(printout)
        )
        column = (self._width - 2 * _GUTTER) / 3
        panels = []
        for index, (sketch, title, text) in enumerate(steps.making_steps(self._game, self._press, printout)):
            frame = Shape(Path.rectangle(Box(0, 0, column, FRAME), 2), stroke=Stroke(style.rule, 0.15))
            drawing = Group((sketcher.draw(sketch),), Matrix.translation(column / 2, FRAME / 2))
            words = stacked(
                [
                    style.text([Span(title, style.bold._replace(fill=style.accent))], column),
                    style.text([Span(text, style.body)], column),
                ]
            )
            panels.append(stacked([GuideBand((frame, drawing), FRAME + 1.5), words]).at(index * (column + _GUTTER)))
        return [overlaid(*panels, below=1.5)]

    def _remarks(self, printouts: Sequence[Printout]) -> list[GuideBand]:
        style = self._style
        bands = []
        for names, text in steps.file_remarks(self._game, self._press, printouts):
            first, *rest = style.lines([Span(f"{names}  ", style.bold), Span(text, style.body)], self._width)
            bands += [first.at(0, 1), *rest]
        return bands

    def _checklist(self, items: Sequence[Sequence[Span]]) -> list[GuideBand]:
        """In two columns, read across. Words stay beside their box, whichever way they run."""
        style, column = self._style, (self._width - _GUTTER) / 2
        box = GuideBand((Shape(Path.rectangle(Box(0.15, 0.5, 3.6, 3.6), 0.6), stroke=Stroke(style.accent, 0.25)),), 0)
        cells = [style.lines(item, column - 6, "left") for item in items]
        if any(len(lines) > _MOST_LINES for lines in cells):
            wide = (style.lines(item, self._width - 6, "left") for item in items)
            return [
                line.at(6) if index else overlaid(box, line.at(6)) for lines in wide for index, line in enumerate(lines)
            ]
        ticked = [overlaid(box, stacked(lines).at(6), below=1.2) for lines in cells]
        pairs = (ticked[start : start + 2] for start in range(0, len(ticked), 2))
        return [overlaid(*(cell.at(index * (column + _GUTTER)) for index, cell in enumerate(pair))) for pair in pairs]


def _shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
