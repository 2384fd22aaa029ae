"""pdf-inspector. It gives no Markdown for a file that it takes for a scan."""

from pathlib import Path

import pdf_inspector


def extract(pdf: Path) -> object:
    return pdf_inspector.process_pdf(str(pdf)).markdown or ""
