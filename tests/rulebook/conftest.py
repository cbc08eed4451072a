"""Typesets Markdown in a small game, and reads the real PDF back."""

from functools import cached_property
from itertools import count

import pypdfium2
import pytest

from generator.export.pdf import write_pdf
from generator.faces import FaceRenderer
from generator.game import read
from generator.rulebook import typeset
from generator.units import PAPERS, POINT, Size

GAME = """\
format = 1
title = "Duel"
version = "0.1"
players = "2"
credits = ["Designed in a shed.", "Drawn in a *field*."]

[rules]
source = "rules.md"

[decks.spells]
front = "face.svg"
back = "back.svg"

[[decks.spells.cards]]
name = "Spark"
count = 3
colour = "#ff0000"
text = "Salt & Iron, HP < 3, <target>, *x*, {{ 7*7 }} | [a](b) `c` {nope} &amp;"

[[decks.spells.cards]]
name = "Witch’s Frost"
count = 4
colour = "#0000ff"
text = "Pay **one** {ember}."

[theme]
"""
FILES = {
    # The green bleed must never show in a figure.
    "templates/face.svg": """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
        <rect x="-9" y="-9" width="90" height="110" fill="#00ff00"/>
        <rect x="-.5" y="-.5" width="64.5" height="89.9" fill="{{ card.colour }}"/></svg>""",
    "templates/back.svg": """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
        <rect width="63.5" height="88.9" fill="#00ffff"/></svg>""",
    "icons/ember.svg": """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
        <rect width="1" height="1" fill="#ff00ff"/></svg>""",
}


class Book:
    def __init__(self, pages, problems):
        self.pages = pages
        self.problems = problems

    @cached_property
    def data(self):
        return write_pdf(self.pages, title="Rules")

    @cached_property
    def texts(self):
        with pypdfium2.PdfDocument(self.data) as pdf:
            return [page.get_textpage().get_text_range().replace("\r\n", "\n") for page in pdf]

    @property
    def words(self):
        return " ".join(" ".join(self.texts).split())

    @property
    def faults(self):
        return [(problem.code, problem.line) for problem in self.problems]

    def find(self, words):
        """The page, and the left and top in millimetres, of where the words first appear."""
        with pypdfium2.PdfDocument(self.data) as pdf:
            for number, page in enumerate(pdf):
                text = page.get_textpage()
                if found := text.search(words, match_case=True).get_next():
                    left, _, _, top = text.get_charbox(found[0], loose=True)
                    return number, left * POINT, (page.get_height() - top) * POINT
        raise AssertionError(f"{words!r} is not in the PDF")

    def patch(self, colour, page=0):
        """Left, top, right and bottom in millimetres of what is painted in exactly this colour, if anything."""
        from PIL import ImageChops

        with pypdfium2.PdfDocument(self.data) as pdf:
            bands = pdf[page].render(scale=2 * POINT).to_pil().convert("RGB").split()
        red, green, blue = (b.point([255 * (v == c) for v in range(256)]) for b, c in zip(bands, colour, strict=True))
        box = ImageChops.darker(ImageChops.darker(red, green), blue).getbbox()
        return box and tuple(edge / 2 for edge in box)


@pytest.fixture(scope="session")
def book_of():
    def make(target, paper=PAPERS["a4"], document="rules"):
        game = read(target)
        assert not game.problems
        problems = []
        renderer = FaceRenderer(game, Size(paper.width - 10, paper.height - 10))
        return Book(typeset(renderer, game.documents[document], paper, problems), problems)

    return make


@pytest.fixture(scope="session")
def book(tmp_path_factory, book_of):
    root, numbers = tmp_path_factory.mktemp("books"), count()

    def make(markdown, *, paper=PAPERS["a4"], toml="", files=None, document="rules"):
        folder = root / str(next(numbers))
        for name, content in {"game.toml": GAME + toml, "rules.md": markdown, **FILES, **(files or {})}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return book_of(folder, paper, document)

    return make
