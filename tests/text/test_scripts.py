"""The sample sentences are model-translated."""

import random
import re
import shutil
import subprocess
import unicodedata
from itertools import pairwise

import pypdfium2
import pytest
from PIL import ImageChops

from generator.export.pdf import write_pdf
from generator.files import BUILT_IN, Files
from generator.scene import BLACK, Box, GlyphRun, Group, Page, Path, Shape
from generator.scene.bounds import bounds
from generator.text import Frame, Inline, Span, TextStyle, Typesetter, right_to_left, sources
from generator.text.breaks import break_units
from generator.units import Size
from tests.support import Printed, one_deck

PLAIN = TextStyle(10)
BOLD = PLAIN._replace(weight=700)
ICON = Inline(Group((Shape(Path.rectangle(Box(0, 0, 1, 1)), BLACK),)), 1, PLAIN)
TYPESETTER = Typesetter(Files(BUILT_IN))
SENTENCES = [
    "Τράβηξε δύο κάρτες",
    "Возьмите две карты",
    "اسحب بطاقتين لا أكثر",
    "تَخَلَّصْ مِنْ بِطَاقَةٍ",
    "שלפו שני קלפים",
    "שָׁלוֹם עוֹלָם",
    "दो पत्ते खींचिए और क्षत्रिय फेंकिए",
    "จั่วการ์ดสองใบแล้วทิ้งน้ำยา",
    "Ve\u030cz\u030c q\u0323\u0307",
]


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(sources, "_system_folders", list)


def lines(*items, typesetter=TYPESETTER, **options):
    problems = []
    result = typesetter.lines([Span(i, PLAIN) if isinstance(i, str) else i for i in items], problems, **options)
    assert problems == []
    return result


def glyphs(line):
    return [glyph for run in line.nodes for word in run.words for glyph in word.glyphs]


def seen(line):
    """The line's characters from left to right, with @ for an icon."""
    return "".join(
        "".join(glyph.text for word in node.words for glyph in word.glyphs) if isinstance(node, GlyphRun) else "@"
        for node in line.nodes
    )


def page_of(text, style=PLAIN):
    problems = []
    group = TYPESETTER.fit([Span(text, style)], Frame(Box(5, 5, 190, 20), 10), problems)
    assert problems == []
    return Page(Size(200, 30), group)


def pdf_of(pages):
    return write_pdf(pages, title="Title", language="en")


def composed(text):
    return unicodedata.normalize("NFC", re.sub("[\u202a-\u202c]", "", text).strip())


@pytest.fixture(scope="module")
def samples():
    return pdf_of([page_of(text, style) for style in (PLAIN, BOLD) for text in SENTENCES])


def test_every_script_copies_in_reading_order(samples):
    with pypdfium2.PdfDocument(samples) as document:
        assert [composed(page.get_textpage().get_text_range()) for page in document] == [*map(composed, SENTENCES)] * 2


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_poppler_copies_the_same(samples):
    text = subprocess.run(["pdftotext", "-enc", "UTF-8", "-", "-"], input=samples, capture_output=True).stdout.decode()
    assert [composed(page) for page in text.split("\f")[:-1]] == [*map(composed, SENTENCES)] * 2


@pytest.mark.parametrize("text", [SENTENCES[3], SENTENCES[6], SENTENCES[7]])
def test_joined_clusters_print_where_the_shaper_put_their_parts(text):
    page = page_of(text)
    outlines = Group(tuple(Shape(run.outlines(), BLACK) for run in page.scene.children))
    with pypdfium2.PdfDocument(pdf_of([page, Page(Size(200, 30), outlines)])) as document:
        one, other = (own.render(scale=4).to_pil().convert("L") for own in document)
    assert one.getextrema()[0] == 0
    assert ImageChops.difference(one.reduce(4), other.reduce(4)).getextrema()[1] < 100


@pytest.mark.parametrize("text", SENTENCES)
def test_bold_is_a_real_face(text):
    (line,) = lines(Span(text, BOLD))
    assert all(re.search("(Bold|wght700)$", run.font.name) for run in line.nodes)


@pytest.mark.parametrize("symbol", [*"♠♥★☆→⇒✓✗☑⚀⚅♔♞①⑳❶½⅞🎲", "♥️", "☀︎", "👍🏽", "🧙‍♀️", "👨‍👩‍👧", "1️⃣"])
def test_a_symbol_is_one_visible_sign(symbol):
    (line,) = lines(symbol)
    assert len([glyph for glyph in glyphs(line) if glyph.id and line.nodes[0].font.ink(glyph.id)]) == 1


def test_bold_words_icons_and_figures_are_reordered_line_by_line():
    runs = "אב ", Span("גד 12", BOLD), " ", ICON, " ab cd הו"
    assert [seen(line) for line in lines(*runs)] == ["וה ab cd @ 12 דג בא"]
    width = lines(*runs[:4], " ab")[0].width
    assert [seen(line) for line in lines(*runs, width=width)] == ["ab @ 12 דג בא", "וה cd"]


def test_an_isolate_keeps_its_neighbours_in_order_and_draws_nothing():
    assert seen(*lines("a \u2067אב\u2069 12")) == "a בא 12"
    assert seen(*lines("a אב 12")) == "a 12 בא"


def test_the_language_or_the_style_can_overrule_the_first_letter():
    assert seen(*lines("Boss אב!")) == "Boss בא!"
    assert seen(*lines("Boss אב!", typesetter=Typesetter(Files(BUILT_IN), "he"))) == "!בא Boss"
    assert seen(*lines(Span("Boss!", PLAIN._replace(direction="rtl")))) == "!Boss"
    assert [right_to_left(tag) for tag in ("ar-EG", "pa-Arab", "ks-Deva", "en", "")] == [True, True] + [False] * 3


def test_a_line_of_figures_keeps_to_the_side_of_its_neighbours():
    assert [line.nodes[0].x + line.width for line in lines("12\nאב\n34", width=99)] == pytest.approx([99] * 3)


def test_the_language_reaches_the_shaper():
    russian, serbian = (glyphs(*lines(Span("б", TextStyle(10, ("Noto Sans",), language=tag)))) for tag in ("ru", "sr"))
    assert russian[0].id != serbian[0].id


@pytest.mark.parametrize("word", ["بطاقتين", "खींचिए"])
def test_letter_spacing_leaves_joined_letters_alone(word):
    assert glyphs(*lines(Span(word, PLAIN._replace(letter_spacing=2)))) == glyphs(*lines(word))


def test_arabic_joins_across_a_change_of_style():
    red = PLAIN._replace(fill=BLACK._replace(red=1))
    assert [g.id for g in glyphs(*lines("بط", Span("اقة", red)))] == [g.id for g in glyphs(*lines("بطاقة"))]


@pytest.mark.parametrize("word", ["ปู่ที่ญี่ปุ่น", "أُمٍّ جٍ", "र्द्धृ र्कीं", "ỄỊỆ"])
def test_marks_never_reach_the_next_line(word):
    for first, second in pairwise(lines(f"{word} " * 6, width=45, line_height=1)):
        assert bounds(Group(first.nodes)).bottom < first.below + second.above + bounds(Group(second.nodes)).y


@pytest.mark.parametrize("text", ["one two three four five six", "אחד שני שלוש ארבע חמש שש", SENTENCES[7]])
def test_justified_lines_reach_both_edges_except_the_last(text):
    *full, last = lines(text, width=60, align="justify")
    assert full
    assert last.width < 60
    for line in full:
        assert (line.nodes[0].x, line.nodes[-1].x + line.nodes[-1].width) == pytest.approx((0, 60))


@pytest.mark.parametrize(
    "units",
    [
        "จั่ว|การ์ด|สอง|ใบ |แล้ว|ทิ้ง",
        "「カー|ド」|を|引|く。|ちょっ|と、|待|て！",
        "抽|牌，|（至|多）|《火》。",
        "카드 |2장을 |뽑습니다.",
        "10\xa0km |co\xad|op",
    ],
)
def test_where_lines_may_break(units):
    assert break_units(units.replace("|", "")) == units.split("|")


def test_any_mixture_keeps_every_letter_and_stays_in_its_width():
    chance = random.Random(4)
    parts = [*"abאב12() .", "بط", "لا", "การ์ด", "น้ำ", "कि", "🎲", "\u2067", "\u2069", "\u200b", "\xa0"]
    for _ in range(150):
        text = "".join(chance.choices(parts, k=chance.randint(1, 25)))
        assert "".join(break_units(text)) == text
        result = lines(text, width=40, align=chance.choice(["start", "justify"]))
        assert sorted(filter(str.isalnum, "".join(map(seen, result)))) == sorted(filter(str.isalnum, text))
        assert all(run.x > -1e-6 and run.x + run.width < 40 + 1e-6 for line in result for run in line.nodes), text


def test_a_right_to_left_rulebook_is_mirrored_and_its_letters_are_not(tmp_path):
    rules = "## כותרת\n\n7. צעד\n\n| ראשון | אחרון |\n|---|---|\n| Boss | תא |\n\n" + "מילה ועוד מילה\n\n" * 20 + "סוף"
    top = 'language = "he"\n[rules]\nsource = "rules.md"\n'
    game = one_deck(tmp_path / "game", [{"name": "קלף"}], top=top, files={"rules.md": rules})
    page = Printed(game, tmp_path / "out").pdf("rules.pdf")[0].get_textpage()

    def x(word):
        index, _ = page.search(word).get_next()
        return page.get_charbox(index)[0]

    assert x("7") > x("צעד") > x("סוף")
    assert x("ראשון") > x("אחרון") > 300
    assert x("אחרון") < x("Boss") < x("oss")
