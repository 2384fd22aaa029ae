"""What a page shows. Points, from the top left corner of the page as displayed; y grows downwards."""

from enum import Enum, auto

from msgspec import Struct

from gauntlet_contract.document import Problem


class Font(Struct, frozen=True, gc=False):
    name: str  # without a subset prefix
    family: str  # the same for a face's regular, bold and italic cuts
    bold: bool
    italic: bool
    monospaced: bool


class Word(Struct, gc=False):
    """Text between two spaces or word-sized gaps; in `PageContent.spans`, the text of one show operator."""

    text: str
    x0: float
    x1: float
    baseline: float
    size: float
    font: Font
    raised_start: int = 0  # how many of its first characters are a superscript, as a footnote's marker is

    @property
    def top(self) -> float:
        return self.baseline - 0.8 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.2 * self.size


class Ink(Enum):
    RULE = auto()  # a level or upright line, stroked or filled; a stroked rectangle gives four
    FILL = auto()  # a filled rectangle too thick to be a rule
    CURVE = auto()  # any other path: slanted, curved or polygonal
    IMAGE = auto()


class Drawing(Struct, gc=False):
    ink: Ink
    x0: float
    top: float
    x1: float
    bottom: float
    colour: tuple[float, float, float] = (0.0, 0.0, 0.0)


class PageContent(Struct):
    number: int
    width: float
    height: float
    words: list[Word]  # upright text, in no particular order
    turned: list[tuple[str, tuple[float, float, float, float]]]  # lines that run another way, with their boxes
    drawings: list[Drawing]
    spans: list[Word] = []  # filled only on request
    problem: Problem | None = None
    problem_detail: str = ""
    turn: int = 0  # degrees clockwise by which the displayed page was turned, size and all, so that its text is upright
