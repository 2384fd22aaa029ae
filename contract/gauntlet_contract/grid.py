"""A table's cells laid out in rows, and written as an HTML table."""

from collections.abc import Sequence
from html import escape

from gauntlet_contract.document import Cell
from gauntlet_contract.escaping import printable


def cells_to_rows(cells: Sequence[Cell]) -> list[list[str]]:
    """The full grid; a spanning cell's text stands in its first slot."""
    width = max((cell.column + cell.colspan for cell in cells), default=0)
    rows = [[""] * width for _ in range(max((cell.row + cell.rowspan for cell in cells), default=0))]
    for cell in cells:
        rows[cell.row][cell.column] = cell.text
    return rows


def has_spans(cells: Sequence[Cell]) -> bool:
    return any(cell.rowspan > 1 or cell.colspan > 1 for cell in cells)


def html_text(text: str) -> str:
    return escape(printable(" ".join(text.split())), quote=False)


def html_rows(cells: Sequence[Cell]) -> str:
    """The `tr` elements of a table, one a line."""
    starts = {(cell.row, cell.column): cell for cell in cells}
    covered = {
        (c.row + down, c.column + across) for c in cells for down in range(c.rowspan) for across in range(c.colspan)
    }
    lines = []
    for row, texts in enumerate(cells_to_rows(cells)):
        tag = "td" if row else "th"
        line = ""
        for column in range(len(texts)):
            if cell := starts.get((row, column)):
                spans = (("rowspan", cell.rowspan), ("colspan", cell.colspan))
                attributes = "".join(f' {name}="{span}"' for name, span in spans if span > 1)
                line += f"<{tag}{attributes}>{html_text(cell.text)}</{tag}>"
            elif (row, column) not in covered:
                line += f"<{tag}></{tag}>"
        lines.append(f"<tr>{line}</tr>")
    return "\n".join(lines)
