"""The text layer of a PDF as the reference reads it: the printed lines that an output is held against."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from gauntlet_contract.document import Box, Join, Kind
from gauntlet_generators import truth
from gauntlet_reference.flow.spelling import Spelling
from gauntlet_reference.layout.fragments import Fragment, Line, PageLayout
from gauntlet_reference.pipeline import displayed
from gauntlet_reference.tables.regions import united
from pdfgauntlet.audit.language import is_prose, solid
from pdfgauntlet.audit.model import Place
from pdfgauntlet.checks.expected import Token

Spot = tuple[int, Box]  # a page, and a line or cell on it as it was read: upright

MARGIN_SHARE = 0.12  # of the page's height
FURNITURE_LINES = 2
SOUGHT_WORDS = (6, 3, 1)  # in a row; cells and moved text match only in short runs
MOST_MARKS = 12  # more are drawn as one: the search leaves out lines and cells that are not unique
MOST_SEARCHES = 40  # of each length for one text, which bounds the work on a long one


class Printed(NamedTuple):
    line: Line
    fragment: Fragment


class TextLayer:
    """`layouts` have been through the flow stage."""

    def __init__(self, layouts: list[PageLayout]) -> None:
        self._layouts = {layout.number: layout for layout in layouts}
        self._fragments = [fragment for layout in layouts for fragment in layout.fragments]
        self._printed = {(f.page, line.box): Printed(line, f) for f in self._fragments for line in f.lines}
        self.spelling = Spelling(self._fragments)

    def passages(self) -> list[truth.Passage]:
        """In reading order. These are the reference's opinions, so a suspect needs more than to differ from them."""
        following = {fragment.follows: fragment for fragment in self._fragments if fragment.follows}
        passages = []
        for head in self._fragments:
            if head.cells:
                cells = tuple(sorted(head.cells, key=lambda cell: (cell.row, cell.column)))
                passages.append(truth.Passage(Kind.TABLE, cells=cells, page=head.page))
            elif head.follows is None:
                chain = [head]
                while chain[-1] in following:
                    chain.append(following[chain[-1]])
                passages.append(truth.Passage(head.kind, tuple(_lines(chain))))
        return passages

    def printed(self, token: Token) -> Printed | None:
        """None for a word in a table, or one that runs another way."""
        return self._printed.get((token.page, token.box)) if token.box and token.cell is None else None

    def is_in_margin(self, fragment: Fragment) -> bool:
        """A line or two at the head or foot of the page: it may be furniture, even if no other page repeats it."""
        height = self._layouts[fragment.page].height
        is_outer = fragment.box[3] < MARGIN_SHARE * height or fragment.box[1] > (1 - MARGIN_SHARE) * height
        return is_outer and len(fragment.lines) <= FURNITURE_LINES and not is_prose(fragment.text)

    def places(self, tokens: Iterable[Token]) -> tuple[Place, ...]:
        return self._places((token.page, token.box) for token in tokens if token.box)

    def count(self, text: str) -> int:
        """How often the pages show this text, whatever its spaces and dashes."""
        return self._solid.count(solid(text))

    def locate(self, text: str) -> tuple[Place, ...]:
        """Where most of the text stands, going by those runs of its words that the pages show only once."""
        words = [word for word in map(solid, text.split()) if word]
        for length in SOUGHT_WORDS:
            starts = range(0, max(len(words) - length + 1, 1), max(length // 2, len(words) // MOST_SEARCHES, 1))
            runs = ("".join(words[start : start + length]) for start in (*starts, max(len(words) - length, 0)))
            spots = [spot for run in runs for spot in self._only_occurrence(run)]
            if places := self._places(spots):
                place = max(places, key=lambda place: len(place.boxes))
                return (Place(place.page, (united(place.boxes),)) if len(place.boxes) > MOST_MARKS else place,)
        return ()

    def _only_occurrence(self, run: str) -> list[Spot]:
        at = self._solid.find(run)
        if at < 0 or self._solid.find(run, at + 1) >= 0:
            return []
        first, last = (bisect_right(self._ends, offset) for offset in (at, at + len(run) - 1))
        return [spot for _, spot in self._texts[first : last + 1]]

    def _places(self, spots: Iterable[Spot]) -> tuple[Place, ...]:
        boxes: defaultdict[int, list[Box]] = defaultdict(list)
        for page, box in dict.fromkeys(spots):
            boxes[page].append(displayed(box, self._layouts[page]))
        return tuple(Place(page, tuple(boxes[page])) for page in sorted(boxes))

    @cached_property
    def _texts(self) -> list[tuple[str, Spot]]:
        texts = []
        for passage in self.passages():
            texts += [(solid(line.text), (line.page, line.box)) for line in passage.lines]
            texts += [(solid(cell.text), (passage.page, cell.box)) for cell in passage.cells if cell.box]
        return texts

    @cached_property
    def _solid(self) -> str:
        return "".join(text for text, _ in self._texts)

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(len(text) for text, _ in self._texts))


def _lines(chain: list[Fragment]) -> Iterator[truth.Line]:
    """Any join is allowed, so that the halves of a broken word are found however they were joined."""
    for fragment, after in pairwise([*chain, None]):
        assert fragment is not None
        if not fragment.lines:
            yield truth.Line(fragment.text, fragment.page, fragment.box)
        for line in fragment.lines:
            ends_at = truth.Break.COLUMN if after and line is fragment.lines[-1] else truth.Break.LINE
            joins = tuple(Join) if line.text.endswith("-") else (Join.SPACE,)
            yield truth.Line(line.text, fragment.page, line.box, ends_at=ends_at, joins=joins)
