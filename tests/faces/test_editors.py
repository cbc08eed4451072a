"""`saved/` holds files as Inkscape 1.2 wrote them. Figma's and Illustrator's markup is imitated by hand."""

import base64
import io
import random
from pathlib import Path

import pytest
from PIL import Image

from generator.svg.reading import markup
from tests.support import Printed, faults, ink_box, one_deck, svg

SAVED = Path(__file__).with_name("saved")
INKSCAPE = 'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'


def png(side=60, colour="red"):
    file = io.BytesIO()
    Image.new("RGB", (side, side), colour).save(file, "PNG", compress_level=0)
    return file.getvalue()


def game(folder, template, *cards, files=None):
    return one_deck(folder, cards, deck='front = "t.svg"\n', files={"templates/t.svg": template, **(files or {})})


def drawn(body):
    return svg(body).replace("<svg ", f'<svg {INKSCAPE} font-size="4" ')


def shown(folder, template, *cards, **more):
    printed = Printed(game(folder, template, *cards, **more), folder / "out")
    return [printed.text_on(piece) for piece in printed.pieces]


def test_a_card_as_inkscape_saved_it(tmp_path):
    cards = {"name": "Fire", "kind": "Spell", "cost": 3, "text": "Burn **it**."}, {"name": "Pit", "kind": "Trap"}
    files = {"art/fire.png": png(), "art/pit.png": png()}
    assert shown(tmp_path, (SAVED / "card.svg").read_text("utf-8"), *cards, files=files) == [
        "Fire Kind Spell Last line Costs 4 A dear one: Burn it.",
        "Pit Kind Trap Last line nothing to say at all",
    ]


@pytest.mark.parametrize(("written", "wrong"), [("card.cost + 1", "card.cots"), ("card.cost &gt; 2 and card.k", "> ")])
def test_lines_stay_true_in_a_saved_file(tmp_path, written, wrong):
    template = (SAVED / "card.svg").read_text("utf-8")
    line = template[: template.index(written)].count("\n") + 1
    card = {"name": "A", "kind": "x", "cost": 3, "text": "y"}
    found = faults(game(tmp_path, template.replace(written, wrong), card, files={"art/a.png": png()}))
    assert [(problem.file, problem.line) for problem in found] == [("templates/t.svg", line)]


def test_a_tag_may_be_cut_anywhere(tmp_path):
    chance = random.Random(1)
    words = [*'{% if card.n @ 1 %}{{ card.name | replace("A", "B c") }}{% endif %}!']
    texts = []
    for row in range(12):
        cut = [letter + '</tspan><tspan\n fill="#000">' * (chance.random() < 0.2) for letter in words]
        body = "".join(cut).replace("@", "&gt;")
        texts.append(f'<text x="5" y="{8 + 6 * row}"><tspan>{body}</tspan></text>')
    template = drawn("\n".join(texts))
    assert shown(tmp_path, template, {"name": "A", "n": 2}) == [" ".join(["B c!"] * 12)]
    broken = template.replace("</svg>", '<rect width="wide"/>{{ card.nope }}</svg>')
    found = faults(game(tmp_path, broken, {"name": "A", "n": 2}))
    assert [problem.line for problem in found] == [template.count("\n") + 1] * 2


@pytest.mark.parametrize(
    "body",
    [
        '<text transform="translate(5 9)"><tspan x="0" y="0">{{ car</tspan><tspan x="30" y="0">d.name }}</tspan>'
        '<tspan x="40" y="0">!</tspan></text>',
        '<text data-name="{{ card" x="5 9 13 17 21 25 29 33 37 41 45 49 53 57 61 65" y="9">{{ card.name }}!</text>',
        '<text id="{{ card.na..." xml:space="preserve" style="white-space: pre"><tspan x="5" y="9">{{ card.name | '
        '</tspan><tspan x="5" y="14">default(&#x201c;x&#x201d;) }}</tspan><tspan>!</tspan></text>',
    ],
)
def test_a_value_is_not_scattered_to_where_the_placeholder_was(tmp_path, body):
    def picture(folder, body):
        printed = Printed(game(folder, svg(f'<g font-size="4">{body}</g>'), {"name": "Imp"}), folder / "out")
        return ink_box(printed.cut_out(printed.pieces[0]).crop((8, 8, 240, 100)), (0, 0, 0))

    plain = picture(tmp_path / "plain", '<text x="5" y="9">Imp!</text>')
    assert plain
    assert picture(tmp_path / "drawn", body) == plain


def test_hand_written_markup_in_a_string_is_left_alone(tmp_path):
    body = """<text x="5" y="9" font-size="4">{{ "<tspan>a</tspan>" }}</text>"""
    assert "</tspan>" in shown(tmp_path, svg(body), {"name": "A"})[0]


@pytest.mark.parametrize(
    ("test", "expected"),
    [("card.n", ["a b c", "c"]), ("{{ card.n <card.m }}", ["a b c", "c"]), ("card.never &gt; 1", ["c", "c"])],
)
def test_data_if_leaves_out_any_element(tmp_path, test, expected):
    body = (
        f'<g data-if="{test}"><g/><g><text x="5" y="9">a</text></g><rect width="{{{{ card.n + 1 }}}}"/></g>'
        f'<text x="5" y="19"><tspan data-if="{test}">b </tspan>c</text><image data-if="false" href="no.png"/>'
    )
    assert shown(tmp_path, drawn(body), {"n": 1, "m": 2}, {"m": 0}) == expected


@pytest.mark.parametrize("hidden", ['data-if="card.no"', 'inkscape:groupmode="layer" style="display:none"'])
def test_what_is_left_out_can_still_be_referred_to(tmp_path, hidden):
    body = (
        f'<g {hidden}><path id="p" d="M5 20H60"/><text x="5" y="9">no</text></g>'
        '<text><textPath href="#p">{{ card.name }}</textPath></text>'
    )
    assert shown(tmp_path, drawn(body), {"name": "Yes"}) == ["Yes"]


@pytest.mark.parametrize("wrong", ['data-if=" "', 'data-if="card.a +"', 'data-iff="card.a"', 'if="card.a"'])
def test_a_wrong_condition_gives_its_line(tmp_path, wrong):
    assert [problem.line for problem in faults(game(tmp_path, drawn(f"\n<g {wrong}/>"), {"a": 1}))] == [3]


def test_css_may_hold_an_id_after_a_brace(tmp_path):
    body = '<style>{# a note #}@media print{#a{display:none}}</style><text id="a">a</text><text x="5" y="9">b</text>'
    assert shown(tmp_path, drawn(body), {"name": "A"}) == ["b"]


def test_a_large_embedded_picture_is_not_parsed_for_each_card(tmp_path, monkeypatch):
    data = base64.encodebytes(png(1620)).decode().replace("\n", "&#10;", 5000)
    assert len(data) > 10_000_000
    picture = f'<image x="10" y="20" width="30" height="30" href="data:image/png;base64,{data}"/>'
    template = drawn(picture + '<text x="5" y="9">{{ card.name }}</text>\n<animate/>')
    sizes, parse = [], markup.parse
    monkeypatch.setattr(
        markup, "parse", lambda text, *rest, **more: sizes.append(len(text)) or parse(text, *rest, **more)
    )
    folder = game(tmp_path, template, {"name": "A"}, {"name": "B"})
    printed = Printed(folder, tmp_path / "out")
    assert ink_box(printed.cut_out(printed.pieces[1]), (255, 0, 0)) == pytest.approx((10, 20, 30, 30), abs=0.6)
    assert max(sizes) < 500_000
    assert {p.line for p in printed.build.problems if p.code == "unsupported-svg"} == {template.count("\n")}


@pytest.mark.parametrize("editor", ["figma", "illustrator"])
def test_other_editors_exports(tmp_path, editor):
    template = (SAVED.with_name("imitated") / f"{editor}.svg").read_text("utf-8")
    assert shown(tmp_path, template, {"name": "Imp", "cost": 2}, {"name": "Elf"}) == [
        "Imp Costs 2 Last line",
        "Elf Costs nothing Last line",
    ]


def test_stacks_print_the_same_after_inkscape_has_moved_their_parts_and_saved_them(tmp_path):
    card = {"name": "Fire", "cost": ["star", "heart"], "art": "a.png", "text": "Burn it, and then " * 6}
    fingerprints = []
    for name in ("stacks-as-typed", "stacks"):
        folder = game(tmp_path / name, (SAVED / f"{name}.svg").read_text("utf-8"), card, files={"a.png": png()})
        printed = Printed(folder, folder / "out")
        assert printed.text_on(printed.pieces[0]).endswith("and then Costly")
        fingerprints.append(printed.manifest["inventory"][0]["fingerprints"])
    assert fingerprints[0] == fingerprints[1]
