"""The decisions drawn on the page pictures, in one self-contained web page."""

from collections.abc import Sequence
from pathlib import Path

from pdfgauntlet.explain.decisions import PageDecisions, measurement, totals
from pdfgauntlet.pictures import page_picture
from pdfgauntlet.progress import track
from pdfgauntlet.reports.templating import render


def pages_to_html(pages: Sequence[PageDecisions], pdf: Path, *, rules: str, password: str = "") -> str:
    """Only pages with a decision on them are drawn."""
    numbers = [page.number for page in pages if not page.is_empty]
    pictures = {
        number: page_picture(pdf, number, password=password) for number in track(numbers, len(numbers), "Pages")
    }
    return render(
        "explain.html",
        name=pdf.name,
        rules=rules,
        pages=pages,
        pictures=pictures,
        totals=totals(pages),
        measurement=measurement,
    )
