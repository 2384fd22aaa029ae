"""What a hyphen at the end of a line means, and how it may be encoded."""

from math import ceil

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.encoding import Encoding, Hyphens, Spans
from gauntlet_generators.families import family
from gauntlet_generators.families.galley import Galley, split_off_last_sentence
from gauntlet_generators.families.looks import (
    A5,
    A6,
    SETTINGS,
    SIZES,
    draw_style,
    hyphenating,
    language_style,
    one_column,
    paragraphs,
)
from gauntlet_generators.families.tabular import draw_chart
from gauntlet_generators.fonts import text_width
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import SOFT_HYPHEN, Block, Caption, ColumnBreak, Items, Paragraph, Scene, Style

WORDS = (
    "artefact",
    "compound",
    "prefix",
    "range",
    "capital",
    "all-capitals",
    "dash",
    "suspended",
    "short-tail",
    "chain",
    "punctuated",
    "name",
)
ALPHABETS = {"accented": "french", "cyrillic": "russian", "greek": "greek"}
RECODED = (
    *(Encoding(hyphens=hyphens) for hyphens in Hyphens if hyphens is not Hyphens.ASCII),
    Encoding(lone_hyphens=True),
    Encoding(spans=Spans.WORD, lone_hyphens=True),
    Encoding(hidden_soft_hyphens=True),
)


@family(
    "hyphens/break",
    about="A line ends in a hyphen. The same word whole, a digit, a capital or a space shows what it means.",
    factors={"word": WORDS, "at": ("line", "column", "page")},
    cases=48,
)
def broken_word(choices: Choices, word: str, at: str) -> Scene:
    return _broken(choices, Writer(choices), draw_style(choices), word, at)


@family(
    "hyphens/far-seam",
    about="A word is broken at a later seam than the first, or with a footnote between its halves.",
    factors={"word": ("artefact", "compound", "range"), "at": ("third-column", "third-page", "footnote")},
)
def at_far_seam(choices: Choices, word: str, at: str) -> Scene:
    return _broken(choices, Writer(choices), draw_style(choices), word, at)


@family(
    "hyphens/size",
    about="A word is broken in very small or large type.",
    factors={"word": ("artefact", "compound"), "size": ("6pt", "24pt"), "at": ("line", "column")},
)
def at_size(choices: Choices, word: str, size: str, at: str) -> Scene:
    return _broken(choices, Writer(choices), draw_style(choices, size=SIZES[size]), word, at)


@family(
    "hyphens/alphabet",
    about="A word is broken next to a letter outside ASCII, and printed whole as well.",
    factors={"word": tuple(ALPHABETS), "at": ("line", "column", "page")},
    cases=12,
)
def in_alphabet(choices: Choices, word: str, at: str) -> Scene:
    language = ALPHABETS[word]
    return _broken(choices, Writer(choices, language), language_style(choices, language), word, at)


def _broken(choices: Choices, writer: Writer, style: Style, word: str, at: str) -> Scene:
    sentence = writer.take(f"hyphen-{word}")
    galley = Galley(choices, writer, style, {"line": "page", "footnote": "column"}.get(at, at), depth=8)
    if at == "line":
        galley.break_line_at(sentence)
    else:
        notes = galley.cite_notes(int(at == "footnote"))
        galley.cut_at(sentence)
        galley.add(*notes, ColumnBreak())
        galley.finish(0 if word == "short-tail" else 3)
    galley.finish(2)
    return galley.scene()


@family(
    "hyphens/short-block",
    about="The first line of a short paragraph, a list item or a caption ends in a hyphen.",
    factors={"block": ("paragraph", "list-item", "caption"), "word": ("artefact", "compound", "range", "capital")},
)
def in_short_block(choices: Choices, block: str, word: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices, starts="spaced")
    whole, sentence = split_off_last_sentence(writer.take(f"hyphen-{word}"))
    head, tail = f"{'Figure 1. ' * (block == 'caption')}{sentence}".split("|")
    text, hang = f"{head}\n{tail}", 1.5 * (block == "list-item")
    measure = text_width(head.replace(SOFT_HYPHEN, "-"), style.font) + (hang + 0.2) * style.font.size
    blocks: list[Block] = [Paragraph(f"{writer.sentences(1, 2)} {whole}")]
    if block == "list-item":
        blocks.append(Items((("•", writer.take()), ("•", text), ("•", writer.take())), hang))
    elif block == "caption":
        blocks += [draw_chart(choices, style, measure), Caption(text, style.font)]
    else:
        blocks.append(Paragraph(text))
    return one_column(blocks, style, replace(A5, width=ceil(measure) + 2 * A5.margin))


@family(
    "hyphens/ladder",
    about="A narrow column in which many lines end in a hyphen.",
    factors={"setting": SETTINGS},
    cases=6,
)
def ladder(choices: Choices, setting: str) -> Scene:
    style = hyphenating(draw_style(choices, setting=setting))
    return one_column(paragraphs(Writer(choices), 2, 5, 6), style, A6)


@family("hyphens/mid-line", about="Hyphens and dashes inside a line stay as they are, spaces included.")
def mid_line(choices: Choices) -> Scene:
    writer = Writer(choices)
    return one_column([_whole(writer, word) for word in ("suspended", "range", "dash", "chain")], draw_style(choices))


def _whole(writer: Writer, word: str) -> Paragraph:
    sentence = writer.take(f"hyphen-{word}").replace("|", " " if word == "dash" else "")
    return Paragraph(f"{sentence} {writer.take()}")


@family(
    "hyphens/encoded",
    about="The hyphen glyph is mapped to another code point, drawn alone, or joined by invisible soft hyphens.",
    factors={"at": ("line", "column")},
    encodings=RECODED,
)
def encoded(choices: Choices, at: str) -> Scene:
    writer = Writer(choices)
    galley = Galley(choices, writer, draw_style(choices), "column", depth=6)
    galley.add(_whole(writer, "part-number"))
    if at == "line":
        galley.break_line_at(writer.take("hyphen-artefact"))
        galley.add(ColumnBreak())
        galley.break_line_at(writer.take("hyphen-capital"))
    else:
        galley.cut_at(writer.take("hyphen-artefact"))
        galley.add(ColumnBreak())
        galley.finish(3)
    return galley.scene()
