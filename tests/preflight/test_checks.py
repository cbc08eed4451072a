"""Each check fires, and its near miss does not."""

import io

import pytest
from PIL import Image

import generator
from tests.support import HEAD, one_deck, svg, write

ICON = svg('<circle cx="5" cy="5" r="4"/>', "0 0 10 10")
FADE = '<linearGradient id="g"><stop stop-color="#000"/><stop offset="1" stop-color="#fff"/></linearGradient>'
LEFT = '<clipPath id="c"><rect width="9" height="88"/></clipPath>'


def text(more="", x=10, y=40, size=4, words="Hello"):
    return f'<text x="{x}" y="{y}" font-size="{size}" {more}>{words}</text>'


def panel(fill, more=""):
    return f'<rect width="63.5" height="88.9" fill="{fill}" {more}/>'


def png(side, colour):
    data = io.BytesIO()
    Image.new("RGB", (side, side), colour).save(data, "png")
    return data.getvalue()


def patch(x, y, width, height):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fc0"/>'


def icon(name, x, y, size):
    return f'{{{{ icon("{name}", {x}, {y}, {size}) }}}}'


def picture(side, more="", x=5):
    return f'<image href="a.png" x="{x}" y="25" width="{side}" height="{side}" {more}/>'


def check(folder, front, cards=({"name": "Ace"},), **more):
    return generator.check(one_deck(folder, cards, front, **more))


def codes(problems):
    return [problem.code for problem in problems]


WHITE = 'fill="#fff"'
OUTLINED = WHITE + ' stroke="#000" stroke-width=".5" paint-order="stroke"'
STROKE = '<path d="M10.6 35v6" stroke="#f00" stroke-width="{}"/>'
FACES = [
    ("safe-area", text(x=2), text(x=3)),
    ("safe-area", text(y=85.8, words="gypsy"), text(y=85.8, words="HELL")),
    ("safe-area", text(x=70), LEFT + text('clip-path="url(#c)"', x=70)),
    ("safe-area", text('transform="rotate(180 10 40)"'), text('transform="rotate(90 10 40)"')),
    ("small-type", text(size=2), text(size=2.12)),
    ("small-type", text('transform="scale(1 .5)"'), text('transform="scale(2)"', size=1.1)),
    ("small-type", panel("#fff") + text(size=1), text(size=1) + panel("#fff")),
    ("small-type", text(size=1), text('opacity="0"', size=1)),
    ("text-overlap", text() + text(x=12, words="World"), text(words="gypsy") + text(y=43.5, words="Hill")),
    ("text-overlap", text() + text(x=14), text('fill="#bbb"', x=10.3, y=40.3) + text()),
    ("text-overlap", text() + text(words="World"), text() + panel("#fff") + text(words="World")),
    ("text-overlap", text(size=40, words="I") + text(x=12), text(size=40, words="L") + text(x=21, y=30, words="a")),
    ("low-contrast", text('fill="#777"'), text('fill="#767676"')),
    ("low-contrast", text('fill="#999"', size=7), text('fill="#888"', size=7)),
    ("low-contrast", text('fill="#888"', size=5), text('fill="#888" font-weight="bold"', size=5)),
    ("low-contrast", text('fill="steelblue"'), text('fill="steelblue" font-weight="bold"')),
    ("low-contrast", text(WHITE), text(OUTLINED)),
    ("low-contrast", text(WHITE, words="."), text(OUTLINED.replace(".5", "2"), words=".")),
    ("low-contrast", text('opacity=".3"'), text('opacity=".8"')),
    ("low-contrast", panel("#000", 'opacity=".2"') + text(WHITE), panel("#000", 'opacity=".8"') + text(WHITE)),
    ("low-contrast", text() + panel("#fff", 'opacity=".8"'), text() + panel("#fff", 'opacity=".1"')),
    ("low-contrast", FADE + panel("url(#g)") + text(), FADE + panel("url(#g)") + text(x=45)),
    ("low-contrast", panel("#000") + text(), LEFT + panel("#000", 'clip-path="url(#c)"') + text()),
    ("low-contrast", '<circle cx="15" cy="40" r="9"/>' + text(), '<circle cx="38" cy="60" r="25"/>' + text()),
    ("low-contrast", picture(25) + text(), picture(25) + text(WHITE)),
    ("covered-text", text() + patch(14, 36, 9, 5), text() + patch(22, 36, 9, 5)),
    ("covered-text", text() + patch(9, 38.2, 20, 5), text() + patch(9, 38.8, 20, 0.3)),
    ("covered-text", text() + patch(14, 36, 9, 5), patch(14, 36, 9, 5) + text()),
    ("covered-text", text() + icon("square", 5, 25, 25), text() + panel("#fc0")),
    ("covered-text", text() + patch(14, 36, 9, 5), text() + panel("none", 'stroke="#000" stroke-width="6"')),
    ("covered-text", text() + STROKE.format(3), text() + STROKE.format(1)),
    ("covered-text", text() + picture(25, x=14), text() + picture(25, x=30)),
    ("covered-text", LEFT + text('clip-path="url(#c)"', x=4), LEFT + text('clip-path="url(#c)"', x=4, words="Hi")),
    ("covered-text", f'<g/><svg width="14">{text()}</svg>', f'<g/><svg width="14">{text()}{text(y=50)}</svg>'),
    ("safe-area", icon("heart", 0.5, 20, 8), icon("heart", 3, 20, 8)),
    ("safe-area", icon("heart", 60, 20, 8), icon("heart", 45, 20, 40)),
    ("safe-area", icon("heart", 20, 84, 8), f'<g opacity=".2">{icon("heart", 20, 84, 8)}</g>'),
    ("safe-area", icon("heart", -2, 9, 6), "{% for n in range(9) %}{{ icon('heart', -2, n * 9, 6) }}{% endfor %}"),
    ("safe-area", icon("heart", 0, 20, 8), icon("heart", 0, 20, 8) + panel("#fff")),
    ("safe-area", text(x=0.5, words="{{ '{heart}' | rich }}"), text(x=4, words="{{ '{heart}' | rich }}")),
    ("low-resolution", picture(26), picture(25.4)),
    ("low-resolution", picture(13, 'transform="scale(2)"'), picture(50, 'image-rendering="pixelated"')),
    ("low-resolution", picture(50), picture(50) + panel("#fff")),
]


@pytest.mark.parametrize(("code", "fault", "near_miss"), FACES, ids=[f"{c[0]}-{n}" for n, c in enumerate(FACES)])
def test_a_check_fires_and_its_near_miss_does_not(tmp_path, code, fault, near_miss):
    files = {"a.png": png(200, "#111")}
    found = check(tmp_path, fault, files=files)
    assert [(p.severity, p.code, p.card, p.file, p.line) for p in found] == [
        ("warning", code, "ace", "templates/front.svg", 2)
    ]
    assert found[0].hint
    assert not check(tmp_path, near_miss, files=files)


def test_messages_say_by_how_much(tmp_path):
    front = "\n".join([text('fill="#aaa"', y=10), picture(50.8)])
    assert [p.message for p in check(tmp_path, front, files={"a.png": png(200, "#fff")})] == [
        'card "Ace": text in #aaaaaa on #ffffff has a contrast of 2.3 to 1, and needs 4.5',
        'card "Ace": picture "a.png" prints at 100 dpi, and under 200 dpi looks blurred',
    ]
    assert [p.message for p in check(tmp_path, text(size=2))] == [
        'card "Ace": type prints at 5.7 pt, and under 6 pt is hard to read'
    ]


def test_covered_text_names_the_icon_and_the_word(tmp_path):
    words = '<text data-box="6 20 51 20" font-size="4">Draw two cards. You may not attack this turn.</text>'
    (found,) = check(tmp_path, words + icon("square", 46.4, 18, 10))
    assert found.message == 'card "Ace": the icon "square" is drawn over the text at "not"'


def test_small_type_in_an_icon_is_blamed_on_the_icon(tmp_path):
    cards = [{"name": "A", "badge": "1+"}, *({"name": name} for name in "BCDE")]
    files = {"icons/b.svg": svg('<text x="2" y="6" font-size="1.5">1</text>', "0 0 10 10")}
    (found,) = check(tmp_path, f"{{% if card.badge %}}{icon('b', 10, 10, 10)}{{% endif %}}", cards, files=files)
    assert (found.code, found.file, found.card) == ("small-type", "icons/b.svg", "a")
    assert found.hint.startswith('draw the icon "b" larger at templates/front.svg:2')


def test_a_templates_own_words_are_not_blamed_on_an_unread_field(tmp_path):
    cards = [{"name": "A", "badge": True, "players": "1+"}, *({"name": name} for name in "BCDE")]
    found = check(tmp_path, f"{{% if card.badge %}}{text(size=1, words='1')}{{% endif %}}", cards)
    assert [p.file for p in found if p.code == "small-type"] == ["templates/front.svg"]


def test_a_fault_of_every_card_has_one_wording(tmp_path):
    cards = [{"name": "W" * length} for length in range(3, 12)]
    found = check(tmp_path, text(x=56, words="{{ card.name }}"), cards)
    assert len({p.card for p in found}) == len(cards)
    assert len({(p.message, p.place) for p in found}) == 1
    assert found[0].message.startswith("at worst, text runs ")


def test_one_long_name_is_blamed_on_its_card(tmp_path):
    (found,) = check(tmp_path, text(words="{{ card.name }}"), [{"name": "Ace"}, {"name": "Wide " * 8}])
    assert (found.code, found.file, found.line) == ("safe-area", "cards.toml", 4)
    assert found.hint.endswith("it is drawn at templates/front.svg:2")


@pytest.mark.parametrize(
    ("table", "y", "expected"),
    [
        ('[tokens.t]\nshape = "circle"\ncards = [{name = "A"}]', 5, ["safe-area"]),
        ('[tokens.t]\nshape = "square"\ncards = [{name = "A"}]', 5, []),
        ("[dice.d]\nfaces = [1, 2, 3, 4, 5, 6]", 3, ["safe-area"]),
        ("[dice.d]\nfaces = [1, 2, 3, 4, 5, 6]", 8, []),
    ],
)
def test_small_pieces_go_by_their_own_shape_and_size(tmp_path, table, y, expected):
    game = f'{HEAD}{table}\nsize = "20mm"\nfront = "t.svg"\n'
    write(tmp_path, {"game.toml": game, "templates/t.svg": svg(text(x=2, y=y, words="H"), "0 0 20 20")})
    assert codes(generator.check(tmp_path)) == expected


def test_an_unused_field_is_told_once_where_it_first_appears(tmp_path):
    cards = [{"name": "A"}, {"name": "B", "cost": 1}, {"name": "C", "cost": 2}]
    (found,) = check(tmp_path, text(), cards)
    assert (found.message, found.file, found.line) == ('nothing reads the field "cost" of deck "main"', "cards.toml", 5)
    assert not check(tmp_path, text(words="{{ card['cost'] }}"), cards)
    assert not check(tmp_path, text(words="{% if card.name == 'Z' %}{{ card.cost }}{% endif %}"), cards)


@pytest.mark.parametrize(("front", "hints"), [("", ['did you mean "back_colour"?']), ("{{ theme.back_color }}", [])])
def test_a_theme_key_that_is_nearly_a_built_in_one_and_unread_is_doubted(tmp_path, front, hints):
    game = one_deck(
        tmp_path, [{"name": "A"}], f"<desc>{front}</desc>", top='[theme]\nback_color = "red"\nmood = "grim"'
    )
    assert [problem.hint for problem in generator.check(game)] == hints


@pytest.mark.parametrize(
    ("rules", "expected"),
    [("{{ card_table() }}", []), ('{{ card_table(fields=["cost"]) }}', []), ("It has a cost.", ["unused-field"])],
)
def test_a_document_may_read_a_field(tmp_path, rules, expected):
    more = {"top": '[rules]\nsource = "rules.md"', "files": {"rules.md": f"# Rules\n\n{rules}\n"}}
    assert codes(check(tmp_path, text(), [{"name": "A", "cost": 1}], **more)) == expected


def test_an_icon_is_used_by_name_by_href_or_in_an_icon_field(tmp_path):
    files = {f"icons/{name}.svg": ICON for name in ("named", "linked", "held", "spare")}
    front = '{{ icon("named", 5, 5, 9) }}<image href="icons/linked.svg" width="9"/>{% if card.sign %}{% endif %}'
    found = check(tmp_path, front, [{"sign": "held"}], deck='fields = {sign = "icon"}', files=files)
    assert [(p.code, p.message, p.file) for p in found] == [
        ("unused-icon", 'nothing uses the icon "spare"', "icons/spare.svg")
    ]


def test_a_game_can_switch_a_warning_off(tmp_path):
    assert codes(check(tmp_path, text(x=1, size=2), top='[check]\nignore = ["safe-area"]')) == ["small-type"]
