"""Each drawing goes through the real PDF, and is compared with resvg's rendering of the same SVG."""

import io

import pytest
import resvg_py
from PIL import Image, ImageChops

STOPS = '<stop stop-color="gold"/><stop offset="1" stop-color="navy"/>'
SQUARE = 'x="10" y="10" width="80" height="80"'
CHECKS = '<rect width="10" height="10" fill="teal"/><rect x="10" y="10" width="10" height="10" fill="plum"/>'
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
}


def differing(bench, ours, theirs):
    """How many of 10,000 pixels differ by more than the quarter pixel to which PDFium rounds a clip."""
    png = resvg_py.svg_to_bytes(
        svg_string=bench.svg(theirs), width=400, background="white", skip_system_fonts=True, dpi=96
    )
    pictures = Image.open(io.BytesIO(bytes(png))).convert("RGB"), bench.pixels(ours, 400)
    red, green, blue = ImageChops.difference(*(picture.reduce(4) for picture in pictures)).split()
    return sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[72:])


@pytest.mark.parametrize("name", DRAWINGS)
def test_drawn_as_resvg_draws_it(bench, name):
    assert differing(bench, DRAWINGS[name], DRAWINGS[name]) <= 20
    assert bench.problems == []


def test_the_comparison_notices_a_shift_of_one_unit(bench):
    assert differing(bench, f'<rect transform="translate(1)" {SQUARE}/>', f"<rect {SQUARE}/>") > 100
