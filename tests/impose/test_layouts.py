from collections import Counter
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from generator.impose import Piece, Press, impose, misfit
from generator.impose.bleed import bleed_windows
from generator.impose.footer import HEIGHT, footer_strip
from generator.impose.marks import cut_lines
from generator.impose.offset import Offset
from generator.impose.tiles import OVERLAP, tiles
from generator.scene import Box
from generator.units import PAPERS, PIECE_SIZES, Size

POKER = PIECE_SIZES["poker"]
papers = st.sampled_from([*PAPERS.values(), *(paper.turned() for paper in PAPERS.values())])
sizes = st.sampled_from(list(PIECE_SIZES.values())) | st.builds(Size, st.floats(20, 190), st.floats(20, 190))
piece_lists = st.lists(st.tuples(sizes, st.integers(1, 12), st.booleans()), min_size=1, max_size=4).flatmap(
    lambda rows: st.sampled_from(["deck", "tokens"]).map(
        lambda kind: [Piece(key, *row, kind=kind) for key, row in enumerate(rows)]
    )
)


def presses(*layouts):
    flips, margins, bleeds = st.sampled_from(["long", "short"]), st.floats(0, 10), st.sampled_from([0, 1, 3])
    return st.builds(Press, papers, st.sampled_from(layouts), flips, margins, bleeds)


def imposed(pieces, press):
    assume(not any(misfit("piece", piece.size, press) for piece in pieces))
    return impose(pieces, press).plates


@given(piece_lists, presses("sleeve", "duplex", "fold"))
def test_every_copy_is_placed_once_within_the_margins_and_clear_of_the_others(pieces, press):
    plates = imposed(pieces, press)
    placed = Counter((slot.piece.key, slot.side) for plate in plates for slot in plate.slots)
    assert placed == {(p.key, side): p.copies for p in pieces for side in ("front", "back")[: 1 + p.two_sided]}
    for plate in plates:
        for slot in plate.slots:
            assert press.area.contains(slot.box)
            assert slot.box[2:] == (slot.piece.size.turned() if slot.rotation % 180 else slot.piece.size)
        for one, other in combinations(plate.slots, 2):
            assert not one.box.grown(press.bleed - 1e-5).intersection(other.box.grown(press.bleed - 1e-5))


@given(piece_lists, presses("sleeve", "duplex", "fold"))
def test_no_bleed_or_footer_covers_a_face(pieces, press):
    for plate in imposed(pieces, press):
        boxes = [slot.box for slot in plate.slots]
        for box, window in zip(boxes, bleed_windows(boxes, press.bleed, plate.fold), strict=True):
            assert window.contains(box.grown(press.bleed - 1e-5))
            assert not any(window.intersection(other) for other in boxes if other is not box)
        if strip := footer_strip(boxes, press):
            band = Box(0, 0, strip.length, HEIGHT).transformed(strip.matrix)
            assert Box(0, 0, *press.paper).grown(-4).contains(band)
            assert not any(band.intersection(box.grown(3)) for box in boxes)


@given(piece_lists, presses("sleeve", "duplex", "fold"))
def test_every_corner_is_marked_both_ways_and_no_mark_crosses_a_face(pieces, press):
    for plate in imposed(pieces, press)[:2]:
        boxes = [slot.box for slot in plate.slots]
        marks = [Box.around(line).grown(1e-3) for line in cut_lines(boxes, press)]
        for corner in {corner for box in boxes for corner in box.corners()}:
            assert {mark.width > mark.height for mark in marks if mark.has_point(corner)} == {True, False}
        for box in boxes:
            assert not any(map(box.grown(-0.01).intersection, marks))


@given(piece_lists, presses("duplex"))
def test_every_back_lies_behind_its_front(pieces, press):
    plates = imposed(pieces, press)
    assume(any(piece.two_sided for piece in pieces))
    width, height = press.paper
    about_the_vertical = (press.flip == "long") == (height > width)
    for front, reverse in zip(plates[::2], plates[1::2], strict=True):
        for face, back in zip([slot for slot in front.slots if slot.piece.two_sided], reverse.slots, strict=True):
            x, y = back.box.centre
            assert back.piece == face.piece
            assert face.box.centre == pytest.approx((width - x, y) if about_the_vertical else (x, height - y))


def test_the_grid_is_centred():
    (plate,) = impose([Piece(0, POKER)], Press()).plates
    assert plate.slots[0].box == pytest.approx((9.75, 15.15, 63.5, 88.9))


def test_pieces_turn_only_when_that_fits_more():
    landscape = Press(PAPERS["a4"].turned())
    assert {slot.rotation for slot in impose([Piece(0, POKER, 9)], landscape).plates[0].slots} == {90}
    assert {slot.rotation for slot in impose([Piece(0, POKER, 8)], landscape).plates[0].slots} == {0}


def straight_cuts_free(boxes):
    """Whether a guillotine, which always cuts right across, can part them all."""
    for near, far in ((lambda box: box.y, lambda box: box.bottom), (lambda box: box.x, lambda box: box.right)):
        for cut in map(far, boxes):
            before = [box for box in boxes if far(box) <= cut + 1e-6]
            after = [box for box in boxes if near(box) >= cut - 1e-6]
            if after and len(before) + len(after) == len(boxes):
                return straight_cuts_free(before) and straight_cuts_free(after)
    return len(boxes) < 2


def test_a_pinwheel_cannot_be_cut_straight():
    assert not straight_cuts_free([Box(0, 0, 2, 1), Box(2, 0, 1, 2), Box(1, 2, 2, 1), Box(0, 1, 1, 2)])


@given(piece_lists, presses("sleeve", "duplex", "fold"))
def test_every_page_can_be_cut_with_straight_cuts(pieces, press):
    assert all(straight_cuts_free([slot.box for slot in plate.slots]) for plate in imposed(pieces, press))


def test_tokens_of_several_sizes_share_a_page_but_cards_do_not():
    def pages(kind):
        return len(impose([Piece(n, Size(20 + n, 20 + n), 6, kind=kind) for n in range(4)], Press()).plates)

    assert (pages("tokens"), pages("deck")) == (1, 4)


@given(piece_lists, presses("fold"))
def test_folding_lays_every_back_on_its_front(pieces, press):
    for plate in (plate for plate in imposed(pieces, press) if plate.fold):
        fronts = [slot for slot in plate.slots if slot.side == "front" and slot.piece.two_sided]
        for front, back in zip(fronts, [slot for slot in plate.slots if slot.side == "back"], strict=True):
            # A front's top left has its back's top right behind it.
            x, y = back.matrix.apply(back.piece.size.width, 0)
            folded = (x, 2 * plate.fold.y - y) if plate.fold.width else (2 * plate.fold.x - x, y)
            assert front.matrix.apply(0, 0) == pytest.approx(folded)


@pytest.mark.parametrize(("backs", "order"), [("interleaved", "AaBb"), ("after", "ABab"), ("reversed", "ABba")])
def test_the_order_of_backs(backs, order):
    plates = impose([Piece(key, POKER, 9, True) for key in (0, 1)], Press(layout="duplex", backs=backs)).plates
    assert "".join(("ab" if plate.reverse else "AB")[plate.slots[0].piece.key] for plate in plates) == order


@given(st.builds(Size, st.floats(300, 1200), st.floats(30, 1200)), presses("sleeve"))
def test_tiles_fit_the_page_and_cover_the_board_with_their_overlap(board, press):
    cut = {(tile.column, tile.row): tile.crop for tile in tiles(board, press)}
    assert not any(misfit("tile", Size(*crop[2:]), press) for crop in cut.values())
    assert Box.around(corner for crop in cut.values() for corner in crop.corners()) == pytest.approx((0, 0, *board))
    for (column, row), crop in cut.items():
        assert not column or cut[column - 1, row].right - crop.x == pytest.approx(OVERLAP)
        assert not row or cut[column, row - 1].bottom - crop.y == pytest.approx(OVERLAP)


@given(
    st.builds(Offset, st.floats(-20, 20), st.floats(-20, 20), st.floats(-5, 5)),
    st.builds(Size, st.floats(20, 100), st.floats(20, 100)),
    st.sampled_from(["long", "short"]),
    st.sampled_from([None, "silhouette"]),
)
def test_corrected_backs_stay_within_the_printers_reach(offset, size, flip, cutter):
    press = Press(layout="duplex", offset=offset, flip=flip, cutter=cutter)
    plates = impose([Piece(0, size, 30, True)], press).plates
    moved = [slot.box.transformed(plate.shift) for plate in plates if plate.reverse for slot in plate.slots]
    assert len(moved) == 30
    assert all(map(press.printable.grown(1e-3).contains, moved))
