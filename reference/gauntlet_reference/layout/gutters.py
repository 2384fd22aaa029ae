"""Finding gutters: white strips with a column of text on either side."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import inf
from operator import attrgetter
from statistics import median_low
from typing import NamedTuple

from gauntlet_reference.layout.markers import is_label
from gauntlet_reference.layout.runs import LEAST_GUTTER, Row, Run, clearances

EDGE_TOLERANCE = 0.2  # body sizes: how far a line may start from its column's edge
TALL = 6  # lines that start on one edge: chance does not line up so many
TIGHT = 0.75  # body sizes: a narrower gap at the end of a gutter is a word space of the text that spans it
WIDE = 1.5  # body sizes: a gap that parts columns even if they are centred
LONE = 4.0  # body sizes: a gap that parts a single row
LONG_RUN = 15.0  # body sizes: a whole line of a column, after which a lesser gap does
OVER_SPACES = 1.3  # how many times wider than the spaces beside it a short gutter is
CLEAR = 0.45  # body sizes of white that part two blocks; the lines of a paragraph have less between them
APART = 1.5  # body sizes of white that set a title or a header off from the columns
TITLE_SIZE = 1.3  # times the size of the columns under it: their own headings are smaller
MOST_HEADING_ROWS = 3
MOST_EFFORT = 20_000  # rows, over all strips: a page of text takes a few thousand, scattered labels their square

_LEFT_END = attrgetter("x0")


class Strip:
    """The white to the left of `edge`, from row `start` to just before row `stop`."""

    def __init__(self, edge: float, start: int, stop: int, rows: list[Row], body: float) -> None:
        self.edge, self.start, self.stop, self.rows, self.body = edge, start, stop, rows, body
        self.x = edge - EDGE_TOLERANCE * body
        self.left: dict[int, Run] = {}  # the nearest run on that side, by row
        self.right: dict[int, Run] = {}
        for index in range(start, stop):
            row = rows[index]
            at = bisect_left(row, self.x, key=_LEFT_END)
            if at:
                self.left[index] = row[at - 1]
            if at < len(row):
                self.right[index] = row[at]
        self.aligned = [index for index, run in self.right.items() if run.x0 - edge <= EDGE_TOLERANCE * body]

    def gap(self, index: int) -> float:
        """Its width in one row, in body sizes."""
        return (self.edge - self.left[index].x1) / self.body if index in self.left else inf

    @property
    def width(self) -> float:
        """In body sizes."""
        return (self.edge - max(run.x1 for run in self.left.values())) / self.body


class _White(NamedTuple):
    """A strip whose sides have not been looked at yet."""

    height: int
    start: int
    edge: float


def find_gutters(rows: list[Row], body: float) -> list[Strip]:
    """The best gutters that share no row, from top to bottom: the tallest first, then the one with the best edge."""
    spaces = clearances(rows)
    gutters: list[Strip] = []
    free = [True] * len(rows)
    for height, whites in groupby(sorted(_whites(rows, spaces, body), reverse=True), attrgetter("height")):
        strips = [Strip(x, at, at + height, rows, body) for _, at, x in whites if any(free[at : at + height])]
        for strip in sorted(strips, key=lambda strip: (-len(strip.aligned), strip.edge)):
            gutter = _trimmed(strip, spaces) if strip.left else strip
            span = slice(gutter.start, gutter.stop)
            if all(free[span]) and _is_between_text(gutter) and _is_no_river(gutter, spaces) and _parts_text(gutter):
                gutters.append(gutter)
                free[span] = [False] * len(free[span])
    return sorted(gutters, key=attrgetter("start"))


def _whites(rows: list[Row], spaces: list[float], body: float) -> Iterator[_White]:
    """From the start of each run, as far up and down as the white before it goes.

    Most are word spaces: a strip of a row or two counts only with clear space above and below it.
    """
    margin = min((row[0].x0 for row in rows), default=0.0)
    is_clear = [True, *(space >= CLEAR * body for space in spaces), True]
    effort = 0
    searched: dict[int, int] = {}  # by edge, the row at which its last strip stopped
    for index, row in enumerate(rows):
        for run in row:
            place = round((run.x0 - margin) / body / EDGE_TOLERANCE)
            if run.x0 - margin < WIDE * body or index < searched.get(place, 0):
                continue
            left, right = run.x0 - LEAST_GUTTER * body, run.x0 - EDGE_TOLERANCE * body
            start = stop = index
            while stop < len(rows) and _is_white(rows[stop], left, right):
                stop += 1
            while start > 0 and _is_white(rows[start - 1], left, right):
                start -= 1
            searched[place] = stop
            effort += stop - start
            if effort > MOST_EFFORT:
                return
            if stop > index and (stop - start >= TALL / 2 or sum(is_clear[start : stop + 1]) > 1):
                yield _White(stop - start, start, run.x0)


def _is_white(row: Row, left: float, right: float) -> bool:
    at = bisect_left(row, right, key=_LEFT_END)
    return at == 0 or row[at - 1].x1 <= left


def _is_between_text(strip: Strip) -> bool:
    """A header at the right, above short lines at the left, is not beside them."""
    left, right = strip.left.values(), strip.right.values()
    return bool(left and right) and max(run.bottom for run in right) > min(run.top for run in left)


def _parts_text(strip: Strip) -> bool:
    """Labels on its left, or page and equation numbers on its right, belong to the text across the gap."""
    left, right = strip.left, strip.right
    # Only what ends near the gap counts, and nothing that ends before a label starts.
    last_start = max(min(run.x0, run.x1 - LEAST_GUTTER * strip.body) for run in left.values())
    reach = max(last_start, max(run.x1 for run in left.values()) - WIDE * strip.body)
    near = [run for run in left.values() if run.x1 >= reach]
    labels = sum(len(run.words) == 1 and is_label(run.words[0].text) for run in near)
    numbers = sum(_is_number(strip.rows[index], run) for index, run in right.items())
    return 2 * labels < len(near) and 3 * numbers < 2 * len(right)


def _is_number(row: Row, first: Run) -> bool:
    """No letter stands in the row from this run on."""
    characters = (character for run in row if run.x0 >= first.x0 for word in run.words for character in word.text)
    return bool(first.words) and not any(map(str.isalpha, characters))


def _trimmed(strip: Strip, spaces: list[float]) -> Strip:
    """Without the rows at its ends that belong to a title, or to the spanning text above or below."""
    right = strip.right
    is_flush = 3 * len(strip.aligned) >= len(right)
    core = [index for index, run in right.items() if not is_flush or not run.words]
    core += [index for index in strip.aligned if strip.gap(index) >= TIGHT] or strip.aligned
    start, stop, first, last = strip.start, strip.stop, min(core), max(core)
    if start > 0 and first - start <= MOST_HEADING_ROWS:
        start = max(range(start, first + 1), key=lambda index: spaces[index - 1])
    for index in range(start + 1, first + 1):
        size = max(run.size for run in strip.rows[index - 1])
        if spaces[index - 1] >= (CLEAR if size > TITLE_SIZE * right[first].size else APART) * size:
            start = index
    for index in range(start + 1, min(strip.left) + 1):
        size = max(run.size for run in strip.rows[index - 1])
        if size > TITLE_SIZE * strip.body and spaces[index - 1] >= CLEAR * size:
            start = index
    if stop < len(strip.rows):
        stop = max(range(max(last + 1, stop - MOST_HEADING_ROWS), stop + 1), key=lambda index: spaces[index - 1])
    if stop - 1 > last and _stands_in_gutter(strip, stop - 1):
        stop -= 1
    return (
        strip if (start, stop) == (strip.start, strip.stop) else Strip(strip.edge, start, stop, strip.rows, strip.body)
    )


def _stands_in_gutter(strip: Strip, index: int) -> bool:
    """As a centred page number does."""
    left = strip.left
    return index in left and all(run.x1 < left[index].x0 for other, run in left.items() if other != index)


def _is_no_river(strip: Strip, spaces: list[float]) -> bool:
    """Word spaces line up by chance too, but only for a few lines, inside a paragraph, and no wider than the rest."""
    if len(strip.aligned) >= TALL:
        return True
    ends = [spaces[index - 1] for index in (strip.start, strip.stop) if 0 < index < len(strip.rows)]
    if any(space < CLEAR * strip.body for space in ends):
        return strip.width >= WIDE and len(strip.aligned) >= TALL / 2
    if strip.stop - strip.start == 1:
        length = strip.left[strip.start].x1 - strip.left[strip.start].x0
        return strip.width >= (WIDE if length > LONG_RUN * strip.body else LONE)
    if strip.width >= WIDE and min(len(strip.left), len(strip.right)) > 1:
        return True
    left, right = strip.left, strip.right
    full_lines = sum(strip.edge - run.x1 < (strip.width + LONE) * strip.body for run in left.values())
    is_lined_up = len(strip.aligned) > 1 or (min(right) == strip.start and len(left) > 2 and full_lines > 1)
    return is_lined_up and all(_stands_out(strip.rows[i], right[i].x0 - left[i].x1) for i in right if i in left)


def _stands_out(row: Row, gap: float) -> bool:
    words = [word for run in row for word in run.words]
    return len(words) < 3 or gap >= OVER_SPACES * median_low(b.x0 - a.x1 for a, b in pairwise(words))
