import io
from pathlib import Path

import fontpkg_luckiest_guy
import pytest
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation

import generator
from generator.files import Files
from generator.text import Span, TextStyle, Typesetter, sources
from tests.support import one_deck

DISPLAY_FONT = next(Path(fontpkg_luckiest_guy.ROOT, "files").glob("*.ttf"))


@pytest.fixture(autouse=True)
def system(tmp_path, monkeypatch):
    """The machine's own fonts would make results differ from one machine to the next."""
    monkeypatch.setattr(sources, "_system_folders", lambda: [tmp_path / "system"])
    monkeypatch.setattr(sources, "cjk_faces", list)
    return tmp_path / "system"


def write_cff(path, family, weight=400, chars="A漢"):
    pen = T2CharStringPen(600, None)
    pen.moveTo((50, 0))
    pen.curveTo((50, 900), (550, 900), (550, 0))
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "arch"])
    builder.setupCharacterMap({ord(char): "arch" for char in chars})
    name = f"{family.replace(' ', '')}-{weight}"
    builder.setupCFF(name, {}, {".notdef": T2CharStringPen(600, None).getCharString(), "arch": pen.getCharString()}, {})
    builder.setupHorizontalMetrics({".notdef": (600, 0), "arch": (600, 50)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": name})
    builder.setupOS2(usWeightClass=weight)
    path.parent.mkdir(parents=True, exist_ok=True)
    builder.save(path)
    return path


def first_run(root, text, *families, problems=None, **style):
    found = [] if problems is None else problems
    run = Typesetter(Files(root)).lines([Span(text, TextStyle(10, families, **style))], found)[0].nodes[0]
    assert problems is not None or not found
    return run


@pytest.mark.parametrize(
    ("families", "style", "name"),
    [
        ((), {}, "AlegreyaSans-Regular"),
        (("sans-serif",), {"weight": 700, "italic": True}, "AlegreyaSans-BoldItalic"),
        (("ALEGREYASANS",), {"weight": 600}, "AlegreyaSans-Bold"),
        ((), {"weight": 200}, "AlegreyaSans-Thin"),
        ((), {"weight": 450}, "AlegreyaSans-Medium"),
        (("Nowhere", "serif"), {"weight": 650}, "Vollkorn-Regular-wght650"),
        (("Vollkorn",), {"weight": 100}, "Vollkorn-Regular-wght400"),
        (("cinzel",), {"italic": True}, "Cinzel-Regular-wght400-Slanted"),
        (("luckiest guy",), {"weight": 700}, "LuckiestGuy-Regular-Thickened"),
        (("monospace",), {}, "FiraMono-Regular"),
        (("Noto Sans",), {}, "NotoSans-Regular-wght400"),
    ],
)
def test_the_nearest_face_is_chosen(tmp_path, families, style, name):
    assert first_run(tmp_path, "A", *families, **style).font.name == name


def test_a_games_fonts_come_first_and_are_found_in_subfolders(tmp_path):
    write_cff(tmp_path / "fonts/download/static/x.otf", "Vollkorn")
    assert first_run(tmp_path, "A", "vollkorn").font.name.startswith("Vollkorn-400-")


def test_every_face_of_a_collection_is_found(tmp_path):
    collection = TTCollection()
    paths = [write_cff(tmp_path / f"{weight}.otf", "Arch", weight) for weight in (400, 700)]
    collection.fonts = [TTFont(io.BytesIO(path.read_bytes())) for path in paths]
    (tmp_path / "fonts").mkdir()
    collection.save(tmp_path / "fonts/arch.ttc")
    assert first_run(tmp_path, "A", "Arch", weight=700).font.name.startswith("Arch-700-")


def test_fallback_tries_the_games_fonts_before_the_systems(tmp_path, system):
    write_cff(system / "a.otf", "Far Away")
    assert first_run(tmp_path, "漢").font.name == first_run(tmp_path, "A", "faraway").font.name == "FarAway-400"
    write_cff(tmp_path / "fonts/b.otf", "Near")
    assert first_run(tmp_path, "漢").font.name.startswith("Near-400")


def test_the_system_is_not_searched_for_what_is_installed(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "system_faces", lambda: pytest.fail("searched the system"))
    assert first_run(tmp_path, "Żółć ★ ⚀ שלום", "serif", "cinzel").text == "Żółć "


@pytest.mark.parametrize("data", [b"", b"<html>Not found</html>", DISPLAY_FONT.read_bytes()[:30000]], ids=len)
def test_a_broken_file_is_an_error(tmp_path, data):
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts/x.ttf").write_bytes(data)
    problems = []
    first_run(tmp_path, "A", problems=problems)
    assert [(problem.code, problem.file, problem.message) for problem in problems] == [
        ("bad-font", "fonts/x.ttf", '"fonts/x.ttf" is damaged, or is not a font with outlines')
    ]


def test_problems_come_once_on_every_call(tmp_path):
    typesetter, style = Typesetter(Files(tmp_path)), TextStyle(10, ("Volkorn",))
    for _ in range(2):
        problems = []
        typesetter.widths([Span("漢 漢", style), Span("漢\x07", style._replace(weight=700))], problems)
        assert [(problem.code, problem.message, problem.subject) for problem in problems] == [
            ("unknown-font", 'there is no font "Volkorn"', "Volkorn"),
            ("missing-glyph", 'no font has the character "漢" (U+6F22 CJK UNIFIED IDEOGRAPH-6F22)', "漢"),
            ("missing-glyph", "the control character U+0007 cannot be printed", "\x07"),
        ]
        assert problems[0].hint.startswith('did you mean "Vollkorn"?')
        assert problems[1].hint.startswith('run "pip install manimgx-fonts-cjk"')


def write_variable(path):
    """Its letter A is a bar, 100 units wide at the default, that grows with weight and shrinks with width."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 700), (100, 700), (100, 0)):
        pen.lineTo(point)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "bar"])
    builder.setupCharacterMap({65: "bar"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "bar": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (600, 0), "bar": (600, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bar", "styleName": "Regular", "psName": "Bar"})
    builder.setupOS2(usWeightClass=400, usWidthClass=5)
    instance = {"stylename": "Narrow Heavy", "location": {"wght": 900, "wdth": 50}}
    builder.setupFvar([("wght", 400, 400, 900, "Weight"), ("wdth", 50, 100, 100, "Width")], [instance])

    def grown(axes, by):
        return TupleVariation(axes, [(0, 0), (0, 0), (by, 0), (by, 0), *[(0, 0)] * 4])

    builder.setupGvar({"bar": [grown({"wght": (0, 1, 1)}, 200), grown({"wdth": (-1, -1, 0)}, -60)]})
    path.parent.mkdir(parents=True, exist_ok=True)
    builder.save(path)


@pytest.mark.parametrize(
    ("family", "style", "width"),
    [
        ("Bar", {}, 100),
        ("Bar", {"weight": 650}, 200),
        ("Bar", {"stretch": 75}, 70),
        ("Bar", {"stretch": 200}, 100),
        ("Bar", {"weight": 650, "variations": (("wght", 9000), ("NONE", 1))}, 300),
        ("Bar Narrow Heavy", {}, 240),
        ("Bar-NarrowHeavy", {}, 240),
    ],
)
def test_a_variable_font_is_set_and_embedded_where_it_was_asked_for(tmp_path, family, style, width):
    write_variable(tmp_path / "fonts/bar.ttf")
    font, numbers = subset_of(first_run(tmp_path, "A", family, **style))
    assert font["glyf"][font.getGlyphName(*numbers.values())].xMax == width


@pytest.mark.parametrize(
    ("family", "name"),
    [("AlegreyaSans-BoldItalic", "AlegreyaSans-BoldItalic"), ("Vollkorn SemiBold", "Vollkorn-Regular-wght600")],
)
def test_an_installed_face_is_found_by_its_own_name(tmp_path, family, name):
    assert first_run(tmp_path, "A", family).font.name == name


@pytest.mark.parametrize(
    ("language", "text", "region"),
    [("ja", "漢", "JP"), ("zh", "漢", "SC"), ("zh_TW", "漢", "TC"), ("zh-HK", "漢", "TC"), ("en", "漢の", "JP")],
)
def test_the_language_chooses_among_cjk_fonts(tmp_path, system, language, text, region):
    for own in ("JP", "SC", "TC"):
        write_cff(system / f"{own}.otf", f"Arch {own}", chars="漢の")
    assert first_run(tmp_path, text, language=language).font.name == f"Arch{region}-400"


def test_a_missing_cjk_font_is_reported_once_with_where_to_get_it(tmp_path):
    problems = []
    first_run(tmp_path, "カードを引く。", problems=problems)
    assert [problem.subject for problem in problems] == ["カ"]
    assert "Noto Sans JP" in problems[0].hint


def test_a_web_font_is_an_error_unless_its_plain_twin_is_there(tmp_path):
    write_cff(tmp_path / "fonts/arch.otf", "Arch")
    for name in ("arch.woff2", "lone.woff", "renamed.ttf"):
        (tmp_path / "fonts" / name).write_bytes(b"wOFF" + bytes(60))
    problems = []
    first_run(tmp_path, "A", problems=problems)
    assert sorted(p.file for p in problems if "web font" in p.message) == ["fonts/lone.woff", "fonts/renamed.ttf"]


def test_what_a_colour_font_has_only_in_colour_comes_from_another(tmp_path):
    font = TTFont(io.BytesIO(write_cff(tmp_path / "fonts/a.otf", "Paint", chars="🎲").read_bytes()))
    font["CFF "].cff[0].CharStrings["arch"].bytecode = b"\x0e"
    font["COLR"], font["CPAL"] = buildCOLR({"arch": [(".notdef", 0)]}), buildCPAL([[(1, 0, 0, 1)]])
    font.save(tmp_path / "fonts/a.otf")
    assert first_run(tmp_path, "🎲", "Paint").font.name.startswith("NotoEmoji")
    assert first_run(tmp_path, "🎲", "Apple Color Emoji").font.name.startswith("NotoEmoji")


def subset_of(run):
    glyphs = [glyph.id for word in run.words for glyph in word.glyphs]
    subset = run.font.subset(glyphs)
    assert subset == run.font.subset(glyphs[::-1])
    return TTFont(io.BytesIO(subset.program), checkChecksums=2), {glyph: subset.ids[glyph] for glyph in glyphs}


@pytest.mark.parametrize(
    ("family", "text", "style"),
    [
        ("Alegreya Sans", "Żofia 12", {}),
        ("Vollkorn", "Żofia 12", {"weight": 800}),
        ("Luckiest Guy", "Żofia 12", {"weight": 700}),
        ("Cinzel", "Żofia 12", {"italic": True}),
        ("Cinzel", "Żofia 12", {"letter_spacing": 2}),
        ("Arch", "A", {}),
    ],
)
def test_subsets_are_static_truetype_with_the_same_shapes(tmp_path, family, text, style):
    write_cff(tmp_path / "fonts/arch.otf", "Arch")
    run = first_run(tmp_path, text, family, **style)
    font, numbers = subset_of(run)
    assert "glyf" in font
    assert not {"fvar", "gvar", "CFF "} & set(font.keys())
    em, drawings = font["head"].unitsPerEm, font.getGlyphSet()
    for glyph, number in numbers.items():
        drawing, pen = drawings[font.getGlyphName(number)], BoundsPen(drawings)
        drawing.draw(pen)
        assert drawing.width / em == pytest.approx(run.font.advance(glyph), abs=0.002)
        box = run.font.outline(glyph).bounds()
        assert (box is None) == (pen.bounds is None) == (run.font.ink(glyph) is None)
        if box:
            assert [side / em for side in pen.bounds] == pytest.approx(
                [box.x, -box.bottom, box.right, -box.y], abs=2e-3
            )
            assert run.font.ink(glyph).grown(0.02).contains(box)


@pytest.mark.parametrize("family", ["Vollkorn", "Luckiest Guy"])
def test_bold_has_more_ink_whether_variable_or_synthetic(tmp_path, family):
    def area(weight):
        font, numbers = subset_of(first_run(tmp_path, "H", family, weight=weight))
        pen = AreaPen(font.getGlyphSet())
        font.getGlyphSet()[font.getGlyphName(*numbers.values())].draw(pen)
        return abs(pen.value) / font["head"].unitsPerEm ** 2

    assert area(700) > 1.1 * area(400)


@pytest.mark.parametrize(
    ("family", "name"),
    [("Arial", "LiberationSans-400"), ("helvetica", "LiberationSans-400"), ("Arial-BoldMT", "LiberationSans-700")],
)
def test_a_font_of_the_same_metrics_stands_in_with_a_warning(tmp_path, system, family, name):
    for weight in (400, 700):
        write_cff(system / f"{weight}.otf", "Liberation Sans", weight)
    problems = []
    assert first_run(tmp_path, "A", family, problems=problems).font.name == name
    assert [(problem.severity, problem.code) for problem in problems] == [("warning", "substituted-font")]


@pytest.mark.parametrize(("top", "codes"), [("", ["substituted-font"]), ('[fonts]\nArial = "Cinzel"', [])])
def test_a_substitute_is_reported_once_in_a_build_unless_the_game_names_it(tmp_path, system, top, codes):
    write_cff(system / "sans.otf", "Liberation Sans")
    front = "\n".join(f'<text x="9" y="{y}" font-size="5" font-family="Arial">A</text>' for y in (20, 40))
    game = one_deck(tmp_path / "game", [{"name": "a"}, {"name": "b"}], front, top=top)
    assert [problem.code for problem in generator.check(game)] == codes


def test_with_no_font_of_the_same_metrics_the_error_names_one(tmp_path):
    problems = []
    first_run(tmp_path, "A", "TimesNewRomanPSMT", problems=problems)
    assert [problem.code for problem in problems] == ["unknown-font"]
    assert "Liberation Serif" in problems[0].hint


def test_a_games_own_substitute_is_used_without_a_warning(tmp_path):
    problems, typesetter = [], Typesetter(Files(tmp_path), "en", {"arial": "Cinzel", "Impact": "Nowhere"})
    assert typesetter.lines([Span("A", TextStyle(10, ("Arial",)))], problems)[0].nodes[0].font.name[:6] == "Cinzel"
    assert not problems
    typesetter.lines([Span("A", TextStyle(10, ("Impact",)))], problems)
    assert [problem.message for problem in problems] == ['there is no font "Nowhere"']


def test_font_files_that_are_not_used_are_reported(tmp_path):
    write_cff(tmp_path / "fonts/Arch/regular.otf", "Arch")
    for name in ("Arch.zip", "Arch/regular.eot", "OFL.txt", "Lato.zip", "old.pfb"):
        (tmp_path / "fonts" / name).write_bytes(b"x")
    problems = []
    first_run(tmp_path, "A", problems=problems)
    assert [(problem.code, problem.file) for problem in problems] == [
        ("unread-file", "fonts/Lato.zip"),
        ("unread-file", "fonts/old.pfb"),
    ]


@pytest.mark.parametrize("family", ["Alegreya Sans", "Vollkorn", "Cinzel", "Luckiest Guy", "Noto Sans"])
def test_a_keyboard_sign_never_becomes_an_accent(tmp_path, family):
    text = "".join(f"{sign}{letter}{sign}" for sign in "~^`'\"," for letter in "aegnGLtz")
    glyphs = [glyph for word in first_run(tmp_path, text, family).words for glyph in word.glyphs]
    assert [glyph.text for glyph in glyphs if glyph.advance > 0] == list(text)


def test_text_is_set_alike_whatever_was_set_before(tmp_path):
    write_cff(tmp_path / "fonts/arch.otf", "Liberation Sans")
    (tmp_path / "fonts/Lato.zip").write_bytes(b"x")
    styles = [TextStyle(10, (family,), weight) for family in ("Arial", "Vollkorn", "Nowhere") for weight in (400, 700)]
    jobs = [Span(text, style) for text in ("A漢 fi", "♥ \ue000", "Щит ★", "مرحبا 12") for style in styles]

    def results(order):
        typesetter, found = Typesetter(Files(tmp_path)), {}
        for span in order:
            nodes = typesetter.lines([span], problems := [])[0].nodes
            found[span] = problems, [(run.font.name, run.x, [word.glyphs for word in run.words]) for run in nodes]
        return found

    assert results(jobs) == results(jobs[::-1])
