from generator.svg.element_boxes import element_boxes
from generator.units import Size

TEMPLATE = """<defs><rect id="r" width="4" height="4"/></defs><use href="#r" x="1"/>
<g transform="translate(10)"><rect x="1" y="2" width="3" height="4" transform="scale(2)"/></g>
<rect width="4" height="2" transform="rotate(90)" transform-origin="center" style="transform-box: fill-box"/>
<text data-box="5 6 7 8"></text><use data-icon="star" x="1" y="1" width="5" height="9"/>
<g data-stack="column" data-box="20 30 40 50" data-gap="1" font-size="5">
  <g data-stack="row" data-padding="1"><text data-grow="1">Hi</text><circle r="2"/><rect data-backdrop=""/></g>
  <g><rect x="9" width="6" height="3"/></g>
</g>"""


def test_each_element_has_its_box_on_the_face(bench):
    bench.face(TEMPLATE)
    found = element_boxes(bench.resolver, bench.svg(TEMPLATE), bench.template, Size(100, 100))
    assert [(each.tag, *(round(part, 6) for part in each.box.transformed(each.matrix))) for each in found] == [
        ("use", 1, 0, 4, 4),
        ("g", 12, 4, 6, 8),
        ("rect", 12, 4, 6, 8),
        ("rect", 1, -1, 2, 4),
        ("text", 5, 6, 7, 8),
        ("use", 1, 1, 5, 9),
        ("g", 20, 30, 40, 50),
        ("g", 20, 30, 40, 8),
        ("rect", 20, 30, 40, 8),
        ("text", 21, 31, 34, 6),
        ("circle", 55, 31, 4, 4),
        ("g", 20, 39, 6, 3),
        ("rect", 20, 39, 6, 3),
    ]
    assert (found[2].box, found[2].parent.apply(0, 0)) == ((1, 2, 3, 4), (10, 0))
    assert [each.stacked for each in found[6:]] == [False, True, True, True, True, True, False]
