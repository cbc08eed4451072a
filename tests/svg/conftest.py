import io
from functools import cache

import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter

from generator.export.pdf import write_pdf
from generator.files import Files, Source
from generator.icons import Icons
from generator.scene import IDENTITY, Group, Page
from generator.svg import Resolver
from generator.text import Typesetter
from generator.units import Size


class Bench:
    """A game folder and a resolver. Faces are 100 units square, and `problems` are those of the last one."""

    def __init__(self, root):
        self.root = root
        self.files = Files(root)
        self.resolver = Resolver(self.files, Typesetter(self.files), Icons(self.files))
        self.template = Source(self.files.root / "templates/card.svg", "templates/card.svg")
        self.problems = []

    @staticmethod
    def svg(body):
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def document(self, text, size):
        self.problems = []
        return self.resolver.face(text, self.template, size, self.problems)

    def face(self, body, side=100):
        return self.document(self.svg(body), Size(side, side)).scene

    def leaves(self, node, matrix=IDENTITY):
        """Each shape, glyph run and image, with the matrix that leads from it to the face."""
        if not isinstance(node, Group):
            return [(node, matrix)]
        return [leaf for child in node.children for leaf in self.leaves(child, matrix @ node.transform)]

    def pdf(self, body, mm=100):
        return write_pdf([Page(Size(mm, mm), self.face(body, mm))], title="Test")

    def pixels(self, body, side=100, mm=100):
        """The face as its PDF shows it."""
        document = pypdfium2.PdfDocument(self.pdf(body, mm))
        page = document[0]
        picture = page.render(scale=(side - 0.01) / page.get_width()).to_pil().convert("RGB")
        document.close()
        return picture

    @staticmethod
    @cache
    def by_resvg(svg):
        png = resvg_py.svg_to_bytes(svg_string=svg, width=400, background="white", skip_system_fonts=True, dpi=96)
        return Image.open(io.BytesIO(bytes(png))).convert("RGB")

    @staticmethod
    def apart(one, other):
        """How many of 10,000 pixels differ: by more than PDFium's rounding at an edge, or slightly over an area."""
        red, green, blue = ImageChops.difference(one.reduce(4), other.reduce(4)).split()
        worst = ImageChops.lighter(ImageChops.lighter(red, green), blue)
        return sum(worst.histogram()[72:]) + sum(worst.filter(ImageFilter.MinFilter(3)).histogram()[10:])

    def differing(self, ours, theirs=None, mm=100):
        """Between our PDF and resvg's rendering: of the same drawing, or of `theirs`."""
        return self.apart(self.pixels(ours, 400, mm), self.by_resvg(self.svg(theirs or ours)))


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)
