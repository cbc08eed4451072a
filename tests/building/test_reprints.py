"""Reprints from end to end, read back from the PDFs."""

import pytest

import generator
from generator.cli import printed as printed_command
from generator.reprints.table import record_printed
from tests.support import Printed, ink_box, one_deck

FRONT = '<text data-box="5 5 50 20" font-size="4">{{ card.name }} {{ card.text }}</text>'
DARK = '<rect width="63.5" height="88.9" fill="#013"/>'
SHEET = '[sheets.pad]\nsize = "page"\nfront = "pad.svg"\n'
PAD = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ deck.width }} {{ deck.height }}">'
    '<rect width="{{ deck.width }}" height="30" fill="navy"/></svg>'
)
A, B, C = ({"name": name, "text": "one"} for name in "ABC")


@pytest.fixture
def build(tmp_path):
    def build(cards, /, front=FRONT, back=None, top="", **options):
        game = one_deck(tmp_path / "game", cards, front, back, top=top, files={"templates/pad.svg": PAD})
        return Printed(game, tmp_path / "out", **options)

    return build


@pytest.fixture
def record(tmp_path):
    return lambda: record_printed(generator.load(tmp_path / "game"), tmp_path / "out")


def fronts(printed):
    return [printed.text_on(piece) for piece in printed.pieces if piece["side"] == "front"]


def test_since_the_very_manifest_that_is_replaced(build):
    out = build([A, B, C]).out
    again = build([{**B, "count": 3}, {**A, "text": "two"}], since=out / "manifest.json")
    assert fronts(again) == ["B one", "B one", "A two"]
    assert again.build.changes.remove == (("main", "A", 1, "changed"), ("main", "C", 1, "gone"))
    assert [row["count"] for row in again.manifest["inventory"]] == [3, 1]


@pytest.mark.parametrize(
    "options", [{"paper": "letter", "layout": "fold", "bleed": 2}, {"low_ink": True, "grey": True, "stamp": True}]
)
def test_how_it_is_printed_is_no_change(build, options):
    game = {"front": DARK + FRONT, "back": DARK, "top": 'version = "2"\n' + SHEET}
    again = build([B, A], **game, since=build([A, B], **game).out, **options)
    assert (again.pieces, again.build.changes.remove) == ([], ())


@pytest.mark.parametrize(("layout", "wanted"), [("duplex", ["A one", "B one"]), ("sleeve", [])])
def test_a_new_back_counts_where_it_is_printed(build, layout, wanted):
    out = build([A, B], back=DARK, layout=layout).out
    assert fronts(build([A, B], back=DARK.replace("013", "310"), layout=layout, since=out)) == wanted


def test_rounds_of_changed(build, record):
    build([A, B])
    record()
    build([{**A, "text": "two"}, B], changed=True)  # built, but never printed
    cards = [{**A, "text": "two"}, B, C]
    assert fronts(build(cards, changed=True, blanks=True))[:2] == ["A two", "C one"]
    assert record()[1:] == (2, 3, 0, 0)
    build([C])  # a full build leaves the record alone
    assert fronts(build(cards, changed=True)) == []
    assert fronts(build([A, B, C], changed=True)) == ["A one"]


def test_only_what_was_printed_goes_on_the_table(build, record, tmp_path, capsys):
    out = build([A, B, C], cards=("b",)).out
    printed_command.command(str(tmp_path / "game"), out)
    assert capsys.readouterr().out.splitlines() == [
        f"Recorded 1 piece in {out / 'printed.json'}. The table has 1.",
        "Still to print, with build --changed: 2 pieces.",
    ]
    assert fronts(build([A, B, C], changed=True, cards=("c",))) == ["C one"]
    record()
    assert fronts(build([A, B, C], changed=True)) == ["A one"]


def test_a_marked_face_is_printed_again_even_if_mending_it_shows_nothing(build, record):
    broken = FRONT + '{% if card.name == "A" %}<image href="lost.png" width="9" height="9"/>{% endif %}'
    build([A, B], front=broken, draft=True)
    assert record().marked == 1
    again = build([A, B], changed=True)
    assert (fronts(again), again.build.changes.remove) == (["A one"], (("main", "A", 1, "changed"),))


def test_the_stamp_shows_on_dark_art_inside_the_safe_area_and_clear_of_text(build):
    corner = '<text x="60" y="85.5" font-size="3" text-anchor="end" fill="#48c">17</text>'
    printed = build([A], front=DARK + corner, top='version = "0.9"', stamp=True, marks="none")
    assert "0.9" in fronts(printed)[0]
    x, y, width, height = ink_box(printed.cut_out(printed.pieces[0], 8), "white", 8)
    assert (x, y + height) == pytest.approx((3, 85.9), abs=0.3)
    assert width < 12
