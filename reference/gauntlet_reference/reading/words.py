"""Words from the places of glyphs, whatever operators put them there. Lengths are in font sizes."""

import re
import unicodedata
from collections import Counter

from gauntlet_reference.reading.characters import SOFT_HYPHEN
from gauntlet_reference.reading.content import Word
from gauntlet_reference.reading.overprint import OVERLAP, layers_of
from gauntlet_reference.reading.pieces import GRID, LOOSE, WORD_GAP, Piece, Style, by_x
from gauntlet_reference.reading.tracking import WIDEST_TRACKING, close_up

_WIDEST_KERN = 0.125  # where there is a space glyph, any wider gap is that space
_INITIAL = 1.9  # a letter this many times the size of its neighbour belongs to another line
_INNER_HYPHEN = re.compile(f"[-\u2010\u2011]{SOFT_HYPHEN}|[{SOFT_HYPHEN}\u2010\u2011](?=.)|\u2011")


def line_to_words(pieces: list[Piece]) -> list[Word]:
    """The words of pieces that share a baseline. Most lines need only the first pass."""
    pieces.sort(key=by_x)
    words, overlapping, tracked = _join(pieces)
    if not overlapping and not tracked:
        return words
    layers = layers_of(pieces) if overlapping else [pieces]
    return [word for layer in layers for word in _join(close_up(layer))[0]]


def _join(pieces: list[Piece]) -> tuple[list[Word], bool, bool]:
    """Join at narrow gaps, and notice whether any pieces overlap, or look like letters set apart."""
    words: list[Word] = []
    overlapping = tracked = mixed = False
    text, start, end, space, size = "", 0, 0.0, 0.0, 0.0
    style = last = None
    for index, piece in enumerate(pieces):
        if piece.text == " ":
            space = piece.x1 - piece.x0
            continue
        if text:
            gap = piece.x0 - end
            if piece.style is not style:
                other = piece.style.size
                apart = max(size, other) > _INITIAL * min(size, other) and text[-1].isalpha() and size > other
                gap = float("inf") if apart else gap / ((size + other) / 2)
            else:
                gap /= size
            if gap < LOOSE:
                overlapping = overlapping or gap < -OVERLAP or not (piece.x0 < piece.x1 and last.x0 < end)
                joins = True
            elif space > LOOSE * size:
                joins = gap <= _WIDEST_KERN and gap * size < 0.9 * space
            else:
                joins = gap < WORD_GAP
                if not joins and gap < WIDEST_TRACKING + WORD_GAP and len(last.text) == 1 == len(piece.text):
                    tracked = True
            if joins:
                text += piece.text
                if piece.style is not style:
                    mixed, style, size = True, piece.style, piece.style.size
                if piece.x1 > end:
                    end = piece.x1
                last, space = piece, 0.0
                continue
            words.append(_word(text, end, pieces[start], _main_piece(pieces[start:index]) if mixed else pieces[start]))
        text, start, end, style, last, space, mixed = piece.text, index, piece.x1, piece.style, piece, 0.0, False
        size = style.size
    if text:
        words.append(_word(text, end, pieces[start], _main_piece(pieces[start:]) if mixed else pieces[start]))
    return words, overlapping, tracked


def _word(text: str, end: float, first: Piece, main: Piece) -> Word:
    if not text.isascii():
        text = _INNER_HYPHEN.sub("-", unicodedata.normalize("NFC", text))
    return Word(text, first.x0 + GRID - GRID, end + GRID - GRID, main.baseline, main.style.size, main.style.font)


def _main_piece(pieces: list[Piece]) -> Piece:
    """A piece in the style that most of a word's letters have, so that a bracket or a comma does not decide."""
    letters: Counter[Style] = Counter()
    for piece in pieces:
        letters[piece.style] += sum(map(str.isalnum, piece.text))
    return max((piece for piece in pieces if piece.text != " "), key=lambda piece: letters[piece.style])
