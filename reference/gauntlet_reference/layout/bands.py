"""Words to bands: the words that stand on one baseline, right across the page."""

from collections.abc import Iterable
from operator import attrgetter

from gauntlet_reference.reading.content import Word

Band = list[Word]


def words_to_bands(words: Iterable[Word], tolerance: float) -> list[Band]:
    """Bands from top to bottom, each from left to right. A band reaches `tolerance` points below its first baseline."""
    bands: list[Band] = []
    reach = float("-inf")
    for word in sorted(words, key=attrgetter("baseline")):
        if word.baseline > reach:
            bands.append([])
            reach = word.baseline + tolerance
        bands[-1].append(word)
    for band in bands:
        band.sort(key=attrgetter("x0", "baseline", "text"))
    return bands


def body_size(words: Iterable[Word]) -> float:
    """The font size that most letters are set in; 0 if there are none."""
    letters: dict[float, int] = {}
    for word in words:
        letters[word.size] = letters.get(word.size, 0) + len(word.text)
    return max(letters, key=lambda size: (letters[size], size), default=0.0)
