"""MarkItDown."""

from pathlib import Path

from markitdown import MarkItDown

_CONVERTER = MarkItDown()


def extract(pdf: Path) -> object:
    return _CONVERTER.convert_local(pdf).markdown
