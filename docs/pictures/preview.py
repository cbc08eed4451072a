"""Pictures the preview of a bundled game. It needs Chromium."""

import io

from PIL import Image
from table import save

from benchmarks.browser import DRAWN, opened
from tests.support import run


def screenshot(name, window):
    window.mouse.move(0, 0)
    window.wait_for_function(DRAWN)
    window.wait_for_load_state("networkidle")
    save(name, Image.open(io.BytesIO(window.screenshot(animations="disabled"))))


def pictures(folder):
    """A game in which one card has just been given too much to say."""
    run("new", folder, "--from", "alchemist-academy")
    spells = folder / "spells.toml"
    longer = "block it, and draw a card for each of its components. " * 6
    with opened(folder) as window:
        spells.write_text(spells.read_text("utf-8").replace("block it. ", longer), "utf-8")
        window.wait_for_selector(".tile .problem")
        window.locator(".tile").nth(3).click(modifiers=["ControlOrMeta"])
        screenshot("preview", window)
