"""Cut files, read back and laid over the PDF that they cut."""

import io
import math
import re
from itertools import pairwise

import ezdxf
import pytest
import resvg_py
from lxml import etree
from PIL import Image, ImageChops

from generator.impose.cutters import keep_clear
from generator.scene import Box
from generator.units import PAPERS
from tests.support import HEAD, Printed, ink_box, one_deck, svg, write

DARK = '<rect x="-4" y="-4" width="72" height="97" fill="navy"/>'


def cut_files(out):
    return sorted(path.name for path in out.glob("*-cut-*"))


def dxf_runs(path, height, layer="CUT"):
    runs = []
    for line in ezdxf.readfile(path).modelspace().query(f'POLYLINE[layer=="{layer}"]'):
        points = [(round(point.x, 3), round(height - point.y, 3)) for point in line.points()]
        runs.append(points + points[:1] * line.is_closed)
    return runs


def svg_runs(path, tool="cut"):
    runs = []
    for data in etree.parse(path).find(f'*[@id="{tool}"]').get("d").split():
        points = [(float(x), float(y)) for x, y in re.findall(r"([\d.]+),([\d.]+)", data)]
        runs.append(points + points[:1] * data.endswith("Z"))
    return runs


def times_cut(point, runs):
    steps = (step for run in runs for step in pairwise(run))
    return sum(math.dist(a, point) + math.dist(point, b) - math.dist(a, b) < 1e-5 for a, b in steps)


@pytest.mark.parametrize(
    ("cutter", "paper", "bleed"), [("silhouette", "a4", 0), ("silhouette", "letter", 0), ("cricut", "letter", 2)]
)
def test_both_files_cut_each_edge_of_each_trim_box_once(tmp_path, cutter, paper, bleed):
    game = one_deck(tmp_path, [{"count": 9}], DARK, DARK)
    printed = Printed(game, tmp_path / "out", cutter=cutter, paper=paper, bleed=bleed)
    runs = dxf_runs(next(printed.out.glob("cards-cut-page*-1*.dxf")), PAPERS[paper].height)
    assert runs == svg_runs(next(printed.out.glob("cards-cut-page*-1*.svg")))
    boxes = [Box(*piece["box"]) for piece in printed.pieces if piece["page"] == 1]
    assert len(boxes) == (8 if cutter == "silhouette" else 4)
    for box in boxes:
        x, y = box.centre
        assert [times_cut(at, runs) for at in ((x, box.y), (x, box.bottom), (box.x, y), (box.right, y))] == [1] * 4
    assert all(any(box.grown(0.002).contains(Box(*at, 0, 0)) for box in boxes) for run in runs for at in run)


def test_files_are_named_for_their_pages_and_go_when_the_cutter_does(tmp_path):
    game = one_deck(tmp_path, [{"count": 25}], DARK, DARK)
    printed = Printed(game, tmp_path / "out", cutter="silhouette")
    names = ["cards-cut-page-7", "cards-cut-pages-1-to-5"]
    assert cut_files(printed.out) == [name + ending for name in names for ending in (".dxf", ".svg")]
    assert cut_files(Printed(game, tmp_path / "out").out) == []


def test_the_drawn_svg_follows_the_printed_edge_of_round_tokens(tmp_path):
    art = svg('<circle cx="15" cy="15" r="15" fill="none" stroke="black" stroke-width="0.8"/>', "0 0 30 30")
    table = (
        '[tokens.coins]\nsize = "30x30mm"\nshape = "circle"\nfront = "coin.svg"\n[[tokens.coins.cards]]\ncount = 7\n'
    )
    game = write(tmp_path, {"game.toml": HEAD + table, "templates/coin.svg": art})
    printed = Printed(game, tmp_path / "out", cutter="cricut")
    (file,) = printed.out.glob("*.svg")
    drawn = resvg_py.svg_to_bytes(svg_path=str(file), dpi=4 * 25.4, background="white")
    cuts, page = Image.open(io.BytesIO(drawn)).convert("RGB"), printed.image(1, printed.pieces[0]["file"]).convert("L")
    assert cuts.size == pytest.approx(page.size, abs=1)
    page = page.resize(cuts.size)
    line = cuts.getchannel("G").point(lambda value: 255 * (value < 160))
    assert line.histogram()[255] > 7 * math.pi * 30 * 4 / 2
    assert ImageChops.subtract(line, page.point(lambda value: 255 * (value < 128))).getbbox() is None


def test_a_net_is_scored_on_its_folds(tmp_path):
    faces = 'faces = ["1", "2", "3", "4", "5", "6"]'
    printed = Printed(write(tmp_path, {"game.toml": f"{HEAD}[dice.die]\n{faces}"}), tmp_path / "out", cutter="cricut")
    (file,) = printed.out.glob("*.dxf")
    scores, (cut, *stickers) = dxf_runs(file, 297, "SCORE"), dxf_runs(file, 297)
    assert len(scores) == 5 + 7  # a cube's twelve edges: between two panels, or a panel and a tab
    assert scores == svg_runs(file.with_suffix(".svg"), "score")
    assert [run[0] == run[-1] for run in (cut, *stickers)] == [True] * 7
    assert Box(*printed.pieces[0]["box"]).grown(0.002).contains(Box.around(cut))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_silhouettes_marks_stand_on_clean_paper(tmp_path, paper):
    printed = Printed(one_deck(tmp_path, [{"count": 8}], DARK), tmp_path / "out", cutter="silhouette", paper=paper)
    page, (width, height) = printed.image(per_mm=8), PAPERS[paper]
    assert ink_box(page, "black", 8) == pytest.approx((9.75, 9.75, width - 19.5, height - 19.5), abs=0.13)
    assert ink_box(page.crop((0, 0, 16 * 8, 16 * 8)), "black", 8) == pytest.approx((9.75, 9.75, 5.5, 5.5), abs=0.13)
    for zone in keep_clear("silhouette", PAPERS[paper]):
        x, y, wide, high = (length * 8 for length in zone.grown(-0.2))
        red, _, blue = page.crop((x, y, x + wide, y + high)).split()
        assert ImageChops.difference(red, blue).getbbox() is None


@pytest.mark.parametrize(("cutter", "layout"), [("silhouette", "duplex"), ("cricut", "sleeve"), ("silhouette", "fold")])
def test_every_dxf_is_in_the_right_place_once_it_is_centred(tmp_path, cutter, layout):
    more = '[tokens.coins]\nshape = "hex"\ncards = [{ count = 3 }]\n[dice.die]\n[boxes.box]\n'
    game = one_deck(tmp_path, [{"count": 9}], DARK, DARK, top=more)
    printed = Printed(game, tmp_path / "out", cutter=cutter, layout=layout)
    files = list(printed.out.glob("*.dxf"))
    assert len(files) >= 5
    for file in files:
        drawn = Box.around(point for run in dxf_runs(file, 297) for point in run)
        assert drawn.centre == pytest.approx((105, 148.5), abs=0.01), file.name
    page = max(piece["page"] for piece in printed.pieces if (piece["file"], piece["side"]) == ("cards.pdf", "front"))
    x, y, width, height = ink_box(printed.image(page), (0, 0, 200))
    assert (x + width / 2, y + height / 2) == pytest.approx((105, 148.5), abs=0.5)
