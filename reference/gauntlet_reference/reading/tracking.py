"""Letter-spaced text, whose letters may stand as far apart as other text's words. Lengths are in font sizes."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from gauntlet_reference.reading.pieces import LOOSE, WORD_GAP, Piece

WIDEST_TRACKING = 0.27  # just under Helvetica's space, so that "a b c" stays three words
_FEWEST_GAPS = 2  # between letters; one gap shows no pattern


def close_up(pieces: list[Piece]) -> list[Piece]:
    """Lengthen each letter of tracked text up to the next, so that only the gaps between words are left."""
    for stretch in _stretches(pieces):
        pairs = [(one, other) for one, other in pairwise(stretch) if one.text != " " != other.text]
        gaps = [(other.x0 - one.x1) / one.style.size for one, other in pairs]
        samples = [
            gap
            for gap, (one, other) in zip(gaps, pairs, strict=True)
            if gap < WIDEST_TRACKING + WORD_GAP and one.text.isalpha() and other.text.isalpha()
        ]
        if len(samples) < _FEWEST_GAPS or not LOOSE < (tracking := median_low(samples)) < WIDEST_TRACKING:
            continue
        widest = tracking + WORD_GAP
        if max(gaps) < widest:  # then a gap of twice the tracking, if there is one, is the space
            widest = max(WORD_GAP, 1.9 * tracking)
        for gap, (one, other) in zip(gaps, pairs, strict=True):
            if gap < widest:
                one.x1 = other.x0
    return pieces


def _stretches(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Runs of glyphs that each stand alone."""
    stretch: list[Piece] = []
    for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
        single = piece.run is None or piece.run.count == 1
        touches = (
            following is not None
            and following.text != " " != piece.text
            and following.x0 - piece.x1 < LOOSE * piece.style.size
        )
        if single and not touches and (not stretch or stretch[-1] is not piece):
            stretch.append(piece)
        elif stretch:
            yield stretch
            stretch = []
    yield stretch
