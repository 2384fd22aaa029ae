"""Text operators: from strings and the text state to pieces on the page."""

from collections import defaultdict
from math import atan2, copysign, degrees, hypot, inf

from msgspec import Struct
from msgspec.structs import replace

from gauntlet_contract.document import Box
from gauntlet_reference.reading.content import Word
from gauntlet_reference.reading.faces import Face
from gauntlet_reference.reading.geometry import IDENTITY, Matrix, multiplied, rotation, transformed
from gauntlet_reference.reading.limits import MOST_GLYPHS, check_glyphs
from gauntlet_reference.reading.pieces import GRID, LOOSE, Piece, Rows, Style, glyphs_of
from gauntlet_reference.reading.state import Cursor, State
from gauntlet_reference.reading.syntax import shown_strings, stepped_strings
from gauntlet_reference.reading.words import line_to_words

_SKEW = 4  # degrees; the text layer of a crooked scan is still level
_INVISIBLE, _FILLED_AND_STROKED = 3, 2  # render modes
_SIZES = (0.01, 100_000)  # points; outside these nothing can be read
_MOST_PENS = 1000  # kept at once; text along a curve has one for each letter
_LETTER_HEIGHT = 0.6  # how far above its baseline a clipped line still shows something legible


class _Pen(Struct, gc=False):
    """What follows from the font and from the matrices without their offsets. Most pages need only a few."""

    direction: int  # degrees clockwise from left-to-right
    frame: Matrix  # from the page to where this direction runs to the right
    along: tuple[float, float]  # where one unit along the line leads in that frame, before any stretch
    across: tuple[float, float]  # and one unit of rise
    unit: float  # points of pen movement for one unit along the line
    scale: float  # points of pen movement for one unit of character spacing
    style: Style
    steps_level: bool  # whether `Td` along the line leads forwards, and leaves the baseline where it is


class TextPainter:
    """Collects a page's pieces by direction."""

    def __init__(self, *, spans: bool) -> None:
        self.visible: defaultdict[int, Rows] = defaultdict(lambda: defaultdict(list))
        self.invisible: defaultdict[int, Rows] = defaultdict(lambda: defaultdict(list))
        self.spans: list[Word] | None = [] if spans else None
        self.captured: list[tuple[list[Piece], Piece]] | None = None  # each row and piece, while ActualText is open
        self.cursor = Cursor()
        self._glyph_count = 0
        self._pens: dict[tuple[object, ...], _Pen | None] = {}
        self._setting: tuple[object, ...] = ()  # all that the next two follow from
        self._pen: _Pen | None = None
        self._to_frame = IDENTITY

    def can_step(self) -> bool:
        """Whether the steps after the string just shown stay on its baseline, and need no span each."""
        return self.spans is None and self._pen is not None and self._pen.steps_level

    def show(self, operands: str, state: State, *, stepping: bool = False) -> None:
        """The operands of Tj or TJ; or with `stepping`, what `stepped_strings` reads."""
        face, cursor = state.face, self.cursor
        if stepping:
            cursor.advance = 0.0
        setting = (state.matrix, face, cursor.axes, state.font_size, state.stretch, state.render_mode)
        if setting != self._setting:
            self._take_pen(setting, state)
        pen = self._pen
        if pen is None or face is None:
            return
        a, b, c, d, e, f = self._to_frame
        x, y = cursor.x * a + cursor.y * c + e, cursor.x * b + cursor.y * d + f
        if cursor.advance or state.rise:
            x += cursor.advance * pen.along[0] + state.rise * pen.across[0]
            y += cursor.advance * pen.along[1] + state.rise * pen.across[1]
        y = y + GRID - GRID
        pieces, start, end = self._place(operands, stepping, face, pen, state, x, y)
        if stepping:
            cursor.move((start - x) / pen.unit, 0.0)
        cursor.advance += (end - start) / pen.unit
        left, top, right, bottom = clip = transformed(state.clip, pen.frame) if pen.direction else state.clip
        if not (pieces and top < y < bottom + _LETTER_HEIGHT * pen.style.size):
            return
        if not left <= pieces[0].x0 <= pieces[-1].x1 <= right:
            pieces = _clipped(pieces, clip)
        hidden = state.render_mode == _INVISIBLE or not (state.fill_alpha or state.render_mode)
        row = (self.invisible if hidden else self.visible)[pen.direction][y]
        row += pieces
        if self.captured is not None:
            self.captured += [(row, piece) for piece in pieces]
        if self.spans is not None and not pen.direction:
            self.spans += _span(pieces)

    def _take_pen(self, setting: tuple[object, ...], state: State) -> None:
        key = (state.matrix[:4], *setting[1:])
        if key not in self._pens:
            if len(self._pens) == _MOST_PENS:
                self._pens.clear()
            self._pens[key] = _pen(multiplied((*self.cursor.axes, 0.0, 0.0), state.matrix), state)
        pen = self._pen = self._pens[key]
        self._setting = setting
        self._to_frame = multiplied(state.matrix, pen.frame) if pen and pen.direction else state.matrix

    def _place(
        self, operands: str, stepping: bool, face: Face, pen: _Pen, state: State, x: float, y: float
    ) -> tuple[list[Piece], float, float]:
        """The pieces, where the last step led, and where they end. This is the reader's innermost loop."""
        style, remembered = pen.style, face.remembered
        em, spacing = style.em, state.character_spacing * pen.scale
        kern_unit = em / -1000 if face.vertical else em / 1000
        pieces = []
        source = count = self._glyph_count
        start = x
        for shift, token in stepped_strings(operands) if stepping else shown_strings(operands):
            if stepping:
                x = start = start + float(shift) * pen.unit
            elif shift:
                x -= float(shift) * kern_unit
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
                if count > MOST_GLYPHS:
                    check_glyphs(count)
        self._glyph_count = count
        if spacing > LOOSE * style.size:  # it may be tracking, or the gap between two words
            pieces = [glyph for piece in pieces for glyph in glyphs_of(piece)]
        return pieces, start, x


def _pen(matrix: Matrix, state: State) -> _Pen | None:
    """None for text that has no font or no size."""
    a, b, c, d, _, _ = matrix
    face = state.face
    if face is None:
        return None
    along_x, along_y, stretch = (-c, -d, 1.0) if face.vertical else (a, b, state.stretch)
    length = hypot(along_x, along_y) * abs(stretch)
    if not 0 < length < inf:
        return None
    size = abs(state.font_size * (a * d - b * c)) / hypot(*((c, d) if face.vertical else (a, b))) * face.size_factor
    if not _SIZES[0] < size < _SIZES[1]:
        return None
    sign = copysign(1, state.font_size)
    forwards = copysign(1, state.font_size * stretch)
    angle = degrees(atan2(along_y * forwards, along_x * forwards))
    square = round(angle / 90) * 90
    direction = (square if abs(angle - square) <= _SKEW else round(angle)) % 360
    frame = rotation(-direction)
    axes = multiplied((along_x, along_y, c, d, 0.0, 0.0), frame)
    font = replace(face.font, bold=True) if state.render_mode == _FILLED_AND_STROKED else face.font
    style = Style(font, round(size, 2), abs(state.font_size) * length)
    unit, level = length * sign / stretch, axes[0] > 0 and axes[1] == 0 and not face.vertical
    return _Pen(direction, frame, axes[:2], axes[2:4], unit, length * sign, style, level)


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
