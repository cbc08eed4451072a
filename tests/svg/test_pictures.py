import base64
import io
import struct
import zlib

import pytest
from PIL import Image

from generator.problems import Place

WHOLE = 'width="100" height="100"'


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_plain_pictures_pass_through_once(bench, kind):
    data = encoded(Image.new("RGB", (40, 20), "red"), kind)
    bench.write("templates/a b.pic", data)
    uri = "data:image/png;base64," + base64.encodebytes(data).decode()
    (one, _), (other, _) = bench.leaves(bench.face(f'<image href="a%20b.pic"/><image href="{uri}"/><image href=""/>'))
    assert one.picture is other.picture
    assert (one.picture.data, bench.problems) == (data, [])


@pytest.mark.parametrize(
    ("image", "kind", "options", "colour"),
    [
        (Image.new("RGBA", (4, 4), (255, 0, 0, 0)), "PNG", {}, (0, 128, 0)),
        (Image.new("P", (4, 4)), "PNG", {"transparency": 0}, (0, 128, 0)),
        (Image.new("RGB", (4, 4)), "PNG", {"transparency": (0, 0, 0)}, (0, 128, 0)),
        (Image.new("LA", (4, 4), (0, 128)), "PNG", {}, (0, 64, 0)),
        (Image.new("I;16", (4, 4), 0x8080), "PNG", {}, (128, 128, 128)),
        (Image.new("1", (4, 4), 1), "PNG", {}, (255, 255, 255)),
        (Image.new("CMYK", (4, 4), (255, 0, 0, 0)), "JPEG", {}, (0, 255, 255)),
    ],
)
def test_every_kind_of_pixel_over_green(bench, image, kind, options, colour):
    bench.write("a.pic", encoded(image, kind, **options))
    picture = bench.pixels(f'<rect {WHOLE} fill="green"/><image {WHOLE} href="a.pic"/>')
    assert picture.getpixel((50, 50)) == pytest.approx(colour, abs=3)


def test_a_photograph_is_turned_upright_and_sized_by_its_resolution(bench):
    image, exif = Image.new("L", (600, 300), 255), Image.Exif()
    image.paste(0, (0, 0, 300, 300))
    exif[0x0112] = 6
    bench.write("a.jpg", encoded(image, "JPEG", exif=exif, dpi=(300, 300)))
    assert bench.resolver.art(bench.files.find("a.jpg"), []).size == pytest.approx((25.4, 50.8))
    picture = bench.pixels(f'<image {WHOLE} href="a.jpg"/>').convert("L")
    assert [picture.getpixel(point) for point in ((50, 25), (50, 75), (10, 25))] == [0, 255, 255]


def test_art_is_clipped_but_a_face_bleeds(bench):
    spill = '<rect x="-50" y="-50" width="200" height="200"/>'
    assert bench.face(spill).clip is None
    bench.write("a.svg", bench.svg(spill))
    picture = bench.pixels('<image x="25" y="25" width="50" height="50" href="a.svg"/>').convert("L")
    assert [picture.getpixel((x, 50)) for x in (20, 30)] == [255, 0]


def test_bad_pictures_are_errors_at_their_element(bench):
    png = encoded(Image.linear_gradient("L"))
    header = b"IHDR" + struct.pack(">II", 11_000, 10_000) + png[24:29]
    bench.write("vast.png", png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    bench.write("cut.png", png[: len(png) // 2])
    bench.write("loop.svg", bench.svg('<image href="loop.svg"/>'))
    here = Place("t.svg", 5)
    for href, message, place in [
        ("vast.png", '"vast.png" has more than 100 megapixels', here),
        ("cut.png", '"cut.png" is damaged, or is not a picture', here),
        ("data:image/png;base64,AAAA", "the embedded picture is damaged, or is not a picture", here),
        ("gone.png", 'there is no picture "gone.png"', here),
        ("../../a.png", 'the picture "../../a.png" is outside the game\'s folder', here),
        ("loop.svg", "the picture includes itself", Place("loop.svg", 1)),
    ]:
        bench.face(f'<image data-at="t.svg:5" href="{href}"/>')
        assert [(p.severity, p.message, p.place) for p in bench.problems] == [("error", message, place)]
