"""PDF Oxide."""

from pathlib import Path

from pdf_oxide import PdfDocument


def extract(pdf: Path) -> object:
    return PdfDocument(str(pdf)).to_markdown_all()
