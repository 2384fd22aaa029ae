"""The page that the write-ups' cases stand on. Their text is fixed, since their numbers depend on its widths."""

from gauntlet_generators.encoding import Encoding, Spans
from gauntlet_generators.scene import Block, ColumnBreak, Frame, Paragraph, Scene, Section, Style, Table
from gauntlet_generators.sheet import Face, Font
from gauntlet_generators.typesetting.wrapping import wrap

BODY = Font(Face.SANS, 10)
MEASURE, GUTTER = 260, 20  # points
NEAR_ENOUGH = 0.02  # of the measure: about one letter

AS_LINES = (Encoding(spans=Spans.LINE), Encoding(spans=Spans.TJ))
AS_PHRASES = (Encoding(spans=Spans.PHRASE),)
AS_WORDS = (Encoding(spans=Spans.WORD), Encoding(spans=Spans.MARKED_WORD))

OPENING = (
    "The pump room lies below the level of the yard, and in a wet month the floor is seldom dry for more than a day at "
    "a time, so anything that can rust or rot has to be kept on the upper shelves. "
)
"""Three lines and a bit, for a paragraph to start with."""
CLOSING = (
    " Nobody should work there alone after dark, and the door must be wedged open for as long as anyone is inside, "
    "since the latch has been known to stick."
)
FINISHED = Paragraph(OPENING + "The key hangs in the porch.")
FRESH = Paragraph(
    "Visitors sign the book at the gate and are given a helmet, which they hand back when they leave. The tour takes "
    "about an hour and ends in the old boiler house, where tea is served."
)


def one_column(*blocks: Block, measure: int = MEASURE, spacing: float = 1.2) -> Scene:
    return Scene((Section(blocks),), Style(BODY, spacing=spacing), Frame(margin=(Frame().width - measure) / 2))


def two_columns(
    left: list[Block], right: list[Block], *, measure: int = MEASURE, font: Font = BODY, gutter: int = GUTTER
) -> Scene:
    """Paragraphs are a blank line apart, so the columns share their baselines."""
    section = Section((*left, ColumnBreak(), *right), columns=(1.0, 1.0), gutter=gutter)
    return Scene((section,), Style(font, spacing=1.2), Frame(margin=(Frame().width - gutter) / 2 - measure))


def measure_for(text: str, *, fill: float = 1.0, font: Font = BODY) -> int:
    """The widest column in which the text's last line takes up about this share of the width."""

    def miss(measure: int) -> float:
        share = wrap(text, font, measure)[-1].width / measure
        return max(abs(fill - NEAR_ENOUGH - share), NEAR_ENOUGH)

    return min(range(MEASURE, MEASURE // 2, -1), key=miss)


def cut_by_column(before: str, after: str, *, fill: float = 1.0, font: Font = BODY) -> Scene:
    """One paragraph, with the seam between `before` and `after`."""
    measure = measure_for(before, fill=fill, font=font)
    return two_columns([Paragraph(before)], [Paragraph(after, continues=True)], measure=measure, font=font)


def cut_at(place: str, before: str, after: str) -> Scene:
    """One paragraph that breaks between `before` and `after`, at a "seam" or at the end of a "line"."""
    before, after = OPENING + before, after + CLOSING
    if place == "seam":
        return cut_by_column(before, after)
    return one_column(Paragraph(f"{before}\n{after}"), measure=measure_for(before))


def table(*rows: str, gap: float = 2.0) -> Table:
    """From rows such as "Bolt | 12 | steel"."""
    return Table(tuple(tuple(cell.strip() for cell in row.split("|")) for row in rows), gaps=(gap,))
