"""Bands to zones: the page is cut at each gutter that has running text beside it. Lengths are in font sizes.

A table's column gaps and a page's gutters are both channels of white. What tells them apart is the text alongside:
cells start in step with their neighbours, and paragraphs take no notice of the next column.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import inf
from operator import attrgetter
from typing import NamedTuple

from gauntlet_reference.tables.phrases import Phrase, PhraseBand, is_caption, is_full, starts_small

LEAST_GUTTER = 0.6
LEAST_BANDS = 3
NARROWEST_PROSE = 8.0  # a narrower stack of lines is a cell
WIDE_PROSE = 13.0  # a full line this wide runs on even into a capital or a figure
WIDEST_LEADING = 2.4  # double spacing
UNEVEN = 1.4  # a step this much wider than those around it parts two blocks
LONGEST_CELL = 10  # lines
LONGEST_HEADING = 4  # words; paragraphs in step with paragraphs are cells only under such headings
SECTION_HEAD = 1.15  # a heading so much larger than the text heads a section, not a column of cells
JUSTIFIED = 0.05  # wide lines whose ends agree so closely are one paragraph's, unless they repeat a cell
RAGGED = 0.85  # a ragged line may stop this far along its measure, with room to spare

_PUNCTUATION = re.compile(r"[.,;:?!](?!\w)|[^\x00-\u052f]")  # or a script that may do without
_LEFT_EDGE = attrgetter("x0")

Flank = list[Phrase | None]  # for each band, the phrase next to a channel on one side


class Channel(NamedTuple):
    x0: float
    x1: float
    first: int  # the bands that it runs through
    end: int = 0


def bands_to_zones(bands: list[PhraseBand], size: float) -> Iterator[list[PhraseBand]]:
    pending = [bands]
    while pending:
        zone = pending.pop()
        if (gutter := first_gutter(zone, size)) is None:
            yield zone
            continue
        beside = zone[gutter.first : gutter.end]
        left = [[phrase for phrase in band if phrase.x0 < gutter.x0] for band in beside]
        right = [[phrase for phrase in band if phrase.x0 >= gutter.x0] for band in beside]
        for part in (zone[gutter.end :], right, left, zone[: gutter.first]):
            if any(len(band) > 1 for band in part):
                pending.append([band for band in part if band])


def first_gutter(bands: list[PhraseBand], size: float) -> Channel | None:
    gutters = (_gutter(bands, channel, size) for channel in _channels(bands, LEAST_GUTTER * size))
    return next(filter(None, gutters), None)


def _channels(bands: list[PhraseBand], least: float) -> list[Channel]:
    """The upright strips of white between phrases, longest first."""
    closed: list[Channel] = []
    running: list[Channel] = []
    above: PhraseBand = []
    for index, band in enumerate(bands):
        white = _white(band, least)
        going_on: list[Channel] = []
        for channel in running:
            at = bisect_left(white, channel.x0 + least, key=lambda gap: gap[1])
            count = len(going_on)
            while at < len(white) and white[at][0] <= channel.x1 - least:
                going_on.append(Channel(max(channel.x0, white[at][0]), min(channel.x1, white[at][1]), channel.first))
                at += 1
            if count == len(going_on):
                closed.append(channel._replace(end=index))
        for x0, x1 in _white(sorted(above + band, key=_LEFT_EDGE), least)[1:-1]:
            if not any(x0 < channel.x1 and channel.x0 < x1 for channel in going_on):
                going_on.append(Channel(x0, x1, max(index - 1, 0)))
        running, above = going_on, band
    closed += [channel._replace(end=len(bands)) for channel in running]
    return sorted((c for c in closed if c.end - c.first >= LEAST_BANDS), key=lambda c: c.first - c.end)


def _white(phrases: PhraseBand, least: float) -> list[tuple[float, float]]:
    gaps, reach = [], -inf
    for phrase in phrases:
        if phrase.x0 - reach >= least:
            gaps.append((reach, phrase.x0))
        if phrase.x1 > reach:
            reach = phrase.x1
    return [*gaps, (reach, inf)]


def _gutter(bands: list[PhraseBand], channel: Channel, size: float) -> Channel | None:
    """The stretch of the channel that parts columns of the page, if there is one."""
    along = bands[channel.first : channel.end]
    beside = [(band, bisect_left(band, channel.x0, key=_LEFT_EDGE)) for band in along]
    left = _flank([band[max(at - 2, 0) : at][::-1] for band, at in beside])
    right = _flank([band[at : at + 2] for band, at in beside])
    if not (any(left) and any(right)):
        return None
    if any(a and b and _parts_captions(a, b, channel, along) for a, b in zip(left, right, strict=True)):
        return channel
    left_blocks, right_blocks = _blocks(left), _blocks(right)
    top = next(((a, b) for a, b in zip(left, right, strict=True) if a and b), ())
    is_headed = all(len(phrase.words) <= LONGEST_HEADING and phrase.size < SECTION_HEAD * size for phrase in top)
    prose = _running_text(left, left_blocks, right_blocks, is_headed)
    prose |= _running_text(right, right_blocks, left_blocks, is_headed)
    if not prose:
        return None
    first, end = _longest_unbridged(left, right, prose)
    lines = [channel.first + index for index in prose if first <= index < end]
    first = _widest_break(bands, range(channel.first + first, min(lines) + 1))
    return channel._replace(first=first, end=_widest_break(bands, range(channel.first + end, max(lines), -1)))


def _parts_captions(left: Phrase, right: Phrase, channel: Channel, bands: list[PhraseBand]) -> bool:
    """Two floats stand side by side. They part just before the second caption, or half way if both are centred."""
    if not (is_caption(left.text) and is_caption(right.text)):
        return False
    is_flush = left.x0 < min(band[0].x0 for band in bands) + left.size
    x = right.x0 if is_flush else (left.centre + right.centre) / 2
    return channel.x0 - left.size < x < channel.x1 + left.size


def _flank(sides: list[PhraseBand]) -> Flank:
    """Of each band's phrases, from the channel outwards, the first; unless it carries on a cell one column further."""
    flank: Flank = []
    last: PhraseBand = []
    for side in sides:
        is_beyond = side and len(last) > 1 and (side[0].x0 > last[0].x0) == (last[1].x0 > last[0].x0)
        is_further = is_beyond and not _is_under(side[0], last[0])
        flank.append(side[0] if side and not is_further else None)
        last = side if flank[-1] else last
    return flank


def _is_under(below: Phrase, above: Phrase) -> bool:
    return below.x0 < above.x1 and above.x0 < below.x1


def _widest_break(bands: list[PhraseBand], places: range) -> int:
    """Columns start and end at white space, not at the first row of a table that happens to leave the gutter free."""
    return max(places, key=lambda at: bands[at][0].baseline - bands[at - 1][0].baseline if 0 < at < len(bands) else inf)


def _blocks(flank: Flank) -> list[list[int]]:
    """The flank's lines, gathered into paragraphs or cells."""
    lines = [(index, phrase) for index, phrase in enumerate(flank) if phrase]
    widths = [phrase.width for _, phrase in lines]
    blocks = [[lines[0][0]]]
    steps = [below.baseline - above.baseline for (_, above), (_, below) in pairwise(lines)]
    for at, ((_, above), (index, below)) in enumerate(pairwise(lines)):
        near = slice(max(at - 2, 0), at + 3)
        if steps[at] < UNEVEN * max(min(steps[near]), above.size) and _runs_on(above, below, max(widths[near])):
            blocks[-1].append(index)
        else:
            blocks.append([index])
    return blocks


def _runs_on(above: Phrase, below: Phrase, measure: float) -> bool:
    size = above.size
    if below.baseline - above.baseline > WIDEST_LEADING * size or not _is_under(below, above):
        return False
    if not is_full(above, below, RAGGED * measure):
        return False
    if starts_small(below.text):
        return len(above.words) > 1 or above.text[-1] == "-" or not starts_small(above.text)
    if above.width > WIDE_PROSE * size and abs(above.x1 - below.x1) + abs(above.x0 - below.x0) < JUSTIFIED * size:
        return above.words[0].text != below.words[0].text
    has_no_case = below.text[0].isalpha() and not below.text[0].isupper()
    return (has_no_case or starts_small(above.text)) and above.text[-1] != "." and above.width > WIDE_PROSE * size


def _running_text(flank: Flank, blocks: list[list[int]], opposite: list[list[int]], is_headed: bool) -> set[int]:
    """The bands that hold this side's paragraphs, if most of those are out of step with the other side.

    A column of cells in lower case can look the same, but has no punctuation.
    """
    wide = {index for index, line in enumerate(flank) if line and _may_be_prose(line)}
    paragraphs = [block for block in blocks if len(block) > 1 and wide.intersection(block)]
    starts = [block[0] for block in opposite]
    prose: set[int] = set()
    in_step = out_of_step = 0
    for block in paragraphs:
        first, end = bisect_left(starts, block[0]), bisect_left(starts, block[-1] + 1)
        interrupts = first > 0 and opposite[first - 1][-1] >= block[0]
        is_cell = end - first == 1 and not interrupts and len(block) <= LONGEST_CELL
        if is_cell and (is_headed or len(opposite[first]) == 1):
            in_step += len(block)
            if len(block) < LEAST_BANDS:
                continue
        else:
            out_of_step += len(block)
        prose.update(block)
    if out_of_step < max(LEAST_BANDS, in_step, sum(map(len, blocks)) / 3):
        return set()
    return prose if any(_PUNCTUATION.search(line.text) for line in flank if line) else set()


def _may_be_prose(line: Phrase) -> bool:
    """It is too wide for a narrow cell, and is no single long word. Chinese has neither spaces nor case."""
    return line.width >= NARROWEST_PROSE * line.size and (len(line.words) > 1 or line.text.upper() == line.text.lower())


def _longest_unbridged(left: Flank, right: Flank, prose: set[int]) -> tuple[int, int]:
    """A table that spans the page's columns may leave the gutter white. Its rows bridge it, with no prose nearby."""
    stretches, first = [], 0
    for is_prose, group in groupby(range(len(left)), key=prose.__contains__):
        stretch = list(group)
        bridges = [index for index in stretch if _is_bridge(left[index], right[index])]
        if not is_prose and len(bridges) >= max(LEAST_BANDS, 0.6 * len(stretch)):
            stretches.append((first, bridges[0]))
            first = stretch[-1] + 1
    stretches.append((first, len(left)))
    return max(stretches, key=lambda stretch: len(prose.intersection(range(*stretch))))


def _is_bridge(left: Phrase | None, right: Phrase | None) -> bool:
    if left is None or right is None:
        return False
    return abs(left.size - right.size) < 0.1 and max(left.width, right.width) < WIDE_PROSE * left.size
