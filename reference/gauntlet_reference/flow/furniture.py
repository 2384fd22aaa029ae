"""Running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from gauntlet_contract.document import Kind
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.layout.lines import SMALLER
from gauntlet_reference.layout.markers import CAPTION
from gauntlet_reference.layout.sentences import has_stop

SET_OFF = 0.7  # body sizes of white between furniture and the body
MARGIN_DEPTH = 3.5  # body sizes: the height of a header or footer of up to three lines
LARGEST = 1.25  # body sizes: larger type is a title, even if every page has it
SAME_PLACE = 0.5  # body sizes by which furniture may move from page to page

_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:(?i:page|seite|página|pagina|p\.|стр\.|страница) ?)?"
    r"(?:(?:[A-Z]{1,2}-)?\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?: ?(?:/|of|von|sur|de|di|из) ?\d{1,4})?[-–—)\] ]*"
)
_NUMBER = re.compile(r"\d{1,4}")


def mark_furniture(layouts: list[PageLayout], body: float) -> None:
    """Furniture stands apart at the head or foot of a page, and is a page number or recurs on another page."""
    places: defaultdict[tuple[bool, str, int], list[Fragment]] = defaultdict(list)
    for layout in layouts:
        for at_head in (True, False):
            margin = _margin_text(layout.fragments, body, at_head)
            numbers = [fragment for fragment in margin if _PAGE_NUMBER.fullmatch(_text(fragment))]
            if len(numbers) == 1:  # several make a row of ticks or figures
                for fragment in margin:
                    if fragment is numbers[0] or (_is_small(fragment, body) and _is_beside(fragment, numbers[0])):
                        fragment.kind = Kind.FURNITURE
            for fragment in margin:
                for pattern, offset in _patterns(fragment, may_vary=at_head and _is_small(fragment, body)):
                    places[at_head, pattern, offset].append(fragment)
    for alike in places.values():
        alike.sort(key=lambda fragment: fragment.box[1])
        for one, other in pairwise(alike):
            if one.page != other.page and other.box[1] - one.box[1] <= SAME_PLACE * body:
                one.kind = other.kind = Kind.FURNITURE


def _margin_text(fragments: list[Fragment], body: float, at_head: bool) -> list[Fragment]:
    """The outermost fragments, as far in as the last white space that sets them off."""

    def depths(fragment: Fragment) -> tuple[float, float]:
        return (fragment.box[1], fragment.box[3]) if at_head else (-fragment.box[3], -fragment.box[1])

    inwards = sorted((fragment for fragment in fragments if fragment.lines or fragment.cells), key=depths)
    count, reach = 0, float("-inf")
    for index, fragment in enumerate(inwards):
        near, far = depths(fragment)
        if near - reach >= SET_OFF * body:
            count = index
        reach = max(reach, far)
        if reach - depths(inwards[0])[0] > MARGIN_DEPTH * body:
            break
    return [
        fragment
        for fragment in inwards[:count]
        if fragment.kind is Kind.PARAGRAPH and fragment.lines[0].size <= LARGEST * body
        if not CAPTION.match(fragment.lines[0].text)
    ]


def _patterns(fragment: Fragment, may_vary: bool) -> Iterator[tuple[str, int]]:
    """Its text as it is, and with each number counted from the page's own.

    A small header may change its words with the chapter, if the page number at one of its ends keeps step.
    """
    text = _text(fragment)
    yield text, 0
    for number in _NUMBER.finditer(text):
        before, after = text[: number.start()], text[number.end() :]
        if may_vary and not (before and after) and not has_stop(text):
            yield "", int(number[0]) - fragment.page
        if before or not has_stop(text):  # else it is a footnote's label
            yield f"{before}{after}".strip() + "\n", int(number[0]) - fragment.page


def _is_small(fragment: Fragment, body: float) -> bool:
    return fragment.lines[0].size < SMALLER * body


def _is_beside(one: Fragment, other: Fragment) -> bool:
    return one.box[1] < other.box[3] and other.box[1] < one.box[3] and not one.lines[0].marker


def _text(fragment: Fragment) -> str:
    return " ".join(line.text for line in fragment.lines)
