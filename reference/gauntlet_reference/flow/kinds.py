"""Telling headings, captions, footnotes and list items from paragraphs."""

from collections import Counter

from gauntlet_contract.document import Kind
from gauntlet_reference.layout.fragments import Fragment, Line, PageLayout
from gauntlet_reference.layout.lines import SMALLER
from gauntlet_reference.layout.markers import BULLET, CAPTION, LIST_LABEL, NOTE_LABEL, SECTION_NUMBER
from gauntlet_reference.layout.sentences import breaks_word, count_letters, starts_lower

HEADING_SIZE = 1.12  # body sizes: the first step up in most type scales is 1.15
MOST_HEADING_LINES = 3
DEEPEST_LEVEL = 6


def body_line(layouts: list[PageLayout]) -> Line | None:
    """A line in the type that most of the document's text has."""
    letters: Counter[tuple[float, bool]] = Counter()
    examples = {}
    for layout in layouts:
        for fragment in layout.fragments:
            for line in fragment.lines if fragment.kind is Kind.PARAGRAPH else ():
                letters[line.size, line.font.bold] += len(line.text)
                examples[line.size, line.font.bold] = line
    return examples[letters.most_common(1)[0][0]] if letters else None


def mark_kinds(layouts: list[PageLayout], body: Line) -> None:
    for layout in layouts:
        above_body: set[tuple[float, float]] = set()  # columns in which body text is still to come
        for fragment in reversed(layout.fragments):
            if fragment.kind is Kind.PARAGRAPH:
                fragment.kind = _kind(fragment, body, at_foot=fragment.column not in above_body)
                if fragment.kind in (Kind.LIST_ITEM, Kind.FOOTNOTE):
                    fragment.marker = fragment.lines[0].marker
                if fragment.lines[0].size >= SMALLER * body.size:
                    above_body.add(fragment.column)
    _rank_headings([fragment for layout in layouts for fragment in layout.fragments if fragment.kind is Kind.HEADING])


def _kind(fragment: Fragment, body: Line, at_foot: bool) -> Kind:
    first = fragment.lines[0]
    if CAPTION.match(first.text):
        return Kind.CAPTION
    if _is_heading(fragment.lines, body):
        return Kind.HEADING
    if at_foot and first.size < SMALLER * body.size and NOTE_LABEL.fullmatch(first.marker):
        return Kind.FOOTNOTE
    is_initial = first.marker[:1].isupper() and not any(abs(line.x0 - first.hang) < 1 for line in fragment.lines[1:])
    if LIST_LABEL.fullmatch(first.marker) and not (is_initial and len(fragment.lines) > 1):
        return Kind.LIST_ITEM
    return Kind.PARAGRAPH


def _is_heading(lines: list[Line], body: Line) -> bool:
    """A few words in larger or bolder type that are not a sentence or a piece of one."""
    first, last = lines[0], lines[-1]
    if len(lines) > MOST_HEADING_LINES or BULLET.match(first.text) or count_letters(first.text + last.text) < 2:
        return False
    if last.text.endswith((",", ";")) or breaks_word(last.text) or (last.text.endswith(".") and len(lines) > 1):
        return False
    if first.size >= HEADING_SIZE * body.size:
        return True
    is_bold = not body.font.bold and all(line.font.bold and not line.mixed for line in lines)
    return is_bold and first.size >= SMALLER * body.size and not (starts_lower(first.text) and last.text[-1] == ".")


def _rank_headings(headings: list[Fragment]) -> None:
    """Larger type ranks higher; within one size, fewer parts in the section number."""

    def rank(heading: Fragment) -> tuple[float, int]:
        number = SECTION_NUMBER.match(heading.lines[0].text)
        return -round(heading.lines[0].size, 1), number[0].rstrip(".").count(".") if number else 0

    levels = {found: level for level, found in enumerate(sorted(set(map(rank, headings))), 1)}
    for heading in headings:
        heading.level = min(levels[rank(heading)], DEEPEST_LEVEL)
