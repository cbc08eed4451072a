"""Sheets of blocks, read back from real PDFs."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import generator
from generator.blocks import BLOCKS
from generator.faces.renderer import FaceRenderer
from generator.scene.fields import form_fields
from generator.units import Size
from tests.blocks.support import MAGENTA, centre_of, printed, sheet, told, widgets
from tests.support import HEAD, Printed, faults, ink_box, write

MANUAL = (Path(__file__).parents[2] / "docs/sheets.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
GRID = 'type = "grid"\nrows = 2\ncolumns = 2\n'
TRACK = 'type = "track"\nname = "coins"\nto = 6'


def test_the_manuals_score_pad_is_short_and_follows_the_players(tmp_path):
    game = f'{HEAD}players = "2-5"\n{EXAMPLES[0]}'.replace("sheets.score", "sheets.pad")
    assert len(game.splitlines()) < 15
    for players in (2, 5):
        pdf = Printed(write(tmp_path, {"game.toml": game}), tmp_path / str(players), players=players, fillable=True)
        assert "Ships Cargo Routes Coins Debts Total" in pdf.text_on(pdf.pieces[0])
        assert [piece["page"] for piece in pdf.pieces] == [1] * 4
        assert len(widgets(pdf)) == 4 * 7 * players


def test_the_manual_shows_every_block_and_key(tmp_path):
    shown = {
        block["type"] for toml in EXAMPLES for s in tomllib.loads(toml)["sheets"].values() for block in s["blocks"]
    }
    assert shown == set(BLOCKS)
    for kind in BLOCKS.values():
        schema = kind.model_json_schema()
        for table in (schema, *schema.get("$defs", {}).values()):
            assert [key for key in table.get("properties", ()) if f"`{key}`" not in MANUAL] == []
    assert not faults(write(tmp_path, {"game.toml": HEAD + "".join(EXAMPLES)}))


@pytest.mark.parametrize("height", [3, 7])
def test_a_tube_is_as_tall_as_its_toml(tmp_path, height):
    values = [71 + index for index in range(height)]
    pdf = printed(tmp_path, f'type = "tubes"\ntubes = [{{ name = "Tin", values = {values}, marked = 1 }}]')
    levels = [centre_of(pdf, words)[1] for words in ("Tin", *map(str, values))]
    assert levels == sorted(levels, reverse=True)
    assert len(widgets(pdf)) == height - 1


@pytest.mark.parametrize("space", [72, 75])
def test_a_reward_hangs_under_its_space(tmp_path, space):
    pdf = printed(tmp_path, f'type = "track"\nfrom = 71\nto = 76\nrewards = {{ {space} = "{{star}}" }}')
    x, y, width, _ = ink_box(pdf.image(file="pad.pdf"), MAGENTA)
    assert centre_of(pdf, str(space))[0] == pytest.approx(x + width / 2, abs=2.5)
    assert centre_of(pdf, str(space))[1] < y


def test_a_track_snakes(tmp_path):
    pdf = printed(tmp_path, 'type = "track"\nfrom = 71\nto = 76\nper_row = 3')
    first, turn, turned, last = (centre_of(pdf, number) for number in ("71", "73", "74", "76"))
    assert first[0] < turn[0]
    assert (turned[0], last[0]) == pytest.approx((turn[0], first[0]), abs=0.5)
    assert turned[1] > turn[1] + 5


def test_labels_stay_text(tmp_path):
    words = '<b>&amp; {{ 7 * 7 }} "x" </text>'
    pdf = printed(tmp_path, f'type = "checklist"\nitems = [{json.dumps(words)}]')
    assert words in pdf.text_on(pdf.pieces[0])


@pytest.mark.parametrize("unit", [1, 10])
def test_adding_what_an_overflow_asks_for_is_enough_in_any_units(tmp_path, unit):
    def keys(width, height):
        box = ", ".join(str(length * unit) for length in (10, 10, width, height))
        return {"front": f'{{{{ block("coins", {box}) }}}}', "view": f"0 0 {150 * unit} {100 * unit}"}

    assert told(sheet(tmp_path, TRACK, **keys(30, 4))) == [
        (
            7,
            'sheet "pad": block "coins" is 10.8 mm too wide and 2.4 mm too tall for its box',
            "enlarge the box at templates/front.svg:2, or put less in the block",
        )
    ]
    sizes = widgets(printed(tmp_path, TRACK, **keys(40.8, 6.4)))
    assert len(sizes) == 6
    assert all(5 <= side < 6.4 for size in sizes for side in size)


def test_a_full_sheet_says_by_how_much(tmp_path):
    [(line, message, _)] = told(sheet(tmp_path, 'type = "table"\nrows = 20'))
    assert (line, message) == (5, 'sheet "pad": its blocks are 62.4 mm too tall')


def test_every_block_must_be_placed_on_one_side(tmp_path):
    call = '{{ block("coins", 5, 5, 90, 20) }}'
    assert told(sheet(tmp_path, TRACK, front=f"<!-- {call} -->")) == [
        (7, 'block "coins" is never placed', 'add {{ block("coins", x, y, width, height) }} to the template')
    ]
    assert told(sheet(tmp_path, TRACK, front=call.replace("coins", "cions"))) == [
        (2, 'this sheet has no block "cions"', 'did you mean "coins"?')
    ]
    assert not told(sheet(tmp_path, TRACK, front="<g/>", back=call))


def test_a_template_reads_a_blocks_keys(tmp_path):
    front = '<text x="9" y="9" font-size="5">Up to {{ game.sheets.pad.blocks.coins.to }}</text>'
    pdf = printed(tmp_path, TRACK, front=front + "{{ blocks(5, 20, 140, 70) }}")
    assert pdf.text_on(pdf.pieces[0]) == "Up to 6 1 2 3 4 5 6"


@pytest.mark.parametrize(
    ("block", "line", "message", "hint"),
    [
        ('type = "trak"', 8, 'there is no block type "trak"', 'did you mean "track"?'),
        ('type = "table"', 7, 'this table block has no "rows"', "the categories"),
        ('type = "table"\nrws = 3', 9, 'this table block has an unknown key "rws"', 'did you mean "rows"?'),
        ('type = "table"\nrows = 1000000', 9, '"rows" must be 100 or less, not 1000000', "the categories"),
        (
            'type = "table"\nrows = [true]',
            9,
            'an entry of "rows" must be text in quotes or a table, not true',
            "the categories",
        ),
        ('type = "track"\nto = 999999', 9, "the track has 999999 spaces", "the most is 500"),
        (TRACK + '\nrewards = { 9 = "+1" }', 11, 'there is no space "9"', "the spaces run from 1 to 6"),
        (TRACK + "\nbands = [\n{from=1,to=3},\n{from=3,to=4}]", 13, "space 3 is in two bands", "start this band"),
        (TRACK + "\nbands = [{ to = 3 }]", 11, 'this entry of "bands" has no "from"', "its first space"),
        (TRACK + '\nrewards.2 = "a\\nb"', 11, 'an entry of "rewards" must be on one line, not "a b"', "labels by"),
        (TRACK + '\ncolour = "teel"', 11, '"colour" must be a colour, not "teel"', 'did you mean "teal"?'),
        (TRACK + '\nshape = "circel"', 11, '"shape" cannot be "circel"', 'did you mean "circle"?'),
        (TRACK + '\ntitle = "{stra}"', 7, 'there is no icon "stra"', 'did you mean "star"?'),
        ('type = "grid"\nmap = "###\\n##"', 9, "row 2 of the map has 2 cells, but row 1 has 3", "fill gaps"),
        (
            'type = "table"\nrows = [\n"A",\n{ lable = "B" }]',
            11,
            'this table block has an unknown key "lable"',
            'did you mean "label"?',
        ),
        (
            'type = "table"\nrows = [1, { bonus = { from = 3 } }]',
            9,
            'this entry of "rows" has no "points"',
            "what it is",
        ),
        ('type = "table"\nrows = [{ total = "yes" }]', 9, '"total" must be true or false, not "yes"', "true makes"),
        (GRID + "labels = [1, 2, 3]", 11, "the grid has 4 cells to label, but 3 labels", "add more"),
        (GRID + 'labels = 5\nshuffle = "rows"', 11, "5 labels cannot be shared equally among 2 rows", "give a"),
        (GRID + "row_rewards = [1]", 11, "the grid has 2 rows, but 1 rewards for them", "give one for each"),
        (GRID + 'edges = [{ row = 3, side = "top" }]', 11, "there is no cell at row 3", "count from 1"),
        (GRID + 'edges = [{ side = "top-left" }]', 11, 'a square cell has no side "top-left"', "choose from"),
        (GRID + 'cell_size = "wide"', 11, '"wide" is not a length', "write it like"),
        ('type = "slots"\ndeck = "crew"', 9, 'there is no deck or set of tokens "crew"', "give a size"),
        ('type = "network"\nmap = "Mill Ford"\nlinks = ["Mill - Frod"]', 10, 'the map has no space "Frod"', "did you"),
        ('type = "network"\nmap = "A B"\nlinks = ["A-B"]', 10, "this link does not join two spaces", "write two"),
        ('type = "formula"\nterms = ["A", "B", "C"]', 9, '"B" is no sign', "put one of"),
        (
            'type = "tubes"\ntubes = [{name="Tin",height=2}, {name="Gold",height=2}]\npaths = [{from="Tin",to="Glod"}]',
            10,
            'there is no tube "Glod"',
            'did you mean "Gold"?',
        ),
    ],
)
def test_a_fault_has_its_line_and_a_hint(tmp_path, block, line, message, hint):
    [found] = told(sheet(tmp_path, block))
    assert found[:2] == (line, message)
    assert found[2].startswith(hint)


def test_one_run_finds_every_fault(tmp_path):
    game = sheet(tmp_path, TRACK + '\ncolor = "red"\nmarked = [0]', TRACK, 'type = "text"\ntext = "{stra}"')
    assert sorted(line for line, _, _ in told(game)) == [11, 12, 15, 17]


@pytest.mark.parametrize("named", ["front", "back"])
def test_a_block_named_on_one_side_is_not_laid_out_on_the_other(tmp_path, named):
    sides = dict.fromkeys(("front", "back"), "{{ blocks(5, 5, 140, 90) }}")
    sides[named] = '{{ block("motto", 5, 5, 140, 90) }}'
    pdf = printed(tmp_path, TRACK, 'type = "text"\nname = "motto"\ntext = "Onwards"', **sides)
    assert sorted(map(pdf.text_on, pdf.pieces)) == ["1 2 3 4 5 6", "Onwards"]


def test_blocks_in_a_stack_need_no_position(tmp_path):
    stack = '<g data-stack="column" data-box="50 50 1400 900" data-gap="30">{}</g>'
    children = '{{ block("coins") }}<text font-size="60">Between</text>{{ blocks() }}'
    blocks = TRACK + "\nfrom = 4", 'type = "grid"\nrows = 1\ncolumns = 1\nlabels = ["Last"]'
    pdf = printed(tmp_path, *blocks, front=stack.format(children), view="0 0 1500 1000")
    levels = [centre_of(pdf, words)[1] for words in ("4", "Between", "Last")]
    assert levels == sorted(levels) and pdf.build.problems == ()
    assert all(5 <= side < 6.5 for size in widgets(pdf)[:3] for side in size)
    [(line, message, _)] = told(sheet(tmp_path, TRACK, front='{{ block("coins") }}'))
    assert (line, message) == (2, 'sheet "pad": this block has no place')


def test_blocks_keep_their_size_on_a_template_that_is_turned_to_fit(tmp_path):
    pdf = printed(tmp_path, TRACK, size="100x150mm", front='{{ block("coins", 10, 10, 40.8, 6.4) }}')
    assert all(5 <= side < 6.4 for size in widgets(pdf) for side in size)


def test_a_back_drawn_alone_leaves_the_blocks_to_the_front(tmp_path):
    call = "{{ blocks(5, 5, 140, 90) }}"
    game = generator.load(sheet(tmp_path, TRACK, front=call, back=call))
    pad = game.components["pad"]
    back = FaceRenderer(game, Size(200, 280)).face(pad, pad.cards[0], "back")
    assert form_fields(back.scene) == ()


def test_a_track_with_a_crossed_space_raises_no_warning(tmp_path):
    assert printed(tmp_path, TRACK + '\nmarked = [1]\ntitle = "{star}"').build.problems == ()


def test_a_grid_grows_to_the_width_of_a_large_board(tmp_path):
    board = '[boards.map]\nsize = "400x560mm"\nblocks = [{ type = "grid", rows = 9, columns = 12 }]'
    game = generator.load(write(tmp_path, {"game.toml": HEAD + board}))
    component = game.components["map"]
    cells = form_fields(FaceRenderer(game, Size(200, 280)).face(component, component.cards[0], "front").scene)
    assert max(cell.box.right for cell in cells) - min(cell.box.x for cell in cells) > 320
