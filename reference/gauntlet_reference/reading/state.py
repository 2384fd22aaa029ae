"""The graphics state: what `q` saves and `Q` restores, and the text position, which they do not."""

from msgspec import Struct

from gauntlet_contract.document import Box
from gauntlet_reference.reading.faces import Face
from gauntlet_reference.reading.geometry import Matrix

Colour = tuple[float, float, float]


class State(Struct, gc=False):
    matrix: Matrix  # from user space to the page as displayed
    clip: Box  # the box around the clipping path
    face: Face | None = None
    font_size: float = 0.0
    character_spacing: float = 0.0
    word_spacing: float = 0.0
    stretch: float = 1.0
    leading: float = 0.0
    rise: float = 0.0
    render_mode: float = 0
    line_width: float = 1.0
    fill: str = "0"  # the operands of the colour operator, parsed only if a path is painted
    stroke: str = "0"
    fill_is_tint: bool = False  # of a spot colour, where 1 is dark
    stroke_is_tint: bool = False
    fill_alpha: float = 1.0
    stroke_alpha: float = 1.0


class Cursor(Struct, gc=False):
    """The text line matrix, and how far along the line the next glyph starts."""

    axes: tuple[float, float, float, float] = (1.0, 0.0, 0.0, 1.0)
    x: float = 0.0
    y: float = 0.0
    advance: float = 0.0

    def move(self, x: float, y: float) -> None:
        a, b, c, d = self.axes
        self.x += x * a + y * c
        self.y += x * b + y * d
        self.advance = 0.0
