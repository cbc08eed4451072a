import os
import random
import zlib

import pytest
from PIL import Image, ImageDraw

import generator
from generator.images import cache, resizing
from generator.images.pixels import DecodedImage
from generator.images.reading import read_picture
from generator.problems import Refusal
from tests.images.samples import encoded, grids, png, turned
from tests.support import Printed, faults, one_deck

INCH = 'width="25.4" height="25.4"'
ART = f'<image href="a.png" {INCH}/>'


def art(side=800, mode="RGB", kind="PNG", **options):
    image = Image.new("RGBA", (side, side), (0, 0, 0, 0))
    ImageDraw.Draw(image).ellipse((side / 4, side / 4, side * 3 / 4, side * 3 / 4), "red")
    return encoded(image.convert(mode), kind, **options)


def game(tmp_path, front=ART, data=None):
    return one_deck(tmp_path / "game", [{"name": "A"}], front, files={"a.png": data or art()})


def read(data):
    return read_picture(data, None)[0]


def unpacked(picture, grid):
    return DecodedImage(picture, picture.source, grid).at(grid)


@pytest.fixture(autouse=True)
def _empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    resizing.thumbnail.cache_clear()


@pytest.mark.parametrize(
    ("front", "dpi", "grid"),
    [
        (ART, None, (300, 300)),
        (ART, 150, (150, 150)),
        (ART, 380, (400, 400)),
        (ART, 650, (800, 800)),
        (ART, 2400, (800, 800)),
        (f'<g transform="rotate(30) scale(2)">{ART}</g>', None, (600, 600)),
        (f'<g transform="rotate(90 20 20) scale(2 .5)">{ART}</g>', None, (600, 150)),
        ('<image href="a.png" width="25.4" height="5" data-fit="fill"/>', None, (300, 300)),
        (f'<image href="a.png" {INCH} image-rendering="pixelated"/>', None, (800, 800)),
        (
            f'<pattern id="p" {INCH} patternUnits="userSpaceOnUse" patternTransform="scale(.5)">{ART}</pattern>'
            '<rect width="20" height="20" fill="url(#p)"/>',
            None,
            (150, 150),
        ),
    ],
)
def test_art_is_reduced_by_the_size_at_which_it_prints(tmp_path, front, dpi, grid):
    Printed(game(tmp_path, front), tmp_path / "out", dpi=dpi)
    assert grids(tmp_path / "out/cards.pdf") == [grid]


def test_a_picture_used_large_and_as_a_tile_is_reduced_for_each_use(tmp_path):
    tile = f'<pattern id="p" {INCH} patternUnits="userSpaceOnUse" patternTransform="scale(.1)">{ART}</pattern>'
    Printed(game(tmp_path, f'{ART}{tile}<rect y="40" width="20" height="20" fill="url(#p)"/>'), tmp_path / "out")
    assert sorted(grids(tmp_path / "out/cards.pdf")) == [(30, 30), (300, 300)]


def test_a_picture_at_many_sizes_is_stored_at_few(tmp_path):
    front = '<image href="a.png" width="{{ card.side }}" height="{{ card.side }}"/>'
    folder = one_deck(tmp_path, [{"side": side} for side in (25.4, 24, 22, 12.7, 12)], front, files={"a.png": art()})
    Printed(folder, tmp_path / "out")
    assert sorted(grids(tmp_path / "out/cards.pdf")) == [(150, 150), (300, 300)]


def test_a_picture_that_changes_during_a_build_is_not_printed(tmp_path):
    folder = game(tmp_path, data=art(200))

    def progress(doing, *_):
        if doing == "Writing files":
            (folder / "a.png").write_bytes(art(201))

    with pytest.raises(generator.GameError, match="changed while it was in use"):
        generator.build(folder, tmp_path / "out", progress=progress)
    assert not (tmp_path / "out").exists()


def test_a_mask_is_reduced_too(tmp_path):
    Printed(game(tmp_path, f'<mask id="m">{ART}</mask><rect {INCH} mask="url(#m)"/>'), tmp_path / "out")
    assert b"/Width 300" in (tmp_path / "out/cards.pdf").read_bytes()


@pytest.mark.parametrize("options", [{}, {"grey": True}, {"low_ink": True}])
def test_reduced_art_keeps_its_transparency(tmp_path, options):
    folder = game(tmp_path, f'<rect {INCH} fill="#efe"/>{ART}', art(mode="RGBA"))
    printed = Printed(folder, tmp_path / "out", **options)
    card = printed.cut_out(printed.pieces[0])
    assert min(card.getpixel((10, 10))) > 230 > card.getpixel((50, 50))[1]


def test_reduced_edges_have_no_dark_rim():
    pixels = unpacked(read(art(mode="RGBA")), (100, 100))
    assert [pixels.getpixel((x, 50))[:3] for x in range(23, 29)] == [(255, 0, 0)] * 6
    assert (pixels.getpixel((22, 50))[3], pixels.getpixel((28, 50))[3]) == (0, 255)


def test_a_sideways_photograph_is_reduced_upright():
    stored = Image.new("L", (803, 401), 255)
    stored.paste(0, (0, 0, 401, 401))
    pixels = unpacked(read(encoded(stored, "JPEG", exif=turned(6))), (50, 100))
    assert (pixels.size, pixels.getpixel((25, 45)), pixels.getpixel((25, 55))) == ((50, 100), 0, 255)


def test_the_resolution_changes_no_fingerprint_and_no_warning(tmp_path):
    fine, coarse = (Printed(game(tmp_path), tmp_path / str(dpi), dpi=dpi) for dpi in (600, 72))
    assert fine.manifest["inventory"] == coarse.manifest["inventory"]
    assert fine.build.problems == coarse.build.problems


@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "PNG"), ("RGB", "JPEG")])
def test_the_cache_changes_no_byte_whatever_its_state(tmp_path, monkeypatch, mode, kind):
    folder = game(tmp_path, data=art(mode=mode, kind=kind))

    def built():
        resizing.thumbnail.cache_clear()
        return (Printed(folder, tmp_path / "out").out / "cards.pdf").read_bytes()

    first = built()
    with monkeypatch.context() as patch:
        patch.delattr(resizing, "DecodedImage")  # a second build unpacks nothing
        assert built() == first
    for entry in cache.folder().iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    assert built() == first
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "a.png"))
    assert built() == first


def test_the_cache_drops_what_has_gone_unused_longest(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 250)
    for key in "abc":
        cache.store(key, bytes(100))
    (cache.folder() / "notes.txt").write_bytes(bytes(999))
    for entry in cache.folder().iterdir():
        os.utime(entry, (1, 1))
    assert cache.fetch("a") == cache.fetch("c") == bytes(100)
    cache.trim()
    assert [bool(cache.fetch(key)) for key in "abc"] == [True, False, True]
    assert (cache.folder() / "notes.txt").exists()


@pytest.mark.parametrize("packed", [b"not deflate", zlib.compress(bytes(20))])
def test_damage_that_only_unpacking_shows_is_found_by_check(tmp_path, packed):
    folder = game(tmp_path, data=png([[(0,)] * 9] * 9, 8, 0, packed=packed))
    assert [(p.code, p.message) for p in faults(folder)] == [("bad-image", '"a.png" is damaged, or is not a picture')]
    with pytest.raises(generator.GameError):
        generator.build(folder, tmp_path / "out", generator.Options(low_ink=True, grey=True))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_any_damage_gives_pixels_or_a_refusal(kind):
    chance, outcomes = random.Random(kind), set()
    for _ in range(150):
        data = bytearray(art(16, kind=kind, exif=turned(6), dpi=(300, 300)))
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            picture = read(bytes(data))
            outcomes.add(unpacked(picture, grid := (picture.width, picture.height)).size == grid)
        except Refusal as refusal:
            outcomes.add(refusal.problem.severity)
    assert outcomes == {True, "error"}


@pytest.mark.parametrize("template", ["card.svg", "art-card.svg", "tile.svg", "playing-card.svg"])
def test_built_in_templates_take_a_fit_and_a_focus_from_the_card_or_the_theme(tmp_path, template):
    wide = Image.new("RGB", (1200, 60), "red")
    wide.paste("blue", (600, 0, 1200, 60))
    cards = [{"art": "a.png"}, {"art": "a.png", "art_focus": "10% 50%"}, {"art": "a.png", "art_fit": "whole"}]
    top, files = '[theme]\nart_focus = "right"', {"a.png": encoded(wide)}
    printed = Printed(one_deck(tmp_path / "g", cards, deck=f'front = "{template}"', top=top, files=files), tmp_path)
    seen = [{colour for _, colour in printed.cut_out(piece).getcolors(10**6)} for piece in printed.pieces]
    assert [((255, 0, 0) in each, (0, 0, 255) in each) for each in seen] == [(False, True), (True, False), (True, True)]
    assert "Art" not in printed.text()
    assert "unused-field" not in {problem.code for problem in printed.build.problems}
