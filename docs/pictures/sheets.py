"""Makes the pictures of sheets.md. A lone block goes on a bare sheet, which is then cropped."""

import re
from pathlib import Path

from PIL import ImageChops, ImageOps
from table import HERE, lay_out

from generator.choices import LOOKS
from generator.importing.sheet_starters import sheet_starters, write_sheet_starter
from tests.docs.manual import examples
from tests.support import Printed, svg, write

PER_MM = 7


def pictures(folder):
    blocks(folder / "blocks")
    for name, starter in sheet_starters().items():
        first_sheet(starter, folder / name, 5).save(HERE / f"sheets-{name}.jpg", quality=82, optimize=True)
    starter = sheet_starters()["combo-tracks"]
    looks = [starter._replace(toml=starter.toml.replace('"bold"', f'"{look}"')) for look in LOOKS]
    lay_out("sheets-looks", [first_sheet(each, folder / look, 3.5) for each, look in zip(looks, LOOKS, strict=True)])


def first_sheet(starter, folder, per_mm):
    write_sheet_starter(starter, folder)
    printed = Printed(folder, folder / "out")
    piece = max(printed.pieces, key=lambda piece: piece["box"][2] * piece["box"][3])
    return ImageOps.expand(ImageOps.crop(printed.cut_out(piece, per_mm), 3), 1, "#bbbbbb")


def blocks(folder):
    game = 'format = 1\ntitle = "Blocks"\nplayers = "2-4"\n'
    for toml in (each.body for each in examples(HERE.parent / "sheets.md") if each.language == "toml"):
        if lone := re.match(r"\[\[(sheets\.\w+)", toml):
            game += f'[{lone[1]}]\nsize = "100x60mm"\nfront = "bare.svg"\n'
        game += toml
    files = {
        "game.toml": game,
        "templates/bare.svg": svg("{{ blocks(4, 4, 92, 52) }}", "0 0 100 60"),
    }
    printed = Printed(write(folder, files), folder / "out")
    for piece in printed.pieces:
        picture = ImageOps.crop(printed.cut_out(piece, PER_MM), PER_MM)  # the cut marks reach a little way in
        picture = ImageOps.expand(picture.crop(ImageChops.invert(picture).getbbox()), 16, "white")
        picture.quantize(128).save(HERE / f"blocks-{Path(piece['file']).stem}.png", optimize=True)
