"""A table's rules and shades."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from gauntlet_generators.scene import SAME_AS_ABOVE, SAME_AS_LEFT, Rules, Table
from gauntlet_generators.sheet import Rectangle, Stroke
from gauntlet_generators.typesetting.slabs import rule

HEADER_GREY, BODY_GREY = 0.8, 0.92
DOUBLE_RULE = 2.0  # points between its strokes
CELL_SEAM = 0.4  # points of white on each side of a shaded cell

BOXED = (Rules.GRID, Rules.COLUMNS, Rules.SHADED_CELLS)
"""A frame, and a line between each two columns."""
PARTING_ROWS = (Rules.ROWS, Rules.GRID, Rules.SHADED, Rules.SHADED_CELLS, Rules.OPEN_GRID, Rules.BOXED_BODY)
"""Each row is seen to end."""


class Slots(NamedTuple):
    """Slots, by the rows and columns that they lie in."""

    rows: range
    columns: range


def draw_rules(table: Table, xs: list[float], ys: list[float]) -> list[Stroke | Rectangle]:
    """`xs` and `ys` are the boundaries of the columns and the rows, the outer ones included."""
    last, header, right = len(table.rows), table.header_rows, len(xs) - 1
    rows, columns = range(last), range(right)
    whole, three = Slots(rows, columns), (0, header, last)

    def level(boundaries: Sequence[int], within: range = columns) -> list[Stroke | Rectangle]:
        return [
            rule(xs[first], xs[end], ys[row])
            for row in boundaries
            for first, end in _stretches([c for c in within if row == last or table.rows[row][c] != SAME_AS_ABOVE])
        ]

    def upright(boundaries: Sequence[int], within: range = rows) -> list[Stroke | Rectangle]:
        return [
            Stroke([(xs[column], ys[first]), (xs[column], ys[end])])
            for column in boundaries
            for first, end in _stretches(
                [r for r in within if column == right or table.rows[r][column] != SAME_AS_LEFT]
            )
        ]

    def grid(slots: Slots) -> list[Stroke | Rectangle]:
        return level([*slots.rows, slots.rows.stop], slots.columns) + upright(
            [*slots.columns, slots.columns.stop], slots.rows
        )

    match table.rules:
        case Rules.HEADER:
            return level(three)
        case Rules.UNDER_HEADER:
            return level([header])
        case Rules.HEADER_AND_FOOT:
            return level([header, last])
        case Rules.DOUBLE:
            return level(three) + [rule(0.0, xs[-1], y) for y in (-DOUBLE_RULE, ys[-1] + DOUBLE_RULE)]
        case Rules.SUM:
            return level(three) + level([last - 1], columns[-1:])
        case Rules.ROWS:
            return level(range(last + 1))
        case Rules.FRAME:
            return level(three) + upright([0, right])
        case Rules.COLUMNS:
            return level(three) + upright(range(right + 1))
        case Rules.OPEN_COLUMNS:
            return level(three) + upright(columns[1:])
        case Rules.GRID:
            return grid(whole)
        case Rules.PAIRS:
            return level(range(last + 1)) + upright([0, *columns[1::2], right])
        case Rules.OPEN_GRID:
            return level(rows[1:]) + upright(columns[1:])
        case Rules.BOXED_HEADER:
            return grid(Slots(rows[:header], columns)) + level([last])
        case Rules.BOXED_BODY:
            return grid(Slots(rows[header:], columns))
        case Rules.BOXED_FIGURES:
            return grid(Slots(rows, columns[1:]))
        case Rules.SHADED:
            stripes = list(pairwise([0.0, *ys[max(header, 1) :]]))[::2]
            return [Rectangle((0.0, top, xs[-1], bottom), BODY_GREY if top else HEADER_GREY) for top, bottom in stripes]
        case Rules.SHADED_HEADER:
            return list(_shaded_cells(table, xs, ys, rows[:header], 0.0))
        case Rules.SHADED_CELLS:
            return list(_shaded_cells(table, xs, ys, rows, CELL_SEAM))
    return []


def _stretches(indexes: list[int]) -> Iterator[tuple[int, int]]:
    """The first and the end of each run of consecutive numbers."""
    for _, group in groupby(enumerate(indexes), lambda pair: pair[1] - pair[0]):
        run = [index for _, index in group]
        yield run[0], run[-1] + 1


def extent(table: Table, row: int, column: int) -> Slots:
    """The slots of the cell that starts in this one."""
    below = next(
        (r for r in range(row + 1, len(table.rows)) if table.rows[r][column] != SAME_AS_ABOVE), len(table.rows)
    )
    cells = table.rows[row]
    beyond = next((c for c in range(column + 1, len(cells)) if cells[c] != SAME_AS_LEFT), len(cells))
    return Slots(range(row, below), range(column, beyond))


def _shaded_cells(table: Table, xs: list[float], ys: list[float], rows: range, seam: float) -> Iterator[Rectangle]:
    """As word processors do: the cell, and then each of its lines again."""
    for row in rows:
        grey = HEADER_GREY if row < table.header_rows else BODY_GREY
        for column, text in enumerate(table.rows[row]):
            if text not in (SAME_AS_LEFT, SAME_AS_ABOVE):
                slots, lines = extent(table, row, column), text.count("\n") + 1
                left, right = xs[column] + seam, xs[slots.columns.stop] - seam
                top, bottom = ys[row] + seam, ys[slots.rows.stop] - seam
                yield Rectangle((left, top, right, bottom), grey)
                inset = (right - left) / 10
                for upper, lower in pairwise(top + (bottom - top) * line / lines for line in range(lines + 1)):
                    yield Rectangle((left + inset, upper, right - inset, lower), grey)
