"""A bundled game in; the picture of preview.md out. Run on its own, it prints that page's figures."""

import io
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[1]))

from tests.preview.browser import launch  # noqa: E402
from tests.preview.client import Preview  # noqa: E402
from tests.support import one_deck, run, toml_cards  # noqa: E402

DRAWN = """() => document.querySelector("#live").textContent === "Live" && document.querySelector(".face img")
    && !document.querySelector(".face.near:not(:has(img))")"""
PAINTED = """key => { window.painted = new Promise(resolve => new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
}).observe(document.querySelector(`[data-key="${key}"] .face`), {childList: true})) }"""
SCROLL = """async () => {
    const gaps = [];
    for (let last = await new Promise(requestAnimationFrame); gaps.length < 600; ) {
        scrollBy(0, 40);
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
    }
    return gaps;
}"""


@contextmanager
def opened(game):
    server = Preview(game)
    try:
        with sync_playwright() as playwright:
            page = launch(playwright).new_page(viewport={"width": 1280, "height": 800})
            page.set_default_timeout(120_000)
            page.goto(server.url)
            page.wait_for_function(DRAWN)
            yield page
    finally:
        server.stop()


def pictures(folder):
    """A game in which one card has just been given too much to say."""
    run("new", folder, "--from", "alchemist-academy")
    spells = folder / "spells.toml"
    text = spells.read_text("utf-8")
    with opened(folder) as page:
        spells.write_text(
            text.replace("block it. ", "block it, and draw a card for each of its components. " * 6), "utf-8"
        )
        page.wait_for_selector(".tile .problem")
        page.locator(".tile").nth(3).click(modifiers=["ControlOrMeta"])
        page.mouse.move(0, 0)
        page.wait_for_function(DRAWN)
        page.wait_for_load_state("networkidle")
        Image.open(io.BytesIO(page.screenshot())).convert("RGB").save(HERE / "preview.jpg", quality=88, optimize=True)


def figures(folder, size):
    cards = [
        {"name": f"Card {n}", "cost": n % 7, "text": f"Draw {n} cards, then **discard** one."} for n in range(size)
    ]
    with opened(one_deck(folder, cards)) as page:
        waits = []
        for edit in range(10):
            time.sleep(1)
            cards[3]["text"] = f"Edit number {edit}."
            source = toml_cards(cards)
            page.evaluate(PAINTED, "main/card-3")
            saved = time.time()
            (folder / "cards.toml").write_text(source)
            waits.append(page.evaluate("painted") - 1000 * saved)
            page.wait_for_function(DRAWN)
        print(f"{size} cards, save to paint: median {median(waits):.0f} ms, slowest {max(waits):.0f} ms")
        if size >= 1000:
            gaps = page.evaluate(SCROLL)
            late = sum(gap > 25 for gap in gaps)
            print(
                f"scrolling: median frame {median(gaps):.1f} ms, {late} of {len(gaps)} late, slowest {max(gaps):.0f} ms"
            )


if __name__ == "__main__":
    for size in (100, 1000):
        with tempfile.TemporaryDirectory() as scratch:
            figures(Path(scratch), size)
