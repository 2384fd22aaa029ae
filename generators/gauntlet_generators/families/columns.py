"""Columns of prose: not a table, and read one after the other however they were painted."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.encoding import Encoding, Order, Spans
from gauntlet_generators.families import family
from gauntlet_generators.families.galley import Galley
from gauntlet_generators.families.looks import (
    A4,
    A4_LANDSCAPE,
    FACES,
    SETTINGS,
    SIZES,
    draw_gutter,
    draw_style,
    hyphenating,
    in_columns,
    language_style,
    paragraphs,
    scaled,
)
from gauntlet_generators.families.tabular import caption, draw_chart, draw_table, stretched
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import Align, Block, ColumnBreak, Heading, Paragraph, Rules, Scene, Section, Style

COUNTS = {"two": 2, "three": 3, "four": 4}
GUTTERS = {"gutter-20": 20, "gutter-8": 8, "gutter-12": 12, "gutter-40": 40, "gutter-28": 28.35}
REPAINTED = (
    *(Encoding(order=order) for order in Order),
    Encoding(spans=Spans.WORD, order=Order.ROWS),
    Encoding(spans=Spans.WORD, order=Order.SHUFFLED),
)


def _body(choices: Choices, writer: Writer, style: Style, count: int, gutter: float = 0) -> Section:
    blocks = paragraphs(writer, choices.number(count, count + 1), 3, 5)
    return in_columns(blocks, count, draw_gutter(choices, style, gutter))


@family(
    "columns/side-by-side",
    about="Columns of prose on shared baselines.",
    factors={"count": tuple(COUNTS), "gutter": tuple(GUTTERS), "setting": SETTINGS, "face": FACES},
    cases=20,
)
def side_by_side(choices: Choices, count: str, gutter: str, setting: str, face: str) -> Scene:
    style = draw_style(choices, face, setting)
    section = _body(choices, Writer(choices), style, COUNTS[count], GUTTERS[gutter])
    frame = A4_LANDSCAPE if count == "four" else replace(A4, margin=42.5)  # 15 mm
    return Scene((section,), hyphenating(style) if style.justify else style, frame)


@family(
    "columns/size",
    about="Columns of very small or large type.",
    factors={"size": tuple(SIZES)[1:], "count": ("two", "three")},
)
def at_size(choices: Choices, size: str, count: str) -> Scene:
    style = draw_style(choices, size=SIZES[size])
    return Scene((_body(choices, Writer(choices), style, COUNTS[count]),), style, scaled(A4, style))


@family(
    "columns/language",
    about="Columns in another alphabet.",
    factors={"language": ("german", "russian", "greek"), "count": ("two", "three")},
)
def in_language(choices: Choices, language: str, count: str) -> Scene:
    style = hyphenating(language_style(choices, language))
    return Scene((_body(choices, Writer(choices, language), style, COUNTS[count]),), style, A4)


@family(
    "columns/paint-order",
    about="The reading order of columns does not depend on the order in which their lines were painted.",
    factors={"count": ("two", "three", "two-bands")},
    encodings=REPAINTED,
)
def paint_order(choices: Choices, count: str) -> Scene:
    if count == "two-bands":
        return spanned(choices, choices.pick(("heading", "table", "figure")), "two")
    writer, style = Writer(choices), draw_style(choices)
    return Scene((_title(writer, style), _body(choices, writer, style, COUNTS[count])), style, A4)


def _title(writer: Writer, style: Style) -> Section:
    font = replace(style.font, size=style.font.size + 7, bold=True)
    return Section((Heading(writer.take("captions"), font, Align.CENTRE),))


@family(
    "columns/with",
    about="Something about the columns invites reading across them.",
    factors={"feature": ("stagger", "page-number", "rule", "early-end", "unequal"), "count": ("two", "three")},
    cases=12,
)
def with_feature(choices: Choices, feature: str, count: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    section = _body(choices, writer, style, COUNTS[count], 24)
    frame = replace(A4, page_numbers="centre", trim=True) if feature == "page-number" else A4
    if feature in ("early-end", "unequal"):
        lengths = [3, 9, 6] if feature == "early-end" else [9, 4, 4]
        blocks = [block for n in lengths[: COUNTS[count]] for block in (Paragraph(writer.sentences(n)), ColumnBreak())]
        widths = (1.7, 1.0, 1.0)[: COUNTS[count]] if feature == "unequal" else section.columns
        section = replace(section, blocks=tuple(blocks[:-1]), columns=widths)
    section = replace(section, stagger=style.leading / 2 * (feature == "stagger"), column_rule=feature == "rule")
    return Scene((section,), style, frame)


@family(
    "columns/level-gaps",
    about="Paragraph gaps fall at the same height in both columns, and the left one ends in mid-sentence.",
    cases=4,
)
def level_gaps(choices: Choices) -> Scene:
    galley = Galley(choices, Writer(choices), draw_style(choices, starts="spaced"), "column")
    lines = choices.number(6, 8)
    galley.end_after(lines)
    galley.cut_anywhere(6)
    galley.add(ColumnBreak())
    galley.end_after(lines)
    galley.finish(4)
    return galley.scene()


@family(
    "columns/spanned",
    about="Something as wide as the page stands above the columns, or between two sets of them.",
    factors={"by": ("title", "abstract", "heading", "figure", "table"), "count": ("two", "three")},
    cases=12,
)
def spanned(choices: Choices, by: str, count: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    gutter = draw_gutter(choices, style)
    upper, lower = (in_columns(paragraphs(writer, 1, 9, 12), COUNTS[count], gutter) for _ in range(2))
    if by in ("title", "abstract"):
        abstract = [Section((Paragraph(writer.sentences(3, 4)),))] if by == "abstract" else []
        return Scene((_title(writer, style), *abstract, upper), style, A4)
    between: list[Block] = list(_title(writer, style).blocks)
    if by == "figure":
        between = [replace(draw_chart(choices, style, 400), width=430), caption(writer, "Figure")]
    elif by == "table":
        table = replace(draw_table(choices, writer, 4, 8), rules=choices.pick((Rules.HEADER, Rules.NONE)))
        between = [caption(writer, "Table"), stretched(table, style.font, A4.width - 2 * A4.margin)]
    return Scene((upper, Section(tuple(between)), lower), style, A4)


@family("columns/margin-headings", about="Each heading stands in the margin beside its text.", cases=4)
def margin_headings(choices: Choices) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    font = replace(style.font, bold=True)
    sections = (
        Section((Heading(writer.take("titles"), font), ColumnBreak(), *paragraphs(writer, 2, 3, 4)), (1.0, 2.8), 24)
        for _ in range(choices.number(2, 3))
    )
    return Scene(tuple(sections), style, A4)


@family("columns/keywords", about="A narrow list of keywords stands beside an abstract.", cases=4)
def keywords(choices: Choices) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    words = "\n".join(writer.take("keywords") for _ in range(choices.number(4, 7)))
    left = (Heading("Keywords"), Paragraph(words, indent=0.0))
    right = (Heading("Abstract"), Paragraph(writer.sentences(6, 9)))
    title = Section((Heading(writer.take("long-titles"), replace(style.font, size=style.font.size + 7, bold=True)),))
    return Scene((title, Section((*left, ColumnBreak(), *right), (1.0, 2.6), 30)), style, A4)


@family("columns/large-numbers", about="A band of three large numbers, each above a few lines about it.")
def large_numbers(choices: Choices) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    font = replace(style.font, size=24, bold=True)
    numbers = (f"{choices.number(11, 99)}%", f"{choices.number(1001, 9999):,}", f"${choices.number(11, 99) / 10}m")
    band = [b for number in numbers for b in (Heading(number, font), *paragraphs(writer, 1, 2, 2), ColumnBreak())]
    above, below = (Section(tuple(paragraphs(writer, 1, 3, 5))) for _ in range(2))
    return Scene((above, in_columns(band[:-1], 3, 30), below), style, A4)
