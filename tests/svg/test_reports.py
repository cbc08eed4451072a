import math

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from generator.problems import Place
from generator.scene import BLACK
from generator.svg.reading import vocabulary
from generator.units import Size

BOX = 'width="9" height="9"'


@pytest.mark.parametrize(
    ("body", "code", "message", "hint"),
    [
        (f'<rect {BOX} fill="gren"/>', "bad-svg", 'fill "gren" is not a colour', 'did you mean "green"?'),
        (f'<rect {BOX} fill="url(#skye)"/>', "bad-svg", 'nothing has the id "skye"', 'did you mean "sky"?'),
        (f'<rect {BOX} x="4,5"/>', "bad-svg", 'x "4,5" is not a length', "write it like 4, 2.5mm or 50%"),
        (f'<rect {BOX} x="1e999"/>', "bad-svg", 'x "1e999" is not a length that can be drawn', "use a smaller number"),
        (f'<rect {BOX} strok="red"/>', "bad-svg", '<rect> has no attribute "strok"', 'did you mean "stroke"?'),
        (
            '<text data-vallign="top"/>',
            "bad-svg",
            '<text> has no attribute "data-vallign"',
            'did you mean "data-valign"?',
        ),
        (
            '<g data-box="0 0 9 9"/>',
            "bad-svg",
            "data-box has no effect on a <g>",
            'add data-stack="column", or put it on a <text>',
        ),
        ("Spark", "bad-svg", 'the words "Spark" are not in a <text>', "put them inside one"),
        (
            '<use id="u" href="#u"/>',
            "bad-svg",
            '"#u" refers back to itself',
            "remove the reference that closes the loop",
        ),
        ("<circel/>", "unsupported-svg", "SVG has no element <circel>", 'did you mean "circle"?'),
        (
            '<meshgradient id="m"/>',
            "unsupported-svg",
            "<meshgradient> is not supported",
            "use a gradient or a pattern, or save this part as a PNG",
        ),
        (
            "<foreignObject/>",
            "unsupported-svg",
            "<foreignObject> is not supported",
            "convert it to paths, or to plain <text>",
        ),
    ],
)
def test_a_template_fault_is_an_error_at_the_nearest_marker_every_time(bench, body, code, message, hint):
    for _ in range(2):
        bench.face(f'<linearGradient id="sky"/><g data-at="templates/part.svg:14">{body}</g>')
        [problem] = bench.problems
        assert (problem.severity, problem.code, problem.message, problem.hint) == ("error", code, message, hint)
        assert problem.place == Place("templates/part.svg", 14)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (f'<rect {BOX} transform="rotate(20deg)"/>', "viewers ignore one that has units"),
        ('<polygon points="0 0 9 0 9 9 L0 9"/>', "is not a list of points"),
        ("<style>g { fill: red; rect { fill: teal } }</style>", "a CSS rule inside another"),
        (f'<symbol id="s" transform="scale(2)"><rect {BOX}/></symbol><use href="#s"/>', "a transform on a <symbol>"),
    ],
)
def test_art_that_viewers_show_otherwise_gets_a_warning(bench, body, words):
    bench.write("a.svg", bench.svg(body))
    bench.face('<image href="a.svg"/>')
    [problem] = bench.problems
    assert problem.severity == "warning"
    assert words in problem.message


def test_the_bad_text_is_the_subject(bench):
    bench.face(f'<rect {BOX} style="fill: gren"/>')
    assert [problem.subject for problem in bench.problems] == ["gren"]


def test_art_falls_back_with_a_warning_at_its_own_line(bench):
    bench.write("a.svg", bench.svg(f'\n\n<rect {BOX} fill="gren"/>'))
    [(shape, _)] = bench.leaves(bench.face('<image href="a.svg"/>'))
    assert shape.fill == BLACK
    assert [(p.severity, p.code, p.place) for p in bench.problems] == [("warning", "svg-fallback", Place("a.svg", 3))]


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        (f'<defs><hatch id="h"/></defs><rect {BOX} fill="url(#h) red"/>', "error"),
        (f'<rect {BOX} fill="url(other.svg#a)"/>', "error"),
        (f'<rect {BOX} style="backdrop-filter:blur(1px)"/>', "error"),
        (f'<filter id="f"><feBlend in2="BackgroundImage"/></filter><rect {BOX} filter="url(#f)"/>', "error"),
        (f'<filter id="f"><feGaussianBlur edgeMode="wrap"/></filter><rect {BOX} filter="url(#f)"/>', "warning"),
        (f'<rect {BOX} stroke-linejoin="arcs"/>', "warning"),
        (f'<rect {BOX}><animate attributeName="x"/></rect>', "warning"),
        ('<symbol id="s" refX="1"/><use href="#s"/>', "warning"),
    ],
)
def test_what_is_not_drawn_in_art_is_reported_at_its_line(bench, body, severity):
    bench.write("a.svg", bench.svg(f"\n\n{body}"))
    bench.face('<image href="a.svg"/>')
    assert [(p.severity, p.code, p.place) for p in bench.problems] == [(severity, "unsupported-svg", Place("a.svg", 3))]


def test_a_linked_style_sheet_is_reported_unless_it_is_commented_out(bench):
    link = '<?xml-stylesheet href="a.css"?>'
    bench.document(f"<!-- {link} -->\n{link}{bench.svg('')}", None)
    assert [(p.code, p.place.line) for p in bench.problems] == [("unsupported-svg", 2)]


def test_a_syntax_error_goes_to_the_marker_before_it(bench):
    bench.face('<g data-at="t.svg:2"/><text data-at="t.svg:7">Salt & iron</text><g data-at="t.svg:9"/>')
    assert [(p.code, p.place, p.hint) for p in bench.problems] == [("bad-svg", Place("t.svg", 7), "write & as &amp;")]


def test_a_wrong_shape_gives_the_right_view_box(bench):
    bench.document('<svg viewBox="0 0 63 88"/>', Size(63.5, 88.9))
    assert bench.problems == []
    bench.document('<svg viewBox="0 0 63 88"/>', Size(70, 70))
    [problem] = bench.problems
    assert (problem.code, problem.hint) == ("aspect-ratio", 'use viewBox="0 0 70 70", or change the size of the piece')


def test_what_editors_add_is_no_fault(bench):
    text = f"""
    <?xml version="1.0" encoding="iso-8859-1"?>
    <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns "http://www.w3.org/2000/svg">]>
    <svg xmlns="&ns;" xmlns:i="urn:editor" viewBox="0 0 63 88" i:zoom="2"><i:view/><metadata><any/></metadata>
    <switch><foreignObject requiredExtensions="urn:editor"/>
    <rect {BOX} data-name="A" style="-editor:1"/></switch></svg>"""
    art = bench.document(text, None)
    assert (bench.problems, len(bench.leaves(art.scene)), art.size) == ([], 1, Size(63, 88))


def test_entities_neither_multiply_nor_read_files(bench):
    bench.write("note.txt", "words")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in ('<!ENTITY e0 "ha">' + laughs, f'<!ENTITY e9 SYSTEM "{(bench.root / "note.txt").as_uri()}">'):
        art = bench.document(f"<!DOCTYPE svg [{entities}]>" + bench.svg("<text>&e9;</text>"), None)
        assert ([problem.code for problem in bench.problems], art.scene.children) == (["bad-svg"], ())


def test_copies_of_copies_are_refused(bench):
    levels = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(12))
    bench.face(f'<defs><rect id="g0" {BOX}/>{levels}</defs><use href="#g12"/>')
    assert [problem.message for problem in bench.problems] == ["the drawing repeats its parts more than 100,000 times"]


@pytest.mark.parametrize(("depth", "codes"), [(99, []), (101, ["too-deep"]), (3000, ["too-deep"])])
def test_nesting_limit(bench, depth, codes):
    bench.pixels('<g opacity=".99">' * depth + f"<rect {BOX}/>" + "</g>" * depth)
    assert [problem.code for problem in bench.problems] == codes
    chain = "".join(f'<use id="u{n + 1}" href="#u{n}"/>' for n in range(depth - 1))
    bench.face(f'<defs><rect id="u0" {BOX}/>{chain}</defs><use href="#u{depth - 1}"/>')
    assert [problem.code for problem in bench.problems] == codes


def floats(value):
    if isinstance(value, float):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from floats(item)


ODD = ["", "0", "-1", "1e12", "1e-300", "nan", "50%", "9em", "inherit", "initial", "none", "url(#a)", "url(#b)", "#a"]
ODD += ["scale(0)", "scale(1e-11)", "0 0 1e-11 1e11", "0 0 9 9", "objectBoundingBox", "auto", "M0 0z", "²", "3 3"]
NAMES = sorted(vocabulary.KNOWN.union(vocabulary.OURS) - {"-inkscape-font-specification", "-inkscape-stroke"})
odd_attributes = st.dictionaries(st.sampled_from(NAMES), st.sampled_from(ODD), max_size=8)


@settings(derandomize=True, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck), database=None)
@given(st.sampled_from(sorted(vocabulary.DEFINITIONS)), st.lists(odd_attributes, min_size=4, max_size=4))
def test_odd_values_never_raise_or_reach_the_scene_as_infinities(bench, tag, attributes):
    uses = dict.fromkeys(("fill", "stroke", "mask" if tag == "mask" else "clip-path", "marker"), "url(#a)")
    usual = {"id": "a", "width": "9", "height": "9"}, {"id": "b"}, uses | {"d": "M0 0h9v9"}, uses
    a, b, c, d = (
        " ".join(f'{name}="{text}"' for name, text in (given | odd).items())
        for given, odd in zip(usual, attributes, strict=True)
    )
    scene = bench.face(f"<{tag} {a}><stop/><stop/><rect {BOX}/></{tag}><svg {b}><path {c}/><text {d}>A b</text></svg>")
    assert all(map(math.isfinite, floats(scene)))


@pytest.mark.parametrize(
    "body",
    [
        '<style media="screen">rect { fill: red }</style>',
        "<style>@media screen { rect { fill: red } }</style>",
        '<style media="(min-width: 1px)">rect { fill: red }</style>',
        '<radialGradient id="g" fr=".2" fx=".3" r=".3" spreadMethod="repeat"><stop/><stop offset="1"/></radialGradient>'
        f'<rect {BOX} fill="url(#g)"/>',
    ],
)
def test_what_prints_unlike_its_look_on_a_screen_is_reported(bench, body):
    bench.face(body)
    assert [(problem.severity, problem.code) for problem in bench.problems] == [("warning", "unsupported-svg")]
