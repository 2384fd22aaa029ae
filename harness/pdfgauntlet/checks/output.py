"""An extractor's Document as one text, each part of which knows the block or cell that it came from."""

from array import array
from bisect import bisect_left, bisect_right
from operator import attrgetter

from msgspec import Struct

from gauntlet_contract.chains import chain_pieces, walk
from gauntlet_contract.document import Block, Cell, Document
from pdfgauntlet.checks.folding import SOLID, fold


class Piece(Struct, eq=False):
    """One fragment or one cell."""

    unit: int  # the same for all fragments of a chain; each cell has its own
    head: Block  # the chain's first block, or the table
    block: Block
    page: int
    cell: Cell | None


class Output:
    """Offsets count solid characters: those of `solid`, the text without spaces and dashes."""

    def __init__(self, document: Document) -> None:
        self._pieces: list[Piece] = []
        self._starts: list[int] = []
        self._borders: dict[int, str] = {}  # what to show where a block or cell starts, by its place in `_text`
        self._places = array("q")  # of each solid character, in `_text`
        pages = {block.id: page.number for page in document.pages for block in page.blocks}
        texts: list[str] = []
        length = 0

        def add(text: str, piece: Piece) -> None:
            nonlocal length
            if self._pieces and self._pieces[-1].unit != piece.unit:
                self._borders[length] = " |" if self._pieces[-1].block is piece.block else " ¶"
            self._pieces.append(piece)
            self._starts.append(len(self._places))
            texts.append(text := fold(text))
            for run in SOLID.finditer(text):
                self._places.extend(range(length + run.start(), length + run.end()))
            length += len(text)

        for chain in walk(document):
            head, unit = chain[0], len(self._pieces)
            for index, cell in enumerate(sorted(head.cells, key=lambda cell: (cell.row, cell.column))):
                add(f" {cell.text}", Piece(unit + index, head, head, pages[head.id], cell))
            if not head.cells:
                for block, text in zip(chain, chain_pieces(chain), strict=True):
                    lead = f" {head.marker} " if block is head else ""
                    add(lead + text, Piece(unit, head, block, pages[block.id], None))
        self._text = "".join(texts)
        self.solid = "".join(SOLID.findall(self._text))

    def piece(self, at: int) -> Piece:
        return self._pieces[bisect_right(self._starts, at) - 1]

    def same_unit(self, a: int, b: int) -> bool:
        return min(a, b) >= 0 and max(a, b) < len(self.solid) and self.piece(a).unit == self.piece(b).unit

    def unit_at(self, at: int) -> range:
        """The offsets of the whole paragraph or cell."""
        unit, unit_of = self.piece(at).unit, attrgetter("unit")
        first, after = (find(self._pieces, unit, key=unit_of) for find in (bisect_left, bisect_right))
        return range(self._starts[first], self._starts[after] if after < len(self._starts) else len(self.solid))

    def text(self, start: int, end: int) -> str:
        """The text from one solid character up to another, with the spaces and dashes inside it."""
        start, end = max(start, 0), min(end, len(self.solid))
        return self._text[self._places[start] : self._places[end - 1] + 1] if start < end else ""

    def excerpt(self, start: int, end: int) -> str:
        """As `text`, with a pilcrow between blocks and a bar between cells."""
        start, end = max(start, 0), min(end, len(self.solid))
        places = range(self._places[start], self._places[end - 1] + 1) if start < end else ()
        return "".join(self._borders.get(place, "") + self._text[place] for place in places)

    def between(self, end: int, start: int) -> str:
        """All that stands after the solid character `end - 1` and before the one at `start`."""
        first = self._places[end - 1] + 1 if end else 0
        return self._text[first : self._places[start] if start < len(self.solid) else None]
