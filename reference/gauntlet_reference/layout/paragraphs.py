"""A column's lines to blocks: first stacks of evenly spaced lines in one type, then the paragraphs of each stack."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from gauntlet_reference.layout.fragments import Line
from gauntlet_reference.layout.lines import SMALLER
from gauntlet_reference.layout.markers import BULLET, CAPTION
from gauntlet_reference.layout.sentences import breaks_word, ends_sentence, has_stop, starts_lower

USUAL_LEADING = 1.35  # font sizes: assumed where the page has no running text to measure
MOST_LEADING = 2.6  # font sizes: double spacing
EXTRA_SPACE = 0.17  # font sizes over the leading that part blocks; a browser's rounding to pixels gives less
SCRIPT_ROOM = 0.3  # font sizes over the leading that a typesetter may add for a superscript
TALL_LINE = 0.6  # font sizes over the leading that a formula may take inside a sentence
LEAST_INDENT = 0.5  # font sizes
EVEN = 0.15  # font sizes within which two margins are the same
RAG = 2.0  # font sizes that a typesetter may leave unused for the sake of an even rag
WORD_SPACE = 0.35  # font sizes
TAB = 3.0  # font sizes: no word space is stretched so far

_NOTE_MARK = re.compile(r"[^\W\d_]{3}[.,;:)”]*[\d¹²³⁴-⁹]{1,2}\b")
_LEADERS = re.compile(r"[.·…] ?[.·…] ?[.·…] ?\w{1,4}$")


def is_same_size(one: Line, other: Line) -> bool:
    return min(one.size, other.size) >= SMALLER * max(one.size, other.size)


def spare_room(line: Line, following: Line, margin: float) -> float:
    """Font sizes that would be left had the next word been set on this line. Below 0, the line was full."""
    return (margin - line.x1 - following.lead_width) / line.size - WORD_SPACE


def ends_tabbed(line: Line) -> bool:
    """It reaches the margin only with a page number after leaders or a tab, or with an equation's number."""
    ends_in_number = line.text.rstrip(")")[-1:].isdigit()
    return ends_in_number and (line.tail_gap >= TAB or _LEADERS.search(line.text[-12:]) is not None)


def runs_on(line: Line, following: Line) -> bool:
    """The words alone show that the sentence goes on."""
    return breaks_word(line.text) or (starts_lower(following.text) and not ends_sentence(line.text))


def measure_leading(columns: Iterable[list[Line]]) -> dict[float, float]:
    """For each font size, the usual step between two lines of one sentence, in font sizes."""
    steps: dict[float, list[float]] = {}
    for lines in columns:
        for line, following in pairwise(lines):
            step = (following.baseline - line.baseline) / line.size
            if line.size == following.size and step <= MOST_LEADING and not following.marker:
                is_wrapped = line.x1 >= following.x1 - following.lead_width and not has_stop(line.text)
                if is_wrapped and (step <= USUAL_LEADING or "," in line.text or not following.text[0].isupper()):
                    steps.setdefault(line.size, []).append(step)
    return {size: median_low(found) for size, found in steps.items()}


def lines_to_blocks(lines: list[Line], margin: float, leading: dict[float, float]) -> Iterator[list[Line]]:
    start = 0
    for stop in range(1, len(lines) + 1):
        if stop == len(lines) or _parts_stacks(lines[stop - 1], lines[stop], margin, leading):
            yield from _Stack.of(lines[start:stop], margin).blocks()
            start = stop


def _parts_stacks(line: Line, following: Line, margin: float, leading: dict[float, float]) -> bool:
    """Extra space, another size or another weight starts a block."""
    size = max(line.size, following.size)
    extra = (following.baseline - line.baseline) / size - leading.get(size, USUAL_LEADING)
    if ends_tabbed(line) or (following.x0 > line.x1 and not runs_on(line, following)):
        return True
    if not is_same_size(line, following):
        is_code = bool(line.verbatim) != bool(following.verbatim) and line.x1 > following.x1  # has a size of its own
        is_one_sentence = runs_on(line, following) and (line.mixed or is_code or breaks_word(line.text))
        return not (extra <= EXTRA_SPACE and is_one_sentence and not following.marker)
    if line.font.bold != following.font.bold and not (line.mixed or following.mixed or runs_on(line, following)):
        return True
    if extra <= EXTRA_SPACE:
        return False
    goes_on = runs_on(line, following) or (extra <= SCRIPT_ROOM and bool(_NOTE_MARK.search(following.text)))
    is_full = spare_room(line, following, following.x1) <= 0 and line.x1 - line.x0 > (margin - line.x0) / 2
    return extra > TALL_LINE or not (goes_on and is_full) or bool(line.verbatim) != bool(following.verbatim)


@dataclass
class _Stack:
    lines: list[Line]
    margin: float
    justified: bool
    centred: bool

    @classmethod
    def of(cls, lines: list[Line], column_margin: float) -> "_Stack":
        """A stack of running text shows its own right margin; a few short lines have only the column's."""
        even = EVEN * lines[0].size
        ends = sorted(line.x1 for line in lines)
        middle = ends[len(ends) // 2]
        level = [line for line in lines if abs(line.x1 - middle) <= even]
        ragged = sum(middle - line.x1 > 2 * even and runs_on(line, following) for line, following in pairwise(lines))
        is_even = len(level) > max(2, 3 * ragged) and 2 * len(level) >= len(ends) and ends[-2] - middle < lines[0].size
        spaces = {round(line.tail_gap, 2) for line in level}
        justified = is_even and len(spaces) > 1  # lines that are spaced alike end level by chance
        centres = [line.x0 + line.x1 for line in lines]
        centred = max(centres) - min(centres) <= 4 * even < 2 * (ends[-1] - ends[0])
        is_running = centred or any(runs_on(*pair) for pair in pairwise(lines))
        return cls(lines, middle if justified else ends[-1] if is_running else column_margin, justified, centred)

    def blocks(self) -> Iterator[list[Line]]:
        block = self.lines[:1]
        for line, below in pairwise([*self.lines[1:], None]):
            assert line is not None
            if self._starts_item(block, line) or self._ends_short(block[-1], line) or self._shifts(block, line, below):
                yield block
                block = []
            block.append(line)
        yield block

    def _starts_item(self, block: list[Line], line: Line) -> bool:
        """A sentence can wrap just before a dash or a number too, so a label needs something to bear it out."""
        head, last = block[0], block[-1]
        if not line.marker:
            return CAPTION.match(line.text) is not None and spare_room(last, line, self.margin) > 0
        if BULLET.match(line.marker) or spare_room(last, line, self.margin) > RAG:
            return True
        is_initial = line.marker[0].isupper() and not head.marker
        is_first_line = is_initial and len(block) == 1  # whose indent may be as deep as the initial is wide
        if abs(line.hang - last.x0) < EVEN * line.size < line.hang - line.x0 and not is_first_line:
            return True
        if head.marker and (len(block) == 1 or last.x0 - head.x0 > LEAST_INDENT * line.size):
            return line.x0 < head.hang - EVEN * line.size or ends_sentence(last.text)
        is_in_sequence = head.marker.isdigit() and line.marker == str(int(head.marker) + 1)
        return is_in_sequence or (ends_sentence(last.text) and not is_initial)

    def _ends_short(self, last: Line, line: Line) -> bool:
        """A line that had room for the next word was ended on purpose."""
        room = spare_room(last, line, self.margin)
        if runs_on(last, line):
            return room * last.size > (self.margin - last.x0) / 2 and self.justified and not breaks_word(last.text)
        if has_stop(last.text):
            return self.margin - last.x1 > last.size if self.justified else room > RAG
        return not self.centred and room > (0 if self.justified else 2 * RAG)

    def _shifts(self, block: list[Line], line: Line, below: Line | None) -> bool:
        """The left edge moves between two blocks, and after the first line of a block."""
        head, last = block[0], block[-1]
        if self.centred or breaks_word(last.text):
            return False
        indent, shift = LEAST_INDENT * line.size, line.x0 - last.x0
        is_indented = below is not None and line.x0 - below.x0 > indent and not below.marker
        opens = is_indented and not ends_sentence(line.text)
        if head.marker and opens:  # a paragraph's indent may be just as deep as that of the list before it
            return not (runs_on(last, line) and abs(line.x0 - head.hang) < EVEN * line.size)
        if len(block) > 1:
            is_prose = has_stop(line.text) or self._is_wrapped(line, below)
            flows_round = is_prose and not (has_stop(last.text) or head.marker or opens)  # a picture or an initial
            return abs(shift) > indent and not (self._is_wrapped(last, line) and (flows_round or runs_on(last, line)))
        if not ends_sentence(last.text) or (last.marker and abs(line.x0 - last.hang) < indent):
            return False
        if shift < -indent:
            return bool(last.marker) and last.hang > last.x0
        return (is_indented and (opens or self._is_wrapped(line, below))) or (shift > indent and below is None)

    def _is_wrapped(self, line: Line, following: Line | None) -> bool:
        return following is not None and spare_room(line, following, self.margin) < RAG
