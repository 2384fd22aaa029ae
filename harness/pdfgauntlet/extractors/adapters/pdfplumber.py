"""pdfplumber: each page's tables, and the text that none of their cells holds."""

from pathlib import Path
from typing import Any

import pdfplumber

from gauntlet_contract.document import Block, Document, Kind, Page
from pdfgauntlet.extractors.tables import rows_to_cells


def extract(pdf: Path) -> Document:
    with pdfplumber.open(pdf) as opened:
        return Document(pages=[_page(page) for page in opened.pages])


def _page(page: Any) -> Page:
    tables = page.find_tables()
    cells = [cell for table in tables for cell in table.cells]

    def is_outside(item: dict[str, Any]) -> bool:
        x, y = (item["x0"] + item["x1"]) / 2, (item["top"] + item["bottom"]) / 2  # how a table claims its letters
        return not any(left <= x < right and top <= y < bottom for left, top, right, bottom in cells)

    number = page.page_number
    blocks = [Block(f"p{number}", Kind.PARAGRAPH, page.filter(is_outside).extract_text())]
    for index, table in enumerate(tables):
        if filled := rows_to_cells(table.extract()):
            blocks.append(Block(f"p{number}-t{index}", Kind.TABLE, cells=filled))
    page.close()
    return Page(number, blocks)
