"""Boxes, and the page's unclaimed phrases looked up by box."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import takewhile
from math import inf

from gauntlet_contract.document import Box
from gauntlet_reference.layout.bands import body_size, words_to_bands
from gauntlet_reference.reading.content import Word
from gauntlet_reference.tables.phrases import Phrase, PhraseBand, band_to_phrases

BAND_TOLERANCE = 0.3  # in font sizes: cells in different faces sit a little off one another's baseline


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def overlaps(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def contains(outer: Box, inner: Box) -> bool:
    return united((outer, inner)) == outer


def united(boxes: Iterable[Box]) -> Box:
    x0, top, x1, bottom = zip(*boxes, strict=True)
    return min(x0), min(top), max(x1), max(bottom)


class Sheet:
    """The phrases of a page that no table or figure has claimed yet."""

    def __init__(self, words: list[Word]) -> None:
        self.size = body_size(words) or 10.0
        self._bands = [band_to_phrases(band) for band in words_to_bands(words, BAND_TOLERANCE * self.size)]
        self._heights = [min(phrase.baseline for phrase in band) for band in self._bands]

    def bands(self) -> list[PhraseBand]:
        return [band for band in self._bands if band]

    def bands_in(self, box: Box) -> list[PhraseBand]:
        """The phrases whose centre lies in the box."""
        x0, top, x1, bottom = box
        near = (self._bands[index] for index in self._between(top, bottom))
        return [kept for band in near if (kept := [p for p in band if x0 < p.centre < x1 and top < p.middle < bottom])]

    def bands_across(self, box: Box) -> list[PhraseBand]:
        """The phrases at the box's height that reach into it."""
        return list(self._across(box, self._between(box[1], box[3])))

    def bands_below(self, x0: float, x1: float, y: float) -> Iterator[PhraseBand]:
        """From `y` downwards, for as long as the text keeps between `x0` and `x1`."""
        return self._within(x0, x1, self._across((x0, y, x1, inf), self._between(y, inf)))

    def bands_above(self, x0: float, x1: float, y: float) -> Iterator[PhraseBand]:
        """Likewise upwards."""
        return self._within(x0, x1, self._across((x0, -inf, x1, y), reversed(self._between(-inf, y))))

    def _across(self, box: Box, indexes: Iterable[int]) -> Iterator[PhraseBand]:
        x0, top, x1, bottom = box
        for index in indexes:
            if band := [p for p in self._bands[index] if x0 < p.x1 and p.x0 < x1 and top < p.middle < bottom]:
                yield band

    def _within(self, x0: float, x1: float, bands: Iterator[PhraseBand]) -> Iterator[PhraseBand]:
        return takewhile(lambda band: x0 - self.size < band[0].x0 and band[-1].x1 < x1 + self.size, bands)

    def claim(self, phrases: Iterable[Phrase]) -> None:
        claimed = set(phrases)
        baselines = [phrase.baseline for phrase in claimed]
        for index in self._between(min(baselines), max(baselines)):
            self._bands[index] = [phrase for phrase in self._bands[index] if phrase not in claimed]

    def _between(self, top: float, bottom: float) -> range:
        return range(bisect_left(self._heights, top - self.size), bisect_left(self._heights, bottom + 2 * self.size))
