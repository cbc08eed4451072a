import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, PngImagePlugin

import generator
from generator.faces import FaceRenderer
from generator.scene.fingerprint import Fingerprints
from generator.units import Size
from tests.support import one_deck

SQUARE = '<rect x="5" y="5" width="9" height="9"/>'


def fingerprint(folder, body, files=None):
    game = generator.load(one_deck(folder, [{"name": "A"}], front=body, files=files))
    deck = game.components["main"]
    face = FaceRenderer(game, Size(200, 287)).face(deck, deck.cards[0], "front")
    assert not face.problems
    return Fingerprints().of(face.scene, face.size)


def font(height, order=("A", "B")):
    def triangle(top):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        pen.lineTo((250, top))
        pen.lineTo((500, 0))
        pen.closePath()
        return pen.glyph()

    builder, file = FontBuilder(1000), io.BytesIO()
    builder.setupGlyphOrder([".notdef", *order])
    builder.setupCharacterMap({65: "A", 66: "B"})
    builder.setupGlyf({".notdef": triangle(10), "A": triangle(height), "B": triangle(300)})
    builder.setupHorizontalMetrics(dict.fromkeys((".notdef", "A", "B"), (500, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Own", "styleName": "Regular", "psName": "Own"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(file)
    return file.getvalue()


def test_a_font_counts_by_its_letters_and_not_by_its_name_or_file(tmp_path):
    body = '<text x="9" y="20" font-family="Own">A</text>'
    first, taller, reordered = (
        fingerprint(tmp_path / str(n), body, {"fonts/own.ttf": data})
        for n, data in enumerate((font(700), font(701), font(700, ("B", "A"))))
    )
    assert taller != first == reordered


def test_a_shaping_feature_counts_only_where_it_shows(tmp_path):
    def shaped(text, features):
        return fingerprint(tmp_path, f'<text x="9" y="20" font-size="5" style="{features}">{text}</text>')

    old_style = "font-feature-settings: 'onum' 1, 'lnum' 0"
    assert shaped("347", old_style) != shaped("347", "")
    assert shaped("HH", old_style) == shaped("HH", "")


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_a_picture_counts_by_its_pixels_and_not_by_its_notes(tmp_path, kind):
    def pictured(colour, note):
        file, info = io.BytesIO(), PngImagePlugin.PngInfo()
        info.add_text("Comment", note)
        Image.new("RGB", (8, 8), colour).save(file, kind, pnginfo=info, comment=note)
        return fingerprint(tmp_path, f'<image href="a.{kind}" width="9" height="9"/>', {f"a.{kind}": file.getvalue()})

    assert pictured("blue", "Monday") != pictured("red", "Monday") == pictured("red", "a later day")


def test_markup_counts_only_where_it_shows(tmp_path):
    plain = fingerprint(tmp_path, SQUARE)
    assert fingerprint(tmp_path, f'<!-- note -->\n<g id="layer"><g>{SQUARE}</g></g><g/>') == plain
    effects = ('opacity="0.5"', 'transform="translate(0.01)"', 'fill="#010000"', 'stroke="red"')
    assert len({plain, *(fingerprint(tmp_path, f"<g {effect}>{SQUARE}</g>") for effect in effects)}) == 5
