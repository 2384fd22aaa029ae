"""Text written to fit: so that a line is full, or short, just where a family wants to cut it."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.families.looks import A4, A5, draw_gutter, scaled
from gauntlet_generators.fonts import space_width, text_width
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import SOFT_HYPHEN, Block, ColumnBreak, Footnote, Paragraph, Scene, Section, Style
from gauntlet_generators.typesetting.composing import Composer
from gauntlet_generators.typesetting.pages import column_widths
from gauntlet_generators.typesetting.slabs import Slab
from gauntlet_generators.typesetting.wrapping import Wrapped, wrap

PLACES = {  # the widths of a page's columns, and how many columns are full before the one that ends at the seam
    "column": ((1.0, 1.0), 0),
    "page": ((1.0,), 0),
    "third-column": ((1.0, 1.0, 1.0), 1),
    "columns-to-page": ((1.0, 1.0), 1),
    "third-page": ((1.0,), 1),
    "narrower-column": ((2.2, 1.0), 0),
    "wider-column": ((1.0, 2.2), 0),
}
NOTE_MARKS = "¹²³"
FULL = 0.08  # the most of its column that a full line leaves empty
SHORT = (0.35, 0.8)  # what a short one does


class Galley:
    """Builds a scene column by column. Its style must not hyphenate by itself."""

    def __init__(self, choices: Choices, writer: Writer, style: Style, at: str, depth: int = 0) -> None:
        self._choices, self._writer, self._style = choices, writer, style
        columns, earlier = PLACES[at]
        self.frame = scaled(A5 if len(columns) == 1 else A4, style)
        self._section = Section((), columns, draw_gutter(choices, style))
        self._widths = column_widths(self._section, self.frame)
        self._breaks = 0
        self.depth = depth or choices.number(7, 11) + 3 * ("page" in at)
        self.blocks: list[Block] = []
        self._carried = ""  # what is written next: the rest of a sentence that was cut, or a chosen one
        self._continues = False
        for _ in range(earlier):
            self.cut_anywhere()
            self.add(ColumnBreak())

    @property
    def width(self) -> float:
        """Of the column that is being filled."""
        return self._widths[self._breaks % len(self._widths)]

    def add(self, *blocks: Block) -> None:
        self.blocks += blocks
        self._breaks += blocks.count(ColumnBreak())

    def scene(self) -> Scene:
        """The pages end where the text does, if anything belongs at their foot."""
        has_foot = self.frame.page_numbers != "none" or any(isinstance(block, Footnote) for block in self.blocks)
        frame = replace(self.frame, trim=has_foot or self._breaks >= len(self._widths))
        return Scene((replace(self._section, blocks=tuple(self.blocks)),), self._style, frame)

    def lines_left(self) -> int:
        """Until the column is as deep as the others."""
        start = max((index + 1 for index, block in enumerate(self.blocks) if block == ColumnBreak()), default=0)
        blocks = (replace(b, continues=False) if isinstance(b, Paragraph) else b for b in self.blocks[start:])
        slabs = Composer(self._style).compose(replace(self._section, blocks=tuple(blocks)), self.frame)
        used = sum(slab.height + max(slab.after, below.before) for slab, below in pairwise([*slabs, Slab(0.0)]))
        return round(self.depth - used / (self._style.leading * self._style.font.size))

    def go_on_with(self, sentence: str) -> None:
        """Write this sentence next."""
        self._carried = f"{self._carried} {sentence}".lstrip()

    def cite_notes(self, count: int) -> list[Block]:
        """Write sentences with footnote marks next. The notes are to be added in the same column."""
        for mark in NOTE_MARKS[:count]:
            self.go_on_with(self._writer.unhyphenated() + mark)
        return [Footnote(str(number + 1), self._writer.take("notes"), ruled=not number) for number in range(count)]

    def cut_anywhere(self, lines: int = 0) -> None:
        """Fill the column, and stop in mid-sentence before a lower-case word if the text has one."""
        lines = lines or self.depth
        wrapped = self._wrap(self._write(lines + 3))
        ends = (n for n in (lines, lines + 1, lines - 1, lines + 2) if wrapped[n].words[0][0].islower())
        end = next(ends, lines)
        head, rest = (" ".join(word for line in part for word in line.words) for part in (wrapped[:end], wrapped[end:]))
        self._emit(head, carried=rest)

    def cut_at(self, sentence: str, lines: int = 0) -> None:
        """Fill the column, ending on a full line at the sentence's "|"."""
        head, tail = sentence.split("|")
        self._emit(self._fit(lines or self.depth, head, (0.0, self._snug(tail))), carried=tail)

    def break_line_at(self, sentence: str) -> None:
        """The same at the end of a line within the column."""
        head, tail = sentence.split("|")
        text = self._fit(self._choices.number(4, 6), head, (0.0, self._snug(tail)))
        self._emit(f"{text}\n{tail}")

    def end_full(self, ending: str, lines: int = 0) -> None:
        """End the paragraph with these words, on a full line."""
        self._emit(self._fit(lines or self.depth, ending, (0.0, FULL)))

    def end_short(self, ending: str = "", lines: int = 0) -> None:
        self._emit(self._fit(lines or self.depth, ending, SHORT))

    def end_after(self, lines: int) -> None:
        """End the paragraph on exactly this line."""
        text, unused = self._write(lines - 2), self._writer.fillers()
        wrapped = self._wrap(text)
        fitting = (f for f in self._fillers(unused) if len(wrapped) - 1 + len(self._rewrap(wrapped, *f)) == lines)
        self._emit(" ".join([text, *_used_up(next(fitting, ()), unused)]))

    def finish(self, lines: int) -> None:
        """End the paragraph after about this many lines; with 0, at the end of the sentence that was cut."""
        self._emit(self._write(lines))

    def _snug(self, tail: str) -> float:
        font = self._style.font
        first = tail.split()[0].replace(SOFT_HYPHEN, "")
        slack = 0.0 if first[0].isupper() else font.size / 2  # a capital that would have fitted may start a paragraph
        return min(FULL, (space_width(font) + text_width(first, font) + slack) / self.width)

    def _emit(self, text: str, carried: str = "") -> None:
        indent = self._indent()
        self.blocks.append(Paragraph(text, continues=self._continues, indent=indent))
        self._carried, self._continues = carried, bool(carried)

    def _indent(self) -> float:
        started = any(isinstance(block, Paragraph) for block in self.blocks)
        return self._style.indent if started and not self._continues else 0.0

    def _wrap(self, text: str) -> list[Wrapped]:
        return wrap(text, self._style.font, self.width, self._indent() * self._style.font.size)

    def _write(self, lines: int) -> str:
        text = self._carried or self._writer.unhyphenated()
        wrapped = self._wrap(text)
        while len(wrapped) < lines:  # only the last line is set again
            sentence = self._writer.unhyphenated()
            wrapped[-1:] = self._rewrap(wrapped, sentence)
            text += " " + sentence
        return text

    def _rewrap(self, wrapped: list[Wrapped], *more: str) -> list[Wrapped]:
        """What the last line becomes with more text after it."""
        font = self._style.font
        indent = self._indent() * font.size if len(wrapped) == 1 else 0.0
        return wrap(" ".join([*wrapped[-1].words, *more]), font, self.width, indent)

    def _fit(self, lines: int, ending: str, room: tuple[float, float]) -> str:
        """Try one sentence after another before the ending's last, until the last line leaves the wanted room."""
        taken = int(text_width(ending.replace(SOFT_HYPHEN, ""), self._style.font) / self.width + 1)
        earlier, ending = split_off_last_sentence(ending)
        text = f"{self._write(lines - 1 - taken)} {earlier}".rstrip()
        wrapped, unused = self._wrap(text), self._writer.fillers()
        best: tuple[str, ...] = ()
        least_miss = 1.0
        for filler in self._fillers(unused):
            left = 1 - self._rewrap(wrapped, *filler, ending)[-1].width / self.width
            if (miss := max(room[0] - left, left - room[1])) < least_miss:
                best, least_miss = filler, miss
            if miss <= 0:
                break
        return " ".join(filter(None, [text, *_used_up(best, unused), ending]))

    def _fillers(self, unused: list[str]) -> Iterator[tuple[str, ...]]:
        """No sentence, then single ones, then runs of two and of three."""
        first = self._choices.number(0, len(unused) - 1)
        turned = unused[first:] + unused[:first]
        yield ()
        for count in (1, 2, 3):
            yield from (tuple(turned[start : start + count]) for start in range(len(turned)))


def _used_up(sentences: tuple[str, ...], unused: list[str]) -> tuple[str, ...]:
    for sentence in sentences:
        unused.remove(sentence)
    return sentences


def split_off_last_sentence(text: str) -> tuple[str, str]:
    """A word that is broken later may be shown whole in a sentence before."""
    earlier, _, last = text.partition(". ")
    return (earlier + ".", last) if last[:1].isupper() and "." not in earlier else ("", text)
