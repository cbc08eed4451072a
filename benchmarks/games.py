"""Seeded games that each grow in one way. Each function writes one of size `count` into `folder`."""

import csv
import random

from PIL import Image

from tests.support import HEAD, svg, write

WORDS = (
    "draw two cards then discard one from your hand each rival loses a coin unless they reveal the top of any deck "
    "gain points for every harbour you hold at dawn or move that ship along its route before next turn"
)
TEMPLATE = svg(
    """<rect x="-3" y="-3" width="69.5" height="94.9" fill="#f6efdf"/>
<text data-box="5 5 44 8" font-size="4.5" font-weight="bold">{{ card.name }}</text>
<circle cx="54" cy="9" r="4.5" fill="#234"/>
<text x="54" y="10.5" text-anchor="middle" font-size="4" fill="white">{{ card.cost }}</text>
<text data-box="5 20 53 50" font-size="3.5">{{ card.text | rich }}</text>
{% for at in range(card.cost) %}{{ icon("star", 5 + 9 * at, 75, 8) }}{% endfor %}"""
)


def sentence(dice, length):
    first, *rest = dice.choices(WORDS.split(), k=length)
    return f"**{first.title()}** {' '.join(rest)}."


def deck(folder, count, keys="", **columns):
    """`columns` give a cell from a row's number, in place of the usual ones or besides them."""
    dice = random.Random(count)
    usual = {"name": "Ship {}".format, "cost": lambda _: dice.randint(1, 4), "text": lambda _: sentence(dice, 30)}
    write(folder, {"game.toml": f'{HEAD}[decks.ships]\nsource = "ships.csv"\n{keys}\n'})
    with (folder / "ships.csv").open("w", newline="") as file:
        cells = usual | columns
        csv.writer(file).writerows([list(cells), *([cell(row) for cell in cells.values()] for row in range(count))])


def own_template(folder, count):
    deck(folder, count, 'front = "ship.svg"')
    write(folder, {"templates/ship.svg": TEMPLATE})


def default_template(folder, count):
    deck(folder, count)


def _paintings(folder, count, ending):
    """Each card has a different picture of 1500 x 2100 pixels, with grain, which has to be reduced."""
    deck(folder, count, 'front = "ship.svg"', art=f"{{}}.{ending}".format)
    art = '<image href="{{ card.art }}" width="63.5" height="88.9"/>'
    art += '<rect x="3" y="3" width="57.5" height="45" fill="white"/>'
    write(folder, {"templates/ship.svg": TEMPLATE.replace("<text", art + "<text", 1)})
    grain = (
        Image.frombytes("L", (750, 1050), random.Random(0).randbytes(750 * 1050)).resize((1500, 2100)).convert("RGB")
    )
    for row in range(count):
        blots = Image.frombytes("RGB", (8, 8), random.Random(row).randbytes(192)).resize(grain.size)
        Image.blend(blots, grain, 0.05).save(folder / f"{row}.{ending}", quality=90, compress_level=1)


def paintings_as_jpeg(folder, count):
    _paintings(folder, count, "jpg")


def paintings_as_png(folder, count):
    _paintings(folder, count, "png")


def rulebook(folder, count):
    """A page to each section."""
    dice = random.Random(count)

    def section(number):
        steps = "\n".join(f"1. {sentence(dice, 12)}" for _ in range(5))
        rows = "\n".join(f"| {row} | {sentence(dice, 6)} |" for row in range(6))
        prose = "\n\n".join(sentence(dice, 60) for _ in range(6))
        return f"## Part {number}\n\n{prose}\n\n{steps}\n\n| Roll | Result |\n|---|---|\n{rows}\n\n"

    deck(folder, 1, '[rules]\nsource = "rules.md"')
    write(folder, {"rules.md": "{{ page_break() }}\n\n".join(map(section, range(count)))})


def problems(folder, count):
    """Half are references that name no card, and half are unknown icons; each is different, and gets a hint."""
    keys = 'fields = { cost = "integer", text = "text", tows = "reference" }'
    deck(folder, count // 2, keys, tows="Shp {}".format, text="Gain {{stra{}}}.".format)
