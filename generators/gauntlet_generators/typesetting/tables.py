"""A table to one slab: cells measured, columns sized, rules drawn."""

import re
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from gauntlet_contract.document import Box, Cell, Kind
from gauntlet_generators.fonts import space_width, text_width
from gauntlet_generators.scene import SAME_AS_ABOVE, SAME_AS_LEFT, Align, Marks, Rules, Table
from gauntlet_generators.sheet import Font, Rectangle, Run, Stroke
from gauntlet_generators.typesetting.slabs import (
    Draft,
    Slab,
    anchor,
    baseline_in,
    natural_width,
    require,
    right_end,
    rule,
    run_box,
    set_label,
)
from gauntlet_generators.typesetting.table_rules import BOXED, PARTING_ROWS, draw_rules, extent

LEADING = 1.15
CLEAR_GAP = 0.8  # font sizes between cells that no reader takes for a word space
TIGHT_GAP = 0.3  # one cell of a column may come this close to the next, since the other rows show the boundary
WRAPPED_ROW_GAP = 0.5  # without rules, this much space between rows tells a wrapped cell from two rows
WIDEST_ROW_GAP = 2.5  # font sizes between rows that no rule parts
FEWEST_DOTS = 5
PALE = 0.88  # a grey
_FRACTION = re.compile(r"(?<=\d)(\.\d+)?\D*$")


class _Slot(Struct):
    row: int
    column: int
    rowspan: int
    colspan: int
    text: str
    font: Font
    align: Align
    width: float = 0.0
    overhang: float = 0.0  # in a decimal column, the width of what follows the units


class _Grid(Struct):
    lefts: list[float]  # of each column's text
    rights: list[float]
    xs: list[float]  # the boundaries between columns, and the outer edges
    ys: list[float]
    overhangs: list[float]


def set_table(table: Table, font: Font, width: float) -> tuple[list[Slab], list[Draft]]:
    slots = _slots(table, font)
    filled = [slot for slot in slots if slot.text.strip()]
    _require_a_table(table, filled)
    grid = _measure(table, filled, font)
    if table.stretched:
        more = max(width - grid.xs[-1], 0.0) / (len(grid.lefts) - 1) / font.size
        grid = _measure(replace(table, gaps=tuple(gap + more for gap in table.gaps)), filled, font)
    require(grid.xs[-1] <= width + 0.01, "a table is wider than its column")
    space = table.space * font.size
    slab = Slab(grid.ys[-1], drawings=_rules(table, slots, grid), before=space, after=space)
    if table.marks is Marks.DIAGONAL:
        slab.drawings.insert(0, Stroke([(0.0, grid.ys[-1]), (grid.xs[-1], 0.0)], 6.0, PALE))
    cells = []
    for slot in filled:
        runs = _set_cell(slot, grid, table)
        slab.runs += runs
        if not slot.column and slot.row >= table.header_rows:
            _mark_label(slab, slot, runs, table, grid)
        text = " ".join(slot.text.split())
        cells.append(Cell(slot.row, slot.column, text, slot.rowspan, slot.colspan, _around(runs)))
    _require_gaps(table, cells, font)
    return [slab], [Draft(Kind.TABLE, cells=[(cell, slab) for cell in cells])]


def table_width(table: Table, font: Font) -> float:
    return _measure(table, [slot for slot in _slots(table, font) if slot.text.strip()], font).xs[-1]


def _slots(table: Table, font: Font) -> list[_Slot]:
    rows = table.rows
    require(len(rows) >= 2 and len(rows[0]) >= 2, "a table needs two rows and two columns")
    require(all(len(row) == len(rows[0]) for row in rows), "a table's rows differ in length")
    header_font = replace(font, bold=table.bold_header)
    aligns = table.aligns + (Align.LEFT,) * len(rows[0])
    slots = []
    for r, row in enumerate(rows):
        header = r < table.header_rows
        for c, text in enumerate(row):
            if text in (SAME_AS_LEFT, SAME_AS_ABOVE):
                continue
            rowspan, colspan = map(len, extent(table, r, c))
            align = (Align.CENTRE if header else Align.LEFT) if colspan > 1 else aligns[c]
            slot = _Slot(r, c, rowspan, colspan, text, header_font if header else font, align)
            _measure_slot(slot, header)
            slots.append(slot)
    require(sum(s.rowspan * s.colspan for s in slots) == len(rows) * len(rows[0]), "a table's spans do not tile it")
    return slots


def _measure_slot(slot: _Slot, header: bool) -> None:
    slot.width = _indent(slot) + max(natural_width(line.split(), slot.font) for line in slot.text.split("\n"))
    if slot.align is Align.DECIMAL:
        if not header and (fraction := _FRACTION.search(slot.text)):
            slot.overhang = text_width(fraction[0], slot.font)
        else:
            slot.align = Align.RIGHT


def _indent(slot: _Slot) -> float:
    return (len(slot.text) - len(slot.text.lstrip(" "))) * slot.font.size / 2


def _measure(table: Table, filled: list[_Slot], font: Font) -> _Grid:
    count = len(table.rows[0])
    gaps = [table.gaps[min(column, len(table.gaps) - 1)] * font.size for column in range(count - 1)]
    overhangs, widths, lines = [0.0] * count, [0.0] * count, [1] * len(table.rows)
    for slot in filled:
        overhangs[slot.column] = max(overhangs[slot.column], slot.overhang)
    for slot in sorted(filled, key=lambda slot: slot.rowspan):
        lines[slot.row] += max(slot.text.count("\n") + 1 - sum(lines[slot.row : slot.row + slot.rowspan]), 0)
    for slot in sorted(filled, key=lambda slot: slot.colspan):
        first, end = slot.column, slot.column + slot.colspan
        needed = slot.width + (overhangs[first] - slot.overhang if slot.align is Align.DECIMAL else 0.0)
        lacking = needed - sum(widths[first:end]) - sum(gaps[first : end - 1])
        if lacking > 0:
            widths[first:end] = [width + lacking / slot.colspan for width in widths[first:end]]
    pad = 0.0 if table.rules is Rules.NONE else font.size / 2
    lefts = list(accumulate((width + gap for width, gap in zip(widths, gaps, strict=False)), initial=pad))
    rights = [left + width for left, width in zip(lefts, widths, strict=True)]
    xs = [0.0, *(right + gap / 2 for right, gap in zip(rights, gaps, strict=False)), rights[-1] + pad]
    ys = list(accumulate(((n * LEADING + table.row_gap) * font.size for n in lines), initial=0.0))
    return _Grid(lefts, rights, xs, ys, overhangs)


def _set_cell(slot: _Slot, grid: _Grid, table: Table) -> list[Run]:
    left, right = grid.lefts[slot.column] + _indent(slot), grid.rights[slot.column + slot.colspan - 1]
    if slot.align is Align.DECIMAL:
        right -= grid.overhangs[slot.column] - slot.overhang
    size = slot.font.size
    spare = (
        grid.ys[slot.row + slot.rowspan]
        - grid.ys[slot.row]
        - (table.row_gap + LEADING * (slot.text.count("\n") + 1)) * size
    )
    baseline = grid.ys[slot.row] + table.row_gap * size / 2 + table.sink * spare + baseline_in(slot.font, LEADING)
    runs = []
    for line in slot.text.split("\n"):
        sign, _, rest = line.rpartition("\t")
        if sign:
            require(slot.align in (Align.RIGHT, Align.DECIMAL), "a sign is set apart from a left-aligned figure")
            runs.append(set_label(sign, slot.font, left, baseline))
        runs.append(set_label(rest, slot.font, anchor(slot.align, left, right), baseline, slot.align))
        baseline += LEADING * slot.font.size
    return runs


def _around(runs: list[Run]) -> Box:
    if len(runs) == 1:
        return run_box(runs[0])
    lefts, tops, rights, bottoms = zip(*map(run_box, runs), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _mark_label(slab: Slab, slot: _Slot, runs: list[Run], table: Table, grid: _Grid) -> None:
    size = slot.font.size
    if table.marks is Marks.HIGHLIGHTS:
        slab.drawings += [Rectangle(run_box(run), PALE) for run in runs]
    elif table.marks is Marks.UNDERLINES:
        slab.drawings += [rule(run.starts[0], right_end(run), run.baseline + 0.14 * size, 0.4) for run in runs]
    elif table.marks in (Marks.LEADERS, Marks.SPACED_LEADERS) and slot.colspan == 1 and table.rows[slot.row][1]:
        dot = "." if table.marks is Marks.LEADERS else ". "
        end = min(grid.lefts[1] - 0.3 * size, grid.xs[1] if table.rules in BOXED else grid.lefts[1])
        count = int((end - right_end(runs[-1]) - 0.3 * size) / (text_width(dot, slot.font) + slot.font.tracking * size))
        require(count >= FEWEST_DOTS, "a leader is too short to be one")
        slab.runs.append(set_label(dot * count, slot.font, end, runs[-1].baseline, Align.RIGHT))


def _rules(table: Table, slots: list[_Slot], grid: _Grid) -> list[Stroke | Rectangle]:
    drawings = draw_rules(table, grid.xs, grid.ys)
    if table.rules in (Rules.HEADER, Rules.DOUBLE, Rules.SUM):  # a rule under a heading shows which columns it covers
        groups = [s for s in slots if s.colspan > 1 and s.row + 1 < table.header_rows]
        drawings += [
            rule(grid.lefts[s.column], grid.rights[s.column + s.colspan - 1], grid.ys[s.row + 1]) for s in groups
        ]
    return drawings


def _require_a_table(table: Table, filled: list[_Slot]) -> None:
    rows, columns = len(table.rows), len(table.rows[0])
    boxed = table.rules in BOXED
    require(rows >= 3 or boxed, "two rows without a grid need not be a table")
    require(columns >= 3 or rows >= 4 or table.rules is not Rules.NONE, "so few bare cells need not be a table")
    require(table.header_rows < rows, "a table is all header")
    require(len({slot.row for slot in filled}) == rows, "a table has an empty row")
    single = [slot.column for slot in filled if slot.colspan == 1]
    require(all(single.count(column) >= 2 for column in range(columns)), "a table column is nearly empty")
    require(sum(s.rowspan * s.colspan for s in filled) * 2 > rows * columns, "a table is half empty")
    require(table.row_gap <= WIDEST_ROW_GAP or table.rules in PARTING_ROWS, "rows stand too far apart to be one table")
    signs = [slot.text.partition("\t")[0] for slot in filled if "\t" in slot.text]
    require(boxed or not any(sign[-1].isdigit() for sign in signs), "two figures in one cell look like two columns")
    tall = any(slot.rowspan > 1 and "\n" in slot.text and slot.row >= table.header_rows for slot in filled)
    require(not tall or table.rules is not Rules.SHADED, "a stripe parts the lines of a cell")
    if any("\n" in slot.text for slot in filled):
        is_parted = table.rules in PARTING_ROWS or table.row_gap >= WRAPPED_ROW_GAP
        require(is_parted or _reads_on(table, filled), "a wrapped cell looks like two rows")


def _reads_on(table: Table, filled: list[_Slot]) -> bool:
    """Each row's label starts with a capital, and no cell's later line does."""
    labels = [row[0].strip() for row in table.rows[table.header_rows :]]
    later = [line for slot in filled for line in slot.text.split("\n")[1:]]
    return all(label[:1].isupper() for label in labels) and all(line[:1].islower() or line[:1] == "(" for line in later)


def _require_gaps(table: Table, cells: list[Cell], font: Font) -> None:
    boxed = table.rules in BOXED
    space = space_width(font)
    clear = 0.5 * font.size if boxed else max(CLEAR_GAP * font.size, 2 * space)
    tight = []
    for left, right in pairwise(cells):
        if left.row == right.row and left.box and right.box and (gap := right.box[0] - left.box[2] + 0.01) < clear:
            require(gap >= max(TIGHT_GAP * font.size, space), "two cells touch")
            tight.append(right.column)
    require(len(tight) == len(set(tight)) and len(tight) * 4 <= len(table.rows), "table columns are too close")
