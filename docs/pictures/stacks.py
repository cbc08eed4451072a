"""Draws each example of stacks.md on two cards."""

from table import designs, lay_out

from tests.docs.manual import ROOT, examples
from tests.support import Printed, one_deck, svg

LONG = """When you cast this, choose one:
- Deal **3 damage** to each creature that attacked you since your last turn.
- Pay {2} to draw two cards, then discard one.
- Return a spell from your discard pile to your hand.
---
It cannot be countered, and it costs one less at night."""
CARDS = [
    {"name": "Spark", "cost": ["star"], "points": 2, "text": "Deal **1 damage**.", "art": "hills.svg"},
    {"name": "Storm over the Far Hills", "cost": ["star"] * 3, "points": 11, "text": LONG, "art": "hills.svg"},
]
HILLS = """<rect width="60" height="60" fill="#fbe3b8"/><circle cx="40" cy="27" r="6" fill="#e8833a"/>
<path d="M0 36Q15 22 32 34T60 31V60H0Z" fill="#5fa39a"/><path d="M0 46Q25 50 38 39T60 40V60H0Z" fill="#22615c"/>"""


def pictures(folder):
    for number, example in enumerate(examples(ROOT / "docs/stacks.md"), 1):
        game = one_deck(folder / str(number), CARDS, example.body, files={"hills.svg": svg(HILLS, "0 0 60 60")})
        lay_out(f"stacks-{number}", designs(Printed(game, game / "out", marks="none")))
