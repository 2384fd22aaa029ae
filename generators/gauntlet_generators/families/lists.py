"""Lists and contents pages: each marker or page number stays with its entry."""

from string import ascii_lowercase

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.looks import (
    A4,
    A5,
    SIZES,
    draw_style,
    in_columns,
    language_style,
    one_column,
    paragraphs,
    scaled,
)
from gauntlet_generators.fonts import text_width
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import Contents, Heading, Items, Paragraph, Scene, Style

MARKERS = {
    "bullets": ("•",) * 25,
    "numbers": tuple(f"{n}." for n in range(1, 26)),
    "dashes": ("–",) * 12,
    "letters": tuple(f"({letter})" for letter in ascii_lowercase[:12]),
    "brackets": tuple(f"{n})" for n in range(1, 13)),
    "roman": ("i.", "ii.", "iii.", "iv.", "v.", "vi.", "vii.", "viii.", "ix.", "x.", "xi.", "xii."),
}


def draw_list(choices: Choices, writer: Writer, style: Style, marker: str, items: str, count: int) -> Items:
    """`items` are "phrases", "clauses" (in lower case), "sentences" or "wrapped"."""
    markers = MARKERS[marker][:count]
    pool = {"phrases": "items", "clauses": "clauses"}.get(items)
    texts = (writer.take(pool) if pool else writer.sentences(1 + (items == "wrapped")) for _ in markers)
    widest = max(text_width(marker, style.font) for marker in markers) / style.font.size
    return Items(
        tuple(zip(markers, texts, strict=True)),
        hang=round(widest + choices.pick((0.8, 1.4, 2.4)), 1),
        inset=choices.pick((0.0, 1.5)),
        spacing=choices.pick((0.0, 0.4)),
    )


@family(
    "lists/among-prose",
    about="A list with a hanging indent is no table, and its items stay apart.",
    factors={"marker": tuple(MARKERS), "items": ("phrases", "clauses", "sentences", "wrapped")},
)
def among_prose(choices: Choices, marker: str, items: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    lead_in = Paragraph(f"{writer.sentences(1, 2)} The main points are these:")
    listed = draw_list(choices, writer, style, marker, items, choices.number(4, 7 if items == "wrapped" else 12))
    return one_column([lead_in, listed, *paragraphs(writer, 1)], style)


@family(
    "lists/in-columns",
    about="A list runs on from one column into the next.",
    factors={"marker": ("bullets", "numbers"), "items": ("phrases", "wrapped")},
)
def across_columns(choices: Choices, marker: str, items: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    listed = draw_list(choices, writer, style, marker, items, choices.number(7, 10))
    return Scene((in_columns([*paragraphs(writer, 1, 3, 4), listed, *paragraphs(writer, 1, 3, 4)], 2, 24),), style, A4)


@family(
    "lists/item-cut",
    about="One long item runs on into the next column or page, under its hanging indent.",
    factors={"marker": ("bullets", "numbers"), "at": ("column", "page")},
)
def item_cut(choices: Choices, marker: str, at: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    texts = writer.take(), writer.sentences(13, 16), writer.take()
    blocks = [*paragraphs(writer, 1, 2, 2), Items(tuple(zip(MARKERS[marker], texts, strict=False)), hang=2.2)]
    if at == "column":
        return Scene((in_columns(blocks, 2, 24),), style, A4)
    return one_column(blocks, style, replace(A5, height=2 * A5.margin + round(11 * style.leading * style.font.size)))


@family(
    "lists/long",
    about="A list of up to 24 items, which runs over a page if its items wrap.",
    factors={"marker": ("bullets", "numbers"), "items": ("phrases", "wrapped")},
)
def long(choices: Choices, marker: str, items: str) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    listed = draw_list(choices, writer, style, marker, items, choices.number(16, 24))
    return one_column([*paragraphs(writer, 1), listed, *paragraphs(writer, 1)], style)


@family(
    "lists/language",
    about="A list in another alphabet, and in any size.",
    factors={"language": ("french", "russian", "greek"), "size": ("6pt", "14pt")},
)
def in_language(choices: Choices, language: str, size: str) -> Scene:
    writer, style = Writer(choices, language), language_style(choices, language, size=SIZES[size])
    listed = draw_list(choices, writer, style, choices.pick(tuple(MARKERS)), "sentences", choices.number(4, 7))
    return one_column([*paragraphs(writer, 1), listed, *paragraphs(writer, 1)], style, scaled(A5, style))


@family("lists/nested", about="Numbered items have bulleted items under them.")
def nested(choices: Choices) -> Scene:
    writer, style = Writer(choices), draw_style(choices)
    blocks = paragraphs(writer, 1)
    for marker in MARKERS["numbers"][: choices.number(2, 3)]:
        inner = tuple(("•", writer.take("items")) for _ in range(choices.number(2, 3)))
        blocks += [Items(((marker, writer.take()),), hang=2.2), Items(inner, hang=1.4, inset=2.2)]
    return one_column(blocks, style)


@family(
    "lists/contents",
    about="A contents page may be a table or not, but each page number stays with its title.",
    factors={"leaders": ("plain", "leaders"), "numbers": ("numbered", "unnumbered")},
    cases=8,
)
def contents(choices: Choices, leaders: str, numbers: str) -> Scene:
    writer = Writer(choices)
    entries, page = [], 0
    for index in range(choices.number(5, 14)):
        page += choices.number(1, 19)
        number = f"{index // 3 + 1}.{index % 3 + 1}" if numbers == "numbered" else ""
        entries.append((number, writer.take("titles"), str(page)))
    listed = Contents(tuple(entries), leaders == "leaders", choices.pick((1.7, 1.3)))
    return one_column([Heading("Contents"), listed], draw_style(choices), A5)
