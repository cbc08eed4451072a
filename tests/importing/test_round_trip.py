"""Our own builds, imported from the PDF alone, give back every count, every back and every size."""

import random

import pytest

import generator
from tests.importing.sample_pdfs import BACK, Imported, colour, expected, tint
from tests.support import one_deck

SIZES = (63.5, 88.9), (63, 88), (44.45, 63.5), (69.85, 120.65), (88.9, 63.5), (52, 77), (70, 70)
BACKS = {
    "none": lambda face: None,
    "one": lambda face: BACK,
    "two": lambda face: BACK + face % 2,
    "each": lambda face: BACK + face,
}
TEMPLATE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">
<rect x="-{over}" y="-{over}" width="{width_over}" height="{height_over}" fill="{{{{ card.{side}_tint }}}}"/>
<rect x="5" y="5" width="7" height="7"/>
<rect x="{left}" y="{top}" width="16" height="16" fill="{{{{ card.{side}_colour }}}}"/>
<text x="14" y="11" font-size="4" fill="{ink}">{words}</text>
</svg>"""


def random_game(folder, chance, back_of):
    (width, height), over = chance.choice(SIZES), chance.choice((0, 3, 3))
    counts = {face: chance.choice((1, 1, 1, 2, 3)) for face in range(1, chance.randint(3, 8))}
    cards = []
    for face, count in counts.items():
        cards.append({"name": f"Card {face}", "count": count})
        for side, number in (("front", face), ("back", back_of(face) or BACK)):
            cards[-1] |= {f"{side}_tint": f"rgb{tint(number)}", f"{side}_colour": f"rgb{colour(number)}"}
    shape = {"width": width, "height": height, "over": over, "left": width / 2 - 8, "top": height / 2 - 8}
    shape |= {"width_over": width + 2 * over, "height_over": height + 2 * over}
    front = TEMPLATE.format(side="front", words="{{ card.name }}", ink="black", **shape)
    back = back_of(1) and TEMPLATE.format(side="back", words="Harbour", ink="gold", **shape)
    one_deck(folder, cards, front, back, deck=f'size = "{width}x{height}mm"')
    return [face for face, count in counts.items() for _ in range(count)], (width, height)


@pytest.mark.parametrize("seed", [*range(6), 66])
def test_a_build_imports_as_the_game_that_made_it(tmp_path, seed):
    chance = random.Random(seed)
    layout = ("duplex", "fold", "single", "sleeve", "duplex")[seed % 5]
    back_of = BACKS["none" if layout == "sleeve" else chance.choice(("one", "two", "each"))]
    fronts, size = random_game(tmp_path / "game", chance, back_of)
    options = generator.Options(
        layout=layout,
        paper=chance.choice(("a4", "letter", "legal", "a3")),
        landscape=chance.random() < 0.2,
        flip=chance.choice(("long", "short")),
        bleed=chance.choice((0, 0, 1, 2, 3)),
        marks=("crosses", "ticks", "none", "lines", "outlines", "crosses")[seed % 6],
        marks_on=chance.choice((None, None, "fronts", "backs")),
        backs=chance.choice((None, None, None, "after", "reversed")),
    )
    generator.build(tmp_path / "game", tmp_path / "out", options)
    imported = Imported(tmp_path / "out" / "cards.pdf", tmp_path / "again", dpi=50)
    assert imported.cards == expected(fronts, back_of), f"{options}: {imported.notes}"
    assert len(imported.designs) == len(set(fronts))
    assert [tuple(deck.size) for deck in imported.decks] == [pytest.approx(size, abs=0.3)]
    assert not imported.sheets
