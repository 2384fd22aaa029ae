"""Finding seams: the places where a column, a page or a float may have cut a block."""

from collections import deque
from collections.abc import Iterator

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.linker import Seam
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.layout.lines import SMALLER
from gauntlet_reference.layout.paragraphs import is_same_size, runs_on
from gauntlet_reference.layout.sentences import ends_sentence, starts_lower

FLOAT_ROOM = 2.5  # font sizes of white in a column: a picture may stand there
ADJOINING = 1.5  # font sizes of white within which a heading, a formula or a listing belongs to its neighbour
MOST_ASIDES = 60  # fragments between two halves of a paragraph; bounds the search

_FLOATS = (Kind.TABLE, Kind.FIGURE_TEXT, Kind.CAPTION)


def find_seams(layouts: list[PageLayout]) -> Iterator[Seam]:
    """Each fragment with those that it might continue. The caller links a seam before it asks for the next.

    Floats and furniture are passed over. A page that is missing or unreadable is not.
    """
    earlier: deque[Fragment] = deque(maxlen=MOST_ASIDES)
    continued: set[Fragment | None] = set()
    expected, follows_float = None, False
    for layout in layouts:
        if layout.number != expected:
            earlier.clear()
        expected = None if layout.problem else layout.number + 1
        for after in layout.fragments:
            if after.kind in _FLOATS:
                follows_float = True
            elif after.kind is not Kind.FURNITURE:
                for before in _candidates(after, earlier):
                    if not (after.follows or before in continued) and _is_cut(before, after, follows_float):
                        yield Seam(before, after)
                continued.add(after.follows)
                earlier.append(after)
                follows_float = False


def _candidates(after: Fragment, earlier: deque[Fragment]) -> Iterator[Fragment]:
    """The nearest fragment that is not a note or smaller print.

    A fragment that starts in mid-sentence also looks past a sidebar, a pull quote or a stray line, into another column.
    It does not if that adjoins one of the halves: a formula or a listing belongs where it stands.
    """
    following = None
    for before in reversed(earlier):
        if _is_other_size(before, after):
            continue
        if not following or (_is_open_elsewhere(before, after) and not _adjoins(before, following)):
            yield before
        if not starts_lower(after.lines[0].text) or _adjoins(before, after) or _is_same_text(before, after):
            return
        following = before


def _is_open_elsewhere(before: Fragment, after: Fragment) -> bool:
    """It stops in mid-sentence, in another column."""
    return not ends_sentence(before.lines[-1].text) and _white_between(before, after) is None


def _is_other_size(before: Fragment, after: Fragment) -> bool:
    """Notes and small print are passed over; and so is larger text, by a note that starts in mid-sentence."""
    if before.kind in (Kind.HEADING, Kind.CODE):
        return False
    last, first = before.lines[-1], after.lines[0]
    is_smaller = last.size < (1 if before.kind is Kind.FOOTNOTE else SMALLER) * first.size
    return is_smaller or (first.size < SMALLER * last.size and starts_lower(first.text))


def _is_cut(before: Fragment, after: Fragment, follows_float: bool) -> bool:
    """Within a column only a float cuts a block, and most stand between two. A picture leaves only white to go by."""
    last, white = before.lines[-1], _white_between(before, after)
    if white is None:
        return True
    return not ends_sentence(last.text) if follows_float else white >= FLOAT_ROOM and runs_on(last, after.lines[0])


def _adjoins(upper: Fragment, lower: Fragment) -> bool:
    white = _white_between(upper, lower)
    return white is not None and white < ADJOINING


def _white_between(upper: Fragment, lower: Fragment) -> float | None:
    """In font sizes, if the one stands above the other in its column."""
    in_line = upper.page == lower.page and upper.column[0] < lower.column[1] and lower.column[0] < upper.column[1]
    return (lower.box[1] - upper.box[3]) / lower.size if in_line and upper.box[1] < lower.box[1] else None


def _is_same_text(before: Fragment, after: Fragment) -> bool:
    last, first = before.lines[-1], after.lines[0]
    return len(before.lines) > 1 and is_same_size(last, first) and last.font.family == first.font.family
