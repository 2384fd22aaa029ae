"""The reference, with a fault planted behind a rare condition. Fuzz one with `-x planted:long_table`."""

import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

import pdfgauntlet
from gauntlet_contract.document import Block, Document, Kind

Extractor = Callable[[Path], str]


def _planted(applies: Callable[[Block, int], object]) -> Extractor:
    """Each block for which the condition holds, given its page number, loses its last word or cell."""

    def extract(pdf: Path) -> str:
        document: Document = pdfgauntlet.extract(pdf)
        for page in document.pages:
            page.blocks[:] = [_damaged(block) if applies(block, page.number) else block for block in page.blocks]
        return document.to_markdown()

    return extract


def _damaged(block: Block) -> Block:
    return replace(block, text=block.text.rpartition(" ")[0] or block.text, cells=block.cells[:-1])


def _prose(block: Block) -> str:
    return block.text if block.kind is Kind.PARAGRAPH else ""


def _rows(block: Block) -> int:
    return len({cell.row for cell in block.cells})


def _columns(block: Block) -> int:
    return len({cell.column for cell in block.cells})


def _has_cell(block: Block, pattern: str) -> bool:
    return any(re.search(pattern, cell.text) for cell in block.cells)


FAULTS = {
    "long_table": _planted(lambda block, _: _rows(block) >= 8),
    "one_length_in_17": _planted(lambda block, _: len(_prose(block).split()) % 17 == 5),
    "one_character_count_in_17": _planted(lambda block, _: len(_prose(block)) % 17 == 5),
    "table_of_exactly_13_rows": _planted(lambda block, _: _rows(block) == 13),
    "wide_table": _planted(lambda block, _: _columns(block) >= 10),
    "negative_cell": _planted(lambda block, _: _has_cell(block, r"^-\d")),
    "bracketed_cell_in_a_long_table": _planted(lambda block, _: _has_cell(block, r"^\(\d") and _rows(block) >= 12),
    "greek_cell": _planted(lambda block, _: _has_cell(block, "[α-ω]")),
    "third_page": _planted(lambda block, page: page == 3 and _prose(block)),
    "long_word": _planted(lambda block, _: re.search(r"\w{20}", _prose(block))),
    "cyrillic": _planted(lambda block, _: re.search("[а-я]", _prose(block))),
    "question_in_a_long_paragraph": _planted(lambda block, _: "?" in block.text and len(block.text.split()) > 40),
    "second_seam": _planted(lambda block, _: block.prev and block.next),
    "long_list_item": _planted(lambda block, _: block.kind is Kind.LIST_ITEM and len(block.text.split()) > 15),
}
globals().update(FAULTS)
