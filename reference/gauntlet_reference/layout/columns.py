"""Rows to columns in reading order, by cutting the page at its gutters."""

from collections.abc import Iterator
from itertools import pairwise

from gauntlet_reference.layout.gutters import CLEAR, MOST_HEADING_ROWS, Strip, find_gutters
from gauntlet_reference.layout.runs import Row, clearances

MOST_NESTING = 12  # cuts within cuts: more than any page has columns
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
    x = gutter.x
    for start, stop in pairwise([gutter.start, *_side_heads(gutter)[1:], gutter.stop]):
        rows = gutter.rows[start:stop]
        yield [side for row in rows if (side := [run for run in row if run.x0 < x])]
        yield [side for row in rows if (side := [run for run in row if run.x0 >= x])]


def _side_heads(gutter: Strip) -> list[int]:
    """The rows at which headings start in a narrow left margin: each is read before the text beside it."""
    left, right = gutter.left, gutter.right
    widths = [max(run.x1 for run in side.values()) - min(run.x0 for run in side.values()) for side in (left, right)]
    if widths[0] > SIDE_HEAD_WIDTH * widths[1]:
        return []
    indexes = list(left)
    spaces = clearances([[run] for run in left.values()])
    starts = [0, *(at for at, space in enumerate(spaces, 1) if space >= 2 * CLEAR * gutter.body)]
    if any(stop - start > MOST_HEADING_ROWS for start, stop in pairwise([*starts, len(indexes)])):
        return []
    return [indexes[at] for at in starts]
