"""Tables as reports and papers really set them, and what looks like them."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.looks import A4, in_columns, one_column, paragraphs
from gauntlet_generators.families.write_ups_pages import table
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import (
    Align,
    Backdrop,
    Block,
    Caption,
    Chart,
    ColumnBreak,
    Heading,
    Items,
    Marks,
    Paragraph,
    Rules,
    Scene,
    Section,
    Space,
    Style,
    Table,
)
from gauntlet_generators.sheet import Face, Font

LEFT, RIGHT, CENTRE = Align.LEFT, Align.RIGHT, Align.CENTRE


def _of_figures(*rows: str, gap: float = 2.0) -> Table:
    """Labels at the left, and the other columns set right."""
    return replace(table(*rows, gap=gap), aligns=(LEFT, *[RIGHT] * rows[0].count("|")), row_gap=0.4)


FIGURES = _of_figures(
    "Harbour | Boats | Crew | Catch",
    "Eastwick | 14 | 52 | 1,260",
    "Saltby | 9 | 31 | 845",
    "Gull Point | 121 | 408 | 12,730",
    "Wrackham | 6 | 17 | 97",
    "All four | 150 | 508 | 14,932",
)
OTHER_FIGURES = _of_figures(
    "Market | Stalls | Staff | Rent",
    "Corn Hill | 40 | 7 | 2,180",
    "Quayside | 8 | 12 | 960",
    "Priory | 113 | 25 | 5,075",
)
GROUPS = replace(
    _of_figures(
        "Kind of\nvessel | Laid\nup | Landed at home | << | Landed\nabroad | <<",
        "^^ | ^^ | Trips | Weight\n(tonnes) | Trips | Weight\n(tonnes)",
        "Inshore fleet | << | << | << | << | <<",
        "Open boats | 3 | 412 | 96.5 | 8 | 1.2",
        "Creel boats and other\nsmall decked craft | 11 | 1,038 | 310.0 | 27 | 14.9",
        "Deep water | << | << | << | << | <<",
        "Trawlers | 2 | 64 | 2,871.4 | 131 | 6,040.3",
        "Seiners | 1 | 39 | 905.8 | 5 | 77.6",
    ),
    header_rows=2,
    row_gap=0.6,
)
SENTENCES = replace(
    table(
        "Fault | What to look for | What to do",
        "Slack belt | A squeal when the motor starts,\nand black dust that gathers on\nthe floor below the guard."
        " | Move the motor back on its\nrails and tighten all four bolts.",
        "Worn seal | Drops of oil along the shaft. | Drain the case, lever out the\nold ring and press in a new\n"
        "one from the Denholm kit,\nlip inwards.",
        "Blocked\nair vent | The case grows too hot to touch\nwithin an hour of starting. | Clear it with a wire.",
        "Loose foot | A knock at every turn, which is\nworst when the tank is nearly\nempty. | Pack it with shims.",
    ),
    row_gap=0.6,
)
CONTENTS = {"figures": FIGURES, "groups": GROUPS, "sentences": SENTENCES}


def _style(choices: Choices, justify: bool = False) -> Style:
    return Style(Font(choices.pick((Face.SERIF, Face.SANS)), choices.pick((10, 9))), justify=justify)


def _among_prose(choices: Choices, *blocks: Block) -> Scene:
    above, below = paragraphs(Writer(choices), 2, 3, 3)
    return one_column([above, *blocks, below], _style(choices), A4)


def _each(name: str, about: str, cases: dict[str, tuple[Block, ...]]) -> None:
    """A family with one case for each set of blocks, which stands between two paragraphs."""

    @family(name, about=about, factors={"case": tuple(cases)}, cases=1)
    def build(choices: Choices, case: str) -> Scene:
        return _among_prose(choices, *cases[case])


def _ruled(content: Table, rules: str, **changes: object) -> Table:
    return replace(content, rules=Rules(rules), **changes)


_each(
    "tables/partly-ruled",
    "Rules or shades mark only a part of the table, and the rest belongs to it all the same.",
    {
        f"{rules}-{name}": (_ruled(CONTENTS[name], rules),)
        for name, some in {
            "figures": "header-and-foot double sum open-grid boxed-header boxed-body boxed-figures shaded-header",
            "groups": "none header rows shaded grid open-columns boxed-header header-and-foot shaded-cells",
            "sentences": "none header under-header frame shaded shaded-header shaded-cells open-grid boxed-body",
        }.items()
        for rules in some.split()
    },
)

LONG_LABELS = _of_figures(
    "Source of\nincome | This year | Change on\nthe year\nbefore",
    "Mooring fees | 18,400 | 3.5",
    "Rents from the sheds and the\nold customs house | 7,215 | 11.0",
    "Grants | 950 | 0.4",
    "Sales of ice, fuel and fresh\nwater to visiting boats from\nother parts of the coast | 12,066 | 8.2",
    "Interest on the money that is\nset aside for dredging | 310 | 1.9",
)
_each(
    "tables/sunk-cells",
    "Short cells stand at the middle or the foot of a row that another cell makes tall.",
    {
        f"{place}-{rules}-{name}": (_ruled(content, rules, sink=sink, row_gap=0.6),)
        for place, sink, name, content, some in (
            ("middle", 0.5, "figures", LONG_LABELS, "none header shaded"),
            ("foot", 1.0, "figures", LONG_LABELS, "none header-and-foot"),
            ("middle", 0.5, "sentences", SENTENCES, "rows grid"),
            ("foot", 1.0, "sentences", SENTENCES, "header"),
            ("middle", 0.5, "groups", GROUPS, "header"),
        )
        for rules in some.split()
    },
)

REMARKS = table(
    "Shed | Bays | Remarks",
    "North | 4 | The roof was renewed in the spring,\nand the gutters with it.",
    "Tar store | 1 | Empty.",
    "Net loft | 12 | Let to the rowing club from now until\nthe end of next season.",
)
TWO_WRAPS = table(
    "Task | Who does it | When",
    "Painting the rails\nand ladders | The harbour staff and\ntwo apprentices | Every second year in\nthe month of May",
    "Dredging | A contractor | As needed",
    "Testing the crane\nand its chains | An inspector from the\ninsurance company | Yearly",
    "Sweeping | Anyone | Daily",
)
UNITS = _of_figures(
    "Measure | Least | Most",
    "Depth at the quay wall\n(metres) | 2.1 | 6.8",
    "Berths | 12 | 40",
    "Width of the entrance\n(metres) | 18.0 | 22.5",
    "Cranes | 1 | 3",
)
SMALL_LABELS = table(
    "Option | Kind | Meaning",
    "depth | number | how far down to look",
    "follow | switch | go through links as well",
    "quiet | switch | print nothing",
    "skip | pattern | leave out whatever matches it",
)
SHARED_LABELS = _of_figures(
    "Coast | Month | Landings",
    "North | March | 41",
    " | April | 7",
    " | May | 160",
    "West | March | 12",
    " | April | 95",
)
_each(
    "tables/even-lines",
    "Rows are no further apart than the lines of a cell, so only the words show where a row ends.",
    {
        name: (_ruled(content, "header", row_gap=0.0, **changes),)
        for name, content, changes in (
            ("long-labels", LONG_LABELS, {}),
            ("figures-on-last-line", LONG_LABELS, {"sink": 1.0}),
            ("remarks", REMARKS, {}),
            ("label-on-last-line", REMARKS, {"sink": 1.0}),
            ("several-cells-wrap", TWO_WRAPS, {}),
            ("bracketed-units", UNITS, {}),
            ("small-letters", SMALL_LABELS, {}),
            ("shared-labels", SHARED_LABELS, {}),
        )
    },
)

NUMBERED_ROWS = _of_figures("No. | Depth", "1. | 4.5", "2. | 12.0", "3. | 7.25", "4. | 0.5")
SPACED_THOUSANDS = _of_figures(
    "Port | Cargo | Share",
    "Saltby | 1 204 500 | 61 %",
    "Eastwick | 88 020 | 4 %",
    "Gull Point | 690 115 | 35 %",
    gap=1.2,
)
SIGNS_AFTER = _of_figures(
    "Item | Net | Gross", "Rope | 12,50 € | 15,00 €", "Tar | 8,00 € | 9,60 €", "Oars | 140,00 € | 168,00 €"
)
BULLETED_CELLS = table(
    "Season | Jobs | Hands",
    "Spring | • Scrape the hulls\n• Paint the buoys\n• Oil the winch | 4",
    "Summer | • Collect the fees | 2",
    "Autumn | • Lift the moorings\n• Stack the pontoons | 6",
)
ERRORS_BELOW = _of_figures(
    "Crop | Early | Late",
    "Barley | 4.12\n(0.31) | 3.80\n(0.27)",
    "Oats | 2.95\n(0.40) | 3.01\n(0.18)",
    "Rye | 1.70\n(0.22) | 1.64\n(0.09)",
)
CAPITALS = table(
    "Body | Seat | Head",
    "Harbour\nBoard | Saltby | Port\nCaptain",
    "Pilots | Eastwick | Senior Pilot",
    "Lifeboat\nCommittee | Gull Point\nStation | Coxswain",
    "Customs | Wrackham | Collector",
)
_each(
    "tables/odd-cells",
    "A cell holds what might be taken for two cells, or two rows.",
    {
        "numbered-rows": (_ruled(NUMBERED_ROWS, "none"),),
        "spaced-thousands": (_ruled(SPACED_THOUSANDS, "none"),),
        "currency-after": (_ruled(SIGNS_AFTER, "none", font=Font(Face.MONO, 9)),),
        "bullets": (_ruled(BULLETED_CELLS, "grid"),),
        "errors-below": (_ruled(ERRORS_BELOW, "grid"),),
        "capitals-by-space": (_ruled(CAPITALS, "none", row_gap=0.6),),
        "capitals-by-rules": (_ruled(CAPITALS, "rows", row_gap=0.0),),
        "tight-grid": (_ruled(SMALL_LABELS, "grid", gaps=(0.55,)),),
    },
)

YEARS = replace(
    _of_figures(
        " | 2019 | << | 2020 | <<",
        "Pier | 2018/19 | Since\n2001–05 | 2019/20 | Since\n2001–05",
        "Long | 41 | 3.5 | 38 | 2.9",
        "Short | 7 | 0.4 | 12 | 1.1",
        "Fish | 160 | 12.8 | 155 | 12.0",
    ),
    header_rows=2,
    row_gap=0.6,
)
THREE_LEVELS = replace(
    _of_figures(
        "Route | Passengers carried | << | << | <<",
        "^^ | Summer | << | Winter | <<",
        "^^ | Out | Back | Out | Back",
        "Isle ferry | 8,140 | 8,093 | 912 | 930",
        "River bus | 377 | 402 | 58 | 61",
        "Night boat | 1,206 | 1,188 | 240 | 233",
    ),
    header_rows=3,
)
LONE_HEADING = _of_figures(" | Tonnes\nlanded", "Herring | 412", "Cod | 96", "Crab | 1,038", "Sprat | 7")
HEADLESS = replace(FIGURES, rows=FIGURES.rows[1:], header_rows=0)
_each(
    "tables/headers",
    "Each heading stays over its own columns, and no row of data joins the header.",
    {
        "years": (_ruled(YEARS, "header"),),
        "years-unmarked": (_ruled(YEARS, "none", bold_header=False),),
        "three-levels": (_ruled(THREE_LEVELS, "header"),),
        "three-levels-unruled": (_ruled(THREE_LEVELS, "none"),),
        "three-levels-grid": (_ruled(THREE_LEVELS, "grid"),),
        "one-heading": (_ruled(LONE_HEADING, "header", row_gap=0.5),),
        "one-heading-outside": (_ruled(LONE_HEADING, "header-and-foot", row_gap=0.5),),
        "unmarked-and-wrapped": (_ruled(LONG_LABELS, "none", bold_header=False, row_gap=0.6, sink=1.0),),
        "none": (_ruled(HEADLESS, "header"),),
        "all-bold": (_ruled(SMALL_LABELS, "header", font=Font(bold=True)),),
        "one-row-under-it": (_ruled(replace(FIGURES, rows=FIGURES.rows[:2]), "shaded-cells"),),
    },
)

_each(
    "tables/marks",
    "Leaders, highlights, underlines and watermarks part no cells and hide none.",
    {
        f"{marks}-{rules}": (_ruled(content, rules, marks=Marks(marks), gaps=(gap, 2.0)),)
        for marks, content, rules, gap in (
            ("leaders", FIGURES, "none", 4.0),
            ("spaced-leaders", GROUPS, "header", 4.5),
            ("spaced-leaders", FIGURES, "none", 4.5),
            ("highlights", TWO_WRAPS, "grid", 2.0),
            ("highlights", replace(LONG_LABELS, row_gap=0.6), "none", 2.0),
            ("underlines", TWO_WRAPS, "rows", 2.0),
            ("diagonal", FIGURES, "grid", 2.0),
            ("diagonal", SENTENCES, "header", 2.0),
        )
    },
)

CLAUSES = table(
    "1. | The master reports to the harbour office\nbefore landing any part of the catch.",
    "2. | Nets are dried on the racks.",
    "3. | No engine is run at the quay between ten\nat night and six in the morning.",
)
PROSE_FIRST = table(
    "What the inspector found | Grade",
    "The ladder on the east wall has lost two of its rungs,\nand those that remain are so thick with weed that a\n"
    "man in boots could not climb them in the dark or\nwith anything in his hands. | Poor",
    "The lamp at the pier head was cleaned in March and\nburns well, though its glass is cracked on the side\n"
    "that faces the open sea and will need to be changed\nbefore another winter. | Fair",
)
TOUCHING = replace(
    table("bow | front end", "stern | back end", "port | left side", "beam | width"), aligns=(RIGHT, LEFT)
)
PAIRED = _of_figures(
    "Port | Boats | Share | Skipper | Home",
    "Saltby | 9 | 6.0 | Olsen | Quay",
    "Eastwick | 14 | 9.3 | Amara | Hill",
    "Gull Point | 121 | 80.7 | Lind | Mill",
    "Wrackham | 6 | 4.0 | Okafor | Ferry",
)
COASTS = replace(
    _of_figures(
        "Coast | Port | Boats",
        "The north and\nits islands | Saltby | 9",
        "^^ | Eastwick | 14",
        "West | Gull Point | 121",
        "^^ | Wrackham | 6",
        "^^ | Sandend | 30",
        "South | Holm | 2",
    ),
    aligns=(LEFT, LEFT, RIGHT),
)
SHARES_APART = _of_figures(
    "Port | Boats (share)", "Saltby | 9\t(6.0)", "Eastwick | 14\t(9.3)", "Gull Point | 121\t(80.7)"
)
_each(
    "tables/boxed",
    "A full grid decides its cells, whatever they hold and however close they stand.",
    {
        "numbered-clauses": (_ruled(CLAUSES, "grid", header_rows=0),),
        "prose-first": (_ruled(PROSE_FIRST, "grid"),),
        "touching-cells": (_ruled(TOUCHING, "grid", header_rows=0, gaps=(0.52,)),),
        "two-columns-a-box": (_ruled(PAIRED, "pairs"),),
        "two-figures-a-cell": (_ruled(SHARES_APART, "grid"),),
        "tall-rows": (_ruled(CAPITALS, "grid", row_gap=6.0),),
        "shaded-capitals": (_ruled(CAPITALS, "shaded-cells", row_gap=0.0),),
        "label-over-rows": (_ruled(COASTS, "grid"),),
        "label-amid-rows": (_ruled(COASTS, "grid", sink=0.5),),
        "label-over-open-rows": (_ruled(COASTS, "rows"),),
    },
)

WEIGHTS = _of_figures(
    "part | weight", "anchor | 40 kg", "chain | 115 kg", "winch | n/a", "mast | 62 kg", "boom | 9 kg", "oar | 3 kg"
)
BOLD_NUMBERS = table("Step | Work | Hours", "2.1 | Strip the deck | 6", "2.2 | Caulk the seams | 14", "3 | Paint | 9")
DASHED_AMOUNTS = _of_figures(
    "Fund | In | Out", "Pier | $\t1,400 | $\t–", "Lights | $\t– | $\t12,250", "Boats | $\t310 | $\t9,075", gap=3.0
)
PER_CENT = _of_figures("Fish | Sold | Kept", "Cod | 61 % | 39 %", "Ling | 4 % | 96 %", "Crab | 100 % | 0 %")
_each(
    "tables/bare",
    "With no rules, and little else to mark it, a table is still plain to a reader.",
    {
        "small-letters-and-units": (replace(WEIGHTS, bold_header=False),),
        "typed-per-cent": (replace(PER_CENT, font=Font(Face.MONO, 9)),),
        "dashes-for-amounts": (DASHED_AMOUNTS,),
        "numbered-in-bold": (replace(BOLD_NUMBERS, font=Font(bold=True), gaps=(4.0,)),),
        "airy-rows": (replace(FIGURES, row_gap=2.2),),
        "airy-groups": (replace(GROUPS, row_gap=0.9, bold_header=False),),
        "plain-sentences": (replace(SENTENCES, bold_header=False),),
        "wrapped-at-the-foot": (replace(REMARKS, row_gap=0.0),),
        "capitals-at-the-foot": (replace(CAPITALS, rows=CAPITALS.rows[:-1], row_gap=0.6),),
        "two-far-apart": (FIGURES, Space(4.0), replace(SMALL_LABELS, gaps=(5.0,))),
    },
)

BOLD, SMALL = Font(Face.SANS, 10, bold=True), Font(Face.SANS, 8)
BETWEEN: dict[str, Block] = {
    "caption": Caption("Table 2. Markets of the district"),
    "heading": Heading("Markets and fairs", BOLD),
    "large-heading": Heading("Fairs and markets", replace(BOLD, size=14)),
    "note": Paragraph("Source: the harbour books", font=SMALL),
    "sentence": Paragraph("The markets were counted in the same week, with the result that follows:"),
    "paragraph": Paragraph(
        "The markets were counted in the same week by two clerks from the county office, who went from one town to "
        "the next by bus and asked each keeper what he paid for his pitch and how many people he had working for him"
    ),
    "list": Items((("1.", "Boats under repair are left out."), ("2.", "Crew means those on the books.")), hang=4.5),
}
_each(
    "tables/stacked",
    "Two tables of one width stand close together. The text between them belongs to neither.",
    {
        f"{rules}-{between}": (
            _ruled(FIGURES, rules, stretched=stretched, space=space),
            BETWEEN[between],
            _ruled(OTHER_FIGURES, rules, stretched=stretched, space=space),
        )
        for rules, stretched, space, some in (
            ("header", True, 1.0, "caption heading note paragraph list"),
            ("rows", True, 1.0, "sentence"),
            ("grid", True, 0.5, "heading"),
            ("header-and-foot", True, 0.5, "heading"),
            ("under-header", True, 1.0, "sentence"),
            ("none", False, 1.2, "heading sentence"),
            ("none", True, 0.5, "caption large-heading paragraph"),
        )
        for between in some.split()
    },
)

STARRED = Items((("*", "Counted on the first Monday in June, when the whole fleet was in."),), hang=2.0)
_each(
    "tables/close-text",
    "A title, a note or a box stands close to a table and stays out of it.",
    {
        "title-over-rules": (
            Heading("Boats by harbour", BOLD, CENTRE),
            _ruled(FIGURES, "header", stretched=True, space=0),
        ),
        "title-over-header": (Heading("Boats by harbour", BOLD), _ruled(FIGURES, "none", space=0)),
        "caption-of-two-lines": (
            Caption("Table 4. Boats, crews and catches in the four harbours of the\nnorthern district"),
            _ruled(FIGURES, "header-and-foot", space=0),
        ),
        "note-under-rules": (_ruled(FIGURES, "header", space=0), STARRED),
        "note-under-rows": (_ruled(FIGURES, "none", space=0), STARRED),
        "small-note-under-rows": (_ruled(FIGURES, "none", space=0), Caption("in tonnes, as landed", SMALL)),
        "numbered-heading-over-it": (Heading("4.2 Boats and crews", BOLD), _ruled(FIGURES, "header-and-foot", space=0)),
        "large-title-over-header": (
            Heading("Boats", replace(BOLD, size=13), CENTRE),
            _ruled(FIGURES, "none", space=0, stretched=True),
        ),
        "list-under-rows": (_ruled(FIGURES, "none", space=0), replace(BETWEEN["list"], hang=6.0)),
        "source-under-shades": (_ruled(OTHER_FIGURES, "shaded", space=0), BETWEEN["note"]),
        "between-boxes": (
            Paragraph("Read the table from left to right.", backdrop=Backdrop.FRAME),
            _ruled(FIGURES, "header"),
            Heading("A second look at the catch"),
            Paragraph("The last line is the sum of the others.", backdrop=Backdrop.FRAME),
        ),
    },
)


@family(
    "tables/in-columns",
    about="A table stands in one column of a page, beside another, or across both. The prose stays prose.",
    factors={"place": ("in-one", "side-by-side", "across"), "rules": ("none", "header", "grid")},
    cases=1,
)
def in_page_columns(choices: Choices, place: str, rules: str) -> Scene:
    writer, style = Writer(choices), _style(choices, justify=True)
    frame = replace(A4, header="Harbour survey\tPage {page}", ruled=True)
    first, second = (_ruled(one, rules, stretched=True, gaps=(1.2,)) for one in (FIGURES, OTHER_FIGURES))
    if place == "across":
        prose = in_columns(paragraphs(writer, 2, 6, 7), 2, 20)
        return Scene((Section((_ruled(SENTENCES, rules, stretched=True),)), prose), style, frame)
    if place == "in-one":
        blocks = [*paragraphs(writer, 1, 7, 8), ColumnBreak(), *paragraphs(writer, 1, 2, 2), first]
        return Scene((in_columns([*blocks, *paragraphs(writer, 1, 2, 2)], 2, 20),), style, frame)
    pair: list[Block] = [Caption("Table 1. Harbours"), first, ColumnBreak(), Caption("Table 2. Markets"), second]
    return Scene((in_columns(pair, 2, 30), Section(tuple(paragraphs(writer, 1, 3, 4)))), style, frame)


@family(
    "tables/under-running-head",
    about="A table opens the page. The running head and its rule, of the same width, are no part of it.",
    factors={"head": ("ruled", "numbered"), "rules": ("none", "header-and-foot")},
    cases=1,
)
def under_running_head(choices: Choices, head: str, rules: str) -> Scene:
    frame = replace(A4, header="Survey of the four northern harbours\t{page}", ruled=head == "ruled", margin=40)
    blocks = [_ruled(FIGURES, rules, stretched=True), *paragraphs(Writer(choices), 1, 3, 3)]
    return one_column(blocks, _style(choices), frame)


@family(
    "tables/among-columns",
    about="A table spans the page between columns of prose, with a gap in line with their gutter.",
    factors={"rules": ("none", "header"), "content": ("figures", "groups")},
    cases=1,
)
def among_columns(choices: Choices, rules: str, content: str) -> Scene:
    writer = Writer(choices)
    above, below = (in_columns(paragraphs(writer, 2, 3, 4), 2, 20) for _ in range(2))
    across = Section((_ruled(CONTENTS[content], rules, stretched=True),))
    return Scene((above, across, below), _style(choices, justify=True), A4)


def _stack(*lines: str, align: Align = CENTRE) -> list[Block]:
    return [Heading(line, Font(Face.SANS, 10), align) for line in lines]


AUTHORS: list[Block] = [
    *_stack("Ines Varga", "Coastal Research Station", "Saltby"),
    ColumnBreak(),
    *_stack("Tom Okafor", "County Museum", "Eastwick on Sea"),
    ColumnBreak(),
    *_stack("Ruth Lindqvist", "School of Navigation", "Gull Point"),
]
CHECKLISTS: list[Block] = [
    Heading("Before sailing"),
    Items(tuple(("•", text) for text in ("Check the fuel", "Test the radio", "Count the jackets", "Sign the book"))),
    ColumnBreak(),
    Heading("On return"),
    Items(tuple(("•", text) for text in ("Hose the deck", "Coil the lines", "Lock the cabin", "Hand in the key"))),
]


@family(
    "prose/side-by-side",
    about="Short blocks of text stand side by side, line for line, and are no table.",
    factors={"blocks": ("authors", "lists", "under-running-head")},
    cases=1,
)
def side_by_side(choices: Choices, blocks: str) -> Scene:
    writer, style = Writer(choices), _style(choices, justify=True)
    if blocks == "under-running-head":
        frame = replace(A4, header="Harbour survey\tSecond report", ruled=True, trim=True, margin=40)
        return Scene((in_columns(paragraphs(writer, 2, 5, 6), 2, 20),), style, frame)
    section = in_columns(AUTHORS, 3, 20) if blocks == "authors" else in_columns(CHECKLISTS, 2, 20)
    return Scene((section, Section((Space(1.0), *paragraphs(writer, 1, 3, 4)))), style, A4)


BARS = Chart(
    ticks=("0", "20", "40", "60", "80"),
    labels=("Saltby", "Eastwick", "Gull Point", "Wrackham"),
    values=(0.85, 0.3, 0.55, 0.15),
    width=170,
    height=80,
)
CHARTS = {
    "bare-bars": replace(BARS, axes=False, ticks=("0", "5", "20", "100")),
    "sideways": replace(BARS, sideways=True, axes=False, value_labels=("68", "24", "44", "12")),
    "sideways-grid": replace(BARS, sideways=True, grid=True, values=(0.5, 0.5, 0.2, 0.2)),
    "level-grid": replace(BARS, axes=False, grid=True, legend=("Boats", "Crews")),
    "two-bars": replace(BARS, labels=BARS.labels[:2], values=BARS.values[:2], size=10),
}


@family(
    "charts/close-text",
    about="A chart of any build takes its own labels, and none of the text or the table around it.",
    factors={"chart": tuple(CHARTS), "text": ("around", "beside")},
    cases=1,
)
def chart_and_text(choices: Choices, chart: str, text: str) -> Scene:
    writer = Writer(choices)
    if text == "around":
        return _among_prose(choices, Heading("Boats at sea", BOLD), CHARTS[chart], _ruled(FIGURES, "none"))
    blocks = [CHARTS[chart], *paragraphs(writer, 1, 2, 3), ColumnBreak(), *paragraphs(writer, 3, 2, 3)]
    return Scene((Section(tuple(blocks), (1.0, 1.2), gutter=12),), _style(choices), A4)
