"""Easy scenes, for the bug classes in which the fault lies in the encoding."""

from gauntlet_generators.choices import Choices
from gauntlet_generators.families.looks import A4, draw_style, hyphenating, in_columns, one_column, paragraphs
from gauntlet_generators.families.tabular import small_table
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import Heading, Scene

SAMPLES = ("prose", "table", "columns")


def sample(choices: Choices, scene: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    if scene == "columns":
        return Scene((in_columns(paragraphs(writer, 3, 3, 4), 2, 24),), hyphenating(style), A4)
    blocks = [Heading(writer.take("titles")), *paragraphs(writer, 2, 2, 3)]
    if scene == "table":
        blocks.insert(2, small_table(choices, writer, style, 300))
    return one_column(blocks, style)
