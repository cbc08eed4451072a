from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import generator
from generator.faces import FaceRenderer
from generator.faces.nets.box import HALVES, PANELS, WALLS, box_net, notch_radius
from generator.game.model import TuckBox
from generator.scene import Box
from generator.units import Size
from tests.faces.folding import extent, folded, placings
from tests.support import HEAD, Printed, faults, svg, write

quick = settings(max_examples=15, derandomize=True, deadline=None)
A4, LETTER = Size(200, 287), Size(205.9, 269.4)


def hundredths(least, most):
    return st.integers(round(least * 100), round(most * 100)).map(lambda number: number / 100)


boxes = st.builds(TuckBox, hundredths(20, 130), hundredths(20, 130), hundredths(5, 120), hundredths(0.02, 2))
cuts = pytest.mark.parametrize("cut", [(WALLS,), HALVES], ids=["whole", "halves"])


def game(folder, box="", count=54, top='[print]\nlayout = "duplex"', head=HEAD, files=None):
    toml = f'{head}{top}\n[decks.main]\ncards = [{{ name = "Imp", count = {count} }}]\n[boxes.box]\n{box}'
    return write(folder, {"game.toml": toml, **(files or {})})


def face_of(folder, page):
    loaded = generator.load(folder)
    box = loaded.components["box"]
    return FaceRenderer(loaded, page).face(box, box.cards[0], "front")


def assembled(box, cut):
    """Each part's name, extent, and the way its art points up. A second part is laid on the first one's glue flap.

    In space, x runs from the front to the back, y down, and z from the left to the right.
    """
    parts, first = [], lambda point: point
    for walls in cut:
        net = box_net(box, walls)
        x, y = net.panels[0].box[:2]

        def root(point, first=first, x=x, y=y):
            return first((point[0] - x, point[1] - y, point[2]))

        corners, places = folded(net, root), placings(net, root)
        names = [*(PANELS[panel.art] for panel in net.panels), "glue", *["dust"] * len(net.flaps)]
        assert len(corners) == len(names)
        ups = [
            tuple(
                round(high - low, 3)
                for high, low in zip(*(places[n]((*panel.matrix.apply(0, v), 0)) for v in (0, 1)), strict=True)
            )
            for n, panel in enumerate(net.panels)
        ]
        parts += [(name, extent(corners[n]), ups[n] if n < len(ups) else None) for n, name in enumerate(names)]

        glue = places[len(net.panels)]

        def first(point, flap=glue, hinge=net.tabs[0][0]):
            return flap((point[0] + hinge[0], point[1] + hinge[1], point[2]))

    return parts


def near(spans):
    return [pytest.approx(span, abs=0.002) for span in spans]


@cuts
@quick
@given(boxes)
def test_the_net_closes_with_room_for_the_deck_inside_every_flap(cut, box):
    parts = assembled(box, cut)
    at = {name: spans for name, spans, _ in parts}
    depth, height, width = at["left"][0][1], at["left"][1][1], at["front"][2][1]
    along, down, across = (0, depth), (0, height), (0, width)
    assert at["left"] == near([along, down, (0, 0)])
    assert at["right"] == near([along, down, (width, width)])
    assert at["front"] == near([(depth, depth), down, across])
    assert at["back"] == near([(0, 0), down, across])
    assert at["top"] == near([(box.wall, depth), (0, 0), across])
    assert at["bottom"] == near([(0, depth - box.wall), (height, height), across])
    for name, spans, _ in parts:
        if name in ("glue", "dust", "tuck"):
            assert all(
                low > -0.002 and high < most + 0.002
                for (low, high), most in zip(spans, (depth, height, width), strict=True)
            )
    glued = [spans[2] for name, spans, _ in parts if name == "glue"]
    assert glued == near([(width, width), (0, 0)][-len(cut) :])
    # The card has thickness: each surface takes half of it from the room, and a flap lies wholly within its wall.
    top, bottom = (spans for name, spans, _ in parts if name == "tuck")
    assert (top[0][0], bottom[0][0]) == pytest.approx((box.wall, depth - box.wall), abs=0.002)
    assert bottom[0][0] - top[0][0] - box.wall > box.depth - 0.002
    assert min(width - box.width, height - box.height) > 3 * box.wall - 0.002
    assert min(top[2][0], width - top[2][1]) >= 1.5 * box.wall
    assert top[1][1] > notch_radius(box)
    dust = [spans for name, spans, _ in parts if name == "dust"]
    assert sorted(round(spans[1][0] / height) for spans in dust) == [0, 0, 1, 1]
    assert all(spans[2][1] - spans[2][0] < width / 2 and spans[0][0] >= 1.5 * box.wall for spans in dust)


@cuts
def test_art_is_upright_once_folded(cut):
    ups = {(name, up) for name, _, up in assembled(TuckBox(65, 90, 20, 0.3), cut) if up}
    # The top reads when the box is tipped towards the reader, and the bottom when it is tipped away.
    assert ups == {*((name, (0, -1, 0)) for name in (*WALLS, "tuck")), ("top", (-1, 0, 0)), ("bottom", (1, 0, 0))}


@pytest.mark.parametrize("walls", [WALLS, *HALVES])
@quick
@given(boxes)
def test_nothing_overlaps_on_the_flat_and_one_cut_frees_it(walls, box):
    net = box_net(box, walls)
    rooms = [Box.around(ring).grown(-0.001) for ring in net.rings]
    assert not any(one.intersection(other) for one, other in combinations(rooms, 2))
    assert len(net.folds) == len(rooms) - 1
    assert net.outline.verbs.count("Z") == 1
    assert Box(0, 0, *net.size).contains(net.outline.bounds())
    assert all(sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*ring, ring[0]])) > 0 for ring in net.rings)


@pytest.mark.parametrize(
    ("keys", "top", "inside"),
    [
        ("", '[print]\nlayout = "duplex"', (65, 90.4, 34.5)),
        ("", '[print]\nlayout = "sleeve"', (68, 93.4, 64.5)),
        ("", "", (68, 93.4, 64.5)),
        ('sleeves = false\nstock = "10pt"', "", (65, 90.4, 26.9)),
        ('sleeves = "91x66mm"\nsleeve_thickness = 0.1', "", (67.5, 92.5, 44.5)),
        ('size = "7 x 10 x 2,5 cm"', "", (70, 100, 25)),
        ("sleeves = false", '[decks.big]\nsize = "120x70mm"\ncards = [{ count = 100 }]', (71.5, 121.5, 67.5)),
        ('sleeves = false\ndecks = "main"', '[decks.big]\nsize = "tarot"\ncards = [{}]', (65, 90.4, 34.5)),
    ],
)
def test_a_box_is_sized_from_what_it_holds(tmp_path, keys, top, inside):
    box = generator.load(game(tmp_path, keys, 100, top)).components["box"].solid
    assert (box.width, box.height, box.depth) == inside


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('decks = ["mian"]', 'there is no deck "mian"'),
        ("decks = []", 'box "box" has no cards to hold'),
        ('size = "poker"', '"poker" is not the inside of a box'),
        ('size = "60x90x2mm"', 'a box of "60x90x2mm" cannot be folded'),
        ("stock = 300", '"stock" cannot be 300 mm'),
        ('stock = "300gsm"', '"300gsm" is not a length'),
        ('sleeves = "59x92mm"', "cards of 63.5 x 88.9 mm do not go into sleeves of 59 x 92 mm"),
        ('stock = 1\nsize = "60x90x20mm"', 'a box with a "size" has no use for "stock"'),
        ('back = "back.svg"', "a box has no `back` template"),
    ],
)
def test_a_wrong_key_is_named_with_its_line(tmp_path, keys, message):
    (problem,) = faults(game(tmp_path, keys))
    assert (problem.message, problem.line) == (message, 8)
    assert problem.hint


def test_109_cards_fit_a4_and_letter_whole_and_in_two_parts_when_sleeved(tmp_path):
    bare, sleeved = game(tmp_path / "bare", count=109), game(tmp_path / "sleeved", "sleeves = true", 109)
    for page in (A4, LETTER):
        assert face_of(bare, page).parts == ()
        face = face_of(sleeved, page)
        assert [Box(0, 0, *page).contains(Box(0, 0, *part.size)) for part in face.parts] == [True, True]
    roomy = face_of(sleeved, Size(400, 400))
    assert (roomy.parts, roomy.size, roomy.outline) == ((), face.size, face.outline)


def test_a_template_draws_each_panel_by_name(tmp_path):
    body = '<text x="4" y="8" font-size="4">{{ panel.name }}:{{ deck.holds }}</text>'
    files = {"templates/own.svg": svg(body, "0 0 {{ panel.width }} {{ panel.height }}")}
    printed = Printed(game(tmp_path, 'front = "own.svg"', files=files), tmp_path / "out", only=("box",))
    text = printed.text(file="box.pdf")
    assert [text.count(f"{name}:54") for name in PANELS] == [1, 1, 1, 1, 1, 1, 2]


@pytest.mark.parametrize("keys", ["", 'size = "20x20x5mm"', 'size = "45x65x8mm"', 'size = "90x40x30mm"'])
@pytest.mark.parametrize("title", ["Go", "The Extraordinarily Long Voyage of the Good Ship Perseverance"])
def test_the_built_in_box_has_no_warnings(tmp_path, keys, title):
    head = f'format = 1\ntitle = "{title}"\nplayers = "2-10"\n[theme]\naccent = "gold"\ntagline = "Sail far"\n'
    assert list(generator.check(game(tmp_path, keys, head=head), generator.Options(paper="a4"))) == []


def test_a_rulebook_lists_a_box_only_by_name(tmp_path):
    for name, listed in (("", False), ('"box"', True)):
        files = {"rules.md": f"# Rules\n\n{{{{ components({name}) }}}}\n"}
        folder = game(tmp_path / str(listed), '[rules]\nsource = "rules.md"', files=files)
        assert ("× Box" in Printed(folder, folder / "out", only=("rules",)).text(file="rules.pdf")) == listed


def test_each_part_is_printed_with_its_number_and_where_it_is_glued(tmp_path):
    printed = Printed(game(tmp_path, "sleeves = true", 109), tmp_path / "out", only=("box",), paper="letter")
    first, second = map(printed.text_on, printed.pieces)
    assert all(words in first for words in ("Part 1 of 2", "Glue inside part 2"))
    assert all(words in second for words in ("Part 2 of 2", "Glue inside part 1"))
