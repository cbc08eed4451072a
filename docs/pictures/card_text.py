"""Makes the picture of card-text.md, from the example on that page."""

import re
from pathlib import Path

from table import designs, lay_out

from tests.support import HEAD, Printed, write


def pictures(folder):
    page = (Path(__file__).parents[1] / "card-text.md").read_text("utf-8")
    write(folder, {"game.toml": HEAD + re.search(r"(?s)```toml\n(.*?)```", page)[1]})
    lay_out("card-text", designs(Printed(folder, folder / "out", marks="none")))
