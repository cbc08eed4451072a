"""Names each face and page by what it shows, and draws it from our own PDF when asked."""

import hashlib
import io
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event, Lock
from typing import Literal, NamedTuple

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
_MOST_KEPT, _MOST_REMEMBERED = 4, 50
_LONGEST_WAIT = 0.06
_WIDTHS = (160, 240, 320, 480, 640, 960, 1280, 1920, 2560)
_LONGEST_SIDE = 4096
PDFIUM_LOCK = Lock()
"""pdfium may be used by only one thread at a time."""


class PictureSubject(NamedTuple):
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


def face_subject(face: Face, fingerprints: Fingerprints) -> PictureSubject:
    key = _key(fingerprints.of(face.scene, face.size), "net" if face.net else "face")
    return PictureSubject(key, face.scene, face.size, face, text=transcript(face.scene))


def art_subject(scene: Group, size: Size, fingerprints: Fingerprints) -> PictureSubject:
    return PictureSubject(_key(fingerprints.of(scene, size), "art"), scene, size)


def page_subject(page: Page, fingerprints: Fingerprints, *, low: bool) -> PictureSubject:
    key = _key(fingerprints.of(page.scene, page.size), "low" if low else "page")
    return PictureSubject(key, page.scene, page.size, low=low, text=transcript(page.scene))


def painted_subject(page: PaintedPage, objects: Objects) -> PictureSubject:
    return PictureSubject(_key(str(page.operators), "painted"), Group(()), page.page.size, painted=(page, objects))


def _key(fingerprint: str, treatment: str) -> str:
    # Browsers keep pictures from one run to the next, and so past an upgrade.
    return hashlib.blake2b(f"{VERSION} {fingerprint} {treatment}".encode(), digest_size=10).hexdigest()


class PictureOrder(NamedTuple):
    """A PNG is for the browser to keep. A BMP is for a face that is being edited: painted art takes 30 ms to pack."""

    width: int
    grey: bool = False
    format: Literal["png", "bmp"] = "png"


class PictureDrawer:
    """Keeps only the last few pictures, since the browser has those that it was sent."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, PictureOrder], bytes] = {}
        self._extender, self._count = BleedExtender(BLEED), 0
        """It remembers the bounds of icons and art, which the next picture will usually have too."""
        self._thread = ThreadPoolExecutor(1)
        """Each thread that had drawn a picture would keep the memory that it took."""
        self.listeners: set[Callable[[str, str], object]] = set()
        """Each is given the address of a picture that is out of date, and of the one that is ready to replace it."""
        self.fetched = Event()

    def send_ahead(self, old: PictureSubject, new: PictureSubject, order: PictureOrder) -> None:
        """Waits a moment for a page to fetch it, since whatever the caller does next would slow that down."""

        def announce(drawing: Future[bytes]) -> None:
            for listener in () if drawing.exception() else list(self.listeners):
                listener(old.url(order.grey), new.url(order.grey))

        if self.listeners:
            self.fetched.clear()
            self._thread.submit(self._picture, new, order._replace(format="bmp")).add_done_callback(announce)
            self.fetched.wait(_LONGEST_WAIT)

    def picture(self, subject: PictureSubject, order: PictureOrder) -> bytes:
        """At least as wide as was ordered, within reason."""
        return self._thread.submit(self._picture, subject, order).result()

    def _picture(self, subject: PictureSubject, order: PictureOrder) -> bytes:
        order = order._replace(width=next((each for each in _WIDTHS if each >= order.width), _WIDTHS[-1]))
        if (key := (subject.key, order)) not in self._kept:
            self._count += 1
            if self._count % _MOST_REMEMBERED == 0:
                self._extender = BleedExtender(BLEED)
            with PDFIUM_LOCK:
                self._kept = dict([*self._kept.items(), (key, _drawn(subject, order, self._extender))][-_MOST_KEPT:])
        return self._kept[key]


def _drawn(subject: PictureSubject, order: PictureOrder, extender: BleedExtender) -> bytes:
    pdf, size = _as_pdf(subject, order.grey, extender)
    scale = min(order.width / size.width, _LONGEST_SIDE / size.height)
    pixels = max(round(size.width * scale), 1), max(round(size.height * scale), 1)
    buffer = io.BytesIO()
    rasterise(pdf, 0, pixels).save(buffer, order.format, compress_level=1)
    return buffer.getvalue()


def _as_pdf(subject: PictureSubject, grey: bool, extender: BleedExtender) -> tuple[bytes, Size]:
    if subject.painted:
        with io.BytesIO() as file:
            stream_pdf(file, subject.painted[:1], subject.painted[1], title="")
            return file.getvalue(), subject.size
    scene, size = ImageResampler().sized(subject.scene), subject.size
    if face := subject.face:
        scene = scene if face.net else extender.extended(scene, size, face.outline)
        scene, size = Group((scene,), Matrix.translation(BLEED, BLEED)), Size(*(side + 2 * BLEED for side in size))
    return write_pdf(in_chosen_ink([Page(size, scene)], low=subject.low, grey=grey), title=""), size
