"""The editor in Chromium, from a keystroke or a drop to its true picture: `python -m benchmarks.editor`."""

import random
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.browser import NoChromium
from generator.editing.starting import new_game
from tests.support import toml_cards
from tests.web.browser import button, field, launch
from tests.web.client import Preview

EDITS = 20
DRAWN = """() => document.querySelector("#live").textContent === "Live"
    && document.querySelector(".saving").textContent !== "Saving…"
    && ![...document.querySelectorAll(".face.near:not(:has(img))")].some(face => face.offsetWidth)"""
PAINTED = """([selector, type]) => { window.painted = new Promise(resolve => {
    addEventListener(type, event => new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - event.timeStamp)));
    }).observe(document.querySelector(selector), {childList: true}), {once: true, capture: true});
}) }"""


@contextmanager
def editing(game, settings="", height=768):
    """A window on the game's editor, once all that it shows is drawn."""
    with sync_playwright() as playwright:
        if not (chromium := launch(playwright)):
            raise NoChromium
        server = Preview(game, command="edit")
        try:
            page = chromium.new_page(viewport={"width": 1366, "height": height}, locale="en-GB")
            page.set_default_timeout(120_000)
            page.goto(f"{server.url}#token={server.token}&{settings}")
            page.wait_for_selector(".workspace:not([hidden]) .face img")
            page.wait_for_function(DRAWN)
            yield page
        finally:
            server.stop()


def report(what, page, face, event, act, pause):
    """`pause` is the seconds to wait once all is drawn. With None, edits come at a typist's uneven pace."""
    waits, dice = [], random.Random(0)
    for number in range(EDITS):
        if pause:
            page.wait_for_function(DRAWN)
        time.sleep(pause or dice.choice([0, 0, 0.05, 0.1, 0.2, 0.35]))
        page.evaluate(PAINTED, [face, event])
        act(number)
        waits.append(page.evaluate("painted"))
    print(f"100 cards, {what} to paint: median {median(waits):.0f} ms, slowest {max(waits):.0f} ms")


def figures(folder):
    game = new_game(folder, "Bench", "poker", None, None, None)
    text = "Draw {} cards, then **discard** one."
    cards = [{"name": f"Card {n}", "cost": n % 7, "text": text.format(n), "icon": "dragon"} for n in range(100)]
    (game / "main.toml").write_text(toml_cards(cards))
    with editing(game, "card=50") as page:

        def type_letter(number):
            page.keyboard.press("abcdefghijklmnopqrstuvwxyz"[number])

        def drag(number):
            box = page.evaluate("document.querySelector('.overlay polygon.chosen').getBoundingClientRect().toJSON()")
            page.mouse.move(x := box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2)
            page.mouse.down()
            page.mouse.move(x + (-40 if number % 2 else 40), y + 8, steps=3)
            page.mouse.up()

        for what, pause in (("keystroke", 0.3), ("steady typing", None)):
            field(page, "Text").fill(f"{what}. ")
            page.wait_for_timeout(500)
            report(what, page, "#cards .face", "keydown", type_letter, pause)
        page.get_by_role("link", name="Design").click()
        page.get_by_role("treeitem").first.wait_for()
        button(page, "Add shape").click()
        button(page, "Circle").click()
        page.get_by_role("treeitem", name="Ellipse").wait_for()
        report("drop", page, ".canvas .face", "pointerup", drag, 0.3)


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as scratch:
            figures(Path(scratch))
    except NoChromium as reason:
        print(f"The editor's figures are skipped: {reason}")
