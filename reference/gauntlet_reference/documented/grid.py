"""What the stream detector measures: groups of bands, and the anchors that their left edges fall on."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean, median

from gauntlet_reference.layout.bands import Band
from gauntlet_reference.trace import Anchor

ANCHOR_TOLERANCE = 0.8  # font sizes between a left edge and the mean of the cluster that it joins
LEAST_ANCHOR_BANDS = 2  # an edge that only one band has lines up with nothing
GROUP_GAP = 2.5  # times the median gap between bands; anything wider starts a new group


@dataclass(frozen=True)
class Cluster:
    """Left edges at about one x."""

    edges: list[float]
    bands: set[int]

    @property
    def anchor(self) -> Anchor:
        return Anchor(round(fmean(self.edges), 2), len(self.bands))


@dataclass(frozen=True)
class Grid:
    """A table candidate: a group of bands, or one side of a group that was split."""

    bands: list[Band]
    size: float  # the page's body font size
    is_zone: bool = False

    @property
    def tolerance(self) -> float:
        return ANCHOR_TOLERANCE * self.size

    @cached_property
    def spans(self) -> Band:
        return [span for band in self.bands for span in band]

    @cached_property
    def clusters(self) -> list[Cluster]:
        """The clusters that make anchors. From the left, each edge joins the last cluster if it is near its mean."""
        clusters: list[Cluster] = []
        total = 0.0
        for x, row in sorted((span.x0, index) for index, band in enumerate(self.bands) for span in band):
            if not clusters or x - total / len(clusters[-1].edges) > self.tolerance:
                clusters.append(Cluster([], set()))
                total = 0.0
            clusters[-1].edges.append(x)
            clusters[-1].bands.add(row)
            total += x
        return [cluster for cluster in clusters if len(cluster.bands) >= LEAST_ANCHOR_BANDS]

    @cached_property
    def anchors(self) -> list[Anchor]:
        return [cluster.anchor for cluster in self.clusters]

    @cached_property
    def participating(self) -> list[int]:
        """The indices of the bands that have a span on an anchor."""
        return sorted({band for cluster in self.clusters for band in cluster.bands})


def gaps_between(bands: list[Band]) -> list[float]:
    return [lower[0].baseline - upper[0].baseline for upper, lower in pairwise(bands)]


def bands_to_groups(bands: list[Band]) -> list[list[Band]]:
    gaps = gaps_between(bands)
    widest = GROUP_GAP * median(gaps or [0.0])
    starts = [0, *(index for index, gap in enumerate(gaps, 1) if gap > widest), len(bands)]
    return [bands[start:end] for start, end in pairwise(starts)]
