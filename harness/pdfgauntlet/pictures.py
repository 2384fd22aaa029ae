"""Pictures of PDF pages, drawn by PDFium. Boxes are in points from the top left of the page as displayed."""

import base64
import io
from bisect import bisect
from collections.abc import Iterable
from pathlib import Path

import pypdfium2
from msgspec import Struct
from PIL import Image, ImageChops, ImageDraw

from gauntlet_contract.document import Box
from gauntlet_contract.errors import InputError

SCALE = 1.5  # pixels a point: 6-point type stays legible
LONGEST_SIDE = 2400  # pixels: a poster is drawn smaller instead of filling memory
MARGIN = 12  # points of paper kept around the ink
MARK_PADDING = 2  # points, so that a mark's outline does not cut through the letters
MARK_COLOUR = (214, 40, 40)
GREYS = (0, 105, 205, 255)  # two bits a pixel: ink, smoothed edges, shading, paper
GREY_LIMITS = (60, 160, 248)  # where each ends; the last is high so that pale shading does not turn into paper


class Picture(Struct, frozen=True):
    """A small image for a web page, and the part of the PDF page that it shows."""

    uri: str
    box: Box


def page_png(pdf: bytes | Path, number: int, *, marks: Iterable[Box] = (), password: str = "") -> bytes:
    """The whole page in colour, with `marks` outlined. Pages count from 1."""
    image, scale = _render(pdf, number, password, grey=False)
    pen = ImageDraw.Draw(image, "RGBA")
    for left, top, right, bottom in marks:
        start = [(min(edges) - MARK_PADDING) * scale for edges in ((left, right), (top, bottom))]
        end = [(max(edges) + MARK_PADDING) * scale for edges in ((left, right), (top, bottom))]
        pen.rectangle([*start, *end], fill=(*MARK_COLOUR, 28), outline=MARK_COLOUR, width=2)
    return _png(image)


def page_picture(pdf: bytes | Path, number: int, *, password: str = "") -> Picture:
    """The inked part of the page in a few greys. Marks go over it, in an SVG whose user units are points."""
    image, scale = _render(pdf, number, password, grey=True)
    left, top, right, bottom = ImageChops.invert(image).getbbox() or (0, 0, *image.size)
    margin = round(MARGIN * scale)
    left, top = max(left - margin, 0), max(top - margin, 0)
    right, bottom = min(right + margin, image.width), min(bottom + margin, image.height)
    small = image.crop((left, top, right, bottom)).point([bisect(GREY_LIMITS, value) for value in range(256)])
    small.putpalette([grey for grey in GREYS for _ in "RGB"])
    uri = "data:image/png;base64," + base64.b64encode(_png(small)).decode()
    return Picture(uri, (left / scale, top / scale, right / scale, bottom / scale))


def _render(pdf: bytes | Path, number: int, password: str, *, grey: bool) -> tuple[Image.Image, float]:
    try:
        with pypdfium2.PdfDocument(pdf, password=password or None) as document:
            page = document[number - 1]
            scale = min(SCALE, LONGEST_SIDE / max(page.get_size()))
            return page.render(scale=scale, grayscale=grey).to_pil().convert("L" if grey else "RGB"), scale
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{pdf if isinstance(pdf, Path) else 'PDF'}: cannot draw page {number}: {error}") from error


def _png(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=4)  # higher levels take twice as long and save a few percent
    return stream.getvalue()
