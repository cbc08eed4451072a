"""How many SVG files print as their reference pictures show: `python -m benchmarks.svg_fidelity FOLDER`.

FOLDER holds square drawings, each beside a PNG of the same name, as in resvg's test suite. docs/svg.md has the figures.
"""

import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageChops

import generator

GAME = 'format = 1\ntitle = "Case"\n[decks.case]\nsize = "100x100mm"\nfront = "front.svg"\ncards = [{ name = "A" }]\n'
FRONT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><image href="case.svg" width="1" height="1"/></svg>'
ABOUT_THE_DRAWING = {"svg-fallback", "unsupported-svg"}
RENDERED, COMPARED = 600, 100
LEVELS, MOST_DIFFERING = 40, 0.01


def verdict(case, folder):
    """Right, or else whether the build said that something is amiss."""
    (folder / "templates").mkdir()
    (folder / "templates/front.svg").write_text(FRONT)
    (folder / "game.toml").write_text(GAME)
    shutil.copy(case, folder / "case.svg")
    try:
        built = generator.build(folder, folder / "out", generator.Options(layout="single", only=("case",)))
    except generator.GameError:
        return "reported"
    page = pdfium.PdfDocument((folder / "out/cards.pdf").read_bytes())[0]
    has_bitmap = any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    is_vector = not has_bitmap or b"<image" in case.read_bytes()
    printed = page.render(scale=RENDERED / page.get_width()).to_pil()
    if is_vector and differing_share(printed, Image.open(case.with_suffix(".png"))) <= MOST_DIFFERING:
        return "right"
    return "reported" if any(problem.code in ABOUT_THE_DRAWING for problem in built.problems) else "wrong"


def differing_share(one, other):
    red, green, blue = ImageChops.difference(reduced_on_white(one), reduced_on_white(other)).split()
    worst = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return sum(worst.histogram()[LEVELS + 1 :]) / COMPARED**2


def reduced_on_white(picture):
    paper = Image.new("RGBA", picture.size, "white")
    paper.alpha_composite(picture.convert("RGBA"))
    return paper.convert("RGB").resize((COMPARED, COMPARED), Image.Resampling.BOX)


def main(folders):
    cases = sorted(
        case for folder in folders for case in Path(folder).rglob("*.svg") if case.with_suffix(".png").exists()
    )
    if not cases:
        sys.exit("give a folder of SVG files, each beside a PNG of the same name")
    verdicts = Counter()
    for case in cases:
        with tempfile.TemporaryDirectory() as scratch:
            verdicts[found := verdict(case, Path(scratch))] += 1
        if found != "right":
            print(f"{found:8}  {case.name}")
    for name, words in (("right", "right"), ("reported", "reported"), ("wrong", "wrong with no warning")):
        print(f"{verdicts[name]} of {len(cases)} ({verdicts[name] / len(cases):.1%}) {words}")


if __name__ == "__main__":
    main(sys.argv[1:])
