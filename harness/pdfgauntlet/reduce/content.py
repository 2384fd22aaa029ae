"""A page's content as steps, each knowing which removable part of the page it paints."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from enum import StrEnum
from functools import reduce
from math import hypot, inf
from operator import getitem
from typing import Any

import pikepdf
from msgspec import Struct
from msgspec.structs import replace
from pdfminer.pdftypes import PDFStream
from pdfminer.psparser import LIT

from gauntlet_contract.document import Box
from gauntlet_reference.reading.faces import Face
from gauntlet_reference.reading.fonts import load_face
from gauntlet_reference.reading.geometry import IDENTITY, Matrix, multiplied, transformed
from gauntlet_reference.reading.limits import MOST_FORM_DEPTH
from gauntlet_reference.reading.page import page_frame
from gauntlet_reference.tables.regions import united
from pdfgauntlet.reduce.boxes import distance
from pdfgauntlet.reduce.survey import Line

SHOWING = frozenset({"Tj", "TJ", "'", '"'})
PATH_BUILDING = frozenset({"m", "l", "c", "v", "y", "h", "re", "W", "W*"})
PATH_PAINTING = frozenset({"S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "n"})
INLINE_IMAGE = "INLINE IMAGE"  # pikepdf's name for the operator
MOST_FORM_USES = 20  # on a page; a form that is drawn more often is a symbol, and each later use is one drawing
REACH = 1.0  # font sizes from a line, at most, to a space that belongs to it; other glyphs stand inside its box
_UNREAD = ("/CharProcs", "/Resources", "/Metadata", "/Parent")  # of a font, and of no use in measuring its glyphs
_DEEPEST_FONT = 8  # dictionaries and arrays within a font; a deeper one is a ring
_EVERYWHERE: Box = (-inf, -inf, inf, inf)


class Sort(StrEnum):
    DRAWING = "drawing"
    IMAGE = "image"
    SHADING = "shading"
    HIDDEN_TEXT = "unseen string"  # off the page, clipped, invisible, or in a font that cannot be read
    TAG = "tag"


class Piece(Struct, eq=False):
    """Something in a page's content that is no printed line."""

    sort: Sort
    page: int
    box: Box = _EVERYWHERE


class Glyph(Struct):
    code: bytes
    advance: float  # as a number of TJ, with the spacing that follows the glyph
    owner: Line | Piece


class Step(Struct):
    """An operator with its operands; or a whole path."""

    operator: str
    instructions: list[Any]
    piece: Piece | None = None  # the step goes when this does
    shown: Sequence[Glyph | float] = ()  # of a show operator: its glyphs and the moves between them
    form: "list[Step] | None" = None  # what Do draws, if it is taken apart
    is_intact: bool = True  # nothing is removed from the form, so its bytes can stay as they are


class _State(Struct):
    matrix: Matrix
    face: Face | None = None
    size: float = 0.0
    character_spacing: float = 0.0
    word_spacing: float = 0.0
    stretch: float = 100.0
    leading: float = 0.0
    rise: float = 0.0


_TEXT_STATE = {"Tc": "character_spacing", "Tw": "word_spacing", "Tz": "stretch", "TL": "leading", "Ts": "rise"}


def page_to_steps(page: pikepdf.Page, number: int, turn: int, lines: list[Line]) -> list[Step]:
    """`lines` stand on the page as it is when turned by `turn`."""
    matrix = page_matrix(page, turn)
    return _Walker(number, _line_finder(lines)).walk(page, page.obj.get("/Resources"), _State(matrix), depth=0)


def page_matrix(page: pikepdf.Page, turn: int) -> Matrix:
    frame = {key: as_plain(page.obj.get(f"/{key}")) for key in ("MediaBox", "CropBox", "Rotate", "UserUnit")}
    return page_frame(frame, turn)[0]


def parts_of(steps: list[Step]) -> Iterator[Line | Piece]:
    """All that the steps paint, some of it many times."""
    for step in steps:
        yield from filter(None, [step.piece, *(item.owner for item in step.shown if isinstance(item, Glyph))])
        yield from parts_of(step.form or [])


def resource(holder: Any, *keys: Any) -> Any:
    """What the keys lead to; None if it is missing, or anything on the way to it is of the wrong type."""
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        return reduce(getitem, keys, holder)
    return None


class _Walker:
    def __init__(self, page: int, find_line: Callable[[float, float, float], Line | None]) -> None:
        self.page, self.find_line = page, find_line
        self.faces: dict[bytes, Face] = {}
        self.form_uses: Counter[tuple[int, int]] = Counter()
        self.line_matrix = self.text_matrix = IDENTITY

    def walk(self, owner: Any, resources: Any, state: _State, depth: int) -> list[Step]:
        steps: list[Step] = []
        saved: list[_State] = []
        path: list[Any] = []
        for instruction in pikepdf.parse_content_stream(owner):
            operator = str(instruction.operator) if instruction.operator.unparse().isascii() else ""
            if operator in PATH_BUILDING:
                path.append(instruction)
                continue
            steps.append(step := Step(operator, [instruction]))
            if operator in PATH_PAINTING:
                step.instructions[:0], path = path, []
            if operator == "q":
                saved.append(replace(state))
            elif operator == "Q":
                state = saved.pop() if saved else state
            else:
                with suppress(ValueError, TypeError, LookupError):  # viewers skip an operator with wrong operands
                    self.take(step, resources, state, depth)
        return steps

    def take(self, step: Step, resources: Any, state: _State, depth: int) -> None:
        operator, operands = step.operator, list(step.instructions[-1].operands)
        if operator in PATH_PAINTING:
            step.piece = self.path_piece(step, state)
        elif operator in SHOWING:
            step.piece = Piece(Sort.HIDDEN_TEXT, self.page)  # until its glyphs are known
            self.show(step, operands, state)
        elif operator == "Do":
            self.draw(step, resource(resources, "/XObject", operands[-1]), resources, state, depth)
        elif operator == INLINE_IMAGE:
            step.piece = Piece(Sort.IMAGE, self.page, transformed((0, 0, 1, 1), state.matrix))
        elif operator == "sh":
            step.piece = Piece(Sort.SHADING, self.page)
        elif operator in ("BMC", "BDC", "MP", "DP") and operands[0] != "/OC":  # a layer may hide what it holds
            step.piece = Piece(Sort.TAG, self.page)
        elif operator == "cm":
            state.matrix = multiplied(_numbers(operands), state.matrix)
        elif operator == "Tf":
            state.face, state.size = self.face(resource(resources, "/Font", operands[0])), float(operands[1])
        elif operator == "gs" and (font := resource(resources, "/ExtGState", operands[0], "/Font")) is not None:
            state.face, state.size = self.face(font[0]), float(font[1])
        elif operator in _TEXT_STATE:
            setattr(state, _TEXT_STATE[operator], float(operands[-1]))
        elif operator in ("BT", "Tm"):
            self.line_matrix = self.text_matrix = multiplied(_numbers(operands) or IDENTITY, IDENTITY)
        elif operator in ("Td", "TD", "T*"):
            x, y = _numbers(operands) or (0.0, -state.leading)
            state.leading = -y if operator == "TD" else state.leading
            self.move(x, y)

    def move(self, x: float, y: float) -> None:
        self.line_matrix = self.text_matrix = multiplied((1, 0, 0, 1, x, y), self.line_matrix)

    def face(self, font: Any) -> Face:
        key = font.unparse() if isinstance(font, pikepdf.Dictionary) else b""
        if key not in self.faces:
            self.faces[key] = load_face(as_plain(font) if key else {})
        return self.faces[key]

    def path_piece(self, step: Step, state: _State) -> Piece | None:
        """A path that only clips is none: it lasts as long as anything is painted under it."""
        if step.operator == "n":
            return None
        corners = []
        for instruction in step.instructions[:-1]:
            values = _numbers([value for value in instruction.operands if isinstance(value, int | Decimal)])
            if str(instruction.operator) == "re" and len(values) == 4:
                values[2:] = values[0] + values[2], values[1] + values[3]
            corners += [(x, y, x, y) for x, y in zip(values[::2], values[1::2], strict=False)]
        return Piece(Sort.DRAWING, self.page, transformed(united(corners or [(0, 0, 0, 0)]), state.matrix))

    def draw(self, step: Step, drawn: Any, resources: Any, state: _State, depth: int) -> None:
        step.piece = Piece(Sort.IMAGE, self.page, transformed((0, 0, 1, 1), state.matrix))
        if not isinstance(drawn, pikepdf.Stream) or drawn.get("/Subtype") != "/Form":
            return
        inner = replace(state, matrix=multiplied(_numbers(drawn.get("/Matrix", IDENTITY)), state.matrix))
        step.piece = Piece(Sort.DRAWING, self.page, transformed(_numbers(drawn.get("/BBox", (0,) * 4)), inner.matrix))
        self.form_uses[drawn.objgen] += 1
        if self.form_uses[drawn.objgen] <= MOST_FORM_USES and depth < MOST_FORM_DEPTH:
            with suppress(pikepdf.PdfError):
                step.form, step.piece = self.walk(drawn, drawn.get("/Resources", resources), inner, depth + 1), None

    def show(self, step: Step, operands: list[Any], state: _State) -> None:
        if step.operator == '"':
            state.word_spacing, state.character_spacing = _numbers(operands[:2])
        if step.operator in ("'", '"'):
            self.move(0.0, -state.leading)
        face, unseen = state.face, step.piece
        if face is None or unseen is None or not state.size:
            return
        along_x, along_y = (0.0, -state.size) if face.vertical else (state.size * state.stretch / 100, 0.0)
        a, b, c, d, e, f = multiplied((1, 0, 0, 1, 0, state.rise), multiplied(self.text_matrix, state.matrix))
        across, down = along_x * a + along_y * c, along_x * b + along_y * d  # one font size along the line
        is_level = abs(down) < abs(across)
        lift = 0.0 if face.vertical or not is_level else 0.3 * abs(state.size) * hypot(c, d) * face.size_factor
        sign = 1000 if face.vertical else -1000  # a number of TJ, for an advance of one font size
        shown: list[Glyph | float] = []
        pen = 0.0
        for item in operands[-1] if step.operator == "TJ" else operands[-1:]:
            if not isinstance(item, pikepdf.String):
                shown.append(float(item))
                pen += float(item) / sign
                continue
            for code, spelling in _codes(face, bytes(item)):
                width = face.width(code)
                spacing = state.character_spacing + state.word_spacing * face.takes_word_spacing(code)
                middle = pen + width / 2
                reach = REACH if (face.text(code) or "").isspace() or not is_level else REACH / 4
                x, y = e + middle * across, f + middle * down
                line = self.find_line(x, y - lift, reach) or self.find_line(x, y - 2 * lift, 0)  # or is an initial
                advance = width + spacing / state.size * (-1 if face.vertical else 1)
                shown.append(Glyph(spelling, advance * sign, line or unseen))
                pen += advance
        self.text_matrix = multiplied((1, 0, 0, 1, pen * along_x, pen * along_y), self.text_matrix)
        if any(isinstance(item, Glyph) for item in shown):
            step.piece = None
        step.shown = shown


def _line_finder(lines: list[Line]) -> Callable[[float, float, float], Line | None]:
    """The line nearest to a point, if that is within so many font sizes."""
    by_height: defaultdict[int, list[tuple[Line, Box, float]]] = defaultdict(list)
    for line in lines:
        box = left, top, right, bottom = line.box
        size = line.size if line.is_upright else min(right - left, bottom - top)
        for height in range(int(max(top - size / 2, 0)), int(min(bottom + size / 2, 20_000)) + 1):
            by_height[height].append((line, box, size))

    def find(x: float, y: float, reach: float) -> Line | None:
        best, least = None, (inf, inf)
        for line, box, size in by_height.get(int(y), ()) if abs(y) < inf else ():
            gap = distance(box, (x, y, x, y))
            if gap <= reach * size and (offset := (gap, abs((box[1] + box[3]) / 2 - y))) < least:
                best, least = line, offset
        return best

    return find


def _codes(face: Face, string: bytes) -> Iterator[tuple[int, bytes]]:
    """Each code with its bytes. Where lengths are mixed, no longer code starts with a zero."""
    codes = face.codes(string)
    for code in codes:
        yield (
            code,
            code.to_bytes(2 if len(string) >= 2 * len(codes) and code < 1 << 16 else (code.bit_length() + 7) // 8 or 1),
        )


def _numbers(operands: Any) -> list[float]:
    return [float(operand) for operand in operands]


def as_plain(value: Any, depth: int = 0) -> Any:
    """A pikepdf object as the reference's reader takes it."""
    if depth > _DEEPEST_FONT:
        return None
    if isinstance(value, pikepdf.Stream):
        with suppress(pikepdf.PdfError):
            return PDFStream({"WMode": value.get("/WMode")}, value.read_bytes())
        return None
    if isinstance(value, pikepdf.Dictionary):
        return {key[1:]: as_plain(item, depth + 1) for key, item in value.items() if key not in _UNREAD}
    if isinstance(value, pikepdf.Array):
        return [as_plain(item, depth + 1) for item in value.as_list()]
    if isinstance(value, pikepdf.Name):
        return LIT(bytes(value)[1:].decode("latin-1"))
    if isinstance(value, pikepdf.String):
        return bytes(value)
    return float(value) if isinstance(value, Decimal) else value
