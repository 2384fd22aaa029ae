"""The stream table detector: groups of bands, the zone split and its retry, then the gates."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from gauntlet_contract.document import Cell, Kind
from gauntlet_reference.documented.columns import LEAST_GUTTER
from gauntlet_reference.documented.gates import LEAST_BANDS, Gate, anchor_count
from gauntlet_reference.documented.grid import Grid, bands_to_groups
from gauntlet_reference.documented.lines import box_around, spans_to_bands, spans_to_text
from gauntlet_reference.layout.bands import Band
from gauntlet_reference.layout.fragments import Fragment
from gauntlet_reference.reading.content import Word
from gauntlet_reference.trace import TableRecord, Trace, Verdict

ZONE_GAP = 3.0  # times the median gap between anchors: far wider than the gaps within one table
ZONE_GUTTERS = 4  # and wide in itself
LEAST_ZONE_ANCHORS = 2  # on each side; a lone anchor is a table's own stub column


def zone_split(grid: Grid) -> float | None:
    """The middle of the widest gap between anchors, if it parts two things that stand side by side."""
    edges = [anchor.x for anchor in grid.anchors]
    gaps = [right - left for left, right in pairwise(edges)]
    widest = max(gaps)
    on_left = gaps.index(widest) + 1
    is_clear = widest >= max(ZONE_GAP * median(gaps), ZONE_GUTTERS * LEAST_GUTTER * grid.size)
    if is_clear and min(on_left, len(edges) - on_left) >= LEAST_ZONE_ANCHORS:
        return edges[on_left] - widest / 2
    return None


@dataclass(frozen=True)
class StreamDetector:
    gates: tuple[Gate, ...]
    split: Callable[[Grid], float | None]

    def claim(self, spans: list[Word], size: float, page: int, trace: Trace) -> tuple[list[Fragment], list[Word]]:
        """The tables, and the spans that are in none."""
        tables = []
        claimed: set[int] = set()
        for group in bands_to_groups(spans_to_bands(spans, size)):
            for grid in self._accepted(Grid(group, size), page, trace):
                rows = grid.bands[grid.participating[0] : grid.participating[-1] + 1]
                tables.append(_table(rows, grid, page))
                claimed.update(id(span) for row in rows for span in row)
        return tables, [span for span in spans if id(span) not in claimed]

    def _accepted(self, grid: Grid, page: int, trace: Trace) -> Iterator[Grid]:
        """The candidate itself, or those of its two zones that pass. A zone is not split again."""
        if len(grid.bands) < LEAST_BANDS:
            return
        verdicts = [anchor_count(grid)]
        split = None
        if verdicts[0].passed:
            split = None if grid.is_zone else self.split(grid)
            if split is not None:
                verdicts.append(Verdict("zone-split", False, round(split, 1), "no clear gap between anchors"))
            verdicts += [gate(grid) for gate in self.gates]
        accepted = all(verdict.passed for verdict in verdicts)
        baselines = [round(band[0].baseline, 2) for band in grid.bands]
        box = box_around(grid.spans)
        trace.tables.append(TableRecord(page, box, "stream", baselines, grid.anchors, verdicts, accepted, split))
        if accepted:
            yield grid
        elif split is not None:
            for on_left in True, False:
                zone = [span for span in grid.spans if (span.x0 < split) == on_left]
                yield from self._accepted(Grid(spans_to_bands(zone, grid.size), grid.size, is_zone=True), page, trace)


def _table(rows: list[Band], grid: Grid, page: int) -> Fragment:
    """A span belongs to the anchor that it stands on, or else to the last one before it."""
    borders = [cluster.edges[0] for cluster in grid.clusters[1:]]
    slots: dict[tuple[int, int], list[Word]] = defaultdict(list)
    for row, band in enumerate(rows):
        for span in band:
            slots[row, bisect_right(borders, span.x0)].append(span)
    cells = tuple(Cell(*slot, spans_to_text(spans), box=box_around(spans)) for slot, spans in slots.items())
    return Fragment(page, Kind.TABLE, box_around([span for row in rows for span in row]), cells=cells)
