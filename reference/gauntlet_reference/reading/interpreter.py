"""Runs a page's content: keeps the graphics state, and hands text and paths to their painters."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from msgspec.structs import replace
from pdfminer.pdftypes import PDFStream
from pdfminer.utils import decode_text

from gauntlet_contract.document import Box
from gauntlet_reference.reading.actual_text import replace_text
from gauntlet_reference.reading.content import Drawing, Ink
from gauntlet_reference.reading.geometry import Matrix, intersection, multiplied, transformed
from gauntlet_reference.reading.limits import (
    MOST_CONTENT_BYTES,
    MOST_FORM_DEPTH,
    MOST_FORM_USES,
    MOST_OPERATORS,
    MOST_SHAPES,
    check_count,
    check_size,
)
from gauntlet_reference.reading.objects import (
    as_box,
    as_dictionary,
    as_matrix,
    as_name,
    as_number,
    resolved,
    stream_text,
)
from gauntlet_reference.reading.paths import Path, drawn, painted, path_box
from gauntlet_reference.reading.resources import Resources
from gauntlet_reference.reading.showing import TextPainter
from gauntlet_reference.reading.state import Cursor, State
from gauntlet_reference.reading.syntax import numbers, operations, stepped_strings, values

_PATH_OPERATORS = frozenset(("m", "l", "c", "v", "y", "h", "re"))
_IGNORED_OPERATORS = frozenset(("ET", "d", "i", "j", "J", "M", "ri", "d0", "d1", "MP", "DP", "BX", "EX"))
_MOST_SAVED_STATES = 10_000  # a producer that forgets every Q still needs only the last few


class Interpreter:
    def __init__(self, resources: Resources, matrix: Matrix, page: Box, *, spans: bool) -> None:
        self.text = TextPainter(spans=spans)
        self.drawings: list[Drawing] = []
        self.damage: list[str] = []  # why some of the content could not be read
        self.unknown_operators = 0
        self._resources = resources
        self._first_state = State(matrix, page)
        self._state = replace(self._first_state)
        self._saved: list[State] = []
        self._path: Path = []
        self._clipping = False
        self._marks: list[Callable[[], None] | None] = []  # what to do at the end of each open marked content
        self._hidden = False
        self._open_forms: list[PDFStream] = []
        self._forms: dict[PDFStream, tuple[str, Resources | None]] = {}
        self._form_uses = 0
        self._content_bytes = 0
        self._operators = 0

    def run(self, content: str) -> None:
        self._content_bytes += len(content)
        check_size(self._content_bytes, MOST_CONTENT_BYTES, "the page's content")
        for batch in operations(content):
            self._operators += len(batch)
            check_count(self._operators, MOST_OPERATORS, "operators on a page")
            self._execute(batch)
            check_count(max(len(self.drawings), len(self._path)), MOST_SHAPES, "shapes on a page")

    def draw_appearance(self, form: PDFStream, placement: Matrix) -> None:
        """An annotation starts afresh, whatever state the content ended in."""
        self._state, self._hidden = replace(self._first_state), False
        self._draw_form(form, multiplied(placement, self._state.matrix))

    def _execute(self, batch: list[tuple[str, str]]) -> None:
        handlers, path = _HANDLERS, self._path
        for operation in batch:
            operands, operator = operation
            try:
                if operator in handlers:
                    handlers[operator](self, operands)
                elif operator in _PATH_OPERATORS:
                    path.append(operation)
                elif operator not in _IGNORED_OPERATORS:
                    self._other(operands, operator)
            except (ValueError, TypeError, ArithmeticError):
                continue  # viewers skip an operator whose operands are wrong

    def _other(self, operands: str, operator: str) -> None:
        if operator.startswith("Tj") and operator[2].isspace():
            self._show_steps(operands, operator)
        elif operator.startswith("BI"):
            self._image()
        elif operator:
            self.unknown_operators += 1
        elif operands.count("(") > operands.count(")") and any(isinstance(value, bytes) for value in values(operands)):
            self.damage.append("the content ends inside a string")

    # Graphics state

    def _save(self, _: str) -> None:
        if len(self._saved) == _MOST_SAVED_STATES:
            del self._saved[: _MOST_SAVED_STATES // 2]
        self._saved.append(replace(self._state))

    def _restore(self, _: str) -> None:
        if self._saved:
            self._state = self._saved.pop()

    def _transform(self, operands: str) -> None:
        self._state.matrix = multiplied(numbers(operands)[-6:], self._state.matrix)

    def _set_parameters(self, operands: str) -> None:
        parameters, state = as_dictionary(self._resources.find("ExtGState", operands)), self._state
        for key, field in ("ca", "fill_alpha"), ("CA", "stroke_alpha"), ("LW", "line_width"):
            if key in parameters:
                setattr(state, field, as_number(parameters[key], 1.0))
        if "Font" in parameters:
            font, size = resolved(parameters["Font"])
            state.face, state.font_size = self._resources.library.face(as_dictionary(font)), as_number(size)

    def _fill_colour(self, operands: str) -> None:
        self._state.fill, self._state.fill_is_tint = operands, False

    def _stroke_colour(self, operands: str) -> None:
        self._state.stroke, self._state.stroke_is_tint = operands, False

    def _fill_space(self, operands: str) -> None:
        self._state.fill_is_tint = self._resources.is_tint(operands)

    def _stroke_space(self, operands: str) -> None:
        self._state.stroke_is_tint = self._resources.is_tint(operands)

    def _fill_components(self, operands: str) -> None:
        self._state.fill = operands

    def _stroke_components(self, operands: str) -> None:
        self._state.stroke = operands

    # Paths

    def _clip(self, _: str) -> None:
        self._clipping = True

    def _paint(self, _: str, *, fill: bool = False, stroke: bool = False, close: bool = False) -> None:
        state, path, clipping = self._state, self._path.copy(), self._clipping
        self._path.clear()
        self._clipping = False
        if (fill or stroke) and not self._hidden:
            self.drawings += islice(painted(path, state, fill=fill, stroke=stroke, close=close), MOST_SHAPES + 1)
        if clipping and (box := path_box(path, state.matrix)):
            state.clip = intersection(box, state.clip)

    def _shade(self, _: str) -> None:
        if not self._hidden:
            self.drawings += drawn(Ink.FILL, self._state.clip, self._state.clip, (0.5, 0.5, 0.5))

    # Text

    def _begin_text(self, _: str) -> None:
        self.text.cursor = Cursor()

    def _set_font(self, operands: str) -> None:
        self._state.face, self._state.font_size = self._resources.font(operands)

    def _set_stretch(self, operands: str) -> None:
        *_, percent = numbers(operands)
        self._state.stretch = percent / 100

    def _set_text_matrix(self, operands: str) -> None:
        a, b, c, d, e, f = numbers(operands)[-6:]
        self.text.cursor = Cursor((a, b, c, d), e, f)

    def _move(self, operands: str) -> None:
        x, y = numbers(operands)[-2:]
        self.text.cursor.move(x, y)

    def _move_and_lead(self, operands: str) -> None:
        x, y = numbers(operands)[-2:]
        self._state.leading = -y
        self.text.cursor.move(x, y)

    def _next_line(self, _: str) -> None:
        self.text.cursor.move(0.0, -self._state.leading)

    def _show(self, operands: str) -> None:
        if not self._hidden:
            self.text.show(operands, self._state)

    def _show_steps(self, first: str, steps: str) -> None:
        self._show(first)
        if not self._hidden and self.text.can_step():
            self.text.show(steps, self._state, stepping=True)
            return
        for step, string in stepped_strings(steps):
            self.text.cursor.move(float(step), 0.0)
            self._show(string)

    def _show_on_next_line(self, operands: str) -> None:
        self._next_line(operands)
        self._show(operands)

    def _space_and_show(self, operands: str) -> None:
        word_spacing, character_spacing, string = values(operands)[-3:]
        self._state.word_spacing, self._state.character_spacing = float(word_spacing), float(character_spacing)
        self._show_on_next_line(f"<{bytes.hex(string)}>")

    # Marked content

    def _begin_mark(self, operands: str) -> None:
        self._marks.append(None)
        if "<<" in operands and "ActualText" not in operands:
            return
        tag, properties = [None, None, *values(operands)][-2:]
        if not isinstance(properties, dict):
            properties = as_dictionary(self._resources.named("Properties", properties))
        actual = resolved(properties.get("ActualText"))
        if as_name(tag) == "OC" and not self._hidden and self._resources.library.is_hidden(properties):
            self._hidden = True
            self._marks[-1] = partial(setattr, self, "_hidden", False)
        elif isinstance(actual, bytes) and self.text.captured is None:
            self.text.captured = []
            self._marks[-1] = partial(self._end_actual_text, actual)

    def _end_actual_text(self, actual: bytes) -> None:
        captured, self.text.captured = self.text.captured or [], None
        utf8 = actual.startswith(b"\xef\xbb\xbf")
        replace_text(captured, actual.decode("utf-8-sig", "replace") if utf8 else decode_text(actual))

    def _end_mark(self, _: str) -> None:
        if self._marks and (finish := self._marks.pop()):
            finish()

    # External objects

    def _image(self) -> None:
        if not self._hidden:
            self.drawings += drawn(Ink.IMAGE, transformed((0, 0, 1, 1), self._state.matrix), self._state.clip)

    def _draw_object(self, operands: str) -> None:
        stream = self._resources.find("XObject", operands)
        if not isinstance(stream, PDFStream) or self._resources.library.is_hidden(stream.get("OC")):
            return
        if as_name(stream.get("Subtype")) == "Image":
            self._image()
        elif stream not in self._open_forms:  # viewers skip a form that draws itself
            self._draw_form(stream, self._state.matrix)

    def _draw_form(self, form: PDFStream, matrix: Matrix) -> None:
        self._form_uses += 1
        check_count(self._form_uses, MOST_FORM_USES, "forms drawn on a page")
        check_count(len(self._open_forms) + 1, MOST_FORM_DEPTH, "nested forms")
        if form not in self._forms:
            own = as_dictionary(form.get("Resources"))
            self._forms[form] = stream_text(form, self.damage), Resources(own, self._resources.library) if own else None
        content, resources = self._forms[form]
        state = replace(self._state)
        state.matrix = multiplied(as_matrix(form.get("Matrix")), matrix)
        if box := as_box(form.get("BBox")):
            state.clip = intersection(transformed(box, state.matrix), state.clip)
        outer = self._state, self._saved, self._resources, self.text.cursor
        self._state, self._saved, self._resources = state, [], resources or self._resources
        self._open_forms.append(form)
        self.run(content)
        self._open_forms.pop()
        self._state, self._saved, self._resources, self.text.cursor = outer


def _setter(field: str) -> Callable[[Interpreter, str], None]:
    def set_number(interpreter: Interpreter, operands: str) -> None:
        *_, value = numbers(operands)
        setattr(interpreter._state, field, value)

    return set_number


_HANDLERS: dict[str, Callable[[Interpreter, str], None]] = {
    "q": Interpreter._save,
    "Q": Interpreter._restore,
    "cm": Interpreter._transform,
    "gs": Interpreter._set_parameters,
    "w": _setter("line_width"),
    **dict.fromkeys(("g", "rg", "k"), Interpreter._fill_colour),
    **dict.fromkeys(("G", "RG", "K"), Interpreter._stroke_colour),
    **dict.fromkeys(("sc", "scn"), Interpreter._fill_components),
    **dict.fromkeys(("SC", "SCN"), Interpreter._stroke_components),
    "cs": Interpreter._fill_space,
    "CS": Interpreter._stroke_space,
    **dict.fromkeys(("W", "W*"), Interpreter._clip),
    "n": Interpreter._paint,
    **dict.fromkeys(("f", "F", "f*"), partial(Interpreter._paint, fill=True)),
    "S": partial(Interpreter._paint, stroke=True),
    "s": partial(Interpreter._paint, stroke=True, close=True),
    **dict.fromkeys(("B", "B*"), partial(Interpreter._paint, fill=True, stroke=True)),
    **dict.fromkeys(("b", "b*"), partial(Interpreter._paint, fill=True, stroke=True, close=True)),
    "sh": Interpreter._shade,
    "BT": Interpreter._begin_text,
    "Tf": Interpreter._set_font,
    "Tc": _setter("character_spacing"),
    "Tw": _setter("word_spacing"),
    "TL": _setter("leading"),
    "Ts": _setter("rise"),
    "Tr": _setter("render_mode"),
    "Tz": Interpreter._set_stretch,
    "Tm": Interpreter._set_text_matrix,
    "Td": Interpreter._move,
    "TD": Interpreter._move_and_lead,
    "T*": Interpreter._next_line,
    **dict.fromkeys(("Tj", "TJ"), Interpreter._show),
    "'": Interpreter._show_on_next_line,
    '"': Interpreter._space_and_show,
    **dict.fromkeys(("BMC", "BDC"), Interpreter._begin_mark),
    "EMC": Interpreter._end_mark,
    "Do": Interpreter._draw_object,
}
