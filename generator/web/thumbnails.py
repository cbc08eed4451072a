"""Names each face and page by what it shows, and draws it as a PNG from our own PDF when asked."""

import hashlib
import io
from collections import OrderedDict
from threading import Lock
from typing import NamedTuple

from generator.bleed import BleedExtender
from generator.composing.printouts import in_chosen_ink
from generator.export.pdf import Objects, PaintedPage, stream_pdf, write_pdf
from generator.export.raster import rasterise
from generator.export.transcript import transcript
from generator.faces import Face
from generator.images.resampler import ImageResampler
from generator.scene import Group, Matrix, Page
from generator.scene.fingerprint import Fingerprints
from generator.units import Size
from generator.version import VERSION

BLEED = 3
WIDTHS = (160, 240, 320, 480, 640, 960, 1280, 1920, 2560)
_LONGEST_SIDE = 4096
_KEPT_BYTES = 48_000_000
PDFIUM_LOCK = Lock()
"""pdfium may be used by only one thread at a time."""


class Subject(NamedTuple):
    """Something to draw. Subjects with one `key` look the same. A page has no `face`."""

    key: str
    scene: Group
    size: Size
    face: Face | None = None
    low: bool = False
    """Whether it has yet to be made low in ink."""
    painted: tuple[PaintedPage, Objects] | None = None
    """For a page of a build, which has no scene."""

    text: str = ""
    """The words printed on it."""

    def url(self, grey: bool) -> str:
        return f"/pictures/{'grey' if grey else 'colour'}/{self.key}.png"


def face_subject(face: Face, fingerprints: Fingerprints) -> Subject:
    key = _key(fingerprints.of(face.scene, face.size), "net" if face.net else "face")
    return Subject(key, face.scene, face.size, face, text=transcript(face.scene))


def art_subject(scene: Group, size: Size, fingerprints: Fingerprints) -> Subject:
    return Subject(_key(fingerprints.of(scene, size), "art"), scene, size)


def page_subject(page: Page, fingerprints: Fingerprints, *, low: bool) -> Subject:
    key = _key(fingerprints.of(page.scene, page.size), "low" if low else "page")
    return Subject(key, page.scene, page.size, low=low, text=transcript(page.scene))


def painted_subject(page: PaintedPage, objects: Objects) -> Subject:
    return Subject(_key(str(page.operators), "painted"), Group(()), page.page.size, painted=(page, objects))


def _key(fingerprint: str, treatment: str) -> str:
    # Browsers keep pictures from one run to the next, and so past an upgrade.
    return hashlib.blake2b(f"{VERSION} {fingerprint} {treatment}".encode(), digest_size=10).hexdigest()


class ThumbnailCache:
    """Keeps the pictures that were asked for last."""

    def __init__(self, most_bytes: int = _KEPT_BYTES) -> None:
        self._kept: OrderedDict[tuple[str, int, bool], bytes] = OrderedDict()
        self._room = most_bytes

    def png(self, subject: Subject, width: int, *, grey: bool) -> bytes:
        """At least `width` pixels wide, within reason."""
        width = next((each for each in WIDTHS if each >= width), WIDTHS[-1])
        key = subject.key, width, grey
        with PDFIUM_LOCK:
            if key not in self._kept:
                self._kept[key] = _png(subject, width, grey)
                self._room -= len(self._kept[key])
            self._kept.move_to_end(key)
            png = self._kept[key]
            while self._room < 0:
                self._room += len(self._kept.popitem(last=False)[1])
        return png


def _png(subject: Subject, width: int, grey: bool) -> bytes:
    pdf, size = _as_pdf(subject, grey)
    scale = min(width / size.width, _LONGEST_SIDE / size.height)
    pixels = max(round(size.width * scale), 1), max(round(size.height * scale), 1)
    buffer = io.BytesIO()
    rasterise(pdf, 0, pixels).save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def _as_pdf(subject: Subject, grey: bool) -> tuple[bytes, Size]:
    if subject.painted:
        stream_pdf(file := io.BytesIO(), subject.painted[:1], subject.painted[1], title="")
        return file.getvalue(), subject.size
    scene, size = ImageResampler().sized(subject.scene), subject.size
    if face := subject.face:
        scene = scene if face.net else BleedExtender(BLEED).extended(scene, size, face.outline)
        scene, size = Group((scene,), Matrix.translation(BLEED, BLEED)), Size(*(side + 2 * BLEED for side in size))
    return write_pdf(in_chosen_ink([Page(size, scene)], low=subject.low, grey=grey), title=""), size
