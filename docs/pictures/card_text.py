"""Makes the picture of card-text.md, from the example on that page."""

import re
from pathlib import Path

from table import designs, lay_out

from tests.support import HEAD, Printed, svg, write


def pictures(folder):
    page = (Path(__file__).parents[1] / "card-text.md").read_text("utf-8")
    deck = '[decks.beasts]\nsize = "64x46mm"\nfront = "plain.svg"\n'
    game = HEAD + deck + re.search(r"(?s)```toml\n(.*?)```", page)[1]
    front = svg('<text data-box="5 5 54 38" font-size="3.6">{{ card.text | prose }}</text>', "0 0 64 46")
    write(folder, {"game.toml": game, "templates/plain.svg": front})
    lay_out("card-text", designs(Printed(folder, folder / "out", marks="none"), 6))
