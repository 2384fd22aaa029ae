"""The typesetter's output and the painter's input: where everything stands, before any operator is chosen.

Points, from the top left corner of the page as displayed; y grows downwards.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from gauntlet_contract.document import Box


class Face(StrEnum):
    """The first three are standard PDF fonts, for Latin text; the embedded ones add Greek and Cyrillic."""

    SERIF = "serif"
    SANS = "sans"
    MONO = "mono"
    EMBEDDED_SERIF = "embedded-serif"
    EMBEDDED_SANS = "embedded-sans"


class Font(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    face: Face = Face.SERIF
    size: Annotated[float, Meta(ge=4, le=72)] = 10.0
    bold: bool = False
    italic: bool = False
    tracking: Annotated[float, Meta(ge=0, le=0.25)] = 0.0  # extra space between the letters of a word, in font sizes


class Run(Struct):
    """Words on one baseline in one font: a line of one column, a cell's line, a marker, a tick."""

    font: Font
    baseline: float
    words: list[str]
    starts: list[float]  # the x of each word
    column: int = 0  # for paint orders that go by column
    phrase_starts: tuple[int, ...] | None = None  # the words that open a phrase span; None leaves it to the painter


class Stroke(Struct):
    points: list[tuple[float, float]]
    width: float = 0.5
    grey: float = 0.0


class Rectangle(Struct):
    box: Box
    fill: float | None = None  # a grey level; None leaves it unfilled
    stroke_width: float = 0.0


class Sheet(Struct):
    """One page. Drawings are painted first; runs are in reading order."""

    width: float
    height: float
    runs: list[Run] = []
    drawings: list[Stroke | Rectangle] = []
