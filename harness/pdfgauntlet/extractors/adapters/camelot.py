"""Camelot: tables alone. `auto` chooses a parser for each page; the default one claims only ruled tables."""

from pathlib import Path

import camelot

from gauntlet_contract.document import Block, Document, Kind, Page
from pdfgauntlet.extractors.tables import rows_to_cells


def extract(pdf: Path) -> Document:
    pages: dict[int, list[Block]] = {}
    for index, table in enumerate(camelot.read_pdf(str(pdf), pages="all", flavor="auto")):
        if cells := rows_to_cells(table.data):
            pages.setdefault(int(table.page), []).append(Block(f"t{index}", Kind.TABLE, cells=cells))
    return Document(pages=[Page(number, blocks) for number, blocks in pages.items()])
