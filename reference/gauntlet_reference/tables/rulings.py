"""Drawings to rulings, the straight lines that may part cells, and rulings to networks. Lengths are in points."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from gauntlet_contract.document import Box
from gauntlet_reference.reading.content import Drawing, Ink
from gauntlet_reference.tables.regions import Sheet

SAME_LINE = 1.0  # strokes this near each other are one line
TOUCH = 3.0  # ends this near each other meet; typesetters leave room for the crossing line
HIGHLIGHT = 1.6  # font sizes: the height of a shade behind one line
UNDERLINE = 0.55  # font sizes: this far under the middle of a line, a rule is clear of it
WHITE = 0.98  # a fill this light cannot be seen on paper


class Ruling(NamedTuple):
    """A level line at y = `at`, or an upright one at x = `at`."""

    at: float
    start: float
    end: float

    def covers(self, position: float) -> bool:
        return self.start <= position <= self.end


class Rulings(NamedTuple):
    """Each list is sorted."""

    level: list[Ruling]
    upright: list[Ruling]

    @property
    def box(self) -> Box:
        xs = [x for r in self.level for x in (r.start, r.end)] + [r.at for r in self.upright]
        ys = [y for r in self.upright for y in (r.start, r.end)] + [r.at for r in self.level]
        return min(xs), min(ys), max(xs), max(ys)

    def within(self, box: Box) -> "Rulings":
        x0, top, x1, bottom = box
        return Rulings(
            [r for r in between(self.level, top, bottom) if r.start < x1 and r.end > x0],
            [r for r in between(self.upright, x0, x1) if r.start < bottom and r.end > top],
        )


def between(rulings: list[Ruling], low: float, high: float) -> list[Ruling]:
    return rulings[bisect_left(rulings, (low,)) : bisect_left(rulings, (high,))]


def is_shade(drawing: Drawing) -> bool:
    return drawing.ink is Ink.FILL and min(drawing.colour) < WHITE


def drawings_to_rulings(drawings: list[Drawing], sheet: Sheet) -> Rulings:
    """Drawn rules and the edges of shaded areas, less underlines and highlights. A white rule shows only on a shade."""
    level, upright = [], []
    shades = list(filter(is_shade, drawings))
    for rule in (each for each in drawings if each.ink is Ink.RULE and (shades or min(each.colour) < WHITE)):
        if rule.x1 - rule.x0 >= rule.bottom - rule.top:
            level.append(Ruling((rule.top + rule.bottom) / 2, rule.x0, rule.x1))
        else:
            upright.append(Ruling((rule.x0 + rule.x1) / 2, rule.top, rule.bottom))
    for box in _shaded_areas(shades):
        x0, top, x1, bottom = box
        if bottom - top > HIGHLIGHT * sheet.size or not _hugs_text(box, sheet):
            level += Ruling(top, x0, x1), Ruling(bottom, x0, x1)
            upright += Ruling(x0, top, bottom), Ruling(x1, top, bottom)
    reach = UNDERLINE * sheet.size
    level = [r for r in _joined(level) if not _hugs_text((r.start, r.at - reach, r.end, r.at), sheet)]
    return Rulings(level, _joined(upright))


def _hugs_text(box: Box, sheet: Sheet) -> bool:
    """Text runs from one side of the box to the other, with no padding and no column's gap."""
    x0, _, x1, _ = box
    line = next(iter(sheet.bands_across(box)), None)
    if line is None or line[0].x0 - x0 > SAME_LINE or x1 - line[-1].x1 > TOUCH:
        return False
    return sum(phrase.width for phrase in line) > 0.75 * (x1 - x0)


class _Area(Struct):
    x0: float
    top: float
    x1: float
    bottom: float


def _shaded_areas(fills: Iterable[Drawing]) -> list[Box]:
    """Word processors shade a cell and then each of its lines again, or shade it line by line. Only the cell counts."""
    areas: list[_Area] = []
    lowest: dict[tuple[float, ...], list[_Area]] = defaultdict(list)  # by colour, from left to right
    for fill in sorted(fills, key=lambda fill: (round(fill.top), fill.x0, -fill.x1)):
        row = lowest[fill.colour]
        at = bisect_right(row, fill.x0 + SAME_LINE, key=attrgetter("x0"))
        while at and row[at - 1].bottom < fill.top - SAME_LINE / 4:  # it ended further up
            at -= 1
            del row[at]
        if at and fill.x1 < (area := row[at - 1]).x1 + SAME_LINE:
            is_as_wide = (area.x1 - area.x0) - (fill.x1 - fill.x0) < SAME_LINE
            if is_as_wide or fill.bottom < area.bottom + SAME_LINE:
                area.bottom = max(area.bottom, fill.bottom)
                continue
        areas.append(_Area(fill.x0, fill.top, fill.x1, fill.bottom))
        row.insert(at, areas[-1])
    return [(area.x0, area.top, area.x1, area.bottom) for area in areas]


def _joined(strokes: list[Ruling]) -> list[Ruling]:
    """Strokes that carry on one another, as one ruling."""
    lines: list[list[Ruling]] = []
    for stroke in sorted(strokes):
        if not lines or stroke.at - lines[-1][0].at > SAME_LINE:
            lines.append([])
        lines[-1].append(stroke)
    rulings = []
    for line in lines:
        at = line[0].at
        line.sort(key=attrgetter("start"))
        _, start, end = line[0]
        for stroke in line:
            if stroke.start > end + TOUCH:
                rulings.append(Ruling(at, start, end))
                start = stroke.start
            end = max(end, stroke.end)
        rulings.append(Ruling(at, start, end))
    return [ruling for ruling in rulings if ruling.end - ruling.start > TOUCH]


def rulings_to_networks(rulings: Rulings) -> list[Rulings]:
    """The sets of level and upright rulings that touch one another."""
    leaders = list(range(len(rulings.level)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    heights = [ruling.at for ruling in rulings.level]
    attached = []
    for upright in rulings.upright:
        reached = range(bisect_left(heights, upright.start - TOUCH), bisect_right(heights, upright.end + TOUCH))
        met = [i for i in reached if rulings.level[i].start - TOUCH <= upright.at <= rulings.level[i].end + TOUCH]
        if met:
            attached.append((met[0], upright))
            first = leader(met[0])
            for index in met:
                leaders[leader(index)] = first
    networks: dict[int, Rulings] = defaultdict(lambda: Rulings([], []))
    for index, upright in attached:
        networks[leader(index)].upright.append(upright)
    for index, level in enumerate(rulings.level):
        if leader(index) in networks:
            networks[leader(index)].level.append(level)
    return list(networks.values())
