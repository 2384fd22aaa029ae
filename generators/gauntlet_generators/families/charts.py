"""Chart labels, which may be kept or dropped but never enter the prose."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.galley import Galley
from gauntlet_generators.families.looks import A4, draw_style, in_columns, one_column, paragraphs
from gauntlet_generators.families.tabular import caption, draw_chart, small_table
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import Block, ColumnBreak, Paragraph, Scene, Section

EXTRAS = ("plain", "grid", "values", "legend", "second-axis", "line")
HALF_PAGE = 228  # points: one of two columns


@family(
    "charts/among-prose",
    about="A chart stands between two paragraphs.",
    factors={"extra": EXTRAS, "ticks": ("whole", "fractions", "thousands")},
)
def among_prose(choices: Choices, extra: str, ticks: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    figure: list[Block] = [draw_chart(choices, style, 320, extra, ticks)]
    if choices.one_in(2):
        figure.append(caption(writer, "Figure"))
    return one_column([*paragraphs(writer, 1), *figure, *paragraphs(writer, 1)], style)


@family(
    "charts/beside-prose",
    about="Ticks share their baselines with a paragraph beside the chart.",
    factors={"side": ("left", "right"), "extra": ("plain", "grid", "second-axis")},
)
def beside_prose(choices: Choices, side: str, extra: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    chart, text = draw_chart(choices, style, HALF_PAGE, extra), Paragraph(writer.sentences(6, 8))
    blocks: list[Block] = [chart, ColumnBreak(), text] if side == "left" else [text, ColumnBreak(), chart]
    return Scene((in_columns(blocks, 2, 24),), style, A4)


@family(
    "charts/four-plots",
    about="Two pairs of plots have their ticks in line, and a paragraph stands between them.",
    factors={"extra": ("plain", "grid")},
    cases=4,
)
def four_plots(choices: Choices, extra: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    chart = draw_chart(choices, style, HALF_PAGE, extra)
    plots = [replace(chart, values=chart.values[turn:] + chart.values[:turn]) for turn in range(4)]
    upper, lower = (in_columns([left, ColumnBreak(), right], 2, 24) for left, right in (plots[:2], plots[2:]))
    return Scene((upper, Section(tuple(paragraphs(writer, 1, 5, 7))), lower), style, A4)


@family(
    "charts/both-sides-of-seam",
    about="One chart ends a column and another opens the next: their ticks do not chain.",
    factors={"at": ("column", "page")},
    cases=4,
)
def both_sides_of_seam(choices: Choices, at: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    galley = Galley(choices, writer, style, at, depth=5)
    upper, lower = (draw_chart(choices, style, galley.width, ticks="fractions") for _ in range(2))
    galley.end_short()
    galley.add(upper, ColumnBreak(), lower)
    galley.finish(3)
    return galley.scene()


@family("charts/with-table", about="A real table below a chart is still a table.", cases=4)
def with_table(choices: Choices) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    figure: list[Block] = [draw_chart(choices, style, 320, choices.pick(EXTRAS)), caption(writer, "Figure")]
    return one_column([*paragraphs(writer, 1), *figure, small_table(choices, writer, style, 320)], style, A4)
