"""Each piece of TOML in sheets.md in, its picture out. Lone blocks go on a bare sheet, which is then cropped."""

import re
from pathlib import Path

from PIL import ImageChops, ImageOps
from table import HERE

from tests.docs.manual import examples
from tests.support import Printed, svg, write

STAR = "m10 1 2.8 6 6.7.9-4.9 4.6 1.3 6.5-5.9-3.2-5.9 3.2 1.3-6.5L.5 7.9 7.2 7Z"
PER_MM = 7


def pictures(folder):
    game = 'format = 1\ntitle = "Blocks"\nplayers = "2-4"\n'
    for toml in (each.body for each in examples(HERE.parent / "sheets.md") if each.language == "toml"):
        if lone := re.match(r"\[\[(sheets\.\w+)", toml):
            game += f'[{lone[1]}]\nsize = "100x60mm"\nfront = "bare.svg"\n'
        game += toml
    files = {
        "game.toml": game,
        "icons/star.svg": svg(f'<path d="{STAR}" fill="currentColor"/>', "0 0 20 20"),
        "templates/bare.svg": svg("{{ blocks(4, 4, 92, 52) }}", "0 0 100 60"),
    }
    printed = Printed(write(folder, files), folder / "out")
    for piece in printed.pieces:
        picture = ImageOps.crop(printed.cut_out(piece, PER_MM), PER_MM)  # the cut marks reach a little way in
        picture = ImageOps.expand(picture.crop(ImageChops.invert(picture).getbbox()), 16, "white")
        picture.quantize(128).save(HERE / f"blocks-{Path(piece['file']).stem}.png", optimize=True)
