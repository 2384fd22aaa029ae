"""The ways to write one picture as PDF operators. Each field of an Encoding is a factor, independent of the rest."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from msgspec import Struct, structs


class Spans(StrEnum):
    """What one show operator holds."""

    LINE = "line-spans"  # a line with its spaces, justified by Tw
    PHRASE = "phrase-spans"  # a line cut at a few word boundaries
    WORD = "word-spans"
    MARKED_WORD = "marked-word-spans"  # each word in its own BMC and EMC, which keeps pdf.js from merging them
    GLYPH = "glyph-spans"
    TJ = "tj-arrays"  # a line with no space glyphs: the gaps are numbers
    KERNED = "kerned-arrays"  # the same with a number between letters too, which Tc takes back
    STRADDLING = "straddling-spans"  # the letters on both sides of a gap in one string, held apart by Tc


class Moves(StrEnum):
    """The operator that moves to the next line."""

    TM = "tm-moves"
    TD = "td-moves"
    TD_LEADING = "td-leading-moves"  # TD
    T_STAR = "t-star-moves"
    QUOTE = "quote-moves"
    DOUBLE_QUOTE = "double-quote-moves"


class Hyphens(StrEnum):
    """What the font says that the hyphen glyph means. Minus signs and dashes of their own are left alone."""

    ASCII = "ascii-hyphens"
    U2010 = "u2010-hyphens"
    U2011 = "u2011-hyphens"
    SOFT = "soft-hyphens"  # U+00AD, visible, in mid-line too
    SOFT_AT_BREAKS = "soft-break-hyphens"  # U+00AD at the ends of lines only
    HARD_THEN_SOFT = "hard-then-soft-hyphens"  # at the ends of lines, U+002D and then an invisible U+00AD


class Overprint(StrEnum):
    """Repeated painting. With glyph or word spans, to repeat each span is to repeat each glyph or word."""

    NONE = "painted-once"
    SPANS_IN_PLACE = "spans-twice-in-place"
    SPANS_TWICE = "spans-twice"
    SPANS_FOUR_TIMES = "spans-four-times"
    LINES_IN_PLACE = "lines-twice-in-place"
    LINES_THRICE = "lines-thrice"


class Order(StrEnum):
    """The order in which lines are painted."""

    READING = "reading-order"
    ROWS = "row-order"  # row by row across the columns
    RIGHT_FIRST = "right-column-first"
    SHUFFLED = "shuffled"


class Rotation(StrEnum):
    """The page's /Rotate. The content is turned the other way, so the page displays upright."""

    NONE = "upright"
    QUARTER = "rotate-90"
    HALF = "rotate-180"
    THREE_QUARTERS = "rotate-270"


class Crop(StrEnum):
    """How much of the MediaBox lies outside the CropBox, which is the page as displayed."""

    NONE = "uncropped"
    INSET = "crop-inset"
    LARGE_SHEET = "crop-of-large-sheet"


class Encoding(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Every default is the plainest choice."""

    spans: Spans = Spans.LINE
    moves: Moves = Moves.TM
    unit_font: bool = False  # a font of size 1, scaled by Tm
    hyphens: Hyphens = Hyphens.ASCII
    lone_hyphens: bool = False  # a hyphen that ends a line is a span of its own
    hidden_soft_hyphens: bool = False  # an invisible U+00AD inside long words
    overprint: Overprint = Overprint.NONE
    order: Order = Order.READING
    white_boxes: bool = False  # abutting white rectangles behind the lines
    rotation: Rotation = Rotation.NONE
    moved_origin: bool = False  # the MediaBox does not start at 0, 0
    crop: Crop = Crop.NONE
    in_form: bool = False  # the content is in a form XObject with a matrix of its own

    @property
    def name(self) -> str:
        """For ids: the spans, then each factor that is not plain, as in `word-spans+rotate-90+in-form`."""
        unusual = (self.label(factor) for factor in self.unusual_factors() if factor != "spans")
        return "+".join([self.spans, *unusual])

    def label(self, factor: str) -> str:
        """One factor's part of the name."""
        value = getattr(self, factor)
        return factor.replace("_", "-") if isinstance(value, bool) else str(value)

    def unusual_factors(self) -> list[str]:
        return [factor for factor, values in FACTORS.items() if getattr(self, factor) != values[0]]

    def but(self, **changes: Any) -> "Encoding":
        return structs.replace(self, **changes)

    def neighbours(self) -> Iterator["Encoding"]:
        """Each encoding that differs from this one in one factor."""
        for factor, values in FACTORS.items():
            yield from (self.but(**{factor: value}) for value in values if value != getattr(self, factor))


FACTORS: dict[str, tuple[Any, ...]] = {
    field.name: (False, True) if field.type is bool else tuple(field.type) for field in structs.fields(Encoding)
}
"""The values of each field, the plain one first."""
