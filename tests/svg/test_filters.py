"""Filters become pictures: of the right thing, of no more than that, once, and at a cost known beforehand."""

import io

import pypdfium2
import pytest
import resvg_py
from PIL import Image as Pillow

from generator.problems import Place
from generator.scene import Image, Shape

DISC = '<circle cx="45" cy="45" r="25" fill="teal" stroke="gold" stroke-width="6" {}/>'
BLUR = '<feGaussianBlur stdDeviation="3"/>'
SMALL = 25.4
"""Millimetres: a face that is 300 pixels wide in print."""


def filtered(primitives, units="", extra=""):
    region = 'filterUnits="userSpaceOnUse" x="0" y="0" width="100" height="100"'
    return f'<filter id="f" {units or region}>{primitives}</filter>' + DISC.format(f'filter="url(#f)" {extra}')


def images(bench, scene):
    return [leaf for leaf, _ in bench.leaves(scene) if isinstance(leaf, Image)]


@pytest.fixture
def handed(monkeypatch):
    """Each document that resvg is given."""
    documents, render = [], resvg_py.svg_to_bytes

    def noting(**options):
        documents.append(options["svg_string"])
        return render(**options)

    monkeypatch.setattr(resvg_py, "svg_to_bytes", noting)
    return documents


DRAWINGS = {
    "blur": filtered(BLUR, extra='opacity=".6" transform="rotate(9)"'),
    "relative": filtered('<feGaussianBlur stdDeviation=".08"/>', 'primitiveUnits="objectBoundingBox" width="1.5"'),
    "shadow": filtered('<feDropShadow dx="9" dy="9" flood-color="red"/>'),
    "merge": filtered(
        '<feOffset in="SourceAlpha" dx="9" result="a"/>'
        '<feMerge><feMergeNode in="a"/><feMergeNode in="SourceGraphic"/></feMerge>'
    ),
    "blend": filtered('<feFlood flood-color="red" flood-opacity=".5"/><feBlend in2="SourceGraphic" mode="multiply"/>'),
    "transfer": filtered('<feComponentTransfer><feFuncR type="table" tableValues="1 0"/></feComponentTransfer>'),
    "noise": filtered('<feTurbulence baseFrequency=".03"/>'),
    "functions": DISC.format('filter="sepia(1) blur(2px)"'),
}
REWRITTEN = {
    "displacement": (
        filtered(
            '<feFlood flood-color="red" flood-opacity=".5"/>'
            '<feDisplacementMap in="SourceGraphic" scale="-16" xChannelSelector="R"/>'
        ),
        DISC.format('transform="translate(8)"'),
    ),
    "offset-in-an-area": (
        filtered('<feOffset dx="9" width="50"/>'),
        '<svg width="50" height="100">' + DISC.format('transform="translate(9)"') + "</svg>",
    ),
    "no-radius": (filtered('<feMorphology operator="dilate" radius="0"/>'), DISC.format("")),
    "coloured-light": (
        filtered(
            '<feFlood/><feDiffuseLighting lighting-color="#c84"><feDistantLight elevation="90"/></feDiffuseLighting>'
        ),
        '<rect width="100" height="100" fill="#c84"/>',
    ),
    "tile": (
        filtered('<feColorMatrix x="40" y="40" width="10" height="10"/><feTile/>'),
        '<rect width="100" height="100" fill="teal"/>',
    ),
}
"""What resvg alone does not draw as specified, each with plainer SVG that means the same."""


@pytest.mark.parametrize("name", DRAWINGS)
def test_filtered_as_resvg_filters_the_source(bench, name):
    assert bench.differing(DRAWINGS[name], mm=SMALL) <= 100
    assert bench.problems == []


@pytest.mark.parametrize("name", REWRITTEN)
def test_filtered_as_specified(bench, name):
    assert bench.differing(*REWRITTEN[name], mm=SMALL) <= 100


def test_the_comparison_notices_another_blur(bench):
    assert bench.differing(filtered(BLUR), filtered(BLUR.replace("3", "4")), mm=SMALL) > 200


def test_relief_is_as_steep_at_any_printed_size(bench):
    light = '<feDiffuseLighting surfaceScale="9"><feDistantLight elevation="45"/></feDiffuseLighting>'
    small, large = (bench.pixels(filtered(BLUR + light), 100, mm).getpixel((17, 45))[0] for mm in (12, 36))
    assert max(small, large) < 100 and abs(small - large) < 30


def test_only_the_filtered_part_is_a_picture_at_300_dpi(bench):
    bench.write("a.svg", bench.svg(filtered(BLUR)))
    scene = bench.face('<image href="a.svg" width="20" height="20"/><rect width="9" height="9"/>')
    (image, matrix), (shape, _) = bench.leaves(scene)
    assert isinstance(shape, Shape)
    assert image.picture.width / image.box.transformed(matrix).width * 25.4 == pytest.approx(300, abs=3)


def test_a_filter_is_drawn_once_for_all_cards_and_copies(bench, handed):
    for card in range(3):
        copies = f'<g id="g">{filtered(BLUR)}</g><use href="#g" x="{card}"/><rect width="{card + 1}" height="1"/>'
        assert len(images(bench, bench.face(copies, SMALL))) == 2
    assert len(handed) == 1


@pytest.mark.parametrize(
    "effect", ['filter="blur(1px)"', 'filter="drop-shadow(1px 1px 1px)"', 'style="text-shadow:1px 1px"']
)
def test_filtered_text_can_be_copied_once(bench, effect):
    document = pypdfium2.PdfDocument(bench.pdf(f'<text y="50" {effect}>Spark</text>', SMALL))
    assert document[0].get_textpage().get_text_range() == "Spark"
    assert any(document[0].get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def test_resvg_is_told_no_path_or_word_of_the_author(bench, handed):
    file = io.BytesIO()
    Pillow.new("RGB", (2, 2), "red").save(file, "PNG")
    bench.write("mine.png", file.getvalue())
    primitives = '<feImage href="mine.png" result="mine"/><feBlend in="mine" in2="SourceGraphic" class="mine"/>'
    content = '<image href="mine.png" width="9"/><text y="50" id="mine">mine</text>'
    bench.face(f'<filter id="f">{primitives}</filter><g filter="url(#f)">{content}</g>', SMALL)
    [document] = handed
    assert bench.problems == []
    assert "mine" not in document and "<text" not in document
    assert {link[:1] == "#" or link[:11] == "data:image/" for link in document.split('href="')[1:]} == {True}


def test_a_filter_reads_nothing_outside_the_game(bench, tmp_path_factory):
    outside = tmp_path_factory.mktemp("elsewhere") / "a.png"
    Pillow.new("RGB", (2, 2), "red").save(outside)
    assert images(bench, bench.face(filtered(f'<feImage href="{outside}"/>'), SMALL)) == []
    assert [problem.severity for problem in bench.problems] == ["error"]


@pytest.mark.parametrize(
    "body",
    [
        filtered('<feMorphology radius="90"/>'),
        filtered('<feTurbulence numOctaves="9999"/>'),
        filtered('<feGaussianBlur stdDeviation="1e9"/>'),
        filtered(BLUR * 900),
        f'<filter id="f">{BLUR}</filter><radialGradient id="g"><stop/><stop offset="1"/></radialGradient>'
        + '<g filter="url(#f)">'
        + '<circle r="100" fill="url(#g)"/>' * 900
        + "</g>",
        filtered(BLUR).replace('stroke-width="6"', 'stroke-width="1e12"'),
    ],
    ids=["radius", "octaves", "blur", "steps", "gradients", "stroke"],
)
def test_too_much_work_is_refused_before_it_starts(bench, handed, body):
    bench.write("a.svg", bench.svg("\n" + body))
    bench.face('<image href="a.svg" width="100" height="100"/>')
    assert [(problem.code, problem.place) for problem in bench.problems] == [("too-large", Place("a.svg", 2))]
    assert handed == []


@pytest.mark.parametrize("primitive", ['<feOffset dx="1e12"/>', '<feFlood width="1e12"/>', '<feTile width="0"/>'])
def test_far_and_empty_areas_do_not_upset_the_renderer(bench, capfd, primitive):
    bench.face(filtered(primitive), 5)
    assert (bench.problems, capfd.readouterr().err) == ([], "")
