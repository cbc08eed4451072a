"""Writes numbered objects to a PDF file, each as soon as it is made. The only module that touches reportlab."""

import zlib
from typing import BinaryIO

from reportlab.pdfbase import pdfdoc

from generator.export.pdf.objects import Entries, pdf_entries, ref

_EFFORT = 4
"""Of zlib. Its usual 6 takes twice as long, to save a few per cent."""


class PdfFile:
    def __init__(self, output: BinaryIO) -> None:
        self._output = output
        self._document = pdfdoc.PDFDocument(invariant=1)
        self._length = self._count = 0
        self._put(pdfdoc.PDFFile((1, 7)).format(self._document))

    def reserve(self) -> int:
        """A number for an object that others must refer to before it can be written."""
        self._count += 1
        self._document.idToObjectNumberAndVersion[self._count] = self._count, 0
        return self._count

    def write(self, entries: Entries, data: bytes | None = None, *, number: int | None = None) -> int:
        """A dictionary or a stream. `data` is compressed, unless `entries` names the filter that it is already in."""
        number = number or self.reserve()
        if data is not None and "Filter" not in entries:
            entries, data = {**entries, "Filter": "/FlateDecode"}, zlib.compress(data, _EFFORT)
        # Values go in as bytes, since reportlab is slow to write what is nested.
        item = pdfdoc.PDFDictionary({name: text.encode() for name, text in pdf_entries(entries).items()})
        if data is not None:
            self._document.updateSignature(data[-64:])
            item = pdfdoc.PDFStream(item, data)
        self._document.idToOffset[number] = self._length
        self._put(pdfdoc.PDFIndirectObject(number, item).format(self._document))
        return number

    def finish(self, catalog: int, info: int) -> None:
        table, start = pdfdoc.PDFCrossReferenceTable(), self._length
        table.addsection(0, range(1, self._count + 1))
        self._put(table.format(self._document))
        root, about = ref(catalog).encode(), ref(info).encode()
        trailer = pdfdoc.PDFTrailer(start, self._count + 1, Root=root, Info=about, ID=self._document.ID())
        self._put(trailer.format(self._document))

    def _put(self, data: bytes) -> None:
        self._output.write(data)
        self._length += len(data)
