"""A column's rows to lines."""

import re
from bisect import bisect_left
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
DROP_CAPITAL = 1.8  # times the size of the text beside it
BULLET_SIZES = (0.15, 0.6)  # font sizes: the least and the most that a drawn bullet measures
BULLET_REACH = 2.5  # font sizes from a drawn bullet to its text

_DINGBAT_FONT = re.compile("(?i)dings|dingbat")


def rows_to_lines(rows: list[Row], bullets: list[Drawing], body: float) -> list[Line]:
    bands: list[list[Word]] = []
    main = None
    for row in rows:
        words = [word for run in row for word in run.words]
        longest = max(words, key=lambda word: len(word.text))
        if main and longest.baseline - main.baseline < SCRIPT_SHIFT * _text_size(main, longest):
            main = max(main, longest, key=lambda word: (len(word.text) > 1, word.size))
            bands[-1] = sorted(bands[-1] + words, key=attrgetter("x0"))
        else:
            main = longest
            bands.append(words)
    _raise_drop_capitals(bands)
    lines = [_line(band, body) for band in bands]
    for line in lines if bullets else ():
        _add_drawn_bullet(line, bullets)
    return lines


def _text_size(one: Word, other: Word) -> float:
    small, large = sorted((one.size, other.size))
    return min(large, DROP_CAPITAL * small)


def _raise_drop_capitals(bands: list[list[Word]]) -> None:
    """A drop capital stands on a later baseline than the word that it starts. The lines beside it count as flush."""
    for index, band in enumerate(bands):
        capital = band[0]
        if len(band) < 2 or len(capital.text) > 1 or capital.size < DROP_CAPITAL * band[1].size:
            continue
        first = index
        while first and bands[first - 1][0].baseline > capital.top and bands[first - 1][0].x0 > capital.x0:
            first -= 1
        if first < index and capital.text.isupper():
            del band[0]
            for beside in bands[first : index + 1]:
                word = beside[0]
                text = capital.text + word.text if beside is bands[first] else word.text
                beside[0] = Word(text, capital.x0, word.x1, word.baseline, word.size, word.font)


def _line(words: list[Word], body: float) -> Line:
    first = previous = words[0]
    pieces = ["•" if _is_dingbat(words) else first.text]
    for word in words[1:]:
        touches = word.x0 - previous.x1 < LEAST_SPACE * word.size and word.size != previous.size
        pieces.append(word.text if touches else " " + word.text)
        previous = word
    if previous.text in HYPHENS and len(words) > 1 and previous.x0 - words[-2].x1 < HYPHEN_GAP * previous.size:
        pieces[-1] = previous.text
    main, mixed = _main_word(words)
    lead_width = main.size if is_unspaced(first.text[0]) else first.x1 - first.x0
    line = Line("".join(pieces), first.x0, previous.x1, main.baseline, main.size, main.font, lead_width, mixed=mixed)
    _find_marker(line, words, body)
    return line


def _is_dingbat(words: list[Word]) -> bool:
    """A dingbat font without a Unicode map gives a letter for its bullet."""
    return len(words) > 1 and len(words[0].text) == 1 and _DINGBAT_FONT.search(words[0].font.name) is not None


def _main_word(words: list[Word]) -> tuple[Word, bool]:
    """A word in the type that most letters have, and whether bold and regular words are mixed."""
    first = words[0]
    if all(word.font is first.font and word.size == first.size for word in words):
        return first, False
    styles: dict[tuple[float, str], list[Word]] = {}
    for word in words:
        styles.setdefault((word.size, word.font.name), []).append(word)
    main = max(styles.values(), key=lambda styled: sum(len(word.text) for word in styled))[0]
    return main, any(word.font.bold != main.font.bold for word in words if word.text[0].isalpha())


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
