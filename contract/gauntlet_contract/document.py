"""The Document: pages of blocks in reading order. Fragments of one paragraph are linked, never merged."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gauntlet_contract.files import to_json

Box = tuple[float, float, float, float]
"""Left, top, right, bottom in points, from the top left corner of the page as displayed."""

MOST_ROWS = 100_000
MOST_COLUMNS = 1_000


class Kind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    LIST_ITEM = "list-item"
    CAPTION = "caption"
    FOOTNOTE = "footnote"
    CODE = "code"  # a listing: its text keeps its line breaks and indents
    TABLE = "table"
    FIGURE_TEXT = "figure-text"
    FURNITURE = "furniture"


class Join(StrEnum):
    """How a text continues the one before it."""

    SPACE = "space"
    DEHYPHENATE = "dehyphenate"  # drop the final hyphen, add no space
    HYPHEN_KEEP = "hyphen-keep"  # drop nothing, add no space


class Problem(StrEnum):
    """Why a page's text is missing or incomplete."""

    NO_TEXT_LAYER = "no-text-layer"
    UNREADABLE_FONTS = "unreadable-fonts"
    FAILED = "failed"


class Cell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table cell. Rows and columns count from 0; empty cells may be left out."""

    row: Annotated[int, Meta(ge=0, lt=MOST_ROWS)]
    column: Annotated[int, Meta(ge=0, lt=MOST_COLUMNS)]
    text: str
    rowspan: Annotated[int, Meta(ge=1, le=MOST_ROWS)] = 1
    colspan: Annotated[int, Meta(ge=1, le=MOST_COLUMNS)] = 1
    box: Box | None = None


class Block(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A table, or a fragment of text in one column of one page.

    `text` has its own lines already joined, and keeps a final hyphen for `join` to settle. `marker` is the label
    of a list item or footnote, and is not repeated in `text`. A continuation has `prev` and `join`.
    """

    id: str
    kind: Kind
    text: str = ""
    box: Box | None = None
    marker: str = ""
    level: Annotated[int, Meta(ge=1, le=6)] | None = None
    cells: tuple[Cell, ...] = ()
    next: str | None = None
    prev: str | None = None
    join: Join | None = None


class Page(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One page; `number` counts from 1."""

    number: Annotated[int, Meta(ge=1)]
    blocks: list[Block]
    width: float | None = None
    height: float | None = None
    problem: Problem | None = None
    problem_detail: str = ""


class Document(Struct, kw_only=True, forbid_unknown_fields=True):
    """An extractor's reading of a PDF. Making one with broken links raises `InvalidDocument`."""

    version: Literal[1] = 1
    pages: list[Page]

    def __post_init__(self) -> None:
        from gauntlet_contract.validation import validate

        validate(self)

    def blocks(self) -> Iterator[Block]:
        """Every block, in reading order."""
        for page in self.pages:
            yield from page.blocks

    def to_markdown(self) -> str:
        from gauntlet_contract.markdown import to_markdown

        return to_markdown(self)

    def to_text(self) -> str:
        from gauntlet_contract.text import to_text

        return to_text(self)

    def to_html(self) -> str:
        from gauntlet_contract.html import to_html

        return to_html(self)

    def to_json(self) -> str:
        return to_json(self)
