"""A table candidate, as the gates see it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from gauntlet_contract.document import Box, Cell
from gauntlet_reference.tables.columns import ON_ANCHOR, Column
from gauntlet_reference.tables.phrases import Phrase, PhraseBand, box_of, is_number, starts_small
from gauntlet_reference.trace import Anchor

MOSTLY_FIGURES = 0.7  # a column of figures may have the odd word
SHORT_HEADING = 4  # words

_WITH_UNIT = re.compile(r"[-−<>~]?\d[\d.,]* ?[^\s\d]{1,3}")
_MISSING = re.compile(r"\D|n[./]?a\.?", re.IGNORECASE)  # a dash or the like, for a value that is not there
_UNITS = re.compile(r"\D*[\d,]*")  # all that stands before a decimal point


class GridCell(Struct, eq=False):
    """`lines` of text that cover rows `top` to `bottom` and columns `first` to `last`."""

    lines: list[Phrase]
    top: int
    bottom: int
    first: int
    last: int

    @property
    def text(self) -> str:
        return "\n".join([line.text for line in self.lines])

    @property
    def word_count(self) -> int:
        return len(self.text.split())

    def to_cell(self) -> Cell:
        x0, top, x1, bottom = box_of(self.lines)
        box = round(x0, 2), round(top, 2), round(x1, 2), round(bottom, 2)
        return Cell(self.top, self.first, self.text, self.bottom - self.top + 1, self.last - self.first + 1, box)


@dataclass
class Grid:
    bands: list[PhraseBand]
    box: Box
    columns: list[Column]
    rows: list[list[GridCell]]  # each cell stands in the row where it starts
    header_rows: int
    has_header: bool  # marked by a rule or by bold type
    is_ruled: bool  # two rules or more run across it

    def to_cells(self) -> tuple[Cell, ...]:
        cells = (cell.to_cell() for row in self.rows for cell in row)
        return tuple(sorted(cells, key=lambda cell: (cell.row, cell.column)))

    @cached_property
    def full_rows(self) -> list[list[GridCell]]:
        """A row of one cell is only a note or a group's label."""
        return [row for row in self.rows if len(row) > 1]

    @cached_property
    def column_cells(self) -> list[list[GridCell]]:
        """For each column, the cells that lie in it alone."""
        columns: list[list[GridCell]] = [[] for _ in self.columns]
        for row in self.rows:
            for cell in row:
                if cell.first == cell.last:
                    columns[cell.first].append(cell)
        return columns

    @cached_property
    def body_cells(self) -> list[list[GridCell]]:
        """The same, less the header. The first row may always be one."""
        return [[cell for cell in cells if cell.top >= max(self.header_rows, 1)] for cells in self.column_cells]

    @cached_property
    def anchors(self) -> list[Anchor]:
        """One for each column."""
        return [_anchor([cell.lines[0] for cell in cells]) for cells in self.column_cells]

    @cached_property
    def figures(self) -> int:
        """How many stand in the columns after the first that hold hardly anything else under their headings."""
        total = 0
        for cells in self.body_cells[1:]:
            texts = [text for cell in cells if not _MISSING.fullmatch(text := cell.text)]
            count = sum(is_number(text) or _WITH_UNIT.fullmatch(text) is not None for text in texts)
            if count > max(1, MOSTLY_FIGURES * len(texts)):
                total += count
        return total

    @property
    def has_short_headings(self) -> bool:
        """The first row could be a header, though nothing marks it: a few words over each column."""
        cells = self.rows[0]
        is_short = all(
            c.word_count <= SHORT_HEADING and not starts_small(c.text) and c.text[-1] not in ",;" for c in cells
        )
        return is_short and len(cells) >= len(self.columns) - 1


def share(answers: Iterable[bool]) -> float:
    given = list(answers)
    return sum(given) / len(given) if given else 0.0


def _anchor(lines: list[Phrase]) -> Anchor:
    """The left edge, right edge, centre or decimal point that most of a column's cells share."""
    best = Anchor(0.0, 0)
    for edge in (lambda p: p.x0, lambda p: p.x1, lambda p: p.centre, _decimal_point):
        xs = sorted(map(edge, lines))
        for index, x in enumerate(xs):
            if (count := bisect_right(xs, x + 2 * ON_ANCHOR * lines[0].size) - index) > best.bands:
                best = Anchor(round(x, 2), count)
        if best.bands == len(lines):
            break
    return best


def _decimal_point(figure: Phrase) -> float:
    return figure.x1 - figure.width * len(_UNITS.sub("", figure.text, 1)) / len(figure.text)
