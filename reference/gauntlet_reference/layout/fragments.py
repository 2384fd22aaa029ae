"""The laid-out page that later stages classify and link."""

from msgspec import Struct

from gauntlet_contract.document import Box, Cell, Join, Kind, Problem
from gauntlet_reference.reading.content import Font


class Line(Struct, gc=False):
    text: str
    x0: float
    x1: float
    baseline: float
    size: float
    font: Font  # of most of its letters, as is the size
    lead_width: float = 0.0  # of its first word, which did not fit on the line before
    marker: str = ""  # what may be a list or footnote label at the start of `text`
    hang: float = 0.0  # where the text after that label starts
    mixed: bool = False  # some of its words are bold and some are not
    opens_bold: bool = False
    lead_gap: float = 0.0  # font sizes of white after its first word
    tail_gap: float = 0.0  # and before its last
    verbatim: str = ""  # if it is all in a typewriter face, its text with as many spaces as the page shows

    @property
    def box(self) -> Box:
        return self.x0, self.baseline - 0.8 * self.size, self.x1, self.baseline + 0.2 * self.size


def box_around(lines: list[Line]) -> Box:
    return min([line.x0 for line in lines]), lines[0].box[1], max([line.x1 for line in lines]), lines[-1].box[3]


class Fragment(Struct, eq=False):
    """A table, or consecutive lines of one block in one column."""

    page: int
    kind: Kind
    box: Box
    lines: list[Line] = []
    column: tuple[float, float] = (0.0, 0.0)  # the left and right margins of the column that it stands in
    cells: tuple[Cell, ...] = ()
    marker: str = ""
    level: int | None = None
    text: str = ""  # its lines joined; set by the flow stage
    follows: "Fragment | None" = None  # set by the flow stage, with `join`
    join: Join | None = None

    @property
    def size(self) -> float:
        return self.lines[0].size


class PageLayout(Struct):
    number: int
    width: float
    height: float
    fragments: list[Fragment]  # in reading order
    problem: Problem | None = None
    problem_detail: str = ""
    turn: int = 0  # as in PageContent
