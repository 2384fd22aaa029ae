"""The gates that a table candidate must pass. Each gives its measurement beside its limit."""

from collections.abc import Callable
from math import ceil
from statistics import fmean, pstdev

from gauntlet_reference.documented.columns import stretches
from gauntlet_reference.documented.grid import Grid, gaps_between
from gauntlet_reference.trace import Verdict

Gate = Callable[[Grid], Verdict]

LEAST_BANDS = 3  # any two lines line up somewhere
LEAST_ANCHORS = 3  # two anchors are a list, or an indent
SMALL_GROUP = 5  # up to this many bands, coincidences are as common as columns
LEAST_PRESENCE = 3  # bands; one more than the coincidence that makes an anchor
PRESENCE_SHARE = 0.25  # of a large group's bands
LEAST_FILL_RATE = 0.30  # a table fills most of its cells
LONGEST_ITEM = 20  # characters on average; longer items are lines of prose
LONGEST_ZONE_ITEM = 40  # in a zone, a gutter is evidence enough to allow longer cells
ITEMS_A_BAND = 8  # a row may always have this many
ITEMS_AN_ANCHOR = 1.4  # beyond that, a row has about one item a column
LEAST_CONFIDENCE = 0.60  # straight columns alone score 0.5


def anchor_count(grid: Grid) -> Verdict:
    return Verdict("anchor-count", len(grid.anchors) >= LEAST_ANCHORS, len(grid.anchors), f">= {LEAST_ANCHORS}")


def presence_in_large_group(bands: int) -> int:
    return max(LEAST_PRESENCE, int(bands * PRESENCE_SHARE))


def presence(bands: int) -> int:
    """In how many of a group's bands an anchor must stand in order to count as a column."""
    return bands if bands <= SMALL_GROUP else presence_in_large_group(bands)


def anchor_quality(grid: Grid, least_presence: Callable[[int], int] = presence) -> Verdict:
    """Half the anchors must recur down the rows: prose has one margin and many coincidences."""
    bands = least_presence(len(grid.bands))
    qualified = sum(anchor.bands >= bands for anchor in grid.anchors)
    needed = ceil(len(grid.anchors) / 2)
    return Verdict("anchor-quality", qualified >= needed, qualified, f">= {needed} anchors in {bands} or more bands")


def fill_rate(grid: Grid) -> Verdict:
    """Every item counts, on an anchor or not."""
    items, bands, anchors = len(grid.spans), len(grid.participating), len(grid.anchors)
    rate = items / (bands * anchors)
    limit = f">= {LEAST_FILL_RATE:.2f} ({items} items in {bands} x {anchors} cells)"
    return Verdict("fill-rate", rate >= LEAST_FILL_RATE, round(rate, 3), limit)


def item_length(grid: Grid) -> Verdict:
    has_gutter = grid.is_zone and len(stretches(((span.x0, span.x1) for span in grid.spans), grid.size)) > 1
    longest = LONGEST_ZONE_ITEM if has_gutter else LONGEST_ITEM
    length = fmean(len(span.text) for span in grid.spans)
    return Verdict("item-length", length <= longest, round(length, 1), f"<= {longest}")


def items_a_band(grid: Grid) -> Verdict:
    most = max(ITEMS_A_BAND, ITEMS_AN_ANCHOR * len(grid.anchors))
    items = len(grid.spans) / len(grid.participating)
    return Verdict("items-a-band", items <= most, round(items, 1), f"<= {most:g}")


def confidence(grid: Grid) -> Verdict:
    """The mean of how straight the columns stand and how evenly the rows are spaced."""
    alignment = fmean(1 - pstdev(cluster.edges) / grid.tolerance for cluster in grid.clusters)
    gaps = gaps_between([grid.bands[index] for index in grid.participating])
    regularity = 1 - pstdev(gaps) / fmean(gaps)
    score = (alignment + regularity) / 2
    return Verdict("confidence", score >= LEAST_CONFIDENCE, round(score, 2), f">= {LEAST_CONFIDENCE:.2f}")
