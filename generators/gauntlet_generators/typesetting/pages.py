"""Slabs through columns and pages."""

from collections.abc import Sequence
from itertools import accumulate

from gauntlet_generators.fonts import space_width
from gauntlet_generators.scene import MOST_PAGES, ColumnBreak, Frame, Heading, Section, Style
from gauntlet_generators.sheet import Sheet, Stroke
from gauntlet_generators.typesetting.slabs import Slab, require

NARROWEST_COLUMN = 5.0  # font sizes
NARROWEST_GUTTER = 0.8  # font sizes; and two spaces
FEWEST_LINES = 3  # a gutter shows only when it runs past this many lines
BALANCED_LINES = 3.5  # on average, in each column that balancing uses
SECTION_GAP = 1.6  # font sizes above and below columns: more than between two paragraphs


def column_widths(section: Section, frame: Frame) -> list[float]:
    room = frame.width - 2 * frame.margin - section.gutter * (len(section.columns) - 1)
    return [room * share / sum(section.columns) for share in section.columns]


class Pages:
    def __init__(self, frame: Frame, style: Style) -> None:
        self._frame, self._style = frame, style
        self._line = style.font.size * style.leading
        self._sheets: list[Sheet] = []
        self._columns_set = 0
        self._y = self._deepest = self._space_due = 0.0
        self._page_is_open = self._below_columns = False

    def pour(self, section: Section, slabs: list[Slab]) -> None:
        frame, count = self._frame, len(section.columns)
        self._require_clear_columns(section)
        require(slabs, "a section is empty")
        balanced = count > 1 and not any(slab.ends_column for slab in slabs)
        start = 0
        while start < len(slabs):
            fresh = not self._page_is_open
            if fresh:
                self._open_page()
            top = self._y if fresh else self._y + self._space_above(section, slabs[start])
            depth = frame.height - frame.margin - top - section.stagger * self._style.font.size
            columns, end = _fill(slabs, start, count, depth)
            if not fresh and (not columns[0] or (end < len(slabs) and depth < 2 * FEWEST_LINES * self._line)):
                self._page_is_open = False
                continue
            require(columns[0], "a block is taller than the page")
            if balanced and end == len(slabs):
                columns = _balance(slabs, start, columns, self._line)
            self._place(section, columns, top)
            self._page_is_open = end == len(slabs) and not any(slab.ends_column for slab in columns[-1])
            start = end
        self._below_columns = count > 1

    def finish(self) -> list[Sheet]:
        require(all(sheet.runs for sheet in self._sheets), "a page is blank")
        if self._frame.trim:
            for sheet in self._sheets:
                sheet.height = round(self._deepest + self._frame.margin)
        return self._sheets

    def _open_page(self) -> None:
        require(len(self._sheets) < MOST_PAGES, f"it has more than {MOST_PAGES} pages")
        self._sheets.append(Sheet(self._frame.width, self._frame.height))
        self._y, self._page_is_open = self._frame.margin, True

    def _space_above(self, section: Section, first: Slab) -> float:
        beside_columns = self._below_columns or len(section.columns) > 1
        return max(self._space_due, first.before, SECTION_GAP * self._style.font.size if beside_columns else 0.0)

    def _require_clear_columns(self, section: Section) -> None:
        font = self._style.font
        require(self._frame.margin >= 12, "the text touches the page's edge")
        require(min(column_widths(section, self._frame)) >= NARROWEST_COLUMN * font.size, "a column is too narrow")
        if len(section.columns) > 1:
            narrowest = max(NARROWEST_GUTTER * font.size, 2 * space_width(font))
            require(section.gutter >= narrowest, "a gutter looks like a word gap")
            stacked = self._below_columns and self._page_is_open and not _has_margin_heading(section)
            require(not stacked, "columns right below columns have no plain reading order")

    def _place(self, section: Section, columns: list[list[Slab]], top: float) -> None:
        size, sheet = self._style.font.size, self._sheets[-1]
        widths = column_widths(section, self._frame)
        lefts = list(accumulate((width + section.gutter for width in widths), initial=self._frame.margin))
        bottoms = []
        for index, column in enumerate(columns):
            require(all(abs(slab.width - widths[index]) < 0.01 for slab in column), "text overflows unequal columns")
            bottoms.append(self._place_column(column, index, lefts[index], top + index % 2 * section.stagger * size))
        self._y = max(bottoms)
        self._deepest = max(self._deepest, self._y)
        self._space_due = max(column[-1].after for column in columns if column)
        used = sum(any(slab.runs for slab in column) for column in columns)
        require(used < 2 or self._y - top > FEWEST_LINES * self._line - 0.01, "a gutter is too short to show")
        if section.column_rule:
            middles = [left - section.gutter / 2 for left in lefts[1:used]]
            sheet.drawings += [Stroke([(x, top), (x, self._y)]) for x in middles]

    def _place_column(self, column: list[Slab], index: int, left: float, y: float) -> float:
        sheet = self._sheets[-1]
        self._columns_set += 1
        above = None
        for slab in _in_order(column):
            y += max(above.after, slab.before) if above else 0.0
            slab.page, slab.column = len(self._sheets), self._columns_set
            slab.move_to(left, y)
            for run in slab.runs:
                run.column = index
            sheet.runs += slab.runs
            sheet.drawings += slab.drawings
            y += slab.height
            above = slab
        return y


def _has_margin_heading(section: Section) -> bool:
    return len(section.columns) == 2 and [type(block) for block in section.blocks[:2]] == [Heading, ColumnBreak]


def _in_order(column: list[Slab]) -> list[Slab]:
    return sorted((slab for slab in column if not slab.ends_column), key=lambda slab: slab.at_foot)


def _fill(slabs: Sequence[Slab], start: int, count: int, depth: float) -> tuple[list[list[Slab]], int]:
    """One page's columns, and the index of the first slab left over."""
    columns = []
    for _ in range(count):
        end = _column_end(slabs, start, depth)
        columns.append(list(slabs[start:end]))
        start = end
    return columns, start


def _column_end(slabs: Sequence[Slab], start: int, depth: float) -> int:
    used, end = 0.0, start
    for index in range(start, len(slabs)):
        slab = slabs[index]
        if slab.ends_column:
            return index + 1
        used += slab.height + (max(slabs[index - 1].after, slab.before) if index > start else 0.0)
        if used > depth + 0.01:
            return end
        if not slab.keep_with_next:
            end = index + 1
    return len(slabs)


def _balance(slabs: Sequence[Slab], start: int, filled: list[list[Slab]], line: float) -> list[list[Slab]]:
    """The shallowest columns that hold what `filled` does. A few lines are not spread thinly over many columns."""
    height = sum(slab.height for slab in slabs[start:])
    count = max(sum(map(bool, filled)), min(len(filled), int(height / (BALANCED_LINES * line) + 0.01)))
    depth = height / count
    while True:
        columns, end = _fill(slabs, start, count, depth)
        if end == len(slabs):
            return columns
        depth += line / 2
