"""The numbers beside the lines of a manuscript, a bill or a patent."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from gauntlet_reference.reading.content import Word

FEWEST = {1: 8, 5: 4}  # numbers in a run, by its step: every line is numbered, or every fifth
WRAPPED_SHARE = 1 / 3  # of the numbered lines start in lower case; the entries of a list start with capitals
LEAST_WORDS = 4  # in a line of prose, on average
EDGE = 0.5  # body sizes within which the numbers line up


def line_numbers(words: list[Word], body: float) -> list[Word]:
    """Numbers that count evenly down a strip of their own, whatever the sentences beside them do."""
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) < 5]
    found: dict[int, Word] = {}
    for edge in (attrgetter("x1"), attrgetter("x0")):
        strips = defaultdict(list)
        for number in numbers:
            strips[round(edge(number) / body / EDGE)].append(number)
        for run in (run for strip in strips.values() for run in _counting(sorted(strip, key=attrgetter("baseline")))):
            if _stands_beside_prose(run, words):
                found |= {id(number): number for number in run}
    return sorted(found.values(), key=attrgetter("baseline", "x0"))


def _counting(strip: list[Word]) -> Iterator[list[Word]]:
    for step, fewest in FEWEST.items():
        cuts = [at for at, (one, other) in enumerate(pairwise(strip), 1) if int(other.text) - int(one.text) != step]
        yield from (strip[start:stop] for start, stop in pairwise([0, *cuts, len(strip)]) if stop - start >= fewest)


def _stands_beside_prose(run: list[Word], words: list[Word]) -> bool:
    left, right = min(number.x0 for number in run), max(number.x1 for number in run)
    level = [word for word in words if run[0].top < word.baseline <= run[-1].bottom]
    if sum(word.x0 < right and word.x1 > left for word in level) > len(run):
        return False
    beside = [word for word in level if word.x0 >= right] or [word for word in level if word.x1 <= left]
    starts = {round(word.baseline): word for word in sorted(beside, key=attrgetter("x0"), reverse=True)}
    wrapped = sum(word.text[0].islower() and not word.font.monospaced for word in starts.values())
    return wrapped >= WRAPPED_SHARE * len(starts) and len(beside) >= LEAST_WORDS * len(starts) > 0
