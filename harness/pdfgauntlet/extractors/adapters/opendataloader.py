"""OpenDataLoader PDF, in its local mode. Each call starts Java. Its default table method claims only ruled tables."""

import shutil
from pathlib import Path

import opendataloader_pdf

if not shutil.which("java"):
    raise ImportError("it needs Java 11 or later on PATH")


def extract(pdf: Path) -> bytes:
    opendataloader_pdf.convert(
        str(pdf), output_dir=str(pdf.parent), format="markdown", image_output="off", table_method="cluster", quiet=True
    )
    return pdf.with_suffix(".md").read_bytes()
