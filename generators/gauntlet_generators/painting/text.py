"""Spans to text operators."""

from gauntlet_generators.encoding import Encoding, Moves, Spans
from gauntlet_generators.painting.spans import Span, run_to_spans
from gauntlet_generators.painting.subsets import Subset
from gauntlet_generators.painting.syntax import number
from gauntlet_generators.sheet import Run


class TextObject:
    """One page's BT to ET. It tracks the text state, so that an operator is written only where it changes something."""

    def __init__(self, encoding: Encoding, page_height: float) -> None:
        self._encoding = encoding
        self._page_height = page_height
        self._lines: list[str] = []
        self._state = {"Tf": "", "Tc": "0", "Tw": "0", "TL": "0"}
        self._spacing = (0.0, 0.0)
        self._scale = 0.0  # of the text matrix; 0 until the first Tm
        self._x = self._y = 0.0  # where the last move went

    def operators(self) -> list[str]:
        return ["BT", *self._lines, "ET"] if self._lines else []

    def add(self, run: Run, subset: Subset) -> None:
        size = run.font.size
        scale = size if self._encoding.unit_font else 1.0
        self._set("Tf", f"/{subset.resource} {number(size / scale)}")
        y = self._page_height - run.baseline
        matrix = f"{number(scale)} 0 0 {number(scale)} %s {number(y)} Tm"
        tracking = run.font.tracking * size
        absolute, marked = self._encoding.moves is Moves.TM, self._encoding.spans is Spans.MARKED_WORD
        for span in run_to_spans(run, self._encoding):
            self._space((tracking + span.extra_tracking) / scale, span.word_spacing / scale)
            operand, operator = _shown(span, subset, size)
            if absolute or scale != self._scale:
                self._scale, self._x, self._y = scale, span.x, y
                line = f"{matrix % number(span.x)} {operand} {operator}"
            else:
                line = self._move_and_show(span.x, y, operand, operator)
            self._lines.append(f"/Span BMC {line} EMC" if marked else line)

    def _space(self, letters: float, words: float) -> None:
        if (letters, words) != self._spacing:
            self._spacing = letters, words
            self._set("Tc", number(letters))
            self._set("Tw", number(words))

    def _set(self, operator: str, operands: str) -> None:
        if self._state[operator] != operands:
            self._state[operator] = operands
            self._lines.append(f"{operands} {operator}")

    def _move_and_show(self, x: float, y: float, operand: str, operator: str) -> str:
        """Each move is measured from where the rounded moves before it really went, so errors do not add up."""
        right, up = round((x - self._x) / self._scale, 4), round((y - self._y) / self._scale, 4)
        self._x += right * self._scale
        self._y += up * self._scale
        moves = self._encoding.moves
        if moves is Moves.TD or not up:
            return f"{number(right)} {number(up)} Td {operand} {operator}"
        if moves is Moves.TD_LEADING:
            return f"{number(right)} {number(up)} TD {operand} {operator}"
        self._set("TL", number(-up))
        indent = f"{number(right)} 0 Td " if right else ""
        if moves is Moves.T_STAR or operator == "TJ":  # the quote operators cannot show an array
            return f"{indent}T* {operand} {operator}"
        if moves is Moves.QUOTE:
            return f"{indent}{operand} '"
        return f'{indent}{self._state["Tw"]} {self._state["Tc"]} {operand} "'


def _shown(span: Span, subset: Subset, size: float) -> tuple[str, str]:
    if isinstance(span.shown, str):
        return f"({span.shown.translate(subset.escapes)})", "Tj"
    items = (
        f"({item.translate(subset.escapes)})" if isinstance(item, str) else number(round(-1000 * item / size, 1))
        for item in span.shown
    )
    return f"[{''.join(items)}]", "TJ"
