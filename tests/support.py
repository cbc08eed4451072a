"""Writing small games, running the command on them, and reading their PDFs back."""

import json
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import pypdfium2 as pdfium

import generator
from generator import cli

MM = 72 / 25.4
HEAD = 'format = 1\ntitle = "Test"\n'


def svg(body, view="0 0 63.5 88.9"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">\n{body}\n</svg>'


def write(folder, files):
    """`files` maps relative names to text or bytes."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def toml_cards(cards, table="cards"):
    def entry(card):
        return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in card.items())

    return "".join(f"[[{table}]]\n{entry(card)}" for card in cards)


def one_deck(folder, cards, front=None, back=None, deck="", top="", files=None):
    """A game whose deck "main" has `cards`; `front` and `back` are the bodies of poker-sized templates."""
    files = dict(files or {})
    for side, body in (("front", front), ("back", back)):
        if body is not None:
            deck += f'\n{side} = "{side}.svg"'
            files[f"templates/{side}.svg"] = body if body.startswith("<svg") else svg(body)
    game = f'{HEAD}{top}\n[decks.main]\nsource = "cards.toml"\n{deck}\n'
    return write(folder, {"game.toml": game, "cards.toml": toml_cards(cards), **files})


def run(*arguments, cwd=None):
    """The command, in this process, which saves the half second that it takes to start."""
    words, status = ["printplay", *map(str, arguments)], 0
    with chdir(cwd or "."), redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        try:
            with patch("sys.argv", words):
                cli._run()
        except SystemExit as end:
            status = end.code
    return subprocess.CompletedProcess(words, status, out.getvalue(), err.getvalue())


def run_process(*arguments, cwd=None):
    """The command, in a process of its own."""
    command = [sys.executable, "-m", "generator", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)


def faults(game, **options):
    """The errors that `check` finds."""
    return [problem for problem in generator.check(game, generator.Options(**options)) if problem.severity == "error"]


class Printed:
    """A build's files, read back. Pages count from 1 and boxes are in mm from the top left, as in the manifest."""

    def __init__(self, game, out, **options):
        self.build = generator.build(game, out, generator.Options(**{"paper": "a4", **options}))
        self.out = Path(out)
        self.manifest = json.loads((self.out / "manifest.json").read_text("utf-8"))
        self.pieces = self.manifest["pieces"]
        self._documents, self._texts = {}, {}
        self._last_image = None, None

    def pdf(self, file="cards.pdf"):
        if file not in self._documents:
            self._documents[file] = pdfium.PdfDocument((self.out / file).read_bytes())
        return self._documents[file]

    def size(self, page=1, file="cards.pdf"):
        return tuple(side / MM for side in self.pdf(file)[page - 1].get_size())

    def text(self, page=1, box=None, file="cards.pdf"):
        if (page, file) not in self._texts:
            self._texts[page, file] = self.pdf(file)[page - 1].get_textpage()
        text = self._texts[page, file]
        if box is None:
            return " ".join(text.get_text_range().split())
        x, y, width, height = (length * MM for length in box)
        top = text.page.get_height() - y
        return " ".join(text.get_text_bounded(x, top - height, x + width, top).split())

    def text_on(self, piece):
        return self.text(piece["page"], piece["box"], piece["file"])

    def image(self, page=1, file="cards.pdf", per_mm=4):
        """The latest is kept, since the pieces of a page are usually cut out one after another."""
        if self._last_image[0] != (key := (page, file, per_mm)):
            bitmap = self.pdf(file)[page - 1].render(scale=per_mm / MM, rev_byteorder=True)
            self._last_image = key, bitmap.to_pil().convert("RGB")
        return self._last_image[1]

    def cut_out(self, piece, per_mm=4):
        """The piece as scissors would leave it, turned upright by the manifest's rotation."""
        x, y, width, height = (length * per_mm for length in piece["box"])
        page = self.image(piece["page"], piece["file"], per_mm)
        return page.crop((x, y, x + width, y + height)).rotate(piece["rotation"], expand=True)


def ink_box(image, colour, per_mm=4):
    """The box in mm around the pixels that are close to `colour`, or None if there are none."""
    from PIL import Image, ImageChops

    difference = ImageChops.difference(image, Image.new("RGB", image.size, colour)).split()
    worst = ImageChops.lighter(ImageChops.lighter(*difference[:2]), difference[2])
    box = worst.point(lambda value: 255 * (value < 100)).getbbox()
    return box and tuple(length / per_mm for length in (box[0], box[1], box[2] - box[0], box[3] - box[1]))
