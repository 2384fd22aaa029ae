"""The lines that a reader needs around a fault in order to agree that it is one."""

from collections.abc import Iterable
from itertools import pairwise

from gauntlet_contract.document import Kind
from gauntlet_reference.tables.regions import united
from pdfgauntlet.reduce.boxes import distance
from pdfgauntlet.reduce.survey import BAND, Line, Row, Survey, lines_to_bands

PROSE_LINES = 3  # the fewest that show a margin, a leading and a sentence that runs on
SEAM_LINES = 2  # on each side of a seam: the line at it, and one that shows whether that line is full or indented
TABLE_ROWS = 4  # the fewest in which columns cannot be chance
CELL_GAP = 0.9  # font sizes: wider than the spaces of justified text, mostly
PROSE_WORDS = 7  # so many words without such a gap are a line of prose, beside the table or around it
ROW_GAP = 4.0  # font sizes between the baselines of two rows, at most
LABEL_REACH = 4.0  # font sizes from one label of a figure to the next, at most
LABELS = 3  # the fewest that read as a scale or a legend


def prose(survey: Survey, lines: list[Line], least: int = PROSE_LINES) -> set[Line]:
    """The lines, and their neighbours in each of their blocks. A figure's label keeps the labels nearest to it."""
    kept: set[Line] = set()
    for region in dict.fromkeys(map(survey.region, lines)):
        kept.update(line for row in _widened(region.rows, lines, least) for line in row)
        if region.block.kind is Kind.FIGURE_TEXT:
            kept.update(_labels_near(survey, region.lines[0]))
    return kept


def seam(survey: Survey, before: Line, after: Line) -> set[Line]:
    """Both sides. Between columns, also the top of the first, or it would not be seen to be the first."""
    first, second = prose(survey, [before], SEAM_LINES), prose(survey, [after], SEAM_LINES)
    if before.page != after.page or after.baseline >= before.baseline:
        return first | second
    left, _, right, _ = united(line.box for line in first)
    column = (line for line in survey.lines(before.page) if left <= line.words[0].x0 < min(right, after.words[0].x0))
    lower = [line for line in column if after.baseline - BAND * after.size < line.baseline]
    top = min(lower, key=lambda line: line.baseline, default=before)
    beside = prose(survey, [top], SEAM_LINES) if top.baseline - after.baseline < ROW_GAP * after.size else set()
    return first | second | beside


def table(survey: Survey, lines: list[Line]) -> tuple[list[Line], set[Line]] | None:
    """The rows that hold the lines; and with them the heading and enough other rows. None if there are no columns."""
    region = survey.region(lines[0])
    rows = region.rows if region.block.cells else _aligned_rows(survey, lines)
    if not region.block.cells and sum(map(_has_columns, rows)) < 2:
        return None
    own = [line for row in _widened(rows, lines, 1) for line in row]
    heading = _widened(rows, rows[0], 1 + any(cell.colspan > 1 for cell in region.block.cells if cell.row == 0))
    windows = (_widened(rows, lines, count) for count in range(TABLE_ROWS, 2 * TABLE_ROWS))
    window = next((each for each in windows if sum(map(_has_columns, each)) >= TABLE_ROWS), None)  # past subheadings
    return own, {line for row in (*heading, *(window or _widened(rows, lines, TABLE_ROWS))) for line in row}


def _widened(rows: list[Row], lines: Iterable[Line], least: int) -> list[Row]:
    """The rows from the first to the last that holds any of the lines, and as many around them as make `least`."""
    wanted = set(lines)
    held = [index for index, row in enumerate(rows) if wanted.intersection(row)]
    missing = max(least - (held[-1] + 1 - held[0]), 0)
    start = max(min(held[0] - (missing + 1) // 2, len(rows) - least), 0)
    return rows[start : max(held[-1] + 1, start + least)]


def _labels_near(survey: Survey, label: Line) -> list[Line]:
    labels = [line for line in survey.lines(label.page) if survey.region(line).block.kind is Kind.FIGURE_TEXT]
    nearest = sorted(labels, key=lambda line: distance(line.box, label.box))[:LABELS]
    return [line for line in nearest if distance(line.box, label.box) < (LABELS - 1) * LABEL_REACH * label.size]


def _aligned_rows(survey: Survey, lines: list[Line]) -> list[Row]:
    """The rows of a table that the reference does not see either: the bands around the lines that have columns."""
    first = lines[0]
    left, _, right, _ = united(line.box for line in lines)

    def is_prose_beside(line: Line) -> bool:
        return _is_prose(line) and (line.words[-1].x1 < left or line.words[0].x0 > right)

    bands = lines_to_bands(line for line in survey.lines(first.page) if line is first or not is_prose_beside(line))
    start = stop = next(index for index, band in enumerate(bands) if first in band)

    def is_row(index: int, beside: int) -> bool:
        """A cell that wraps leaves a band with one short text."""
        if (
            not 0 <= index < len(bands)
            or abs(bands[index][0].baseline - bands[beside][0].baseline) > ROW_GAP * first.size
        ):
            return False
        beyond = bands[2 * index - beside :][:1] if 2 * index >= beside else []
        return _has_columns(bands[index]) or (not any(map(_is_prose, bands[index])) and any(map(_has_columns, beyond)))

    while is_row(start - 1, start):
        start -= 1
    while is_row(stop + 1, stop):
        stop += 1
    return bands[start : stop + 1]


def _has_columns(row: Row) -> bool:
    words = sorted((word for line in row for word in line.words), key=lambda word: word.x0)
    return not all(map(_is_prose, row)) and any(b.x0 - a.x1 > CELL_GAP * a.size for a, b in pairwise(words))


def _is_prose(line: Line) -> bool:
    gaps = [b.x0 - a.x1 for a, b in pairwise(line.words)]
    is_even = bool(gaps) and max(gaps) < max(CELL_GAP * line.size, 1.5 * sorted(gaps)[len(gaps) // 2])
    return len(line.words) >= PROSE_WORDS and is_even and sum(map(str.isalpha, line.text)) > len(line.text) / 2
