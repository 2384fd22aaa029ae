"""Real tables, to be found and read cell for cell, without taking the text around them."""

from itertools import pairwise

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.lists import draw_list
from gauntlet_generators.families.looks import (
    A4,
    FACES,
    SIZES,
    draw_style,
    in_columns,
    language_style,
    one_column,
    paragraphs,
)
from gauntlet_generators.families.tabular import (
    FIGURES,
    HEADINGS,
    caption,
    draw_table,
    page_for,
    small_table,
    with_cells,
    with_row,
)
from gauntlet_generators.fonts import text_width
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import (
    SAME_AS_ABOVE,
    SAME_AS_LEFT,
    Align,
    Block,
    ColumnBreak,
    Frame,
    Heading,
    Rules,
    Scene,
    Style,
    Table,
)
from gauntlet_generators.sheet import Font
from gauntlet_generators.typesetting.wrapping import wrap

RULES = {
    "borderless": Rules.NONE,
    "header-rules": Rules.HEADER,
    "grid": Rules.GRID,
    "row-rules": Rules.ROWS,
    "shaded": Rules.SHADED,
    "column-rules": Rules.COLUMNS,
}
COMMON_RULES = ("borderless", "header-rules", "grid")
SHAPES = {  # the least and most rows, and columns
    "small": ((4, 7), (3, 4)),
    "two-data-rows": ((3, 3), (3, 6)),
    "two-columns": ((5, 12), (2, 2)),
    "medium": ((8, 15), (5, 7)),
    "wide": ((4, 9), (8, 12)),
    "long": ((16, 39), (3, 5)),
    "wide-and-long": ((16, 30), (8, 11)),
    "largest": ((40, 40), (12, 12)),
}
ALPHABETS = {"accented": "french", "cyrillic": "russian", "greek": "greek"}
STATEMENT_LEFTS = (48, 108, 190, 300, 360, 424, 486, 545)  # points


def _on_page(writer: Writer, table: Table, style: Style) -> Scene:
    return one_column(
        [*paragraphs(writer, 1, 2, 2), table, *paragraphs(writer, 1, 1, 2)], style, page_for(table, style.font)
    )


def _usual(choices: Choices, writer: Writer, rules: str, cells: str = "whole") -> Table:
    table = draw_table(choices, writer, choices.number(5, 10), choices.number(4, 6), cells)
    return replace(table, rules=RULES[rules])


def _of_shape(choices: Choices, writer: Writer, shape: str, cells: str, rules: str) -> Table:
    rows, columns = (choices.number(*limits) for limits in SHAPES[shape])
    table = replace(draw_table(choices, writer, rows, columns, cells), rules=RULES[rules])
    loss = {"negative": "-{}", "bracketed": "({})"}.get(cells)  # a small table may have drawn none
    return with_cells(table, {(2, 1): loss.format(choices.number(1, 999))}) if loss else table


def _with_gaps(choices: Choices, table: Table) -> Table:
    """One cell of every third row is empty, but not of the last: a name alone there need not be part of the table."""
    last = len(table.rows[0]) - 1
    return with_cells(table, {(row, choices.number(1, last)): "" for row in range(1, len(table.rows) - 1, 3)})


@family(
    "tables/shape",
    about="A table of any size, however it is ruled and whatever its cells hold.",
    factors={
        "shape": tuple(SHAPES)[:-1],
        "rules": tuple(RULES),
        "cells": ("whole", "negative", "bracketed", "decimal", "mixed"),
        "filled": ("full", "gaps"),
    },
)
def shaped(choices: Choices, shape: str, rules: str, cells: str, filled: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    table = _of_shape(choices, writer, shape, cells, rules)
    return _on_page(writer, table if filled == "full" else _with_gaps(choices, table), style)


@family("tables/largest", about="Twelve columns and forty rows.", factors={"rules": COMMON_RULES})
def largest(choices: Choices, rules: str) -> Scene:
    cells, filled = {"borderless": ("bracketed", "gaps"), "grid": ("mixed", "gaps")}.get(rules, ("negative", "full"))
    return shaped(choices, "largest", rules, cells, filled)


@family(
    "tables/later-page",
    about="A table of any size stands on a later page than the first.",
    factors={"page": ("second", "third", "fifth"), "shape": ("small", "wide", "long"), "rules": COMMON_RULES},
)
def on_later_page(choices: Choices, page: str, shape: str, rules: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    table = _with_gaps(choices, _of_shape(choices, writer, shape, choices.pick(("negative", "bracketed")), rules))
    blocks: list[Block] = []
    for _ in range({"second": 1, "third": 2, "fifth": 4}[page]):
        blocks += [Heading(writer.take("titles")), *paragraphs(writer, 1, 3, 4), ColumnBreak()]
    blocks += [Heading(writer.take("titles")), *paragraphs(writer, 1, 2, 2), table]
    return one_column(blocks, style, page_for(table, style.font))


@family(
    "tables/content",
    about="A table has no header, no names, rows or cells that repeat, or a bar in a cell; nothing is tidied away.",
    factors={
        "content": ("no-header", "years-down", "equal-rows", "equal-cells", "bars", "long-labels"),
        "rules": ("borderless", "grid"),
    },
)
def odd_content(choices: Choices, content: str, rules: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    table = _usual(choices, writer, rules)
    rows, body = table.rows, range(1, len(table.rows))
    match content:
        case "no-header":
            table = replace(table, rows=rows[1:], header_rows=0)
        case "years-down":
            header = {(0, column): text for column, text in enumerate(("Year", *HEADINGS))}
            table = with_cells(table, header | {(row, 0): str(2010 + row) for row in body})
        case "equal-rows":
            table = with_row(table, 2, *rows[2])
        case "equal-cells":
            table = with_cells(table, {(row, column): rows[1][1] for row in (1, 2) for column in (1, 2, 3)})
        case "bars":
            table = with_cells(table, {(row, 0): f"{rows[row][0]}|{writer.take('places')}" for row in body[::2]})
        case _:
            table = with_cells(table, {(0, 0): "Item"} | {(row, 0): writer.take("captions") for row in body})
    return _on_page(writer, table, style)


@family("tables/statement", about="Eight left-aligned columns at uneven distances fill the page's width.", cases=2)
def statement(choices: Choices) -> Scene:
    writer, style = Writer(choices), draw_style(choices, choices.pick(("sans", "serif")), size=9)
    table = draw_table(choices, writer, choices.number(5, 12), len(STATEMENT_LEFTS), "words")
    table = with_cells(table, {(r, 7): str(choices.number(1, 99)) if r else "No." for r in range(len(table.rows))})
    gaps = tuple(
        round((right - left - _widest(table, column, style.font)) / style.font.size, 2)
        for column, (left, right) in enumerate(pairwise(STATEMENT_LEFTS))
    )
    table = replace(table, aligns=(), gaps=gaps, bold_header=False)
    return one_column([*paragraphs(writer, 1, 3, 4), table], style, Frame(margin=STATEMENT_LEFTS[0]))


def _widest(table: Table, column: int, font: Font) -> float:
    return max(text_width(row[column], font) for row in table.rows)


@family(
    "tables/cells",
    about="Every kind of cell is read as it is printed, signs and brackets included.",
    factors={"cells": (*FIGURES, "words", "mixed"), "rules": ("borderless", "grid")},
)
def of_cells(choices: Choices, cells: str, rules: str) -> Scene:
    writer = Writer(choices)
    return _on_page(writer, _usual(choices, writer, rules, cells), draw_style(choices))


@family(
    "tables/aligned",
    about="Columns are aligned on their left edges, centres or right edges.",
    factors={"align": ("left", "centre", "right"), "face": FACES},
)
def aligned(choices: Choices, align: str, face: str) -> Scene:
    writer = Writer(choices)
    table = _usual(choices, writer, "borderless", choices.pick(("whole", "words")))
    table = replace(table, aligns=(Align.LEFT, *[Align(align)] * (len(table.aligns) - 1)))
    return _on_page(writer, table, draw_style(choices, face))


@family(
    "tables/empty-cells",
    about="Empty cells leave their neighbours in their own columns.",
    factors={
        "empty": (
            *("one", "scattered", "neighbours", "sparse-row", "corner", "last-label", "last-cell", "last-column"),
            "in-four-rows",
        ),
        "rules": COMMON_RULES,
    },
)
def empty_cells(choices: Choices, empty: str, rules: str) -> Scene:
    writer = Writer(choices)
    table = _usual(choices, writer, rules)
    if empty == "in-four-rows":
        table = replace(table, rows=table.rows[:4])
    rows, columns = len(table.rows), len(table.rows[0])
    if empty == "last-label":  # a row of totals
        sums = {c: sum(int(row[c].replace(",", "")) for row in table.rows[1:-1]) for c in range(1, columns)}
        table = with_cells(table, {(rows - 1, c): f"{total:,}" for c, total in sums.items()})
    row, column = choices.number(1, rows - 1), choices.number(1, columns - 1)
    slots = {
        "one": [(row, column)],
        "sparse-row": [(row, other) for other in range(1, columns) if other != column],
        "neighbours": [(row, 1), (row, 2)],
        "corner": [(0, 0)],
        "last-label": [(rows - 1, 0)],
        "last-cell": [(rows - 1, columns - 1)],
        "last-column": [(other, columns - 1) for other in range(2, rows, 2)],
    }.get(empty, [(other, 1 + (other + column) % (columns - 1)) for other in range(1, rows)])
    return _on_page(writer, with_cells(table, dict.fromkeys(slots, "")), draw_style(choices))


@family(
    "tables/spans",
    about="A cell covers several columns or rows, or a row is only a label or a note.",
    factors={"span": ("group-rows", "note", "group-and-note", "two-row-header", "total"), "rules": COMMON_RULES},
)
def spans(choices: Choices, span: str, rules: str) -> Scene:
    writer = Writer(choices)
    table = replace(draw_table(choices, writer, choices.number(7, 10), 5), rules=RULES[rules])
    rest = [SAME_AS_LEFT] * 4
    if span == "group-rows":
        table = with_cells(table, {(r, 0): f"  {row[0]}" for r, row in enumerate(table.rows) if r})
        table = with_row(with_row(table, 4, "South", *rest), 1, "North", *rest)
    elif span == "note":
        table = with_row(table, choices.pick((1, 3)), "  Counted at year end.", *rest[: choices.number(2, 3)])
    elif span == "group-and-note":
        table = with_row(with_row(table, 3, "  Figures are estimates.", *rest[:2]), 3, "New sites", *rest)
    elif span == "total":
        table = with_row(table, len(table.rows), "All sites together", *rest[:3], f"{choices.number(1000, 99999):,}")
    else:
        table = replace(with_row(table, 0, "", "Planned", SAME_AS_LEFT, "Actual", SAME_AS_LEFT), header_rows=2)
    return _on_page(writer, table, draw_style(choices))


@family(
    "tables/row-spans",
    about="A label covers several rows, as the rules show.",
    factors={"rules": ("grid", "row-rules")},
    cases=4,
)
def row_spans(choices: Choices, rules: str) -> Scene:
    writer = Writer(choices)
    table = draw_table(choices, writer, 7, choices.number(3, 4))
    groups = ("Region", "North", SAME_AS_ABOVE, "West", SAME_AS_ABOVE, SAME_AS_ABOVE, "South")
    rows = tuple((group, *row) for group, row in zip(groups, table.rows, strict=True))
    table = replace(table, rows=rows, aligns=(Align.LEFT, *table.aligns), rules=RULES[rules])
    return _on_page(writer, table, draw_style(choices))


@family(
    "tables/wrapped",
    about="Cells run over several lines; rules or space show where each row ends.",
    factors={"cells": ("label", "header", "remarks", "sentences"), "rules": ("borderless", "grid", "row-rules")},
)
def wrapped(choices: Choices, cells: str, rules: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    table = draw_table(choices, writer, choices.number(4, 6), 3 if cells == "sentences" else 4)
    body = range(1, len(table.rows))

    def folded(text: str, ems: float) -> str:
        return "\n".join(" ".join(line.words) for line in wrap(text, style.font, ems * style.font.size))

    if cells == "label":
        changes = {(r, 0): f"{table.rows[r][0]} and\nnearby farms" for r in body[::2]}
    elif cells == "header":
        changes = {(0, 1): "Tonnes\nreceived", (0, 2): "Sent on\nby rail", (0, 3): "Left in\nstore"}
    else:
        headings = {3: "Remarks"} if cells == "remarks" else {1: "What we found", 2: "Background"}
        changes = {(r, c): folded(writer.take(), 15) for r in body for c in headings}
        changes |= {(0, c): heading for c, heading in headings.items()}
        table = replace(table, aligns=tuple(Align.LEFT if c in headings else a for c, a in enumerate(table.aligns)))
    table = replace(with_cells(table, changes), rules=RULES[rules], row_gap=0.8, bold_header=True, gaps=(2.0,))
    return _on_page(writer, table, style)


@family(
    "tables/close",
    about="Columns stand close together, or one long cell nearly touches the next column.",
    factors={"close": ("all-columns", "one-cell"), "face": ("serif", "sans")},
    cases=8,
)
def close(choices: Choices, close: str, face: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices, face)
    table = _usual(choices, writer, "borderless", "whole" if close == "all-columns" else "words")
    if close == "all-columns":
        return _on_page(writer, replace(table, gaps=(choices.pick((1.0, 0.8)),)), style)
    table = with_cells(table, {(choices.number(2, 3), 0): "Upper Marsh Crossing"})
    return _on_page(writer, replace(table, gaps=(choices.pick((0.6, 0.45, 0.35)), 2.5)), style)


@family(
    "tables/currency-sign",
    about="A currency sign stands apart from its figure, at the left edge of the cell.",
    factors={"rules": ("borderless", "header-rules")},
    cases=4,
)
def currency_sign(choices: Choices, rules: str) -> Scene:
    writer = Writer(choices)
    table = _usual(choices, writer, rules)
    rows = choices.pick(((1, len(table.rows) - 1), range(1, len(table.rows))))
    signed = {(r, c): f"$\t{text}" for r in rows for c, text in enumerate(table.rows[r]) if c}
    return _on_page(writer, replace(with_cells(table, signed), gaps=(3.0,)), draw_style(choices))


@family(
    "tables/alphabet",
    about="Cells and headings hold letters outside ASCII.",
    factors={"alphabet": tuple(ALPHABETS), "rules": COMMON_RULES},
)
def in_alphabet(choices: Choices, alphabet: str, rules: str) -> Scene:
    writer = Writer(choices, ALPHABETS[alphabet])
    rows, columns = choices.number(5, 12), choices.number(3, 5)
    table = draw_table(choices, writer, rows, columns, choices.pick(("whole", "negative")), f"{alphabet}-places")
    header = {(0, column): text for column, text in enumerate(writer.unused(f"{alphabet}-headings"))}
    table = replace(with_cells(table, header), rules=RULES[rules])
    return _on_page(writer, table, language_style(choices, ALPHABETS[alphabet]))


@family(
    "tables/size",
    about="A table in very small or large type.",
    factors={"size": tuple(SIZES)[1:], "shape": ("small", "medium", "long"), "rules": COMMON_RULES},
)
def at_size(choices: Choices, size: str, shape: str, rules: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices, size=SIZES[size])
    table = _of_shape(choices, writer, shape, choices.pick(("whole", "negative", "decimal")), rules)
    return _on_page(writer, table, style)


LAYOUTS = (
    *("between", "alone", "first", "last", "two", "three-captioned", "captioned", "under-heading", "after-list"),
    "in-column",
)


@family(
    "tables/placed",
    about="A small table takes none of the text around it, repeats none, and keeps its place in the order.",
    factors={"layout": LAYOUTS, "rules": COMMON_RULES},
)
def placed(choices: Choices, layout: str, rules: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    table, other, third = (small_table(choices, writer, style, 225, RULES[rules]) for _ in range(3))
    captions = [caption(writer, "Table", number) for number in (1, 2, 3)]
    above, below, last = paragraphs(writer, 3, 2, 4)
    if layout == "in-column":
        return Scene((in_columns([above, table, below, *paragraphs(writer, 2, 5, 6)], 2, 24),), style, A4)
    layouts: dict[str, list[Block]] = {
        "between": [above, table, below],
        "alone": [table],
        "first": [table, below],
        "last": [above, table],
        "two": [above, table, below, other, last],
        "three-captioned": [above, captions[0], table, captions[1], other, captions[2], third],
        "captioned": [above, captions[0], table, below],
        "under-heading": [above, Heading(writer.take("titles")), table, below],
        "after-list": [above, draw_list(choices, writer, style, "numbers", "phrases", 3), table, below],
    }
    return one_column(layouts[layout], style)


@family("tables/two-rows", about="A grid of a header and one row.", factors={"rules": ("grid", "column-rules")})
def two_rows(choices: Choices, rules: str) -> Scene:
    writer = Writer(choices)
    table = replace(draw_table(choices, writer, 2, choices.number(3, 5)), rules=RULES[rules])
    return _on_page(writer, table, draw_style(choices))
