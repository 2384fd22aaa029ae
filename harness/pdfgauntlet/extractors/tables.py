"""Laying cells out on a grid, as a browser does."""

from collections.abc import Iterable

from gauntlet_contract.document import MOST_COLUMNS, MOST_ROWS, Cell


class TableBuilder:
    def __init__(self) -> None:
        self._cells: list[Cell] = []
        self._row, self._column = -1, 0
        self._free_from = [0] * MOST_COLUMNS  # for each column, the first row that no span covers

    def start_row(self) -> None:
        self._row, self._column = self._row + 1, 0
        if self._row >= MOST_ROWS:
            raise ValueError(f"a table has more than {MOST_ROWS:,} rows")

    def add(self, text: str, rowspan: int = 1, colspan: int = 1) -> None:
        if self._row < 0:
            self.start_row()
        column = self._column
        while column < MOST_COLUMNS and self._free_from[column] > self._row:
            column += 1
        if column + colspan > MOST_COLUMNS:
            raise ValueError(f"a table has more than {MOST_COLUMNS:,} columns")
        self._free_from[column : column + colspan] = [self._row + rowspan] * colspan
        self._column = column + colspan
        if text:
            self._cells.append(Cell(self._row, column, text, rowspan, colspan))

    def cells(self) -> tuple[Cell, ...]:
        """The filled cells. Empty rows on top go: a pipe table cannot be written without a header row."""
        top = self._cells[0].row if self._cells else 0
        return tuple(
            Cell(cell.row - top, cell.column, cell.text, min(cell.rowspan, self._row + 1 - cell.row), cell.colspan)
            for cell in self._cells
        )


def rows_to_cells(rows: Iterable[Iterable[str | None]]) -> tuple[Cell, ...]:
    table = TableBuilder()
    for row in rows:
        table.start_row()
        for text in row:
            table.add((text or "").strip())
    return table.cells()
