"""PNG and SVG exports, against the PDF."""

import io

import pytest
from lxml import etree
from PIL import Image

from generator.problems import GameError, UsageError
from tests.export.exported import BLUE, CORNERED, FRONT, RED, alike, at, coloured, drawn, export, picture
from tests.support import HEAD, Printed, one_deck, run, write

RICH = """<linearGradient id="g"><stop stop-color="gold"/><stop offset="1" stop-color="teal"/></linearGradient>
<rect x="-3" y="-3" width="70" height="40" fill="url(#g)"/>
<circle cx="40" cy="40" r="12" fill="crimson" opacity="0.5"/>
<image href="art.png" x="6" y="6" width="20" height="20"/>
<text data-box="5 55 53 28" font-size="7">{{ card.name }}</text>"""
TYPED = "Salt & <script>Iron</script>"


def rich_game(folder, names):
    art = io.BytesIO()
    Image.new("RGBA", (300, 300), (0, 0, 200, 128)).save(art, "PNG")
    cards = [{"id": key, "name": name} for key, name in names.items()]
    return one_deck(folder / "game", cards, RICH, CORNERED, files={"art.png": art.getvalue()})


@pytest.mark.parametrize("to", ["png", "svg"])
def test_each_face_matches_the_pdf_and_no_other_face(tmp_path, to):
    game = rich_game(tmp_path, {"a": "Gain 1 coin", "b": "Gain 7 coin"})
    printed = Printed(game, tmp_path / "pdf", layout="single")
    export(game, tmp_path / "out", to, dpi=254)
    pages = {(piece["id"], piece["side"]): printed.cut_out(piece, 10) for piece in printed.pieces}
    for stem, own in {
        "main_a_front": ("a", "front"),
        "main_b_front": ("b", "front"),
        "main_back": ("a", "back"),
    }.items():
        path = tmp_path / "out" / f"{stem}.{to}"
        face = picture(path) if to == "png" else drawn(path, (635, 889))
        assert alike(face, pages[own])
        assert not alike(face, pages["b" if own == ("a", "front") else "a", "front"])


def test_an_svg_stands_alone_and_keeps_its_words_as_text(tmp_path):
    export(rich_game(tmp_path, {"a": TYPED, "b": "שלום עולם 12 טוב"}), tmp_path / "out", "svg")
    root = etree.parse(tmp_path / "out/main_a_front.svg").getroot()
    assert (root.get("width"), root.get("height")) == ("63.5mm", "88.9mm")
    assert root.findtext("{*}title") == TYPED
    assert "".join(root.findtext("{*}desc").split()) == "".join(TYPED.split())
    assert not {etree.QName(each).localname for each in root.iter()} & {"script", "text", "style", "foreignObject"}
    links = {value[:11] for each in root.iter() for key, value in each.items() if key.endswith("href")}
    assert {link for link in links if link[0] != "#"} == {"data:image/"}
    hebrew = etree.parse(tmp_path / "out/main_b_front.svg").findtext("{*}desc")
    assert hebrew.split() == ["שלום", "עולם", "12", "טוב"]


@pytest.mark.parametrize(
    ("size", "dpi", "bleed", "pixels"),
    [
        ("poker", None, None, (750, 1050)),
        ("poker", 1, None, (3, 4)),
        ("standard", 96, None, (238, 333)),
        ("poker", 100, "0.125in", (275, 375)),
        ("400x300mm", 10, None, (157, 118)),
    ],
)
def test_png_sizes(tmp_path, size, dpi, bleed, pixels):
    game = one_deck(tmp_path, [{"id": "a"}], CORNERED, deck=f'size = "{size}"')
    (path,) = export(game, tmp_path / "out", "png", dpi=dpi, bleed=bleed).files
    image = picture(path)
    assert (image.size, image.mode) == (pixels, "RGB")
    assert image.info["dpi"] == pytest.approx((dpi or 300,) * 2, abs=0.02)
    assert at(image, 1, 1) == BLUE


@pytest.mark.parametrize("to", ["png", "svg"])
@pytest.mark.parametrize(
    ("table", "flag", "clear"),
    [
        ("[decks.a]", False, []),
        ("[decks.a]", True, [0]),
        ('[tokens.a]\nshape = "circle"', False, [0, 0.08]),
        ('[tokens.a]\nshape = "hex"', False, [0, 0.08]),
    ],
)
def test_what_is_cut_away_is_clear(tmp_path, to, table, flag, clear):
    game = f'{HEAD}{table}\nsize = "50x50mm"\nfront = "f.svg"\ncards = [{{ink = "#ff0000"}}]'
    write(tmp_path, {"game.toml": game, "templates/f.svg": FRONT})
    (path,) = export(tmp_path, tmp_path / "out", to, dpi=100, round_corners=flag).files
    image = (picture(path) if to == "png" else drawn(path, (197, 197))).convert("RGBA")
    assert [step for step in (0, 0.08, 0.5) if at(image, step, step)[3] == 0] == clear
    assert at(image, 0.5, 0.5) == (*RED, 255)


def test_too_many_pixels_are_refused_with_a_dpi_that_will_do(tmp_path):
    game = one_deck(tmp_path, coloured(1), FRONT, deck='size = "10x10in"')
    with pytest.raises(UsageError, match=r"48,000 x 48,000 pixels.*--dpi (999|1000) or less"):
        export(game, tmp_path / "out", "png", dpi=4800)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("to", "flags", "words"),
    [
        ("pgn", {}, 'did you mean "png"'),
        ("png", {"dpi": 0}, "from 1 to 4800"),
        ("png", {"bleed": "1000mm"}, "at most 25mm"),
        ("mpc", {"bleed": "3mm"}, "--bleed is for png and svg"),
        ("png", {"base_url": "https://example.com"}, "--base-url is for tts"),
        ("game-crafter", {"dpi": 600}, "must be 300"),
    ],
)
def test_flags_that_make_no_sense(tmp_path, to, flags, words):
    with pytest.raises(UsageError, match=words):
        export(one_deck(tmp_path, coloured(1), FRONT), tmp_path / "out", to, **flags)


def test_errors_stop_an_export_unless_it_is_a_draft(tmp_path):
    front = '<text data-box="5 5 10 4">{{ card.name }}</text>'
    game = one_deck(tmp_path, [{"id": "a", "name": "long " * 50}, {"id": "b", "name": "b"}], front)
    with pytest.raises(GameError):
        export(game, tmp_path / "out", "png")
    marked, sound = map(picture, export(game, tmp_path / "out", "png", dpi=100, draft=True).files)
    assert at(marked, 0.005, 0.5)[1] < 50 < at(sound, 0.005, 0.5)[1]


def test_the_command(tmp_path):
    done = run("export", one_deck(tmp_path / "g", [{"id": "a"}], CORNERED), "--to", "png", "--grey", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(set(at(picture(tmp_path / "output/g-png/main_a_front.png"), 0.5, 0.5))) == 1


def test_fine_shading_is_not_blackened_at_a_low_dpi(tmp_path):
    lines = "".join(f"M{x / 2} 0V89" for x in range(128))
    game = one_deck(tmp_path, [{"id": "a"}], f'<path d="{lines}" stroke="black" stroke-width="0.1"/>')
    (path,) = export(game, tmp_path / "out", "png", dpi=75).files
    assert picture(path).convert("L").resize((1, 1), Image.BOX).getpixel((0, 0)) == pytest.approx(0.8 * 255, abs=10)
