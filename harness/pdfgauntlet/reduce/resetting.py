"""Setting a page anew with other letters.

This is the allow-list. A sheet can hold only words in a bundled font, straight lines and grey boxes, so nothing else
of the original can reach the scrambled file.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from itertools import groupby
from random import Random

from msgspec.structs import replace

from gauntlet_generators.fonts import text_width
from gauntlet_generators.sheet import Face, Font, Rectangle, Run, Stroke
from gauntlet_reference.layout.bands import body_size
from gauntlet_reference.reading.content import Drawing, Ink, Word
from gauntlet_reference.tables.regions import overlaps
from pdfgauntlet.reduce.letters import redrawn
from pdfgauntlet.reduce.survey import BAND, Line, word_box

WIDEST_SPACE = 1.0  # font sizes; a word before a wider gap ends where it likes
NARROWEST_SPACE = 0.22  # font sizes; a word that came out too wide pushes the next one on
GAP_STEP = 0.05  # font sizes; a gap says nothing of one word, but an exact one says how long its justified line is
DRAWING_STEP = 1.0  # points to which drawings are rounded
SHORTEST_RULE, SMALLEST_SHAPE = 1.0, 2.0  # font sizes; a smaller one may be a letter in outline, or its background
PALEST_INK, DARKEST_SHADE = 0.6, 0.8  # grey levels: a rule must show, and black text must show on a box
SIZES = (1.0, 200.0)  # points

_SANS = re.compile(
    "sans|helv|arial|verdana|calibri|gothic|frutiger|univers|segoe|tahoma|roboto|myriad|futura|cmss", re.I
)


def reset_lines(lines: list[Line], step: float, taken: Set[str], random: Random) -> dict[Line, Line]:
    """Each line with new words, whose places are rounded to `step` font sizes. A margin that lines share is exact."""
    margins = Counter(round(line.box[0], 1) for line in lines)
    reset = {}
    for line in lines:
        words = sorted(line.words, key=lambda word: word.x0)
        starts = [_rounded(word.x0, step * word.size) for word in words]
        if margins[margin := round(words[0].x0, 1)] > 1:
            starts[0] = margin
        new: list[Word] = []
        for word, start, end in zip(words, starts, _ends(words, starts, step), strict=True):
            start = max(start, new[-1].x1 + NARROWEST_SPACE * word.size) if new else start
            font = _font(word)
            text = redrawn(word.text, font, end - start, taken, random)
            new.append(replace(word, text=text, x0=start, x1=start + text_width(text, font)))
        reset[line] = Line(line.page, new)
    return reset


def lines_to_runs(lines: dict[Line, Line], spans: list[Word], *, whole_lines: bool) -> list[Run]:
    """In the order of the original's show operators; one run for each, or for each line. None cuts a word."""
    by_height: defaultdict[int, list[tuple[int, Word]]] = defaultdict(list)
    for index, span in enumerate(spans):
        by_height[int(span.baseline)].append((index, span))
    runs: list[tuple[int, Run]] = []
    for line, new in lines.items():
        heights = range(int(line.baseline - line.size), int(line.baseline + line.size) + 1)
        level = [pair for height in heights for pair in by_height[height]]
        painted = [_span_of(word, level) for word in sorted(line.words, key=lambda word: word.x0)]
        places = zip([min(painted)] * len(painted) if whole_lines else painted, new.words, strict=True)
        for (index, font, baseline), group in groupby(
            places, lambda place: (place[0], _font(place[1]), place[1].baseline)
        ):
            words = [word for _, word in group]
            runs.append((index, Run(font, round(baseline, 2), [w.text for w in words], [w.x0 for w in words])))
    return [run for _, run in sorted(runs, key=lambda pair: pair[0])]


def redrawn_shapes(drawings: list[Drawing], lines: list[Line], *, every: bool) -> Iterator[Stroke | Rectangle]:
    """Rules, and the shading behind words. With `every`, each other shape and image too, as its bare box."""
    boxes = [word_box(word) for line in lines for word in line.words]
    size = body_size(word for line in lines for word in line.words)
    for drawing in drawings:
        edges = (drawing.x0, drawing.top, drawing.x1, drawing.bottom)
        left, top, right, bottom = (_rounded(edge, DRAWING_STEP) for edge in edges)
        if max(right - left, bottom - top) < size * (SHORTEST_RULE if drawing.ink is Ink.RULE else SMALLEST_SHAPE):
            continue
        grey = round(sum(drawing.colour) / 3, 1)
        if drawing.ink is Ink.RULE:
            is_level = right - left >= bottom - top
            ends = [(left, top), (right, top) if is_level else (left, bottom)]
            yield Stroke(ends, grey=min(grey, PALEST_INK) if grey < 1 else grey)
        elif drawing.ink is Ink.FILL and (every or (grey < 1 and any(overlaps(edges, word) for word in boxes))):
            yield Rectangle((left, top, right, bottom), fill=max(grey, DARKEST_SHADE))
        elif every:
            yield Rectangle((left, top, right, bottom), stroke_width=0.5)


def _ends(words: list[Word], starts: list[float], step: float) -> Iterator[float]:
    """Taken from the next word's start where possible: two roundings of one place would narrow it down."""
    for word, following, next_start in zip(words, words[1:], starts[1:], strict=False):
        gap = _rounded(following.x0 - word.x1, GAP_STEP * word.size)
        is_space = gap < WIDEST_SPACE * word.size
        yield next_start - max(gap, NARROWEST_SPACE * word.size) if is_space else _rounded(word.x1, step * word.size)
    yield _rounded(words[-1].x1, step * words[-1].size)


def _span_of(word: Word, spans: list[tuple[int, Word]]) -> int:
    """The number of the show operator that paints its first letter."""
    x = word.x0 + min(0.1 * word.size, (word.x1 - word.x0) / 2)
    on_line = (pair for pair in spans if abs(pair[1].baseline - word.baseline) < BAND * word.size)
    return min(on_line, key=lambda pair: max(pair[1].x0 - x, x - pair[1].x1, 0), default=(0, word))[0]


def _font(word: Word) -> Font:
    face = (
        Face.MONO
        if word.font.monospaced
        else Face.EMBEDDED_SANS
        if _SANS.search(word.font.name)
        else Face.EMBEDDED_SERIF
    )
    return Font(face, min(max(round(word.size, 1), SIZES[0]), SIZES[1]), word.font.bold, word.font.italic)


def _rounded(value: float, step: float) -> float:
    return round(round(value / step) * step, 2)
