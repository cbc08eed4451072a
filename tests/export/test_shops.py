import csv

import pytest

from generator.problems import GameError
from tests.export.exported import BACK, BLUE, CORNERED, FRONT, RED, WHITE, at, coloured, export, picture, rgb
from tests.support import ink_box, one_deck

PIXELS = {
    "game-crafter": {"poker": (825, 1125), "bridge": (750, 1125), "mini": (600, 825), "tarot": (900, 1500)},
    "mpc": {"poker": (822, 1122), "bridge": (747, 1122), "mini": (597, 822), "tarot": (897, 1497)},
}


def quantities(made):
    with made.files[-1].open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(("shop", "size"), [(shop, size) for shop in PIXELS for size in PIXELS[shop]])
def test_exact_pixels_with_the_bleed_filled_and_the_trim_in_place(tmp_path, shop, size):
    made = export(one_deck(tmp_path, [{"id": "a"}], CORNERED, deck=f'size = "{size}"'), tmp_path / "out", shop)
    front, back = (picture(made.out / quantities(made)[0][side]) for side in ("front", "back"))
    assert front.size == back.size == PIXELS[shop][size]
    assert {at(front, x, y) for x in (0, 0.5, 1) for y in (0, 0.5, 1)} == {BLUE}
    assert at(back, 0.5, 0.5) == WHITE
    start = (36 if shop == "mpc" else 37.5) + 2 * 300 / 25.4
    assert ink_box(front, RED, 1) == pytest.approx((start, start, 118, 118), abs=1.2)


def test_a_landscape_card_is_turned_so_that_both_tops_share_an_edge(tmp_path):
    game = one_deck(tmp_path, [{"id": "a"}], CORNERED, CORNERED, deck='size = "3.5x2.5in"')
    front, back = map(picture, export(game, tmp_path / "out", "mpc").files[:2])
    assert front.size == back.size == (822, 1122)
    assert at(front, 0.12, 0.9) == at(back, 0.88, 0.1) == RED
    assert at(front, 0, 0) == at(back, 1, 1) == BLUE


def test_quantities_name_each_cards_own_faces_and_hold_no_formula(tmp_path):
    names = ["=1+1", " @SUM(A1)", "Épée;-2", "None"]
    cards = [card | {"name": name, "count": n} for card, name, n in zip(coloured(4), names, (3, 1, 2, 0), strict=True)]
    cards[1]["rear"] = cards[0]["rear"]
    made = export(one_deck(tmp_path, cards, FRONT, BACK), tmp_path / "out", "game-crafter")
    rows = quantities(made)
    assert [(row["name"], row["quantity"]) for row in rows] == [("'=1+1", "3"), ("'@SUM(A1)", "1"), ("Épée;'-2", "2")]
    assert len({row["back"] for row in rows}) == 2
    for row, card in zip(rows, cards, strict=False):
        shown = [at(picture(made.out / row[side]), 0.5, 0.5) for side in ("front", "back")]
        assert shown == [rgb(card["ink"]), rgb(card["rear"])]


def test_a_size_that_the_shop_lacks(tmp_path):
    game = one_deck(tmp_path, [{"id": "a"}], CORNERED, deck='size = "euro"')
    with pytest.raises(GameError) as failure:
        export(game, tmp_path / "out", "mpc")
    (problem,) = failure.value.problems
    line = (game / "game.toml").read_text().splitlines().index('size = "euro"') + 1
    assert (problem.code, problem.file, problem.line) == ("not-on-sale", "game.toml", line)
    assert "59 x 92 mm" in problem.message and 'size = "bridge"' in problem.hint
    assert not (tmp_path / "out").exists()


def test_a_near_size_is_scaled_with_a_warning_and_tokens_are_left_out(tmp_path):
    tokens = '[tokens.coins]\nsize = "20mm"\ncards = [{name = "1"}]'
    game = one_deck(tmp_path, [{"id": "a"}], CORNERED, deck='size = "63x88mm"', top=tokens)
    made = export(game, tmp_path / "out", "mpc")
    front = picture(made.files[0])
    assert (front.size, at(front, 0, 0), at(front, 1, 1)) == ((822, 1122), BLUE, BLUE)
    assert [problem.code for problem in made.problems] == ["resized"]
    assert "Left out, as they are not cards: coins" in made.notes
    with pytest.raises(GameError, match="scaled"):
        export(game, tmp_path / "out", "mpc", strict=True)
    assert export(game, tmp_path / "out", "mpc", strict=True, ignore=("resized",)).problems == ()
    with pytest.raises(GameError, match="only decks"):
        export(game, tmp_path / "out", "mpc", only=("coins",))


def test_an_ornament_that_pokes_out_does_not_pass_for_bleed(tmp_path):
    front = '<rect width="63.5" height="88.9" fill="#00f"/><rect x="-9" y="40" width="90" height="5" fill="#f00"/>'
    image = picture(export(one_deck(tmp_path, [{"id": "a"}], front), tmp_path / "out", "mpc").files[0])
    assert [at(image, x, y) for x in (0, 1) for y in (0.2, 0.48)] == [BLUE, RED] * 2
