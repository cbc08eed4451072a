"""Writes PDFs in two steps: scenes are painted as operators, in any process, and a file is then made of those."""

from generator.export.pdf.document import PaintedPage, paint_page, stream_pdf, write_pdf
from generator.export.pdf.objects import Objects
from generator.export.pdf.paint import Painter, Placement

__all__ = ["Objects", "PaintedPage", "Painter", "Placement", "paint_page", "stream_pdf", "write_pdf"]
