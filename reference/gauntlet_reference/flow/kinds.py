"""Telling headings, captions, footnotes and list items from paragraphs."""

from collections import Counter

from gauntlet_contract.document import Kind
from gauntlet_reference.layout.fragments import Fragment, Line, PageLayout
from gauntlet_reference.layout.lines import SMALLER
from gauntlet_reference.layout.markers import BULLET, CAPTION, HEADING_NUMBER, LIST_LABEL, NOTE_LABEL, SECTION_NUMBER
from gauntlet_reference.layout.paragraphs import LEAST_INDENT, ends_tabbed
from gauntlet_reference.layout.sentences import breaks_word, count_letters, has_stop, starts_lower

HEADING_SIZE = 1.12  # body sizes: the first step up in most type scales is 1.15
LEAST_HEADING_SIZE = 0.85  # body sizes: journals set bold headings a point smaller than their text
MOST_HEADING_LINES = 3
LEAST_CAPITALS = 7  # letters: fewer make an abbreviation
BODY_SHARE = 1 / 3  # of the commonest type's letters: notes, references or code may well outweigh the body
DEEPEST_LEVEL = 6


def body_line(layouts: list[PageLayout]) -> Line | None:
    """A line of the body: the plainest and largest type in which much running text is set."""
    blocks = [each.lines for layout in layouts for each in layout.fragments if each.kind is Kind.PARAGRAPH]
    running = [lines for lines in blocks if len(lines) > MOST_HEADING_LINES]
    letters: Counter[tuple[bool, bool, float]] = Counter()
    examples = {}
    for line in (line for lines in running or blocks for line in lines):
        style = not line.font.monospaced, not line.font.bold, line.size
        letters[style] += len(line.text)
        examples[style] = line
    least = max(letters.values(), default=0) * (BODY_SHARE if running else 1)
    return examples[max(style for style in letters if letters[style] >= least)] if letters else None


def mark_kinds(layouts: list[PageLayout], body: Line) -> None:
    for layout in layouts:
        below: dict[tuple[float, float], Fragment] = {}  # by column, the next block that is not small print
        for fragment in reversed(layout.fragments):
            if fragment.kind is Kind.PARAGRAPH:
                fragment.kind = _kind(fragment, body, below.get(fragment.column))
                if fragment.kind in (Kind.LIST_ITEM, Kind.FOOTNOTE):
                    fragment.marker = fragment.lines[0].marker
                if fragment.kind is not Kind.FOOTNOTE and fragment.size >= SMALLER * body.size:
                    below[fragment.column] = fragment
    _rank_headings([fragment for layout in layouts for fragment in layout.fragments if fragment.kind is Kind.HEADING])


def _kind(fragment: Fragment, body: Line, below: Fragment | None) -> Kind:
    first = fragment.lines[0]
    if CAPTION.match(first.text):
        return Kind.CAPTION
    if _reads_as_title(fragment.lines) and (_stands_out(fragment.lines, body) or _opens_section(first, body, below)):
        return Kind.HEADING
    if below is None and first.size < body.size and NOTE_LABEL.fullmatch(first.marker):
        return Kind.FOOTNOTE
    if BULLET.match(first.marker) or (LIST_LABEL.fullmatch(first.marker) and _hangs(fragment.lines)):
        return Kind.LIST_ITEM
    return Kind.PARAGRAPH


def _hangs(lines: list[Line]) -> bool:
    """If not, its label is an initial, a dash, a paragraph's number, or a figure that a sentence wrapped before."""
    return all(line.x0 - lines[0].x0 > LEAST_INDENT * line.size for line in lines[1:])


def _reads_as_title(lines: list[Line]) -> bool:
    """A few words that are not a sentence or a piece of one."""
    start, end = lines[0].text, lines[-1].text
    if len(lines) > MOST_HEADING_LINES or BULLET.match(start) or count_letters(start) < 2:
        return False
    is_sentence = end.endswith(".") and (len(lines) > 1 or starts_lower(start))
    return not (is_sentence or end.endswith((",", ";")) or breaks_word(end))


def _stands_out(lines: list[Line], body: Line) -> bool:
    is_bold = not body.font.bold and all(line.font.bold and not line.mixed for line in lines)
    return lines[0].size >= (LEAST_HEADING_SIZE if is_bold else HEADING_SIZE) * body.size


def _opens_section(line: Line, body: Line, below: Fragment | None) -> bool:
    """Capitals, or a number and another font, make a heading of a line that stands above text."""
    is_marked = line.text.isupper() and count_letters(line.text) >= LEAST_CAPITALS
    is_marked = is_marked or (line.font != body.font and HEADING_NUMBER.match(line.text) is not None)
    is_above_text = below is not None and (below.kind is Kind.HEADING or len(below.lines) > 1)
    return is_marked and is_above_text and not (has_stop(line.text) or ends_tabbed(line))


def _rank_headings(headings: list[Fragment]) -> None:
    """Larger type ranks higher; within one size, fewer parts in the section number, then upright type."""

    def rank(line: Line) -> tuple[float, int, bool]:
        number = SECTION_NUMBER.match(line.text)
        return -round(line.size), number[0].rstrip(".").count(".") if number else 0, line.font.italic

    ranks = sorted({rank(heading.lines[0]) for heading in headings})
    for heading in headings:
        heading.level = min(ranks.index(rank(heading.lines[0])) + 1, DEEPEST_LEVEL)
