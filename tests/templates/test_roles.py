import pytest

import generator
from tests.support import Printed, one_deck, svg

KINDS = ["Beast", "Gear", "Ally", "Trick", "Spell", "Relic", "Place", "Curse"]
TYPED = [{"name": f"N{n}", "type": kind} for n, kind in enumerate(KINDS)]


def faces(folder, cards, template="card", first=8):
    printed = Printed(one_deck(folder / "game", cards, deck=f'front = "{template}.svg"'), folder / "out")
    return [(printed.cut_out(piece).getpixel((120, 21)), printed.text_on(piece)) for piece in printed.pieces[:first]]


def test_kinds_keep_distinct_colours_whatever_the_order_and_number_of_cards(tmp_path):
    few = faces(tmp_path / "few", TYPED)
    filler = [{"name": f"F{n}", "type": "Gear", "count": 0} for n in range(130)]
    assert faces(tmp_path / "many", TYPED[::-1] + filler) == few[::-1]
    assert len({colour for colour, _ in few}) == len(KINDS)


@pytest.mark.parametrize("template", ["card", "tile", "word-card", "playing-card"])
def test_a_card_with_no_name_does_not_show_its_place_in_the_deck(tmp_path, template):
    first, second = faces(tmp_path, [{"text": "Rest."}, {"text": "Rest."}], template)
    assert first == second
    assert "Rest." in first[1]


@pytest.mark.parametrize("template", ["card", "tile", "playing-card"])
@pytest.mark.parametrize("path", ["art/dargon.svg", "dragon.svg"])
def test_a_missing_picture_is_reported_at_its_cell(tmp_path, template, path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/dragon.svg").write_text(svg('<rect width="9" height="9"/>'))
    (tmp_path / "cards.csv").write_text(f"name,art\nA,art/dragon.svg\nB,{path}\n")
    deck = f'[decks.a]\nsource = "cards.csv"\nfront = "{template}.svg"\n'
    (tmp_path / "game.toml").write_text(f'format = 1\ntitle = "T"\n{deck}')
    printed = Printed(tmp_path, tmp_path / "out", only=("a",))
    assert path not in printed.text()
    (found,) = printed.build.problems
    assert (found.severity, found.code, str(found.place)) == ("warning", "missing-picture", "cards.csv:3:2")
    assert (found.message, found.hint) == (f'there is no picture "{path}"', 'did you mean "art/dragon.svg"?')


@pytest.mark.parametrize("template", ["art-card", "stats-card"])
def test_text_stays_as_typed(tmp_path, template):
    card = {"name": "McCoy & <Co>", "type": "eLITE", "text": "Pay 2*3 {{ x }}", "ATK": "+1", "aim": "1.50", "n": "007"}
    ((_, text),) = faces(tmp_path, [card], template)
    assert [part for part in (*card.values(), "ATK") if part not in text] == []


@pytest.mark.parametrize("step", ["n.x * n.x", "[n.x * n.x, 1] | max", "[n.x ~ n.x, ''] | max"])
def test_quick_arithmetic_keeps_to_the_limits(tmp_path, step):
    loop = "{% set n = namespace(x=3) %}{% for _ in range(40) %}{% set n.x = STEP %}{% endfor %}"
    game = one_deck(tmp_path, [{"name": "A"}], loop.replace("STEP", step))
    assert [problem.code for problem in generator.check(game, generator.Options(paper="a4"))] == ["template-limit"]
