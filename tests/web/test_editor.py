"""The editor, used in real Chromium, with each result read back from the game's files."""

import io
import re
import shutil
import tomllib

import pytest
from PIL import Image
from playwright.sync_api import expect
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from generator.files import BUILT_IN
from tests.support import svg, write
from tests.web.browser import browser, button, colour, eventually, field, visit
from tests.web.client import Preview
from tests.web.firefox import Firefox

__all__ = ["browser", "visit"]

GAME = """format = 1
title = "Duel" # working title

[keywords]
"Armour {n}" = "Prevent {n}."

[decks.main]
source = "cards.csv"
front = "front.svg"

[decks.main.fields]
cost = "integer"
text = "text"
suit = { type = "text", choices = ["sun", "moon"] }
colour = "colour"
icon = "icon"
art = "image"
beats = "reference"
"""
CARDS = b"Name;Cost;Text;Suit;Colour;Icon;Art;Beats\r\n"
CARDS += b'Imp;3;"Hi";sun;#c80000;;;\r\nElf;1;The longest text;;;;;\r\nOrc;2;;;;;;\r\n'
FRONT = svg("""  {# by hand #}
  <rect x="-3" y="-3" width="69.5" height="94.9" fill="{{ card.colour | default(theme.accent, true) }}"/>
  <rect x='10' y='10' width='20' height='10' fill="white"/>
  <rect x="{{ 40 + 1 }}" y="10" width="10" height="10" fill="white"/>
  <g data-stack="column" data-box="5 60 53.5 22" fill="white" font-size="4">
    <text>{{ card.name }}</text>
    <text>{{ card.text | prose }}</text>
  </g>""")


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """One for every test. Each makes a game in its folder."""
    server = Preview(cwd=(folder := tmp_path_factory.mktemp("games")), command="edit")
    server.folder = folder
    yield server
    server.stop()


@pytest.fixture
def game(server, request):
    folder = server.folder / request.node.name[5:30]
    write(folder, {"game.toml": GAME, "cards.csv": CARDS, "templates/front.svg": FRONT})
    yield folder
    for each in server.folder.iterdir():
        shutil.rmtree(each)


@pytest.fixture
def edit(game, server, visit):
    def start(settings="", excused=()):
        return visit(server, f"token={server.token}&game={game.name}&{settings}", width=1366, excused=excused)

    return start


def saved(path, expected):
    eventually(path.read_bytes, expected.encode() if isinstance(expected, str) else expected)


def dropped_picture(page):
    Image.new("RGB", (40, 40), "blue").save(file := io.BytesIO(), "PNG")
    script = "b => { const it = new DataTransfer(); it.items.add(new File([new Uint8Array(b)], 'Imp.png')); return it }"
    return {"dataTransfer": page.evaluate_handle(script, list(file.getvalue()))}, file.getvalue()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_each_kind_of_field_has_its_input_and_only_its_cell_is_saved(edit, game):
    page, cards = edit(), game / "cards.csv"
    field(page, "Colour").fill("#007800")
    eventually(lambda: colour(page.locator("#cards .showcase"), 0.5, 0.5), (0, 120, 0))
    field(page, "Suit").select_option("moon")
    field(page, "Beats").select_option("Orc")
    button(page, "Search icons").click()
    page.keyboard.type("dragon\n")
    expect(field(page, "Icon")).to_have_value("dragon")
    field(page, "Text").select_text()
    press(page, "Control+b", "End")
    page.keyboard.type(" Arm\n2")
    press(page, "End")
    page.keyboard.type(" {card.co\n {{ 7 * 7 }}")
    row = b'Imp;3;"**Hi** Armour 2 {card.cost} {{ 7 * 7 }}";moon;#007800;dragon;;Orc'
    saved(cards, CARDS.replace(b'Imp;3;"Hi";sun;#c80000;;;', row))

    drop, picture = dropped_picture(page)
    page.dispatch_event("#cards .showcase", "drop", drop)
    page.get_by_role("group", name="Position").press("ArrowUp")
    eventually(lambda: cards.read_bytes().split(b"\r\n")[1], row.replace(b";;Orc", b";art/imp.png;Orc;50% 45%"))
    assert (game / "art/imp.png").read_bytes() == picture

    undo = button(page, "Undo")
    while undo.is_enabled():
        with page.expect_response("**/undo"):
            undo.click()
        expect(page.locator(".saving")).not_to_have_text("Saving…")
    assert (cards.read_bytes(), (game / "game.toml").read_text(), list(game.glob("art/*"))) == (CARDS, GAME, [])
    expect(field(page, "Text")).to_have_value("Hi")
    press(page, "Control+Shift+z")
    saved(cards, CARDS.replace(b"#c80000", b"#007800"))


def test_the_table_is_typed_in_pasted_into_sorted_and_rearranged_by_keyboard(edit, game):
    page, cards = edit("table=1"), game / "cards.csv"
    header, imp, elf, orc, _ = CARDS.split(b"\r\n")

    def rows(*lines):
        saved(cards, b"\r\n".join([header, *lines, b""]))
        expect(page.locator(".saving")).to_have_text("Saved")

    page.get_by_role("cell", name="Elf").click()
    press(page, *["ArrowRight"] * 4, "Shift+ArrowDown", "m", "Enter")
    elf, orc = b"Elf;1;The longest text;moon;;;;", b"Orc;2;;moon;;;;"
    rows(imp, elf, orc)
    page.evaluate("text => navigator.clipboard.writeText(text)", 'Name\tText\r\nOgre\t"a; ""b"""\r\nBat\tflies\r\n')
    press(page, "Control+v")
    orc, bat = b'Ogre;2;"a; ""b""";moon;;;;', b"Bat;;flies;;;;;"
    rows(imp, elf, orc, bat)
    button(page, "Cost").click()
    expect(page.locator("#cards tbody td:first-of-type")).to_have_text(["Elf", "Ogre", "Imp", "Bat"])
    rows(imp, elf, orc, bat)
    button(page, "Keep this order").click()
    rows(elf, orc, imp, bat)

    button(page, "Card").click()
    page.locator("#cards .rows-of").get_by_text("Bat").click()
    press(page, "Alt+ArrowUp")
    rows(elf, orc, bat, imp)
    press(page, "Control+d")
    rows(elf, orc, bat, bat.replace(b"Bat", b"Bat copy"), imp)
    press(page, "Delete")
    rows(elf, orc, bat, imp)
    button(page, "Add a field").click()
    page.keyboard.type("Hit points\n")
    expect(page.get_by_role("dialog")).to_have_count(0)
    field(page, "Hit points").fill("4")
    eventually(lambda: cards.read_bytes().endswith(imp + b";4\r\n"), True)
    assert (game / "game.toml").read_text() == GAME + 'hit_points = "text"\n'


def test_things_on_the_card_are_moved_resized_turned_added_and_bound(edit, game):
    page, template, text = edit("view=design"), game / "templates/front.svg", FRONT
    expect(page.get_by_role("treeitem")).to_have_count(6)
    expect(page.locator(".other", has_text="Fullest")).to_have_attribute("title", "Elf")

    def drag(start, end):
        box = page.locator(".canvas").bounding_box()
        for (x, y), then in ((start, page.mouse.down), (end, page.mouse.up)):
            page.mouse.move(*(box[axis] + (at + 3) * box["width"] / 69.5 for axis, at in (("x", x), ("y", y))), steps=2)
            then()

    def becomes(old, new):
        nonlocal text
        assert old in text
        saved(template, text := text.replace(old, new))
        expect(page.locator(".saving")).to_have_text("Saved")

    drag((45, 15), (45, 40))
    expect(page.locator(".worked-out")).to_contain_text("40 + 1")
    drag((20, 15), (31.4, 31))  # near enough to the middle to snap
    becomes("x='10' y='10'", "x='21.75' y='26'")
    drag((41.75, 36), (46, 39))
    becomes("width='20' height='10'", "width='24.25' height='13'")
    press(page, "ArrowRight", "ArrowRight", "Shift+ArrowUp")
    becomes("x='21.75' y='26'", "x='22.75' y='21'")
    field(page, "Turn, °").fill("90")
    becomes("'13' fill=\"white\"", '\'13\' fill="white" transform="rotate(90 34.88 27.5)"')
    field(page, "When").select_option("Only if cost is set")
    becomes('27.5)"', '27.5)" data-if="card.cost is defined"')

    name, words = "    <text>{{ card.name }}</text>\n", "    <text>{{ card.text | prose }}</text>\n"
    drag((20, 62), (20, 80))
    becomes(name + words, words + name)
    field(page, "Shows").select_option("Card’s cost")
    field(page, "Before it").fill("{{ 7 }} <")
    field(page, "Size, pt").fill("14.17")
    becomes("<text>{{ card.name }}", '<text font-size="5">&#123;&#123; 7 &#125;&#125; &lt;{{ card.cost }}')
    page.get_by_role("treeitem", name="Background").click()
    button(page, "Add shape").click()
    button(page, "Circle").click()
    circle = '  <ellipse cx="31.75" cy="44.45" rx="7" ry="7" fill="{{ theme.accent }}"/>\n'
    becomes("</svg>", circle + "</svg>")
    page.get_by_role("treeitem", name="Ellipse").drag_to(
        page.get_by_role("treeitem").nth(1), target_position={"x": 50, "y": 2}
    )
    text = text.replace(circle, "")
    becomes("  <rect x='", circle + "  <rect x='")

    page.keyboard.down("Shift")
    drag((34, 20), (34, 20))
    page.keyboard.up("Shift")
    page.keyboard.down("Alt")
    drag((31.75, 48), (31.75, 52))
    page.keyboard.up("Alt")
    text = text.replace('cy="44.45"', 'cy="48.45"').replace("y='21'", "y='25'")
    becomes("34.88 27.5", "34.88 31.5")
    press(page, "Delete")
    eventually(lambda: ("<ellipse" in template.read_text(), "rotate" in template.read_text()), (False, False))

    button(page, "Looks").click()
    button(page, "Art card").click()
    saved(game / "game.toml", GAME.replace("front.svg", "art-card.svg"))
    expect(page.locator("#design")).to_contain_text("copied into your game at its first change")


def test_the_theme_keywords_blocks_and_rules_are_edited_in_forms(edit, game):
    page, toml = edit("view=game"), game / "game.toml"
    field(page, "Title").fill("Brawl")
    field(page, "Accent").fill("teal")
    field(page, "Reminder").fill("Stop {n}.")
    text = GAME.replace("Duel", "Brawl").replace("Prevent", "Stop") + '\n[theme]\naccent = "teal"\n'
    saved(toml, text)
    page.get_by_role("link", name="Sheets").click()
    button(page, "Add a sheet").click()
    page.keyboard.type("Pad\n")
    expect(page.get_by_role("dialog")).to_have_count(0)
    field(page, "row 3").fill("Bonus")
    button(page, "Add a block").click()
    page.get_by_role("button", name=re.compile("^Track Spaces")).click()
    field(page, "To").fill("6")
    button(page, "Move the block up").last.click()
    blocks = [{"type": "track", "title": "Track", "to": 6}, {"type": "table", "rows": ["Round 1", "Round 2", "Bonus"]}]
    blocks[1]["columns"] = 4
    eventually(lambda: tomllib.loads(toml.read_text())["sheets"]["pad"]["blocks"], blocks)
    assert toml.read_text().startswith(text)
    page.get_by_role("link", name="Rules").click()
    button(page, "Write the rules").click()
    field(page, "Markdown").fill("## Goal\n\nCatch the moon.\n")
    saved(game / "rules.md", "## Goal\n\nCatch the moon.\n")
    expect(page.locator("#rules .page-text")).to_contain_text("Catch the moon.")


def test_a_set_of_cards_an_empty_deck_and_a_die_need_no_text_editor(edit, game):
    pips = '[[cards]]\nname = "Pip {rank}"\n_each.rank = [1, 2]\n'
    more = '[decks.pips]\nsource = "pips.toml"\nfront = "plain.svg"\n[dice.luck]\n'
    write(game, {"game.toml": GAME + more, "pips.toml": pips, "cards.csv": "Name\n", "templates/plain.svg": svg("")})
    page = edit()
    button(page, "Add the first card").click()
    saved(game / "cards.csv", "Name\nNew card\n")
    button(page, "Pips").click()
    button(page, "Change the set").click()
    field(page, "rank 2").press("Enter")
    page.keyboard.type("3")
    button(page, "Save").click()
    saved(game / "pips.toml", pips.replace("2]", "2, 3]"))
    page.get_by_role("link", name="Design").click()
    button(page, "Luck").click()
    field(page, "Side shown").select_option("Face 2")
    page.get_by_role("treeitem", name="Background").click()
    field(page, "When").select_option("Only on face 2")
    die = (BUILT_IN / "die.svg").read_text().replace('ground }}"/>', 'ground }}" data-if="number == 2"/>')
    eventually((game / "templates/die.svg").exists, True)
    saved(game / "templates/die.svg", die)


def test_another_program_s_save_is_followed_and_never_overwritten(edit, game):
    page, cards = edit("card=1", excused=["409"]), game / "cards.csv"
    expect(field(page, "Name")).to_have_value("Elf")
    cards.write_bytes(theirs := CARDS.replace(b"Imp", b"Bat;9\r\nImp").replace(b"Elf;1", b"Elf;7"))
    expect(field(page, "Cost")).to_have_value("7")
    theirs = theirs.replace(b"The longest", b"Their")
    page.route("**/apply", lambda route: (cards.write_bytes(theirs), route.continue_()), times=1)
    field(page, "Text").fill("Mine")
    expect(page.locator("#cards")).to_contain_text("cards.csv was changed by another program")
    page.keyboard.type("!")
    expect(field(page, "Text")).to_have_value("Mine!")
    assert cards.read_bytes() == theirs
    button(page, "Save mine").click()
    saved(cards, theirs.replace(b"Their text", b"Mine!"))


def test_a_game_starts_blank_from_a_spreadsheet_or_as_house_rules(game, server, visit):
    page, folder = visit(server, f"token={server.token}"), server.folder
    expect(page.get_by_role("link", name="Edit Duel")).to_be_visible()
    assert server.token not in page.evaluate("new Promise(done => setTimeout(() => done(location.href), 200))")
    button(page, "New game").click()
    page.keyboard.type("Moon Race\n")
    expect(field(page, "Name")).to_have_value("First card")
    assert tomllib.loads((folder / "moon-race/game.toml").read_text())["title"] == "Moon Race"

    page.get_by_role("link", name="All games").click()
    sheet = {"name": "sea beasts.csv", "mimeType": "text/csv", "buffer": b"Name,Legs\nCrab,10\nEel,0\nTotal,10\n"}
    page.locator("#start input[type=file]").set_input_files(sheet)
    button(page, "Start").click()
    expect(field(page, "Legs")).to_have_value("10")
    expect(page.locator("#cards .notices")).to_contain_text("looks like a sum")
    page.dispatch_event("#cards .showcase", "drop", dropped_picture(page)[0])
    expect(page.get_by_role("group", name="Art")).to_contain_text("art/imp.png")

    page.get_by_role("link", name="All games").click()
    button(page, "Start house rules for Risky Mixes").click()
    page.keyboard.type("Ours\n")
    expect(page.locator("#cards")).to_contain_text("From Risky Mixes")
    before = (folder / "ours/game.toml").read_text()
    field(page, "Copies").fill("17")
    eventually(
        lambda: bool(re.search(r'cards]]\nid = "[\w-]+"\ncount = 17\n$', (folder / "ours/game.toml").read_text())), True
    )
    assert (folder / "ours/game.toml").read_text().startswith(before)


def test_a_dropped_pdf_s_grid_can_be_dragged_and_typed(game, server, visit):
    pdf = Canvas(file := io.BytesIO(), (210 * mm, 297 * mm))
    for number in range(4):
        pdf.setFillColorRGB(number / 4, 0.5, 0.2)
        pdf.rect((20 + number % 2 * 63) * mm, (189 - number // 2 * 88) * mm, 63 * mm, 88 * mm, fill=True)
    pdf.save()
    page = visit(server, f"token={server.token}")
    page.locator("#start input[type=file]").set_input_files(
        {"name": "set.pdf", "mimeType": "", "buffer": file.getvalue()}
    )
    expect(page.locator(".cuts rect")).to_have_count(4)
    box, left = page.locator(".cuts").bounding_box(), float(field(page, "Left").input_value())
    page.mouse.move(x := box["x"] + box["width"] / 3, y := box["y"] + box["height"] / 3)
    page.mouse.down()
    page.mouse.move(x + box["width"] / 21, y)
    page.mouse.up()
    eventually(lambda: round(float(field(page, "Left").input_value()) - left), 10)
    field(page, "Down").fill("1")
    expect(page.locator(".cuts rect")).to_have_count(2)
    button(page, "Start").click()
    expect(page.locator("#cards .rows-of li")).to_have_count(2)


def test_writes_need_the_token_our_host_and_our_origin_and_never_reach_a_bundled_game(game, server):
    edit = {"action": {"type": "set", "path": ["title"], "value": "Mine"}, "seen": {}}
    token = "X-Printplay-Token"
    for headers in ({token: ""}, {token: "wrong"}, {"Host": "example.test"}, {"Origin": "http://example.test"}):
        assert server.edit("apply", headers, game=game.name, **edit).status == 403, headers
    assert server.edit("apply", {"Content-Type": "text/plain"}, game=game.name, **edit).status == 415
    assert "bundled" in server.edit("apply", game="risky-mixes", **edit).json["message"]
    assert server.edit("apply", game="..", **edit).status == 400
    assert server.edit("start", title="X", extends=str(game)).status == 400
    assert server.upload("upload", b"<script/>", game=game.name, name="x.png").status == 400
    assert server.upload("upload", bytes(40_000_001), game=game.name, name="x.png").status == 413
    assert server.upload("receive", b"x", name="x.exe").status == 400
    assert ((game / "game.toml").read_text(), len(list(server.folder.rglob("*")))) == (GAME, 5)
    assert server.edit("apply", game=game.name, **edit).status == 200


def test_firefox_starts_a_game_and_edits_cards_a_design_and_forms_too(game, server, tmp_path):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("no firefox-esr")
    cards, enter = game / "cards.csv", "\ue007"
    with Firefox(program, tmp_path / "profile") as firefox:
        firefox.call("Navigate", url=f"{server.url}#token={server.token}&game={game.name}")
        firefox.type("#cards .prose textarea", " there")
        saved(cards, typed := CARDS.replace(b"Hi", b"Hi there"))
        firefox.click("#cards .joined > :last-child")
        firefox.click("#cards tbody tr:last-child td")
        firefox.type("textarea.cell", f"Ogre{enter}")
        saved(cards, typed.replace(b"Orc", b"Ogre"))
        firefox.click("[aria-label=Undo]")
        saved(cards, typed)
        firefox.click("nav [data-view=design]")
        firefox.find(".layers li")
        firefox.find(".canvas img")
        box = firefox.run("return document.querySelector('.canvas').getBoundingClientRect().toJSON()")
        scale = box["width"] / 69.5
        firefox.drag(*((box["x"] + (x + 3) * scale, box["y"] + (y + 3) * scale) for x, y in ((20, 15), (31.6, 31))))
        saved(game / "templates/front.svg", FRONT.replace("x='10' y='10'", "x='21.75' y='26'"))
        firefox.find(".canvas img[src*='.bmp']")
        firefox.click("nav [data-view=game]")
        firefox.type("[aria-label=Theme] .colour [type=text]", "teal")
        saved(game / "game.toml", GAME + '\n[theme]\naccent = "teal"\n')
        cards.write_bytes(typed.replace(b"Imp", b"Bat"))
        firefox.click("nav [data-view=pieces]")
        firefox.find("[data-key='main/bat'] img")
        firefox.click("#home")
        firefox.click("#start .ways .primary")
        firefox.type("dialog[open] input", f"Fox{enter}")
        eventually((server.folder / "fox/game.toml").exists, True)
