"""Packs a table's widgets and pictures into the zip that a `.pcio` file is."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import closing

from PIL import Image

from generator.export.framing import Framer, stencil
from generator.export.input import ExportFace
from generator.export.making import make_files
from generator.export.plan import Bitmap, pixels
from generator.units import INCH
from generator.workers import Workers

Widget = Mapping[str, object]

_SCHEMA_VERSION = "8"
_LONGEST = 2000
_LONGEST_CLEAR = 700
_MOST_BYTES = 2_000_000
"""Some versions of VirtualTabletop drop a larger picture without a word. `_LONGEST_CLEAR` keeps a PNG within it."""


class PcioAssets:
    """The pictures that the widgets refer to. They are numbered, so that an address needs no escaping."""

    def __init__(self, dpi: int) -> None:
        self._dpi, self._framer = dpi, Framer()
        self.bitmaps: dict[str, Bitmap] = {}

    def address(self, face: ExportFace, *, shaped: bool = False) -> str:
        """If `shaped`, the picture is clear outside the face's outline."""
        if face.stem not in self.bitmaps:
            dpi = min(self._dpi, (_LONGEST_CLEAR if shaped else _LONGEST) / max(face.size) * INCH)
            name = f"userassets/{len(self.bitmaps) + 1:04}.{'png' if shaped else 'jpg'}"
            self.bitmaps[face.stem] = Bitmap(
                name,
                [self._framer.page(face)],
                pixels(face.size, dpi),
                dpi,
                stencil=stencil(face.size, face.outline) if shaped else None,
            )
        return f"package://{self.bitmaps[face.stem].name}"


def write_archive(widgets: Sequence[Widget], assets: PcioAssets) -> bytes:
    """Entries have no dates, so the same game gives the same bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive, Workers(None) as workers:
        archive.writestr(zipfile.ZipInfo("schemaVersion"), _SCHEMA_VERSION)
        archive.writestr(zipfile.ZipInfo("widgets.json"), json.dumps(widgets), zipfile.ZIP_DEFLATED)
        with closing(make_files(list(assets.bitmaps.values()), workers)) as pictures:
            for name, png in pictures:
                archive.writestr(zipfile.ZipInfo(name), _as_jpeg(png) if name.endswith(".jpg") else png)
    return file.getvalue()


def _as_jpeg(png: bytes) -> bytes:
    with Image.open(io.BytesIO(png)) as picture:
        for quality in (88, 60, 30):
            file = io.BytesIO()
            picture.save(file, "JPEG", quality=quality, subsampling=0 if quality > 60 else 2)
            if file.tell() < _MOST_BYTES:
                break
    return file.getvalue()
