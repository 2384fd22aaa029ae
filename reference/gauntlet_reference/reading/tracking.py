"""Letter-spaced text, whose letters may stand as far apart as other text's words. Lengths are in font sizes."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import inf

from msgspec.structs import replace

from gauntlet_reference.reading.content import Font
from gauntlet_reference.reading.pieces import LOOSE, WORD_GAP, Piece

Trackings = dict[tuple[Font, float], float]
"""The tracking last seen on the page for a font and size. It decides lines that are too short to show their own."""

WIDEST_TRACKING = 0.27  # just under Helvetica's space
_SET_OFF = 1.4  # spaced-out words stand this much further from their neighbours than their letters do; "a b c" does not
_DOUBLE = 1.9  # where no gap is plainly a space, one of twice the tracking is
_SAME_TRACKING = 0.01


def close_up(pieces: list[Piece], trackings: Trackings) -> list[Piece] | None:
    """The line with each spaced-out letter lengthened up to the next, or None if it has no such letters."""
    inked, gaps, spaced = _gaps(pieces)
    ends: dict[int, float] = {}
    for first, last in _stretches(inked, gaps):
        open_gaps = [index for index in range(first + 1, last + 1) if index not in spaced]
        tracking = _tracking(inked, gaps, open_gaps, trackings)
        if tracking is None or min(gaps[first], gaps[last + 1]) < _SET_OFF * tracking:
            continue
        trackings[inked[first].style.font, inked[first].style.size] = tracking
        widest = tracking + WORD_GAP
        if max(gaps[first + 1 : last + 1]) < widest:
            widest = _DOUBLE * tracking
        ends.update((id(inked[index - 1]), inked[index].x0) for index in open_gaps if gaps[index] < widest)
    return [replace(piece, x1=ends[id(piece)]) if id(piece) in ends else piece for piece in pieces] if ends else None


def _gaps(pieces: list[Piece]) -> tuple[list[Piece], list[float], set[int]]:
    """The pieces with ink; the gap before each, and after the last; and which of those gaps hold a space glyph."""
    inked: list[Piece] = []
    spaced = set()
    for piece in pieces:
        if piece.text != " ":
            inked.append(piece)
        elif piece.x1 - piece.x0 > LOOSE * piece.style.size:
            spaced.add(len(inked))
    return inked, [inf, *((other.x0 - one.x1) / one.style.size for one, other in pairwise(inked)), inf], spaced


def _stretches(inked: list[Piece], gaps: list[float]) -> Iterator[tuple[int, int]]:
    """The first and last index of each run of glyphs that touch no other."""

    def stands_alone(index: int) -> bool:
        return gaps[index] > LOOSE < gaps[index + 1] and inked[index].run.count == 1

    for alone, group in groupby(range(len(inked)), stands_alone):
        if alone and len(indices := list(group)) > 1:
            yield indices[0], indices[-1]


def _tracking(inked: list[Piece], gaps: list[float], open_gaps: list[int], trackings: Trackings) -> float | None:
    """The usual gap between two letters. One gap shows no pattern, unless the page has shown it before."""
    narrow = [index for index in open_gaps if gaps[index] < WIDEST_TRACKING + WORD_GAP]
    samples = sorted(gaps[index] for index in narrow if (inked[index - 1].text + inked[index].text).isalnum())
    if len(samples) > 1:
        median = samples[(len(samples) - 1) // 2]
        return median if median < WIDEST_TRACKING else None
    for index in narrow:
        known = trackings.get((inked[index].style.font, inked[index].style.size))
        if known and abs(gaps[index] - known) < _SAME_TRACKING:
            return known
    return None
