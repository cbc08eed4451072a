import io

import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

import generator
from generator.export.pdf import write_pdf
from generator.faces import FaceRenderer
from generator.ink import grey_pages, low_ink_page
from generator.ink.grey import grey
from generator.ink.tints import ink_of, tint
from generator.preflight import Inspector
from generator.scene import Box, Colour, GlyphRun, Group, Matrix, Page, Path, Shape
from generator.scene.tone import luminance
from generator.units import Size
from tests.support import one_deck

PER_MM = 8
NAVY = '<rect x="-3" y="-3" width="70" height="95" fill="#123a7a"/>'
TITLE = '<text x="8" y="20" font-size="6" fill="#fff">{{ card.name }}</text>'
COLOURS = st.builds(Colour, *[st.floats(0, 1)] * 3)


def drawn(game, low_ink=True):
    game = generator.load(game)
    renderer = FaceRenderer(game, Size(190, 277), low_ink=low_ink)
    deck = next(iter(game.components.values()))
    return [(deck, card, renderer.face(deck, card, "front")) for card in deck.cards[:2]]


def faces(folder, body, low_ink=True, files=None):
    one_deck(folder, [{"name": "Owl"}, {"name": "Newt"}], front=body, files=files)
    return [face for _, _, face in drawn(folder, low_ink)]


def rendered(face):
    pdf = write_pdf([Page(face.size, face.scene)], title="Ink", language="en", flip=None)
    return pdfium.PdfDocument(pdf)[0].render(scale=PER_MM * 25.4 / 72).to_pil().convert("RGB")


def coverage(picture):
    return 1 - sum(ImageStat.Stat(picture).mean) / 765


def at(picture, x, y):
    return picture.getpixel((round(x * PER_MM), round(y * PER_MM)))


def darkest(picture, *box):
    return picture.crop([length * PER_MM for length in box]).convert("L").getextrema()[0]


def leaves(node):
    return [leaf for child in node.children for leaf in leaves(child)] if isinstance(node, Group) else [node]


def png(colour, mode="RGB"):
    file = io.BytesIO()
    picture = Image.new(mode, (600, 600))
    picture.paste(colour, (100, 100, 500, 500) if mode == "RGBA" else (0, 0, 600, 600))
    picture.save(file, "PNG")
    return file.getvalue()


def test_a_background_goes_and_lends_its_colour_to_the_light_marks_on_it(tmp_path):
    picture = rendered(faces(tmp_path, NAVY + TITLE + '<circle cx="30" cy="50" r="2" fill="#fff"/>')[0])
    assert darkest(picture, 0, 60, 63, 88) == 255
    assert darkest(picture, 8, 14, 20, 21) < 80
    assert at(picture, 30, 50) == (0x12, 0x3A, 0x7A)


def test_a_band_leaves_a_line_where_it_ended_and_none_on_the_trim(tmp_path):
    picture = rendered(faces(tmp_path, '<rect width="63.5" height="25" fill="#900"/>')[0])
    assert darkest(picture, 20, 24, 40, 26) < 130
    assert darkest(picture, 0, 0, 63, 23) > 235


def test_a_small_badge_keeps_its_colour_and_its_light_figure(tmp_path):
    badge = '<circle cx="30" cy="50" r="2.5" fill="#900"/><text x="29" y="51" font-size="3.5" fill="#fff">7</text>'
    disc, figure = leaves(faces(tmp_path, badge)[0].scene)
    assert (disc.fill, figure.fill) == (Colour(0.6, 0, 0), Colour(1, 1, 1))


def test_detail_on_a_sign_that_turned_dark_turns_light(tmp_path):
    eye = '<circle cx="30" cy="50" r="2.5" fill="#fff"/><circle cx="30" cy="50" r="1" fill="#123a7a"/>'
    picture = rendered(faces(tmp_path, NAVY + eye)[0])
    assert (at(picture, 30, 50), at(picture, 31.8, 50)) == ((255, 255, 255), (0x12, 0x3A, 0x7A))


def test_the_shadow_of_a_title_goes(tmp_path):
    shadow = '<text x="8.4" y="20.4" font-size="6">{{ card.name }}</text>'
    scene = faces(tmp_path, NAVY + shadow + TITLE)[0].scene
    assert [leaf.fill for leaf in leaves(scene) if isinstance(leaf, GlyphRun)] == [
        leaves(faces(tmp_path, NAVY + TITLE)[0].scene)[-1].fill
    ]


def test_a_photograph_pales_and_text_on_it_stays_legible(tmp_path):
    body = '<image href="night.png" width="50" height="50"/>' + TITLE
    picture = rendered(faces(tmp_path, body, files={"night.png": png((20, 20, 60))})[0])
    assert 195 < at(picture, 40, 40)[0] < 240
    assert not any(Inspector().inspect(component, face) for component, _, face in drawn(tmp_path))


def test_words_in_a_picture_that_is_the_whole_face_stay_dark(tmp_path):
    card, file = Image.new("RGB", (635, 889), (200, 60, 60)), io.BytesIO()
    card.paste((0, 0, 0), (200, 200, 204, 240))
    card.save(file, "PNG")
    body = '<image href="card.png" width="63.5" height="88.9"/>'
    picture = rendered(faces(tmp_path, body, files={"card.png": file.getvalue()})[0])
    assert darkest(picture, 19, 21, 22, 23) < 130 and darkest(picture, 5, 40, 60, 80) > 210


def test_a_white_picture_on_a_lost_ground_turns_dark(tmp_path):
    body = NAVY + '<image href="sign.png" x="20" y="20" width="8" height="8"/>'
    picture = rendered(faces(tmp_path, body, files={"sign.png": png((255, 255, 255, 255), "RGBA")})[0])
    assert at(picture, 24, 24) == (0, 0, 0)


@pytest.mark.parametrize("test", ["low_ink", "not not low_ink", "low_ink == true", "low_ink | int"])
def test_a_template_takes_over_on_the_faces_where_it_asks(tmp_path, test):
    body = NAVY + '{% if card.name == "Owl" and ' + test + ' %}<rect width="9" height="9" fill="#f00"/>{% endif %}'
    owl, newt = map(rendered, faces(tmp_path, body))
    assert (at(owl, 4, 4), at(owl, 30, 50)) == ((255, 0, 0), (0x12, 0x3A, 0x7A))
    assert coverage(newt) == 0
    assert at(rendered(faces(tmp_path, body, low_ink=False)[0]), 4, 4) == (0x12, 0x3A, 0x7A)


def test_what_faces_shared_they_still_share(tmp_path):
    body = NAVY + '<g><circle cx="30" cy="50" r="9" fill="#e90"/><circle cx="30" cy="50" r="4"/></g>' + TITLE
    owl, newt = faces(tmp_path, body)
    pages = grey_pages([Page(face.size, face.scene) for face in (owl, newt)])
    for one, other in ((owl, newt), pages):
        assert [a is b for a, b in zip(leaves(one.scene), leaves(other.scene), strict=True)] == [True] * 3 + [False]


def test_a_page_leaves_a_pictured_face_alone_and_keeps_its_fields(tmp_path):
    face = faces(tmp_path, '<circle cx="30" cy="50" r="4" fill="#900" stroke="#000"/>')[0]
    box = Shape(Path.rectangle(Box(100, 100, 60, 40)), Colour(0, 0, 0.4), field="text")
    page = low_ink_page(Page(Size(210, 297), Group((Group((face.scene,), Matrix.scaling(2)), box))))
    pictured, field = page.scene.children
    assert pictured.children[0] is face.scene
    assert (field.field, field.fill) == ("text", Colour(1, 1, 1))


@pytest.mark.parametrize("game", ["alchemist-academy", "potions-workshop", "risky-mixes", "trismegistus"])
def test_bundled_cards_take_half_the_ink_or_less(game):
    low = drawn(game)
    assert not any(Inspector().inspect(component, face) for component, _, face in low)
    for (_, _, pale), (_, _, full) in zip(low, drawn(game, low_ink=False), strict=True):
        assert 0.02 < coverage(rendered(pale)) < min(0.1, coverage(rendered(full)) / 2)


def test_grey_reaches_gradients_patterns_strokes_and_pictures(tmp_path):
    body = """<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
    <pattern id="p" width="4" height="4" patternUnits="userSpaceOnUse"><circle r="2" fill="green"/></pattern>
    <rect width="60" height="20" fill="url(#g)" stroke="orange"/><rect y="20" width="60" height="20" fill="url(#p)"/>
    <image href="red.png" y="50" width="20" height="20"/><rect x="30" y="50" width="20" height="20" fill="red"/>"""
    face = faces(tmp_path, body, low_ink=False, files={"red.png": png((255, 0, 0))})[0]
    red, green, blue = rendered(grey_pages([Page(face.size, face.scene)])[0]).split()
    assert ImageChops.difference(red, green).getbbox() is ImageChops.difference(red, blue).getbbox() is None
    assert [at(red, 10, 60), at(red, 40, 60)] == pytest.approx([127, 127], abs=2)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(COLOURS, st.floats(0.01, 0.5))
def test_grey_keeps_luminance_and_a_tint_keeps_to_its_allowance(colour, most):
    assert luminance(grey(colour)) == pytest.approx(luminance(colour), abs=1e-4)
    assert ink_of(tint(colour, most)) <= min(most, ink_of(colour)) + 1e-9


def test_small_line_art_with_islands_in_its_holes_keeps_its_lines(tmp_path):
    rings = "M20 20h6v6h-6z M20.2 20.2v5.6h5.6v-5.6z M20.6 20.6h4.8v4.8h-4.8z M20.8 20.8v4.4h4.4v-4.4z"
    full, low = (faces(tmp_path / str(low), f'<path d="{rings}"/>', low)[0] for low in (False, True))
    assert not ImageChops.difference(rendered(full), rendered(low)).getbbox()
