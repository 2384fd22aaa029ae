"""Where PDFium, a reader that shares no code with pdfminer, finds each glyph."""

import ctypes

import pypdfium2
import pypdfium2.raw as pdfium

HYPHENS = "\u2010\u2011\xad\x02\ufffe"  # the last two are PDFium's own spellings of a hyphen that ends a line


def pdfium_glyphs(pdf):
    """For each page, (character, x, baseline) from the top left corner as displayed. Every hyphen is "-"."""
    return [list(_glyphs(page)) for page in pypdfium2.PdfDocument(pdf)]


def _glyphs(page):
    left, bottom, right, top = page.get_cropbox()
    text, x, y = page.get_textpage(), ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        char = chr(pdfium.FPDFText_GetUnicode(text, index))
        if char.isspace():
            continue
        pdfium.FPDFText_GetCharOrigin(text, index, x, y)
        u, v = x.value, y.value
        shown = {
            0: (u - left, top - v),
            90: (v - bottom, u - left),
            180: (right - u, v - bottom),
            270: (top - v, right - u),
        }
        yield "-" if char in HYPHENS else char, *shown[page.get_rotation()]
