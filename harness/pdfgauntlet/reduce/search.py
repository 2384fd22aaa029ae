"""Finding typed words on the pages. Only letters and digits count, whatever their case and accents."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from difflib import get_close_matches
from functools import cache
from itertools import accumulate, pairwise

import pypdfium2
from msgspec import Struct

from gauntlet_contract.document import Block
from gauntlet_reference.reading.content import Word
from pdfgauntlet.progress import track
from pdfgauntlet.reduce.survey import BAND, NEARBY_PAGES, Line, Survey

MOST_LEAPS = 2  # to a line that is not the next: over a column break, or into a stray label and out of it
BROKEN_WORDS = 2  # of the typed words may be missing from a page's text, being cut in two by a column or page
CLOSE_ENOUGH = 0.6  # how alike a line must be to the typed words to be offered in their place
SCRAP = 4  # letters; a seam, or a cell out of order, breaks only three such scraps of the text
LIKELY = 0.7  # the share of its scraps that a page and the next must hold to be read first

Key = Callable[[str], str]
_NOT_COUNTED = re.compile(r"[\W_]+")


class Excerpt(Struct, frozen=True):
    """Consecutive words of a line."""

    line: Line
    start: int = 0
    stop: int | None = None

    @property
    def words(self) -> list[Word]:
        return self.line.words[self.start : self.stop]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class Break(Struct, frozen=True):
    """The end of a line within the typed words, and what was typed there: nothing, a space, a hyphen, a bar."""

    before: Line
    after: Line
    typed: str


class Match(Struct, frozen=True):
    """One place that reads as typed."""

    excerpts: tuple[Excerpt, ...]
    breaks: tuple[Break, ...]
    leaps: int
    cuts_words: bool  # it starts or ends inside a word

    @property
    def lines(self) -> list[Line]:
        return [excerpt.line for excerpt in self.excerpts]


def letters_and_digits(text: str) -> str:
    return _NOT_COUNTED.sub("", unicodedata.normalize("NFKD", text).casefold())


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, letters_and_digits(text)))


def find(survey: Survey, text: str, pages: Sequence[int]) -> list[Match]:
    """The best matches that start on these pages. Text typed without digits may skip a footnote's mark."""
    keys = [letters_and_digits] if any(map(str.isdigit, text)) else [letters_and_digits, _letters]
    survey.read({page + step for page in pages for step in range(-NEARBY_PAGES, NEARBY_PAGES + 1)})
    for key in keys:
        search = _Search(survey, text, key)
        if matches := [match for page in pages for match in search.on_page(page)]:
            best = min((match.leaps, match.cuts_words) for match in matches)
            return [match for match in matches if (match.leaps, match.cuts_words) == best]
    return []


def likely_pages(pdf: bytes, text: str, pages: Sequence[int]) -> list[int]:
    """Those on which PDFium, which reads many times faster, finds most of the text."""
    wanted = letters_and_digits(text)
    scraps = [wanted[start : start + SCRAP] for start in range(max(len(wanted) - SCRAP + 1, 1))]
    found: dict[int, set[str]] = {}
    with suppress(pypdfium2.PdfiumError), pypdfium2.PdfDocument(pdf) as document:
        for page in track(pages, len(pages), "Searching"):
            with closing(document[page - 1]) as opened:
                printed = letters_and_digits(opened.get_textpage().get_text_range())
            found[page] = {scrap for scrap in scraps if scrap in printed}
    least = max(len(set(scraps)) * LIKELY, 1)
    return [page for page, own in found.items() if len(own | found.get(page + 1, set())) >= least and own]


def closest_words(survey: Survey, text: str, pages: Sequence[int]) -> tuple[str, int] | None:
    """What a typing slip may have meant, and its page."""
    typed = text.casefold().split()
    places: dict[str, int] = {}
    for page in pages:
        words = " ".join(map(block_text, survey.blocks(page))).casefold().split()
        for index, word in enumerate(words):
            if word in typed:
                start = max(index - typed.index(word), 0)
                places.setdefault(" ".join(words[start : start + len(typed)]), page)
    close = get_close_matches(" ".join(typed), places, n=1, cutoff=CLOSE_ENOUGH)
    return (close[0], places[close[0]]) if close else None


def block_text(block: Block) -> str:
    return " ".join(filter(None, [block.marker, block.text, *(cell.text for cell in block.cells)]))


class _Search:
    def __init__(self, survey: Survey, text: str, key: Key) -> None:
        self.survey, self.key = survey, key
        self.wanted = key(text)
        self.typed_words = [key(word) for word in _NOT_COUNTED.split(unicodedata.normalize("NFC", text))]
        self.gaps = [""]  # what was typed before each character that counts
        for character in text:
            if counted := key(character):
                self.gaps += [""] * len(counted)
            elif not unicodedata.combining(character):
                self.gaps[-1] += character
        self.line_key = cache(lambda line: key(line.text))
        self.page_key = cache(lambda page: key(" ".join(map(block_text, survey.blocks(page)))))

    def on_page(self, page: int) -> Iterator[Match]:
        text = self.page_key(page) + self.page_key(page + 1)
        if not self.wanted or sum(word not in text for word in self.typed_words) > BROKEN_WORDS:
            return
        for line in self.survey.lines(page):
            key = self.line_key(line)
            for start in (index for index, character in enumerate(key) if character == self.wanted[0]):
                if self.wanted.startswith(key[start : start + len(self.wanted)]):
                    opens_word = start in self._word_starts(line)
                    for path, leaps in self._paths([line], len(key) - start, 0 if opens_word else MOST_LEAPS):
                        yield self._match(path, start, leaps if opens_word else 0)

    def _paths(self, first: list[Line], taken: int, leaps: int) -> Iterator[tuple[list[Line], int]]:
        """Each series of lines that spells the rest. A leap is tried only where no neighbour goes on."""
        pending = [(first, taken, leaps)]
        while pending:
            path, taken, leaps = pending.pop()
            if taken >= len(self.wanted):
                yield path, leaps
                continue
            rest, last = self.wanted[taken:], path[-1]
            lines = [line for line in self.survey.lines(last.page, last.page + 1) if self.line_key(line)]
            fitting = [line for line in lines if line not in path and rest.startswith(self.line_key(line)[: len(rest)])]
            near = [line for line in self._neighbours(last, lines) if line in fitting] if fitting else []
            if near or leaps < MOST_LEAPS:
                pending += [
                    ([*path, line], taken + len(self.line_key(line)), leaps + (not near)) for line in near or fitting
                ]

    def _neighbours(self, line: Line, lines: list[Line]) -> set[Line | None]:
        """The lines that an eye may go on to: the next of its paragraph, the next in order, the next to the right."""
        level = (other for other in lines if other.page == line.page and _is_right_of(other, line))
        following = lines[lines.index(line) + 1 :]
        return {self.survey.continuation(line), *following[:1], min(level, key=lambda other: other.box, default=None)}

    def _word_starts(self, line: Line) -> list[int]:
        return [0, *accumulate(len(self.key(word.text)) for word in line.words)]

    def _match(self, path: list[Line], start: int, leaps: int) -> Match:
        excerpts, ends, cuts_words, taken = [], [], False, 0
        for line in path:
            starts = self._word_starts(line)
            stop = min(start + len(self.wanted) - taken, starts[-1])
            inside = [index for index, (a, b) in enumerate(pairwise(starts)) if a < stop and b > start]
            excerpts.append(
                Excerpt(line, inside[0] if line is path[0] else 0, inside[-1] + 1 if line is path[-1] else None)
            )
            cuts_words |= start not in starts or stop not in starts
            taken, start = taken + stop - start, 0
            ends.append(taken)
        breaks = (Break(*lines, self.gaps[end]) for lines, end in zip(pairwise(path), ends, strict=False))
        return Match(tuple(excerpts), tuple(breaks), leaps, cuts_words)


def _is_right_of(other: Line, line: Line) -> bool:
    return abs(other.baseline - line.baseline) < BAND * line.size and other.words[0].x0 > line.words[-1].x0
