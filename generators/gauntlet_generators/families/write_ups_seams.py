"""The write-ups' column seams: for each veto and signal, a seam that it alone decides, and look-alikes that link."""

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.write_ups_pages import (
    AS_LINES,
    CLOSING,
    FINISHED,
    FRESH,
    OPENING,
    cut_at,
    cut_by_column,
    two_columns,
)
from gauntlet_generators.scene import (
    SOFT_HYPHEN,
    Align,
    Block,
    Caption,
    Chart,
    Debris,
    Footnote,
    Heading,
    Items,
    Paragraph,
    Scene,
)

KIT = "a torch with a spare bulb", "two pairs of rubber gloves", "a length of stout rope", "the long key for the sluice"
MARKERS = {"bullets": ("•", "•", "•", "•"), "numbers": ("1.", "2.", "3.", "4."), "letters": ("a)", "b)", "c)", "d)")}
BEFORE_KIT = Paragraph(OPENING + "Take these things with you:")
RAINFALL = Chart(("0", "20", "40", "60"), ("May", "June", "July"), (0.8, 0.35, 0.55), height=70)
LOOK_ALIKES = {
    "plain": ("On a clear morning the light from the grating is", "strong enough to read the gauge by."),
    "name": ("The spare key is held by the warden, who lives in", "Mill Lane and is at home on most days."),
    "figure": ("The water is pumped out whenever it stands over", "12 inches deep at the foot of the steps."),
    "sums": (
        "Repairs cost $4,310 in 2021 and $5,275 in 2022, or",
        "about 18% of all that was spent on the site in those 2 years.",
    ),
}
BROKEN_WORDS = {
    "comparative": (f"A coat of white paint has made the walls bright{SOFT_HYPHEN}", "er than they used to be."),
    "noun": (f"The fan that was meant to improve the ventila{SOFT_HYPHEN}", "tion has never been wired in."),
}
TRUE_HYPHENS = {
    "range": ("The rules for its upkeep are set out on pages 12-", "15 of the handbook for the site."),
    "capital": ("Most of the brickwork that can be seen is mid-", "Victorian and has never been repointed."),
}


def _kit(start: int, end: int, markers: str = "bullets") -> Items:
    """Items without full stops, each a blank line from the next."""
    return Items(tuple(zip(MARKERS[markers], KIT, strict=True))[start:end], hang=1.4, spacing=1.2)


@family(
    "seams/running-on",
    about="A full line stops in mid-sentence and the next column takes it up, as a fragment of its own.",
    rule="merge-instead-of-link",
    factors={"start": tuple(LOOK_ALIKES)},
    encodings=AS_LINES,
)
def running_on(choices: Choices, start: str) -> Scene:
    return cut_at("seam", *LOOK_ALIKES[start])


@family(
    "seams/long-word-next",
    about="A ragged line ends well short of the margin, since the next word is long; the paragraph goes on.",
    rule="full-width-only",
    encodings=AS_LINES,
)
def long_word_next(choices: Choices) -> Scene:
    before = OPENING + "The owners have so far ignored all of the"
    return cut_by_column(before, "recommendations that were made to them." + CLOSING, fill=0.78)


@family(
    "seams/next-item",
    about="A list without full stops runs over the seam: only the marker shows that a new item starts.",
    rule="list-marker",
    factors={"markers": tuple(MARKERS)},
    encodings=AS_LINES,
)
def next_item(choices: Choices, markers: str) -> Scene:
    return two_columns([BEFORE_KIT, _kit(0, 2, markers)], [_kit(2, 4, markers), FRESH])


@family(
    "seams/one-word-heading",
    about="After a list without full stops, the next column opens with a heading of one capitalised word.",
    rule="title-case",
    factors={"heading": ("visits", "maintenance")},
    encodings=AS_LINES,
)
def one_word_heading(choices: Choices, heading: str) -> Scene:
    return two_columns([BEFORE_KIT, _kit(0, 3)], [Heading(heading.title()), FRESH])


@family(
    "seams/ornament",
    about="A column ends in a row of signs, with neither letters nor digits.",
    rule="prose-gate",
    factors={"signs": ("stars", "section-signs")},
    encodings=AS_LINES,
)
def ornament(choices: Choices, signs: str) -> Scene:
    row = Debris(({"stars": "* * *", "section-signs": "§ § §"}[signs],), align=Align.CENTRE)
    return two_columns([FINISHED, row], [FRESH])


@family(
    "seams/labelled-figures",
    about="A stray row of figures stands at the seam, with one word that makes its line pass for prose.",
    rule="digit-gate",
    factors={"side": ("before", "after")},
    encodings=AS_LINES,
)
def labelled_figures(choices: Choices, side: str) -> Scene:
    row = Debris(("Consolidated 10 14 11 12",), gap=1.2)
    if side == "before":
        return two_columns([FINISHED, row], [FRESH])
    return two_columns([BEFORE_KIT, _kit(0, 3)], [row, FRESH])


@family(
    "seams/bare-figures",
    about="A stray row of figures ends one column, and a label opens the next. Either gate keeps them apart.",
    rule="digit-gate",
    encodings=AS_LINES,
)
def bare_figures(choices: Choices) -> Scene:
    return two_columns([FINISHED, Debris(("19 11 10 % 13 20 12",), gap=1.2)], [Paragraph("Net sales mix:"), FRESH])


@family(
    "charts/tick-to-tick",
    about='The tick "1" ends one column, and the tick "0.5" opens the next, with or without their charts.',
    rule="prose-gate",
    factors={"ticks": ("drawn", "bare")},
    encodings=AS_LINES,
)
def tick_to_tick(choices: Choices, ticks: str) -> Scene:
    if ticks == "bare":
        return two_columns([FINISHED, Debris(("2", "1.5", "1"))], [Debris(("0.5", "0")), FRESH])
    left = Chart(("0", "4", "8"), ("0", "1"), (0.3, 0.85), height=70, bars=False)
    right = Chart(("0", "0.25", "0.5"), ("East", "West"), (0.9, 0.4), height=70)
    return two_columns([FINISHED, left], [right, FRESH])


@family(
    "seams/short-then-indent",
    about="A paragraph ends on a short line without a stop, and the next column opens with an indent.",
    rule="punctuation-only",
    encodings=AS_LINES,
)
def short_then_indent(choices: Choices) -> Scene:
    return _before_an_indent("A plan of the drains can be had by writing to\nsite@example.org")


@family(
    "seams/address-then-indent",
    about="The font goes on unchanged after a short line without a stop: only the indent starts the paragraph.",
    rule="font-without-indent",
    encodings=AS_LINES,
)
def address_then_indent(choices: Choices) -> Scene:
    return _before_an_indent("The rota for the winter months is posted at\nexample.org/rota")


def _before_an_indent(ending: str) -> Scene:
    return two_columns([Paragraph(OPENING + ending.replace("\n", " "))], [Paragraph(FRESH.text, indent=1.5)])


@family(
    "seams/small-type-then-flush",
    about="Small type ends short and without a stop, and the next column opens flush: only the font tells them apart.",
    rule="indent-without-font",
    factors={"kind": ("footnote", "caption")},
    encodings=AS_LINES,
)
def small_type_then_flush(choices: Choices, kind: str) -> Scene:
    source = "Rain in millimetres, as read each morning from the gauge on the roof of the gatehouse"
    foot: list[Block] = [Footnote("1", source)] if kind == "footnote" else [RAINFALL, Caption(f"Figure 1. {source}")]
    return two_columns([FINISHED, *foot], [FRESH])


@family(
    "seams/stop-then-flush",
    about="A paragraph ends on a short line with a stop, and the next column opens flush in the same font.",
    rule="no-punctuation",
    encodings=AS_LINES,
)
def stop_then_flush(choices: Choices) -> Scene:
    return two_columns([FINISHED], [FRESH])


@family(
    "hyphens/before-lower-case",
    about="A word is broken at the margin and goes on in lower case, so the hyphen is the typesetter's.",
    rule="never-dehyphenate",
    factors={"word": tuple(BROKEN_WORDS), "at": ("line", "seam")},
    encodings=AS_LINES,
)
def before_lower_case(choices: Choices, word: str, at: str) -> Scene:
    return cut_at(at, *BROKEN_WORDS[word])


@family(
    "hyphens/before-capital-or-digit",
    about="The hyphen at the margin is followed by a capital or a digit, so it belongs to the text.",
    rule="always-dehyphenate",
    factors={"word": tuple(TRUE_HYPHENS), "at": ("line", "seam")},
    encodings=AS_LINES,
)
def before_capital_or_digit(choices: Choices, word: str, at: str) -> Scene:
    return cut_at(at, *TRUE_HYPHENS[word])
