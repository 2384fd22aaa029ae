"""Real tables, to be found and read cell for cell, without taking the text around them."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.looks import (
    A4,
    FACES,
    draw_style,
    in_columns,
    language_style,
    one_column,
    paragraphs,
)
from gauntlet_generators.families.tabular import (
    FIGURES,
    caption,
    draw_table,
    page_for,
    small_table,
    with_cells,
    with_row,
)
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import (
    SAME_AS_ABOVE,
    SAME_AS_LEFT,
    Align,
    Block,
    ColumnBreak,
    Heading,
    Rules,
    Scene,
    Style,
    Table,
)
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
    "long": ((16, 40), (3, 5)),
    "largest": ((40, 40), (12, 12)),
}


def _on_page(writer: Writer, table: Table, style: Style) -> Scene:
    return one_column(
        [*paragraphs(writer, 1, 2, 2), table, *paragraphs(writer, 1, 1, 2)], style, page_for(table, style.font)
    )


def _usual(choices: Choices, writer: Writer, rules: str, cells: str = "whole") -> Table:
    table = draw_table(choices, writer, choices.number(5, 10), choices.number(4, 6), cells)
    return replace(table, rules=RULES[rules])


@family(
    "tables/shape",
    about="A plain table of any size, however it is ruled.",
    factors={"shape": tuple(SHAPES)[:-1], "rules": tuple(RULES)},
    cases=42,
)
def shaped(choices: Choices, shape: str, rules: str) -> Scene:
    writer = Writer(choices)
    rows, columns = (choices.number(*limits) for limits in SHAPES[shape])
    table = draw_table(choices, writer, rows, columns, choices.pick(("whole", "mixed", "decimal", "bracketed")))
    return _on_page(writer, replace(table, rules=RULES[rules]), draw_style(choices))


@family("tables/largest", about="Twelve columns and forty rows.", factors={"rules": COMMON_RULES})
def largest(choices: Choices, rules: str) -> Scene:
    return shaped(choices, "largest", rules)


@family(
    "tables/cells",
    about="Every kind of cell is read as it is printed, signs and brackets included.",
    factors={"cells": (*FIGURES, "words", "mixed"), "rules": ("borderless", "grid")},
    cases=39,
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
        "empty": ("one", "scattered", "sparse-row", "corner", "last-column", "in-four-rows"),
        "rules": COMMON_RULES,
    },
    cases=22,
)
def empty_cells(choices: Choices, empty: str, rules: str) -> Scene:
    writer = Writer(choices)
    table = _usual(choices, writer, rules)
    if empty == "in-four-rows":
        table = replace(table, rows=table.rows[:4])
    rows, columns = len(table.rows), len(table.rows[0])
    row, column = choices.number(1, rows - 1), choices.number(1, columns - 1)
    slots = {
        "one": [(row, column)],
        "sparse-row": [(row, other) for other in range(1, columns) if other != column],
        "corner": [(0, 0)],
        "last-column": [(other, columns - 1) for other in range(2, rows, 2)],
    }.get(empty, [(other, 1 + (other + column) % (columns - 1)) for other in range(1, rows)])
    return _on_page(writer, with_cells(table, dict.fromkeys(slots, "")), draw_style(choices))


@family(
    "tables/spans",
    about="A cell covers several columns or rows, or a row is only a label or a note.",
    factors={"span": ("group-rows", "note", "two-row-header", "total"), "rules": COMMON_RULES},
    cases=16,
)
def spans(choices: Choices, span: str, rules: str) -> Scene:
    writer = Writer(choices)
    table = replace(draw_table(choices, writer, choices.number(7, 10), 5), rules=RULES[rules])
    rest = [SAME_AS_LEFT] * 4
    if span == "group-rows":
        table = with_cells(table, {(r, 0): f"  {row[0]}" for r, row in enumerate(table.rows) if r})
        table = with_row(with_row(table, 4, "South", *rest), 1, "North", *rest)
    elif span == "note":
        table = with_row(table, choices.pick((1, 3)), "  as counted at year end", *rest[: choices.number(2, 3)])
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
    cases=16,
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
        changes = {(0, c): f"{table.rows[0][c]}\n(tonnes)" for c in (1, 2, 3)}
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
    about="Cells hold letters outside ASCII.",
    factors={"alphabet": ("accented", "cyrillic", "greek"), "rules": ("borderless", "grid")},
)
def in_alphabet(choices: Choices, alphabet: str, rules: str) -> Scene:
    writer = Writer(choices, {"accented": "french", "cyrillic": "russian"}.get(alphabet, alphabet))
    table = draw_table(choices, writer, choices.number(5, 9), choices.number(3, 5), labels=f"{alphabet}-places")
    return _on_page(writer, replace(table, rules=RULES[rules]), language_style(choices, alphabet))


@family("tables/size", about="A table in very small or large type.", factors={"size": ("6pt", "14pt", "20pt")}, cases=6)
def at_size(choices: Choices, size: str) -> Scene:
    writer = Writer(choices)
    table = draw_table(choices, writer, choices.number(4, 7), choices.number(3, 4))
    return _on_page(writer, table, draw_style(choices, size=int(size.removesuffix("pt"))))


LAYOUTS = ("between", "alone", "first", "last", "two", "captioned", "under-heading", "in-column", "on-third-page")


@family(
    "tables/placed",
    about="A small table takes none of the text around it, repeats none, and keeps its place in the order.",
    factors={"layout": LAYOUTS, "rules": COMMON_RULES},
    cases=30,
)
def placed(choices: Choices, layout: str, rules: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    table, other = (small_table(choices, writer, style, 225, RULES[rules]) for _ in range(2))
    above, below, last = paragraphs(writer, 3, 2, 4)
    if layout == "in-column":
        return Scene((in_columns([above, table, below, *paragraphs(writer, 2, 5, 6)], 2, 24),), style, A4)
    layouts: dict[str, list[Block]] = {
        "between": [above, table, below],
        "alone": [table],
        "first": [table, below],
        "last": [above, table],
        "two": [above, table, below, other, last],
        "captioned": [above, caption(writer, "Table"), table, below],
        "under-heading": [above, Heading(writer.take("titles")), table, below],
        "on-third-page": [above, ColumnBreak(), below, other, ColumnBreak(), last, table],
    }
    return one_column(layouts[layout], style)


@family("tables/two-rows", about="A grid of a header and one row.", factors={"rules": ("grid", "column-rules")})
def two_rows(choices: Choices, rules: str) -> Scene:
    writer = Writer(choices)
    table = replace(draw_table(choices, writer, 2, choices.number(3, 5)), rules=RULES[rules])
    return _on_page(writer, table, draw_style(choices))
