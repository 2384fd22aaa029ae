"""PyMuPDF4LLM, with its layout model."""

from pathlib import Path

import pymupdf4llm


def extract(pdf: Path) -> object:
    return pymupdf4llm.to_markdown(str(pdf), use_ocr=False)
