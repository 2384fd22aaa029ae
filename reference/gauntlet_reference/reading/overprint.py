"""Glyphs on top of each other: copies, accents, and texts that merely collide. Lengths are in font sizes."""

import unicodedata
from collections import deque

from gauntlet_reference.reading.pieces import Piece, by_x, glyphs_of

OVERLAP = 0.1  # a deeper overlap is worth a closer look
_COPY_SHIFT = 0.45  # of its own width: a copy moves less than this, the second "l" of a kerned "ll" more
_COLLISION = 0.4  # a deeper overlap is no kern
_MARK_SLACK = 0.02  # a mark without width stands at the end of its letter, give or take this
_MOST_LAYERS = 4
_REMEMBERED = 16  # glyphs among which a copy looks for its original

ACCENTS = dict(
    zip(
        "`´^ˆ~˜¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_DOTTED = {"ı": "i", "ȷ": "j"}


def layers_of(pieces: list[Piece]) -> list[list[Piece]]:
    """Sorted pieces as lists of glyphs that do not overlap."""
    glyphs = sorted((glyph for piece in pieces for glyph in glyphs_of(piece)), key=by_x)
    return _untangled(_with_accents(_without_copies(glyphs)))


def is_accent(text: str) -> bool:
    return text in ACCENTS or unicodedata.category(text[0]) == "Mn"


def _without_copies(glyphs: list[Piece]) -> list[Piece]:
    """Bold type and shadows are faked by painting again, a little to the side."""
    kept = []
    recent: deque[Piece] = deque(maxlen=_REMEMBERED)
    for glyph in glyphs:
        reach = glyph.x0 - _COPY_SHIFT * (glyph.x1 - glyph.x0)
        for other in recent:
            if other.x0 >= reach and other.text == glyph.text:
                break
        else:
            kept.append(glyph)
        recent.append(glyph)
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
                letter.text = _DOTTED.get(letter.text, letter.text) + ACCENTS.get(glyph.text, glyph.text)
                continue
        kept.append(glyph)
    return kept


def _untangled(glyphs: list[Piece]) -> list[list[Piece]]:
    """Each glyph goes on with the text that it continues best, so that colliding texts are not shuffled together."""
    layers: list[list[Piece]] = [[]]
    ends = [float("-inf")]
    for glyph in glyphs:
        if glyph.text == " ":
            layers[0].append(glyph)
            continue
        depth = _COLLISION * glyph.style.size
        free = [index for index, end in enumerate(ends) if end - glyph.x0 < depth or glyph.x1 - glyph.x0 < depth / 4]
        if not free and len(layers) < _MOST_LAYERS:
            layers.append([])
            ends.append(glyph.x0)
        chosen = min(free or [len(layers) - 1], key=lambda index: min(abs(ends[index] - glyph.x0), depth))
        layers[chosen].append(glyph)
        ends[chosen] = glyph.x1
    return layers
