"""A candidate's lines to rows: level rules part them, and so does text that starts afresh."""

from itertools import pairwise
from statistics import median

from gauntlet_reference.tables.columns import Column, Entry, TableLine
from gauntlet_reference.tables.phrases import is_full, is_number, is_value, starts_small
from gauntlet_reference.tables.rulings import Ruling

OVERLAP = 0.8  # lines nearer than this many font sizes stand side by side, as in cells centred upright
WRAP_PITCH = 1.55  # the lines of one cell are no further apart, in font sizes
TIGHT = 0.92  # the lines of a cell are this much closer than rows are


def baseline(line: TableLine) -> float:
    return line[0].phrase.baseline


def body_row_starts(lines: list[TableLine], rules: list[list[Ruling]], columns: list[Column]) -> list[int]:
    """The index of each row's first line. `rules[i]` are the level rules just above line i."""
    cuts = [0, *(index for index in range(1, len(lines)) if rules[index]), len(lines)]
    pitch = _row_pitch(lines)
    strips = [[*_starts_in_text(lines, start, end, columns, pitch), end] for start, end in pairwise(cuts)]
    labelled = [_labelled_rows(lines, strip) for strip in strips]
    rows_are_ruled = (
        len(strips) > 1 and max(labelled) <= 1 or len(strips) > 2 and max(labelled) <= sum(labelled) / 3 + 1
    )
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


def _row_pitch(lines: list[TableLine]) -> float:
    """The usual distance from the line above to a line whose label starts a row."""
    steps = [(baseline(line) - baseline(above), line) for above, line in pairwise(lines) if not line[0].first]
    steps = [(step, line) for step, line in steps if step > OVERLAP * line[0].phrase.size]
    fresh = [(step, line) for step, line in steps if not any(starts_small(entry.phrase.text) for entry in line)]
    whole = [step for step, line in fresh if len(line) > 1] or [step for step, line in steps if len(line) > 1]
    return median(whole or [step for step, _ in fresh] or [0.0])


def _starts_in_text(lines: list[TableLine], start: int, end: int, columns: list[Column], pitch: float) -> list[int]:
    starts = [start]
    row = {entry.first: entry for entry in lines[start]}  # the last line of each cell so far
    for index in range(start + 1, end):
        line = lines[index]
        if not _continues_row(row, line, baseline(line) - baseline(lines[index - 1]), columns, pitch):
            starts.append(index)
            row = {}
        row.update((entry.first, entry) for entry in line)
    return starts


def _is_whole_figure(text: str) -> bool:
    """A range may be broken after its dash."""
    return is_number(text) and text[-1] not in "-–"


def _continues_row(row: dict[int, Entry], line: TableLine, step: float, columns: list[Column], pitch: float) -> bool:
    stacked = [(row[entry.first], entry) for entry in line if entry.first in row]
    if any(_is_whole_figure(above.phrase.text) and is_number(below.phrase.text) for above, below in stacked):
        return False
    if step < OVERLAP * line[0].phrase.size:
        return True
    if any(below.last > above.last for above, below in stacked) or (not stacked and line[0].last > line[0].first):
        return False  # a note across the columns
    if any(is_number(above.phrase.text) and is_number(below.phrase.text) for above, below in stacked):
        return True  # the rest of a range
    small = [starts_small(below.phrase.text) or above.phrase.text[-1] in "-\xad‐,/&" for above, below in stacked]
    has_label = line[0].first == 0
    if step > WRAP_PITCH * line[0].phrase.size and not any(small):
        return False
    if step < TIGHT * pitch:
        return any(small) or not has_label or len(line) < len(row) or len(stacked) < len(line)
    if step > pitch / TIGHT > 0:
        return False
    wraps = [is_full(a.phrase, b.phrase, columns[a.first].x1 - columns[a.first].x0) for a, b in stacked]
    if not has_label:
        return (
            len(stacked) == len(line)
            and not any(is_number(b.phrase.text) for _, b in stacked)
            and (any(small) or all(wraps))
        )
    if not stacked or stacked[0][1].first:
        return False
    label = stacked[0][0].phrase
    carries_on = small[0] or (wraps[0] and line[0].phrase.text[0] == "(")
    is_whole_row = any(is_number(entry.phrase.text) for entry in line[1:]) and len(row) > 1
    all_small = starts_small(label.text) and len(line) >= len(row) > 1 and pitch > 0 and not all(wraps)
    return carries_on and not is_whole_row and not all_small and (wraps[0] or len(line) < len(row) or len(row) > 1)
