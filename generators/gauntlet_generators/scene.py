"""A scene: what stands on the pages, as plain data. It holds no randomness and no verdicts.

Page measures are in points; everything else is in font sizes. The bounds are the limits on scene size.
"""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gauntlet_generators.sheet import Font

SOFT_HYPHEN = "\u00ad"
"""In a paragraph's text: the word may be hyphenated here."""
SAME_AS_LEFT = "<<"
SAME_AS_ABOVE = "^^"
"""In a table's rows: this slot belongs to the cell on its left, or above it."""

MOST_PAGES = 50
MOST_CHARACTERS = 200_000

Points = Annotated[float, Meta(ge=0, le=2000)]
Ems = Annotated[float, Meta(ge=0, le=60)]
Index = Annotated[int, Meta(ge=0, le=10_000)]
Label = Annotated[str, Meta(max_length=300)]
Prose = Annotated[str, Meta(max_length=20_000)]
Labels = Annotated[tuple[Label, ...], Meta(max_length=30)]


class _Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class _Block(_Data, frozen=True, tag=str.lower, tag_field="block"):
    pass


class Align(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    CENTRE = "centre"
    DECIMAL = "decimal"  # table columns only


class Backdrop(StrEnum):
    """Drawings behind a paragraph that mean nothing."""

    NONE = "none"
    WHITE_LINES = "white-lines"  # abutting white rectangles, one a line
    WHITE_TILES = "white-tiles"  # the same, each cut in three
    SHADED_LINES = "shaded-lines"
    FRAME = "frame"
    FRAME_AND_STRIP = "frame-and-strip"  # the first line is shaded
    SIDE_BAR = "side-bar"
    UNDERLINES = "underlines"


class Rules(StrEnum):
    NONE = "none"
    HEADER = "header"  # above and below the header, and below the last row
    ROWS = "rows"
    COLUMNS = "columns"  # a frame, a rule under the header, and one between columns
    GRID = "grid"
    SHADED = "shaded"  # every second row
    UNDER_HEADER = "under-header"
    HEADER_AND_FOOT = "header-and-foot"  # as HEADER, with no rule on top
    DOUBLE = "double"  # as HEADER, with the outer rules doubled
    SUM = "sum"  # as HEADER, with a short rule over the last figure
    FRAME = "frame"  # and a rule under the header
    OPEN_COLUMNS = "open-columns"  # as COLUMNS, with open sides
    OPEN_GRID = "open-grid"  # inner rules only
    BOXED_HEADER = "boxed-header"  # and a rule below the last row
    BOXED_BODY = "boxed-body"
    BOXED_FIGURES = "boxed-figures"  # a grid around all but the first column
    PAIRS = "pairs"  # a grid with no rule inside each pair of columns after the first
    SHADED_HEADER = "shaded-header"
    SHADED_CELLS = "shaded-cells"  # with white seams between them


class Marks(StrEnum):
    """Drawings in a table that part no cells."""

    NONE = "none"
    LEADERS = "leaders"  # dots from each label to the next column
    SPACED_LEADERS = "spaced-leaders"
    HIGHLIGHTS = "highlights"  # behind each line of each label
    UNDERLINES = "underlines"  # under the same
    DIAGONAL = "diagonal"  # one pale stroke across the whole table, as of a watermark


class Tweak(_Data, frozen=True):
    """Hand setting of one line of a paragraph. Lines and words count from 0."""

    line: Index
    gap: Ems = 0.0  # extra space above the line
    pins: Annotated[tuple[tuple[Index, Points], ...], Meta(max_length=100)] = ()  # word, points from the column's left
    phrase_starts: Annotated[tuple[Index, ...], Meta(max_length=100)] | None = None


class Paragraph(_Block, frozen=True):
    """Body text. A newline forces a line break: after a soft or hard hyphen, it breaks the word there.

    With `continues`, this is the rest of the last paragraph, and whatever stands between the two floats.
    """

    text: Prose
    continues: bool = False
    font: Font | None = None
    indent: Ems | None = None  # None: as the style says
    backdrop: Backdrop = Backdrop.NONE
    tweaks: Annotated[tuple[Tweak, ...], Meta(max_length=200)] = ()


class Heading(_Block, frozen=True):
    text: Label
    font: Font | None = None  # None: bold and a little larger than the body
    align: Align = Align.LEFT


class Caption(_Block, frozen=True):
    text: Prose
    font: Font | None = None  # None: italic and a little smaller than the body


class Footnote(_Block, frozen=True):
    """Set at the foot of the column in which it comes up. With `continues`, the rest of the last one, unmarked."""

    marker: Label
    text: Prose
    ruled: bool = True
    continues: bool = False


class Items(_Block, frozen=True):
    """A list with hanging indent: each item's marker and text."""

    items: Annotated[tuple[tuple[Label, Prose], ...], Meta(min_length=1, max_length=100)]
    hang: Ems = 1.8  # from the marker's start to the text's
    inset: Ems = 0.0
    spacing: Ems = 0.0


class Contents(_Block, frozen=True):
    """Each entry's number (or none), title and page."""

    entries: Annotated[tuple[tuple[Label, Label, Label], ...], Meta(min_length=1, max_length=100)]
    leaders: bool = False
    pitch: Ems = 1.7


class Table(_Block, frozen=True):
    """In a cell, a newline wraps, leading spaces indent, and a tab pushes what precedes it to the left edge."""

    rows: Annotated[tuple[Labels, ...], Meta(max_length=100)]
    aligns: Annotated[tuple[Align, ...], Meta(max_length=30)] = ()  # left where not given
    gaps: Annotated[tuple[Ems, ...], Meta(min_length=1, max_length=30)] = (2.0,)  # the last one repeats
    row_gap: Ems = 0.2
    rules: Rules = Rules.NONE
    header_rows: Index = 1
    bold_header: bool = True
    font: Font | None = None
    sink: Annotated[float, Meta(ge=0, le=1)] = 0.0  # a short cell is at its row's top (0), middle or foot (1)
    marks: Marks = Marks.NONE
    stretched: bool = False  # its gaps grow until it is as wide as its column
    space: Ems = 1.2  # above and below it


class Chart(_Block, frozen=True):
    """A plot with one bar or point for each label. Values are fractions of its height; ticks run upwards."""

    ticks: Labels
    labels: Labels
    values: Annotated[tuple[Annotated[float, Meta(ge=0, le=1)], ...], Meta(max_length=30)]
    width: Points = 180.0
    height: Points = 110.0
    size: Points = 7.0
    bars: bool = True
    grid: bool = False
    value_labels: Labels = ()
    right_ticks: Labels = ()
    legend: Labels = ()
    axes: bool = True
    sideways: bool = False  # the bars run to the right from their labels, and the ticks along the foot


class Debris(_Block, frozen=True):
    """Loose lines that are no prose and too little for a table: a row of figures, a row of stars."""

    lines: Annotated[Labels, Meta(min_length=1)]
    gap: Ems = 0.0  # between words; 0 is a plain space
    align: Align = Align.LEFT


class ColumnBreak(_Block, frozen=True):
    """Go on in the next column, or after the last one on the next page."""


class Space(_Block, frozen=True):
    height: Ems


Block = Paragraph | Heading | Caption | Footnote | Items | Contents | Table | Chart | Debris | ColumnBreak | Space


class Section(_Data, frozen=True):
    """Blocks that flow through columns, below the section before. Without a column break the columns are balanced."""

    blocks: Annotated[tuple[Block, ...], Meta(max_length=500)]
    columns: Annotated[tuple[Annotated[float, Meta(gt=0, le=2000)], ...], Meta(min_length=1, max_length=6)] = (1.0,)
    """Their relative widths."""
    gutter: Points = 20.0
    stagger: Ems = 0.0  # every second column starts this much lower
    column_rule: bool = False


class Style(_Data, frozen=True):
    font: Font = Font()
    leading: Annotated[float, Meta(ge=1, le=3)] = 1.2
    justify: bool = False
    hyphenate: bool = False  # at soft and hard hyphens
    indent: Ems = 0.0  # of a paragraph that follows another
    spacing: Ems = 0.8  # between paragraphs


class Frame(_Data, frozen=True):
    """The page and its furniture.

    In a header or footer, "{page}" is the page's number, what follows a tab is set flush right, and "|" parts
    wordings that the pages take in turn.
    """

    width: Points = 612.0
    height: Points = 792.0
    margin: Points = 60.0
    trim: bool = False  # cut the pages off below the deepest text, so that a column break falls at a page's foot
    header: Label = ""
    footer: Label = ""
    page_numbers: Literal["none", "centre", "right"] = "none"
    ruled: bool = False  # under the header and above the footer
    border: bool = False
    first_page: Index = 1  # the number that is printed on it
    furniture_font: Font | None = None  # None: a little smaller than the body


class Scene(_Data, frozen=True):
    sections: Annotated[tuple[Section, ...], Meta(min_length=1, max_length=100)]
    style: Style = Style()
    frame: Frame = Frame()
    known_words: Labels = ()  # any reader knows their one right spelling, so a break in them is decided
