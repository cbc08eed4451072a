"""Random stacks, laid out here and by Chromium's flexbox."""

import random

import pytest

from generator.scene import Shape
from tests.web.browser import browser  # noqa: F401

CASES = 200
PIXELS = 10
"""To the unit, since Chromium rounds to a 64th of a pixel."""
BOXES = """() => [...document.body.children].map(stack => {
  const all = [stack, ...stack.querySelectorAll("div")], origin = stack.getBoundingClientRect();
  const spills = each => {
    const own = each.getBoundingClientRect(), outer = each.parentNode.getBoundingClientRect();
    const padding = side => parseFloat(getComputedStyle(each.parentNode)["padding-" + side]) - 0.1;
    return ["left", "top"].some(side => own[side] < outer[side] + padding(side))
      || ["right", "bottom"].some(side => own[side] > outer[side] - padding(side));
  };
  if (all.slice(1).some(spills)) return null;
  return all.map(each => each.getBoundingClientRect()).filter(box => box.width && box.height)
    .flatMap(box => [box.x - origin.x, box.y - origin.y, box.width, box.height]);
})"""
"""Null where something spills out of its stack: there, printplay makes more things give way than CSS does."""
CSS = {"justify": "justify-content", "align": "align-items", "wrap": "flex-wrap", "grow": "flex-grow"}


def random_child(dice, row, depth):
    """Attributes without their prefix, and children if it is a stack."""
    attributes, children = random_stack(dice, depth + 1) if depth < 2 and dice.random() < 0.35 else ({}, None)
    along = "width" if row else "height"
    for side in ("width", "height"):
        if dice.random() < (0.15 if children else 1 if side == along else 0.7):
            attributes[side] = dice.randint(25, 50) if children else dice.randint(2, 14)
        if dice.random() < 0.15 or (side not in attributes and not children):
            attributes[f"min-{side}"] = dice.randint(1, 12)
        if dice.random() < 0.15:
            attributes[f"max-{side}"] = dice.randint(30, 60) if children else dice.randint(5, 25)
    if dice.random() < 0.35:
        attributes["grow"] = dice.choice([1, 1, 2, 3, 0.25])
    if dice.random() < 0.1:
        attributes["align-self"] = dice.choice(["stretch", "start", "center", "end"])
    return attributes, children


def random_stack(dice, depth):
    row = dice.random() < 0.5
    attributes = {
        "stack": "row" if row else "column",
        "gap": " ".join(str(dice.randint(0, 3)) for _ in range(dice.randint(1, 2))),
        "padding": " ".join(str(dice.randint(0, 3)) for _ in range(dice.randint(1, 4))),
        "justify": dice.choice(["start", "center", "end", "space-between", "space-evenly", "space-around"]),
        "align": dice.choice(["stretch", "stretch", "start", "center", "end"]),
    }
    if (row or not depth) and dice.random() < 0.3:
        attributes["wrap"] = dice.choice(["wrap", "wrap", "wrap-reverse"])
    return attributes, [random_child(dice, row, depth) for _ in range(dice.randint(1, 4 if depth else 7))]


def as_svg(attributes, children):
    written = "".join(f' data-{name}="{value}"' for name, value in attributes.items())
    if children is None:
        return f"<rect{written}/>"
    return f'<g{written}><rect data-backdrop=""/>{"".join(as_svg(*child) for child in children)}</g>'


def as_html(attributes, children):
    """Only what grows may give way."""
    rules = {"flex-shrink": int("grow" in attributes), "min-width": 0, "min-height": 0}
    for name, value in attributes.items():
        if name == "stack":
            rules |= {"display": "flex", "flex-direction": value}
        elif name == "padding":  # it mirrors too, as CSS's logical sides do
            sides = [int(part) * PIXELS for part in value.split()]
            top, end, bottom, start = [*sides, sides[1]] if len(sides) == 3 else (sides * 4)[:4]
            rules |= {"padding-block": f"{top}px {bottom}px", "padding-inline": f"{start}px {end}px"}
        elif name in ("justify", "align", "align-self") and value in ("start", "end"):
            rules[CSS.get(name, name)] = f"flex-{value}"
        elif name in CSS or name == "align-self":
            rules[CSS.get(name, name)] = value
        else:
            rules[name] = " ".join(f"{int(part) * PIXELS}px" for part in str(value).split())
    style = ";".join(f"{name}:{value}" for name, value in rules.items())
    return f'<div style="{style}">{"".join(as_html(*child) for child in children or ())}</div>'


def test_boxes_are_where_chromium_puts_them(bench, browser):  # noqa: F811
    dice, cases = random.Random(14), []
    while len(cases) < CASES:
        (attributes, children), direction = random_stack(dice, 0), dice.choice(["ltr", "ltr", "rtl"])
        width, height = dice.randint(40, 140), dice.randint(40, 140)
        svg = as_svg(attributes | {"box": f"0 0 {width} {height}"}, children)
        scene = bench.face(f'<g direction="{direction}">{svg}</g>')
        assert {problem.code for problem in bench.problems} <= {"overflow"}
        if not bench.problems:
            shapes = [(leaf, matrix) for leaf, matrix in bench.leaves(scene) if isinstance(leaf, Shape)]
            html = as_html(attributes | {"width": width, "height": height}, children)
            boxes = [leaf.path.bounds().transformed(matrix) for leaf, matrix in shapes]
            cases.append((html.replace("<div", f'<div dir="{direction}"', 1), boxes))
    page = browser.new_page()
    page.set_content("<!doctype html><style>div{box-sizing:border-box}</style>" + "".join(html for html, _ in cases))
    compared = [(*case, theirs) for case, theirs in zip(cases, page.evaluate(BOXES), strict=True) if theirs]
    assert len(compared) > 0.8 * CASES
    for html, ours, theirs in compared:
        assert [part * PIXELS for box in ours for part in box] == pytest.approx(theirs, abs=0.2), html
