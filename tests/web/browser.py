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
        self._listeners = {
            "request": lambda request: self.requests.append(request.url),
            "pageerror": lambda error: self.complaints.append(str(error)),
            "console": lambda message: self._logged(message),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def end(self):
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        self.page.unroute_all()
        # The page remembers things as it is left, so they are cleared after its own listener has run.
        self.page.evaluate("addEventListener('pagehide', () => { localStorage.clear(); sessionStorage.clear() })")
        # An empty page of the same site, since another site would cost a new process.
        empty = {"body": "<link rel=icon href=data:,>", "headers": {"Cross-Origin-Opener-Policy": "same-origin"}}
        self.page.route("**/empty", lambda route: route.fulfill(content_type="text/html", **empty), times=1)
        self.page.goto(f"{self.url}empty")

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
    """Call it with a server and the address's hash. `excused` are parts of console errors that the test provokes.

    Each call in a test gets a window of its own. Windows are dear, so later tests use the first again.
    """
    opened = []

    def start(server, settings="", *, width=1200, excused=()):
        page = browser.pages[0] if browser.pages and not opened else browser.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.set_viewport_size({"width": width, "height": 720})
        opened.append((Visit(page, server.url), excused))
        page.goto(f"{server.url}#{settings}")
        return page

    yield start
    faults = [fault for each, excused in opened for fault in each.faults(excused)]
    for each, _ in opened[:1]:
        each.end()
    for each, _ in opened[1:]:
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
