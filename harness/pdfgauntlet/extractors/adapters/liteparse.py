"""LiteParse, in its Markdown mode."""

from pathlib import Path

from liteparse import LiteParse

_PARSER = LiteParse(output_format="markdown", ocr_enabled=False, quiet=True)


def extract(pdf: Path) -> object:
    return _PARSER.parse(str(pdf)).text
