"""Running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import inf

from gauntlet_contract.document import Kind
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.layout.markers import CAPTION
from gauntlet_reference.layout.sentences import has_stop

SET_OFF = 0.5  # body sizes of white between furniture and the body
MARGIN_DEPTH = 3.5  # body sizes: the height of a header or footer of up to three lines
OUTER_SHARE = 0.3  # of the page's height: the widest margin, as when a book's page is printed on A4
LARGEST = 1.25  # body sizes: larger type is a title, even if every page has it
SAME_PLACE = 0.5  # body sizes by which furniture may move from page to page
FOLIO_GAP = 5.0  # font sizes between a page number and its header: more than the tab after a section's number

_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:(?i:page|seite|página|pagina|p\.|стр\.|страница) ?)?"
    r"(?:(?:[A-Z]{1,2}-)?\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?: ?(?:/|of|von|sur|de|di|из) ?\d{1,4})?[-–—)\] ]*"
)
_NUMBER = re.compile(r"\d{1,4}")
_HEAD, _FOOT = 1, -1  # the direction from that edge of the page towards its middle


def mark_furniture(layouts: list[PageLayout], body: float) -> None:
    """Furniture stands apart at the head or foot of a page, and is a page number, recurs, or is level with such."""
    for inwards in (_HEAD, _FOOT):
        margins, reaches = zip(*(_margin(layout, inwards, body) for layout in layouts), strict=True)
        outer = [fragment for margin in margins for fragment in margin]
        found = [*_page_numbers(margins), *_recurring(outer, body)]
        places = {round(fragment.box[1] / body / SAME_PLACE) for fragment in found}
        reach = min(reaches)
        for fragment in outer:
            is_level = round(fragment.box[1] / body / SAME_PLACE) in places and _depths(fragment, inwards)[1] < reach
            if is_level and not _reads_as_text(fragment):
                found.append(fragment)
        for fragment in found:
            fragment.kind = Kind.FURNITURE


def _depths(fragment: Fragment, inwards: int) -> list[float]:
    """Of its outer and its inner edge."""
    return sorted([inwards * fragment.box[1], inwards * fragment.box[3]])


def _margin(layout: PageLayout, inwards: int, body: float) -> tuple[list[Fragment], float]:
    """The outermost text, as far in as the last white space that sets it off; and how deep the rest starts."""
    upright = [fragment for fragment in layout.fragments if fragment.lines or fragment.cells]
    if not upright:
        return [], inf
    upright.sort(key=lambda fragment: _depths(fragment, inwards))
    depths = [_depths(fragment, inwards) for fragment in upright]
    count, (edge, reach) = 0, depths[0]
    for index, (outer, inner) in enumerate(depths):
        if reach - edge > MARGIN_DEPTH * body:
            break
        if outer - reach >= SET_OFF * body:
            count = index
        reach = max(reach, inner)
    return [each for each in upright[:count] if _may_be_furniture(each, layout.height, body)], depths[count][0]


def _may_be_furniture(fragment: Fragment, height: float, body: float) -> bool:
    is_outside = min(fragment.box[1], height - fragment.box[3]) < OUTER_SHARE * height
    is_text = fragment.kind is Kind.PARAGRAPH and not CAPTION.match(_text(fragment))
    return is_outside and is_text and fragment.size <= LARGEST * body


def _page_numbers(margins: tuple[list[Fragment], ...]) -> Iterator[Fragment]:
    """Several in one margin are a row of ticks or figures."""
    for margin in margins:
        numbers = [fragment for fragment in margin if _PAGE_NUMBER.fullmatch(_text(fragment))]
        if len(numbers) == 1:
            yield from numbers


def _recurring(outer: list[Fragment], body: float) -> Iterator[Fragment]:
    alike = defaultdict(list)
    for fragment in sorted(outer, key=lambda fragment: fragment.box[1]):
        for pattern in _patterns(fragment):
            alike[pattern].append(fragment)
    for fragments in alike.values():
        for one, other in pairwise(fragments):
            if one.page != other.page and other.box[1] - one.box[1] <= SAME_PLACE * body:
                yield from (one, other)


def _patterns(fragment: Fragment) -> Iterator[tuple[str, int | None]]:
    """Its text as it is, and with each number counted from the page's own.

    The words may change with the chapter, if a page number stands far off at one end.
    """
    text, line = _text(fragment), fragment.lines[0]
    is_heading = line.font.bold and len(text.split()) == 2  # such as `Exercise 3`
    yield text, None
    for number in _NUMBER.finditer(text):
        before, after, offset = text[: number.start()], text[number.end() :], int(number[0]) - fragment.page
        is_far_off = (not before and line.lead_gap >= FOLIO_GAP) or (not after and line.tail_gap >= FOLIO_GAP)
        if is_far_off:
            yield "", offset
        elif not is_heading and not _reads_as_text(fragment):
            yield (before + after).strip(), offset


def _reads_as_text(fragment: Fragment) -> bool:
    """A footnote, or the end of a paragraph."""
    return has_stop(_text(fragment)) and (len(fragment.lines) > 1 or bool(fragment.lines[0].marker))


def _text(fragment: Fragment) -> str:
    return " ".join(line.text for line in fragment.lines)
