"""Rows to columns in reading order, by cutting the page at its gutters."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, takewhile

from gauntlet_reference.layout.gutters import CLEAR, MOST_HEADING_ROWS, TALL, TITLE_SIZE, Strip, find_gutters
from gauntlet_reference.layout.runs import Row, clearances
from gauntlet_reference.layout.sentences import starts_lower

MOST_NESTING = 12  # cuts within cuts: more than any page has columns
SPANNING_ROOM = 3.0  # body sizes of white in a column: more than a heading of its own has
SIDE_HEAD_WIDTH = 0.5  # of the text beside it


def rows_to_columns(rows: list[Row], body: float, depth: int = 0) -> Iterator[list[Row]]:
    """What is above a gutter comes first, then its left, its right, and what is below."""
    if not rows:
        return
    gutters = find_gutters(rows, body) if depth < MOST_NESTING else []
    if not gutters:
        yield rows
        return
    parts = []
    done = 0
    for gutter in gutters:
        parts += [rows[done : gutter.start], *_sides(gutter)]
        done = gutter.stop
    for part in [*parts, rows[done:]]:
        yield from rows_to_columns(part, body, depth + 1)


def _sides(gutter: Strip) -> Iterator[list[Row]]:
    for start, stop in pairwise([gutter.start, *(_side_heads(gutter)[1:] or _interruptions(gutter)), gutter.stop]):
        yield from _halves(gutter.rows[start:stop], gutter.x)


def _halves(rows: list[Row], x: float) -> tuple[list[Row], list[Row]]:
    left = [side for row in rows if (side := [run for run in row if run.x0 < x])]
    return left, [side for row in rows if (side := [run for run in row if run.x0 >= x])]


def _interruptions(gutter: Strip) -> list[int]:
    """The rows below a heading or a table that spans some of the columns, while the others leave room for it."""
    cuts: set[int] = set()
    for side, blank in enumerate((gutter.right, gutter.left)):
        for above, below in pairwise(blank):
            if blank[below].top - blank[above].bottom < SPANNING_ROOM * gutter.body:
                continue
            near = slice(max(above - TALL, gutter.start), min(below + TALL, gutter.stop))
            title = list(takewhile(partial(_is_title, gutter.body), reversed(gutter.rows[above + 1 : below])))
            if 0 < len(title) <= MOST_HEADING_ROWS:
                cuts.update((below - len(title), below))
            elif len(find_gutters(_halves(gutter.rows[near], gutter.x)[side], gutter.body)) > 1:
                cuts.add(below)
    return sorted(cuts)


def _is_title(body: float, row: Row) -> bool:
    """A short title over several columns need not reach any gutter."""
    return len(row) == 1 and row[0].size > TITLE_SIZE * body


def _side_heads(gutter: Strip) -> list[int]:
    """The rows at which headings start in a narrow left margin: each is read before the text beside it."""
    left, right = gutter.left, gutter.right
    widths = [max(run.x1 for run in side.values()) - min(run.x0 for run in side.values()) for side in (left, right)]
    if widths[0] > SIDE_HEAD_WIDTH * widths[1]:
        return []
    indexes = list(left)
    spaces = clearances([[run] for run in left.values()])
    starts = [0, *(at for at, space in enumerate(spaces, 1) if space >= 2 * CLEAR * gutter.body)]
    heads = [left[indexes[at]].words for at in starts]
    if 2 * sum(len(words) > 1 and starts_lower(words[0].text) for words in heads) > len(heads):
        return []  # double-spaced prose
    if any(stop - start > MOST_HEADING_ROWS for start, stop in pairwise([*starts, len(indexes)])):
        return []
    return [indexes[at] for at in starts]
