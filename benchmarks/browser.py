"""The preview in Chromium, from a save to its painting, and as it scrolls: `python -m benchmarks.browser`."""

import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support import one_deck, toml_cards
from tests.web.browser import launch
from tests.web.client import Preview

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


class NoChromium(Exception):
    def __str__(self):
        return "there is no Chromium; install it, or run `playwright install chromium`"


@contextmanager
def opened(game, height=800):
    """A window on the game's preview, once all that it shows is drawn."""
    with sync_playwright() as playwright:
        if not (chromium := launch(playwright)):
            raise NoChromium
        server = Preview(game)
        try:
            page = chromium.new_page(viewport={"width": 1280, "height": height})
            page.set_default_timeout(120_000)
            page.goto(server.url)
            page.wait_for_function(DRAWN)
            yield page
        finally:
            server.stop()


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
    try:
        for size in (100, 1000):
            with tempfile.TemporaryDirectory() as scratch:
                figures(Path(scratch), size)
    except NoChromium as reason:
        print(f"The browser's figures are skipped: {reason}")
