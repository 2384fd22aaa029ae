"""Which of a candidate's lines are its header, and which columns each heading spans. Lengths are in font sizes."""

from itertools import pairwise
from operator import attrgetter

from gauntlet_reference.tables.columns import Column, Entry, TableLine
from gauntlet_reference.tables.grid import GridCell
from gauntlet_reference.tables.phrases import is_number, is_year, starts_small
from gauntlet_reference.tables.rows import OVERLAP, WRAP_PITCH
from gauntlet_reference.tables.rulings import Ruling

MOST_HEADER_LINES = 8
MOST_STUB_LINES = 3  # more labels than this, one under another, are those of rows
IN_LINE = 0.4  # the lines of a heading share an edge or a centre, give or take a space
OFF_CENTRE = 2.0  # a heading is centred over its cells, whose text need not be


def count_header_lines(lines: list[TableLine], rules: list[list[Ruling]]) -> tuple[int, bool]:
    """The lines over the first rule across the whole table, or else the bold ones, or else those over the figures.

    The flag says that a rule or bold type marks them.
    """
    x0, x1 = min(line[0].phrase.x1 for line in lines), max(line[-1].phrase.x0 for line in lines)
    figures: set[int] = set()
    bold = wordy = labels = 0
    for index, line in enumerate(lines[: min(MOST_HEADER_LINES, len(lines) - 1)]):
        numbers = {e.first for e in line if e.first and is_number(e.phrase.text) and not is_year(e.phrase.text)}
        labels += len(line) > 1 and not line[0].first and not starts_small(line[0].phrase.text)
        if numbers & figures or labels > MOST_STUB_LINES:
            break
        figures |= numbers
        is_heading = not index or not _is_group_label(line, lines[index - 1])
        bold += bold == index and is_heading and all(entry.phrase.bold for entry in line)
        wordy += wordy == index and is_heading and not figures and labels < 2
        if any(rule.start < x0 and rule.end > x1 for rule in rules[index + 1]):
            return index + 1, True
    is_body_bold = 2 * sum(line[-1].phrase.bold for line in lines[bold:]) > len(lines) - bold
    return (bold, True) if bold and not is_body_bold else (wordy if figures else 0, False)


def _is_group_label(line: TableLine, above: TableLine) -> bool:
    """It stands alone in the first column, on a line of its own."""
    label = line[0].phrase
    is_clear = label.baseline - above[0].phrase.baseline > OVERLAP * label.size
    return not line[-1].first and is_clear and not starts_small(label.text)


def header_rows(lines: list[TableLine], rules: list[list[Ruling]], columns: list[Column]) -> list[list[GridCell]]:
    """The header's cells. Each stands a row below the heading over it. `rules[i]` are those just above line i."""
    lines = [_over_repeated_headings(line, below) for line, below in pairwise(lines)] + lines[-1:]
    inner = [rule for above in rules[: len(lines)] for rule in above]
    cells = _stacked(lines, inner)
    for cell in cells:
        if any(_is_over(cell, other) for other in cells):
            _widen(cell, cells, inner, columns)
    for cell in cells:
        cell.top = cell.bottom = max((over.top + 1 for over in cells if _is_over(over, cell)), default=0)
    rows: list[list[GridCell]] = [[] for _ in range(max((cell.top + 1 for cell in cells), default=0))]
    for cell in cells:
        if not any(_is_over(cell, other) for other in cells):
            heights = [rule.at for rule in inner if rule.covers(cell.lines[0].centre)]
            if not any(y > cell.lines[-1].middle for y in heights):
                cell.bottom = len(rows) - 1
            if not cell.top and any(y < cell.lines[0].middle for y in heights):
                cell.top = cell.bottom
        rows[cell.top].append(cell)
    return [sorted(row, key=attrgetter("first")) for row in rows if row]


def _over_repeated_headings(line: TableLine, below: TableLine) -> TableLine:
    """Where the same few headings recur below, each heading above spans one round of them."""
    texts = [entry.phrase.text for entry in below]
    for count in range(min(len(line), len(below) // 2), 1, -1):
        stub, groups = line[:-count], line[-count:]
        for width in range(len(below) // count, 1, -1):
            if texts[-width * count :] == texts[-width:] * count and groups[0].phrase.text != groups[1].phrase.text:
                rounds = [
                    below[start : start + width] for start in range(len(below) - width * count, len(below), width)
                ]
                spans = [
                    Entry(group.phrase, one[0].first, one[-1].last) for group, one in zip(groups, rounds, strict=True)
                ]
                is_over = all(
                    span.first <= g.first and g.last <= span.last for g, span in zip(groups, spans, strict=True)
                )
                if is_over and all(entry.last < spans[0].first for entry in stub):
                    return stub + spans
    return line


def _stacked(lines: list[TableLine], rules: list[Ruling]) -> list[GridCell]:
    """The lines of each heading, gathered. The cells come from the top down."""
    cells: list[GridCell] = []
    lowest: dict[int, GridCell] = {}  # in each column
    for line in lines:
        for entry in line:
            over = {lowest[at] for at in range(entry.first, entry.last + 1) if at in lowest}
            if len(over) == 1 and _goes_on(cell := over.pop(), entry, line, rules):
                cell.lines.append(entry.phrase)
                cell.first, cell.last = min(cell.first, entry.first), max(cell.last, entry.last)
            else:
                cells.append(cell := GridCell([entry.phrase], 0, 0, entry.first, entry.last))
            lowest.update(dict.fromkeys(range(cell.first, cell.last + 1), cell))
    return cells


def _goes_on(cell: GridCell, entry: Entry, line: TableLine, rules: list[Ruling]) -> bool:
    """The next line of a heading is alone under it, with no rule between, and in line with it."""
    above, below = cell.lines[-1], entry.phrase
    if sum(cell.first <= other.last and other.first <= cell.last for other in line) > 1:
        return False
    if any(above.middle < rule.at < below.middle and rule.covers(below.centre) for rule in rules):
        return False
    offset = min(abs(above.x0 - below.x0), abs(above.x1 - below.x1), abs(above.centre - below.centre))
    is_in_line = offset < IN_LINE * below.size and below.baseline - above.baseline < WRAP_PITCH * below.size
    return is_in_line or starts_small(below.text)


def _is_over(cell: GridCell, other: GridCell) -> bool:
    return cell.lines[0].baseline < other.lines[0].baseline and cell.first <= other.last and other.first <= cell.last


def _widen(cell: GridCell, cells: list[GridCell], rules: list[Ruling], columns: list[Column]) -> None:
    """A group's heading spans the columns of the rule under it, or the most that it is centred over."""
    line = cell.lines[-1]
    beside = [
        other
        for other in cells
        if other is not cell
        and other.lines[0].middle < line.baseline
        and cell.lines[0].middle < other.lines[-1].baseline
    ]
    least = max((other.last + 1 for other in beside if other.last < cell.first), default=min(cell.first, 1))
    most = min((other.first - 1 for other in beside if other.first > cell.last), default=len(columns) - 1)
    if rule := next((rule for rule in rules if rule.at > line.middle and rule.covers(line.centre)), None):
        ruled = [at for at, column in enumerate(columns) if rule.covers(column.centre)]
        if ruled and least <= ruled[0] and ruled[-1] <= most:
            cell.first, cell.last = min(cell.first, ruled[0]), max(cell.last, ruled[-1])
            return
    centred = [
        (last - first, first, last)
        for first in range(least, cell.first + 1)
        for last in range(cell.last, most + 1)
        if abs((columns[first].x0 + columns[last].x1) / 2 - line.centre) < OFF_CENTRE * line.size
    ]
    if centred:
        _, cell.first, cell.last = max(centred)
