"""Backs lie behind their fronts within 0.2 mm, judged from the pixels of pages that are turned over or folded."""

import math

import pytest
from PIL import ImageChops, ImageOps, ImageStat

from generator.calibration.printers import save_printer
from generator.impose.offset import Offset
from tests.support import Printed, one_deck, svg

PER_MM = 4
RADIUS = 2
ALIGNED = 100
"""The most by which a pixel may differ. An edge that is 0.2 mm out covers 0.8 of a pixel more, which is about 200."""


def spotted(folder, width, height, count):
    """Each card has spots in places of its own, lopsided both ways, and its back has them mirrored."""

    def side(near, far):
        spots = ((near, "{{ 5 + 2 * card.n }}"), (far, height - 5), ((near + far) / 2, height - 5))
        return svg("".join(f'<circle cx="{x}" cy="{y}" r="{RADIUS}" fill="red"/>' for x, y in spots), view)

    view, cards = f"0 0 {width} {height}", [{"n": n} for n in range(count)]
    return one_deck(folder, cards, side(5, width - 5), side(width - 5, 5), deck=f'size = "{width}x{height}mm"')


def redness(page):
    """Marks and footers are grey, so they drop out."""
    red, green, _ = page.split()
    return ImageChops.subtract(red, green)


def turned_over(printed, sideways):
    pages = [redness(printed.image(number + 1, per_mm=PER_MM)) for number in range(len(printed.pdf()))]
    turn = ImageOps.mirror if sideways else ImageOps.flip
    return [(front, turn(back)) for front, back in zip(pages[::2], pages[1::2], strict=True)]


def folded(printed):
    """Each page's halves, folded on the line that is printed on it."""
    sheets = []
    for number in range(len(printed.pdf())):
        page = printed.image(number + 1, per_mm=PER_MM)
        width, height = page.size
        lines = (width // 2 - 1, 0, width // 2 + 1, height), (0, height // 2 - 1, width, height // 2 + 1)
        down, across = (255 - ImageStat.Stat(page.crop(line).getchannel("R")).mean[0] for line in lines)
        assert max(down, across) > 40 > min(down, across)
        turn, half = (ImageOps.mirror, (width // 2, height)) if down > across else (ImageOps.flip, (width, height // 2))
        sheets.append((redness(page).crop((0, 0, *half)), turn(redness(page)).crop((0, 0, *half))))
    return sheets


def mismatch(sheets, count):
    spots = sum(ImageStat.Stat(front).sum[0] for front, _ in sheets) / 255 / (math.pi * (RADIUS * PER_MM) ** 2)
    assert spots == pytest.approx(3 * count, rel=0.03)
    return max(ImageChops.difference(*sides).getextrema()[1] for sides in sheets)


def is_turned(printed):
    return printed.pieces[0]["rotation"] % 180 == 90


@pytest.mark.parametrize("bleed", [0, 3])
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("flip", ["long", "short"])
def test_duplex(tmp_path, flip, landscape, turned, bleed):
    # Nine of these fit one way round and at most eight the other; the last page is part full.
    size = (60, 84) if landscape == turned else (84, 60)
    paper = "a4" if bleed else "letter"
    game = spotted(tmp_path, *size, 17)
    printed = Printed(game, tmp_path / "out", paper=paper, flip=flip, landscape=landscape, bleed=bleed)
    assert is_turned(printed) == turned
    assert mismatch(turned_over(printed, sideways=(flip == "long") != landscape), 17) < ALIGNED


@pytest.mark.parametrize("bleed", [0, 3])
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("long_fold", [False, True])
def test_fold(tmp_path, long_fold, landscape, turned, bleed):
    # Each size fits most on one of the two folds, one way round.
    size = (90, 50) if long_fold else (60, 67)
    size = size if landscape == turned else size[::-1]
    count = 9 if long_fold else 11
    printed = Printed(
        spotted(tmp_path, *size, count), tmp_path / "out", layout="fold", landscape=landscape, bleed=bleed
    )
    sheets = folded(printed)
    assert (max(sheets[0][0].size) > 290 * PER_MM) == long_fold
    assert is_turned(printed) == turned
    assert mismatch(sheets, count) < ALIGNED


@pytest.mark.parametrize("error", [Offset(x=0.2), Offset(y=-0.2)])
def test_the_measure_catches_a_fifth_of_a_millimetre(tmp_path, monkeypatch, error):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    save_printer("astray", error)
    printed = Printed(spotted(tmp_path, 60, 84, 1), tmp_path / "out", printer="astray")
    assert mismatch(turned_over(printed, sideways=True), 1) > 1.5 * ALIGNED
