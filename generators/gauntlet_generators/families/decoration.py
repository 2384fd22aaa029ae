"""Drawings that look like a grid but hold only prose."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.encoding import Encoding, Spans
from gauntlet_generators.families import family
from gauntlet_generators.families.looks import (
    A4,
    A5,
    SETTINGS,
    draw_style,
    furnished,
    in_columns,
    one_column,
    paragraphs,
)
from gauntlet_generators.families.samples import SAMPLES, sample
from gauntlet_generators.families.tabular import small_table
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import Backdrop, Paragraph, Scene


@family(
    "decoration/backdrop",
    about="Rectangles or rules stand behind a paragraph.",
    factors={"backdrop": tuple(b.value for b in Backdrop if b is not Backdrop.NONE), "setting": SETTINGS},
)
def behind_paragraph(choices: Choices, backdrop: str, setting: str) -> Scene:
    writer = Writer(choices)
    decorated = Paragraph(writer.sentences(3, 6), backdrop=Backdrop(backdrop))
    blocks = [*paragraphs(writer, 1), decorated, *paragraphs(writer, 1)]
    return one_column(blocks, draw_style(choices, setting=setting))


@family(
    "decoration/page-border",
    about="A page border and the rules of the header and footer box the text in. A real table inside stays one.",
    factors={"around": ("prose", "columns", "table")},
    cases=6,
)
def page_border(choices: Choices, around: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    frame = replace(furnished(choices, A4 if around == "columns" else A5), border=True, ruled=True)
    blocks = paragraphs(writer, 3, 3, 4)
    if around == "table":
        blocks.insert(1, small_table(choices, writer, style, 300))
    section = replace(in_columns(blocks, 1 + (around == "columns"), 24), column_rule=choices.one_in(2))
    return Scene((section,), style, frame)


family(
    "decoration/white-boxes",
    about="White rectangles behind the text cannot be seen, and change nothing.",
    factors={"scene": SAMPLES},
    encodings=(Encoding(white_boxes=True), Encoding(spans=Spans.WORD, white_boxes=True)),
)(sample)
