import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.export.pdf import write_pdf
from generator.files import BUILT_IN, Files
from generator.scene import BLACK, WHITE, Box, GlyphRun, Group, Page, Path, Shape, Stroke
from generator.scene.bounds import bounds
from generator.text import Frame, Inline, Span, TextStyle, Typesetter
from generator.units import Size

PLAIN = TextStyle(10)
BOLD = PLAIN._replace(weight=700)
ICON = Inline(Group((Shape(Path.rectangle(Box(0, 0, 1, 1)), BLACK),)), 1, PLAIN)
SENTENCE = "Draw three cards, keep one of them and put the rest back in any order."
TYPESETTER = Typesetter(Files(BUILT_IN))


def as_runs(content):
    items = [content] if isinstance(content, str) else content
    return [Span(item, PLAIN) if isinstance(item, str) else item for item in items]


def lines(content, **options):
    problems = []
    result = TYPESETTER.lines(as_runs(content), problems, **options)
    assert problems == []
    return result


def written(nodes):
    return "".join(node.text if isinstance(node, GlyphRun) else "@" for node in nodes)


def texts(content, **options):
    return [written(line.nodes) for line in lines(content, **options)]


def glyphs(content):
    return [glyph for run in lines(content)[0].nodes for word in run.words for glyph in word.glyphs]


def width(content):
    return lines(content)[0].width


def fit(content, box, min_size=5, **options):
    problems = []
    return TYPESETTER.fit(as_runs(content), Frame(box, min_size, **options), problems), problems


def test_line_feeds_break_and_blank_lines_keep_their_height():
    assert texts("a\n\nb\r\nc\u2028d\n") == ["a", "", "b", "c", "d"]
    assert [line.above + line.below for line in lines("a\n\n★ שלום")] == pytest.approx([12] * 3)
    assert lines("") == []


def test_spaces_at_a_wrap_do_not_count():
    assert texts(["one two", Span("   ", BOLD), " three"], width=width("one two")) == ["one two", "three"]
    assert width("a ") > width("a")


@pytest.mark.parametrize(("align", "share"), [("start", 0), ("middle", 0.5), ("end", 1)])
def test_alignment(align, share):
    for line in lines(SENTENCE, width=90, align=align):
        (run,) = line.nodes
        assert (run.x, run.width) == pytest.approx(((90 - line.width) * share, line.width))


def test_a_change_of_style_is_no_place_to_break():
    assert texts(["a un", Span("bold", BOLD), "ed"], width=width("a unbolde")) == ["a", "unbolded"]


def test_special_spaces_and_hyphens():
    assert texts("go 10\xa0km", width=width("go 10 k")) == ["go", "10\xa0km"]
    assert texts("pot\xadion\xad") == ["potion"]
    assert texts("pot\xadion", width=width("potio")) == ["pot-", "ion"]
    assert texts("one\u200btwo", width=width("onet")) == ["one", "two"]
    assert texts("a\tb") == ["a b"]
    assert len(lines("a\u202fb\u2011c\u2003d")[0].nodes) == 1


def test_a_word_too_wide_is_broken_between_graphemes():
    assert texts("e\u0301" * 5, width=width("éé") + 1) == ["e\u0301" * 2, "e\u0301" * 2, "e\u0301"]


def test_widths():
    assert TYPESETTER.widths(as_runs("a longest b \nc"), []) == pytest.approx((width("longest"), width("a longest b")))


def test_kerning_ligatures_and_lining_figures():
    assert width("AV") < width("A") + width("V")
    assert [glyph.text for glyph in glyphs([Span("fin", TextStyle(10, ("Noto Sans",)))])] == ["fi", "n"]
    assert bounds(lines("3479")[0].nodes[0]).bottom < 0.3
    assert bounds(lines([Span("3479", PLAIN._replace(features=(("onum", 1),)))])[0].nodes[0]).bottom > 0.8


def test_letter_and_word_spacing():
    spaced = Span("n e\u0301n", PLAIN._replace(letter_spacing=1, word_spacing=3))
    assert width([spaced]) == pytest.approx(width("n én") + 4 + 3)


@pytest.mark.parametrize(
    "text",
    ["Żółć’s — Щит ♥ Věž", "★ ✓ ☉ → ⚀ ♠ ♞ 🜁", "☀\ufe0f ♥\ufe0e 👨\u200d👩\u200d👧", "q\u0323\u0307", "क्षत्रिय สวัสดี"],
)
def test_everything_is_drawn_and_copies_as_typed(text):
    assert all(glyph.id for glyph in glyphs(text))
    assert "".join(glyph.text for glyph in glyphs(text)) == text


@pytest.mark.parametrize("spacing", [-0.2, 0, 0.7, 1.5, 3])
def test_a_spaced_title_can_be_found_in_the_pdf(spacing):
    title = "AVATAR of the first Věž ★"
    group, _ = fit([Span(title, PLAIN._replace(letter_spacing=spacing))], Box(5, 5, 250, 20))
    with pypdfium2.PdfDocument(write_pdf([Page(Size(260, 30), group)], title="Title", language="en")) as document:
        assert document[0].get_textpage().get_text_range() == title


def test_a_decomposed_accent_looks_like_a_composed_one():
    assert [glyph.id for glyph in glyphs("Ve\u030cz\u030c")] == [glyph.id for glyph in glyphs("Věž")]


def test_right_to_left_text_is_reordered_and_starts_on_the_right():
    assert "".join(glyph.text for glyph in glyphs("אב cd 12 גד!")) == "!דג cd 12 בא"
    assert "".join(glyph.text for glyph in glyphs("ab אב גד cd")) == "ab דג בא cd"
    first, second = lines("אב גד", width=15)
    assert (written(first.nodes), written(second.nodes)) == ("אב", "גד")
    assert first.nodes[0].x + first.width == pytest.approx(15)


def test_brackets_are_mirrored_in_right_to_left_text():
    assert glyphs("א (ב)")[0].id == glyphs("(")[0].id


def test_arabic_joins_even_across_styles():
    joined = [glyph.id for glyph in glyphs("سلم")]
    assert not set(joined) & {glyph.id for glyph in glyphs("س ل م")}
    assert [glyph.id for glyph in glyphs(["س", Span("ل", PLAIN._replace(fill=WHITE)), "م"])] == joined


def test_icons_are_centred_on_the_capitals_and_shared():
    letter, icon = lines(["H", ICON])[0].nodes
    assert icon.children[0] is ICON.scene
    assert bounds(icon).height == pytest.approx(11)
    assert bounds(icon).centre[1] == pytest.approx(bounds(letter).centre[1], abs=0.1)


def test_icons_cling_to_punctuation_and_figures_but_rows_of_them_wrap():
    assert texts(["pay (2", ICON, "),"], width=width(["pay (2", ICON])) == ["pay", "(2@),"]
    assert TYPESETTER.widths([ICON] * 4, [])[0] == pytest.approx(width([ICON]))


def test_underline_strike_and_links():
    (line,) = lines(["a ", Span("b c", PLAIN._replace(underline=True, strike=True, link="there"))])
    _, run, under, through = line.nodes
    assert bounds(through).bottom < 0 < bounds(under).y
    ((label, box),) = line.links
    assert label == "there"
    assert (box.x, box.width) == pytest.approx((run.x, run.width)) == (bounds(under).x, bounds(under).width)


def test_an_outline_can_go_under_the_letters():
    style = PLAIN._replace(fill=WHITE, stroke=Stroke(BLACK), stroke_first=True)
    assert [(run.fill, run.stroke) for run in lines([Span("a", style)])[0].nodes] == [
        (None, style.stroke),
        (WHITE, None),
    ]


def test_text_that_fits_keeps_its_size():
    group, problems = fit(SENTENCE + "\n\n", Box(5, 5, 120, 36))
    assert (problems, [run.size for run in group.children]) == ([], [10] * 3)


def test_shrinking_is_preferred_to_breaking_a_word_and_keeps_proportions():
    content = ["Trans", Span("mutation", TextStyle(20))]
    group, problems = fit(content, Box(0, 0, width(content) / 2, 200))
    assert (problems, [run.size for run in group.children]) == ([], pytest.approx([5, 10]))


def test_overflow_says_by_how_much_and_is_drawn_at_the_floor():
    group, (problem,) = fit(SENTENCE, Box(0, 0, 40, 13))
    assert problem.message == "the text does not fit: at its smallest size, it needs 4 lines and its box holds 2"
    assert (problem.code, problem.subject) == ("overflow", SENTENCE)
    assert [run.size for run in group.children] == [5] * 4


def test_overflow_names_a_word_that_is_too_wide():
    group, (problem,) = fit("a Transmutation", Box(0, 0, width("Transmutation") / 2.49, 200))
    assert problem.message.endswith('the word "Transmutation" is 25% wider than its box')
    assert written(group.children) == "a Transmutation"


def test_text_below_the_floor_is_not_shrunk_or_grown():
    group, (problem,) = fit("H", Box(0, 0, 50, 4), min_size=12)
    assert problem.message.endswith("% taller than its box")
    assert group.children[0].size == 10


@pytest.mark.parametrize("valign", ["top", "middle", "bottom"])
def test_one_line_needs_room_only_for_its_ink(valign):
    box = Box(0, 20, 50, 9)
    group, problems = fit("Hg", box, valign=valign)
    assert (problems, group.children[0].size) == ([], 10)
    assert box.grown(0.001).contains(bounds(group))


@pytest.mark.parametrize("family", ["sans-serif", "serif", "Cinzel", "Luckiest Guy"])
@pytest.mark.parametrize("text", ["8", "H"])
def test_middle_is_the_optical_centre(family, text):
    group, _ = fit([Span(text, TextStyle(10, (family,)))], Box(0, 0, 14, 14), align="middle", valign="middle")
    assert bounds(group).centre == pytest.approx((7, 7), abs=0.2)


def test_hopeless_text_is_refused_by_its_beginning():
    group, (problem,) = fit("word " * 20_000, Box(0, 0, 50, 30))
    assert problem.message.endswith("it needs over 250 lines and its box holds 5")
    assert len(group.children) == 250


def test_long_text_that_fits_is_all_there():
    group, problems = fit("word " * 2000, Box(0, 0, 2000, 2000))
    assert (problems, written(group.children).count("word")) == ([], 2000)


WORDS = st.lists(st.text("aWij-,1é★", min_size=1, max_size=9), min_size=1, max_size=25).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(WORDS, WORDS, st.floats(12, 200))
def test_wrapping_loses_nothing_and_stays_within_the_width(plain, bold, limit):
    wrapped = lines([plain, ICON, Span(bold, BOLD)], width=limit)
    assert "".join(written(line.nodes) for line in wrapped).replace(" ", "") == f"{plain}@{bold}".replace(" ", "")
    for line in wrapped:
        assert line.width <= limit + 1e-6
        assert all(run.x + run.width <= limit + 1e-6 for run in line.nodes if isinstance(run, GlyphRun))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(WORDS, st.floats(10, 150), st.floats(5, 60), st.sampled_from(["top", "middle", "bottom"]))
def test_fitting_stays_in_the_box_and_shrinks_no_more_than_it_must(text, across, down, valign):
    box = Box(3, 4, across, down)
    group, problems = fit(text, box, min_size=0.1, valign=valign)
    size = group.children[0].size
    assert problems == []
    assert box.grown(size * 0.1).contains(bounds(group))  # a j reaches left of its own width
    if size < 9.9:
        assert [problem.code for problem in fit(text, box, min_size=size * 1.01)[1]] == ["overflow"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(st.sampled_from("a אع\n\t\xad\u200d\ufe0f\u0301\ufffc\u202e\u2067\u2069\ud800\0(")), st.floats(0, 30))
def test_odd_text_in_odd_boxes_gives_only_ordinary_problems(text, side):
    _, problems = fit([text, ICON, text], Box(0, 0, side, side), valign="middle")
    assert {problem.code for problem in problems} <= {"overflow", "missing-glyph"}
    assert ("missing-glyph" in {problem.code for problem in problems}) >= ("\ud800" in text or "\0" in text)
