"""What forbids a link under the `default` rules, whatever the signals say."""

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.linker import Seam
from gauntlet_reference.layout.fragments import Fragment, Line
from gauntlet_reference.layout.paragraphs import is_same_size, runs_on
from gauntlet_reference.layout.sentences import breaks_word, count_letters, ends_sentence, has_stop, starts_lower
from gauntlet_reference.trace import Verdict

LEAST_LETTERS = 3  # fewer make a tick or a unit
LEAST_LETTER_SHARE = 0.35  # of the characters other than spaces
MOST_DIGITS_A_LETTER = 0.5  # financial prose stays well below, a table's rows far above
LEAST_WORDS = 4  # in lower case: more than the label of a row has
LEAST_MEASURE = 6.0  # font sizes: running text is not set narrower
DEEPEST_INDENT = 5.0  # font sizes
MOST_TITLE_WIDTH = 0.8  # of the column: a longer line may be a paragraph's last before a formula or a list


def block_kind(seam: Seam) -> Verdict:
    """Only a paragraph can be the rest of a block, and neither a heading nor a listing goes on in one."""
    passed = seam.after.kind is Kind.PARAGRAPH and seam.before.kind not in (Kind.HEADING, Kind.CODE)
    return Verdict("block-kind", passed, f"{seam.before.kind}, {seam.after.kind}", "running text, paragraph")


def list_marker(seam: Seam) -> Verdict:
    """After a stop, a label or a word in bold opens a block. In mid-sentence the line merely wrapped before it."""
    opens = bool(seam.first.marker) or (seam.first.opens_bold and not seam.last.font.bold)
    passed = not (opens and ends_sentence(seam.last.text))
    return Verdict("list-marker", passed, seam.first.text.split()[0], "no label or bold word after a stop")


def prose_gate(seam: Seam) -> Verdict:
    """Both fragments must read as running text, in any script."""
    share = min((_letter_share(side.text.replace(" ", "")) for side in _weighed(seam)), default=1.0)
    return Verdict("prose-gate", share >= LEAST_LETTER_SHARE, round(share, 2), f">= {LEAST_LETTER_SHARE} letters")


def _letter_share(text: str) -> float:
    letters = count_letters(text)
    return letters / len(text) if letters >= LEAST_LETTERS else 0.0


def digit_gate(seam: Seam) -> Verdict:
    """One word can get a table's row through the prose gate."""
    texts = [side.text for side in _weighed(seam)]
    ratio = max((sum(map(str.isdigit, text)) / max(count_letters(text), 1) for text in texts), default=0.0)
    limit = f"<= {MOST_DIGITS_A_LETTER} digits a letter"
    return Verdict("digit-gate", ratio <= MOST_DIGITS_A_LETTER, round(ratio, 2), limit)


def _weighed(seam: Seam) -> list[Fragment]:
    """The sides that nothing vouches for. A few plain words do, and so does the stop of a paragraph's last line."""
    sides = [seam.before] if len(seam.after.lines) == 1 and has_stop(seam.first.text) else seam
    return [
        side for side in sides if sum(word.isalpha() and word.islower() for word in side.text.split()) < LEAST_WORDS
    ]


def title_case(seam: Seam) -> Verdict:
    """A lone short line without a stop is a heading or a label, unless it follows running text in lower case."""
    line, (left, right) = seam.first, seam.before.column
    is_short = line.x1 - line.x0 < MOST_TITLE_WIDTH * (right - left)
    is_alone = len(seam.after.lines) == 1 and (is_short or len(seam.before.lines) == 1)  # as in a header's two ends
    is_tail = has_stop(line.text) or breaks_word(seam.last.text) or (starts_lower(line.text) and seam.before.lines[1:])
    is_title = is_alone and not is_tail
    return Verdict("title-case", not is_title, line.text if is_title else None, "no lone line without a stop")


def font_change(seam: Seam) -> Verdict:
    """A paragraph keeps its size, and its face unless the words show that emphasis starts or ends at the seam."""
    last, first = seam.last, seam.first
    is_emphasis = runs_on(last, first) and (len(seam.after.lines) > 1 or has_stop(first.text))
    passed = is_same_size(last, first) and (_face(last) == _face(first) or is_emphasis)
    return Verdict("font-change", passed, f"{first.font.name} {first.size:.1f}", f"{last.font.name} {last.size:.1f}")


def _face(line: Line) -> tuple[str, bool]:
    return line.font.family, line.font.bold


def narrow(seam: Seam) -> Verdict:
    """A label fills its own column, however short it is."""
    width = (seam.before.box[2] - seam.before.box[0]) / seam.before.size
    return Verdict("narrow", width >= LEAST_MEASURE, round(width, 1), f">= {LEAST_MEASURE} font sizes")


def displaced(seam: Seam) -> Verdict:
    """A centred header, a formula or a signature starts further into its column than any indent."""
    shift = (seam.first.x0 - seam.after.column[0] - (seam.last.x0 - seam.before.column[0])) / seam.after.size
    return Verdict("displaced", shift <= DEEPEST_INDENT, round(shift, 1), f"<= {DEEPEST_INDENT} font sizes")


VETOES = (block_kind, list_marker, prose_gate, digit_gate, title_case, font_change, narrow, displaced)
