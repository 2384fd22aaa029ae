"""A candidate's bands to columns: upright rules part them, and so do valleys in the ink. Lengths are in font sizes."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from math import inf
from statistics import median_low
from typing import NamedTuple

from gauntlet_reference.reading.content import Word
from gauntlet_reference.tables.phrases import WIDEST_SPACE, Phrase, PhraseBand, is_number, is_value, phrase_of, word_gap
from gauntlet_reference.tables.rulings import Ruling, between

VALLEY = 0.5  # at most this share of the bands that fill the columns on either side cross a column gap
NEARLY_ALL = 0.8  # of the lines in a box must leave a gap between words for it to be a column's border
ON_ANCHOR = 0.12  # how exactly typesetters align a column


class Entry(NamedTuple):
    """A phrase, and the first and last columns that it lies in."""

    phrase: Phrase
    first: int
    last: int


TableLine = list[Entry]


def cut_at_rules(bands: list[PhraseBand], uprights: list[Ruling]) -> list[PhraseBand]:
    """No phrase runs through an upright rule."""
    if not uprights:
        return bands
    return [[part for phrase in band for part in _cut_at_rules(phrase, uprights)] for band in bands]


def _cut_at_rules(phrase: Phrase, uprights: list[Ruling]) -> list[Phrase]:
    if len(phrase.words) == 1:
        return [phrase]
    crossing = [rule.at for rule in between(uprights, phrase.x0, phrase.x1) if rule.covers(phrase.middle)]
    centres = [(word.x0 + word.x1) / 2 for word in phrase.words] if crossing else []
    return _parts(phrase, {bisect_left(centres, x) for x in crossing})


def _parts(phrase: Phrase, cuts: set[int]) -> list[Phrase]:
    if not cuts:
        return [phrase]
    return [phrase_of(phrase.words[a:b]) for a, b in pairwise(sorted({0, *cuts, len(phrase.words)}))]


def column_borders(bands: list[PhraseBand], uprights: list[Ruling], is_boxed: bool) -> list[float]:
    """The x of each border between two columns."""
    centres = sorted(phrase.centre for band in bands for phrase in band)
    ruled: dict[int, Ruling] = {}  # rules with no text between them are one border; the longest stands for it
    for rule in sorted(uprights, key=lambda rule: rule.end - rule.start):
        if 0 < (rank := bisect_left(centres, rule.at)) < len(centres):
            ruled[rank] = rule
    drawn = sorted(rule.at for rule in ruled.values())
    compartments: list[list[PhraseBand]] = [[] for _ in range(len(drawn) + 1)]
    for band in bands:
        inside: dict[int, PhraseBand] = {}
        for phrase in band:
            if (index := bisect_left(drawn, phrase.x0 + phrase.size / 4)) == bisect_left(
                drawn, phrase.x1 - phrase.size / 4
            ):
                inside.setdefault(index, []).append(phrase)
        for index, phrases in inside.items():
            compartments[index].append(phrases)
    return sorted(drawn + [x for part in compartments for x in _white_borders(part, is_boxed)])


def _white_borders(bands: list[PhraseBand], is_boxed: bool) -> list[float]:
    """A valley is a border if some band has a cell on each side of it; in a box, most bands must."""
    if all(len(band) == 1 for band in bands):
        return []
    valleys = _valleys(bands)
    parted, by_figures = [0] * len(valleys), [0] * len(valleys)
    for band in bands:
        for before, after in pairwise(band):
            for index in range(bisect_left(valleys, before.centre), bisect_left(valleys, after.centre)):
                parted[index] += not (is_boxed and is_number(after.text) and not is_value(after.text))
                by_figures[index] += is_value(after.text)
    borders = [
        x
        for x, count, figures in zip(valleys, parted, by_figures, strict=True)
        if (figures >= max(2, len(bands) / 2) or count >= max(3, NEARLY_ALL * len(bands)) if is_boxed else count)
    ]
    return _without_strays(borders, bands)


def _valleys(bands: list[PhraseBand]) -> list[float]:
    """Count the bands that have ink at each x, and find the deep dips. A whole phrase lies between two of them."""
    edges = sorted(edge for band in bands for p in band for edge in ((p.x0, 1, -inf), (p.x1, -1, p.x0)))
    valleys: list[float] = []
    ink = peak = 0
    holds_phrase = False
    lowest: tuple[int, float, float] | None = None  # since the last peak: ink, minus the width, x
    for (x, step, start), (following, _, _) in pairwise(edges):
        ink += step
        holds_phrase = holds_phrase or start > (valleys[-1] if valleys else -inf)
        if following == x:
            continue
        if lowest and ink and lowest[0] <= VALLEY * ink:
            valleys.append(lowest[2])
            peak, lowest, holds_phrase = 0, None, False
        peak = max(peak, ink)
        if holds_phrase and ink <= VALLEY * peak:
            here = ink, x - following, (x + following) / 2
            lowest = min(lowest or here, here)
    return valleys


def _without_strays(borders: list[float], bands: list[PhraseBand]) -> list[float]:
    """Neighbours that no band fills both of are one column: a heading set left over figures set right."""
    filled: list[set[int]] = [set() for _ in range(len(borders) + 1)]
    for index, band in enumerate(bands):
        for phrase in band:
            filled[bisect_left(borders, phrase.centre)].add(index)
    kept, before = [], filled[0]
    for border, after in zip(borders, filled[1:], strict=True):
        if before.isdisjoint(after):
            before |= after
        else:
            kept.append(border)
            before = after
    return kept


class Column(NamedTuple):
    """Where a column's phrases usually start and end, and how far they reach."""

    left: float
    right: float
    x0: float
    x1: float

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


def measure_columns(bands: list[PhraseBand], borders: list[float]) -> list[Column]:
    inside: list[list[Phrase]] = [[] for _ in range(len(borders) + 1)]
    for band in bands:
        for phrase in band:
            if (index := bisect_right(borders, phrase.x0)) == bisect_left(borders, phrase.x1):
                inside[index].append(phrase)
    columns = []
    for phrases, (start, end) in zip(inside, pairwise([borders[0], *borders, borders[-1]]), strict=True):
        lefts, rights = [p.x0 for p in phrases] or [start], [p.x1 for p in phrases] or [end]
        columns.append(Column(median_low(lefts), median_low(rights), min(lefts), max(rights)))
    return columns


def band_to_entries(band: PhraseBand, borders: list[float], columns: list[Column]) -> list[Entry]:
    """Place each phrase. One that crosses a border is two cells set close, or else it spans."""
    entries: list[Entry] = []
    for phrase in band:
        first, last = bisect_right(borders, phrase.x0), bisect_left(borders, phrase.x1)
        if first >= last:
            placed = [Entry(phrase, first, first)]
        else:
            cuts = {_close_cut(phrase, columns[at], columns[at + 1], len(band) > 1) for at in range(first, last)} - {0}
            placed = [_entry(part, borders, columns) for part in _parts(phrase, cuts)]
        for entry in placed:
            if entries and entry.first <= entries[-1].last:
                before = entries.pop()
                entry = Entry(
                    phrase_of(before.phrase.words + entry.phrase.words), before.first, max(before.last, entry.last)
                )
            entries.append(entry)
    return entries


def _close_cut(phrase: Phrase, before: Column, after: Column, has_neighbours: bool) -> int:
    """The index of the word that starts the next column's cell, or 0. One on that column's anchor is the surest."""
    gaps = [word_gap(a, b) for a, b in pairwise(phrase.words)]
    between_columns = 0
    for at, word in enumerate(phrase.words[1:], 1):
        previous = phrase.words[at - 1]
        if previous.x1 > after.right or word.x0 < before.right:
            continue
        is_wide = gaps[at - 1] > min(WIDEST_SPACE, min(gaps) + ON_ANCHOR) and max(gaps) - gaps[at - 1] < 1
        if (is_wide or has_neighbours or len(gaps) == 1) and _is_on_anchor(phrase.words[at:], after):
            return at
        if is_wide and previous.x1 <= after.left and word.x0 >= before.x1:
            between_columns = between_columns or at
    return between_columns


def _is_on_anchor(words: list[Word], column: Column) -> bool:
    first = words[0]
    slack = ON_ANCHOR * first.size
    return abs(first.x0 - column.left) < slack or (abs(first.x1 - column.right) < slack and is_number(first.text))


def _entry(phrase: Phrase, borders: list[float], columns: list[Column]) -> Entry:
    """A phrase spans the columns whose text it reaches, not those whose margin it merely enters."""
    first, last = bisect_right(borders, phrase.x0), bisect_left(borders, phrase.x1)
    if first < last and phrase.x0 > columns[first].right and phrase.x1 > columns[first + 1].x0:
        first += 1
    if first < last and phrase.x1 < columns[last].x0 and phrase.x0 < columns[last - 1].x1:
        last -= 1
    return Entry(phrase, first, max(first, last))
