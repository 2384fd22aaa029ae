"""Form fields and typed-in notes, whose text is on the page although it is not in the page's content."""

from collections.abc import Iterator

from pdfminer.pdftypes import PDFStream

from gauntlet_reference.reading.geometry import Matrix, transformed
from gauntlet_reference.reading.objects import (
    Dictionary,
    as_box,
    as_dictionary,
    as_list,
    as_matrix,
    as_name,
    as_number,
    resolved,
)

_NOT_SHOWN = 1 << 1 | 1 << 5  # the flags Hidden and NoView


def appearances(page: Dictionary) -> Iterator[tuple[PDFStream, Matrix]]:
    """Each one's form, and the matrix that fits it into its rectangle."""
    for annotation in map(as_dictionary, as_list(page.get("Annots"))):
        hidden = int(as_number(annotation.get("F"))) & _NOT_SHOWN
        if hidden or as_name(annotation.get("Subtype")) not in ("Widget", "FreeText"):
            continue
        form = resolved(as_dictionary(annotation.get("AP")).get("N"))
        if isinstance(form, dict):  # a check box has a form for each state
            form = resolved(form.get(as_name(annotation.get("AS"))))
        if not isinstance(form, PDFStream):
            continue
        own, place = as_box(form.get("BBox")), as_box(annotation.get("Rect"))
        x0, y0, x1, y1 = transformed(own or (0, 0, 0, 0), as_matrix(form.get("Matrix")))
        if place and x0 < x1 and y0 < y1:
            across, up = (place[2] - place[0]) / (x1 - x0), (place[3] - place[1]) / (y1 - y0)
            yield form, (across, 0.0, 0.0, up, place[0] - x0 * across, place[1] - y0 * up)
