"""Tables, panels, networks, slots, looks and the ready-made sheets, read back from real PDFs."""

import tomllib

import pytest
from PIL import ImageOps

import generator
from generator.blocks.network.links import route_line
from generator.importing.sheet_starters import sheet_starters, write_sheet_starter
from generator.scene.geometry import Box
from tests.blocks.support import centre_of, printed, sheet, told, widget_boxes, widgets
from tests.docs.manual import page
from tests.support import ink_box

POLISH = ["Przygotowanie", "Rozgrywka", "Podsumowanie", "Dogrywka", "Zakończenie"]


@pytest.mark.parametrize("name", sheet_starters())
def test_a_ready_made_sheet_is_short_sound_and_in_the_manual(tmp_path, name):
    starter = sheet_starters()[name]
    assert len(starter.toml.splitlines()) < 60
    assert f"templates/sheets/{name}.toml" in page("sheets.md")
    path = write_sheet_starter(
        starter._replace(toml=starter.toml.replace("count = 30", "count = 2")), tmp_path, 'My "own"'
    )
    assert tomllib.loads(path.read_text("utf-8"))["title"] == 'My "own"'
    assert not generator.check(tmp_path)


def test_long_headings_turn(tmp_path):
    pdf = printed(
        tmp_path, f'type = "table"\nrows = ["Siegpunktebonusplättchen"]\ncolumns = {POLISH}', size="105x148mm"
    )
    cells = widget_boxes(pdf)[:5]
    assert [centre_of(pdf, heading)[0] for heading in POLISH] == pytest.approx([cell[0] for cell in cells], abs=1.5)
    assert pdf.build.problems == ()


def test_what_cannot_wrap_is_named(tmp_path):
    [(line, message, _)] = told(sheet(tmp_path, f'type = "checklist"\ncolumns = 5\nitems = {POLISH}', size="a6"))
    assert line == 7
    assert message.endswith('the longest labels are "Podsumowanie", "Przygotowanie", "Zakończenie"')


def test_notes_go_under_their_labels_or_in_a_column(tmp_path):
    table = 'type = "table"\nrows = [{ label = "Ships", note = "Double", icon = "star" }]\n'
    for keys, beside in (("", False), ('notes = "How"', True)):
        pdf = printed(tmp_path / str(beside), table + keys)
        label, note = centre_of(pdf, "Ships"), centre_of(pdf, "Double")
        assert (note[0] > label[0] + 8, note[1] > label[1] + 2) == (beside, not beside)


def test_blocks_of_one_panel_share_its_title_and_stand_beside_the_next(tmp_path):
    blocks = [
        f'type = "text"\ntext = "{text}"\npanel = "{panel}"\n'
        for text, panel in (("One", "Port"), ("Two", "Port"), ("Three", "Sea"))
    ]
    pdf = printed(tmp_path, blocks[0], blocks[1] + "beside = false", blocks[2] + "beside = true")
    assert pdf.text_on(pdf.pieces[0]).split().count("Port") == 1
    port, sea, one, two, three = (centre_of(pdf, word) for word in ("Port", "Sea", "One", "Two", "Three"))
    assert port[1] == pytest.approx(sea[1], abs=0.5)
    assert port[1] < one[1] < two[1] and three[0] > port[0] > two[0]


def test_the_mono_look_has_no_colour(tmp_path):
    blocks = (
        'type = "table"\npanel = "A"\ncolour = "red"\nrows = [{ label = "B", colour = "blue" }]\ncolumns = 2',
        'type = "grid"\nmap = "ab"\nregions = { a.colour = "red", b.colour = "blue" }',
        'type = "network"\nmap = "A B"\nlinks = [{ from = "A", to = "B", colour = "green" }]',
    )
    for look, coloured in (("mono", False), ("bold", True)):
        pdf = printed(tmp_path / look, *blocks, after=f'[theme]\nsheet_look = "{look}"')
        assert any(max(rgb) - min(rgb) > 8 for _, rgb in pdf.cut_out(pdf.pieces[0], 2).getcolors(10**6)) == coloured
    assert told(sheet(tmp_path, *blocks[:1], after='[theme]\nsheet_look = "momo"')) == [
        (14, '"sheet_look" cannot be "momo"', 'did you mean "mono"?')
    ]


def test_a_sheet_that_fills_the_paper_keeps_clear_of_the_printers_margin(tmp_path):
    pdf = printed(tmp_path, 'type = "table"\nrows = 9', size="a6", keys="fill_paper = true\n")
    picture = ImageOps.crop(pdf.cut_out(pdf.pieces[0]), 8)  # the cut marks reach a little way in
    left, top, right, bottom = ImageOps.invert(picture).getbbox()
    assert min(left, top, picture.width - right, picture.height - bottom) / 4 + 2 >= 5


def test_a_slot_is_the_size_of_its_cards_however_large_the_mat(tmp_path):
    slots = 'type = "slots"\ndeck = "crew"\ncolour = "blue"\nturned = true'
    pdf = printed(tmp_path, slots, size="150x150mm", after='[decks.crew]\nsize = "40x60mm"\ncards = [{ name = "A" }]')
    assert ink_box(pdf.image(file="pad.pdf", per_mm=8), (0, 0, 255), 8)[2:] == pytest.approx((60.5, 40.5), abs=0.3)


def test_a_network_follows_its_map(tmp_path):
    network = 'type = "network"\nmap = "Mill . Keep\\n. Ford ."\n'
    network += 'links = [{ from = "Mill", to = "Keep", label = 77, boxes = 2 }]'
    pdf = printed(tmp_path, network)
    mill, keep, ford, toll = (centre_of(pdf, word) for word in ("Mill", "Keep", "Ford", "77"))
    assert mill[0] < ford[0] < keep[0] and mill[0] < toll[0] < keep[0] and toll[1] < mill[1] < ford[1]
    assert len(widgets(pdf)) == 5


def test_a_wide_label_on_a_bent_link_keeps_clear_of_the_space_that_it_passes(tmp_path):
    network = 'type = "network"\nmap = "Mill\\nFord\\nKeep"\n'
    pdf = printed(tmp_path, network + 'links = [{ from = "Mill", to = "Keep", label = "The long way round" }]')
    _, (_, middle, _, height), _ = widget_boxes(pdf)
    assert abs(centre_of(pdf, "round")[1] - middle) > height / 2 + 2


def test_a_line_goes_round_a_space_that_it_does_not_join():
    between, taken = Box(16, 16, 8, 8), set()
    first, second = (route_line((0, 20), (40, 20), [between], Box(0, 0, 40, 40), taken) for _ in range(2))
    assert not any(map(between.has_point, first + second))
    assert first != second


def test_labels_quote_each_designs_fields(tmp_path):
    cards = 'cards = [{ name = "Ann", attack = 71 }, { name = "Bo", attack = 72 }]\n'
    track = 'type = "track"\ntitle = "Hit {card.attack}"\nlabels = ["{8}", "- 1", "{star:9}"]'
    pdf = printed(tmp_path, track, keys=cards)
    assert [pdf.text_on(piece) for piece in pdf.pieces] == ["Ann Hit 71 8 - 1 star 9", "Bo Hit 72 8 - 1 star 9"]
    assert pdf.build.problems == ()


def test_labels_read_html_and_keywords_but_no_lists(tmp_path):
    items = """["<b>Ore</b> &amp; gem", "One<br>two", "< 3", "1. Roll", "Swift", "\\\\Swift"]"""
    keyword = '[keywords]\nSwift = { reminder = "At once.", icon = "star" }'
    pdf = printed(tmp_path, f'type = "checklist"\nitems = {items}\n{keyword}')
    assert pdf.text_on(pdf.pieces[0]).endswith("Ore & gem One two < 3 1. Roll Swift Swift")
    assert pdf.build.problems == ()


@pytest.mark.parametrize(
    ("label", "code", "hint"),
    [
        ("{{ card.attack }}", "unread-markup", "{card.attack}"),
        ("{{ game.title }}", "unread-markup", "{card.NAME}"),
        ("Deal {attack} damage", "field-or-icon", "{card.attack}"),
        ("{card.atack}", "unknown-field", '"attack"'),
    ],
)
def test_a_field_that_is_wrongly_quoted_is_told_once(tmp_path, label, code, hint):
    game = sheet(
        tmp_path,
        f'type = "text"\ntitle = "{{card.attack}}"\ntext = "{label}"',
        keys='cards = [{ name = "A", attack = 3 }]\n',
    )
    [problem] = generator.check(game)
    assert (problem.code, problem.file) == (code, "game.toml")
    assert problem.line in (8, 11) and hint in problem.hint
