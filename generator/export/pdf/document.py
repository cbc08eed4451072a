"""Writes a whole PDF: its page tree, bookmarks, links and what it asks of viewers."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO, NamedTuple

from generator.choices import Flip
from generator.export.pdf.file import PdfFile
from generator.export.pdf.form import Form
from generator.export.pdf.linking import Linker
from generator.export.pdf.objects import Entries, Entry, Objects, pdf_numbers, ref, text_string
from generator.export.pdf.paint import Painter, Placement
from generator.scene import Box, Group, Page
from generator.units import POINT
from generator.version import VERSION

_DUPLEX = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge", None: "/Simplex"}

Destination = Callable[[int, float], Entry]


class PaintedPage(NamedTuple):
    """A page without its scene, and the key of the operators that draw it."""

    page: Page
    operators: int


def paint_page(page: Page, painter: Painter, under: Sequence[Placement] = ()) -> PaintedPage:
    return PaintedPage(page._replace(scene=Group(())), painter.operators(page.scene, Box(0, 0, *page.size), under))


def write_pdf(pages: Sequence[Page], *, title: str, language: str = "en", flip: Flip | None = None) -> bytes:
    """A small PDF, in memory."""
    objects = Objects()
    painter = Painter(objects)
    painted = [paint_page(page, painter) for page in pages]
    # The writer is left in a reference cycle. Closing its output frees the bytes without waiting for a collection.
    with io.BytesIO() as output:
        stream_pdf(output, painted, objects, title=title, language=language, flip=flip)
        return output.getvalue()


def stream_pdf(
    output: BinaryIO,
    painted: Sequence[PaintedPage],
    objects: Objects,
    *,
    title: str,
    language: str = "en",
    flip: Flip | None = None,
    simplex: bool = False,
) -> None:
    """The same pages always give the same bytes. Each picture is fetched when it is written, and then let go.

    `flip` presets the print dialogue for two-sided printing, and `simplex` for one-sided.
    """
    file, pages = PdfFile(output), [each.page for each in painted]
    linker, form = Linker(objects, file, (each.operators for each in painted)), Form(objects)
    tree = file.reserve()
    leaves = [file.reserve() for _ in pages]

    def destination(index: int, y: float) -> Entry:
        return [ref(leaves[index]), "/XYZ", "null", (pages[index].size.height - y) / POINT, "null"]

    for leaf, (page, operators) in zip(leaves, painted, strict=True):
        to_points = f"{1 / POINT:.8f} 0 0 {-1 / POINT:.8f} 0 {page.size.height / POINT:.4f} cm\n"
        content, resources = linker.content(operators)
        widgets = [form.widget(field, _rect(field.box, page), leaf) for field in page.fields]
        links: list[Entry] = [
            {"Subtype": "/Link", "Rect": _rect(box, page), "Border": "[0 0 0]", "Dest": destination(target, y)}
            for box, target, y in page.links
        ]
        entries: Entries = {
            "Type": "/Page",
            "Parent": ref(tree),
            "MediaBox": _rect(Box(0, 0, *page.size), page),
            "TrimBox": _rect(page.trim, page) if page.trim else None,
            "Contents": ref(file.write({}, (to_points + content).encode())),
            "Annots": [*links, *widgets] or None,
        }
        file.write({**linker.linked(entries), "Resources": resources}, number=leaf)
    file.write({"Type": "/Pages", "Kids": [ref(leaf) for leaf in leaves], "Count": len(leaves)}, number=tree)
    linker.embed_fonts()
    catalog: Entries = {
        "Type": "/Catalog",
        "Pages": ref(tree),
        "Outlines": _outline(pages, destination, file),
        "PageLabels": _labels(pages),
        "AcroForm": form.entries(),
        "Lang": text_string(language),
        "ViewerPreferences": {
            "PrintScaling": "/None",
            "DisplayDocTitle": True,
            "Duplex": _DUPLEX[flip] if flip or simplex else None,
        },
    }
    info = {"Title": text_string(title), "Creator": text_string(f"printplay {VERSION}")}
    file.finish(file.write(linker.linked(catalog)), file.write(info))


def _labels(pages: Sequence[Page]) -> Entries | None:
    labels: list[Entry] = []
    for index, page in enumerate(pages):
        labels += index, {"P": text_string(page.label or str(index + 1))}
    return {"Nums": labels} if any(page.label for page in pages) else None


def _rect(box: Box, page: Page) -> str:
    sides = box.x, page.size.height - box.bottom, box.right, page.size.height - box.y
    return f"[{pdf_numbers(round(side / POINT, 4) for side in sides)}]"


@dataclass
class _Branch:
    number: int
    level: int
    entries: Entries
    children: list["_Branch"] = field(default_factory=list)


def _outline(pages: Sequence[Page], destination: Destination, file: PdfFile) -> str | None:
    if not any(page.bookmarks for page in pages):
        return None
    trail = [_Branch(file.reserve(), -1, {"Type": "/Outlines"})]
    for index, page in enumerate(pages):
        for title, level, y in page.bookmarks:
            while trail[-1].level >= level:
                trail.pop()
            branch = _Branch(file.reserve(), level, {"Title": text_string(title), "Dest": destination(index, y)})
            trail[-1].children.append(branch)
            trail.append(branch)
    _link(trail[0], file)
    return ref(trail[0].number)


def _link(branch: _Branch, file: PdfFile) -> int:
    """Write a branch and all under it, and return how many entries it holds."""
    refs = [None, *(ref(child.number) for child in branch.children), None]
    for child, before, after in zip(branch.children, refs, refs[2:], strict=False):
        child.entries = {**child.entries, "Parent": ref(branch.number), "Prev": before, "Next": after}
    count = sum(1 + _link(child, file) for child in branch.children)
    file.write({**branch.entries, "First": refs[1], "Last": refs[-2], "Count": count or None}, number=branch.number)
    return count
