"""The gates that a candidate must pass to be a table. Each says what it measured."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from statistics import median
from unicodedata import category

from gauntlet_contract.document import Box
from gauntlet_reference.tables.cells import Grid, GridCell
from gauntlet_reference.tables.columns import ON_ANCHOR
from gauntlet_reference.tables.figures import LABEL_REACH, is_scale
from gauntlet_reference.tables.phrases import (
    SAME_GAP,
    PhraseBand,
    is_full,
    is_marker,
    is_number,
    starts_small,
    words_of,
)
from gauntlet_reference.tables.regions import grown, overlaps
from gauntlet_reference.tables.rows import OVERLAP
from gauntlet_reference.trace import Anchor, Verdict

Gate = Callable[[Grid], Verdict]

FEW_ROWS = 5  # so few lines of prose can align by chance

_LABEL = re.compile(r"[-–—*†‡§o]+|\(?[A-Z]?\d{1,3}(\.\d+)*[.)]?|\[.{1,12}\]|\(.{1,3}\)|.*:")
_FIGURE = re.compile(r"[-−<>~]?\d[\d.,]* ?[^\s\d]{1,3}")  # with its unit
_ALPHANUMERIC = re.compile(r"\w")
_NOTATION = re.compile(r"[=≡∑∫∈→⇒←{}]|;$|^(#|//|/\*)")


def _at_least(rule: str, value: float, limit: float) -> Verdict:
    return Verdict(rule, value >= limit, round(value, 2), f">= {limit:g}")


def _below(rule: str, value: float, limit: float) -> Verdict:
    return Verdict(rule, value < limit, round(value, 2), f"< {limit:g}")


def _share(answers: Iterable[bool]) -> float:
    given = list(answers)
    return sum(given) / len(given) if given else 0.0


def _has_figures(grid: Grid) -> bool:
    """A column after the first holds figures, and under its heading hardly any words."""
    for cells in grid.column_cells()[1:]:
        body = [cell.text for cell in cells if cell.top and len(cell.text) > 1 or cell.text.isdigit()]
        if len(body) > 1 and _share(_FIGURE.fullmatch(text) is not None or is_number(text) for text in body) > 0.8:
            return True
    return False


def _has_short_headings(grid: Grid) -> bool:
    """The first row could be a header, though nothing marks it: a word or three over each column."""
    texts = [cell.text for cell in grid.rows[0]]
    is_short = all(len(text.split()) <= 3 and not starts_small(text) and text[-1] not in ",;" for text in texts)
    return is_short and len(texts) >= len(grid.columns) - 1


def anchor(cells: list[GridCell]) -> Anchor:
    """The left edge, right edge, centre or decimal point that most of a column's cells share."""
    lines = [cell.lines[0] for cell in cells]
    points = [p.x1 - p.width * len(re.sub(r"^\D*[\d,]*", "", p.text)) / len(p.text) for p in lines if is_number(p.text)]
    best = Anchor(0.0, 0)
    for xs in ([p.x0 for p in lines], [p.x1 for p in lines], [p.centre for p in lines], points):
        xs.sort()
        for index, x in enumerate(xs):
            if (count := bisect_right(xs, x + 2 * ON_ANCHOR * lines[0].size) - index) > best.bands:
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
    """Scattered labels leave most of a grid empty. A row of one cell is a note or a group's label."""
    counts = [len(row) for row in grid.rows if len(row) > 1]
    return _at_least("fill-rate", sum(counts) / (len(counts) * len(grid.columns)), 0.3)


def boxes_filled(grid: Grid) -> Verdict:
    """A drawn grid may be a form that is mostly blank, but graph paper with a few labels is no table."""
    filled = sum((cell.last - cell.first + 1) * (cell.bottom - cell.top + 1) for row in grid.rows for cell in row)
    return _at_least("fill-rate", filled / (len(grid.rows) * len(grid.columns)), 0.25)


def anchor_quality(grid: Grid) -> Verdict:
    """Columns must keep to an anchor down the rows: prose has two margins and many coincidences."""
    columns = [cells for cells in grid.column_cells() if len(cells) > 1 or not grid.has_header]
    aligned = (anchor(cells).bands >= max(2 - grid.has_header, 0.6 * (len(cells) - 1)) for cells in columns)
    return _at_least("anchor-quality", _share(aligned), 0.6 if grid.has_header else 0.8)


def like_with_like(grid: Grid) -> Verdict:
    """A column's cells start alike, all with figures, capitals or small letters. Prose, cut up, starts anyhow."""
    odd = total = 0
    for cells in grid.column_cells():
        kinds = Counter(category(start[0]) for cell in cells if cell.top and (start := _ALPHANUMERIC.search(cell.text)))
        total += kinds.total()
        odd += kinds.total() - max(kinds.values(), default=0)
    limit = 0.4 if grid.has_header else 0.15 if len(grid.rows) > FEW_ROWS or _has_short_headings(grid) else 0.01
    return _below("odd-cells", odd / max(total, 1), limit)


def not_mid_sentence(grid: Grid) -> Verdict:
    """Lines of prose start in mid-sentence. Only a header, or figures to every label, outweigh that."""
    small = _share(starts_small(band[0].text) for band in grid.bands if len(band) > 1)
    is_marked = grid.has_header or (_has_figures(grid) and len(grid.rows) > FEW_ROWS)
    return _below("mid-sentence-rows", 0 if is_marked else small, 0.3)


def not_justified(grid: Grid) -> Verdict:
    """A justified line spaces all its words evenly. Figures of one width do too, so they do not count."""
    even = []
    for band in grid.bands:
        words = words_of([band])
        gaps = [after.x0 - before.x1 for before, after in pairwise(words)]
        if len(band) > 1 and len(gaps) > 1:
            is_even = max(gaps) - min(gaps) < SAME_GAP * band[0].size
            even.append(is_even and not all(is_number(word.text) for word in words[1:]))
    return _below("evenly-spaced-rows", 0 if grid.has_header else _share(even), 0.6)


def not_running_text(grid: Grid) -> Verdict:
    """Side by side, prose fills every line of every column; in a table some column is short or stops short."""
    full = []
    for column, cells in zip(grid.columns, grid.column_cells(), strict=True):
        lines = [line for cell in cells for line in cell.lines]
        measure = column.x1 - column.x0
        full.append(
            _share(len(a.words) > 1 and (a.text[-1] == "." or is_full(a, b, measure)) for a, b in pairwise(lines))
        )
    return _below("full-lines", 0 if grid.has_header else min(full), 0.75 if _has_short_headings(grid) else 0.5)


def not_paragraphs(grid: Grid) -> Verdict:
    """Paragraphs side by side, or beside headings in the margin, have no row of headings over them."""
    is_headed = _has_short_headings(grid) or (grid.has_header and all(len(c.text.split()) <= 8 for c in grid.rows[0]))
    words = [median(len(cell.text.split()) for cell in cells) for cells in grid.column_cells() if cells]
    return _below("words-a-cell", 0 if is_headed or _has_figures(grid) else max(words), 8)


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


def not_in_a_paragraph(neighbours: list[PhraseBand], grid: Grid) -> Verdict:
    """The line over or under a table is further off than its rows are, or has other margins."""
    x0, _, x1, _ = grid.box
    baselines = [band[0].baseline for band in grid.bands]
    pitch = min(below - above for above, below in pairwise(baselines))
    flush = sum(
        max(abs(band[0].x0 - x0), abs(band[-1].x1 - x1), min(abs(band[0].baseline - y) for y in baselines) - pitch)
        < ON_ANCHOR * band[0].size
        for band in neighbours
    )
    return _below("flush-neighbours", 0 if grid.has_header else flush, 1)


def not_a_legend(figures: list[Box], grid: Grid) -> Verdict:
    """Aligned labels next to a figure are its legend, unless they have a header."""
    reach = grown(grid.box, 2 * LABEL_REACH * grid.bands[0][0].size)
    return _below("figures-near", 0 if grid.has_header else sum(overlaps(reach, figure) for figure in figures), 1)


GRID_GATES: tuple[Gate, ...] = (boxed_rows, boxes_filled, not_a_page_frame)
ALIGNED_GATES: tuple[Gate, ...] = (
    aligned_rows,
    fill_rate,
    anchor_quality,
    like_with_like,
    not_mid_sentence,
    not_justified,
    not_running_text,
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
