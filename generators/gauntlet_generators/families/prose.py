"""Prose that a table detector may take for a table, and paragraphs that may be split or run together."""

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.galley import Galley
from gauntlet_generators.families.looks import (
    A4,
    A5,
    A6,
    FACES,
    LETTER,
    SETTINGS,
    SIZES,
    draw_style,
    hyphenating,
    language_style,
    one_column,
    paragraphs,
    scaled,
)
from gauntlet_generators.families.tabular import small_table
from gauntlet_generators.fonts import text_width
from gauntlet_generators.language import LANGUAGES, Writer
from gauntlet_generators.scene import Align, Block, ColumnBreak, Heading, Paragraph, Scene, Section, Tweak
from gauntlet_generators.sheet import Font
from gauntlet_generators.typesetting.wrapping import wrap

MEASURES = {"medium": A5, "narrow": A6, "wide": LETTER}
LENGTHS = {"quarter-page": (7, 15), "half-page": (16, 29), "full-page": (30, 50), "over-a-page": (85, 95)}  # sentences
ENDS = ("stop", "question", "exclamation", "quotation", "bracket", "figure", "abbreviation")
CUTS = (
    *("comma", "name", "abbreviation", "figure-first", "figure-last", "figure-rich", "quotation", "bracket"),
    *("semicolon", "short-word", "capitals", "accent", "last-word"),
)
LOOSE_GAPS = (0.3, 1.15)  # between the words of a badly justified line, in font sizes


@family(
    "prose/paragraphs",
    about="One column of plain paragraphs, whose words line up only by chance.",
    factors={"face": FACES, "setting": SETTINGS, "measure": tuple(MEASURES)},
    cases=15,
)
def plain(choices: Choices, face: str, setting: str, measure: str) -> Scene:
    blocks = paragraphs(Writer(choices), choices.number(1, 4), 2, 5)
    return one_column(blocks, draw_style(choices, face, setting), MEASURES[measure])


@family("prose/few-lines", about="Three to five lines, where any alignment looks regular.", cases=6)
def few_lines(choices: Choices) -> Scene:
    return one_column(paragraphs(Writer(choices), 1, 2, 3), draw_style(choices), choices.pick((A6, A5)))


@family(
    "prose/long",
    about="One paragraph of up to a thousand words, between two short ones.",
    factors={"setting": SETTINGS, "length": tuple(LENGTHS)},
)
def long(choices: Choices, setting: str, length: str) -> Scene:
    writer = Writer(choices, "plain", "plain", "plain", "plain", "punctuated")
    blocks = paragraphs(writer, 1, 2, 3) + paragraphs(writer, 1, *LENGTHS[length]) + paragraphs(writer, 1, 1, 2)
    return one_column(blocks, draw_style(choices, setting=setting), A4)


@family("prose/many-paragraphs", about="A page of short paragraphs, some of one line.", cases=4)
def many_paragraphs(choices: Choices) -> Scene:
    writer = Writer(choices, "plain", "punctuated", "short")
    blocks = paragraphs(writer, 1, 5, 5) + paragraphs(writer, choices.number(5, 30), 1, 3)
    return one_column(blocks, draw_style(choices), A4)


@family(
    "prose/figures",
    about="Prose in which a third of the words are numbers and units.",
    factors={"setting": SETTINGS, "measure": tuple(MEASURES)},
)
def figures(choices: Choices, setting: str, measure: str) -> Scene:
    blocks = paragraphs(Writer(choices, "figures"), choices.number(1, 3), 3, 4)
    return one_column(blocks, draw_style(choices, setting=setting), MEASURES[measure])


@family("prose/punctuation", about="Questions, quotations, abbreviations, brackets and dashes.", cases=6)
def punctuation(choices: Choices) -> Scene:
    return one_column(paragraphs(Writer(choices, "punctuated"), choices.number(3, 5), 4, 6), draw_style(choices))


@family(
    "prose/vocabulary",
    about="Addresses, signs, ligatures, and words of one letter or of twenty, come out as they are printed.",
    factors={"words": ("symbols", "ligatures", "long-words", "short-words"), "setting": SETTINGS},
)
def vocabulary(choices: Choices, words: str, setting: str) -> Scene:
    writer = Writer(choices, words)
    blocks = paragraphs(writer, len(writer.unused()) // 3, 3, 3)
    return one_column(blocks, draw_style(choices, setting=setting))


@family(
    "prose/emphasis",
    about="A paragraph in bold, italic or smaller type stands among plain ones, and is still one paragraph.",
    factors={"look": ("italic", "bold", "smaller", "larger")},
)
def emphasis(choices: Choices, look: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices, starts="spaced")
    size = style.font.size + {"smaller": -2, "larger": 2}.get(look, 0)
    font = replace(style.font, size=size, bold=look == "bold", italic=look == "italic")
    odd = Paragraph(writer.sentences(3, 5), font=font)
    return one_column([*paragraphs(writer, 1), odd, *paragraphs(writer, 1)], style)


@family(
    "prose/sentence-ends-line",
    about="A sentence ends a full line, and the paragraph goes on: the page shows how a new one would start.",
    factors={"mark": ENDS[:5], "starts": ("spaced", "indented")},
)
def sentence_ends_line(choices: Choices, mark: str, starts: str) -> Scene:
    writer = Writer(choices)
    galley = Galley(choices, writer, draw_style(choices, starts=starts), "page")
    galley.end_short(lines=3)
    galley.break_line_at(f"{writer.take(f'end-{mark}')}|{writer.unhyphenated()} {writer.unhyphenated()}")
    galley.finish(2)
    return galley.scene()


@family(
    "prose/odd-line-end",
    about="A sentence goes on in the next line, although the words at the break look like an end or a start.",
    factors={"cut": ("abbreviation", "name", "figure-first", "quotation", "semicolon")},
    cases=8,
)
def odd_line_end(choices: Choices, cut: str) -> Scene:
    writer = Writer(choices)
    galley = Galley(choices, writer, draw_style(choices), "page")
    galley.break_line_at(f"{writer.take(f'cut-{cut}')} {writer.unhyphenated()}")
    galley.finish(2)
    return galley.scene()


@family(
    "prose/paragraph-ends",
    about="However a paragraph ends, an indent or a space shows that the next one is new.",
    factors={"mark": ENDS, "line": ("full", "short"), "starts": ("spaced", "indented")},
)
def paragraph_ends(choices: Choices, mark: str, line: str, starts: str) -> Scene:
    writer = Writer(choices)
    galley = Galley(choices, writer, draw_style(choices, starts=starts), "page")
    (galley.end_full if line == "full" else galley.end_short)(writer.take(f"end-{mark}"), lines=4)
    galley.finish(3)
    return galley.scene()


@family(
    "prose/paragraph-starts",
    about="A paragraph is new although it does not start with a plain capital.",
    factors={"first": ("figure", "quotation", "bracket", "accent", "lower-case")},
    cases=6,
)
def paragraph_starts(choices: Choices, first: str) -> Scene:
    writer = Writer(choices)
    odd = Paragraph(f"{writer.take(f'start-{first}')} {writer.sentences(2, 3)}")
    return one_column([*paragraphs(writer, 1, 3, 4), odd, *paragraphs(writer, 1)], draw_style(choices))


@family(
    "prose/headings",
    about="Headings among paragraphs: none is part of the text above or below it.",
    factors={"look": ("large", "bold", "italic", "numbered", "centred", "capitals", "question", "long", "stacked")},
    cases=11,
)
def headings(choices: Choices, look: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    font = {"bold": replace(style.font, bold=True), "italic": replace(style.font, italic=True)}.get(look)
    blocks: list[Block] = []
    for number in range(1, choices.number(2, 3) + 1):
        if look == "stacked":
            blocks.append(Heading(writer.take("titles"), replace(style.font, size=style.font.size + 6, bold=True)))
        title = writer.take(f"{look}-titles" if look in ("question", "long") else "titles")
        text = {"numbered": f"2.{number} {title}", "capitals": title.upper()}.get(look, title)
        blocks.append(Heading(text, font, Align.CENTRE if look == "centred" else Align.LEFT))
        blocks += paragraphs(writer, choices.number(1, 2), 2, 3)
    return one_column(blocks, style)


@family(
    "prose/leading",
    about="Lines set solid or double-spaced: a paragraph is told by the page's own line pitch.",
    factors={"pitch": ("solid", "one-and-a-half", "double"), "starts": ("spaced", "indented")},
)
def leading(choices: Choices, pitch: str, starts: str) -> Scene:
    factor = {"solid": 1.05, "one-and-a-half": 1.6, "double": 2.0}[pitch]
    style = replace(draw_style(choices, starts=starts), leading=factor, spacing=factor * (starts == "spaced"))
    return one_column(paragraphs(Writer(choices), 3, 3, 4), style)


@family(
    "prose/language",
    about="Accented Latin, Cyrillic and Greek prose, in any size.",
    factors={"language": LANGUAGES, "size": ("10pt", "6pt", "24pt"), "setting": SETTINGS},
)
def in_language(choices: Choices, language: str, size: str, setting: str) -> Scene:
    writer, style = Writer(choices, language), language_style(choices, language, setting, SIZES[size])
    blocks = [Heading(writer.take(f"{language}-titles")), *paragraphs(writer, choices.number(2, 3), 3, 6)]
    return one_column(blocks, hyphenating(style) if style.justify else style, scaled(choices.pick((A5, A6)), style))


@family(
    "prose/river",
    about="Wide word gaps fall at the same place in three or four lines running.",
    factors={"face": ("serif", "sans"), "rivers": ("one", "two")},
    cases=8,
)
def river(choices: Choices, face: str, rivers: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices, face, "justified")
    measure, count = A5.width - 2 * A5.margin, 2 if rivers == "one" else 3
    pending = " ".join(writer.unhyphenated() for _ in range(8)).split()
    opening = wrap(" ".join(pending), style.font, measure)[0].words
    del pending[: len(opening)]
    lines, tweaks = [opening], []
    for number in range(1, choices.number(3, 4) + 1):
        words, pins = _line_with_rivers(pending, style.font, measure, count)
        lines.append(words)
        tweaks.append(Tweak(number, pins=pins))
    text = "\n".join(" ".join(words) for words in [*lines, pending])
    return one_column([Paragraph(text, tweaks=tuple(tweaks))], style)


def _line_with_rivers(
    pending: list[str], font: Font, measure: float, parts: int
) -> tuple[list[str], tuple[tuple[int, float], ...]]:
    """Takes words for one line, pinning the first word of each equal part where the gaps allow it."""
    words: list[str] = []
    pins: list[tuple[int, float]] = []
    left = 0.0
    least, most = LOOSE_GAPS[0] * font.size, LOOSE_GAPS[1] * font.size
    for part in range(1, parts + 1):
        bank = measure * part / parts
        start = pins[-1][0] if pins else 0
        while _ink([*words[start:], pending[0]], font) + least * (len(words) - start + 1) <= bank - left:
            words.append(pending.pop(0))
        gaps = len(words) - start - (part == parts)
        if gaps and (bank - left - _ink(words[start:], font)) / gaps <= most:
            pins.append((len(words), bank) if part < parts else (len(words) - 1, bank - _ink(words[-1:], font)))
            left = bank
    return words, tuple(pins)


def _ink(words: list[str], font: Font) -> float:
    return sum(text_width(word, font) for word in words)


@family(
    "prose/beside-table",
    about="A paragraph shares its baselines with a real table beside it.",
    factors={"side": ("left", "right"), "rules": ("none", "header", "grid")},
)
def beside_table(choices: Choices, side: str, rules: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    table = replace(small_table(choices, writer, style, 220, rules), row_gap=style.leading - 1.15)
    text = Paragraph(writer.sentences(5, 7))
    blocks = (text, ColumnBreak(), table) if side == "left" else (table, ColumnBreak(), text)
    return Scene((Section(blocks, (1.0, 1.0), gutter=36),), style, A4)
