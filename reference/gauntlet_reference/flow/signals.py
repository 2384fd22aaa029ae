"""What speaks for a link under the `default` rules, and how much of it is enough."""

from functools import partial
from itertools import pairwise

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.linker import Linker, Seam
from gauntlet_reference.flow.vetoes import VETOES
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.layout.paragraphs import LEAST_INDENT, RAG, ends_tabbed, runs_on, spare_room
from gauntlet_reference.layout.sentences import breaks_word, ends_sentence, starts_lower
from gauntlet_reference.trace import Verdict

ON_MARGIN = 0.3  # font sizes by which the lines of justified text differ, since punctuation may hang
INDENTED_SHARE = 0.7  # of the paragraphs that follow another, in a document that indents them

ENOUGH = (
    {"hyphen", "flush"},
    {"full-width", "open-sentence", "lower-case"},
    {"full-width", "flush", "open-sentence"},
    {"full-width", "flush", "lower-case"},
    {"full-width", "flush", "justified"},
    {"full-width", "flush", "indent-style"},
)
"""The sets of signals that make a link: the less the words say, the more the geometry must."""


def hyphen(seam: Seam) -> Verdict:
    return Verdict("hyphen", breaks_word(seam.last.text), seam.last.text[-1:], "a hyphen on a word")


def open_sentence(seam: Seam) -> Verdict:
    """The stop of an abbreviation or an initial ends nothing."""
    return Verdict("open-sentence", not ends_sentence(seam.last.text), seam.last.text[-1:], "no stop")


def lower_case(seam: Seam) -> Verdict:
    return Verdict("lower-case", starts_lower(seam.first.text), seam.first.text[:1], "a small letter")


def full_width(seam: Seam) -> Verdict:
    """The next word would hardly have fitted in the column, or in the block if that shows a margin of its own."""
    before, last = seam.before, seam.last
    margin = before.box[2] if len(before.lines) > 2 else before.column[1]
    if len(before.lines) == 1 and before.column == (last.x0, last.x1):  # perhaps it is all that its column holds
        margin = last.x0 + _measure(seam.after) - RAG * last.size
    room = spare_room(last, seam.first, margin)
    most = 2 * RAG if len(before.lines) > 2 and runs_on(last, seam.first) else RAG  # the words vouch for it
    passed = room <= most and not ends_tabbed(last)
    return Verdict("full-width", passed, round(room, 1), f"<= {most} font sizes to spare")


def _measure(fragment: Fragment) -> float:
    return fragment.column[1] - fragment.column[0]


def flush(seam: Seam) -> Verdict:
    """The text goes on level with its own next line, and as far into its column as the text before it stood."""
    before, after = seam
    start = seam.last.x0
    if len(before.lines) == 1:  # a first line may be indented, or start with a label
        start = seam.last.hang if before.marker else min(start, before.column[0])
    inset = start - before.column[0]
    hidden = min(inset, max(_measure(before) - _measure(after), 0.0))  # by a column that has only indented lines
    shift = min(abs(seam.first.x0 - after.column[0] - inset + each) for each in (0.0, hidden))
    shift = max([shift, *(abs(seam.first.x0 - line.x0) for line in after.lines[1:2])]) / after.size
    return Verdict("flush", shift < LEAST_INDENT, round(shift, 2), f"< {LEAST_INDENT} font sizes")


def justified(seam: Seam) -> Verdict:
    """The last line of a justified paragraph hardly ever ends just on the margin."""
    margin = seam.before.lines[-2].x1 if len(seam.before.lines) > 1 else seam.before.column[1]
    short = abs(margin - seam.last.x1) / seam.last.size
    passed = short <= ON_MARGIN and any(map(_is_justified, seam))
    return Verdict("justified", passed, round(short, 2), f"<= {ON_MARGIN} font sizes from an even margin")


def _is_justified(fragment: Fragment) -> bool:
    ends = [line.x1 for line in fragment.lines[:-1]]
    return len(ends) > 1 and max(ends) - min(ends) <= ON_MARGIN * fragment.size


def indent_style(share: float, seam: Seam) -> Verdict:
    """Where paragraphs start with an indent, a flush line after a ragged one that had no room for it starts none."""
    is_full = spare_room(seam.last, seam.first, seam.before.column[1]) <= 0 and not _is_justified(seam.before)
    is_running = seam.before.kind is Kind.PARAGRAPH and all(len(side.lines) > 1 for side in seam)
    passed = share >= INDENTED_SHARE and is_full and is_running
    return Verdict("indent-style", passed, round(share, 2), f">= {INDENTED_SHARE} indented, and a full ragged line")


def _indented_share(layouts: list[PageLayout]) -> float:
    """One indent is not yet a style."""
    indented = [
        after.lines[0].x0 - after.lines[1].x0 > LEAST_INDENT * after.size
        for layout in layouts
        for before, after in pairwise(layout.fragments)
        if before.kind is after.kind is Kind.PARAGRAPH and len(after.lines) > 1 and before.column == after.column
    ]
    return sum(indented) / max(len(indented), 2)


def continues(signals: set[str]) -> bool:
    return any(enough <= signals for enough in ENOUGH)


def linker_for(layouts: list[PageLayout]) -> Linker:
    style = partial(indent_style, _indented_share(layouts))
    return Linker(VETOES, (hyphen, open_sentence, lower_case, full_width, flush, justified, style), continues)
