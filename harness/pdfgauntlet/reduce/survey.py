"""The printed lines of a PDF, in the blocks and rows that the reference finds.

Boxes are those of the page as it is read: a page whose text runs sideways is turned until it is upright.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from gauntlet_contract.chains import lead_into
from gauntlet_contract.document import Block, Box, Cell, Join, Kind
from gauntlet_reference.extraction import extract
from gauntlet_reference.layout.bands import body_size, words_to_bands
from gauntlet_reference.reading.characters import RIGHT_TO_LEFT
from gauntlet_reference.reading.content import Font, PageContent, Word
from gauntlet_reference.reading.geometry import IDENTITY, Matrix, transformed, turning
from gauntlet_reference.reading.pdf import open_pdf
from gauntlet_reference.tables.regions import area, grown, united
from pdfgauntlet.reduce.boxes import holds

BAND = 0.6  # font sizes: a raised or lowered word still belongs to its line
NEARBY_PAGES = 2  # on each side of a place: enough for the reference to tell running headers from text
READ_AHEAD = 5  # pages; each reading opens the file anew
SEAM_LETTERS = 12  # on each side of a line break: enough to find that break in its paragraph
_NO_FONT = Font("", "", bold=False, italic=False, monospaced=False)


class Line(Struct, eq=False, dict=True):
    """The words on one baseline of one block or table cell."""

    page: int
    words: list[Word]
    to_display: Matrix = IDENTITY
    is_upright: bool = True  # if not, all that is known of its words' places is the line's box

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def box(self) -> Box:
        return united(map(word_box, self.words))

    @cached_property
    def size(self) -> float:
        return body_size(self.words)

    @cached_property
    def baseline(self) -> float:
        return max(self.words, key=lambda word: word.size).baseline


Row = list[Line]
"""What is kept or removed as one: a line of text, or all lines of a table's row."""


class Region(Struct, eq=False):
    """A block of the reference, and its rows from the top."""

    block: Block
    rows: list[Row]

    @property
    def lines(self) -> list[Line]:
        return [line for row in self.rows for line in row]


class Survey:
    """Reads a page when it is first asked for."""

    def __init__(self, pdf: bytes) -> None:
        self.data = pdf
        self._pdf = open_pdf(pdf)
        self._blocks: dict[int, list[Block]] = {}
        self._contents: dict[int, PageContent] = {}
        self._regions: dict[int, list[Region]] = {}
        self._homes: dict[Line, Region] = {}

    def read(self, pages: Iterable[int]) -> None:
        """Paragraphs are linked only between pages that are read together."""
        if unread := [page for page in pages if page not in self._blocks and 1 <= page <= self._pdf.page_count]:
            try:
                self._blocks |= {page.number: page.blocks for page in extract(self.data, pages=unread).pages}
            except Exception:  # the crash that is being reduced may be the reference's own; its words make lines still
                self._blocks |= {page: [] for page in unread}

    def blocks(self, page: int) -> list[Block]:
        if page not in self._blocks and page >= 1:
            self.read(range(page, page + READ_AHEAD))
        return self._blocks.get(page, [])

    def content(self, page: int) -> PageContent:
        if page not in self._contents:
            self._contents[page] = self._pdf.read_page(page, spans=True)
        return self._contents[page]

    def displayed_size(self, page: int) -> tuple[float, float]:
        return _displayed_size(self.content(page))

    def regions(self, page: int) -> list[Region]:
        """In reading order."""
        if page not in self._regions:
            is_there = 1 <= page <= self._pdf.page_count
            self._regions[page] = list(_regions(self.blocks(page), self.content(page))) if is_there else []
            self._homes |= {line: region for region in self._regions[page] for line in region.lines}
        return self._regions[page]

    def lines(self, *pages: int) -> list[Line]:
        return [line for page in pages for region in self.regions(page) for line in region.lines]

    def region(self, line: Line) -> Region:
        return self._homes[line]

    def continuation(self, line: Line) -> Line | None:
        """The next line of its paragraph or table, as the reference reads it."""
        region = self.region(line)
        if line is not region.lines[-1]:
            return region.lines[region.lines.index(line) + 1]
        later = (other for page in (line.page, line.page + 1) for other in self.regions(page))
        return next((other.lines[0] for other in later if other.block.id == region.block.next), None)

    def join(self, before: Line, after: Line) -> Join | None:
        """How the reference joins two lines; None if it keeps them apart."""
        first, second = self.region(before), self.region(after)
        if after is not self.continuation(before):
            return None
        if first is not second:
            return second.block.join
        ending, opening = before.text[-SEAM_LETTERS:], after.text[:SEAM_LETTERS]
        ending = ending.replace("\u2010", "-").replace("\u00ad", "-")
        return next((join for join in Join if lead_into(ending, join) + opening in first.block.text), None)


def word_box(word: Word) -> Box:
    return word.x0, word.top, word.x1, word.bottom


def lines_to_bands(lines: Iterable[Line]) -> list[Row]:
    """Lines that stand level with each other, from the top."""
    bands: list[Row] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if not bands or line.baseline - bands[-1][0].baseline > BAND * line.size:
            bands.append([])
        bands[-1].append(line)
    return [sorted(band, key=lambda line: line.box) for band in bands]


def _regions(blocks: Sequence[Block], content: PageContent) -> Iterator[Region]:
    to_display = turning(-content.turn, content.width, content.height)
    to_upright = turning(content.turn, *_displayed_size(content))
    boxes = {index: transformed(block.box, to_upright) for index, block in enumerate(blocks) if block.box}

    def lines_of(words: list[Word]) -> list[Line]:
        bands = words_to_bands(words, BAND * body_size(words))
        return [Line(content.number, _in_reading_order(band), to_display) for band in bands]

    owned = _share_out(content.words, boxes)
    for index, block in enumerate(blocks):
        if block.cells and owned[index]:
            cells = sorted(block.cells, key=lambda cell: (cell.row, cell.column))
            filled = _share_out(owned[index], _cell_boxes(cells, to_upright))
            rows: defaultdict[int, Row] = defaultdict(list)
            for place, cell in enumerate(cells):
                rows[cell.row] += lines_of(filled[place])
            yield Region(block, [row for row in (*rows.values(), lines_of(filled[None])) if row])
        elif owned[index]:
            yield Region(block, [[line] for line in lines_of(owned[index])])
    turned = [Line(content.number, _turned_words(*line), to_display, is_upright=False) for line in content.turned]
    for line in (*lines_of(owned[None]), *turned):
        if line.words:
            yield Region(Block("", Kind.FIGURE_TEXT, line.text), [[line]])


def _displayed_size(content: PageContent) -> tuple[float, float]:
    return (content.height, content.width) if content.turn % 180 else (content.width, content.height)


def _cell_boxes(cells: Sequence[Cell], to_upright: Matrix) -> dict[int, Box]:
    return {place: transformed(cell.box, to_upright) for place, cell in enumerate(cells) if cell.box}


def _share_out(words: Iterable[Word], boxes: dict[int, Box]) -> defaultdict[int | None, list[Word]]:
    """Each word goes to the smallest box that holds its middle, or else to None."""
    smallest_first = [(key, grown(boxes[key], 0.5)) for key in sorted(boxes, key=lambda key: area(boxes[key]))]
    shares: defaultdict[int | None, list[Word]] = defaultdict(list)
    for word in words:
        x, y = (word.x0 + word.x1) / 2, (word.top + word.bottom) / 2
        shares[next((key for key, box in smallest_first if holds(box, x, y)), None)].append(word)
    return shares


def _in_reading_order(band: list[Word]) -> list[Word]:
    leftwards = sum(RIGHT_TO_LEFT.search(word.text) is not None for word in band)
    return band[::-1] if 2 * leftwards > len(band) else band


def _turned_words(text: str, box: Box) -> list[Word]:
    left, top, right, bottom = box
    height = max(bottom - top, 1.0)
    return [Word(word, left, right, top + 0.8 * height, height, _NO_FONT) for word in text.split()]
