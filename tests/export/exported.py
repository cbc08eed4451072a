"""Exporting small games, and comparing what comes out."""

import io

import resvg_py
from PIL import Image, ImageChops, ImageFilter

from generator.building.publishing.exporting import ExportOptions, export_game
from generator.game import read
from generator.proofing.options import Options

FLOOD = '<rect width="{{ deck.width }}" height="{{ deck.height }}" fill="%s"/>'
SIZED = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ deck.width }} {{ deck.height }}">%s</svg>'
FRONT = SIZED % (FLOOD % "{{ card.ink }}")
BACK = SIZED % (FLOOD % "{{ card.rear }}")
CORNERED = SIZED % (FLOOD % "#0000ff" + '<rect x="2" y="2" width="10" height="10" fill="#ff0000"/>')
"""Blue, with red at the top left."""
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def export(game, out, to, *, dpi=None, round_corners=False, base_url=None, **options):
    order = ExportOptions(to=to, dpi=dpi, round_corners=round_corners, base_url=base_url)
    return export_game(read(str(game)), out, order, Options(paper="a4", **options))


def coloured(count):
    """Cards that can be told apart, on both sides, by one pixel."""
    return [{"name": f"Card {n}", "ink": f"#{n:02x}4080", "rear": f"#20{n:02x}c0"} for n in range(count)]


def rgb(colour):
    return tuple(bytes.fromhex(colour[1:]))


def picture(path):
    with Image.open(path) as image:
        return image.copy()


def at(image, across, down):
    return image.getpixel((int(across * (image.width - 1)), int(down * (image.height - 1))))


def drawn(path, size):
    data = resvg_py.svg_to_bytes(svg_path=str(path), skip_system_fonts=True, dpi=96, width=size[0])
    return Image.open(io.BytesIO(bytes(data))).resize(size)


def alike(one, other):
    """Blurred, since each renderer smooths edges in its own way."""
    one, other = (image.convert("RGB").filter(ImageFilter.GaussianBlur(2)) for image in (one, other))
    return one.size == other.size and max(most for _, most in ImageChops.difference(one, other).getextrema()) < 48


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
