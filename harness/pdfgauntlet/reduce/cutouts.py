"""A scan shows its whole page, whatever text is removed from over it. Its stand-in shows only the lines that stay."""

import io
import zlib
from collections.abc import Iterable

import pikepdf
from PIL import Image

from gauntlet_reference.reading.geometry import multiplied, transformed
from gauntlet_reference.tables.regions import grown
from pdfgauntlet.reduce.content import page_matrix
from pdfgauntlet.reduce.survey import Line

NAME = "/CutOuts"
PADDING = 0.12  # font sizes: room for descenders, and for a text layer that is a little off


def add_cutouts(
    pdf: pikepdf.Pdf, page: pikepdf.Page, picture: bytes, size: tuple[float, float], lines: Iterable[Line]
) -> None:
    """Put under the page's content an image that is white, but for these lines of the `picture` of the whole page."""
    width, height = size
    whole = Image.open(io.BytesIO(picture)).convert("L")
    sheet, scale = Image.new("L", whole.size, 255), whole.width / width
    for line in lines:
        box = transformed(grown(line.box, PADDING * line.size), line.to_display)
        left, top, right, bottom = (round(edge * scale) for edge in box)
        sheet.paste(whole.crop((left, top, right, bottom)), (left, top))
    image = pdf.make_stream(
        zlib.compress(sheet.tobytes()),
        Type=pikepdf.Name.XObject,
        Subtype=pikepdf.Name.Image,
        Filter=pikepdf.Name.FlateDecode,
        ColorSpace=pikepdf.Name.DeviceGray,
        BitsPerComponent=8,
        Width=sheet.width,
        Height=sheet.height,
    )
    a, b, c, d, e, f = pikepdf.Matrix(*page_matrix(page, 0)).inverse().shorthand
    placement = pikepdf.Matrix(*multiplied((width, 0, 0, -height, 0, height), (a, b, c, d, e, f)))
    page.add_resource(image, pikepdf.Name.XObject, pikepdf.Name(NAME))
    page.contents_add(b"q %s cm %s Do Q\n" % (placement.encode(), NAME.encode()), prepend=True)
