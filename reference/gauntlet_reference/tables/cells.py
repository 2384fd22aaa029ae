"""A candidate's bands to a grid of cells, with their spans."""

from itertools import pairwise

from gauntlet_reference.tables.columns import (
    Column,
    Entry,
    TableLine,
    band_to_entries,
    column_borders,
    cut_at_rules,
    measure_columns,
)
from gauntlet_reference.tables.grid import Grid, GridCell
from gauntlet_reference.tables.headers import count_header_lines, header_rows
from gauntlet_reference.tables.phrases import PhraseBand, box_of, is_number, starts_small
from gauntlet_reference.tables.regions import grown
from gauntlet_reference.tables.rows import body_row_starts
from gauntlet_reference.tables.rulings import TOUCH, Ruling, Rulings, between

RULE_REACH = 1.5  # in font sizes: a rule this near the text may be the table's own


def bands_to_grid(bands: list[PhraseBand], rulings: Rulings, is_boxed: bool) -> Grid | None:
    """The cells of a candidate that has two columns or more."""
    box = box_of([phrase for band in bands for phrase in band])
    rulings = rulings.within(grown(box, RULE_REACH * bands[0][0].size))
    bands = cut_at_rules(bands, rulings.upright)
    borders = column_borders(bands, rulings.upright, is_boxed)
    if not borders:
        return None
    columns = measure_columns(bands, borders)
    lines = [band_to_entries(band, borders, columns) for band in bands]
    level = [rule for rule in rulings.level if any(rule.covers(column.centre) for column in columns)]
    rules = [[], *(between(level, a[0].phrase.middle, b[0].phrase.middle) for a, b in pairwise(lines))]
    if is_boxed:
        _span_missing_uprights(lines, borders, rulings.upright)
    header, is_marked = count_header_lines(lines, rules)
    rows = header_rows(lines[:header], rules, columns)
    header_end = len(rows)
    lines, rules = lines[header:], rules[header:]
    starts = body_row_starts(lines, rules, columns, is_boxed)
    body = [_row_cells(lines[a:b], row) for row, (a, b) in enumerate(pairwise([*starts, len(lines)]), len(rows))]
    # In an open table, a rule under a column or two only marks a sum.
    partings = {
        row: rules[start]
        for row, start in enumerate(starts[1:], header_end + 1)
        if is_boxed or 2 * sum(rule.end - rule.start for rule in rules[start]) > box[2] - box[0]
    }
    _span_missing_rules(body, partings, columns)
    rows += body
    long_rules = sum(rule.end - rule.start > (box[2] - box[0]) / 2 for rule in rulings.level)
    return Grid(bands, box, columns, rows, header_end, has_header=is_marked, is_ruled=long_rules > 1)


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


def _span_missing_rules(rows: list[list[GridCell]], rules: dict[int, list[Ruling]], columns: list[Column]) -> None:
    """A cell reaches down wherever the rule under its row stops short of it, unless a new label stands there."""
    homes = {cell: row for row in rows for cell in row}
    slots = {(cell.top, at): cell for row in rows for cell in row for at in range(cell.first, cell.last + 1)}

    def is_open(row: int, cell: GridCell) -> bool:
        x = (columns[cell.first].left + columns[cell.last].right) / 2
        return bool(rules.get(row)) and not any(r.covers(x) for r in rules[row])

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
                    homes[below].remove(below)
                cell.bottom += 1
                slots.update(((cell.bottom, at), cell) for at in range(cell.first, cell.last + 1))
            while is_open(cell.top, cell) and not others(cell.top - 1, cell):
                cell.top -= 1
                slots.update(((cell.top, at), cell) for at in range(cell.first, cell.last + 1))


def _is_rest_of(cell: GridCell, below: GridCell) -> bool:
    last, first = cell.lines[-1], below.lines[0]
    return (
        (cell.first, cell.last) == (below.first, below.last) and not is_number(last.text) and starts_small(first.text)
    )
