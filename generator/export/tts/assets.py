"""Collects the export's files, and gives the address at which the simulator will find each."""

import re
from itertools import count
from urllib.parse import quote as escape
from urllib.parse import urlsplit, urlunsplit

from generator.export.framing import Framer
from generator.export.plan import Bitmap, ExportRequest, PlainFile, pixels
from generator.problems import UsageError, quote
from generator.scene import Page
from generator.units import INCH, Size

LONGEST = 4096
"""Pixels a side."""


class TtsAssets:
    def __init__(self, request: ExportRequest) -> None:
        self._dpi = request.dpi
        folder = request.out.resolve().as_uri().rstrip("/") + "/"
        self.base = folder if request.base_url is None else _checked_base_url(request.base_url)
        self.files: dict[str, Bitmap | PlainFile] = {}
        self.framer = Framer()
        self.sheet_numbers = count(1)

    def add(self, file: Bitmap | PlainFile) -> str:
        self.files.setdefault(file.name, file)
        return self.base + escape(file.name)

    def dpi(self, size: Size, across: int = 1) -> float:
        """As asked, or as much as lets `across` faces of this size lie side by side."""
        return min(self._dpi, LONGEST // across / max(size) * INCH)

    def picture(self, stem: str, page: Page) -> str:
        dpi = self.dpi(page.size)
        return self.add(Bitmap(f"{stem}-tts.png", [page], pixels(page.size, dpi), dpi))


def _checked_base_url(url: str) -> str:
    """What is escaped already stays as it is."""
    problem = None
    try:
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna").decode()
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        problem = "is not a web address"
    else:
        if parts.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", host) or not url.isprintable():
            problem = "is not a web address"
        elif "@" in parts.netloc:
            raise UsageError("--base-url holds a user name or password, which every player would see")
        elif parts.query or parts.fragment:
            problem = "has a ? or a #, so file names cannot be added to it"
    if problem:
        raise UsageError(f"--base-url {quote(url)} {problem}; write a folder like https://example.com/my-game/")
    path = escape(re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", parts.path), safe="/%:@+,=~").rstrip("/") + "/"
    return urlunsplit((parts.scheme, (f"[{host}]" if ":" in host else host) + port, path, "", ""))
