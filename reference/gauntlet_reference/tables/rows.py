"""A candidate's lines to rows: level rules part them, and so does text that starts afresh."""

from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple

from gauntlet_reference.tables.columns import Column, Entry, TableLine
from gauntlet_reference.tables.phrases import is_full, is_number, is_value, starts_small
from gauntlet_reference.tables.rulings import Ruling

OVERLAP = 0.8  # lines nearer than this many font sizes stand side by side, as in cells centred upright
WRAP_PITCH = 1.55  # the lines of one cell are no further apart, in font sizes
WIDEST_WRAP = 2.0  # nor further than this even where they run on
TIGHT = 0.92  # the lines of a cell are this much closer than rows are


def baseline(line: TableLine) -> float:
    return line[0].phrase.baseline


class Spacing(NamedTuple):
    pitch: float  # the usual distance from the line above to one that starts a row
    parts_rows: bool  # the lines within a cell are closer than that


def body_row_starts(
    lines: list[TableLine], rules: list[list[Ruling]], columns: list[Column], is_boxed: bool
) -> list[int]:
    """The index of each row's first line. `rules[i]` are the level rules just above line i."""
    cuts = [0, *(index for index in range(1, len(lines)) if rules[index]), len(lines)]
    spacing = _spacing(lines)
    strips = [[*_starts_in_text(lines, start, end, columns, spacing), end] for start, end in pairwise(cuts)]
    labelled = [_labelled_rows(lines, strip) for strip in strips]
    is_one_a_strip = median_low(labelled) <= 1 or set(labelled) == {1, 2}  # a label may wrap before a capital
    rows_are_ruled = labelled == [1, 1] or (len(strips) > 2 and (is_boxed or is_one_a_strip))
    return [
        start
        for strip in strips
        for start in (strip[:1] if rows_are_ruled and not _has_rows_of_figures(lines, strip) else strip[:-1])
    ]


def _labelled_rows(lines: list[TableLine], cuts: list[int]) -> int:
    rows = [{entry.first for line in lines[start:end] for entry in line} for start, end in pairwise(cuts)]
    return sum(0 in row and len(row) > 1 for row in rows)


def _has_rows_of_figures(lines: list[TableLine], cuts: list[int]) -> bool:
    """Between two rules, several rows have a label and a figure of their own, or several figures."""
    rows = [[entry for line in lines[start:end] for entry in line] for start, end in pairwise(cuts)]
    return sum(len(row) > 1 and any(e.first and is_value(e.phrase.text) for e in row) for row in rows) > 1


def _spacing(lines: list[TableLine]) -> Spacing:
    steps = [(baseline(line) - baseline(above), line) for above, line in pairwise(lines)]
    steps = [(step, line) for step, line in steps if step > OVERLAP * line[0].phrase.size]
    labelled = [(step, line) for step, line in steps if not line[0].first and len(line) > 1]
    fresh = [(step, line) for step, line in labelled if not any(starts_small(entry.phrase.text) for entry in line)]
    fullest = max((len(line) for _, line in fresh), default=0)
    pitch = median([step for step, line in fresh if len(line) == fullest] or [step for step, _ in labelled] or [0.0])
    return Spacing(pitch, any(step < TIGHT * pitch and starts_small(line[0].phrase.text) for step, line in steps))


def _starts_in_text(lines: list[TableLine], start: int, end: int, columns: list[Column], spacing: Spacing) -> list[int]:
    starts = [start]
    row = {entry.first: entry for entry in lines[start]}  # the last line of each cell so far
    for index in range(start + 1, end):
        line = lines[index]
        if not _continues_row(row, line, baseline(line) - baseline(lines[index - 1]), columns, spacing):
            starts.append(index)
            row = {}
        row.update((entry.first, entry) for entry in line)
    return starts


def _continues_row(
    row: dict[int, Entry], line: TableLine, step: float, columns: list[Column], spacing: Spacing
) -> bool:
    """Figures decide, or else the spacing, or else the words."""
    size, has_label = line[0].phrase.size, not line[0].first
    stacked = [(row[entry.first].phrase, entry.phrase, columns[entry.first]) for entry in line if entry.first in row]
    if figures := [above.text for above, below, _ in stacked if is_number(above.text) and is_number(below.text)]:
        return all(text[-1] in "-–" for text in figures)  # a range may be broken after its dash
    if step < OVERLAP * size:
        return True
    if any(entry.last > row.get(entry.first, entry._replace(last=entry.first)).last for entry in line):
        return False  # a note across the columns
    if has_label and 0 in row and baseline(line) - row[0].phrase.baseline > WIDEST_WRAP * size:
        return False  # the label above ended a line or more ago
    runs_on = [starts_small(below.text) or above.text[-1] in "-\xad‐,/&" for above, below, _ in stacked]
    if step > WRAP_PITCH * size and not any(runs_on):
        return False
    if step < TIGHT * spacing.pitch:
        return any(runs_on) or not has_label or len(line) < len(row) or len(stacked) < len(line)
    if spacing.parts_rows or step > spacing.pitch / TIGHT > 0:
        return False
    wraps = [is_full(above, below, column.x1 - column.x0) for above, below, column in stacked]
    is_wrapped = all(wraps) and 2 * sum(len(above.words) > 1 for above, _, _ in stacked) > len(stacked)
    if not has_label:
        has_figure = any(is_number(entry.phrase.text) for entry in line)
        has_figure |= any(is_number(above.text) and len(below.text) <= 3 for above, below, _ in stacked)  # n/a
        return len(stacked) == len(line) and not has_figure and (any(runs_on) or is_wrapped)
    if 0 not in row:  # a label may be set on its row's last line
        return is_wrapped and all(runs_on)
    if not (runs_on[0] or (wraps[0] and line[0].phrase.text[0] == "(")):
        return False
    if len(row) == 1:  # the other cells are set on a long label's last line
        return wraps[0]
    if any(is_number(entry.phrase.text) for entry in line[1:]):
        return False
    return len(line) < len(row) or is_wrapped
