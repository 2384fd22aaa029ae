"""Ways to make one block smaller while a reader can still tell what it is. Each yields the smallest results first."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from gauntlet_generators.scene import (
    SAME_AS_ABOVE,
    SAME_AS_LEFT,
    SOFT_HYPHEN,
    Block,
    Caption,
    Chart,
    Contents,
    Debris,
    Footnote,
    Heading,
    Items,
    Paragraph,
    Table,
)
from gauntlet_generators.specimen import spliced

T = TypeVar("T")

FEWEST_WORDS = 8  # a shorter paragraph could be a label or a cell
FEWEST_PART_WORDS = 4  # in an item, a note, or one part of a cut paragraph
FEWEST_CELLS = 9  # three rows of three or five of two are plainly a table, ruled or not
FEWEST_ENTRIES = 2  # of a list; and one more of ticks, labels and contents entries
LONGEST_SENTENCE = 20  # words
EVERY_LENGTH_UP_TO = 60  # words: a fault may depend on an exact length, so each short one is tried

_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}[.?!]) (?=[^\W\da-zà-ÿа-яα-ω])")
_FINAL_STOP = re.compile(r"[.?!]$")


def deletions(items: Sequence[T], fewest: int) -> Iterator[tuple[T, ...]]:
    """The items without a stretch of them, the longest stretches first."""
    length = len(items) - fewest
    while length > 0:
        for start in reversed([*range(0, len(items) - length, length), len(items) - length]):
            yield spliced(items, start, start + length)
        length = 0 if length == 1 else (length + 1) // 2


def smaller_blocks(block: Block, *, is_cut: bool) -> Iterator[Block]:
    """`is_cut` says that a later paragraph continues this one."""
    match block:
        case Paragraph():
            yield from _paragraphs(block, is_cut)
        case Caption() | Footnote():
            yield from (replace(block, text=text) for text in _beginnings(block.text, FEWEST_PART_WORDS))
        case Heading():
            yield from (replace(block, text=text) for text in _beginnings(block.text, 1))
        case Items():
            yield from _lists(block)
        case Contents():
            yield from (replace(block, entries=entries) for entries in deletions(block.entries, FEWEST_ENTRIES + 1))
        case Debris():
            yield from (replace(block, lines=lines) for lines in deletions(block.lines, 1))
        case Chart():
            yield from _charts(block)
        case Table():
            yield from fewer_rows(block)
            yield from fewer_columns(block)
            yield from _shorter_cells(block)


def _paragraphs(paragraph: Paragraph, is_cut: bool) -> Iterator[Paragraph]:
    """Whole sentences go first, then words from the ends. What stands at a seam stays."""
    text, fewest = paragraph.text, FEWEST_PART_WORDS if is_cut or paragraph.continues else FEWEST_WORDS
    if "\n" in text:
        yield replace(paragraph, text=reflowed(text), tweaks=())
    sentences = sentences_of(text)
    first, end = int(paragraph.continues), len(sentences) - is_cut
    for kept in deletions(sentences[first:end], 0):
        if len((shorter := " ".join(spliced(sentences, first, end, kept))).split()) >= fewest:
            yield _with_text(paragraph, shorter)
    if not is_cut:
        yield from (_with_text(paragraph, shorter) for shorter in _beginnings(text, fewest))
    if not paragraph.continues:
        yield from (_with_text(paragraph, shorter) for shorter in _endings(text, fewest))


def _with_text(paragraph: Paragraph, text: str) -> Paragraph:
    lines = text.count("\n") + 1 if "\n" in paragraph.text else len(text)
    return replace(paragraph, text=text, tweaks=tuple(tweak for tweak in paragraph.tweaks if tweak.line < lines))


def reflowed(text: str) -> str:
    return re.sub(rf"(?<=\w[-{SOFT_HYPHEN}])\n", "", text).replace("\n", " ")


def is_one_sentence(text: str) -> bool:
    return not _SENTENCE_END.search(text) and len(text.split()) <= LONGEST_SENTENCE


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def restored(text: str, sources: Sequence[str], *, start: bool, end: bool) -> str:
    """The text with its first or last sentence, which were cut down, whole again as they stand in `sources`."""
    sentences = sentences_of(text)
    for index in [0] * start + [-1] * end:
        part = sentences[index].replace(SOFT_HYPHEN, "")
        inner = part[1:].rstrip(".?!")
        if part not in sources:
            sentences[index] = next((whole for whole in sources if inner and inner in whole), sentences[index])
    return " ".join(sentences)


def closed(text: str) -> str:
    """The first part of a cut paragraph as a whole one."""
    return re.sub(rf"(\s+\S*[-{SOFT_HYPHEN}])?[\s,;:.?!–—]*$", ".", text, count=1)


def opened(text: str) -> str:
    """The last part of a cut paragraph as a whole one. Its first word goes, as it may be half of one."""
    rest = re.sub(r"^\S+(\s+[\W\d]\S*)*\s+", "", text)
    return rest[0].upper() + rest[1:]


def _beginnings(text: str, fewest: int) -> Iterator[str]:
    """Each ends as the whole text does."""
    words, stop = text.split(" "), "".join(_FINAL_STOP.findall(text))
    for length in _lengths(fewest, len(words)):
        yield " ".join(words[:length]).rstrip(",;:.?!–— ") + stop


def _endings(text: str, fewest: int) -> Iterator[str]:
    """Each starts with a capital, if the whole text does."""
    words = text.split(" ")
    for length in _lengths(fewest, len(words)):
        if (ending := " ".join(words[-length:]))[:1].isalpha():
            yield ending[0].upper() + ending[1:] if text[0].isupper() else ending


def _lengths(fewest: int, whole: int) -> Iterator[int]:
    length = fewest
    while length < whole:
        yield length
        length += 1 if length < EVERY_LENGTH_UP_TO else max(1, (whole - length) // 3)


def fewer_items(block: Items) -> Iterator[Items]:
    """The numbering keeps no gap."""
    markers, texts = zip(*block.items, strict=True)
    kept = deletions(texts, FEWEST_ENTRIES)
    return (replace(block, items=tuple(zip(markers, rest, strict=False))) for rest in kept)


def _lists(block: Items) -> Iterator[Items]:
    yield from fewer_items(block)
    markers, texts = zip(*block.items, strict=True)
    briefest = [next(_beginnings(text, FEWEST_PART_WORDS), text) for text in texts]
    yield replace(block, items=tuple(zip(markers, briefest, strict=True)))
    for i, (marker, text) in enumerate(block.items):
        for shorter in _beginnings(text, FEWEST_PART_WORDS):
            yield replace(block, items=spliced(block.items, i, i + 1, [(marker, shorter)]))


def _charts(chart: Chart) -> Iterator[Chart]:
    for count in range(FEWEST_ENTRIES + 1, len(chart.labels)):
        labels, values, value_labels = chart.labels[:count], chart.values[:count], chart.value_labels[:count]
        yield replace(chart, labels=labels, values=values, value_labels=value_labels)
    for count in range(FEWEST_ENTRIES + 1, len(chart.ticks)):
        yield replace(chart, ticks=chart.ticks[:count], right_ticks=chart.right_ticks[:count])


def fewer_rows(table: Table) -> Iterator[Table]:
    """The header stays."""
    header, body = table.rows[: table.header_rows], table.rows[table.header_rows :]
    fewest = max(2, -(-FEWEST_CELLS // len(table.rows[0])) - len(header))
    return (replace(table, rows=header + kept) for kept in deletions(body, fewest))


def fewer_columns(table: Table) -> Iterator[Table]:
    for kept in deletions(range(len(table.rows[0])), max(2, -(-FEWEST_CELLS // len(table.rows)))):
        yield replace(
            table,
            rows=tuple(_kept_cells(row, kept) for row in table.rows),
            aligns=tuple(table.aligns[column] for column in kept if column < len(table.aligns)),
            gaps=tuple(table.gaps[min(column, len(table.gaps) - 1)] for column in kept[:-1]),
        )


def _kept_cells(row: Sequence[str], kept: Sequence[int]) -> tuple[str, ...]:
    """A spanning cell's text moves to the first of its columns that stays."""
    owners = [max(c for c in range(column + 1) if not c or row[c] != SAME_AS_LEFT) for column in kept]
    return tuple(SAME_AS_LEFT if owner in owners[:i] else row[owner] for i, owner in enumerate(owners))


def _shorter_cells(table: Table) -> Iterator[Table]:
    """One word a cell: everywhere, in one column, or in one row."""
    rows, columns = range(len(table.rows)), range(len(table.rows[0]))
    areas = [(rows, columns), *((rows, range(c, c + 1)) for c in columns), *((range(r, r + 1), columns) for r in rows)]
    for down, across in areas:
        cells = (
            tuple(_one_word(cell) if r in down and c in across else cell for c, cell in enumerate(row))
            for r, row in enumerate(table.rows)
        )
        yield replace(table, rows=tuple(cells))


def _one_word(cell: str) -> str:
    return cell if cell in (SAME_AS_LEFT, SAME_AS_ABOVE) else max(cell.split(), key=len, default="")
