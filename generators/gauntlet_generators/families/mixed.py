"""Whole documents that flow by themselves through several pages, with everything that the other families hold."""

from collections import Counter
from itertools import combinations

from msgspec.structs import replace

from gauntlet_generators.choices import Choices, Seeded
from gauntlet_generators.encoding import FACTORS, Encoding, Spans
from gauntlet_generators.families import family
from gauntlet_generators.families.galley import NOTE_MARKS, Galley
from gauntlet_generators.families.lists import MARKERS, draw_list
from gauntlet_generators.families.looks import A4, A5, draw_gutter, draw_style, furnished, in_columns, paragraphs
from gauntlet_generators.families.tabular import caption, draw_chart, small_table, with_cells
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import (
    Align,
    Block,
    ColumnBreak,
    Footnote,
    Frame,
    Heading,
    Paragraph,
    Scene,
    Section,
    Style,
)
from gauntlet_generators.typesetting.pages import column_widths

LAYOUTS = {  # small pages, so that a few hundred words meet many seams
    "one-column": (1, replace(A5, height=420)),
    "two-columns": (2, replace(A4, height=340)),
    "three-columns": (3, replace(A4, height=340)),
}
PAGE_COUNTS = {"three-pages": 3, "five-pages": 5, "ten-pages": 10}
BROKEN_WORDS = ("artefact", "compound", "range", "capital")
INSERTS = ("list", "table", "figure", "footnote")


@family(
    "mixed/document",
    about="Headings, prose, lists, tables, charts and footnotes over several pages.",
    factors={"layout": tuple(LAYOUTS), "furniture": ("bare", "furnished"), "length": ("short", "long")},
    cases=16,
)
def document(choices: Choices, layout: str, furniture: str, length: str) -> Scene:
    count, frame = LAYOUTS[layout]
    parts = choices.number(2, 3) if length == "short" else choices.number(4, 6)
    return _document(choices, count, furnished(choices, frame) if furniture == "furnished" else frame, parts)


@family(
    "mixed/every-page",
    about="Every page has a heading, a broken word, a list, a table with gaps and signs, and a paragraph that goes on.",
    factors={"pages": tuple(PAGE_COUNTS), "furniture": ("bare", "furnished")},
)
def every_page(choices: Choices, pages: str, furniture: str) -> Scene:
    writer, style = Writer(choices, "plain", "plain", "plain", "punctuated"), draw_style(choices)
    galley = Galley(choices, writer, style, "page", depth=27)
    galley.frame = replace(furnished(choices, A5) if furniture == "furnished" else A5, height=A4.height)
    first = choices.number(0, len(BROKEN_WORDS) - 1)
    for page in range(PAGE_COUNTS[pages]):
        galley.add(Heading(writer.take("titles")))
        galley.break_line_at(writer.take(f"hyphen-{BROKEN_WORDS[(first + page) % len(BROKEN_WORDS)]}"))
        galley.add(draw_list(choices, writer, style, choices.pick(("bullets", "numbers")), "phrases", 2))
        table = small_table(choices, Writer(choices), style, galley.width)
        galley.add(with_cells(table, {(1, 1): f"-{page + 12}", (2, 1): "", (3, 2): f"({page + 40})"}))
        if page + 1 < PAGE_COUNTS[pages]:
            galley.cut_anywhere(max(galley.lines_left(), 2))
            galley.add(ColumnBreak())
            galley.finish(0)
    return galley.scene()


@family(
    "mixed/full-pages", about="A paper that fills pages of full size.", factors={"columns": ("one", "two")}, cases=4
)
def full_pages(choices: Choices, columns: str) -> Scene:
    return _document(choices, 1 if columns == "one" else 2, furnished(choices, A4), parts=8)


def _paired_encodings() -> tuple[Encoding, ...]:
    """Every two of the factors that can disturb each other, at some unusual value."""
    factors = ("moves", "unit_font", "overprint", "order", "rotation", "crop", "in_form")
    encodings = []
    for pair in combinations(factors, 2):
        choices = Seeded("+".join(pair))
        unusual = {factor: choices.pick(FACTORS[factor][1:]) for factor in pair}
        encodings.append(Encoding(spans=choices.pick(tuple(Spans))).but(**unusual))
    return tuple(encodings)


@family(
    "mixed/encodings", about="A short document with two unusual things in its encoding.", encodings=_paired_encodings()
)
def oddly_encoded(choices: Choices) -> Scene:
    return _document(choices, *choices.pick(tuple(LAYOUTS.values())[:2]), parts=2)


def _document(choices: Choices, count: int, frame: Frame, parts: int) -> Scene:
    writer = Writer(choices, "plain", "plain", "plain", "punctuated", "figures")
    style = replace(draw_style(choices), hyphenate=choices.one_in(2))
    body = in_columns([], count, draw_gutter(choices, style))
    width = column_widths(body, frame)[0]
    blocks: list[Block] = []
    inserted: Counter[str] = Counter()
    for _ in range(parts):
        kind = choices.pick(INSERTS if inserted["footnote"] < len(NOTE_MARKS) else INSERTS[:-1])
        mark = NOTE_MARKS[inserted[kind]] if kind == "footnote" else ""
        inserted[kind] += 1
        blocks += [Heading(writer.take("titles")), *paragraphs(writer, choices.number(0, 1), 3, 6)]
        blocks.append(Paragraph(writer.sentences(3, 6) + mark))
        blocks += _insert(choices, writer, style, width, kind, inserted[kind])
        blocks += paragraphs(writer, 1, 2, 5)
    title = Heading("Report of the valley survey", replace(style.font, size=16, bold=True), Align.CENTRE)
    return Scene((Section((title,)), replace(body, blocks=tuple(blocks))), style, frame)


def _insert(choices: Choices, writer: Writer, style: Style, width: float, kind: str, number: int) -> list[Block]:
    match kind:
        case "list":
            items = choices.pick(("phrases", "sentences"))
            return [draw_list(choices, writer, style, choices.pick(tuple(MARKERS)), items, choices.number(2, 4))]
        case "table":
            return [caption(writer, "Table", number), small_table(choices, writer, style, width)]
        case "figure":
            return [replace(draw_chart(choices, style, width), height=90), caption(writer, "Figure", number)]
        case _:
            return [Footnote(str(number), writer.take("notes"))]
