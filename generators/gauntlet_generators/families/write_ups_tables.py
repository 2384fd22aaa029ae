"""The write-ups' prose that passes for a table, built to their numbers, each beside a table of the same shape."""

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.write_ups_pages import (
    AS_LINES,
    AS_PHRASES,
    AS_WORDS,
    BODY,
    CLOSING,
    FINISHED,
    FRESH,
    one_column,
    table,
    two_columns,
)
from gauntlet_generators.scene import Align, ColumnBreak, Frame, Heading, Paragraph, Scene, Section, Style, Tweak
from gauntlet_generators.sheet import Font

Cuts = tuple[tuple[int, ...], ...]  # for each line, the words that open a phrase span

DELIVERY = (
    "This unit is meant for a dry room on the ground floor, where it can stand on a level slab with free space all "
    "around it. Carry it in by the two handles on the base, never by the pipes, and leave the straps on until it is "
    "close to the place where it will stay. The crate can be cut up and laid flat to protect the floor while you work. "
    "Count the loose parts against the packing slip as soon as you can, since a claim for anything that is missing has "
    "to reach the depot within a week of the day it was delivered. Keep the slip with the other papers for the house."
)
FILLING = (
    "Flush the old pipes with clean water before you join them to the new ones, and keep on until what runs out is "
    "quite clear. Grit that is left behind will settle in the pump, where it makes a noise at first and wears out the "
    "bearing soon after. Fill the system slowly from its lowest point, let the air out of each radiator, and wait for "
    "an hour to see that the needle on the gauge does not fall. Any joint that weeps should be taken apart and made "
    "again with a fresh washer, for turning the nut harder will only split the fitting and make the leak worse than it "
    "was. Top it up again the next day, once the air has settled."
)
LIGHTING = (
    "The burner must not be lit until the flue has been checked along its whole length, because a joint that has "
    "worked loose in the loft will let fumes drift back into the rooms below. Look at each bend in turn and feel for "
    "soot on the underside, then hold a lit taper at the hood and watch which way the smoke is drawn. If it hangs in "
    "the air or rolls outward, shut off the gas and open a window before you go on. A house with new doors and sealed "
    "frames may need a vent of its own in the wall behind the unit, and the owner should be told never to block it, "
    "even in the coldest week of the winter. Make sure that no curtain can blow against the hot side of the case, and "
    "that nothing is stored on top. When all of this is done, write the date on the card inside the lid and leave the "
    "booklet where the next fitter will be sure to find it."
)
INDENT = 1.2  # font sizes

# Words that the cuts put together start within 2 points of each other, and over 10 points from any other cut.
DELIVERY_CUTS: Cuts = ((3,), (5,), (), (), (1,), (4,), (), (1,), (3,), ())
FILLING_CUTS: Cuts = ((), (), (), (), (), (3,), (), (3,), (), (2,), (5,))
PAIRED_CUTS: Cuts = (
    *((9,), (5, 9), (3, 9, 10), (), (11,), (12,), (6, 8), (2, 7, 10)),
    *((), (7,), (2, 6, 9), (7,), (12,), (5, 8, 10, 11), (2, 3)),
)
SPARSE_CUTS: Cuts = (
    *((4, 9), (1, 5, 7), (9,), (), (1, 3, 5), (1, 2, 6, 8), (2, 4, 7), (1, 6)),
    *((5, 7), (), (), (), (1, 8), (4, 7), (4,)),
)

SHORT_PARAGRAPHS = {  # with the measure at which most word starts recur in three lines, but few in all
    "four-lines": (
        "Wipe the glass with a damp cloth once the stove has cooled, and dry it at once so that no marks are left to "
        "bake on when it is next lit.",
        174,
    ),
    "five-lines": (
        "Drain the outside tap before the first frost and leave it open until spring, since any water that stays in "
        "the pipe will swell as it freezes and may split the metal along its seam.",
        174,
    ),
}
SPARES = (
    "Part | Metal | Size | Stock | Shelf",
    "Bolt | steel | M8 | 240 | A3",
    "Washer | brass | M10 | 515 | B1",
    "Elbow | copper | 22mm | 36 | C4",
    "Hinge | zinc | 50mm | 118 | D2",
)


def _in_phrases(text: str, cuts: Cuts, indent: float = INDENT) -> Paragraph:
    tweaks = tuple(Tweak(line, phrase_starts=starts) for line, starts in enumerate(cuts))
    return Paragraph(text, indent=indent, tweaks=tweaks)


@family(
    "prose/one-margin-eight-pairs",
    about="The right column's 41 phrases fall on anchors in [14, 2 x 8] of 16 bands, for a fill rate of 0.304.",
    rule="anchor-quality",
    encodings=AS_PHRASES,
)
def one_margin_eight_pairs(choices: Choices) -> Scene:
    heading = Heading("Before first use", Font(BODY.face, BODY.size, bold=True), Align.CENTRE)
    left = _in_phrases(DELIVERY, DELIVERY_CUTS), _in_phrases(FILLING, FILLING_CUTS)
    return two_columns([*left], [heading, _in_phrases(LIGHTING, PAIRED_CUTS)])


@family(
    "prose/sparse-anchors",
    about="Half the anchors recur in three of fifteen lines, but they fill only a quarter of the grid.",
    rule="fill-rate",
    encodings=AS_PHRASES,
)
def sparse_anchors(choices: Choices) -> Scene:
    return one_column(_in_phrases(LIGHTING, SPARSE_CUTS, indent=0.0))


@family(
    "prose/three-bands-five-anchors",
    about="Three lines of two paragraphs share five word starts, for a fill rate of 0.87.",
    rule="anchor-quality",
    encodings=AS_WORDS,
)
def three_bands_five_anchors(choices: Choices) -> Scene:
    warning = Paragraph("Every cracked cord near your pump requires new clips on it.")
    return one_column(Paragraph("Stand clear."), warning, measure=140, spacing=2.4)


@family(
    "prose/small-group",
    about="Half the word starts of a short paragraph recur in three lines, but not in all of them.",
    rule="small-group",
    factors={"length": tuple(SHORT_PARAGRAPHS)},
    encodings=AS_WORDS,
)
def small_group(choices: Choices, length: str) -> Scene:
    text, measure = SHORT_PARAGRAPHS[length]
    return one_column(Paragraph(text), measure=measure)


@family(
    "prose/loose-anchors",
    about="Word starts recur in all three lines, but only roughly, and the lines are unevenly spaced.",
    rule="confidence",
    encodings=AS_WORDS,
)
def loose_anchors(choices: Choices) -> Scene:
    advice = Paragraph("Keep the key on a hook by the door so that it can be found in the dark.")
    return one_column(Paragraph("The job is now done."), advice, measure=192, spacing=3.0)


@family(
    "prose/three-full-columns",
    about="Three columns of whole lines on shared baselines fill a grid; only the length of the items gives them away.",
    rule="item-length",
    encodings=AS_LINES,
)
def three_full_columns(choices: Choices) -> Scene:
    blocks = (
        FINISHED,
        ColumnBreak(),
        FRESH,
        ColumnBreak(),
        Paragraph(CLOSING.lstrip() + " A torch is kept on the top step."),
    )
    return Scene((Section(blocks, columns=(1.0, 1.0, 1.0)),), Style(BODY), Frame(margin=48))


@family(
    "tables/full-small-group",
    about="A table as small as the short paragraphs, with each of its five columns in every row.",
    rule="small-group",
    factors={"length": ("three-rows", "four-rows", "five-rows")},
    encodings=(AS_LINES[0], *AS_WORDS),
)
def full_small_group(choices: Choices, length: str) -> Scene:
    return one_column(table(*SPARES[: {"three-rows": 3, "four-rows": 4, "five-rows": 5}[length]], gap=1.6))


@family(
    "tables/seven-by-three",
    about="Seven rows and three columns, whose anchors stand in seven, six and five of the rows.",
    rule="anchor-quality",
    encodings=(AS_LINES[0], *AS_WORDS),
)
def seven_by_three(choices: Choices) -> Scene:
    rows = "Room | Heater | Watts", "Hall | panel | 750", "Kitchen | fan | 2000", "Larder | |", "Study | oil | 1500"
    return one_column(table(*rows, "Attic | stove |", "Porch | tube | 120", gap=3.0))


@family(
    "tables/in-the-right-zone",
    about="A table beside a column of indented prose: the two share their bands, and must be told apart.",
    rule="no-zone-split",
    encodings=AS_LINES,
)
def in_the_right_zone(choices: Choices) -> Scene:
    more = "Union | bronze | 15mm | 72 | E5", "Gasket | lead | 40mm | 309 | F6", "Rivet | tin | 4mm | 860 | G7"
    left = Paragraph(FINISHED.text, indent=INDENT), Paragraph(FRESH.text, indent=INDENT)
    return two_columns([*left], [table(*SPARES, *more, gap=1.6)])
