"""Finding seams: the places where a column, a page or a float may have cut a block."""

from collections.abc import Iterator

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.linker import Seam
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.layout.lines import SMALLER
from gauntlet_reference.layout.paragraphs import is_same_size
from gauntlet_reference.layout.sentences import starts_lower

FLOAT_ROOM = 2.5  # font sizes of white in a column: a float may stand there
MOST_ASIDES = 60  # fragments between two halves of a paragraph; bounds the search

_FLOWING = (Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.HEADING)


def find_seams(layouts: list[PageLayout]) -> Iterator[Seam]:
    """Each fragment with those that it might continue. The caller links a seam before it asks for the next.

    Floats, captions, footnotes and furniture are passed over. A page that is missing or unreadable is not.
    """
    earlier: list[Fragment] = []
    expected = None
    for layout in layouts:
        if layout.number != expected:
            earlier.clear()
        expected = None if layout.problem else layout.number + 1
        for after in layout.fragments:
            if after.kind in _FLOWING:
                yield from _seams_into(after, earlier)
                earlier.append(after)


def _seams_into(after: Fragment, earlier: list[Fragment]) -> Iterator[Seam]:
    """With the nearest fragment that is not smaller print.

    A fragment that starts in mid-sentence also looks past text in another type, such as a sidebar or a pull quote,
    but only into another column: within one, that text is a formula or a listing, and belongs where it stands.
    """
    is_nearest = True
    for before in earlier[: -MOST_ASIDES - 1 : -1]:
        if before.kind is not Kind.HEADING and before.lines[-1].size < SMALLER * after.lines[0].size:
            continue
        has_room = after.box[1] - before.box[3] >= FLOAT_ROOM * after.lines[0].size
        if (before.page, before.column) != (after.page, after.column) or (is_nearest and has_room):
            yield Seam(before, after)
        if after.follows:
            earlier.clear()
        if after.follows or _is_same_type(before, after) or not starts_lower(after.lines[0].text):
            return
        is_nearest = False


def _is_same_type(before: Fragment, after: Fragment) -> bool:
    last, first = before.lines[-1], after.lines[0]
    return is_same_size(last, first) and (last.font.family, last.font.bold) == (first.font.family, first.font.bold)
