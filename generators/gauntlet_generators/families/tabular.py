"""Tables and charts with plausible contents, for any family to place."""

from collections.abc import Callable
from math import ceil, floor
from string import ascii_uppercase

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families.looks import A3, A3_LANDSCAPE, A4, A4_LANDSCAPE, A5
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import Align, Caption, Chart, Frame, Rules, Style, Table
from gauntlet_generators.sheet import Face, Font
from gauntlet_generators.typesetting.tables import table_width

PAGES = (A5, A4, A4_LANDSCAPE, A3, A3_LANDSCAPE)
PROSE_ROOM = 12  # font sizes of a table's page that are left for the prose around it
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
HEADINGS = ("Units", "Sales", "Costs", "Stock", "Orders", "Tax", "Rent", "Wages", "Fuel", "Fees", "Net")
WORD_COLUMNS = {
    "Status": ("open", "closed", "on hold", "planned", "in use"),
    "Surface": ("gravel", "tarmac", "grass", "stone", "bare earth"),
    "Keeper": ("Olsen", "Amara", "Lind", "De Vries", "Okafor"),
    "Access": ("road", "rail", "boat", "on foot"),
    "Power": ("mains", "diesel", "wind", "none"),
}


def _whole(choices: Choices) -> int:
    return choices.number(1, choices.pick((99, 999, 9999, 99999)))


def _sometimes(usual: str, unusual: str) -> Callable[[Choices], str]:
    return lambda choices: (unusual if choices.one_in(3) else usual).format(_whole(choices))


FIGURES: dict[str, Callable[[Choices], str]] = {
    "whole": lambda choices: f"{_whole(choices):,}",
    "decimal": lambda choices: f"{_whole(choices) / 100:.{choices.pick((2, 1))}f}",
    "negative": _sometimes("{:,}", "-{:,}"),
    "minus": _sometimes("{:,}", "−{:,}"),
    "bracketed": _sometimes("{:,}", "({:,})"),
    "percent": lambda choices: f"{choices.number(1, 999) / 10:.1f}%",
    "money": lambda choices: f"${_whole(choices):,}",
    "dashes": _sometimes("{:,}", "–"),
    "digits": lambda choices: str(choices.number(0, 9)),
    "dates": lambda choices: f"{choices.number(2001, 2024)}-{choices.number(1, 12):02}-{choices.number(1, 28):02}",
    "units": lambda choices: f"{choices.number(1, 999)} kg",
    "signed": lambda choices: f"{choices.pick('-+')}{choices.number(1, 999) / 10:.1f}%",
    "losses": _sometimes("${:,}", "$({:,})"),
    "millions": lambda choices: f"{choices.number(10**6, 2 * 10**9):,}",
    "zeros": lambda choices: choices.pick(("0", "0.00", "0.50", "100", "0.05", "10.0")),
    "commas": lambda choices: f"{choices.number(1, 99)}.{choices.number(100, 999)},{choices.number(10, 99)}",
    "missing": lambda choices: choices.pick(("n/a", "<1", "nil")) if choices.one_in(3) else str(_whole(choices)),
    "ranges": lambda choices: f"{choices.number(1, 49)}{choices.pick('–-')}{choices.number(50, 99)}",
    "errors": lambda choices: f"{choices.number(10, 999) / 10} ± {choices.number(1, 9) / 10}",
    "times": lambda choices: f"{choices.number(5, 23):02}:{choices.number(0, 59):02}",
    "codes": lambda choices: f"{choices.pick(('00', '0', 'KX-', 'B/'))}{choices.number(10, 999)}",
}
OWN_HEADINGS = {  # of the figures that are no amounts
    "dates": "Visit",
    "units": "Load",
    "percent": "Share",
    "signed": "Change",
    "ranges": "Ages",
    "errors": "Depth",
    "times": "Bus",
    "codes": "Part",
}


def draw_table(
    choices: Choices, writer: Writer, rows: int, columns: int, cells: str = "whole", labels: str = "places"
) -> Table:
    """A header and a column of names, then `cells`: a kind of figure, "words" (up to five columns) or "mixed"."""
    names = [writer.take(labels) for _ in range(rows - 1)]
    headings = choices.pick((HEADINGS, MONTHS, tuple(map(str, range(2012, 2024)))))
    table, aligns = [[choices.pick(("Site", "Depot", "Branch")), *names]], [Align.LEFT]
    words = list(WORD_COLUMNS)
    for index in range(columns - 1):
        kind = choices.pick((*FIGURES, "words", "words")) if cells == "mixed" else cells
        if kind == "words" and words:
            heading = words.pop(0)
            table.append([heading, *(choices.pick(WORD_COLUMNS[heading]) for _ in names)])
            aligns.append(Align.LEFT)
        else:
            figure = FIGURES.get(kind, FIGURES["whole"])
            heading = (HEADINGS if cells in ("mixed", "words") else headings)[index]
            if kind in OWN_HEADINGS:
                repeated = cells == kind or any(column[0] == OWN_HEADINGS[kind] for column in table)
                heading = f"{OWN_HEADINGS[kind]} {ascii_uppercase[index]}" if repeated else OWN_HEADINGS[kind]
            table.append([heading, *(figure(choices) for _ in names)])
            aligns.append(Align.DECIMAL if kind == "decimal" else Align.RIGHT)
    return Table(
        tuple(zip(*table, strict=True)),
        tuple(aligns),
        gaps=(choices.pick((2.0, 1.3, 3.0, 4.0) if columns < 8 else (1.5, 1.3, 2.0)),),
        row_gap=choices.pick((0.3, 0.1, 0.6)),
        bold_header=not choices.one_in(4),
    )


def small_table(choices: Choices, writer: Writer, style: Style, width: float, rules: str = "") -> Table:
    """Three or four columns that fit the width, in smaller type if need be."""
    table = draw_table(choices, writer, choices.number(4, 6), choices.number(3, 3 + (width > 220)))
    table = replace(table, rules=Rules(rules or choices.pick(("none", "header", "grid"))), gaps=(1.8,))
    font = style.font
    while table_width(table, font) > width:
        font = replace(font, size=font.size - 0.5)
    return replace(table, font=font)


def stretched(table: Table, font: Font, width: float) -> Table:
    """With equal gaps that make it as wide as this."""
    spare = width - table_width(replace(table, gaps=(0.0,)), font)
    return replace(table, gaps=(floor(100 * spare / font.size / (len(table.rows[0]) - 1)) / 100,))


def page_for(table: Table, font: Font) -> Frame:
    """The smallest page that holds the table."""
    width = table_width(table, font)
    height = sum(1.15 * max(cell.count("\n") + 1 for cell in row) + table.row_gap for row in table.rows) * font.size
    height += PROSE_ROOM * font.size
    room = 2 * A4.margin
    fitting = (f for f in PAGES if width + room <= f.width and height + room <= f.height)
    return next(fitting, Frame(max(A3.width, ceil(width + room)), max(A3.height, ceil(height + room)), A4.margin))


def with_cells(table: Table, changes: dict[tuple[int, int], str]) -> Table:
    rows = [tuple(changes.get((r, c), text) for c, text in enumerate(row)) for r, row in enumerate(table.rows)]
    return replace(table, rows=tuple(rows))


def with_row(table: Table, at: int, *cells: str) -> Table:
    """Inserts a row, padded with empty cells."""
    row = (*cells, *[""] * (len(table.rows[0]) - len(cells)))
    return replace(table, rows=(*table.rows[:at], row, *table.rows[at:]))


def caption(writer: Writer, label: str, number: int = 1) -> Caption:
    return Caption(f"{label} {number}. {writer.take('captions')}")


def draw_chart(choices: Choices, style: Style, room: float, extra: str = "plain", ticks: str = "") -> Chart:
    """A chart no wider than `room`. `extra` is "grid", "values", "legend", "second-axis", "line" or nothing."""
    size = choices.pick((7, 6, 8))
    ticks = ticks or choices.pick(("whole", "fractions", "percent", "thousands"))
    step, form = {"whole": (10, "{:g}"), "fractions": (0.5, "{:g}"), "percent": (5, "{:g}%")}.get(ticks, (500, "{:,g}"))
    steps = choices.number(4, 7)
    width = min(choices.pick((180, 150, 250)), room - (9 if extra == "second-axis" else 5) * size)
    pitch = (3.8 if style.font.face is Face.MONO or extra == "values" else 3.2) * size
    count = choices.number(min(4, int(width / pitch)), min(10, int(width / pitch)))
    values = [(choices.number(15, 35) + 50 * (index % 2)) / 100 for index in range(count)]
    return Chart(
        ticks=tuple(form.format(step * index) for index in range(steps + 1)),
        labels=choices.pick((MONTHS, tuple(map(str, range(2014, 2026)))))[:count],
        values=tuple(values),
        width=width,
        height=choices.pick((100, 120, 160)),
        size=size,
        bars=extra != "line",
        grid=extra in ("grid", "line"),
        value_labels=tuple(form.format(round(v * step * steps, int(step < 1))) for v in values if extra == "values"),
        right_ticks=tuple(str(2 * index) for index in range(steps + 1) if extra == "second-axis"),
        legend=("Measured",) if extra == "legend" else (),
    )
