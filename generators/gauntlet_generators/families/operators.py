"""The same picture written with other operators, painted more than once, or in another page frame."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.encoding import Crop, Encoding, Moves, Overprint, Rotation, Spans
from gauntlet_generators.families import family
from gauntlet_generators.families.looks import A4, A5, A6, SETTINGS, draw_style, one_column, paragraphs
from gauntlet_generators.families.samples import SAMPLES, sample
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import Heading, Paragraph, Scene

PAGES = {6: A6, 12: A5, 24: A4}  # for each type size
TRACKINGS = {"slight": 0.05, "wide": 0.12, "very-wide": 0.25}
OVERPRINTS = tuple(overprint for overprint in Overprint if overprint is not Overprint.NONE)
TURNS = tuple(rotation for rotation in Rotation if rotation is not Rotation.NONE)


@family(
    "spacing/size",
    about="Words are the same at any type size, whichever operators place their glyphs.",
    factors={"size": tuple(f"{size}pt" for size in PAGES)},
    encodings=tuple(Encoding(spans=spans) for spans in Spans),
)
def at_size(choices: Choices, size: str) -> Scene:
    points = int(size.removesuffix("pt"))
    return one_column(paragraphs(Writer(choices), 2, 2, 3), draw_style(choices, size=points), PAGES[points])


@family("spacing/any-size", about="Prose in a size from 6 to 24 points.", factors={"setting": SETTINGS}, cases=8)
def at_any_size(choices: Choices, setting: str) -> Scene:
    style = draw_style(choices, setting=setting, size=choices.number(12, 48) / 2)
    return one_column(paragraphs(Writer(choices), 2, 2, 3), style, A4 if style.font.size > 8 else A6)


@family(
    "spacing/tracking",
    about="Letters are spaced out, and words at least twice as far.",
    factors={"tracking": tuple(TRACKINGS), "of": ("text", "heading")},
    encodings=(Encoding(), Encoding(spans=Spans.GLYPH)),
)
def tracked(choices: Choices, tracking: str, of: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices, setting="ragged")
    font = replace(style.font, tracking=TRACKINGS[tracking])
    if of == "text":
        return one_column(paragraphs(writer, 2, 2, 3), replace(style, font=font))
    return one_column(
        [Heading(writer.take("captions").upper(), replace(font, bold=True)), *paragraphs(writer, 2)], style
    )


family(
    "spacing/operators",
    about="Lines are moved to by any operator, in a font of size 1 too, and gaps are made without space glyphs.",
    factors={"scene": ("prose", "table")},
    encodings=(
        *(Encoding(moves=moves) for moves in Moves if moves is not Moves.TM),
        *(Encoding(spans=spans, unit_font=True) for spans in (Spans.LINE, Spans.TJ, Spans.GLYPH)),
        Encoding(spans=Spans.KERNED),
        Encoding(spans=Spans.STRADDLING),
    ),
)(sample)

family(
    "overprint/repeated",
    about="Text is painted two to four times, nearly in place, and is there once.",
    factors={"scene": ("prose", "table")},
    encodings=(
        *(Encoding(overprint=overprint) for overprint in OVERPRINTS),
        *(Encoding(spans=s, overprint=o) for s in (Spans.WORD, Spans.GLYPH) for o in OVERPRINTS[1:3]),
    ),
)(sample)


@family(
    "overprint/double-letters",
    about="Real double letters in small narrow type are not repeated painting.",
    factors={"face": ("serif", "sans")},
    encodings=(
        Encoding(),
        Encoding(spans=Spans.GLYPH),
        Encoding(spans=Spans.GLYPH, overprint=Overprint.SPANS_TWICE),
        Encoding(overprint=Overprint.LINES_IN_PLACE),
    ),
)
def double_letters(choices: Choices, face: str) -> Scene:
    style = draw_style(choices, face, size=choices.number(6, 8))
    return one_column([Paragraph(Writer(choices, "narrow-doubles").sentences(4, 6))], style, A6)


@family("overprint/double-words", about="A word that really stands twice in a row is kept twice.", cases=2)
def double_words(choices: Choices) -> Scene:
    doubled = "The crew had had enough, and said that that was the very very last trip."
    writer = Writer(choices)
    return one_column([Paragraph(f"{writer.take()} {doubled} {writer.take()}")], draw_style(choices))


family(
    "frame/page",
    about="The page is rotated, moved, cropped or wrapped in a form, and displays just the same.",
    factors={"scene": SAMPLES},
    encodings=(
        *(Encoding(rotation=rotation) for rotation in TURNS),
        Encoding(moved_origin=True),
        Encoding(crop=Crop.INSET),
        Encoding(crop=Crop.LARGE_SHEET),
        Encoding(in_form=True),
        Encoding(moved_origin=True, crop=Crop.INSET),
        Encoding(spans=Spans.WORD, rotation=Rotation.QUARTER, crop=Crop.INSET),
        Encoding(spans=Spans.TJ, rotation=Rotation.THREE_QUARTERS, moved_origin=True),
        Encoding(spans=Spans.GLYPH, rotation=Rotation.HALF, in_form=True),
    ),
)(sample)
