"""What the typesetter's stages hand to each other."""

from enum import Enum, auto

from msgspec import Struct

from gauntlet_contract.document import Box, Cell, Kind
from gauntlet_contract.errors import InputError
from gauntlet_generators.fonts import space_width, text_width
from gauntlet_generators.scene import Align
from gauntlet_generators.sheet import Font, Rectangle, Run, Stroke

ASCENT, DESCENT = 0.8, 0.2
"""A line's box reaches this far above and below its baseline, in font sizes."""


class UnreadableScene(InputError):
    """A scene past the limits, or one whose pages would not show a reader what it means."""

    def __str__(self) -> str:
        return f"the scene cannot be typeset: {self.args[0]}"


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise UnreadableScene(otherwise)


class Slab(Struct, eq=False):
    """A strip of a column that is never cut: a line, a table, a chart. It starts at (0, 0) until it is placed."""

    height: float
    runs: list[Run] = []
    drawings: list[Stroke | Rectangle] = []
    before: float = 0.0  # the least space above and below it, except at the ends of a column
    after: float = 0.0
    keep_with_next: bool = False
    at_foot: bool = False
    ends_column: bool = False
    follows_float: bool = False  # a paragraph resumes here
    width: float = 0.0  # of the column that it was set for
    has_neighbours: bool = False  # there are other columns
    page: int = 0
    column: int = 0  # counted through the whole scene
    left: float = 0.0
    top: float = 0.0

    def move_to(self, left: float, top: float) -> None:
        self.left, self.top = left, top
        for run in self.runs:
            run.baseline += top
            run.starts = [start + left for start in run.starts]
        for drawing in self.drawings:
            if isinstance(drawing, Stroke):
                drawing.points = [(x + left, y + top) for x, y in drawing.points]
            else:
                drawing.box = self.placed(drawing.box)

    def placed(self, box: Box) -> Box:
        return box[0] + self.left, box[1] + self.top, box[2] + self.left, box[3] + self.top


class Ending(Enum):
    """Where in the source text a line ends."""

    BETWEEN_WORDS = auto()
    SOFT_HYPHEN = auto()
    HARD_HYPHEN = auto()


class SetLine(Struct):
    run: Run
    slab: Slab
    ending: Ending = Ending.BETWEEN_WORDS


class Draft(Struct, eq=False):
    """A passage as it was set, before anything is said about what the page decides."""

    kind: Kind
    lines: list[SetLine] = []
    cells: list[tuple[Cell, Slab]] = []
    marker: str = ""
    indented: bool = False
    floats: bool = False
    may_be_table: bool = False
    entry: tuple[list[Run], Slab] | None = None  # instead of lines, a contents entry: number, title and page


def line_slab(font: Font, leading: float) -> tuple[Slab, float]:
    """An empty slab for one line, and its baseline."""
    return Slab(leading * font.size), baseline_in(font, leading)


def baseline_in(font: Font, leading: float) -> float:
    return ((leading - 1) / 2 + ASCENT) * font.size


def set_words(words: list[str], font: Font, x: float, baseline: float, gap: float = 0.0) -> Run:
    """Words from x onwards, a natural space apart unless a gap is given."""
    require(words, "a line has no words")
    gap = gap or space_width(font)
    starts = []
    for word in words:
        starts.append(x)
        x += text_width(word, font) + gap
    return Run(font, baseline, words, starts)


def set_label(text: str, font: Font, x: float, baseline: float, align: Align = Align.LEFT, gap: float = 0.0) -> Run:
    """One line whose left end, centre or right end is at x."""
    run = set_words(text.split(), font, x, baseline, gap)
    if align is not Align.LEFT:
        shift = (right_end(run) - x) / (2 if align is Align.CENTRE else 1)
        run.starts = [start - shift for start in run.starts]
    return run


def anchor(align: Align, left: float, right: float) -> float:
    """The x to give `set_label` for text aligned between two edges."""
    return left if align is Align.LEFT else (left + right) / 2 if align is Align.CENTRE else right


def natural_width(words: list[str], font: Font) -> float:
    return sum(text_width(word, font) for word in words) + space_width(font) * max(len(words) - 1, 0)


def right_end(run: Run) -> float:
    return run.starts[-1] + text_width(run.words[-1], run.font)


def run_box(run: Run) -> Box:
    size = run.font.size
    return run.starts[0], run.baseline - ASCENT * size, right_end(run), run.baseline + DESCENT * size


def rule(left: float, right: float, y: float, width: float = 0.5, grey: float = 0.0) -> Stroke:
    return Stroke([(left, y), (right, y)], width, grey)
