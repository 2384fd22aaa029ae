"""Checks that tables, and only tables, come out as tables."""

from collections import defaultdict

from gauntlet_contract.document import Block
from gauntlet_contract.grid import cells_to_rows
from pdfgauntlet.checks.comparison import Comparison, Findings, finding, name, opening, quote
from pdfgauntlet.checks.expected import Expected, Token
from pdfgauntlet.checks.model import Hidden


def no_false_table(comparison: Comparison) -> Findings:
    """No table holds words of a paragraph, heading, list, caption or footnote."""
    taken: defaultdict[str, list[Token]] = defaultdict(list)
    for passage in comparison.text:
        if comparison.vanished(passage):
            yield Hidden.PLACE
        elif passage in comparison.taken_by_tables:
            for token in comparison.in_cells(passage):
                taken[comparison.piece[token].block.id].append(token)
    for tokens in taken.values():
        passage, piece = comparison.owner[tokens[0]], comparison.piece[tokens[0]]
        got = _row_of(piece.block, piece.cell.row if piece.cell else 0)
        yield finding(f"one {name(passage)}: {opening(passage.tokens)}", got, tokens, len(tokens))


def _row_of(table: Block, row: int) -> str:
    rows = cells_to_rows(table.cells)
    return f"a {len(rows)}x{len(rows[0])} table, row {row + 1}: {quote(' | '.join(rows[row]))}"


def no_missed_table(comparison: Comparison) -> Findings:
    """Each table comes out as a table."""
    for table in comparison.tables:
        if comparison.vanished(table):
            yield Hidden.PLACE
        elif table in comparison.missed_tables:
            outside = [token for token in comparison.found[table] if comparison.piece[token].cell is None]
            got = f"running text: {comparison.around(outside[0].at, outside[0].end)}" if outside else "no table"
            yield finding(_describe(table), got, table.tokens)


def _describe(table: Expected) -> str:
    if not table.passage.cells:
        return f"a table that holds {opening(table.tokens)}"
    rows = cells_to_rows(table.passage.cells)
    return f"a {len(rows)}x{len(rows[0])} table, first row: {quote(' | '.join(rows[0]))}"
