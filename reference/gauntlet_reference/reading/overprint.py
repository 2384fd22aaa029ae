"""Glyphs on top of each other: copies, accents, and texts that merely collide. Lengths are in font sizes."""

import unicodedata
from itertools import pairwise
from math import inf
from operator import attrgetter

from gauntlet_reference.reading.pieces import Piece, by_x, glyphs_of

_COPY_SHIFT = 0.45  # of its own width: a copy moves less than this, the second "l" of a kerned "ll" more
_COLLISION = 0.4  # a deeper overlap is no kern
_MARK_SLACK = 0.02  # a mark without width stands at the end of its letter, give or take this
_MOST_LAYERS = 4

_ACCENTS = dict(
    zip(
        "`´^ˆ~˜¯ˉ˘˙¨˚˝ˇ¸˛◯",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u20dd",
        strict=True,
    )
)
_DOTTED = {"ı": "i", "ȷ": "j"}


def layers_of(pieces: list[Piece]) -> list[list[Piece]]:
    """Sorted pieces as lists of glyphs that do not overlap."""
    glyphs = sorted((glyph for piece in pieces for glyph in glyphs_of(piece)), key=by_x)
    return _untangled(_with_accents(_without_copies(glyphs)))


def is_accent(text: str) -> bool:
    return text in _ACCENTS or (text > "\u02ff" and unicodedata.category(text[0]) == "Mn")


def _without_copies(glyphs: list[Piece]) -> list[Piece]:
    """Bold type and shadows are faked by painting again, a little to the side."""
    kept = []
    latest: dict[str, float] = {}
    for glyph in glyphs:
        if glyph.x0 - latest.get(glyph.text, -inf) > _COPY_SHIFT * (glyph.x1 - glyph.x0):
            kept.append(glyph)
        latest[glyph.text] = glyph.x0
    return kept


def _with_accents(glyphs: list[Piece]) -> list[Piece]:
    """An accent goes to the letter that its middle is over."""
    kept = []
    for index, glyph in enumerate(glyphs):
        if is_accent(glyph.text):
            middle = (glyph.x0 + glyph.x1) / 2 - _MARK_SLACK * glyph.style.size
            near = glyphs[max(0, index - 4) : index + 3]
            letters = (g for g in near if g.x0 <= middle < g.x1 and g.text[0].isalpha() and not is_accent(g.text))
            if letter := next(letters, None):
                letter.text = _DOTTED.get(letter.text, letter.text) + _ACCENTS.get(glyph.text, glyph.text)
                continue
        kept.append(glyph)
    return kept


def _untangled(glyphs: list[Piece]) -> list[list[Piece]]:
    """Texts that collide, each in a layer of its own, so that their letters are not shuffled together."""
    layers: list[list[Piece]] = []
    homes: dict[int, list[Piece]] = {}  # the layer of each show operator
    by_source = sorted(glyphs, key=attrgetter("source"))
    successors = {id(one): other for one, other in pairwise(by_source) if one.source == other.source}

    def has_room(layer: list[Piece], glyph: Piece) -> bool:
        expected = successors.get(id(layer[-1]), glyph)
        return not _collides(layer[-1], glyph) and (expected is glyph or not _collides(glyph, expected))

    for glyph in glyphs:
        layer = homes.get(glyph.source)
        if layer is None or _collides(layer[-1], glyph):
            free = [layer for layer in layers if has_room(layer, glyph)]
            if not free and len(layers) < _MOST_LAYERS:
                layers.append([])
            layer = homes[glyph.source] = _continued_by(glyph, free) if free else layers[-1]
        layer.append(glyph)
    return layers


def _collides(before: Piece, glyph: Piece) -> bool:
    return (
        before.x1 - glyph.x0 > _COLLISION * glyph.style.size
        and before.text != " " != glyph.text
        and glyph.x1 > glyph.x0
    )


def _continued_by(glyph: Piece, layers: list[list[Piece]]) -> list[Piece]:
    return min(layers, key=lambda layer: abs(layer[-1].x1 - glyph.x0))
