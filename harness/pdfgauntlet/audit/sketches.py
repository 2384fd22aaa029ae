"""A table in a few lines of text."""

from collections.abc import Sequence
from textwrap import shorten

from gauntlet_contract.document import Cell
from gauntlet_contract.grid import cells_to_rows

ROWS_SHOWN = 3
ROW_LENGTH = 110  # characters


def sketch(cells: Sequence[Cell], row: int = 0) -> str:
    """Its size, and a few rows from this one on."""
    rows = cells_to_rows(cells)
    first = max(min(row, len(rows) - ROWS_SHOWN), 0)
    shown = [f"| {' | '.join(texts)} |"[: 2 * ROW_LENGTH] for texts in rows[first : first + ROWS_SHOWN]]
    title = f"a {len(rows)}x{len(rows[0])} table" + (f", from row {first + 1}:" if first else ":")
    return "\n".join([title, *(shorten(line, ROW_LENGTH, placeholder=" ...") for line in shown)])
