"""pdfminer.six: plain text, with a blank line after each text box."""

from pathlib import Path

from pdfminer.high_level import extract_text


def extract(pdf: Path) -> str:
    return extract_text(pdf)
