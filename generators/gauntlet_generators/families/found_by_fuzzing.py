"""Pages on which one feature passes for part of another, such as a page's rules for a table's."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.found_tables import FIGURES
from gauntlet_generators.families.looks import A4, A5, in_columns, one_column, paragraphs
from gauntlet_generators.families.write_ups_pages import table
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import (
    Align,
    Backdrop,
    Block,
    Chart,
    ColumnBreak,
    Frame,
    Heading,
    Paragraph,
    Rules,
    Scene,
    Section,
    Style,
)
from gauntlet_generators.sheet import Face, Font

SERIF = Style(Font(Face.SERIF, 10))
LINE_A_SENTENCE = (
    "Neighbours take turns to water the beds along the lane.\nBallast is pumped out while the cargo comes aboard.\n"
    "Oars and lifebelts are stored in the loft of the boathouse.\nThe printer kept his type in drawers along one wall."
)
STOCK = table("Part | Metal | Finish", "Bolt | Steel | Plain", "Washer | Brass | Bright", "Elbow | Copper | Tinned")
TIMETABLE = table(
    "Stop | No. | Bus | Road",
    "Nairn | 12 | 11:30 | open",
    "Corby | 48 | 14:42 | closed",
    "Elgin | 75 | 16:58 | open",
)
MONTHS = table(
    "Coast | Month | Boats", "North | Early May | 41", " | Late May | n/a", "West | Early May | 12", " | Late May | 95"
)
OFFICERS = table(
    "Body | Head",
    "Harbour\nBoard | Port\nCaptain",
    "Pilots | Senior Pilot",
    "Lifeboat\nCommittee | First\nCoxswain",
    "Light\nKeepers | Head\nKeeper",
)


@family(
    "prose/between-page-rules",
    about="The rules of a page's header and footer hold columns of prose, or a table.",
    factors={"content": ("prose", "headed-prose", "table")},
    cases=1,
)
def between_page_rules(choices: Choices, content: str) -> Scene:
    writer = Writer(choices)
    frame = replace(A4, header="Harbour survey\tSecond report", ruled=True, trim=True, margin=40)
    if content == "table":
        return one_column([replace(FIGURES, stretched=True)], SERIF, frame)
    left, right = paragraphs(writer, 1, 4, 4), paragraphs(writer, 1, 5, 5)
    left = [Paragraph(LINE_A_SENTENCE)] if content == "prose" else left
    if content == "headed-prose":
        left, right = [Heading("Early history"), *left], [Heading("Discussion"), *right]
    return Scene((in_columns([*left, ColumnBreak(), *right], 2, 20),), replace(SERIF, justify=True), frame)


@family(
    "tables/between-frames",
    about="The edges of two framed paragraphs are not the rules of the table and heading between them.",
    factors={"backdrop": ("frame", "frame-and-strip")},
    cases=1,
)
def between_frames(choices: Choices, backdrop: str) -> Scene:
    writer = Writer(choices)
    above, below = (Paragraph(writer.sentences(3, 3), backdrop=Backdrop(backdrop)) for _ in range(2))
    return one_column([above, FIGURES, Heading("A second look at the catch"), below], SERIF, A4)


@family(
    "tables/like-prose",
    about="Cells are spaced as evenly as a justified line, wrap before capitals, or stand outside the grid.",
    factors={"cells": ("equal-gaps", "missing-figure", "wrapped-capitals", "labels-outside-grid")},
    cases=1,
)
def like_prose(choices: Choices, cells: str) -> Scene:
    tables = {
        "equal-gaps": replace(TIMETABLE, gaps=(2.0, 1.2), aligns=(Align.LEFT, Align.RIGHT, Align.RIGHT)),
        "missing-figure": replace(MONTHS, rules=Rules.HEADER),
        "wrapped-capitals": replace(OFFICERS, rules=Rules.ROWS, row_gap=0.0),
        "labels-outside-grid": replace(STOCK, rules=Rules.BOXED_FIGURES),
    }
    above, below = paragraphs(Writer(choices), 2)
    return one_column([above, tables[cells], below], SERIF, A4)


@family("charts/in-page-border", about="A page's border is no axis, so the prose in it is no chart's label.", cases=1)
def in_page_border(choices: Choices) -> Scene:
    chart = Chart(("0", "10", "20", "30"), ("May", "Jun", "Jul", "Aug"), (0.3, 0.6, 0.9, 0.7), width=260)
    return one_column([chart, *paragraphs(Writer(choices), 1, 2, 2)], SERIF, replace(A5, border=True))


@family(
    "columns/airy",
    about="Narrow columns are double-spaced, or a title too short to reach a gutter stands across them.",
    factors={"white": ("double-spaced", "short-title")},
    cases=1,
)
def airy(choices: Choices, white: str) -> Scene:
    writer = Writer(choices)
    if white == "double-spaced":
        return Scene((in_columns(paragraphs(writer, 1, 12, 12), 4, 20),), replace(SERIF, leading=2.0), A4)
    title = Section((Heading("Trial plots", Font(Face.SERIF, 16, bold=True), Align.CENTRE),))
    above, below = (in_columns(paragraphs(writer, 1, 9, 9), 3, 20) for _ in range(2))
    return Scene((above, title, below), SERIF, A4)


@family(
    "seams/after-abbreviation",
    about="A page ends in an abbreviation and the next starts with a figure and a bracket, as a list item would.",
    cases=1,
)
def after_abbreviation(choices: Choices) -> Scene:
    start = "Letters from that period are kept in a cool room\nunder the stairs. The outer ring of stone (see Fig."
    rest = Paragraph("4) carries most of the load, and was relaid in\nthe autumn.", continues=True)
    blocks: list[Block] = [*paragraphs(Writer(choices), 2), Paragraph(start), ColumnBreak(), rest]
    return one_column(blocks, SERIF, Frame(280, 420, 40, trim=True))
