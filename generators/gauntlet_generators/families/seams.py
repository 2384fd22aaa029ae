"""Paragraphs that go on across a column or page, and look-alikes that must not be joined."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.galley import PLACES, Galley
from gauntlet_generators.families.looks import SETTINGS, SIZES, draw_style, furnished, language_style
from gauntlet_generators.families.prose import CUTS, ENDS
from gauntlet_generators.families.tabular import caption, draw_chart, small_table
from gauntlet_generators.language import LANGUAGES, Writer
from gauntlet_generators.scene import (
    Align,
    Block,
    ColumnBreak,
    Debris,
    Footnote,
    Heading,
    Items,
    Paragraph,
    Scene,
    Style,
)

EVERYWHERE = tuple(PLACES)
COLUMN_OR_PAGE = ("column", "page")
OPEN_ENDINGS = ("Before leaving, the crew must see to the following", "The main points are set out under each heading")
"""Ends of paragraphs that have no full stop to warn a linker."""


@family(
    "seams/mid-sentence",
    about="A paragraph is cut in mid-sentence on a full line, and goes on flush in the same font.",
    factors={"at": EVERYWHERE, "setting": SETTINGS, "rest": ("long", "one-line")},
    cases=18,
)
def mid_sentence(choices: Choices, at: str, setting: str, rest: str) -> Scene:
    galley = Galley(choices, Writer(choices), draw_style(choices, setting=setting), at)
    if rest == "long":
        galley.cut_anywhere()
    else:
        galley.cut_at(choices.pick(("The work was finished a week|ahead of time.", "All of it was later|sold.")))
    galley.add(ColumnBreak())
    galley.finish(0)
    galley.finish(3)
    return galley.scene()


@family(
    "seams/cut",
    about="A sentence goes on across a seam, although the words at the cut look like an end or a start.",
    factors={"cut": CUTS, "at": COLUMN_OR_PAGE},
    cases=34,
)
def cut_at_odd_words(choices: Choices, cut: str, at: str) -> Scene:
    writer = Writer(choices)
    galley = Galley(choices, writer, draw_style(choices), at)
    galley.cut_at(writer.take(f"cut-{cut}"))
    galley.add(ColumnBreak())
    galley.finish(0 if cut in ("figure-rich", "last-word") else 3)
    galley.finish(2)
    return galley.scene()


@family(
    "seams/across",
    about="Something that is not part of the paragraph stands between its halves.",
    factors={"between": ("footnote", "furniture", "figure", "table", "two-notes"), "at": EVERYWHERE[:4]},
)
def across(choices: Choices, between: str, at: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    galley = Galley(choices, writer, style, at, depth={"figure": 20, "table": 15, "two-notes": 12}.get(between, 0))
    notes = galley.cite_notes({"footnote": 1, "two-notes": 2}.get(between, 0))
    galley.cut_anywhere()
    galley.add(*notes, ColumnBreak())
    galley.add(*_float(choices, writer, style, galley.width, between))
    galley.finish(3)
    if between == "furniture":
        galley.frame = furnished(choices, galley.frame)
    return galley.scene()


@family(
    "seams/float-in-column",
    about="A figure or table interrupts a paragraph in the middle of its column.",
    factors={"between": ("figure", "table")},
    cases=4,
)
def float_in_column(choices: Choices, between: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    galley = Galley(choices, writer, style, "page", depth=5)
    galley.cut_anywhere()
    galley.add(*_float(choices, writer, style, galley.width, between))
    galley.finish(3)
    return galley.scene()


def _float(choices: Choices, writer: Writer, style: Style, width: float, kind: str) -> list[Block]:
    if kind == "figure":
        return [draw_chart(choices, style, width), caption(writer, "Figure")]
    return [caption(writer, "Table"), small_table(choices, writer, style, width)] if kind == "table" else []


@family(
    "seams/chain",
    about="One paragraph runs through four to six columns or pages.",
    factors={"at": ("third-column", "columns-to-page", "third-page")},
    cases=6,
)
def long_chain(choices: Choices, at: str) -> Scene:
    galley = Galley(choices, Writer(choices), draw_style(choices), at, depth=choices.number(6, 9))
    for _ in range(choices.number(2, 4)):
        galley.cut_anywhere()
        galley.add(ColumnBreak())
    galley.finish(0)
    return galley.scene()


@family(
    "seams/language",
    about="In any alphabet, a sentence goes on across a seam, and an indented paragraph does not.",
    factors={"language": LANGUAGES, "at": COLUMN_OR_PAGE, "then": ("goes-on", "new-paragraph")},
    cases=15,
)
def in_language(choices: Choices, language: str, at: str, then: str) -> Scene:
    style = language_style(choices, language, starts="" if then == "goes-on" else "indented")
    return _either_way(Galley(choices, Writer(choices, language), style, at, depth=8), then, 3)


@family(
    "seams/size",
    about="In very small or large type, a sentence goes on across a seam, and an indented paragraph does not.",
    factors={"size": tuple(SIZES)[1:], "at": COLUMN_OR_PAGE, "then": ("goes-on", "new-paragraph")},
    cases=9,
)
def at_size(choices: Choices, size: str, at: str, then: str) -> Scene:
    style = draw_style(choices, size=SIZES[size], starts="" if then == "goes-on" else "indented")
    return _either_way(Galley(choices, Writer(choices), style, at), then, 3)


@family(
    "seams/full-columns",
    about="Hundreds of words stand on each side of a seam, as one paragraph or two.",
    factors={"at": COLUMN_OR_PAGE, "then": ("goes-on", "new-paragraph")},
)
def full_columns(choices: Choices, at: str, then: str) -> Scene:
    style = draw_style(choices, starts="" if then == "goes-on" else "indented")
    lines = choices.number(22, 27) + 12 * (at == "column")
    return _either_way(Galley(choices, Writer(choices), style, at, depth=lines), then, lines - 4)


def _either_way(galley: Galley, then: str, lines: int) -> Scene:
    (galley.cut_anywhere if then == "goes-on" else galley.end_short)()
    galley.add(ColumnBreak())
    galley.finish(lines)
    return galley.scene()


@family(
    "seams/financial-prose",
    about="Prose that is rich in figures still goes on across a seam.",
    factors={"at": COLUMN_OR_PAGE, "setting": SETTINGS},
    cases=6,
)
def financial_prose(choices: Choices, at: str, setting: str) -> Scene:
    galley = Galley(choices, Writer(choices, "figures"), draw_style(choices, setting=setting), at, depth=8)
    return _either_way(galley, "goes-on", 3)


@family(
    "seams/new-paragraph",
    about="A paragraph ends with its column, and a short last line or an indent shows that the next one is new.",
    factors={
        "sign": ("short-line", "indent", "both"),
        "mark": ENDS,
        "at": ("column", "page", "third-column", "third-page"),
    },
)
def new_paragraph(choices: Choices, sign: str, mark: str, at: str) -> Scene:
    writer = Writer(choices)
    style = draw_style(choices, starts="spaced" if sign == "short-line" else "indented")
    galley = Galley(choices, writer, style, at)
    (galley.end_full if sign == "indent" else galley.end_short)(writer.take(f"end-{mark}"))
    galley.add(ColumnBreak())
    galley.finish(3)
    galley.finish(2)
    return galley.scene()


@family(
    "seams/no-full-stop",
    about="A paragraph ends on a short line with no full stop, and the next column starts with an indent.",
    factors={"at": COLUMN_OR_PAGE},
    cases=4,
)
def no_full_stop(choices: Choices, at: str) -> Scene:
    galley = Galley(choices, Writer(choices), draw_style(choices, starts="indented"), at)
    galley.end_short(choices.pick(("Enquiries may be sent to the Harbour Office", "Adapted from the Parish Gazette")))
    galley.add(ColumnBreak())
    galley.finish(4)
    return galley.scene()


OTHER_BLOCKS = ("heading", "lone-word", "caption", "bullets", "numbers", "letters", "numeric-row", "stars", "chart")


@family(
    "seams/before",
    about="A column ends on a full line with no full stop, but what opens the next column is not its continuation.",
    factors={"block": (*OTHER_BLOCKS, "table"), "at": COLUMN_OR_PAGE},
)
def before_other_block(choices: Choices, block: str, at: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices, starts="indented")
    galley = Galley(choices, writer, style, at, depth=18 if block in ("chart", "table") else 0)
    galley.end_full(choices.pick(OPEN_ENDINGS))
    galley.add(ColumnBreak(), *_other_block(choices, writer, style, galley.width, block))
    galley.finish(3)
    return galley.scene()


@family(
    "seams/after",
    about="A column ends in something that has no full stop and is no paragraph; the next starts flush with a new one.",
    factors={"block": (*OTHER_BLOCKS, "footnote"), "at": COLUMN_OR_PAGE},
)
def after_other_block(choices: Choices, block: str, at: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices, starts="spaced")
    galley = Galley(choices, writer, style, at)
    galley.cite_notes(int(block == "footnote"))
    galley.end_short()
    galley.add(*_other_block(choices, writer, style, galley.width, block, at_foot=True), ColumnBreak())
    galley.finish(5)
    return galley.scene()


def _other_block(
    choices: Choices, writer: Writer, style: Style, width: float, block: str, at_foot: bool = False
) -> list[Block]:
    match block:
        case "heading":
            return [Heading(writer.take("titles"), choices.pick((None, replace(style.font, bold=True))))]
        case "lone-word":
            return [Heading(choices.pick(("Methods", "Results", "Discussion", "Appendix")), style.font)]
        case "caption":
            pair: list[Block] = [caption(writer, "Table"), small_table(choices, writer, style, width)]
            return pair[::-1] if at_foot else pair
        case "numeric-row":
            return [Debris((" ".join(str(choices.number(10, 99)) for _ in range(7)),), choices.pick((0.0, 1.0)))]
        case "stars":
            return [Debris((choices.pick(("* * *", "× × ×")),), align=choices.pick((Align.CENTRE, Align.LEFT)))]
        case "chart":
            return [draw_chart(choices, style, width)]
        case "table":
            return [small_table(choices, writer, style, width, "none")]
        case "footnote":
            return [Footnote("1", writer.take("notes").rstrip("."), ruled=choices.one_in(2))]
    markers = {"bullets": "•••", "numbers": ("1.", "2.", "3."), "letters": ("(a)", "(b)", "(c)")}[block]
    pool = "items" if at_foot else choices.pick(("items", "clauses"))
    return [Items(tuple((marker, writer.take(pool)) for marker in markers), hang=2.6)]


@family(
    "seams/numeric-rows",
    about="Rows of figures that no table claimed stand on both sides of a seam, and join nothing.",
    factors={"at": COLUMN_OR_PAGE, "then": ("lead-in", "labelled-row", "figures")},
)
def numeric_rows(choices: Choices, at: str, then: str) -> Scene:
    galley = Galley(choices, Writer(choices, "figures", "plain"), draw_style(choices, starts="spaced"), at)
    figures = [str(choices.number(10, 29)) for _ in range(10)]
    galley.end_short()
    galley.add(Debris((" ".join([*figures[:3], "%", *figures[3:6]]),)), ColumnBreak())
    row = " ".join(["Consolidated"] * (then == "labelled-row") + figures[6:])
    galley.add(Paragraph("Net sales mix:") if then == "lead-in" else Debris((row,)))
    galley.finish(3)
    return galley.scene()
