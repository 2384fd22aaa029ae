"""Words from the places of glyphs, whatever operators put them there. Lengths are in font sizes."""

import re
import unicodedata
from collections import defaultdict

from gauntlet_reference.reading.characters import SOFT_HYPHEN
from gauntlet_reference.reading.content import Font, Word
from gauntlet_reference.reading.overprint import layers_of
from gauntlet_reference.reading.pieces import GRID, LOOSE, WORD_GAP, Piece, Style, by_x
from gauntlet_reference.reading.tracking import WIDEST_TRACKING, Trackings, close_up

INITIAL = 1.9  # a letter this many times the size of the next is an initial, which may belong to a higher line

_WIDEST_KERN = 0.125  # where there is a space glyph, any wider gap is that space
_HYPHEN_GAP = 0.19  # a word processor sets a line's last hyphen at the margin, wherever rounding left the word
_DEEPEST_KERN = 0.2  # pieces that overlap more are on top of each other
_NARROWEST_COPY = 0.08  # the least by which a narrow letter and its copy overlap
_INNER_HYPHEN = re.compile(f"[-\u2010\u2011]{SOFT_HYPHEN}|[{SOFT_HYPHEN}\u2010](?=.)|\u2011")


def line_to_words(pieces: list[Piece], trackings: Trackings) -> list[Word]:
    """The words of pieces that share a baseline. Most lines need only the first pass."""
    pieces = sorted(pieces, key=by_x)
    words, overlapping, spaced_out = _join(pieces)
    if overlapping:
        return [word for layer in layers_of(pieces) for word in _join(close_up(layer, trackings) or layer)[0]]
    if spaced_out and (closed := close_up(pieces, trackings)):
        return _join(closed)[0]
    return words


def _join(pieces: list[Piece]) -> tuple[list[Word], bool, bool]:
    """The words; whether any pieces are on top of each other; and whether any letters may be spaced out."""
    words: list[Word] = []
    overlapping = spaced_out = mixed = False
    text, start, end, space, last = "", 0, 0.0, 0.0, pieces[0]
    for index, piece in enumerate(pieces):
        if piece.text == " ":
            space = piece.x1 - piece.x0
            continue
        if text:
            same = piece.style is last.style
            size = piece.style.size if same else (piece.style.size + last.style.size) / 2
            gap = (piece.x0 - end) / size
            if gap < -_NARROWEST_COPY and (gap < -_DEEPEST_KERN or piece.text[0] == text[-1]):
                overlapping = True
            close = gap < LOOSE or (gap < _HYPHEN_GAP and _is_within_word(gap, space / size, piece))
            if close and (same or not _is_initial(last, piece)):
                text += piece.text
                if piece.x1 > end:
                    end = piece.x1
                last, space, mixed = piece, 0.0, mixed or not same
                continue
            if not space and gap < WIDEST_TRACKING + WORD_GAP and text == last.text:
                spaced_out = True
            words.append(_word(text, end, pieces[start], pieces[start:index] if mixed else None))
        text, start, end, last, space, mixed = piece.text, index, piece.x1, piece, 0.0, False
    if text:
        words.append(_word(text, end, pieces[start], pieces[start:] if mixed else None))
    return words, overlapping, spaced_out


def _is_within_word(gap: float, space: float, following: Piece) -> bool:
    """A space glyph counts only if it leaves a gap: some are painted over a letter, or have their width taken back."""
    if space > LOOSE:
        return gap <= _WIDEST_KERN and gap < space / 2
    return gap < WORD_GAP or following.text == "-"


def _is_initial(letter: Piece, following: Piece) -> bool:
    return letter.style.size > INITIAL * following.style.size and letter.text.isupper()


def _word(text: str, end: float, first: Piece, mixed: list[Piece] | None) -> Word:
    if not text.isascii():
        text = _INNER_HYPHEN.sub("-", unicodedata.normalize("NFC", text)).replace("c\u20dd", "©")  # as TeX builds it
    style = _main_style(mixed) if mixed else first.style
    return Word(text, first.x0 + GRID - GRID, end + GRID - GRID, first.baseline, style.size, style.font)


def _main_style(pieces: list[Piece]) -> Style:
    """The font of most letters and the size of the largest, so that neither a bracket nor small capitals decide."""
    letters: defaultdict[Font, int] = defaultdict(int)
    size = 0.0
    for piece in pieces:
        if count := sum(map(str.isalnum, piece.text)):
            letters[piece.style.font] += count
            size = max(size, piece.style.size)
    return Style(max(letters, key=letters.__getitem__), size, size) if letters else pieces[0].style
