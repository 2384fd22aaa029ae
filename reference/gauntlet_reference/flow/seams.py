"""Finding seams: the places where a column, a page or a float may have cut a block."""

from collections.abc import Iterator

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.linker import Seam
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.layout.lines import SMALLER

FLOAT_ROOM = 3.0  # font sizes of white in a column: a picture may stand there
MOST_ASIDES = 40  # fragments of small print between two halves of a paragraph; bounds the search

_FLOWING = (Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.HEADING)


def find_seams(layouts: list[PageLayout]) -> Iterator[Seam]:
    """Each fragment with the one that it would continue, where something stands between them.

    Floats, captions, footnotes, furniture and smaller print are passed over. A page that is missing is not.
    """
    earlier: list[tuple[int, Fragment]] = []
    previous = None
    for layout in layouts:
        if previous is None or layout.number != previous.number + 1 or previous.problem:
            earlier = []
        previous = layout
        for index, after in enumerate(layout.fragments):
            if after.kind not in _FLOWING:
                continue
            for place, before in reversed(earlier[-MOST_ASIDES:]):
                if not _is_aside(before, after):
                    if index - place > 1 or _is_cut(before, after):
                        yield Seam(before, after)
                    if after.follows:
                        earlier.clear()
                    break
            earlier.append((index, after))


def _is_aside(fragment: Fragment, after: Fragment) -> bool:
    return fragment.kind is not Kind.HEADING and fragment.lines[-1].size < SMALLER * after.lines[0].size


def _is_cut(before: Fragment, after: Fragment) -> bool:
    if before.page != after.page or before.column != after.column:
        return True
    return after.box[1] - before.box[3] >= FLOAT_ROOM * after.lines[0].size
