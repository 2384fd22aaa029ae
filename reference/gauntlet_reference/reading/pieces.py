"""Pieces: runs of glyphs at their places, before they are joined into words."""

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from gauntlet_reference.reading.content import Font
from gauntlet_reference.reading.faces import Run

# Adding and then subtracting this rounds to 1/256 point, which hides the noise of different arithmetic for one place.
GRID = 1.5 * 2**44

LOOSE = 0.04  # font sizes; letters further apart than this do not merely follow each other
WORD_GAP = 0.15  # font sizes; above any kern, and below the tightest space of justified text

by_x = attrgetter("x0")


class Style(Struct, frozen=True, gc=False):
    font: Font
    size: float
    em: float  # the width of a glyph that is one font size wide; it differs from `size` in stretched text


class Piece(Struct, gc=False):
    """In a frame where its text runs to the right and y grows downwards."""

    x0: float
    x1: float
    baseline: float
    text: str  # " " for a space glyph
    style: Style
    run: Run
    source: int  # the same for the pieces of one show operator


Rows = defaultdict[float, list[Piece]]
"""Pieces by baseline."""


def glyphs_of(piece: Piece) -> Iterator[Piece]:
    """A new piece for each glyph. Within a piece they are evenly spaced, so their places can be worked out."""
    run = piece.run
    if run.count == 1:
        yield replace(piece)
        return
    scale = piece.style.em
    spacing = (piece.x1 - piece.x0 - run.width * scale) / (run.count - 1)
    x = piece.x0
    for glyph in run.glyphs:
        end = x + glyph.width * scale
        yield Piece(x, end, piece.baseline, glyph.text, piece.style, glyph, piece.source)
        x = end + spacing
