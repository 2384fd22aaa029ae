"""What a careful reader of the picture would agree on, and where the page leaves the answer open."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from gauntlet_contract.document import Box, Cell, Join, Kind


class Break(StrEnum):
    """What stands between a line and the next line of its passage."""

    LINE = "line"
    COLUMN = "column"  # a column seam, or a float on the same page
    PAGE = "page"


class Line(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A printed line, its final hyphen included. The last three fields say how it leads into the next one."""

    text: str  # words with single spaces between; a visible hyphen is "-" however it is encoded
    page: Annotated[int, Meta(ge=1)]
    box: Box
    starts: tuple[float, ...] = ()  # the x at which each word starts
    ends_at: Break = Break.LINE
    joins: Annotated[tuple[Join, ...], Meta(min_length=1)] = (Join.SPACE,)  # every right join, the source's first
    may_part: bool = False  # the page does not decide whether the next line starts a new block


class Passage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One whole block, through all its columns and pages.

    A table has `cells` (the filled ones, in row order, each with its box) and no `lines`. A table with `lines`
    instead says only that those words stand in a table. Figure text and furniture may be dropped, run together,
    placed anywhere, or put in a table of their own.
    """

    kind: Kind
    lines: tuple[Line, ...] = ()
    cells: tuple[Cell, ...] = ()
    page: int = 1  # of the cells
    marker: str = ""  # a list or footnote label, not repeated in `lines`; a bullet may be dropped or replaced
    floats: bool = False  # its place in the reading order is a convention: a footnote, a float, a side note
    may_be_table: bool = False  # a contents entry, say: in a table or not, it fails nobody
    may_continue: bool = False  # the page does not decide whether it continues the passage before it

    def texts(self) -> list[str]:
        """Its lines or cells."""
        return [line.text for line in self.lines] + [cell.text for cell in self.cells]


class Truth(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Passages in reading order."""

    passages: tuple[Passage, ...]
    complete: bool = True  # False: the PDF holds other text too, so nothing counts as doubled or invented
    only: tuple[str, ...] = ()  # if set, the names of the only checks that this truth can answer
