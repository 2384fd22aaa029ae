"""The gates that a candidate must pass to be a table. Each measures one thing, and has a limit for it.

Text that only lines up has to pass them all. Each sign that a table was meant waives the gates that it answers.
"""

import re
from collections.abc import Callable
from enum import Enum
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from gauntlet_contract.document import Box
from gauntlet_reference.reading.content import Word
from gauntlet_reference.tables.columns import ON_ANCHOR
from gauntlet_reference.tables.figures import LABEL_REACH, is_scale
from gauntlet_reference.tables.grid import Grid, share
from gauntlet_reference.tables.phrases import (
    SAME_GAP,
    PhraseBand,
    is_full,
    is_marker,
    is_number,
    pitch,
    starts_small,
    words_of,
)
from gauntlet_reference.tables.regions import grown, overlaps
from gauntlet_reference.tables.rows import OVERLAP
from gauntlet_reference.tables.zones import WIDE_PROSE
from gauntlet_reference.trace import Verdict

FEW_ROWS = 5  # so few lines of prose can align by chance
LONGEST_HEADING = 8  # words

_LABEL = re.compile(r"[-–—*†‡§o]+|\(?[A-Z]?\d{1,3}(\.\d+)*[.)]?|\[.{1,12}\]|\(.{1,3}\)|.*:")
_NOTATION = re.compile(r"[=≡∑∫∈→⇒←{}]|;$|^(#|//|/\*)")


class Sign(Enum):
    """That a table was meant."""

    HEADER = "a header in bold or over a rule"
    RULES = "rules across it"
    RULED_HEADER = "a header and rules"
    HEADINGS = "a short heading over each column"
    FIGURES = "a column of figures"
    HEADED_FIGURES = "figures under short headings"
    RULED_FIGURES = "a header, rules and figures"
    MANY_FIGURES = "five figures or more in columns"


def signs_of(grid: Grid) -> set[Sign]:
    has_header = grid.has_header and all(cell.word_count <= LONGEST_HEADING for cell in grid.rows[0][1:])
    shown = {
        Sign.HEADER: has_header,
        Sign.RULES: grid.is_ruled,
        Sign.RULED_HEADER: has_header and grid.is_ruled,
        Sign.HEADINGS: grid.has_short_headings,
        Sign.FIGURES: grid.figures > 0,
        Sign.HEADED_FIGURES: grid.figures > 0 and grid.has_short_headings,
        Sign.RULED_FIGURES: has_header and grid.is_ruled and grid.figures > 0,
        Sign.MANY_FIGURES: grid.figures >= FEW_ROWS,
    }
    return {sign for sign, is_shown in shown.items() if is_shown}


class Gate(NamedTuple):
    """The measure must be `at_least` one limit, or else `below` one."""

    rule: str
    measure: Callable[[Grid], float]
    at_least: float | None = None
    below: float = 0.0
    waived_by: tuple[Sign, ...] = ()

    @property
    def limit(self) -> str:
        return f"< {self.below:g}" if self.at_least is None else f">= {self.at_least:g}"

    def judge(self, grid: Grid, signs: set[Sign]) -> Verdict:
        for sign in self.waived_by:
            if sign in signs:
                return Verdict(self.rule, True, f"waived by {sign.value}", self.limit)
        value = self.measure(grid)
        passed = value < self.below if self.at_least is None else value >= self.at_least
        return Verdict(self.rule, passed, round(value, 2), self.limit)


def rows(grid: Grid) -> float:
    """A frame with a strip is decoration, and two bare lines align by chance."""
    return len(grid.full_rows)


def fill_rate(grid: Grid) -> float:
    """Scattered labels leave most of a grid empty."""
    return sum(map(len, grid.full_rows)) / max(len(grid.full_rows) * len(grid.columns), 1)


def confidence(grid: Grid) -> float:
    """The share of the cells that stand on their column's anchor."""
    return sum(anchor.bands for anchor in grid.anchors) / max(sum(map(len, grid.column_cells)), 1)


def lines_a_cell(grid: Grid) -> float:
    """A border and a column rule box whole columns of text, in a row or two."""
    return max(len(cell.lines) for row in grid.rows for cell in row) if len(grid.full_rows) < 3 else 0


def anchor_quality(grid: Grid) -> float:
    """Columns must keep to an anchor down the rows: prose has two margins and many coincidences."""
    least = 1 if grid.has_header else 2  # a heading need not be on the anchor
    columns = zip(grid.anchors, grid.column_cells, strict=True)
    return share(anchor.bands >= max(least, 0.6 * (len(cells) - 1)) for anchor, cells in columns)


def straddling_cells(grid: Grid) -> float:
    """Text that was only spaced out by hand keeps running across the columns."""
    return share(cell.first < cell.last for row in grid.full_rows[1:] for cell in row if cell.top >= grid.header_rows)


def odd_cells(grid: Grid) -> float:
    """A column's cells start alike, all with small letters or none. Prose, cut up, starts anyhow."""
    small = [sum(starts_small(cell.text) for cell in cells) for cells in grid.body_cells]
    odd = sum(min(count, len(cells) - count) for count, cells in zip(small, grid.body_cells, strict=True))
    return odd / max(sum(map(len, grid.body_cells)), 1)


def odd_cells_in_few_rows(grid: Grid) -> float:
    """Among few rows, one odd cell gives prose away."""
    return odd_cells(grid) if len(grid.rows) <= FEW_ROWS else 0


def mid_sentence_rows(grid: Grid) -> float:
    """Lines of prose start in mid-sentence."""
    starts = (band[0] for band in grid.bands if len(band) > 1 and band[0].x0 < grid.columns[0].x1)
    return share(starts_small(start.text) for start in starts)


def mid_sentence_top(grid: Grid) -> float:
    """A few lines out of loosely justified prose may all start with capitals, but their first is no header."""
    return share(starts_small(cell.text) for cell in grid.full_rows[0])


def evenly_spaced_rows(grid: Grid) -> float:
    """A justified line spaces all its words evenly. Figures of one width do too, so they do not count."""
    even = []
    for band in grid.bands:
        words = words_of([band])
        gaps = [after.x0 - before.x1 for before, after in pairwise(words)]
        if len(band) > 1 and len(gaps) > 1:
            is_even = max(gaps) - min(gaps) < SAME_GAP * band[0].size
            even.append(is_even and not all(is_number(word.text) for word in words[1:]))
    return share(even)


def full_lines(grid: Grid) -> float:
    """Side by side, prose fills every line of every column; in a table some column is short or stops short."""
    full = []
    for column, cells in zip(grid.columns, grid.column_cells, strict=True):
        lines = [line for cell in cells for line in cell.lines]
        measure = column.x1 - column.x0
        full.append(
            share(len(a.words) > 1 and (a.text[-1] == "." or is_full(a, b, measure)) for a, b in pairwise(lines))
        )
    return min(full)


def prose_for_labels(grid: Grid) -> float:
    """Under a running head and its rule stand columns of prose. A table has labels in its first column."""
    lines = [line for cell in grid.body_cells[0] for line in cell.lines]
    return share(line.width > WIDE_PROSE * line.size and starts_small(line.text) for line in lines)


def words_a_cell(grid: Grid) -> float:
    """Paragraphs side by side, or beside headings in the margin, have no row of headings over them."""
    return max(median(cell.word_count for cell in cells) for cells in grid.column_cells if cells)


def list_markers(grid: Grid) -> float:
    """Markers, section numbers or labels, each with one text after it, are a list, unless they have a heading."""
    firsts = [row[0].lines[0].text for row in grid.full_rows]
    labels = [is_marker(text) or _LABEL.fullmatch(text) is not None for text in firsts]
    is_pairs = share(len(row) <= 2 for row in grid.rows) > 0.75
    return share(labels) if is_pairs and (labels[0] or not grid.has_header) else 0


def list_items(grid: Grid) -> float:
    """Lists side by side have a marker at the start of nearly every cell."""
    return share(is_marker(cell.lines[0].words[0].text) for cells in grid.body_cells for cell in cells)


def page_numbers(grid: Grid) -> float:
    """From its first row on, a contents page has titles and then page numbers that never fall."""
    entries = [row[-1].text for row in grid.full_rows if not is_number(row[-2].text) and len(row) <= 3]
    pages = [int(entry) for entry in entries if entry.isdecimal() and len(entry) < 4]
    has_headings = not grid.full_rows[0][-1].text.isdecimal()
    return 0 if has_headings else sum(a <= b for a, b in pairwise(pages)) / (len(grid.full_rows) - 1)


def notation(grid: Grid) -> float:
    """Equations and program code are aligned too."""
    return share(any(_NOTATION.search(cell.text) for cell in row) for row in grid.rows)


def axis_scales(grid: Grid) -> float:
    """The ticks of two axes stand in rows, but each column counts down in equal steps from its very top."""
    return share(is_scale([cell.lines[0] for cell in cells][::-1]) for cells in grid.column_cells if len(cells) > 2)


def size_ratio(grid: Grid) -> float:
    """Large figures over small captions are a display."""
    sizes = [max(cell.lines[0].size for cell in row) for row in grid.full_rows]
    return max(sizes) / min(sizes)


def centred_blocks(grid: Grid) -> float:
    """Authors and their addresses are centred side by side."""
    firsts = [cell.lines[0] for cell in grid.column_cells[0]]
    return share(abs(a.centre - b.centre) < ON_ANCHOR * a.size < abs(a.x0 - b.x0) for a, b in pairwise(firsts))


def crowded_bands(grid: Grid) -> float:
    """A diagram's labels stand at every height, where a table's lines keep clear of one another."""
    return share(pitch(above, below) < OVERLAP * below[0].size for above, below in pairwise(grid.bands))


def outside_paragraphs(neighbours: list[PhraseBand]) -> Gate:
    """The line over or under a table is further off than its rows are, or has other margins."""

    def flush_neighbours(grid: Grid) -> float:
        x0, _, x1, _ = grid.box
        step = min(pitch(*pair) for pair in pairwise(grid.bands))
        return sum(
            max(
                abs(band[0].x0 - x0),
                abs(band[-1].x1 - x1),
                max(pitch(band, grid.bands[0]), pitch(grid.bands[-1], band)) - step,
            )
            < ON_ANCHOR * band[0].size
            for band in neighbours
        )

    return Gate("flush-neighbours", flush_neighbours, below=1, waived_by=(Sign.HEADER, Sign.MANY_FIGURES))


def unlike_listings(words: list[Word]) -> Gate:
    """On a page of ordinary type, lines in a typewriter face are a program or its output."""

    def listing(grid: Grid) -> float:
        typed = share(phrase.words[0].font.monospaced for band in grid.bands for phrase in band)
        return typed if typed and share(word.font.monospaced for word in words) < 0.9 else 0

    return Gate("listing", listing, below=0.8, waived_by=(Sign.HEADED_FIGURES,))


def apart_from(figures: list[Box]) -> Gate:
    """Aligned labels next to a figure are its legend."""

    def figures_near(grid: Grid) -> float:
        reach = grown(grid.box, 2 * LABEL_REACH * grid.bands[0][0].size)
        return sum(overlaps(reach, figure) for figure in figures)

    return Gate("figures-near", figures_near, below=1, waived_by=(Sign.HEADER, Sign.HEADED_FIGURES))


MEASURES = (
    Gate("rows", rows, at_least=2),
    Gate("fill-rate", fill_rate, at_least=0.3),
    Gate("confidence", confidence, at_least=0.4),
)
"""Taken of every candidate, whichever of them it fails."""

BOXED_GATES = (Gate("lines-a-cell", lines_a_cell, below=15),)
OPEN_GATES = (
    Gate("bare-rows", rows, at_least=3, waived_by=(Sign.RULED_HEADER,)),
    Gate("anchor-quality", anchor_quality, at_least=0.7, waived_by=(Sign.RULED_FIGURES,)),
    Gate("straddling-cells", straddling_cells, below=0.15, waived_by=(Sign.RULED_FIGURES,)),
    Gate("odd-cells", odd_cells, below=0.15, waived_by=(Sign.HEADER, Sign.MANY_FIGURES)),
    Gate(
        "odd-cells-in-few-rows",
        odd_cells_in_few_rows,
        below=0.01,
        waived_by=(Sign.HEADER, Sign.HEADINGS, Sign.MANY_FIGURES),
    ),
    Gate("mid-sentence-rows", mid_sentence_rows, below=0.3, waived_by=(Sign.HEADER, Sign.MANY_FIGURES)),
    Gate("mid-sentence-top", mid_sentence_top, below=0.25, waived_by=(Sign.HEADER, Sign.RULES, Sign.MANY_FIGURES)),
    Gate("evenly-spaced-rows", evenly_spaced_rows, below=0.6, waived_by=(Sign.HEADER,)),
    Gate("full-lines", full_lines, below=0.5, waived_by=(Sign.HEADER, Sign.HEADINGS)),
    Gate("prose-for-labels", prose_for_labels, below=0.5, waived_by=(Sign.FIGURES,)),
    Gate("words-a-cell", words_a_cell, below=8, waived_by=(Sign.HEADER, Sign.HEADINGS, Sign.FIGURES)),
    Gate("list-markers", list_markers, below=0.6, waived_by=(Sign.FIGURES,)),
    Gate("list-items", list_items, below=0.75, waived_by=(Sign.RULES,)),
    Gate("crowded-bands", crowded_bands, below=0.5, waived_by=(Sign.RULED_HEADER, Sign.FIGURES)),
    Gate("page-numbers", page_numbers, below=0.8),
    Gate("notation", notation, below=0.5, waived_by=(Sign.RULED_HEADER,)),
    Gate("axis-scales", axis_scales, below=1),
    Gate("size-ratio", size_ratio, below=1.5),
    Gate("centred-blocks", centred_blocks, below=0.6, waived_by=(Sign.RULES, Sign.FIGURES)),
)


def judge(grid: Grid, gates: tuple[Gate, ...]) -> list[Verdict]:
    """The measures, and then the gates' verdicts up to the first that fails."""
    signs = signs_of(grid)
    verdicts = [measure.judge(grid, signs) for measure in MEASURES]
    for gate in gates:
        if not all(verdict.passed for verdict in verdicts):
            break
        verdicts.append(gate.judge(grid, signs))
    return verdicts
