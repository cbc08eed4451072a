"""Other people's PDFs: where the cards are, which pages are backs, and what is said when that is in doubt."""

import json
import re
import shlex
import zlib
from collections import Counter

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageFilter
from reportlab.pdfgen.canvas import Canvas

import generator
from generator.building.artwork import build_artwork
from generator.importing.pdf import document
from generator.importing.pdf.survey import page_picture, survey_pdf
from generator.importing.settings import ImportSettings
from generator.problems import GameError, UsageError
from generator.scene import Box
from tests.importing.sample_pdfs import BACK, POKER, Imported, Maker, encoded, expected, picture_of, scanned
from tests.support import Printed, ink_box, run

SMALL = {"paper": (160, 200), "grid": (2, 2)}
"""Four cards to a page keep the tests quick."""
FRONTS = [1, 2, 2, 3, 4]
ODD = (58, 83)


def one_back(face):
    return BACK


def own_back(face):
    return BACK + face


def no_back(face):
    return None


def doubt_about(file, **flags):
    (problem,) = survey_pdf(file, ImportSettings(**flags)).problems
    assert (problem.severity, problem.code, problem.file) == ("error", "import-doubt", file.name)
    return problem


def first_flags(hint):
    words = shlex.split(re.search(r"(?:--[a-z]+ [^ ]*[^ ,] ?)+", hint)[0])
    return {flag.removeprefix("--"): value for flag, value in zip(words[::2], words[1::2], strict=True)}


LAYOUTS = {
    "uneven gaps": ({"size": ODD, "gap": (6, 2), "marks": "ticks", "art": "white"}, "duplex", own_back),
    "outlines": ({"size": ODD, "marks": "outlines", "art": "white"}, "short", own_back),
    "sideways": ({"turn": 90, "paper": (200, 160), "gap": (2, 3)}, "short", own_back),
    "no margins": ({"art": "framed", "paper": (127, 177.8)}, "pages", no_back),
    "centred row": ({"size": ODD, "marks": "ticks"}, "centred", no_back),
    "one to a page": ({"paper": (69.85, 95.25), "grid": (1, 1), "bleed": 3.175}, "duplex", one_back),
    "one page for all": ({"art": "pictures"}, "last", one_back),
    "fold": ({"gap": (0, 8)}, "fold", own_back),
}


@pytest.mark.parametrize("kind", LAYOUTS)
def test_cards_and_backs_are_found_unaided(tmp_path, kind):
    look, order, back_of = LAYOUTS[kind]
    maker = Maker(tmp_path / "game.pdf", **SMALL | look)
    {
        "duplex": lambda: maker.duplex(FRONTS, back_of),
        "short": lambda: maker.duplex(FRONTS, back_of, "down"),
        "pages": lambda: maker.pages(FRONTS),
        "centred": lambda: maker.pages(FRONTS, centred=True),
        "last": lambda: maker.pages(FRONTS).page([BACK] * 4),
        "fold": lambda: maker.folded(FRONTS, back_of),
    }[order]()
    imported = Imported(maker.save(), tmp_path / "game", dpi=50)
    assert imported.cards == expected(FRONTS, back_of)
    assert (len(imported.designs), imported.sheets) == (4, [])
    assert tuple(imported.decks[0].size) == pytest.approx(look.get("size", POKER), abs=0.1)
    assert imported.designs[0].fields.get("bleed", 0) == pytest.approx(look.get("bleed", 0))


def test_a_skewed_and_grainy_scan_is_straightened(tmp_path):
    file = Maker(tmp_path / "scan.pdf", **SMALL, size=ODD, gap=(4, 3)).duplex([1, 2, 3], one_back).save()
    imported = Imported(scanned(file, dpi=110, skew=2, grain=8), tmp_path / "game")
    assert imported.cards == expected([1, 2, 3], one_back)
    assert tuple(imported.decks[0].size) == pytest.approx(ODD, abs=0.3)
    assert "straightened" in imported.notes


def test_faces_that_differ_in_one_small_figure_stay_apart(tmp_path):
    maker = Maker(tmp_path / "flat.pdf", **SMALL, gap=(3, 3))
    for (x, y, *size), figure in zip(maker.boxes(), "8386", strict=True):
        maker.face(1, (x, y, *size), 0)
        maker.canvas.setFont("Helvetica", 6)
        maker.canvas.drawString((x + 30) * 72 / 25.4, (200 - y - 68) * 72 / 25.4, figure)
    drawn = survey_pdf(maker.save())
    assert [len(card.copies) for card in drawn.decks[0].cards] == [2, 1, 1]
    cuts = survey_pdf(scanned(maker.file, dpi=200)).pages[0].cuts
    designs = [cut.card for cut in sorted(cuts, key=lambda cut: (round(cut.box.y / 20), cut.box.x))]
    assert len({designs[0], designs[1], designs[3]}) == 3


def laid_out(file, size, gap, shadow=0.0, tilts=(0, 0, 0, 0), ground=None, dpi=100, quality=70):
    """Four cards in one picture, each with a shadow of this many millimetres."""
    scale = dpi / 25.4
    page = Image.new("RGB", (round(160 * scale), round(220 * scale)), "white")
    cards, shade = Image.new("RGBA", page.size), Image.new("L", page.size)
    for index, tilt in enumerate(tilts):
        card = picture_of(index + 1, size, dpi=dpi, ground=ground).convert("RGBA")
        card = card.rotate(tilt, Image.BICUBIC, expand=True)
        x, y = 44 + index % 2 * (size[0] + gap), 60 + index // 2 * (size[1] + gap)
        corner = round(x * scale - card.width / 2), round(y * scale - card.height / 2)
        cards.alpha_composite(card, corner)
        shade.paste(170, tuple(round(edge + shadow * scale) for edge in corner), card)
    if shadow:
        page.paste("black", mask=shade.filter(ImageFilter.GaussianBlur(shadow * scale)))
    page.paste(cards, mask=cards)
    page.save(file, resolution=dpi, quality=quality)
    return file


@pytest.mark.parametrize(
    "look",
    [{"gap": 2.5, "shadow": 1}, {"gap": 9, "shadow": 0.8, "tilts": (2, -1, 0, 3)}, {"gap": 1, "ground": "#222"}],
    ids=["joined by shadows", "laid by hand", "narrow gaps"],
)
def test_cards_in_a_picture_are_measured_without_their_shadows_and_gaps(tmp_path, look):
    imported = Imported(laid_out(tmp_path / "flat.pdf", (63, 88), **look), tmp_path / "game")
    assert (imported.cards, tuple(imported.decks[0].size)) == (expected([1, 2, 3, 4]), (63, 88))


def test_tilted_cards_of_no_usual_size_must_be_measured(tmp_path):
    file = laid_out(tmp_path / "flat.pdf", (52, 77), gap=12, shadow=0.8, tilts=(2, -1, 1, 3))
    flags = first_flags(doubt_about(file).hint)
    survey = survey_pdf(file, ImportSettings(**flags))
    assert (tuple(survey.decks[0].size), survey.problems) == (pytest.approx((52, 77), abs=0.4), [])


def test_a_rough_back_is_one_back_and_another_colour_is_another(tmp_path):
    maker = Maker(tmp_path / "flat.pdf", **SMALL, gap=(3.1, 2.3), art="white", marks="outlines")
    file = scanned(maker.page([1, 2, 3, 4]).page([BACK, BACK, BACK, BACK + 1], "across").save(), dpi=110)
    (deck,) = survey_pdf(file, ImportSettings(backs="long")).decks
    assert sorted(Counter(card.back_key for card in deck.cards).values()) == [1, 3]


def test_a_back_among_the_fronts_is_warned_of_and_the_hint_settles_it(tmp_path):
    file = Maker(tmp_path / "game.pdf", **SMALL).pages([1, 2, 2, 3, 4, BACK]).save()
    (problem,) = survey_pdf(file).problems
    assert (problem.severity, problem.code) == ("warning", "import-doubt")
    imported = Imported(file, tmp_path / "game", dpi=50, **first_flags(problem.hint))
    assert (imported.cards, imported.report.problems) == (expected([1, 2, 2, 3, 4], one_back), [])


def test_backs_that_differ_are_found_beside_their_fronts(tmp_path):
    faces = [side for face in (1, 2, 3, 4) for side in (face, own_back(face))]
    file = Maker(tmp_path / "game.pdf", **SMALL).pages(faces).save()
    assert Imported(file, tmp_path / "game", dpi=50).cards == expected([1, 2, 3, 4], own_back)


def test_a_thin_bleed_that_nothing_marks_is_warned_of(tmp_path):
    file = Maker(tmp_path / "game.pdf", **SMALL, size=(63, 88), gap=(3, 3), bleed=0.6).page([1, 2]).save()
    (problem,) = survey_pdf(file).problems
    settled = survey_pdf(file, ImportSettings(**first_flags(problem.hint)))
    assert (problem.severity, settled.decks[0].size, settled.problems) == ("warning", (63, 88), [])


def test_a_cover_is_not_cut_like_the_cards(tmp_path):
    maker = Maker(tmp_path / "game.pdf", **SMALL, marks="ticks")
    maker.fill((90, 120, 60), 0, 0, 500, 600)
    maker.canvas.showPage()
    assert [page.role for page in survey_pdf(maker.page([1, 2]).save()).pages] == ["sheet", "fronts"]


def test_a_page_is_measured_in_its_own_unit(tmp_path):
    file = Maker(tmp_path / "game.pdf", paper=(80, 100), size=(31.5, 44), grid=(2, 2)).page([1, 2, 3, 4]).save()
    file.write_bytes(file.read_bytes().replace(b"/Rotate 0 /Trans <<\n\n>>", b"/UserUnit 2".ljust(23)))
    survey = survey_pdf(file)
    assert (survey.decks[0].size, survey.problems) == ((63, 88), [])


def test_a_picture_saved_at_72_dpi_is_measured_by_its_pixels(tmp_path):
    picture_of(1, bleed=3.175, dpi=300).save(tmp_path / "card.pdf")
    assert survey_pdf(tmp_path / "card.pdf").decks[0].size == POKER


def test_a_note_on_shrinking_is_for_the_paper_of_the_build(tmp_path):
    Image.new("RGB", (195, 285), "green").save(file := tmp_path / "board.pdf", resolution=25.4)
    settings = ImportSettings(sheets="1", dpi=20)
    for paper, notes in (("a4", []), ("letter", ["95% on Letter"])):
        _, report = build_artwork(file, tmp_path / paper, generator.Options(paper=paper), settings, None)
        assert re.findall(r"\d+% on \w+", " ".join(report.notes)) == notes


def test_rules_and_boards_are_kept_and_spare_backs_are_not(tmp_path):
    maker = Maker(tmp_path / "game.pdf", gap=(2, 2), marks="ticks").rules(12).filler()
    imported = Imported(maker.page([1, 2]).page([BACK] * 9).board().save(), tmp_path / "game", dpi=50)
    assert imported.cards == expected([1, 2], one_back)
    assert imported.sheets == ["Page 1", "Page 5"]
    assert "7 spare backs left out" in imported.notes
    assert "Left out as blank: page 2" in imported.notes
    printed = Printed(imported.folder, tmp_path / "out")
    green = printed.image(2, "pages.pdf", per_mm=2).point(lambda level: 255 * (level > 240))
    assert ink_box(green, (0, 0, 0), per_mm=2)[2:] == pytest.approx((180, 230), abs=2)


def test_a_face_that_is_one_picture_keeps_its_file_and_the_rest_print_at_600_dpi(tmp_path):
    file = Maker(tmp_path / "photos.pdf", **SMALL, art="pictures").page([1, 2]).save()
    imported = Imported(file, tmp_path / "photos", dpi=600)
    kept = (imported.folder / imported.designs[0].fields["picture"]).read_bytes()
    assert kept == encoded(picture_of(1), quality=90)
    build = generator.build(Maker(tmp_path / "drawn.pdf", **SMALL).page([1]).save(), tmp_path / "out")
    assert not build.problems
    document = pdfium.PdfDocument((build.out / "cards.pdf").read_bytes())
    sizes = {each.get_px_size() for each in document[0].get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])}
    assert sizes == {(1500, 2100)}


def test_the_command_builds_a_pdf_and_says_what_it_found(tmp_path):
    Maker(tmp_path / "their game.pdf", **SMALL, art="pictures").duplex([1, 2, 2], one_back).save()
    result = run(
        "build",
        "their game.pdf",
        "--layout",
        "fold",
        "--resize",
        "standard",
        "--ignore",
        "low-resolution",
        cwd=tmp_path,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "3 cards of 63.5 x 88.9 mm (poker), in 2 designs, with one back." in result.stdout
    out = tmp_path / "output" / "their game"
    pieces = json.loads((out / "manifest.json").read_text())["pieces"]
    assert [sorted(piece["box"][2:]) for piece in pieces] == [[63, 88]] * 6
    contact = pdfium.PdfDocument((out / "contact-sheet.pdf").read_bytes())
    assert "Page 2: backs" in contact[0].get_textpage().get_text_range()


def test_a_build_never_writes_over_the_pdf_that_it_reads(tmp_path):
    file = Maker(tmp_path / "cards.pdf", **SMALL, art="pictures").page([1]).save()
    before = file.read_bytes()
    with pytest.raises(GameError, match="would replace it"):
        generator.build(file, tmp_path)
    assert file.read_bytes() == before


def test_cards_with_no_edges_need_flags(tmp_path):
    file = Maker(tmp_path / "game.pdf", grid=(2, 1), art="white", corner=(40, 30), gap=(4, 0)).page([1, 2]).save()
    assert all(flag in doubt_about(file).hint for flag in ("--pages", "--grid", "--size", "--backs"))
    assert "--origin" in doubt_about(file, grid="3x3", size="poker", pages="1").hint
    flags = {"grid": "2x1", "size": "poker", "gap": "4mm", "origin": "40x30mm"}
    assert Imported(file, tmp_path / "game", dpi=50, **flags).cards == expected([1, 2])


def test_a_page_of_one_front_may_be_backs_and_the_hint_settles_it(tmp_path):
    file = Maker(tmp_path / "game.pdf", **SMALL).pages([1, 2, 3, 4, 9, 9, 9, 9]).save()
    with pytest.raises(GameError) as stop:
        Imported(file, tmp_path / "game")
    assert not (tmp_path / "game").exists()
    assert "--backs none" in stop.value.problems[0].hint
    imported = Imported(file, tmp_path / "game", dpi=50, **first_flags(stop.value.problems[0].hint))
    assert imported.cards == expected([1, 2, 3, 4], lambda face: 9)


def test_backs_without_words_or_gaps_do_not_show_the_flip(tmp_path):
    maker = Maker(tmp_path / "game.pdf", **SMALL, art="pictures")
    file = maker.duplex(range(1, 9), lambda face: BACK + face % 2, "down").save()
    assert "--backs short" in doubt_about(file).hint
    imported = Imported(file, tmp_path / "game", backs="short")
    assert imported.cards == expected(range(1, 9), lambda face: BACK + face % 2)


def test_lines_of_the_art_that_run_into_the_bleed_are_not_crop_marks(tmp_path):
    maker = Maker(tmp_path / "game.pdf", **SMALL, size=ODD, marks="ticks")
    for face, (x, y, width, height) in enumerate(maker.boxes()):
        maker.face(face, (x, y, width, height), 0)
        maker.line(x - 3, y + 68, x + width + 3, y + 68)
    maker.mark(maker.boxes())
    (deck,) = survey_pdf(maker.save()).decks
    assert (deck.size, len(deck.cards)) == (ODD, 4)


def test_a_grid_that_another_program_ruled_is_found(tmp_path):
    typst = pytest.importorskip("typst")
    cells = "".join(f"align(center + horizon)[Card {number}]," for number in (1, 2, 2, 3))
    (tmp_path / "cards.typ").write_text(f"#grid(columns: (52mm,) * 3, rows: 77mm, stroke: 0.3pt, {cells})")
    typst.compile(str(tmp_path / "cards.typ"), output=str(tmp_path / "cards.pdf"), ignore_system_fonts=True)
    (deck,) = survey_pdf(tmp_path / "cards.pdf").decks
    assert (deck.size, [len(card.copies) for card in deck.cards]) == ((52, 77), [1, 2, 1])


def test_an_editor_gets_each_cut_and_can_move_it(tmp_path):
    file = Maker(tmp_path / "game.pdf", **SMALL).page([1, 2]).save()
    (page,) = survey_pdf(file).as_data()["pages"]
    assert page["cuts"][1] == {"box": pytest.approx([80, 11.1, 63.5, 88.9], abs=0.01), "card": 2, "side": "front"}
    (moved,) = survey_pdf(file, ImportSettings(cuts={1: [Box(20, 15, 50, 70)]})).as_data()["pages"]
    assert [cut["box"] for cut in moved["cuts"]] == [[20, 15, 50, 70]]
    (tmp_path / "page.jpg").write_bytes(page_picture(file, 1, 320))
    with Image.open(tmp_path / "page.jpg") as picture:
        assert picture.size == (320, 400)


def locked(file):
    canvas = Canvas(str(file), encrypt="secret")
    canvas.showPage()
    canvas.save()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_bytes(b"<!doctype html><html>"), "a web page"),
        (lambda file: file.write_bytes(file.read_bytes()[:-300]), "its end is missing"),
        (lambda file: file.write_bytes(b"%PDF-1.4\n" + zlib.compress(b"x") + b"\n%%EOF"), "damaged"),
        (lambda file: file.write_bytes(re.sub(rb"(?s)stream.*endstream", b"", file.read_bytes())), "nothing shows"),
        (
            lambda file: file.write_bytes(re.sub(rb"(?s)(stream\nx.).{9}", b"\\1" + b"\xff" * 9, file.read_bytes())),
            "damaged",
        ),
        (lambda file: file.write_bytes(b"PK\3\4"), "a zip archive"),
        (locked, "needs a password"),
    ],
)
def test_a_pdf_that_cannot_be_read_says_why(tmp_path, spoil, words):
    spoil(file := Maker(tmp_path / "game.pdf", **SMALL).page([1]).save())
    (problem,) = generator.check(file)
    assert (problem.code, problem.file) == ("bad-pdf", "game.pdf")
    assert words in problem.message


def test_a_pdf_opens_without_its_suffix_and_with_bytes_after_its_end(tmp_path):
    file = Maker(tmp_path / "download", **SMALL).page([1, 2]).save()
    file.write_bytes(file.read_bytes() + b"<p>Thank you</p>" * 100)
    assert Imported(file, tmp_path / "game", dpi=50).cards == expected([1, 2])


def test_too_many_pages_are_refused_before_any_is_read(tmp_path):
    canvas = Canvas(str(tmp_path / "long.pdf"))
    for _ in range(document.MOST_PAGES + 1):
        canvas.showPage()
    canvas.save()
    (problem,) = generator.check(tmp_path / "long.pdf")
    assert (problem.code, "--pages" in problem.hint) == ("too-large", True)


@pytest.mark.parametrize(
    "flags",
    [{"pages": "0"}, {"pages": "a"}, {"grid": "3"}, {"size": "huge"}, {"backs": "up"}, {"gap": "2mm"}, {"turn": "45"}],
)
def test_a_flag_that_makes_no_sense_is_named(flags):
    with pytest.raises(UsageError, match=f"--{next(iter(flags))}"):
        ImportSettings(**flags)
