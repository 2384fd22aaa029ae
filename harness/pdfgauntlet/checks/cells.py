"""The check that a table's cells keep their rows and columns."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from gauntlet_contract.document import Block, Cell
from gauntlet_contract.grid import cells_to_rows
from pdfgauntlet.checks.comparison import Comparison, Findings, quote
from pdfgauntlet.checks.expected import Expected, Token
from pdfgauntlet.checks.folding import SOLID, fold
from pdfgauntlet.checks.model import Capability, Finding, Hidden


class _Fault(NamedTuple):
    what: str  # completes "the cell ..."
    cell: Cell
    row: int | None  # the output's row that shows it


def table_cells(comparison: Comparison) -> Findings:
    """Each cell comes out whole and by itself, in its row and under its heading."""
    for table in comparison.tables:
        if not table.passage.cells:
            continue
        if table in comparison.missed_tables:
            yield Hidden.PLACE
            continue
        if Capability.TEXT in comparison.capabilities and not all(token.found for token in table.required):
            yield Hidden.PLACE
        pieces = [comparison.piece[token] for token in comparison.in_cells(table)]
        main = Counter(piece.block.id for piece in pieces).most_common(1)[0][0]
        block = next(piece.block for piece in pieces if piece.block.id == main)
        faults: defaultdict[str, list[_Fault]] = defaultdict(list)
        for fault in _faults(comparison, table, block):
            faults[fault.what].append(fault)
        for alike in faults.values():
            yield _finding(table, block, alike)


def _finding(table: Expected, block: Block, faults: list[_Fault]) -> Finding:
    what, cell, row = faults[0]
    expected = f"the row {quote(' | '.join(cells_to_rows(table.passage.cells)[cell.row]), 120)}"
    shown = "" if row is None else f": {quote(' | '.join(cells_to_rows(block.cells)[row]), 120)}"
    more = f", and {len(faults) - 1} more like it" if len(faults) > 1 else ""
    boxes = tuple(fault.cell.box for fault in faults if fault.cell.box)
    return Finding(expected, f"the cell {quote(cell.text)} {what}{shown}{more}", table.passage.page, boxes, len(faults))


def _faults(comparison: Comparison, table: Expected, block: Block) -> Iterator[_Fault]:
    homes: dict[Cell, Cell] = {}  # each true cell that came out whole, and the cell that holds it
    for cell, group in groupby(table.required, lambda token: token.cell):
        tokens = _without_currency(list(group))
        pieces = [comparison.piece[token] for token in tokens if token.found]
        if cell is None:
            continue
        if len(pieces) < len(tokens) and Capability.TEXT not in comparison.capabilities:
            yield _Fault("is missing or misspelt", cell, None)
        elif any(piece.block is not block for piece in pieces):
            yield _Fault("is outside the table", cell, None)
        elif pieces and (home := pieces[0].cell):
            if any(piece.cell is not home for piece in pieces):
                yield _Fault("is split", cell, home.row)
            elif any(a.at > b.at for a, b in pairwise(token for token in tokens if token.found)):
                yield _Fault("has its words out of order", cell, home.row)
            else:
                homes[cell] = home
    yield from _misplaced(table, block, homes)


def _without_currency(tokens: list[Token]) -> list[Token]:
    """A currency sign that is set apart from its amount may have a cell of its own."""
    return [token for token in tokens if any(unicodedata.category(c) != "Sc" for c in token.text)] or tokens


def _misplaced(table: Expected, block: Block, homes: dict[Cell, Cell]) -> Iterator[_Fault]:
    # Pipe tables have one header row, so a header of several rows may be folded into it.
    header_end = _header_end(table.passage.cells)
    tenants: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for cell, home in homes.items():
        tenants[home].append(cell)
    fused = {
        cell
        for cells in tenants.values()
        if len({c.row for c in cells}) < len(cells) or (len(cells) > 1 and cells[-1].row >= header_end)
        for cell in cells
    }
    yield from (_Fault("is fused with another", cell, home.row) for cell, home in homes.items() if cell in fused)
    apart = {cell: home for cell, home in homes.items() if cell not in fused}
    body = {cell: home for cell, home in apart.items() if header_end == 1 or cell.row >= header_end}
    rows = _Axis(body, lambda cell: range(cell.row, cell.row + cell.rowspan))
    columns = _Axis(apart, lambda cell: range(cell.column, cell.column + cell.colspan))
    first_body_row = min(rows.places.values(), default=None)
    for cell, home in apart.items():
        if not (rows.holds(cell, home) if cell in body else first_body_row is None or home.row < first_body_row):
            yield _Fault("is in the wrong row", cell, home.row)
        elif not columns.holds(cell, home):
            yield _Fault("is in the wrong column", cell, home.row)
    texts = {(cell.row, cell.column): fold(cell.text) for cell in block.cells}
    for cell in table.passage.cells:  # a lone dash has no token to be found by
        row, column = rows.places.get(cell.row), columns.places.get(cell.column)
        is_dash = cell.text.strip() and not SOLID.search(fold(cell.text))
        if is_dash and not fused and row is not None and column is not None and "-" not in texts.get((row, column), ""):
            yield _Fault("is missing or misspelt", cell, row)


def _header_end(cells: tuple[Cell, ...]) -> int:
    """The first row below the header: a heading that spans columns has more headings under it."""
    spanning = {cell.row for cell in cells if cell.colspan > 1}
    end = 1
    while end - 1 in spanning:
        end += 1
    return end


class _Axis:
    """Where the true rows, or columns, are in the output. Empty ones that the output adds make no difference."""

    def __init__(self, homes: dict[Cell, Cell], extent: Callable[[Cell], range]) -> None:
        self.extent = extent
        votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for cell, home in homes.items():
            if len(extent(cell)) == 1:
                votes[extent(cell).start].update(extent(home))
        self.places = {index: votes[index].most_common(1)[0][0] for index in sorted(votes)}
        self.unordered = {b for (_, x), (b, y) in pairwise(self.places.items()) if x >= y}

    def holds(self, cell: Cell, home: Cell) -> bool:
        true, got = self.extent(cell), self.extent(home)
        if len(true) == 1:
            return self.places[true.start] in got and true.start not in self.unordered
        after = max((place for index, place in self.places.items() if index < true.start), default=-1)
        before = min((place for index, place in self.places.items() if index >= true.stop), default=got.stop)
        return after < got.start and got.stop <= before  # any cell of a span may hold its text
