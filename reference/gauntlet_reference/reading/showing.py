"""Text operators: from strings and the text state to pieces on the page."""

from collections import defaultdict
from math import atan2, cos, degrees, hypot, radians, sin

from msgspec import Struct
from msgspec.structs import replace

from gauntlet_contract.document import Box
from gauntlet_reference.reading.content import Word
from gauntlet_reference.reading.faces import Face
from gauntlet_reference.reading.geometry import IDENTITY, Matrix, multiplied, transformed
from gauntlet_reference.reading.limits import MOST_GLYPHS, check_count
from gauntlet_reference.reading.pieces import GRID, LOOSE, Piece, Rows, Style, glyphs_of
from gauntlet_reference.reading.state import State
from gauntlet_reference.reading.syntax import shown_strings
from gauntlet_reference.reading.words import line_to_words

_SKEW = 4  # degrees; the text layer of a crooked scan is still level
_INVISIBLE, _FILLED_AND_STROKED = 3, 2  # render modes
_SIZES = (0.01, 100_000)  # points; outside these nothing can be read
_BYTES_A_GLYPH = 2  # bytes of operands that count as a glyph, to refuse a huge string unread
_LETTER_HEIGHT = 0.6  # how far above its baseline a clipped line still shows something legible


class _Pen(Struct, gc=False):
    """What follows from the font and the linear part of the matrices. Most pages need only a few."""

    direction: int  # degrees clockwise from left-to-right
    frame: Matrix  # from the page to where this direction runs to the right
    scale: float  # points along the line for one unit of text space
    style: Style


class TextPainter:
    """Collects a page's pieces by direction."""

    def __init__(self, *, spans: bool) -> None:
        self.visible: defaultdict[int, Rows] = defaultdict(dict)
        self.invisible: defaultdict[int, Rows] = defaultdict(dict)
        self.spans: list[Word] | None = [] if spans else None
        self.captured: list[tuple[list[Piece], Piece]] | None = None  # each piece and its row, while ActualText is open
        self.line: Matrix = IDENTITY  # the text line matrix
        self.advance = 0.0  # how far along the line the next glyph starts, in text space
        self._glyph_count = 0
        self._pens: dict[tuple[object, ...], _Pen | None] = {}

    def move(self, x: float, y: float) -> None:
        a, b, c, d, e, f = self.line
        self.line = a, b, c, d, x * a + y * c + e, x * b + y * d + f
        self.advance = 0.0

    def show(self, operands: str, state: State) -> None:
        face = state.face
        if face is None:
            return
        a, b, c, d, e, f = multiplied(self.line, state.matrix)
        key = (face, a, b, c, d, state.font_size, state.stretch, state.render_mode)
        pen = self._pens.get(key)
        if pen is None:
            pen = self._pens[key] = _pen(face, (a, b, c, d, e, f), state)
            if pen is None:
                return
        along, across = (0.0, -self.advance) if face.vertical else (self.advance, state.rise)
        x, y, clip = along * a + across * c + e, along * b + across * d + f, state.clip
        if pen.direction:
            x, y = multiplied((1, 0, 0, 1, x, y), pen.frame)[4:]
            clip = transformed(clip, pen.frame)
        y = y + GRID - GRID
        pieces, end = self._place(operands, face, pen, state, x, y)
        self.advance += (end - x) / pen.scale * (1.0 if face.vertical else state.stretch)
        if not pieces or not (clip[1] < y and y - _LETTER_HEIGHT * pen.style.size < clip[3]):
            return
        if not clip[0] <= pieces[0].x0 <= pieces[-1].x1 <= clip[2]:
            pieces = _clipped(pieces, clip)
        hidden = state.render_mode == _INVISIBLE or (not state.fill_alpha and not state.render_mode)
        row = (self.invisible if hidden else self.visible)[pen.direction].setdefault(y, [])
        row += pieces
        if self.captured is not None:
            self.captured += [(row, piece) for piece in pieces]
        if self.spans is not None and not pen.direction:
            self.spans += _span(pieces)

    def _place(
        self, operands: str, face: Face, pen: _Pen, state: State, x: float, y: float
    ) -> tuple[list[Piece], float]:
        """The reader's innermost loop."""
        if len(operands) > _BYTES_A_GLYPH * MOST_GLYPHS:
            check_count(len(operands), MOST_GLYPHS, "glyphs on a page")
        style, remembered = pen.style, face.remembered
        em = style.em
        kern_unit = em / (-1000 if face.vertical else 1000)
        spacing = state.character_spacing * pen.scale
        pieces = []
        source = count = self._glyph_count
        for kern, token in shown_strings(operands):
            if kern:
                x -= float(kern) * kern_unit
            if token:
                for run in remembered.get(token) or face.runs(token):
                    count += run.count
                    end = x + run.width * em
                    if spacing:
                        end += (run.count - 1) * spacing
                    if run.takes_word_spacing:
                        end += state.word_spacing * pen.scale
                    if run.text:
                        pieces.append(Piece(x, end, y, run.text, style, run, source))
                    x = end + spacing
        self._glyph_count = count
        check_count(count, MOST_GLYPHS, "glyphs on a page")
        if spacing > LOOSE * style.size:  # it may be tracking, or the gap between two words
            pieces = [glyph for piece in pieces for glyph in glyphs_of(piece)]
        return pieces, x


def _pen(face: Face, matrix: Matrix, state: State) -> _Pen | None:
    """None for text that has no size."""
    a, b, c, d, _, _ = matrix
    along_x, along_y = (-c, -d) if face.vertical else (a * state.stretch, b * state.stretch)
    length = hypot(along_x, along_y)
    if not 0 < length < float("inf"):
        return None
    height = abs(a * d - b * c) / (hypot(c, d) if face.vertical else hypot(a, b))
    size = abs(state.font_size) * height * face.size_factor
    if not _SIZES[0] < size < _SIZES[1]:
        return None
    sign = -1 if state.font_size < 0 else 1
    angle = degrees(atan2(along_y * sign, along_x * sign))
    square = round(angle / 90) * 90
    direction = (square if abs(angle - square) <= _SKEW else round(angle)) % 360
    cosine, sine = round(cos(radians(direction)), 12), round(sin(radians(direction)), 12)
    font = replace(face.font, bold=True) if state.render_mode == _FILLED_AND_STROKED else face.font
    style = Style(font, round(size, 2), abs(state.font_size) * length)
    return _Pen(direction, (cosine, -sine, sine, cosine, 0.0, 0.0), length * sign, style)


def _clipped(pieces: list[Piece], clip: Box) -> list[Piece]:
    """A glyph shows if its middle does."""
    glyphs = (glyph for piece in pieces for glyph in glyphs_of(piece))
    return [glyph for glyph in glyphs if clip[0] <= (glyph.x0 + glyph.x1) / 2 <= clip[2]]


def _span(pieces: list[Piece]) -> list[Word]:
    """The text of one show operator, if it has any. A word-sized kern reads as a space."""
    inked = [piece for piece in pieces if piece.text != " "]
    if not inked:
        return []
    first = inked[0]
    words = line_to_words(pieces, {})
    text = " ".join(word.text for word in words)
    return [
        Word(
            text, first.x0 + GRID - GRID, inked[-1].x1 + GRID - GRID, first.baseline, first.style.size, first.style.font
        )
    ]
