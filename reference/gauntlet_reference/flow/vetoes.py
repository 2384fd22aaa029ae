"""What forbids a link under the `default` rules, whatever the signals say."""

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.linker import Seam
from gauntlet_reference.layout.fragments import Fragment
from gauntlet_reference.layout.markers import BULLET
from gauntlet_reference.layout.paragraphs import is_same_size
from gauntlet_reference.layout.sentences import breaks_word, count_letters, ends_sentence, has_stop, starts_lower
from gauntlet_reference.trace import Verdict

LEAST_LETTERS = 3  # fewer make a tick or a unit
LEAST_LETTER_SHARE = 0.35  # of the characters other than spaces
MOST_DIGITS_A_LETTER = 0.5  # financial prose stays well below, a table's rows far above
LEAST_MEASURE = 6.0  # font sizes: running text is not set narrower


def heading(seam: Seam) -> Verdict:
    """A heading continues nothing, and nothing continues it."""
    return Verdict("heading", Kind.HEADING not in (seam.before.kind, seam.after.kind))


def list_marker(seam: Seam) -> Verdict:
    """A label starts an item. A dash or a number that a paragraph merely wrapped before has no hanging text."""
    marker, lines = seam.after.marker, seam.after.lines
    is_wrapped = (
        len(lines) > 1
        and abs(lines[1].x0 - lines[0].x0) < lines[0].size / 4
        and not (BULLET.match(marker) or seam.before.marker or has_stop(seam.last.text))
    )
    return Verdict("list-marker", not marker or is_wrapped, marker or None, "none")


def prose_gate(seam: Seam) -> Verdict:
    """Both fragments must read as running text, in any script."""
    texts = [side.text.replace(" ", "") for side in _weighed(seam)]
    share = min(count_letters(text) / len(text) if count_letters(text) >= LEAST_LETTERS else 0.0 for text in texts)
    return Verdict("prose-gate", share >= LEAST_LETTER_SHARE, round(share, 2), f">= {LEAST_LETTER_SHARE} letters")


def digit_gate(seam: Seam) -> Verdict:
    """One word can get a table's row through the prose gate."""
    ratio = max(sum(map(str.isdigit, side.text)) / max(count_letters(side.text), 1) for side in _weighed(seam))
    limit = f"<= {MOST_DIGITS_A_LETTER} digits a letter"
    return Verdict("digit-gate", ratio <= MOST_DIGITS_A_LETTER, round(ratio, 2), limit)


def _weighed(seam: Seam) -> list[Fragment]:
    """A paragraph's last line may be a syllable or a figure; its stop, or the broken word before it, vouches for it."""
    is_tail = len(seam.after.lines) == 1 and (has_stop(seam.first.text) or breaks_word(seam.last.text))
    return [seam.before] if is_tail else list(seam)


def title_case(seam: Seam) -> Verdict:
    """A lone line that starts with a capital and ends without a stop is a heading in the body's type."""
    line = seam.first
    left, right = seam.before.column
    is_alone = len(seam.after.lines) == 1 and line.x1 - line.x0 < 0.8 * (right - left)
    is_title = is_alone and not (starts_lower(line.text) or has_stop(line.text) or breaks_word(seam.last.text))
    return Verdict("title-case", not is_title, line.text if is_title else None, "no lone line without a stop")


def font_change(seam: Seam) -> Verdict:
    """A paragraph keeps its size and its face. One line may be mostly code or emphasis, so each side has a few."""
    faces = [
        {(line.font.family, line.font.bold) for line in lines}
        for lines in (seam.before.lines[-3:], seam.after.lines[:3])
    ]
    is_plain = starts_lower(seam.first.text) and not ends_sentence(seam.last.text)
    passed = is_same_size(seam.last, seam.first) and (is_plain or not faces[0].isdisjoint(faces[1]))
    return Verdict("font-change", passed, f"{seam.first.font.name} {seam.first.size:.1f}", "as before the seam")


def narrow(seam: Seam) -> Verdict:
    """A label fills its own column, however short it is."""
    width = (seam.last.x1 - seam.last.x0) / seam.last.size
    passed = width >= LEAST_MEASURE or (len(seam.before.lines) > 2 and starts_lower(seam.first.text))
    return Verdict("narrow", passed, round(width, 1), f">= {LEAST_MEASURE} font sizes")


VETOES = (heading, list_marker, prose_gate, digit_gate, title_case, font_change, narrow)
