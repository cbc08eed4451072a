"""Each drawing goes through the real PDF, and is compared with resvg's rendering of the same SVG."""

import pytest

from generator.scene import Box, Image
from generator.svg.writer import as_svg

STOPS = '<stop stop-color="gold"/><stop offset="1" stop-color="navy"/>'
FADE = '<stop stop-color="white" stop-opacity="0"/><stop offset="1"/>'
SQUARE = 'x="10" y="10" width="80" height="80"'
CHECKS = '<rect width="10" height="10" fill="teal"/><rect x="10" y="10" width="10" height="10" fill="plum"/>'
GROUND = '<rect width="100" height="50" fill="gold"/>'
BLENDING = f'<rect fill="teal" style="mix-blend-mode:multiply" {SQUARE}/>'


def painted(tag, attributes, content=STOPS, role='fill="url(#a)"'):
    return f'<{tag} id="a" {attributes}>{content}</{tag}><rect {role} {SQUARE}/>'


DRAWINGS = {
    "shapes": '<rect x="5" y="5" width="40" height="30" rx="9"/><circle cx="70%" cy="20" r="5mm" fill="#c33"/>'
    '<ellipse cx="25" cy="70" rx="20" ry="10" fill="hsl(200,60%,40%)"/><polygon points="60,60 95,60 70,95"/>',
    "curves": '<path d="M10 50q20-60 40 0t40 0c0 20-10 30-30 30s-30 10-40 0z" fill="teal"/>',
    "arcs": '<path d="M30 40a25 15 30 1025 10zM60 80a1 1 0 0 1 30 0" fill="teal"/>',
    "even-odd": '<path d="M10 10h80v80H10zM30 30h40v40H30z" fill-rule="evenodd"/>',
    "dashes": '<path d="M10 20H90V80H10" fill="none" stroke="red" stroke-width="8" stroke-dasharray="15 5 5"/>',
    "dots": '<path d="M25 50zM75 50h0" stroke="red" stroke-width="30" stroke-linecap="square"/>',
    "transforms": '<g transform="translate(9) skewX(10)"><rect x="20" y="30" width="50" height="20" '
    'transform="rotate(30)" transform-origin="center"/></g>',
    "cascade": "<style>rect{fill:red} .a{fill:teal} #b{stroke:gold!important}</style>"
    f'<g stroke-width="9"><rect id="b" class="a" fill="blue" style="stroke:red" {SQUARE}/></g>',
    "current-colour": f'<g fill="currentColor" color="red"><rect color="teal" {SQUARE}/></g>',
    "symbol": '<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="6"/></symbol>'
    '<use href="#s" x="10" width="40" height="90" fill="teal"/><use href="#s" x="60" width="30" height="30"/>',
    "inherited-opacity": f'<defs><rect id="r" opacity="inherit" {SQUARE}/></defs><use href="#r" opacity=".5"/>',
    "nested": '<svg x="20" y="10" width="60" height="40" viewBox="0 0 9 9" preserveAspectRatio="xMinYMax slice">'
    '<circle cx="4" cy="4" r="4"/></svg>',
    "switch": f'<switch><rect systemLanguage="xx" {SQUARE}/><circle cx="50" cy="50" r="30"/><rect {SQUARE}/></switch>',
    "opacity": '<g opacity=".5"><circle cx="40" cy="50" r="30"/><circle cx="60" cy="50" r="30" fill="red"/></g>',
    "reflected": f'<linearGradient id="a" spreadMethod="reflect">{STOPS}</linearGradient>'
    f'<linearGradient id="b" href="#a" x2=".3" y2=".2"/><rect fill="url(#b)" {SQUARE}/>',
    "radial": f'<radialGradient id="a" fx=".3">{STOPS}</radialGradient><rect fill="url(#a)" {SQUARE}/>',
    "hard-stop": '<linearGradient id="a"><stop stop-color="red"/><stop stop-color="gold"/>'
    f'<stop offset=".5" stop-color="gold"/><stop offset=".5"/></linearGradient><rect fill="url(#a)" {SQUARE}/>',
    "overlapping-clip": '<clipPath id="c"><path d="M0 0h60v60H0z"/><path d="M40 40v60h60V40z"/></clipPath>'
    f'<rect clip-path="url(#c)" {SQUARE}/>',
    "relative-clip": '<clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath>'
    f'<rect clip-path="url(#c)" {SQUARE}/>',
    "mask": f'<mask id="m"><circle cx="50" cy="50" r="35" fill="#aaa"/></mask><rect mask="url(#m)" {SQUARE}/>',
    "pattern": '<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse" patternTransform="rotate(30)">'
    f'{CHECKS}</pattern><rect fill="url(#p)" {SQUARE}/>',
    "markers": '<marker id="m" orient="auto" refY="1.5"><path d="M0 0l3 1.5L0 3z" fill="context-stroke"/></marker>'
    '<path d="M20 70L50 30L75 60" fill="none" stroke="teal" stroke-width="6" style="marker:url(#m)"/>',
    "paint-order": f'<rect fill="gold" stroke="navy" stroke-width="16" paint-order="stroke" {SQUARE}/>',
    "blend": f'<rect fill="gold" {SQUARE}/><circle r="70" fill="cyan" style="mix-blend-mode:multiply"/>',
    "blend-in-clip": f'{GROUND}<clipPath id="c"><circle r="70"/></clipPath><g clip-path="url(#c)">{BLENDING}</g>',
    "blend-isolated": f'{GROUND}<g style="isolation:isolate">{BLENDING}</g>',
    "blend-in-pattern": GROUND + painted("pattern", 'width="1" height="1"', BLENDING),
    "many-repeats": painted("linearGradient", 'x2=".0625" spreadMethod="repeat"'),
    "fading-repeats": painted("linearGradient", 'x2=".1" y2=".1" spreadMethod="reflect"', FADE),
    "rings": painted("radialGradient", 'r=".2" fr=".13" spreadMethod="repeat"'),
    "shrinking-rings": painted("radialGradient", 'r=".2" fr=".45" spreadMethod="reflect"'),
    "cone": painted("radialGradient", 'fx=".1" r=".2" spreadMethod="reflect"'),
    "hard-ring": painted("radialGradient", 'fx=".4"', f'<stop offset=".6" stop-color="red" stop-opacity=".5"/>{STOPS}'),
    "faded-stroke": painted("linearGradient", "", FADE, 'fill="none" stroke="url(#a)" stroke-width="14"'),
    "fitted-pattern": painted("pattern", 'width=".25" height=".5" viewBox="0 0 20 20"', CHECKS),
    "alpha-mask": painted("mask", 'mask-type="alpha" x=".25"', '<circle r="70" opacity=".5"/>', 'mask="url(#a)"'),
    "clipped-clip": '<clipPath id="b"><circle cx="30" cy="50" r="40"/></clipPath>'
    + painted("clipPath", 'clip-path="url(#b)"', '<circle cx="70" cy="50" r="40"/>', 'clip-path="url(#a)"'),
    "lent-gradient": f'<linearGradient id="a">{STOPS}</linearGradient><use href="#b" fill="url(#a)"/><defs><g id="b">'
    '<circle cx="25" cy="30" r="20" fill="context-fill"/><circle cx="70" cy="70" r="20" fill="context-fill"/>'
    "</g></defs>",
    "joins": '<g fill="none" stroke="teal" stroke-width="10"><path d="M10 45l15-30 15 30" stroke-linejoin="round"/>'
    '<path d="M55 55l15-30 15 30"/><path d="M30 95l15-30 15 30" stroke-miterlimit="2"/></g>',
}
REWRITTEN = {
    "markers-outside-the-bounding-box": (
        '<marker id="m" overflow="visible"><circle r="30"/></marker>'
        '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>'
        '<path d="M20 20H60V60H20Z" marker-end="url(#m)" clip-path="url(#c)"/>',
        '<rect x="20" y="20" width="20" height="40"/>',
    ),
    "clipped-marker": (
        '<clipPath id="c"><rect width="10" height="90"/></clipPath>'
        '<marker id="m" overflow="visible" clip-path="url(#c)">'
        '<rect width="40" height="40"/></marker><path d="M20 20h1" marker-start="url(#m)"/>',
        '<rect x="20" y="20" width="10" height="40"/>',
    ),
    "variables": (
        '<rect style="--a:teal;fill:var(--a)" width="calc(50% + 9px)" height="40"/>',
        '<rect fill="teal" width="59" height="40"/>',
    ),
    "css-transform": (
        f'<rect style="translate:10px 0;transform:rotate(.02turn)" {SQUARE}/>',
        f'<rect transform="translate(10) rotate(7.2)" {SQUARE}/>',
    ),
    "css-clip": (f'<rect clip-path="circle(25%)" {SQUARE}/>', '<circle cx="50" cy="50" r="20"/>'),
    "auto-size": (
        '<symbol id="s" width="40"><circle r="70"/></symbol><use href="#s" width="auto"/>',
        '<svg width="40" height="100"><circle r="70"/></svg>',
    ),
    "group-box-without-markers": (
        '<marker id="m" overflow="visible"><rect width="30" height="30"/></marker>'
        '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>'
        '<g clip-path="url(#c)"><path d="M20 20H60V60H20" marker-mid="url(#m)"/></g>',
        '<rect x="20" y="20" width="20" height="40"/>',
    ),
    "group-box-of-a-turned-child": (
        '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect x=".25" width=".5" height="1"/></clipPath>'
        '<g clip-path="url(#c)"><circle cx="50" cy="50" r="30" transform="rotate(45 50 50)"/></g>',
        '<clipPath id="c"><rect x="28.79" width="42.42" height="100"/></clipPath>'
        '<circle cx="50" cy="50" r="30" clip-path="url(#c)"/>',
    ),
    "clip-on-a-nested-svg": (
        '<clipPath id="c"><rect width="40" height="20"/></clipPath>'
        '<svg x="20" y="20" width="50" height="50" viewBox="0 0 100 100" clip-path="url(#c)"><circle r="99"/></svg>',
        '<rect x="20" y="20" width="20" height="10"/>',
    ),
    "styles-for-each-medium": (
        f'<style media="screen">*{{fill:red}}</style><style>@media not screen{{*{{fill:tan}}}}</style><rect {SQUARE}/>',
        f'<rect fill="tan" {SQUARE}/>',
    ),
    "path-length": (
        '<path d="M10 50h80" stroke="red" stroke-width="9" pathLength="8" stroke-dasharray="1"/>',
        '<path d="M10 50h80" stroke="red" stroke-width="9" stroke-dasharray="10"/>',
    ),
    "unscaled-stroke": (
        '<path d="M1 5h8" transform="scale(10)" stroke="red" stroke-width="10mm" vector-effect="non-scaling-stroke"/>',
        '<path d="M10 50h80" stroke="red" stroke-width="10"/>',
    ),
}
"""What resvg does not draw as specified, each with plainer SVG that means the same."""


@pytest.mark.parametrize("name", DRAWINGS)
def test_drawn_as_resvg_draws_it_and_as_vectors(bench, name):
    assert bench.differing(DRAWINGS[name]) <= 20
    assert bench.problems == []
    assert not any(isinstance(leaf, Image) for leaf, _ in bench.leaves(bench.face(DRAWINGS[name])))


@pytest.mark.parametrize("name", REWRITTEN)
def test_drawn_as_its_plainer_twin(bench, name):
    assert bench.differing(*REWRITTEN[name]) <= 20
    assert bench.problems == []


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_scene_written_as_svg_looks_like_its_source(bench, name):
    written = as_svg(bench.face(DRAWINGS[name]), Box(0, 0, 100, 100), 100, 100)
    assert bench.apart(bench.by_resvg(written), bench.by_resvg(bench.svg(DRAWINGS[name]))) <= 20


@pytest.mark.parametrize("change", ['transform="translate(1)"', 'fill="#111"', 'opacity=".94"', 'rx="12"'])
def test_the_comparison_notices_a_small_change(bench, change):
    assert bench.differing(f"<rect {change} {SQUARE}/>", f"<rect {SQUARE}/>") > 100


def test_art_does_not_blend_with_the_card_under_it(bench):
    bench.write("a.svg", bench.svg(BLENDING))
    assert bench.pixels(f'{GROUND}<image href="a.svg" width="100" height="100"/>').getpixel((50, 30)) == (0, 128, 128)


def test_art_without_a_size_is_not_cut_off(bench):
    bench.write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg"><circle cx="400" cy="400" r="400"/></svg>')
    assert bench.differing('<image href="a.svg" width="100" height="100"/>', '<circle cx="50" cy="50" r="50"/>') <= 20
    assert [problem.code for problem in bench.problems] == ["svg-fallback"]


def test_a_css_transform_turns_a_gradient_and_the_attribute_does_not(bench):
    def painted(turn):
        stops = '<stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
        body = f'<linearGradient id="g" {turn}>{stops}</linearGradient><rect width="99" height="99" fill="url(#g)"/>'
        return bench.pixels(body).tobytes()

    assert painted('style="transform: rotate(90deg)"') == painted('gradientTransform="rotate(90)"') != painted("")
    assert painted('transform="rotate(90)"') == painted("")
