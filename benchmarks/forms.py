"""Types scores into fillable sheets in pdf.js, and checks the totals that it works out.

Run `npm install pdfjs-dist@4` in any folder, then `python -m benchmarks.forms THAT_FOLDER`.
"""

import shutil
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import generator
from generator.importing.sheet_starters import sheet_starters, write_sheet_starter
from tests.web.browser import launch

VIEWER = """<link rel="stylesheet" href="pdfjs/web/pdf_viewer.css">
<div id="box" style="position: absolute; inset: 0; overflow: auto"><div class="pdfViewer"></div></div>
<script type="module">
const pdfjs = globalThis.pdfjsLib = await import("./pdfjs/build/pdf.mjs");
const parts = await import("./pdfjs/web/pdf_viewer.mjs");
pdfjs.GlobalWorkerOptions.workerSrc = "pdfjs/build/pdf.worker.mjs";
const eventBus = new parts.EventBus(), linkService = new parts.PDFLinkService({eventBus});
const sandboxBundleSrc = new URL("pdfjs/build/pdf.sandbox.mjs", location).href;
const scriptingManager = new parts.PDFScriptingManager({eventBus, sandboxBundleSrc});
const viewer = new parts.PDFViewer({container: box, eventBus, linkService, scriptingManager});
scriptingManager.setViewer(viewer);
linkService.setViewer(viewer);
viewer.setDocument(await pdfjs.getDocument(location.search.slice(1)).promise);
window.ready = () => scriptingManager.ready;
</script>"""


def night(row):
    """The field of the first column, which follows two fields for names."""
    return f"text-{3 + 4 * row}"


CASES = {
    "dice-categories": (
        {
            night(row): str(score)
            for row, score in {0: 3, 1: 8, 2: 9, 3: 12, 4: 15, 5: 18, 8: "2,5", 12: 60, 14: 2}.items()
        },
        {night(6): "65", night(7): "30", night(13): "62.5", night(15): "147.5", "text-66": ""},
    ),
    "route-grid": (
        {"text-63": "18", "text-64": "7", "text-65": "-1", "text-67": "4"},
        {"text-68": "20"},
    ),
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def main(installed):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        folder = Path(folder)
        shutil.copytree(Path(installed, "node_modules/pdfjs-dist"), folder / "pdfjs")
        (folder / "index.html").write_text(VIEWER, "utf-8")
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = launch(playwright).new_page(viewport={"width": 1200, "height": 1200})
        for name, (typed, totals) in CASES.items():
            write_sheet_starter(sheet_starters()[name], folder / name)
            generator.build(folder / name, folder / name / "out", generator.Options(paper="a4", fillable=True))
            pdf = next(path for path in (folder / name / "out").glob("*.pdf") if path.stem != "print-guide")
            page.goto(f"http://127.0.0.1:{server.server_port}/?{name}/out/{pdf.name}")
            page.wait_for_function("() => window.ready?.()")
            for field, text in typed.items():
                page.locator(f"[name={field}]").press_sequentially(text, delay=30)
                page.keyboard.press("Tab")
            for field, text in totals.items():
                expect(page.locator(f"[name={field}]")).to_have_value(text)
            print(f"{name}: {len(totals)} totals are right")
        server.shutdown()


if __name__ == "__main__":
    main(sys.argv[1])
