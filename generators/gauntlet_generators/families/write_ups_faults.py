"""Pages on which the write-ups' own rules go wrong."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.encoding import Encoding, Spans
from gauntlet_generators.families import family
from gauntlet_generators.families.write_ups_pages import (
    AS_LINES,
    AS_WORDS,
    CLOSING,
    FINISHED,
    FRESH,
    OPENING,
    cut_at,
    cut_by_column,
    measure_for,
    one_column,
    table,
    two_columns,
)
from gauntlet_generators.families.write_ups_seams import LOOK_ALIKES, RAINFALL
from gauntlet_generators.families.write_ups_tables import FILLING, SPARES
from gauntlet_generators.scene import (
    SOFT_HYPHEN,
    Align,
    Block,
    Caption,
    ColumnBreak,
    Debris,
    Footnote,
    Frame,
    Heading,
    Paragraph,
    Scene,
)
from gauntlet_generators.sheet import Face, Font

PLAIN = AS_LINES[:1]
HYPHENS = {
    "compound": ("The smell is well-known in the village, and it is well-", "known that the drains are to blame."),
    "one-letter": ("Tests of the water have turned up a trace of n-", "tridecanal, which smells of wax."),
    "spaced-dash": ("There is only one sure way to keep paper dry -", "take it home with you at night."),
    "suspended": ("The same trouble is recorded in both the pre- ", "and post-war reports on the site."),
    "capitals": (f"One sign reads VENTILATION, the other NO VENTILA{SOFT_HYPHEN}", "TION, and both are wrong."),
}
SCRIPTS = {
    "russian": (
        "Насосная находится ниже уровня двора, и в дождливый месяц пол там редко остаётся сухим дольше одного дня, "
        "поэтому всё, что может заржаветь или сгнить, приходится держать на верхних полках, куда вода ещё ни разу не",
        "поднималась даже весной. После наступления темноты работать там в одиночку нельзя, а дверь должна "
        "оставаться открытой.",
    ),
    "greek": (
        "Το αντλιοστάσιο βρίσκεται χαμηλότερα από την αυλή, και τους βροχερούς μήνες το δάπεδο σπάνια μένει στεγνό "
        "για περισσότερο από μία ημέρα, οπότε ό,τι μπορεί να σκουριάσει φυλάσσεται στα επάνω ράφια, όπου το νερό δεν",
        "έχει φτάσει ποτέ. Κανείς δεν πρέπει να εργάζεται εκεί μόνος του τη νύχτα, και η πόρτα πρέπει να μένει "
        "πάντοτε ανοιχτή.",
    ),
}
LAST_LINES = {
    "syllable": (f"A coat of white paint has made the walls bright{SOFT_HYPHEN}", "er."),
    "figures": ("The number of gallons that had to be pumped out", "was 1,234,567 in 2019."),
}
ABBREVIATIONS = {
    "for-example": ("Some stores do better in the loft over the office, e.g.", "paper, twine and sacks of lime."),
    "figure": ("The highest level of each year is plotted in Fig.", "3 of the report to the owners."),
    "country": ("The older of the two pumps was bought from the U.S.", "navy when the war was over."),
}
NOTE = (
    "The shelves were put up by the first keeper, who was a joiner by trade and left a list of the timber that he used"
)


@family(
    "hyphens/case-misleads",
    about="The case of the continuation gives the wrong answer about the hyphen.",
    factors={"word": tuple(HYPHENS), "at": ("line", "seam")},
    encodings=PLAIN,
)
def case_misleads(choices: Choices, word: str, at: str) -> Scene:
    return cut_at(at, *HYPHENS[word])


@family(
    "seams/no-latin-letters",
    about="Prose in another script runs over the seam.",
    factors={"script": tuple(SCRIPTS)},
    encodings=PLAIN,
)
def no_latin_letters(choices: Choices, script: str) -> Scene:
    return cut_by_column(*SCRIPTS[script], font=Font(Face.EMBEDDED_SANS))


@family("seams/times-signs", about="A row of × ends a column: among the Latin letters, but not one.", encodings=PLAIN)
def times_signs(choices: Choices) -> Scene:
    return two_columns([FINISHED, Debris(("× × ×",), align=Align.CENTRE)], [FRESH])


@family(
    "seams/few-letters-left",
    about="All that is left of the paragraph for the next column is a syllable, or mostly figures.",
    factors={"rest": tuple(LAST_LINES)},
    encodings=PLAIN,
)
def few_letters_left(choices: Choices, rest: str) -> Scene:
    before, after = LAST_LINES[rest]
    left = Paragraph(OPENING + before)
    return two_columns([left], [Paragraph(after, continues=True), FRESH], measure=measure_for(left.text))


@family(
    "seams/full-line-then-note",
    about="Body text ends on a full line without a stop, and a note in small type opens the next column.",
    encodings=PLAIN,
)
def full_line_then_note(choices: Choices) -> Scene:
    body = Paragraph(OPENING + "A plan of the drains can be had from site@example.org")
    return two_columns([body], [Footnote("1", NOTE + ".")], measure=measure_for(body.text))


@family(
    "seams/one-line-at-foot",
    about="A heading or a caption of one short line ends the column. It is as wide as itself, but not full.",
    factors={"kind": ("heading", "caption")},
    encodings=PLAIN,
)
def one_line_at_foot(choices: Choices, kind: str) -> Scene:
    foot: list[Block] = [Heading("Open days")] if kind == "heading" else [RAINFALL, Caption("Figure 1. Summer rain")]
    return two_columns([FINISHED, *foot], [FRESH])


@family(
    "seams/abbreviation-at-foot",
    about="The full stop at the foot of the column belongs to an abbreviation.",
    factors={"word": tuple(ABBREVIATIONS)},
    encodings=PLAIN,
)
def abbreviation_at_foot(choices: Choices, word: str) -> Scene:
    return cut_at("seam", *ABBREVIATIONS[word])


@family(
    "seams/not-foot-to-head",
    about="A page break, a figure or a footnote stands between the halves of a paragraph.",
    factors={"between": ("page", "figure", "footnote")},
    encodings=PLAIN,
)
def not_foot_to_head(choices: Choices, between: str) -> Scene:
    before, after = LOOK_ALIKES["plain"]
    first, second = Paragraph(OPENING + before), Paragraph(after + CLOSING, continues=True)
    measure = measure_for(first.text)
    if between == "footnote":
        return two_columns([first, Footnote("1", NOTE + ".")], [second], measure=measure)
    if between == "figure":
        return two_columns([first], [RAINFALL, Caption("Figure 1. Summer rain."), second], measure=measure)
    page = Frame(width=measure + 120, trim=True)
    return replace(one_column(first, ColumnBreak(), second), frame=page)


@family(
    "prose/dense-coincidences",
    about="In eleven lines of short words, nearly every word start recurs in a quarter of the lines.",
    encodings=AS_WORDS,
)
def dense_coincidences(choices: Choices) -> Scene:
    return one_column(Paragraph(FILLING))


@family(
    "tables/small-with-gaps",
    about="A table of five rows in which three of the four columns have an empty cell.",
    encodings=PLAIN,
)
def small_with_gaps(choices: Choices) -> Scene:
    rows = "Pump | Spring | Summer | Autumn", "North | 412 | | 388", "South | 530 | 274 |", "Yard | | 196 | 305"
    return one_column(table(*rows, "Cellar | 621 | 140 | 457"))


@family(
    "tables/no-left-edges",
    about="The cells of a column line up at their right ends or their middles, and start all over the place.",
    factors={"align": (Align.RIGHT.value, Align.CENTRE.value)},
    encodings=PLAIN,
)
def no_left_edges(choices: Choices, align: str) -> Scene:
    rows = "Pump | Gallons lifted | Cost", "North | 1,204,500 | 86", "South | 730 | 1,250,400", "Yard | 15 | 9"
    return one_column(replace(table(*rows, "Cellar | 48,200 | 312,775"), aligns=(Align.LEFT, *[Align(align)] * 2)))


@family(
    "tables/glyph-by-glyph",
    about="The picture of tables/full-small-group/five-rows, with each glyph a span of its own.",
    encodings=(Encoding(spans=Spans.GLYPH),),
)
def glyph_by_glyph(choices: Choices) -> Scene:
    return one_column(table(*SPARES, gap=1.6))
