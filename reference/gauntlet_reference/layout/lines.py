"""A column's rows to lines."""

import re
from bisect import bisect_left
from itertools import pairwise
from operator import attrgetter

from gauntlet_contract.chains import HYPHENS
from gauntlet_reference.layout.fragments import Line
from gauntlet_reference.layout.markers import BULLET, LIST_LABEL, NOTE_LABEL
from gauntlet_reference.layout.runs import Row
from gauntlet_reference.layout.sentences import is_unspaced
from gauntlet_reference.reading.content import Drawing, Ink, Word

SCRIPT_SHIFT = 0.6  # font sizes: superscripts and subscripts stand nearer than this to their line
LEAST_SPACE = 0.1  # font sizes: words that are closer touch
HYPHEN_GAP = 0.2  # font sizes: less than a space; justification can push a line-end hyphen this far off its word
SMALLER = 0.92  # type below this share of another size is visibly smaller
MOST_SCRIPT_RATIO = 1.8  # of a line's size to that of its scripts; larger type is a title or an initial
BULLET_SIZES = (0.15, 0.6)  # font sizes: the least and the most that a drawn bullet measures
BULLET_REACH = 2.5  # font sizes from a drawn bullet to its text

_DINGBAT_FONT = re.compile("(?i)dings|dingbat")


def rows_to_lines(rows: list[Row], bullets: list[Drawing], body: float) -> list[Line]:
    """Superscripts and subscripts are rows of their own, which join the line beside them."""
    bands: list[list[Word]] = []
    main = None
    for row in rows:
        words = [word for run in row for word in run.words]
        longest = _longest(words)
        if main and longest.baseline - main.baseline < SCRIPT_SHIFT * _text_size(main, longest):
            main = max(main, longest, key=lambda word: (len(word.text) > 1, word.size))
            bands[-1] = sorted(bands[-1] + words, key=attrgetter("x0"))
        else:
            main = longest
            bands.append(words)
    lines = [_line(band, body) for band in bands]
    for line in lines if bullets else ():
        _add_drawn_bullet(line, bullets)
    return lines


def _longest(words: list[Word]) -> Word:
    lengths = [len(word.text) for word in words]
    return words[lengths.index(max(lengths))]


def _text_size(one: Word, other: Word) -> float:
    small, large = sorted((one.size, other.size))
    return min(large, MOST_SCRIPT_RATIO * small)


def _line(words: list[Word], body: float) -> Line:
    first, last = words[0], words[-1]
    is_uniform = all([word.font is first.font and word.size == first.size for word in words])  # noqa: C419 (quicker)
    main = first if is_uniform else _main_word(words)
    line = Line(_text(words, is_uniform), first.x0, last.x1, main.baseline, main.size, main.font)
    line.lead_width = main.size if is_unspaced(first.text[0]) else first.x1 - first.x0
    line.opens_bold = first.font.bold
    line.mixed = not is_uniform and any(word.font.bold != main.font.bold for word in words if word.text[0].isalpha())
    if len(words) > 1:
        line.lead_gap, line.tail_gap = (words[1].x0 - first.x1) / main.size, (last.x0 - words[-2].x1) / main.size
    if main.font.monospaced and all(word.font.monospaced or not word.text[0].isalpha() for word in words):
        line.verbatim = _verbatim(words, (main.x1 - main.x0) / len(main.text) or main.size)
    _find_marker(line, words, body)
    return line


def _text(words: list[Word], is_uniform: bool) -> str:
    pieces = [word.text for word in words]
    if len(words) > 1 and pieces[-1] in HYPHENS and words[-1].x0 - words[-2].x1 < HYPHEN_GAP * words[-1].size:
        pieces[-2:] = [pieces[-2] + pieces[-1]]
    if is_uniform:
        return " ".join(pieces)
    text = "•" if _is_letter_bullet(words) else pieces[0]
    for (previous, word), piece in zip(pairwise(words), pieces[1:], strict=False):
        touches = word.x0 - previous.x1 < LEAST_SPACE * word.size and word.size != previous.size
        text += piece if touches else " " + piece
    return text


def _verbatim(words: list[Word], pitch: float) -> str:
    spaces = [" " * round((word.x0 - previous.x1) / pitch) or " " for previous, word in pairwise(words)]
    return "".join([word.text + space for word, space in zip(words, [*spaces, ""], strict=True)])


def _is_letter_bullet(words: list[Word]) -> bool:
    """A dingbat font without a Unicode map gives any character for its bullet. Word processors use a typewriter o."""
    first = words[0]
    is_ring = first.text == "o" and first.font.monospaced and not words[1].font.monospaced
    return (
        is_ring
        or first.text == "\ufffd"
        or (len(first.text) == 1 and _DINGBAT_FONT.search(first.font.name) is not None)
    )


def _main_word(words: list[Word]) -> Word:
    """A word in the type that most letters have. Code in a line of prose does not count."""
    prose = [word for word in words if not word.font.monospaced and len(word.text) > 1 and word.text.isalpha()]
    styles: dict[tuple[float, str], list[Word]] = {}
    for word in [word for word in words if not word.font.monospaced] if prose else words:
        styles.setdefault((word.size, word.font.name), []).append(word)
    return _longest(max(styles.values(), key=lambda styled: sum(len(word.text) for word in styled)))


def _find_marker(line: Line, words: list[Word], body: float) -> None:
    """A bare number is a label only if it is raised, or starts a line of small print."""
    first = words[0]
    if 0 < first.raised_start < len(first.text):
        line.marker, line.hang = first.text[: first.raised_start], line.x0
    elif len(first.text) > 1 and BULLET.match(first.text) and first.text[1].isalpha():
        line.marker, line.hang = first.text[0], line.x0
    elif len(words) > 1:
        is_small = first.size < SMALLER * max(body, line.size)
        label = line.text[: len(first.text)]
        if LIST_LABEL.fullmatch(label) or (is_small and NOTE_LABEL.fullmatch(label)):
            line.marker, line.hang = label, words[1].x0


def bullet_shapes(drawings: list[Drawing], body: float) -> list[Drawing]:
    """Browsers draw bullets as small discs and squares. From top to bottom."""
    least, most = (body * size for size in BULLET_SIZES)
    shapes = [
        shape
        for shape in drawings
        if least <= shape.x1 - shape.x0 <= most and abs(shape.bottom - shape.top - shape.x1 + shape.x0) < least
        if shape.ink is not Ink.IMAGE
    ]
    return sorted(shapes, key=attrgetter("top", "x0"))


def _add_drawn_bullet(line: Line, shapes: list[Drawing]) -> None:
    start, stop = (bisect_left(shapes, y, key=attrgetter("top")) for y in (line.box[1], line.baseline))
    for shape in shapes[start:stop]:
        if not line.marker and 0 < line.x0 - shape.x1 < BULLET_REACH * line.size:
            line.text, line.marker, line.hang, line.x0 = f"• {line.text}", "•", line.x0, shape.x0
