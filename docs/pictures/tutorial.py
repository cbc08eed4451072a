"""tutorial.md in; its steps carried out as a reader would, and pictures of what they print, out."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image, ImageOps

HERE = Path(__file__).parent
PAGE = HERE.parent / "tutorial.md"
TABLE = "#e9e4da"
# A block of code, and the file that the sentence before it ends by naming.
BLOCK = re.compile(r"(?:`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


class Step(NamedTuple):
    """A command that was run. `shown` is the output that the page promises, if it shows any."""

    command: str
    folder: Path
    status: int
    output: str
    shown: str | None


def follow(folder):
    """Saves and edits the files, and runs the commands, yielding after each command."""
    for name, language, body in BLOCK.findall(PAGE.read_text("utf-8")):
        if language == "sh":
            for command in body.splitlines():
                if command.startswith("cd "):
                    folder /= command.removeprefix("cd ")
                else:
                    yield _run(command, folder, None)
        elif language == "console":
            command, shown = body.removeprefix("$ ").split("\n", 1)
            yield _run(command, folder, shown)
        else:
            _edit(folder / name, language, body)


def _run(command, folder, shown):
    arguments = [sys.executable, "-m", "generator", *shlex.split(command.removeprefix("printplay "))]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    return Step(command, folder, done.returncode, done.stdout + done.stderr, shown)


def _edit(path, language, body):
    if language == "diff":
        old, new = ("\n".join(line[1:] for line in body.splitlines() if line[0] == mark) for mark in "-+")
        text = path.read_text("utf-8")
        if text.count(old) != 1:
            raise ValueError(f"{path.name} does not have {old!r} exactly once")
        body = text.replace(old, new)
    elif language == "toml":
        body = f"{path.read_text('utf-8')}\n{body}"
    path.parent.mkdir(exist_ok=True)
    path.write_text(body, "utf-8")


def _page(out, file, number, per_mm):
    sheet = pdfium.PdfDocument((out / file).read_bytes())[number - 1]
    return sheet.render(scale=per_mm * 25.4 / 72).to_pil().convert("RGB")


def _designs(out, per_mm=8):
    pieces = json.loads((out / "manifest.json").read_text("utf-8"))["pieces"]
    for piece in {piece["id"]: piece for piece in pieces if piece["side"] == "front"}.values():
        x, y, width, height = (length * per_mm for length in piece["box"])
        card = _page(out, piece["file"], piece["page"], per_mm).crop((x, y, x + width, y + height))
        yield ImageOps.crop(card, per_mm // 2)  # the cut marks reach a little way in


def _in_a_row(name, pictures, gap=32):
    pictures = list(pictures)
    width, height = pictures[0].size
    row = Image.new("RGB", ((width + gap) * len(pictures) + gap, height + 2 * gap), TABLE)
    for index, picture in enumerate(pictures):
        row.paste(picture, (gap + (width + gap) * index, gap))
    row.reduce(2).save(HERE / f"tutorial-{name}.jpg", quality=88, optimize=True)


def pictures(folder):
    """Remakes the page's pictures, working in `folder`, which must be new."""
    folder.mkdir(parents=True)
    builds = (step.folder / "output" / step.folder.name for step in follow(folder) if step.command == "printplay build")
    _in_a_row("first", _designs(next(builds)))
    _in_a_row("own", _designs(next(builds)))
    out = next(builds)
    _in_a_row("pages", (_page(out, *page, 4.5) for page in (("cards.pdf", 3), ("cards.pdf", 4), ("score.pdf", 1))))
