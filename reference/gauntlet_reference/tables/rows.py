"""A candidate's lines to rows: level rules part them, and so does text that starts afresh."""

from itertools import pairwise
from statistics import median

from gauntlet_reference.tables.columns import Column, Entry
from gauntlet_reference.tables.phrases import is_full, is_number, is_value, starts_small
from gauntlet_reference.tables.rulings import Ruling

OVERLAP = 0.8  # lines nearer than this many font sizes stand side by side, as in cells centred upright
WRAP_PITCH = 1.55  # the lines of one cell are no further apart, in font sizes
TIGHT = 0.92  # the lines of a cell are this much closer than rows are
MOST_HEADER_LINES = 8

TableLine = list[Entry]


def baseline(line: TableLine) -> float:
    return line[0].phrase.baseline


def count_header_lines(lines: list[TableLine], rules: list[list[Ruling]]) -> int:
    """The lines over the first rule that crosses the whole table, or else the bold ones, if they hold no data."""
    x0, x1 = min(line[0].phrase.x1 for line in lines), max(line[-1].phrase.x0 for line in lines)
    figures: set[int] = set()
    bold = 0
    for index, line in enumerate(lines[: min(MOST_HEADER_LINES, len(lines) - 1)]):
        numbers = {entry.first for entry in line if entry.first and is_number(entry.phrase.text)}
        if numbers & figures:
            break
        figures |= numbers
        if bold == index and all(entry.phrase.bold for entry in line) and (not index or line[-1].last):
            bold += 1
        if any(rule.start < x0 and rule.end > x1 for rule in rules[index + 1]):
            return index + 1
    return bold


def row_starts(lines: list[TableLine], rules: list[list[Ruling]], columns: list[Column], header: int) -> list[int]:
    """The index of each row's first line. `rules[i]` are the level rules just above line i."""
    starts = [0, *(index for index in range(1, header) if rules[index] or _heads_other_columns(lines, index))]
    cuts = sorted({header, len(lines), *(index for index in range(header, len(lines)) if rules[index])})
    pitch = _row_pitch(lines[header:])
    strips = [_starts_in_text(lines, start, end, columns, pitch) for start, end in pairwise(cuts)]
    rows_are_ruled = len(strips) > 2 and max(map(len, strips)) <= sum(map(len, strips)) / 2 + 1
    for strip, end in zip(strips, cuts[1:], strict=True):
        is_one_row = rows_are_ruled and not _has_rows_of_figures(lines, [*strip, end])
        starts += strip[:1] if is_one_row else strip
    return sorted(set(starts))


def _heads_other_columns(lines: list[TableLine], index: int) -> bool:
    """In a header, a new row starts under a heading that spans."""
    return any(
        above.first <= below.first <= above.last and (above.first, above.last) != (below.first, below.last)
        for above in lines[index - 1]
        if above.first < above.last
        for below in lines[index]
    )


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


def _continues_row(row: dict[int, Entry], line: TableLine, step: float, columns: list[Column], pitch: float) -> bool:
    stacked = [(row[entry.first], entry) for entry in line if entry.first in row]
    if any(is_number(above.phrase.text) and is_number(below.phrase.text) for above, below in stacked):
        return False
    if step < OVERLAP * line[0].phrase.size:
        return True
    if any(below.last > above.last for above, below in stacked) or (not stacked and line[0].last > line[0].first):
        return False  # a note across the columns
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
