"""`export --to grid`, read back cell by cell."""

import csv

from tests.export.exported import BACK, FRONT, at, coloured, export, picture, rgb
from tests.support import one_deck


def test_each_row_of_the_csv_names_the_cell_that_shows_its_card(tmp_path):
    cards = [
        {**card, "count": n % 3 + 1, "row": -n, "note": "=1+1", "secret": "x"} for n, card in enumerate(coloured(103))
    ]
    game = one_deck(tmp_path / "game", cards, FRONT, BACK, deck='private = ["secret"]')
    made = export(game, tmp_path / "out", "grid", dpi=4, ignore=("unused-field",))
    with (made.out / "main_cells-grid.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["name"], int(row["count"]), int(row["card.row"])) for row in rows] == [
        (card["name"], card["count"], card["row"]) for card in cards
    ]
    assert (rows[0]["note"], "secret" in rows[0]) == ("'=1+1", False)
    pictures = {path.name: picture(path) for path in made.files if path.suffix == ".png"}
    assert [each.size for each in pictures.values()] == [(100, 140), (100, 140), (20, 28), (20, 28)]
    for row in rows:
        across, down = (int(row["column"]) - 0.5) / int(row["columns"]), (int(row["row"]) - 0.5) / int(row["rows"])
        assert at(pictures[row["front"]], across, down) == rgb(row["ink"])
        assert at(pictures[row["back"]], across, down) == rgb(row["rear"])
