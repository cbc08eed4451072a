"""Fixtures that open the preview in real Chromium, and fail a test whose page logs an error or calls elsewhere."""

import io
import os
import shutil
import time
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    "--no-first-run",
]
PATIENCE_MS = 30_000


def launch(playwright):
    """Playwright's own Chromium, else one on the PATH, else None."""
    names = ("chromium", "chromium-browser", "google-chrome")
    paths = [playwright.chromium.executable_path, *filter(None, map(shutil.which, names))]
    path = next((path for path in paths if Path(path).exists()), None)
    return path and playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def browser():
    """One window for a module. Not for the session, since Playwright's event loop would run on under other tests."""
    with sync_playwright() as playwright:
        if not (chromium := launch(playwright)):
            stop = pytest.fail if os.environ.get("PRINTPLAY_NEEDS_BROWSER") else pytest.skip
            stop("no Chromium: install it, or run `playwright install chromium`")
        expect.set_options(timeout=PATIENCE_MS)
        yield chromium.new_context(
            reduced_motion="reduce", locale="en-GB", permissions=["clipboard-read", "clipboard-write"]
        )
        chromium.close()


class Visit:
    """A page, and all that it requested and complained of."""

    def __init__(self, page, url):
        self.page, self.url, self.requests, self.complaints = page, url, [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", self._logged)

    def _logged(self, message):
        # A save withdraws old pictures, and the browser logs any request for one that was under way.
        withdrawn = "404" in message.text and "?width=" in message.location["url"]
        if message.type in ("error", "warning") and not withdrawn:
            self.complaints.append(message.text)

    def faults(self, excused=()):
        outside = [url for url in self.requests if not url.removeprefix("blob:").startswith(self.url)]
        return outside + [text for text in self.complaints if not any(excuse in text for excuse in excused)]


@pytest.fixture
def visit(browser):
    """Call it with a server and the address's hash. `excused` are parts of console errors that the test provokes."""
    opened = []

    def start(server, settings="", *, width=1200, excused=()):
        page = browser.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.set_viewport_size({"width": width, "height": 720})
        opened.append((Visit(page, server.url), excused))
        page.goto(f"{server.url}#{settings}")
        return page

    yield start
    faults = [fault for each, excused in opened for fault in each.faults(excused)]
    for each, _ in opened:
        each.page.evaluate("localStorage.clear()")
        each.page.close()
    assert faults == [], faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def colour(face, x=0.5, y=0.6):
    """What is on the screen at that fraction of a face's width and height."""
    image = face.locator("img").first
    image.wait_for()
    shot = Image.open(io.BytesIO(face.page.screenshot(clip=image.bounding_box()))).convert("RGB")
    return shot.getpixel((int(shot.width * x), int(shot.height * y)))


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true")


def eventually(read, expected):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while (found := read()) != expected:
        assert time.monotonic() < deadline, f"{found!r} is not {expected!r}"
        time.sleep(0.02)
