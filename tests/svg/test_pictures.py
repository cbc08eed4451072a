import base64
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageCms, ImageOps

from generator.export.pdf import write_pdf
from generator.problems import Place
from generator.scene import Page
from generator.svg.pictures import _alignment
from generator.units import Size
from tests.images.samples import chunk, encoded, png, profile, turned

WHOLE = 'width="100" height="100"'
GREEN = 0, 128, 0
QUARTERS = (25, 25), (75, 25), (25, 75), (75, 75)


def shown(bench, data, points=((50, 50),)):
    """Over green, and under a name that gives its kind away to nobody."""
    name = f"{zlib.crc32(data)}.jpg"
    bench.write(name, data)
    image = f'<image {WHOLE} href="{name}" preserveAspectRatio="none" image-rendering="pixelated"/>'
    picture = bench.pixels(f'<rect {WHOLE} fill="green"/>{image}')
    assert bench.problems == []
    return [level for point in points for level in picture.getpixel(point)]


def written(bench, body):
    return write_pdf([Page(Size(100, 100), bench.face(body))], title="Test")


def quartered(mode="RGB"):
    image = Image.new("RGB", (64, 32), "white")
    for box, colour in ((0, 0, 32, 16), "red"), ((32, 0, 64, 16), "blue"), ((0, 16, 32, 32), "black"):
        image.paste(colour, box)
    return image.convert(mode)


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        *((mode, "PNG", {}) for mode in ("RGB", "L", "P", "1")),
        ("RGB", "JPEG", {}),
        ("L", "JPEG", {"progressive": True, "restart_marker_blocks": 1}),
        ("RGB", "JPEG", {"icc_profile": ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()}),
    ],
)
def test_plain_pictures_pass_through_once(bench, mode, kind, options):
    data = encoded(quartered(mode), kind, **options)
    bench.write("templates/a b.pic", data)
    bench.write("other.pic", data)
    uri = "data:image/png;base64," + base64.encodebytes(data).decode()
    pdf = written(bench, "".join(f'<image href="{href}"/>' for href in ("a%20b.pic", "other.pic", uri, "")))
    pixels = data[data.index(b"IDAT") + 4 : -16] if kind == "PNG" else data[data.index(b"\xff\xdb\0") :]
    assert (pdf.count(pixels), pdf.count(b"/Subtype /Image"), bench.problems) == (1, 1, [])


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("keyed", [False, True])
@pytest.mark.parametrize(("kind", "depths"), [(0, (1, 2, 4, 8, 16)), (2, (8, 16)), (3, (1, 2, 4, 8))])
def test_every_depth_of_png_with_and_without_a_clear_colour(bench, kind, depths, keyed, interlaced):
    for depth in depths:
        most = 2**depth - 1
        level = most // 3 or 1
        left, right = {0: ((0,), (level,)), 2: ((0, 0, most), (level, most, 0)), 3: ((0,), (1,))}[kind]
        before = chunk(b"PLTE", b"\0\0\xff\x55\xff\0") if kind == 3 else b""
        if keyed:
            before += chunk(b"tRNS", b"\xff\0" if kind == 3 else struct.pack(f">{len(right)}H", *right))
        data = png([[left] * 5 + [right] * 6] * 9, depth, kind, interlaced=interlaced, before=before)
        colours = [(0, 0, 255), (85, 255, 0)] if kind else [(0, 0, 0), (level * 255 // most,) * 3]
        assert shown(bench, data, QUARTERS[:2]) == [*colours[0], *(GREEN if keyed else colours[1])], depth


RED = Image.new("RGB", (16, 16), "red")
GREY = Image.new("RGB", (16, 16), (55, 55, 55))
HALF_RED = Image.new("RGBA", (16, 16), (255, 0, 0, 128))
LATER = {"save_all": True, "append_images": [GREY]}
LINEAR = chunk(b"gAMA", (100_000).to_bytes(4))
SAMPLES = {
    "rgba": (encoded(HALF_RED), (128, 64, 0)),
    "rgba 16": (png([[(65535, 0, 0, 32768)]], 16, 6), (128, 64, 0)),
    "grey and alpha": (png([[(0, 128)]], 8, 4), (0, 64, 0)),
    "grey and alpha 16": (png([[(65535, 32768)]], 16, 4), (128, 192, 128)),
    "half-clear palette": (encoded(HALF_RED.quantize()), (128, 64, 0)),
    "animated png": (encoded(RED, **LATER), (255, 0, 0)),
    "gamma": (png([[(55,)]], 8, 0, before=LINEAR), (128,) * 3),
    "gamma overruled": (png([[(55,)]], 8, 0, before=LINEAR + chunk(b"sRGB", b"\0")), (55,) * 3),
    "png profile": (encoded(GREY.convert("RGBA"), icc_profile=profile()), (128,) * 3),
    "large profile": (encoded(GREY, icc_profile=profile() + bytes(2_000_000)), (128,) * 3),
    "grey profile": (encoded(GREY.convert("LA"), icc_profile=profile(b"GRAY")), (128,) * 3),
    "unsuitable profile": (encoded(RED, icc_profile=profile(b"GRAY")), (255, 0, 0)),
    "broken profile": (encoded(GREY, icc_profile=profile()[:150]), (55,) * 3),
    "broken exif": (encoded(RED, "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\xff\xff"), (255, 0, 0)),
    "jpeg profile": (encoded(GREY, "JPEG", icc_profile=profile() + bytes(70_000)), (128,) * 3),
    "jpeg in rgb": (encoded(RED, "JPEG", keep_rgb=True), (255, 0, 0)),
    "cmyk": (encoded(Image.new("CMYK", (4, 4), (255, 0, 0, 0)), "JPEG"), (0, 255, 255)),
    "mpo": (encoded(RED, "MPO", **LATER), (255, 0, 0)),
    "lossy webp": (encoded(RED, "WEBP"), (255, 0, 0)),
    "lossy webp with alpha": (encoded(HALF_RED, "WEBP"), (128, 64, 0)),
    "lossless webp": (encoded(HALF_RED, "WEBP", lossless=True), (128, 64, 0)),
    "webp profile": (encoded(GREY, "WEBP", lossless=True, icc_profile=profile()), (128,) * 3),
    "webp with notes": (encoded(RED, "WEBP", exif=turned(1), xmp=b"<x/>", icc_profile=b"odd"), (255, 0, 0)),
    "animated webp": (encoded(RED, "WEBP", **LATER), (255, 0, 0)),
    "gif": (encoded(Image.new("P", (4, 4)), "GIF", transparency=0), GREEN),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_kind_of_pixel_over_green(bench, name):
    data, colour = SAMPLES[name]
    assert shown(bench, data) == pytest.approx(colour, abs=3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_all_eight_orientations(bench, kind):
    for orientation in range(1, 9):
        stored = quartered()
        data = encoded(stored, kind, exif=turned(orientation), quality=95)
        stored.info["exif"] = turned(orientation).tobytes()
        upright = ImageOps.exif_transpose(stored).resize((100, 100))
        wanted = [level for point in QUARTERS for level in upright.getpixel(point)]
        assert shown(bench, data, QUARTERS) == pytest.approx(wanted, abs=8), orientation


def test_a_png_may_give_its_orientation_after_its_pixels(bench):
    data = png([[(0,), (255,)]], 8, 0, after=chunk(b"eXIf", turned(3).tobytes()[6:]))
    assert shown(bench, data, QUARTERS[:2]) == [255] * 3 + [0] * 3


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_photograph_is_sized_upright_by_its_resolution(bench, kind):
    bench.write("a.jpg", encoded(Image.new("L", (600, 300)), kind, exif=turned(6), dpi=(300, 100)))
    assert bench.resolver.art(bench.files.find("a.jpg"), []).size == pytest.approx((76.2, 50.8), abs=0.01)


def test_a_photograph_keeps_its_notes_and_second_pictures_out_of_the_pdf(bench):
    exif = turned(1)
    exif[0x010E] = "Taken at home"
    bench.write("a.jpg", encoded(RED, "MPO", exif=exif, comment="Private", **LATER))
    pdf = written(bench, '<image href="a.jpg"/>')
    assert [pdf.count(part) for part in (b"at home", b"Private", b"\xff\xd8\xff")] == [0, 0, 1]


@pytest.mark.parametrize(
    ("attributes", "left", "right"),
    [
        ("", 0, 250),
        ('preserveAspectRatio="xMaxYMid slice"', 200, 250),
        ('data-fit="fill"', 100, 150),
        ('data-fit="stretch" data-focus="left"', 0, 250),
        ('data-focus="30% 20%"', 50, 100),
        ('data-focus="2%"', 0, 50),
        ('data-focus="top right"', 200, 250),
        ('data-focus="right" data-fit="whole"', 0, 250),
    ],
)
def test_fit_fill_and_focus(bench, attributes, left, right):
    ramp = Image.frombytes("L", (250, 1), bytes(range(250))).resize((250, 50))
    bench.write("wide.png", encoded(ramp))
    bench.write("tall.png", encoded(ramp.transpose(Image.Transpose.TRANSPOSE)))
    picture = bench.pixels(f'<image {WHOLE} href="wide.png" {attributes}/>').convert("L")
    assert [picture.getpixel((x, 50)) for x in (0, 99)] == pytest.approx([left, right], abs=3)
    assert bench.problems == []
    down = bench.pixels(f'<image {WHOLE} href="tall.png" data-focus="90% 30%"/>').convert("L")
    assert down.getpixel((50, 50)) == pytest.approx(75, abs=2)


@given(st.floats(0, 1), st.floats(1.01, 50))
def test_the_focus_is_always_in_the_window_and_leaves_no_gap(focus, length):
    start = _alignment(focus, length, 1) * (length - 1)
    assert 0 <= start <= length - 1
    assert start - 1e-9 <= focus * length <= start + 1 + 1e-9


@pytest.mark.parametrize("focus", ["30 20", "120% 0%", "top bottom", "1% 2% 3%", "face", "nan%"])
def test_a_focus_that_makes_no_sense_is_an_error(bench, focus):
    bench.write("a.png", encoded(RED))
    bench.face(f'<image {WHOLE} href="a.png" data-focus="{focus}"/>')
    assert [(p.severity, "30% 20%" in p.hint) for p in bench.problems] == [("error", True)]


def test_art_is_clipped_but_a_face_bleeds(bench):
    spill = '<rect x="-50" y="-50" width="200" height="200"/>'
    assert bench.face(spill).clip is None
    bench.write("a.svg", bench.svg(spill))
    picture = bench.pixels('<image x="25" y="25" width="50" height="50" href="a.svg"/>').convert("L")
    assert [picture.getpixel((x, 50)) for x in (20, 30)] == [255, 0]


def test_bad_pictures_are_errors_at_their_element(bench):
    good = encoded(Image.linear_gradient("L"))
    bench.write("vast.png", good[:8] + chunk(b"IHDR", struct.pack(">II", 11_000, 10_000) + good[24:29]) + good[33:])
    bench.write("flipped.png", good[:60] + bytes([good[60] ^ 1]) + good[61:])
    bench.write("empty.png", b"")
    bench.write("loop.svg", bench.svg('<image href="loop.svg"/>'))
    here = Place("t.svg", 5)
    for href, message, place in [
        ("vast.png", '"vast.png" has more than 100 megapixels', here),
        ("flipped.png", '"flipped.png" is damaged, or is not a picture', here),
        ("empty.png", '"empty.png" is damaged: it is empty', here),
        ("data:image/png;base64,AAAA", "the embedded picture is damaged, or is not a picture", here),
        ("gone.png", 'there is no picture "gone.png"', here),
        ("../../a.png", 'the picture "../../a.png" is outside the game\'s folder', here),
        ("loop.svg", "the picture includes itself", Place("loop.svg", 1)),
    ]:
        bench.face(f'<image data-at="t.svg:5" href="{href}"/>')
        assert [(p.severity, p.message, p.place) for p in bench.problems] == [("error", message, place)]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_file_cut_anywhere_is_said_to_be(bench, kind):
    data = encoded(ImageChops.invert(quartered()), kind, progressive=True)
    for length in range(12, len(data) - 4, 11):
        bench.write(f"{length}.pic", data[:length])
        bench.face(f'<image href="{length}.pic"/>')
        assert [p.message for p in bench.problems] == [f'"{length}.pic" is damaged: it is cut short']


@pytest.mark.parametrize(
    ("data", "kind", "hint"),
    [
        (encoded(RED, "TIFF"), "TIFF", "PNG or JPEG"),
        (encoded(RED, "BMP"), "BMP", "PNG or JPEG"),
        (encoded(RED, "PDF"), "PDF", "SVG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC", "JPEG"),
        (b"\0\0\0\x1cftypavif\0\0\0\0avifmif1", "AVIF", "PNG or JPEG"),
        (b"8BPS\0\1", "Photoshop", "PNG"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "LFS pointer", "git lfs pull"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_are_named_with_what_to_do(bench, data, kind, hint):
    bench.write("a.png", data)
    bench.face('<image href="a.png"/>')
    assert [(p.code, kind in p.message, hint in p.hint) for p in bench.problems] == [("bad-image", True, True)]
