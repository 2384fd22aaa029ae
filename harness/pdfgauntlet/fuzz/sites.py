"""Where in its scene a fault lies."""

from collections.abc import Iterator

from msgspec import Struct

from gauntlet_contract.document import Box
from gauntlet_generators.specimen import Place, Specimen, texts_of
from gauntlet_generators.truth import Truth
from pdfgauntlet.checks.model import Finding
from pdfgauntlet.fuzz.bench import Answer


class Site(Struct, frozen=True):
    """Empty for a fault with no place on the page, such as a crash or an invented word."""

    places: tuple[Place, ...]
    kinds: frozenset[type]  # of the blocks at those places
    page: int
    pages: int  # of the whole case


def site_of(answer: Answer, fault: str) -> Site:
    """That of the fault's first finding."""
    specimen, truth, finding = answer.specimen, answer.case.truth, answer.faults[fault].findings[0]
    places = sorted({_place_of(text, specimen) for text in _marked_texts(truth, finding)})
    kinds = frozenset(type(block) for place, block in specimen.blocks() if place in places)
    pages = max(page for passage in truth.passages for page in (passage.page, *(line.page for line in passage.lines)))
    return Site(tuple(places), kinds, finding.page or pages, pages)


def _marked_texts(truth: Truth, finding: Finding) -> Iterator[str]:
    """Each line that the finding marks, and the whole of each such table."""

    def is_marked(page: int, box: Box | None) -> bool:
        return page == finding.page and box is not None and any(_holds_middle(mark, box) for mark in finding.boxes)

    for passage in truth.passages:
        yield from (line.text for line in passage.lines if is_marked(line.page, line.box))
        if any(is_marked(passage.page, cell.box) for cell in passage.cells):
            yield " ".join(cell.text for cell in passage.cells)


def _holds_middle(mark: Box, box: Box) -> bool:
    """Whether the mark lies across the box's middle height, for some of its width."""
    left, top, right, bottom = box
    mark_left, mark_top, mark_right, mark_bottom = mark
    return mark_left < right and left < mark_right and mark_top <= (top + bottom) / 2 <= mark_bottom


def _place_of(text: str, specimen: Specimen) -> Place:
    """The block that holds the text; or, since a word may be hyphenated, the one with most of its words."""
    words = set(text.split())
    blocks = {place: " ".join(texts_of(block)).split() for place, block in specimen.blocks()}
    return max(blocks, key=lambda place: (text in " ".join(blocks[place]), len(words.intersection(blocks[place]))))
