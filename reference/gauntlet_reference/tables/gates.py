"""The gates that a candidate must pass to be a table. Each says what it measured."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import pairwise
from statistics import median

from gauntlet_contract.document import Box
from gauntlet_reference.tables.cells import Grid, GridCell
from gauntlet_reference.tables.columns import ON_ANCHOR
from gauntlet_reference.tables.figures import LABEL_REACH, is_scale
from gauntlet_reference.tables.phrases import is_marker, is_number, starts_small
from gauntlet_reference.tables.regions import grown, overlaps
from gauntlet_reference.tables.rows import OVERLAP
from gauntlet_reference.trace import Anchor, Verdict

Gate = Callable[[Grid], Verdict]

_LABEL = re.compile(r"[-–—*†‡§o]+|\(?[A-Z]?\d{1,3}(\.\d+)*[.)]?|\[.{1,12}\]|\(.{1,3}\)|.*:")
_NOTATION = re.compile(r"[=≡∑∫∈→⇒←{}]|;$|^(#|//|/\*)")


def _at_least(rule: str, value: float, limit: float) -> Verdict:
    return Verdict(rule, value >= limit, round(value, 2), f">= {limit:g}")


def _below(rule: str, value: float, limit: float) -> Verdict:
    return Verdict(rule, value < limit, round(value, 2), f"< {limit:g}")


def _share(answers: Iterable[bool]) -> float:
    given = list(answers)
    return sum(given) / len(given) if given else 0.0


def _has_figures(grid: Grid) -> bool:
    """A column after the first is mostly figures."""
    return any(_share(is_number(cell.lines[0].text) for cell in cells) >= 0.5 for cells in grid.column_cells()[1:])


def anchor(cells: list[GridCell]) -> Anchor:
    """The left edge, right edge, centre or decimal point that most of a column's cells share."""
    lines = [cell.lines[0] for cell in cells]
    points = [p.x1 - p.width * len(re.sub(r"^\D*[\d,]*", "", p.text)) / len(p.text) for p in lines if is_number(p.text)]
    best = Anchor(0.0, 0)
    for xs in ([p.x0 for p in lines], [p.x1 for p in lines], [p.centre for p in lines], points):
        xs.sort()
        for index, x in enumerate(xs):
            if (count := bisect_right(xs, x + 3 * ON_ANCHOR * lines[0].size) - index) > best.bands:
                best = Anchor(round(x, 2), count)
        if best.bands >= len(lines) - 1:
            break
    return best


def boxed_rows(grid: Grid) -> Verdict:
    """A frame with a strip, or a single row of boxes, is decoration."""
    return _at_least("rows", sum(len(row) > 1 for row in grid.rows), 2)


def not_a_page_frame(grid: Grid) -> Verdict:
    """A border and a column rule box whole columns of text."""
    tallest = max(len(cell.lines) for row in grid.rows for cell in row)
    return _below("lines-a-cell", tallest if sum(len(row) > 1 for row in grid.rows) < 3 else 0, 15)


def aligned_rows(grid: Grid) -> Verdict:
    """Two lines align by chance. It takes three rows, unless rules set them off."""
    return _at_least("rows", sum(len(row) > 1 for row in grid.rows), 2 if grid.is_ruled and grid.has_header else 3)


def fill_rate(grid: Grid) -> Verdict:
    """Scattered labels leave most of a grid empty."""
    filled = sum((cell.last - cell.first + 1) * (cell.bottom - cell.top + 1) for row in grid.rows for cell in row)
    return _at_least("fill-rate", filled / (len(grid.rows) * len(grid.columns)), 0.25)


def anchor_quality(grid: Grid) -> Verdict:
    """Most columns must keep to an anchor down the rows: prose has one margin and many coincidences."""
    least = 1 if grid.is_ruled else 2
    aligned = (anchor(cells).bands >= max(least, len(cells) / 2) for cells in grid.column_cells())
    return _at_least("anchor-quality", _share(aligned), 0.6)


def not_prose(grid: Grid) -> Verdict:
    """Cut into cells, prose starts most of them in mid-sentence. Only a header or figures outweigh that."""
    small = _share(starts_small(cell.lines[0].text) for row in grid.rows for cell in row)
    return _below("mid-sentence-cells", 0 if grid.has_header or _has_figures(grid) else small, 0.25)


def not_paragraphs(grid: Grid) -> Verdict:
    """Paragraphs side by side, or beside headings in the margin, have no row of short headings over them."""
    is_headed = grid.has_header and all(len(cell.text.split()) <= 8 for cell in grid.rows[0])
    is_plainly_headed = all(len(cell.lines) == 1 and len(cell.text.split()) <= 3 for cell in grid.rows[0])
    longest = max(median(len(cell.text.split()) for cell in cells) for cells in grid.column_cells() if cells)
    return _below("words-a-cell", 0 if is_headed or is_plainly_headed or _has_figures(grid) else longest, 8)


def not_a_list(grid: Grid) -> Verdict:
    """Markers, section numbers or labels, each with one text after it, are a list."""
    is_pairs = _share(len(row) <= 2 for row in grid.rows) > 0.75 and not _has_figures(grid)
    firsts = [row[0].lines[0].text for row in grid.rows if len(row) > 1]
    labels = [is_marker(text) or _LABEL.fullmatch(text) is not None for text in firsts]
    return _below("list-markers", _share(labels) if is_pairs and (labels[0] or not grid.has_header) else 0, 0.6)


def not_contents(grid: Grid) -> Verdict:
    """From its first row on, a contents page has titles and then page numbers that never fall."""
    ends = [row[-1].text.lstrip(". ") for row in grid.rows if len(row) > 1]
    pages = [int(end) for end in ends if end.isdecimal() and len(end) < 5]
    is_titles = (
        _share(not is_number(row[-2].text) for row in grid.rows if len(row) > 1) > 0.9 and len(grid.columns) <= 3
    )
    rising = sum(a <= b for a, b in pairwise(pages)) + 1 if is_titles and ends[0].isdecimal() else 0
    return _below("page-numbers", rising / len(ends), 0.9)


def not_notation(grid: Grid) -> Verdict:
    """Equations and program code are aligned too."""
    rows = (any(_NOTATION.search(cell.text) for cell in row) for row in grid.rows)
    return _below("notation", 0 if grid.has_header and grid.is_ruled else _share(rows), 0.5)


def not_axes(grid: Grid) -> Verdict:
    """The ticks of two axes stand in rows, but each column counts down in equal steps from its very top."""
    scales = (is_scale([cell.lines[0] for cell in cells][::-1]) for cells in grid.column_cells() if len(cells) > 2)
    return _below("axis-scales", _share(scales), 1)


def one_size(grid: Grid) -> Verdict:
    """Large figures over small captions are a display."""
    sizes = [max(cell.lines[0].size for cell in row) for row in grid.rows if len(row) > 1]
    return _below("size-ratio", max(sizes) / min(sizes), 1.5)


def not_centred_blocks(grid: Grid) -> Verdict:
    """Authors and their addresses are centred side by side, with no rule and no figures."""
    firsts = [cell.lines[0] for cell in grid.column_cells()[0]]
    steps = [(abs(a.centre - b.centre) < ON_ANCHOR * a.size < abs(a.x0 - b.x0)) for a, b in pairwise(firsts)]
    return _below("centred-blocks", 0 if grid.is_ruled or _has_figures(grid) else _share(steps), 0.6)


def not_scattered(grid: Grid) -> Verdict:
    """A diagram's labels stand at every height, where a table's lines keep clear of one another."""
    crowded = _share(b[0].baseline - a[0].baseline < OVERLAP * b[0].size for a, b in pairwise(grid.bands))
    return _below("crowded-bands", 0 if _has_figures(grid) or (grid.is_ruled and grid.has_header) else crowded, 0.5)


def not_definitions(grid: Grid) -> Verdict:
    """Terms with a tag at the right margin have their text below them, not beside them."""
    alone = _share(len(band) == 1 and band[0].x0 <= grid.columns[0].x1 for band in grid.bands)
    return _below("lone-lines", 0 if grid.is_ruled or _has_figures(grid) else alone, 0.5 if grid.has_header else 0.25)


def not_a_legend(figures: list[Box], grid: Grid) -> Verdict:
    """Aligned labels next to a figure are its legend, unless they have a header."""
    reach = grown(grid.box, 2 * LABEL_REACH * grid.bands[0][0].size)
    return _below("figures-near", 0 if grid.has_header else sum(overlaps(reach, figure) for figure in figures), 1)


GRID_GATES: tuple[Gate, ...] = (boxed_rows, fill_rate, not_a_page_frame)
ALIGNED_GATES: tuple[Gate, ...] = (
    aligned_rows,
    fill_rate,
    anchor_quality,
    not_prose,
    not_paragraphs,
    not_a_list,
    not_scattered,
    not_definitions,
    not_contents,
    not_notation,
    not_axes,
    one_size,
    not_centred_blocks,
)
