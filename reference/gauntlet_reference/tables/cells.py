"""A candidate's bands to a grid of cells, with their spans."""

from bisect import bisect_left
from itertools import pairwise

from msgspec import Struct

from gauntlet_contract.document import Box, Cell
from gauntlet_reference.tables.columns import (
    Column,
    Entry,
    band_to_entries,
    column_borders,
    cut_at_rules,
    measure_columns,
)
from gauntlet_reference.tables.phrases import Phrase, PhraseBand, box_of, is_number, starts_small
from gauntlet_reference.tables.rows import TableLine, count_header_lines, row_starts
from gauntlet_reference.tables.rulings import TOUCH, Ruling, Rulings, between


class GridCell(Struct, eq=False):
    """`lines` of text that cover rows `top` to `bottom` and columns `first` to `last`."""

    lines: list[Phrase]
    top: int
    bottom: int
    first: int
    last: int

    @property
    def text(self) -> str:
        return "\n".join([line.text for line in self.lines])

    def to_cell(self) -> Cell:
        x0, top, x1, bottom = box_of(self.lines)
        box = round(x0, 2), round(top, 2), round(x1, 2), round(bottom, 2)
        return Cell(self.top, self.first, self.text, self.bottom - self.top + 1, self.last - self.first + 1, box)


class Grid(Struct):
    """A table candidate."""

    bands: list[PhraseBand]
    box: Box
    columns: list[Column]
    rows: list[list[GridCell]]  # each cell stands in the row where it starts
    has_header: bool  # marked by a rule or by bold type
    is_ruled: bool

    def to_cells(self) -> tuple[Cell, ...]:
        cells = (cell.to_cell() for row in self.rows for cell in row)
        return tuple(sorted(cells, key=lambda cell: (cell.row, cell.column)))

    def column_cells(self) -> list[list[GridCell]]:
        """For each column, the cells that lie in it alone."""
        columns: list[list[GridCell]] = [[] for _ in self.columns]
        for row in self.rows:
            for cell in row:
                if cell.first == cell.last:
                    columns[cell.first].append(cell)
        return columns


def bands_to_grid(bands: list[PhraseBand], rulings: Rulings, is_network: bool) -> Grid | None:
    """The cells of a candidate that has two columns or more."""
    bands = cut_at_rules(bands, rulings.upright)
    borders = column_borders(bands, rulings.upright, is_network)
    if not borders:
        return None
    columns = measure_columns(bands, borders)
    lines = [band_to_entries(band, borders, columns) for band in bands]
    rules = [[], *(_rules_between(above, below, rulings.level) for above, below in pairwise(lines))]
    if is_network:
        _span_missing_uprights(lines, borders, rulings.upright)
    header = count_header_lines(lines, rules)
    for index in range(header - 1):
        lines[index] = _over_repeated_headings(lines[index], lines[index + 1])
        lines[index] = [_over_its_rule(entry, lines[index], rules[index + 1], columns) for entry in lines[index]]
    starts = row_starts(lines, rules, columns, header)
    rows = [_row_cells(lines[a:b], index) for index, (a, b) in enumerate(pairwise([*starts, len(lines)]))]
    down_to = len(rows) if is_network else bisect_left(starts, header)
    _span_missing_rules(rows[:down_to], [rules[start] for start in starts], columns, is_network)
    box = box_of([phrase for band in bands for phrase in band])
    long_rules = sum(rule.end - rule.start > (box[2] - box[0]) / 2 for rule in rulings.level)
    return Grid(bands, box, columns, rows, has_header=header > 0, is_ruled=long_rules > 1)


def _rules_between(above: TableLine, below: TableLine, level: list[Ruling]) -> list[Ruling]:
    """The rules that part two lines. An underline, which starts and ends within a phrase, parts nothing."""
    return [
        rule
        for rule in between(level, above[0].phrase.middle, below[0].phrase.middle)
        if not any(_underlines(rule, entry.phrase) for entry in above)
    ]


def _underlines(rule: Ruling, phrase: Phrase) -> bool:
    return (
        rule.at < phrase.baseline + phrase.size / 4 and phrase.x0 - TOUCH < rule.start and rule.end < phrase.x1 + TOUCH
    )


def _over_repeated_headings(line: TableLine, below: TableLine) -> TableLine:
    """Where the same few headings recur below, each heading above spans one round of them."""
    stub = [entry for entry in line if not entry.first]
    groups = line[len(stub) :]
    if len({group.phrase.text for group in groups}) < 2:
        return line
    for width in range(len(below) // len(groups), 1, -1):
        rounds = [below[start : start + width] for start in range(len(below) - width * len(groups), len(below), width)]
        spans = [Entry(group.phrase, one[0].first, one[-1].last) for group, one in zip(groups, rounds, strict=True)]
        is_over = all(span.first <= g.first and g.last <= span.last for g, span in zip(groups, spans, strict=True))
        if is_over and spans[0].first and len({tuple(entry.phrase.text for entry in one) for one in rounds}) == 1:
            return stub + spans
    return line


def _over_its_rule(entry: Entry, line: TableLine, rules: list[Ruling], columns: list[Column]) -> Entry:
    """A heading spans the columns of the short rule that it alone stands over."""
    for rule in rules:
        if [other for other in line if rule.covers(other.phrase.centre)] == [entry]:
            under = [index for index, column in enumerate(columns) if rule.covers((column.left + column.right) / 2)]
            if under and not any(
                other.first <= under[-1] and under[0] <= other.last for other in line if other != entry
            ):
                return Entry(entry.phrase, min(entry.first, under[0]), max(entry.last, under[-1]))
    return entry


def _row_cells(lines: list[TableLine], row: int) -> list[GridCell]:
    cells: list[GridCell] = []
    for phrase, first, last in sorted((entry for line in lines for entry in line), key=lambda entry: entry.first):
        if cells and first <= cells[-1].last:
            cells[-1].lines.append(phrase)
            cells[-1].last = max(cells[-1].last, last)
        else:
            cells.append(GridCell([phrase], row, row, first, last))
    if len(lines) > 1:
        for cell in cells:
            cell.lines.sort(key=lambda line: line.baseline)
    return cells


def _span_missing_uprights(lines: list[TableLine], borders: list[float], uprights: list[Ruling]) -> None:
    """Where a border's rule is left out, as an exception, a lone text spans the columns."""
    drawn = [between(uprights, border - TOUCH, border + TOUCH) for border in borders]
    gaps = [
        {i for i, line in enumerate(lines) if not any(r.covers(line[0].phrase.middle) for r in rules)}
        for rules in drawn
    ]
    for missing in gaps:
        if 2 * len(missing) > len(lines):
            missing.clear()
    for index in set().union(*gaps):
        line = lines[index]
        for at, (phrase, first, last) in enumerate(line):
            while first and index in gaps[first - 1]:
                first -= 1
            while last < len(borders) and index in gaps[last]:
                last += 1
            if sum(first <= entry.last and entry.first <= last for entry in line) == 1:
                line[at] = Entry(phrase, first, last)


def _span_missing_rules(
    rows: list[list[GridCell]], rules: list[list[Ruling]], columns: list[Column], is_network: bool
) -> None:
    """A cell reaches down wherever the rule under its row stops short of it, unless a new label stands there."""
    slots = {(cell.top, at): cell for row in rows for cell in row for at in range(cell.first, cell.last + 1)}

    def is_open(row: int, cell: GridCell) -> bool:
        x = (columns[cell.first].left + columns[cell.last].right) / 2
        return 0 < row < len(rows) and bool(rules[row] or not is_network) and not any(r.covers(x) for r in rules[row])

    def others(row: int, cell: GridCell) -> set[GridCell]:
        return {slots[row, at] for at in range(cell.first, cell.last + 1) if (row, at) in slots}

    for row in rows:
        for cell in row:
            while is_open(cell.bottom + 1, cell):
                if found := others(cell.bottom + 1, cell):
                    below = found.pop()
                    if found or not _is_rest_of(cell, below):
                        break
                    cell.lines += below.lines
                    rows[below.top].remove(below)
                cell.bottom += 1
                slots.update(((cell.bottom, at), cell) for at in range(cell.first, cell.last + 1))
            while is_open(cell.top, cell) and not others(cell.top - 1, cell):
                cell.top -= 1
                slots.update(((cell.top, at), cell) for at in range(cell.first, cell.last + 1))


def _is_rest_of(cell: GridCell, below: GridCell) -> bool:
    last, first = cell.lines[-1], below.lines[0]
    if (cell.first, cell.last) != (below.first, below.last) or (is_number(last.text) and is_number(first.text)):
        return False
    return cell.top == 0 or starts_small(first.text)
