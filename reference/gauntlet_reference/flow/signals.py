"""What speaks for a link under the `default` rules, and how much of it is enough."""

from functools import partial
from itertools import pairwise

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.linker import Linker, Seam
from gauntlet_reference.flow.vetoes import VETOES
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.layout.paragraphs import EVEN, LEAST_INDENT, RAG, spare_room
from gauntlet_reference.layout.sentences import breaks_word, ends_sentence, starts_lower
from gauntlet_reference.trace import Verdict

INDENTED_SHARE = 0.7  # of the paragraphs that follow another, in a document that indents them


def hyphen(seam: Seam) -> Verdict:
    return Verdict("hyphen", breaks_word(seam.last.text), seam.last.text[-1:], "a hyphen on a word")


def open_sentence(seam: Seam) -> Verdict:
    """The stop of an abbreviation or an initial ends nothing."""
    return Verdict("open-sentence", not ends_sentence(seam.last.text), seam.last.text[-1:], "no stop")


def lower_case(seam: Seam) -> Verdict:
    return Verdict("lower-case", starts_lower(seam.first.text), seam.first.text[:1], "a small letter")


def full_width(seam: Seam) -> Verdict:
    """The next word would not have fitted in the column, or in the block if that has a margin of its own."""
    margin = seam.before.box[2] if len(seam.before.lines) > 2 else seam.before.column[1]
    if len(seam.before.lines) == 1 and seam.before.column == (seam.last.x0, seam.last.x1):
        margin = max(margin, seam.last.x0 + seam.after.column[1] - seam.after.column[0] - RAG * seam.last.size)
    room = spare_room(seam.last, seam.first, margin)
    return Verdict("full-width", room <= RAG, round(room, 1), f"<= {RAG} font sizes to spare")


def no_room(seam: Seam) -> Verdict:
    """As full as a line can be: on the margin of justified text, or too long for one more word in ragged text."""
    others = seam.before.lines[-4:-1]
    if _is_justified(seam.before) or (len(others) < 2 and _is_justified(seam.after)):
        return Verdict("no-room", justified(seam).passed)
    return Verdict("no-room", spare_room(seam.last, seam.first, seam.before.column[1]) <= 0)


def justified(seam: Seam) -> Verdict:
    """The last line of a justified paragraph hardly ever ends just on the margin."""
    margin = seam.before.lines[-2].x1 if len(seam.before.lines) > 1 else seam.before.column[1]
    short = abs(margin - seam.last.x1) / seam.last.size
    passed = short <= 2 * EVEN and any(map(_is_justified, seam))
    return Verdict("justified", passed, round(short, 2), f"<= {2 * EVEN} font sizes from an even margin")


def _is_justified(fragment: Fragment) -> bool:
    ends = [line.x1 for line in fragment.lines[:-1]]
    return len(ends) > 1 and max(ends) - min(ends) <= 2 * EVEN * fragment.lines[0].size


def flush(seam: Seam) -> Verdict:
    """The text goes on at the place in its column where the next line would have started."""
    before, first = seam.before, seam.first
    inset = first.x0 - seam.after.column[0]
    expected = seam.last.x0 - before.column[0]
    if len(before.lines) == 1 and not before.follows:
        hang = seam.last.hang - before.column[0] if before.marker else 0.0
        expected = min(hang, 0.0, expected, key=lambda place: abs(place - inset)) if expected < 0 or hang else 0.0
    if before.marker and inset < LEAST_INDENT * first.size and _is_narrower(seam):
        expected = inset
    shift = abs(inset - expected) / first.size
    if len(seam.after.lines) > 1:
        shift = max(shift, abs(first.x0 - seam.after.lines[1].x0) / first.size)
    return Verdict("flush", shift < LEAST_INDENT, round(shift, 2), f"< {LEAST_INDENT} font sizes")


def _is_narrower(seam: Seam) -> bool:
    """A column that holds only the rest of a list item does not show its true left margin."""
    before, after = (side.column[1] - side.column[0] for side in seam)
    return after < before - LEAST_INDENT * seam.first.size


def indent_style(indents: bool, seam: Seam) -> Verdict:
    """Where paragraphs start with an indent, a flush line starts none."""
    return Verdict("indent-style", indents and seam.before.kind is Kind.PARAGRAPH and len(seam.after.lines) > 1)


def _indents_paragraphs(layouts: list[PageLayout]) -> bool:
    indented = [
        after.lines[0].x0 - after.lines[1].x0 > LEAST_INDENT * after.lines[0].size
        for layout in layouts
        for before, after in pairwise(layout.fragments)
        if before.kind is after.kind is Kind.PARAGRAPH and len(after.lines) > 1 and before.column == after.column
    ]
    return len(indented) > 1 and sum(indented) >= INDENTED_SHARE * len(indented)


def continues(signals: set[str]) -> bool:
    """The less the words say, the more the geometry must."""
    if "lower-case" in signals and ("hyphen" in signals or {"open-sentence", "full-width"} <= signals):
        return True
    if not {"full-width", "flush"} <= signals:
        return False
    return bool(signals & {"open-sentence", "lower-case", "justified"}) or {"indent-style", "no-room"} <= signals


def linker_for(layouts: list[PageLayout]) -> Linker:
    style = partial(indent_style, _indents_paragraphs(layouts))
    return Linker(VETOES, (hyphen, open_sentence, lower_case, full_width, no_room, justified, flush, style), continues)
