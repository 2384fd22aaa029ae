"""Which text a stack of level rules holds as a table. Lengths are in font sizes.

Most tables that are not boxed have rules of one length: over and under the header and at the foot, or under each row.
They show how far the table reaches, whatever its cells hold and whatever stands beside it.
"""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from gauntlet_reference.layout.bands import body_size
from gauntlet_reference.layout.lines import SMALLER
from gauntlet_reference.tables.phrases import (
    Phrase,
    PhraseBand,
    box_of,
    is_caption,
    is_number,
    is_value,
    is_year,
    pitch,
    starts_small,
    words_of,
)
from gauntlet_reference.tables.regions import Sheet
from gauntlet_reference.tables.rows import WRAP_PITCH
from gauntlet_reference.tables.rulings import TOUCH, Ruling, between
from gauntlet_reference.tables.runs import HEADER_PITCH, INDENT, WIDEST_PITCH, Run, fits, has_gap
from gauntlet_reference.tables.zones import NARROWEST_PROSE, WIDE_PROSE, first_gutter

SHORTEST_RULE = 6.0  # a shorter one underlines a word or a figure
DOUBLE_RULE = 0.6  # the strokes of a double rule are closer than this
WIDEST_PADDING = 2.5  # between a rule and the text of its table
ROW_PADDING = 1.3  # between a rule and a row outside it
MOST_LONE_LINES = 3  # before the first row outside: a group's label, and the start of a long label
TOP_MARGIN = 0.12  # of the page's height
STUB_REACH = 20.0  # how far left of the rules a row's label may end


class Strip(NamedTuple):
    """The text between two neighbouring rules."""

    top: float
    bottom: float
    bands: list[PhraseBand]

    @property
    def has_columns(self) -> bool:
        return has_gap([phrase for band in self.bands for phrase in band]) or any(len(band) > 1 for band in self.bands)

    @property
    def paddings(self) -> tuple[float, float]:
        return box_of(self.bands[0])[1] - self.top, self.bottom - box_of(self.bands[-1])[3]


def rules_to_stacks(level: list[Ruling], size: float) -> list[list[Ruling]]:
    """The rules that start and end together, each set from the top down, and the longest set first."""

    def alike(rules: list[Ruling], edge: Callable[[Ruling], float]) -> list[list[Ruling]]:
        groups: list[list[Ruling]] = []
        for rule in sorted(rules, key=edge):
            if not groups or edge(rule) - edge(groups[-1][0]) > size:
                groups.append([])
            groups[-1].append(rule)
        return groups

    long = [rule for rule in level if rule.end - rule.start > SHORTEST_RULE * size]
    stacks = [sorted(stack) for flush in alike(long, lambda r: r.start) for stack in alike(flush, lambda r: r.end)]
    return sorted(stacks, key=lambda stack: stack[0].start - stack[0].end)


def stack_to_candidates(stack: list[Ruling], level: list[Ruling], sheet: Sheet) -> Iterator[list[PhraseBand]]:
    """The bands of each table that the rules may hold, with the rows that stand just outside its outer rules."""
    x0, x1 = stack[0].start, stack[0].end
    for strips in _stretches(stack, level, sheet):
        top, bottom = strips[0].top, strips[-1].bottom
        bands = sheet.bands_across((x0, top, x1, bottom))  # the candidate before may have taken some
        if not any(len(band) > 1 for band in bands) or labels_stand_outside(sheet, bands, x0):
            continue
        run = Run(bands)
        if rows_go_on(run, sheet.bands_below(x0, x1, bottom), bottom):
            run.grow_down(sheet.bands_below(x0, x1, bottom))
        head = header_outside(run, sheet.bands_above(x0, x1, top), top)
        yield run.bands if sum(_has_figure(band) for band in head) > 2 else head + run.bands


def _stretches(stack: list[Ruling], level: list[Ruling], sheet: Sheet) -> list[list[Strip]]:
    """Neighbouring strips that hold rows. Tables of one width share a stack, with captions and prose between them."""
    x0, x1 = stack[0].start, stack[0].end
    stretches: list[list[Strip]] = [[]]
    for above, below in pairwise(stack):
        if below.at - above.at < DOUBLE_RULE * sheet.size:
            continue
        strip = Strip(above.at, below.at, sheet.bands_across((x0, above.at, x1, below.at)))
        if _holds_rows(strip, x0, x1) and not _has_own_rules(strip, level) and not _parts_tables(stretches[-1], strip):
            stretches[-1].append(strip)
        else:
            stretches.append([])
    for strips in stretches:
        while strips and not strips[-1].has_columns:  # notes
            strips.pop()
        while strips and not strips[0].has_columns and not _is_heading(strips[0], x0):  # a title
            del strips[0]
    return [strips for strips in stretches if strips]


def _holds_rows(strip: Strip, x0: float, x1: float) -> bool:
    """Its text fills it, keeps within the rules, and is neither a caption nor prose."""
    bands = strip.bands
    if not bands:
        return False
    size = bands[0][0].size
    widest_pitch = max(map(pitch, bands, bands[1:]), default=0.0)
    if max(strip.paddings) > WIDEST_PADDING * size or widest_pitch > WIDEST_PITCH * size:
        return False
    if any(band[0].x0 < x0 - size or band[-1].x1 > x1 + size or is_caption(band[0].text) for band in bands):
        return False
    body = body_size(words_of(bands))
    if 2 * sum(band[0].width > NARROWEST_PROSE * body for band in bands) > len(bands) and first_gutter(bands, body):
        return False  # the page's columns, between the rules of its header and footer
    running = [
        above[0].width
        for above, below in pairwise(bands)
        if above[0].x0 < x0 + INDENT * size and starts_small(below[0].text) and not _has_figure(above + below)
    ]
    is_paragraph = any(width > 0.75 * (x1 - x0) for width in running)
    return not is_paragraph and sum(width > WIDE_PROSE * size for width in running) <= max(2, len(bands) / 2)


def _has_own_rules(strip: Strip, level: list[Ruling]) -> bool:
    """A frame, or shades above and below, may stand around a table that has rules of another length."""
    x0, x1 = min(band[0].x0 for band in strip.bands), max(band[-1].x1 for band in strip.bands)
    inside = between(level, strip.top + TOUCH, strip.bottom - TOUCH)
    return sum(rule.start < x0 + TOUCH and rule.end > x1 - TOUCH for rule in inside) > 1


def _has_figure(band: PhraseBand) -> bool:
    return any(is_number(phrase.text) for phrase in band)


def _parts_tables(before: list[Strip], strip: Strip) -> bool:
    """Text between two tables has more white around it than their rows have, and does not keep to their columns."""
    if _ends_in_header(before, strip):
        return True
    if not before or sum(strip.paddings) < sum(before[-1].paddings) + strip.bands[0][0].size:
        return False
    row = max(before[-1].bands, key=len)
    return not any(fits(row, band) for band in strip.bands)


def _ends_in_header(before: list[Strip], strip: Strip) -> bool:
    """After rows of figures and a line of text come bold headings: the next table has no rule on top."""
    *upper, last = strip.bands
    if not upper or len(last) < 2 or _has_figure(last) or not all(phrase.bold for phrase in last):
        return False
    rows = [*(band for each in before[-1:] for band in each.bands), *upper]
    is_apart = pitch(upper[-1], last) > WRAP_PITCH * last[0].size and len(upper[-1]) < len(last)
    return is_apart and sum(map(_has_figure, rows)) > 2


def _is_heading(strip: Strip, x0: float) -> bool:
    """A lone heading over the columns keeps clear of the labels, and close to its rules."""
    size = strip.bands[0][0].size
    return all(band[0].x0 > x0 + INDENT * size for band in strip.bands) and max(strip.paddings) < size


def rows_go_on(run: Run, below: Iterator[PhraseBand], rule: float) -> bool:
    """Close under the last rule stands a row, or a group's label and then a row."""
    near = list(islice(below, MOST_LONE_LINES + 1))
    row = next((band for band in near if len(band) > 1), None)
    if row is None or box_of(near[0])[1] - rule > ROW_PADDING * run.size:
        return False
    is_unbroken = not any(run.is_title(band) or run.is_paragraph(band, band) for band in near[: near.index(row) + 1])
    return is_unbroken and fits(run.last_row, row) and fits(max(run.bands, key=len), row)


def header_outside(run: Run, above: Iterator[PhraseBand], rule: float) -> list[PhraseBand]:
    """The lines close over the first rule, if they hold a row of headings, or the table would have none."""
    head = run.lines_above(above)
    has_none = any(is_value(phrase.text) and not is_year(phrase.text) for phrase in run.bands[0][1:])
    is_row = has_none or any(fits(max(run.bands, key=len), band) for band in head)
    return head if head and is_row and rule - head[-1][0].baseline < ROW_PADDING * run.size else []


def running_head(sheet: Sheet, level: list[Ruling], page_height: float) -> PhraseBand:
    """The first line, if it is small or in the top margin, and has a page number or a rule. It heads no table."""
    if len(bands := sheet.bands()) < 2:
        return []
    head, below = bands[:2]
    is_small = max(phrase.size for phrase in head) < SMALLER * sheet.size
    if len(head) > 3 or (head[0].baseline > TOP_MARGIN * page_height and not is_small):
        return []
    if level and 0 < level[0].at - head[0].baseline < ROW_PADDING * sheet.size:
        return head if level[0].end - level[0].start > page_height / 3 else []
    is_numbered = any(phrase.text.isdecimal() and len(phrase.text) < 4 for phrase in (head[0], head[-1]))
    return head if is_numbered and pitch(head, below) > HEADER_PITCH * sheet.size else []


def labels_stand_outside(sheet: Sheet, bands: list[PhraseBand], x0: float) -> bool:
    """The first column is not ruled: on their baseline to the left, most rows have a label, or text before a figure."""

    def is_labelled(first: Phrase) -> bool:
        beside = sheet.bands_across((x0 - STUB_REACH * first.size, first.middle - 1, x0 - 1, first.middle + 1))
        is_label = [len(band) for band in beside] == [1] and beside[0][0].x0 > x0 - WIDE_PROSE * first.size
        return is_label or (bool(beside) and is_number(first.text))

    rows = [band for band in bands if len(band) > 1] or bands
    return sum(is_labelled(band[0]) for band in rows) > 0.6 * len(rows)
