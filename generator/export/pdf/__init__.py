"""Pages in, one PDF out."""

from generator.export.pdf.document import write_pdf

__all__ = ["write_pdf"]
