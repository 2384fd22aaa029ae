"""Text to lines, first fit, and the words of a line to positions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from gauntlet_generators.fonts import space_width, text_width
from gauntlet_generators.scene import SOFT_HYPHEN
from gauntlet_generators.sheet import Font, Run
from gauntlet_generators.typesetting.slabs import Ending, UnreadableScene, require, right_end

NARROWEST_GAP, WIDEST_GAP = 0.2, 1.2
"""Between words, in font sizes: closer ones fuse, and wider ones stop looking like a line of prose."""


class Wrapped(Struct):
    words: list[str]
    width: float  # with natural spaces
    ending: Ending = Ending.BETWEEN_WORDS
    forced: bool = False  # by a newline or the end of the text


def wrap(text: str, font: Font, measure: float, indent: float = 0.0, hyphenate: bool = False) -> list[Wrapped]:
    lines: list[Wrapped] = []
    for segment in text.split("\n"):
        lines += _wrap_segment(segment, font, measure, 0.0 if lines else indent, hyphenate)
    return lines


def _wrap_segment(segment: str, font: Font, measure: float, indent: float, hyphenate: bool) -> Iterator[Wrapped]:
    pending = segment.split()[::-1]
    require(pending and len(pending) == len(segment.replace(SOFT_HYPHEN, "").split()), "a line or a word is empty")
    ending = _forced_ending(segment, pending[0])
    if ending is Ending.SOFT_HYPHEN:
        pending[0] += "-"
    space = space_width(font)
    words: list[str] = []
    width, room = -space, measure - indent
    while pending:
        word = pending[-1].replace(SOFT_HYPHEN, "")
        longer = width + space + text_width(word, font)
        if longer <= room:
            words.append(word)
            width = longer
            pending.pop()
        elif hyphenate and (split := _split(pending[-1], font, room - width - space)):
            head, pending[-1], at = split
            yield Wrapped([*words, head], width + space + text_width(head, font), at)
            words, width, room = [], -space, measure
        else:
            if not words:
                raise UnreadableScene(f"{word!r} is wider than its column")
            yield Wrapped(words, width)
            words, width, room = [], -space, measure
    yield Wrapped(words, width, ending, forced=True)


def _forced_ending(segment: str, last_word: str) -> Ending:
    if segment.endswith(SOFT_HYPHEN):
        return Ending.SOFT_HYPHEN
    return Ending.HARD_HYPHEN if segment.endswith("-") and last_word != "-" else Ending.BETWEEN_WORDS


def _split(word: str, font: Font, room: float) -> tuple[str, str, Ending] | None:
    """The longest head of the word that fits with its hyphen, and the rest."""
    for at in range(len(word) - 3, 0, -1):
        if word[at] in (SOFT_HYPHEN, "-") and word[at + 1].isalnum():
            head = word[:at].replace(SOFT_HYPHEN, "") + "-"
            if text_width(head, font) <= room:
                return head, word[at + 1 :], Ending.HARD_HYPHEN if word[at] == "-" else Ending.SOFT_HYPHEN
    return None


def justified_gap(line: Wrapped, font: Font, measure: float, widest: float) -> float:
    """The word gap that fills the measure. A line that was broken early on purpose is not stretched in vain."""
    space = space_width(font)
    gap = space + (measure - line.width) / max(len(line.words) - 1, 1)
    if gap <= widest:
        return gap
    return space if line.forced else max(space, widest)


def pin(run: Run, pins: Sequence[tuple[int, float]], measure: float) -> None:
    """Move words to the given places, and spread the words before each evenly."""
    widths = [text_width(word, run.font) for word in run.words]
    for (first, left), (last, right) in pairwise([(0, run.starts[0]), *sorted(pins)]):
        require(first < last < len(widths), "a pinned word is not in its line")
        gap = (right - left - sum(widths[first:last])) / (last - first)
        require(NARROWEST_GAP <= gap / run.font.size <= WIDEST_GAP, "pinned words are too close or too far apart")
        shift = right - run.starts[last]
        for index in range(first + 1, len(widths)):
            evenly = run.starts[index - 1] + widths[index - 1] + gap
            run.starts[index] = evenly if index <= last else run.starts[index] + shift
    require(right_end(run) <= measure + run.font.size / 2, "pinned words overflow their column")
