"""Pages in, a whole PDF out: its page tree, bookmarks, links and what it asks of viewers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from generator.choices import Flip
from generator.export.pdf.form import Form
from generator.export.pdf.objects import Entries, Entry, Objects, numbers, ref, resources, text_string
from generator.export.pdf.paint import Painter
from generator.scene import Box, Page
from generator.units import POINT
from generator.version import VERSION

_DUPLEX = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}

Destination = Callable[[int, float], Entry]


def write_pdf(pages: Sequence[Page], *, title: str, language: str = "en", flip: Flip | None = None) -> bytes:
    """The same pages always give the same bytes. `flip` presets the print dialogue for two-sided printing."""
    objects = Objects()
    painter = Painter(objects, (page.scene for page in pages))
    form = Form(objects)
    tree = objects.reserve()
    leaves = [objects.reserve() for _ in pages]

    def destination(index: int, y: float) -> Entry:
        return [ref(leaves[index]), "/XYZ", "null", (pages[index].size.height - y) / POINT, "null"]

    for leaf, page in zip(leaves, pages, strict=True):
        to_points = f"{1 / POINT:.8f} 0 0 {-1 / POINT:.8f} 0 {page.size.height / POINT:.4f} cm\n"
        content = to_points + painter.paint(page.scene)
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
            "Contents": ref(objects.stream({}, content.encode())),
            "Resources": resources(content),
            "Annots": [*links, *widgets] or None,
        }
        objects.fill(leaf, entries)
    objects.fill(tree, {"Type": "/Pages", "Kids": [ref(leaf) for leaf in leaves], "Count": len(leaves)})
    painter.embed_fonts()
    catalog: Entries = {
        "Type": "/Catalog",
        "Pages": ref(tree),
        "Outlines": _outline(pages, destination, objects),
        "AcroForm": form.entries(),
        "Lang": text_string(language),
        "ViewerPreferences": {"PrintScaling": "/None", "DisplayDocTitle": True, "Duplex": flip and _DUPLEX[flip]},
    }
    return objects.finish(catalog, {"Title": text_string(title), "Creator": text_string(f"printplay {VERSION}")})


def _rect(box: Box, page: Page) -> str:
    sides = box.x, page.size.height - box.bottom, box.right, page.size.height - box.y
    return f"[{numbers(round(side / POINT, 4) for side in sides)}]"


@dataclass
class _Branch:
    number: int
    level: int
    entries: Entries
    children: list["_Branch"] = field(default_factory=list)


def _outline(pages: Sequence[Page], destination: Destination, objects: Objects) -> str | None:
    if not any(page.bookmarks for page in pages):
        return None
    trail = [_Branch(objects.reserve(), -1, {"Type": "/Outlines"})]
    for index, page in enumerate(pages):
        for title, level, y in page.bookmarks:
            while trail[-1].level >= level:
                trail.pop()
            branch = _Branch(objects.reserve(), level, {"Title": text_string(title), "Dest": destination(index, y)})
            trail[-1].children.append(branch)
            trail.append(branch)
    _link(trail[0], objects)
    return ref(trail[0].number)


def _link(branch: _Branch, objects: Objects) -> int:
    """Write a branch and all under it, and return how many entries it holds."""
    objects.fill(branch.number, branch.entries)
    if not branch.children:
        return 0
    refs = [None, *(ref(child.number) for child in branch.children), None]
    for child, before, after in zip(branch.children, refs, refs[2:], strict=False):
        objects.fill(child.number, {"Parent": ref(branch.number), "Prev": before, "Next": after})
    count = sum(1 + _link(child, objects) for child in branch.children)
    objects.fill(branch.number, {"First": refs[1], "Last": refs[-2], "Count": count})
    return count
