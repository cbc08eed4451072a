"""The preview's page, used in real Chromium as a designer or a player would use it."""

import io
import re
import zipfile

import pypdfium2 as pdfium
import pytest
from playwright.sync_api import expect

from generator.game import bundled_games
from tests.support import Printed, one_deck, svg, toml_cards, write
from tests.web.browser import Visit, browser, button, colour, eventually, visit
from tests.web.client import Preview

__all__ = ["browser", "visit"]

RED, BLUE, GREEN, GOLD = (200, 0, 0), (0, 0, 200), (0, 120, 0), (220, 170, 0)
FRONT = """<rect x="-3" y="-3" width="70" height="95" fill="{{ card.colour }}"/>
<rect x="4" y="4" width="55.5" height="16" fill="white"/>
<text data-box="6 6 51 12" font-size="4">Deadly {{ card.name }}: {{ card.text }}, {{ card.cost }}</text>"""
BACK = '<rect x="-3" y="-3" width="70" height="95" fill="#dcaa00"/>'
HOSTILE = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'
GERMAN = '[decks.main.cards.card-0]\nname.from = "Card 0"\nname.to = "Karte Null"\n'


def deck(size):
    return [
        {"name": f"Card {n}", "colour": "#0000c8" if n % 2 else "#c80000", "cost": n % 3, "text": "plain"}
        for n in range(size)
    ]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    cards = deck(12)
    cards[1] |= {"count": 9, "text": "Épée"}
    cards[2]["text"] = "witch’s, hat"
    files = {"rules.md": "# Rules\n\nDraw a card.\n", "lang/de.toml": GERMAN}
    return one_deck(
        tmp_path_factory.mktemp("game"), cards, FRONT, BACK, top='[rules]\nsource = "rules.md"', files=files
    )


@pytest.fixture(scope="module")
def shared(browser, game, tmp_path_factory):
    """One server for all the tests that edit nothing."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LC_ALL", "C.UTF-8")
        for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp("home")))
        server = Preview(game)
    server.settled()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def changing(browser, tmp_path_factory):
    """One server for the tests that change a game. `start` takes the arguments of `one_deck`, apart from the folder."""
    server = Preview(folder := one_deck(tmp_path_factory.mktemp("changing"), deck(1), FRONT))
    server.folder = folder

    def start(*arguments, **keys):
        before = server.settled()["revision"]
        one_deck(folder, *arguments, **keys)
        server.settled(lambda state: state["revision"] > before)
        return server

    yield start
    server.stop()


def tile(page, number):
    return page.locator(f'#pieces [data-key="main/card-{number}"]')


def names(page, view="pieces"):
    return page.locator(f"#{view} .tile .label")


def redrawn(face, change):
    image = face.locator("img").first
    before = image.get_attribute("src")
    change()
    expect(image).not_to_have_attribute("src", before)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def test_a_save_changes_one_picture_and_keeps_scroll_selection_focus_and_inspector(visit, changing):
    server = changing(cards := deck(40), FRONT)
    page = visit(server)

    def save(**changes):
        cards[25] |= changes
        (server.folder / "cards.toml").write_text(toml_cards(cards))

    expect(page.locator("#live")).to_have_text("Live")
    tile(page, 25).press("Space")
    assert colour(tile(page, 25)) == BLUE
    scroll, neighbour = page.evaluate("scrollY"), tile(page, 26).locator("img").element_handle()
    tile(page, 25).evaluate(
        "tile => new MutationObserver(() => window.blank ||= !tile.querySelector('img')?.naturalWidth)"
        ".observe(tile, {subtree: true, childList: true, attributes: true})"
    )
    redrawn(tile(page, 25), lambda: save(colour="#007800"))
    assert colour(tile(page, 25)) == GREEN
    assert page.evaluate("[scrollY, window.blank]") == [scroll, False]
    assert scroll > 0
    assert neighbour.evaluate("image => image.isConnected")
    expect(tile(page, 25)).to_be_focused()
    expect(page.get_by_role("option", selected=True).and_(page.locator(".tile"))).to_contain_text("Card 25")

    page.keyboard.press("Enter")
    cards.insert(25, {"name": "Newcomer", "colour": "white", "cost": 9, "text": "new"})
    cards[26]["name"] = "Card 99"  # which changes its id as well
    save()
    expect(page.get_by_role("dialog", name="Card 99")).to_be_visible()
    page.keyboard.press("Escape")
    expect(tile(page, 99)).to_be_focused()
    expect(tile(page, 99)).to_have_attribute("aria-selected", "true")
    assert page.evaluate("scrollY") == scroll
    page.keyboard.press("+")  # from six columns to five, so that no row may be left short
    expect(page.locator("#pieces .band").first.locator(".tile")).to_have_count(20)
    expect(tile(page, 99)).to_be_focused()
    button(page, "Filter").click()
    button(page, "Recently changed").click()
    expect(names(page)).to_have_text(["Newcomer", "Card 99"])
    page.wait_for_url(re.compile("changed=1"))
    page.reload()
    expect(names(page)).to_have_text(["Newcomer", "Card 99"])
    button(page, "Show all").click()
    page.wait_for_url(lambda url: "changed" not in url)
    page.evaluate("scrollTo(0, 700)")
    page.reload()
    eventually(lambda: page.evaluate("scrollY"), 700)
    page.get_by_role("searchbox").fill("card")
    assert page.evaluate("scrollY") == 0


def test_errors_show_where_they_are_and_the_page_recovers(visit, preview, tmp_path):
    front = FRONT + '<text x="1" y="50" font-size="4" fill="#888" data-if="card.text == \'grean\'">Edge</text>'
    back = """<rect width="64" height="89" fill="{{ card.text if card.text != 'plain' else 'red' }}"/>"""
    cards, source = deck(3), one_deck(tmp_path, [], front, back) / "cards.toml"
    source.write_text("[[cards]\n")
    server = preview(tmp_path)
    page = visit(server, excused=["net::ERR_", "422"])
    banner = page.locator("#banner")
    expect(page.locator("#problems")).to_contain_text("cards.toml:1")
    source.write_text(toml_cards(cards))
    expect(names(page)).to_have_count(3)
    expect(page.locator("#live")).to_have_text("Live")

    source.write_text(toml_cards(cards) + "oops\n")
    expect(banner).to_contain_text("cards.toml:16")
    assert colour(tile(page, 0)) == RED
    ink = page.locator("#tools").get_by_label("Ink")
    ink.select_option("low")
    expect(page.locator("#problems")).to_contain_text("cards.toml:16")
    page.goto(f"{server.url}#")

    cards[1]["text"] = "grean"
    source.write_text(toml_cards(cards))
    error_first = r'Erroron the back, in “text”cards.toml:10.*did you mean "green".*and \d more problem'
    expect(tile(page, 1)).to_contain_text(re.compile(error_first))
    page.goto(f"{server.url}#faulty=1")
    expect(names(page)).to_have_text(["Card 1"])
    page.get_by_role("link", name="Problems").click()
    button(page, "Show Card 1").first.click()
    expect(page.locator("#inspector .problem").last).to_contain_text("Warning")
    page.keyboard.press("5")
    expect(page.locator("#download")).to_be_disabled()
    page.get_by_role("button", name="Lay out a draft").click()
    expect(button(page, "Download the PDF cards.pdf")).to_be_enabled()

    page.keyboard.press("6")
    source.write_text(toml_cards(deck(3)))
    expect(page.locator("#problems .empty")).to_be_visible()
    expect(banner).to_be_empty()
    server.stop()
    expect(banner).to_contain_text("has stopped")


def test_only_what_prints_is_offered_and_a_failed_request_can_be_tried_again(visit, changing):
    top = 'players = "2-3"\n[[decks.data.cards]]\nname = "Secret"\ncount = 0\n[decks.lost]\nsource = "lost.toml"\n'
    top += '[sheets.pad]\nsize = "a5"\nper_player = true\nblocks = [{ type = "track", to = 5 }]'
    changing(deck(2), FRONT)  # or an earlier test's cards would stay, as the last good view
    server = changing(deck(2), FRONT, top=top, files={"lost.toml": "[[cards]"})
    page = visit(server, excused=["500", "422"])
    expect(page.locator("#pieces .group", has_text="Lost")).to_contain_text("lost.toml:1")
    expect(page.locator("#live")).to_have_text("Broken")
    (server.folder / "lost.toml").write_text(toml_cards([{"name": "Found"}]))
    expect(page.locator("#live")).to_have_text("Live")
    for route in ("**/api/stats*", "**/api/pdf"):
        page.route(route, lambda route: route.fulfill(status=500, json={"message": "no luck", "problems": []}), times=1)
    page.get_by_role("link", name="Statistics").click()
    button(page, "Try again").click()
    expect(page.locator("#statistics h2")).to_have_text(["Lost", "Main"])
    page.get_by_role("link", name="Print").click()
    expect(page.get_by_label("What to print").locator("option")).to_have_text(["The whole game", "Lost", "Main", "Pad"])
    pad, players = page.locator("#downloads li", has_text="pad.pdf"), page.get_by_label("Players")
    expect(pad).to_contain_text("3 sheets")
    expect(pad).to_contain_text("Printed up to the paper’s edges, it would save 1 sheet.")
    expect(pad).not_to_contain_text("fill_paper")
    expect(players).to_be_in_viewport()
    players.select_option("2")
    expect(pad).to_contain_text("2 sheets")
    button(page, "Download the PDF cards.pdf").click()
    expect(page.locator(".files > .problems")).to_contain_text("No luck")
    downloaded(page, button(page, "Download the PDF cards.pdf"))
    expect(page.locator(".files > .problems")).not_to_contain_text("No luck")


def test_nothing_in_a_game_becomes_markup_or_script(visit, changing):
    art = svg('<script>window.ran=1</script><rect width="64" height="89" fill="#007800" onload="window.ran=1"/>')
    cards = [
        {"id": "card-0", "name": HOSTILE, "<b>kind</b>": HOSTILE[:30], "count": 2},
        {"name": "<b>", "<b>kind</b>": 1},
    ]
    front = '<image href="art.svg" width="63.5" height="88.9"/>'
    files = {"art.svg": art, "cards.toml": toml_cards(cards).replace("<b>kind</b>", '"<b>kind</b>"')}
    page = visit(changing([], front, deck=f"title = '{HOSTILE}'", files=files))
    expect(names(page)).to_have_text([HOSTILE, "<b>"])
    expect(page.locator("#pieces h2")).to_have_text(HOSTILE)
    assert colour(tile(page, 0)) == GREEN
    tile(page, 0).click()
    expect(page.locator("#inspector dl")).to_contain_text(f"<b>kind</b>{HOSTILE[:30]}")
    page.keyboard.press("3")
    expect(page.locator("#statistics")).to_contain_text(HOSTILE)
    assert page.locator("body script, [onerror], [onload]").count() == 0
    assert page.evaluate("window.ran") is None


def test_search_and_filters_narrow_the_pieces_and_outlast_a_reload(visit, shared):
    page = visit(shared)
    for words, found in (("witch's", "Card 2"), ("EPEE deadly main", "Card 1")):
        page.get_by_role("searchbox").fill(words)
        expect(names(page)).to_have_text([found])
    page.keyboard.press("Enter")
    expect(tile(page, 1)).to_be_focused()
    expect(tile(page, 1)).to_contain_text("×9")
    button(page, "Show all").click()
    button(page, "Filter").click()
    page.get_by_label("Field", exact=True).select_option("text")
    expect(page.get_by_label("Value", exact=True)).to_contain_text("witch’s, hat (1)")
    for field, value in (("cost", "2"), ("colour", "#0000c8")):
        page.get_by_label("Field", exact=True).select_option(field)
        page.get_by_label("Value", exact=True).select_option(value)
    expect(names(page)).to_have_text(["Card 5", "Card 11"])
    page.wait_for_url(re.compile("colour"))
    page.reload()
    button(page, "Remove the filter cost: 2").click()
    expect(names(page)).to_have_count(6)


def test_the_keyboard_reaches_everything(visit, shared):
    page = visit(shared)
    expect(names(page)).to_have_count(12)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    columns = page.locator("#pieces .band").evaluate("grid => getComputedStyle(grid).gridTemplateColumns").count("px")
    press("Tab", "Enter", "ArrowRight", "ArrowDown")
    expect(tile(page, 1 + columns)).to_be_focused()
    expect(page.locator('#pieces [tabindex="0"]')).to_have_count(1)
    press("Home", "Space", "ArrowRight", "ArrowRight", "Shift+Space")
    expect(page.locator("#selection")).to_contain_text("3 selected")
    redrawn(tile(page, 2), lambda: press("f"))
    assert (colour(tile(page, 2)), colour(tile(page, 1))) == (GOLD, BLUE)
    press("Enter", "ArrowRight")
    expect(page.get_by_role("dialog", name="Card 3")).to_contain_text("4 of 12")
    page.go_back()
    expect(tile(page, 3)).to_be_focused()
    width = tile(page, 3).bounding_box()["width"]
    press("+", "+")
    assert tile(page, 3).bounding_box()["width"] > width
    press("?")
    expect(page.get_by_role("dialog", name="Keyboard")).to_contain_text("Flip all")
    press("Escape", "/", "1", "1")
    expect(names(page)).to_have_text(["Card 11"])


def test_guides_inks_and_colour_blindness_change_what_is_on_screen(visit, shared):
    page = visit(shared, "size=3")
    face, across = tile(page, 0), 69.5
    table = colour(face, 1.5 / across)
    assert table != RED == colour(face, 6 / across)
    for guide, mm in (("Safe", 6), ("Trim", 3.1), ("Bleed", 1.5)):
        button(page, guide).click()
        assert colour(face, mm / across) not in (RED, table), guide
    for vision, seen in (("protan", (84, 73, 0)), ("deutan", (127, 112, 0)), ("tritan", (221, 0, 9)), ("", RED)):
        page.get_by_label("Colour vision").select_option(vision)
        assert colour(face) == pytest.approx(seen, abs=8), vision
    ink = page.locator("#tools").get_by_label("Ink")
    redrawn(face, lambda: ink.select_option("grey"))
    assert len(set(colour(face))) == 1
    redrawn(face, lambda: ink.select_option(""))
    redrawn(face, lambda: ink.select_option("low"))
    assert min(colour(face)) > 150


def test_another_language_and_one_that_is_not_there(visit, shared):
    page = visit(shared, "lang=fr&view=nowhere&size=x", excused=["400"])
    expect(names(page).first).to_have_text("Card 0")
    redrawn(tile(page, 0), lambda: page.get_by_label("Language").select_option(label="Deutsch"))
    expect(names(page).first).to_have_text("Karte Null")
    expect(page.locator(".recent")).to_have_count(0)


def test_statistics_and_a_hand_count_every_copy(visit, shared):
    page = visit(shared, "view=statistics&hand=1")
    cost = page.locator(".chart", has=page.get_by_role("heading", name="Cost"))
    expect(cost.locator("td")).to_have_text(["4", "12", "4", "20%", "60%", "20%", "–", "–", "–"])
    few, many, _ = (bar.bounding_box()["height"] for bar in cost.locator(".bar").all())
    assert many == pytest.approx(3 * few, abs=1)
    page.get_by_role("link", name="Hand").click()
    page.locator("#hand").get_by_label("Cards").fill("19")
    button(page, "Draw one more").click()
    expect(names(page, "hand")).to_have_count(20)
    dealt = names(page, "hand").all_text_contents()
    assert (dealt.count("Card 1"), len(set(dealt))) == (9, 12)
    page.reload()
    expect(names(page, "hand")).to_have_text(dealt)
    page.locator("#hand").get_by_label("Cards").fill("18")
    expect(names(page, "hand")).to_have_count(18)
    page.locator("#hand").get_by_label("Cards").fill("19")
    button(page, "New hand").click()
    expect(names(page, "hand")).to_have_count(19)
    assert names(page, "hand").all_text_contents() != dealt[:19]


def test_the_download_is_what_build_writes_for_the_chosen_cards(visit, shared, game, tmp_path):
    page = visit(shared)
    for number in (1, 3):
        tile(page, number).click(modifiers=["ControlOrMeta"])
    button(page, "Print these").click()
    page.get_by_label(re.compile("^Paper (?!turns)")).select_option("letter")
    page.get_by_role("radio", name="Fold").check()
    page.get_by_label("Copies of Card 3").fill("2")
    expect(page.locator("#downloads li").first).to_contain_text("print-guide.pdf")
    expect(page.locator("#download")).to_be_in_viewport(ratio=1)
    expect(page.locator("#downloads li", has_text="cards.pdf")).to_contain_text(
        re.compile("1 sheet · Heavy paper.*fold")
    )
    expect(page.locator("#print .tile img").first).to_be_visible()
    data = downloaded(page, button(page, "Download the PDF cards.pdf"))
    built = Printed(game, tmp_path, paper="letter", layout="fold", cards=("card-1=1", "card-3=2"))
    assert data == (tmp_path / "cards.pdf").read_bytes()
    assert sorted(re.findall(r"Card \d+", built.text())) == ["Card 1", "Card 3", "Card 3"]
    expect(page.get_by_label("Players")).to_be_hidden()
    page.get_by_label("What to print").select_option("")
    whole = downloaded(page, button(page, "Download all as a zip"))
    assert {"cards.pdf", "rules.pdf"} <= set(zipfile.ZipFile(io.BytesIO(whole)).namelist())

    later = visit(shared, "view=rules", width=390)
    expect(later.locator("#rules .page-text")).to_contain_text("Draw a card.")
    with later.expect_download() as rules:
        button(later, "Download the PDF of the Rules").click()
    assert rules.value.suggested_filename == f"{game.name}-rules-letter.pdf"
    assert pdfium.PdfDocument(rules.value.path().read_bytes())[0].get_size() == pytest.approx((612, 792))
    later.locator("#rules .tile").click()
    assert later.locator("#inspector .face").bounding_box()["width"] > 700

    # Each window keeps its own pages, whatever the other asks for meanwhile.
    later.goto(f"{shared.url}#view=print&paper=a3")
    expect(later.locator("#print .tile").first).to_be_attached()
    for window, ratio in ((page, 8.5 / 11), (later, 297 / 420)):
        window.locator("#print .tile").last.click()
        image = window.locator("#inspector img")
        assert image.evaluate("it => it.naturalWidth / it.naturalHeight") == pytest.approx(ratio, abs=0.01)


def test_a_player_gets_a_pdf_in_two_clicks(visit, preview, tmp_path):
    server = preview(cwd=write(tmp_path, {"mine/game.toml": ""}))
    assert [server.get("/api/state", game=name).status for name in ("", "mine")] == [400, 400]
    page = visit(server)
    expect(page.locator(".covers li img")).to_have_count(len(bundled_games()))
    eventually(lambda: page.locator(".covers img").first.evaluate("it => it.naturalWidth"), 480)
    expect(page.locator(".covers li", has_text="Alchemist")).to_contain_text("2–3 players")
    page.get_by_role("link", name="Print Alchemist").click()
    document = pdfium.PdfDocument(downloaded(page, button(page, "Download the PDF reference.pdf")))
    assert "Deflection" in document[0].get_textpage().get_text_range()
    menu = page.locator("#print-game select")
    page.route("**/api/pages", lambda _: None)  # Laying out a second game would only take time.
    menu.press("ArrowDown")
    expect(page.locator("#title")).to_contain_text("Potions")
    expect(menu).to_be_focused()
    page.go_back()
    page.go_back()
    expect(page.locator("#shelf")).to_be_visible()


def test_no_view_scrolls_sideways_on_a_phone(visit, shared):
    page = visit(shared, "size=6&picked=main/card-0", width=360)
    button(page, "Filter").click()
    button(page, "View").click()
    views = {"Rules": "img", "Statistics": ".bar", "Hand": "img", "Print": "img", "Problems": ".empty", "Pieces": "img"}
    for view, content in views.items():
        page.get_by_role("link", name=view).click()
        page.locator(f"#{view.lower()}").evaluate("view => view.scrollIntoView(false)")
        expect(page.locator(f"#{view.lower()} {content}").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view
    tile(page, 0).click()
    expect(button(page, "Close").first).to_be_in_viewport(ratio=1)


def test_a_visit_notices_errors_and_stray_requests(browser, shared):
    seen = Visit(page := next(iter(browser.pages), None) or browser.new_page(), f"{shared.url}api/")
    page.goto(f"{shared.url}page/icon.svg")
    page.evaluate("console.error('oh')")
    assert {f"{shared.url}page/icon.svg", "oh"} <= set(seen.faults())
    seen.end()
