"""Draws a page of our own PDF as pixels, so that every picture shows exactly what prints."""

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image


def rasterise(pdf: bytes, page: int, pixels: tuple[int, int], *, clear: bool = False) -> Image.Image:
    """The page stretched to exactly `pixels`: RGB on white, or RGBA if `clear`. pdfium allows one thread only."""
    document = pdfium.PdfDocument(pdf)
    try:
        bitmap = pdfium.PdfBitmap.new_native(*pixels, raw.FPDFBitmap_BGRA if clear else raw.FPDFBitmap_BGRx)
        bitmap.fill_rect((255, 255, 255, 0 if clear else 255), 0, 0, *pixels)
        raw.FPDF_RenderPageBitmap(bitmap, document[page], 0, 0, *pixels, 0, raw.FPDF_ANNOT)
        picture: Image.Image = bitmap.to_pil()
        return picture.convert("RGBA" if clear else "RGB")
    finally:
        document.close()
