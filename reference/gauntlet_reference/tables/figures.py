"""Drawings to figures, and the labels that belong to them. Lengths are in font sizes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gauntlet_contract.document import Box
from gauntlet_reference.reading.content import Drawing, Ink, PageContent, Word
from gauntlet_reference.tables.phrases import Phrase, PhraseBand, is_caption, is_number, starts_small, words_of
from gauntlet_reference.tables.regions import Sheet, area, grown, overlaps, united
from gauntlet_reference.tables.rulings import Rulings, is_shade
from gauntlet_reference.tables.zones import NARROWEST_PROSE

SMALLEST_FIGURE = 3.0  # a smaller drawing is an icon or a symbol
MOST_TEXT = 0.25  # labels cover no more of a diagram than this, and half as much of a plot or a picture
MOST_OF_PAGE = 0.7  # a larger picture is a scan or a background, and a larger frame the page's border
LABEL_REACH = 1.3  # labels stand this near a figure, or near another of its labels
LONGEST_LABEL = 5  # words
SMALL = 0.92  # labels are mostly set smaller than the body text
LEAST_TICKS = 4
LEAST_BARS = 3

_TICK = re.compile(r"[$€£]?(-?\d+(?:\.\d+)?) ?[%kKM]?")


def find_figures(content: PageContent, networks: list[Rulings], sheet: Sheet) -> list[Box]:
    """Pictures, curves and bars that lie together, with the axes and frames that they fill."""
    least = SMALLEST_FIGURE * sheet.size
    art = [_box(drawing) for drawing in content.drawings if drawing.ink in (Ink.CURVE, Ink.IMAGE)]
    art = [box for box in art if min(_sides(box)) < least or not _is_background(box, content, sheet)]
    parts = _clusters([*art, *_bars(content.drawings, sheet)], LABEL_REACH * sheet.size)
    parts = [box for box in parts if max(_sides(box)) > least]
    frames = [network.box for network in networks if min(_sides(network.box)) > least]
    frames = [frame for frame in frames if not _fills_page(frame, content)]
    figures = _clusters(parts + [frame for frame in frames if _is_plot(frame, parts, sheet)], 0)
    figures = [box for box in figures if min(_sides(box)) > least and not _holds_text(box, sheet)]
    scaled = [frame for frame in frames if _has_scale(frame, sheet) and not _is_covered(frame, sheet, MOST_TEXT / 2)]
    return _clusters(figures + scaled, 0)


def _box(drawing: Drawing) -> Box:
    return drawing.x0, drawing.top, drawing.x1, drawing.bottom


def _sides(box: Box) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def _fills_page(box: Box, content: PageContent) -> bool:
    return area(box) > MOST_OF_PAGE * content.width * content.height


def _is_background(box: Box, content: PageContent, sheet: Sheet) -> bool:
    """One shape or picture behind a page, a text or a table."""
    if _fills_page(box, content):
        return True
    bands = sheet.bands_in(box)
    rows = sum(len(band) > 1 and not is_number(band[0].text) for band in bands)
    return rows > max(2, len(bands) / 2) or _holds_text(box, sheet, MOST_TEXT / 2)


def _is_plot(frame: Box, parts: list[Box], sheet: Sheet) -> bool:
    """Axes, or a frame, that drawings reach a good way across."""
    width, height = _sides(frame)
    inside = [_sides(part) for part in parts if overlaps(frame, part)]
    is_filled = sum(across for across, _ in inside) > width / 3 and height < 2 * width
    return is_filled and not _holds_text(frame, sheet, MOST_TEXT / 2)


def _has_scale(frame: Box, sheet: Sheet) -> bool:
    """Ticks run up its left side or along its foot."""
    x0, top, x1, bottom = frame
    reach = LABEL_REACH * sheet.size
    side = [band[-1] for band in sheet.bands_across((x0 - reach, top - sheet.size, x0, bottom + sheet.size / 2))]
    foot = sheet.bands_across((x0, bottom, x1, bottom + reach))
    return is_scale(side[::-1]) or any(is_scale(words_of([band])) for band in foot)


def _holds_text(box: Box, sheet: Sheet, share: float = MOST_TEXT) -> bool:
    """Text covers much of the box, or runs on from line to line within it."""
    phrases = [phrase for band in sheet.bands_in(box) for phrase in band]
    lines = [phrase for phrase in phrases if len(phrase.words) > LONGEST_LABEL]
    is_prose = sum(starts_small(line.text) for line in lines) > 1 or len(lines) > max(1, len(phrases) / 4)
    return is_prose or _is_covered(box, sheet, share)


def _is_covered(box: Box, sheet: Sheet, share: float) -> bool:
    return sum(phrase.width * phrase.size for band in sheet.bands_in(box) for phrase in band) > share * area(box)


def _bars(drawings: list[Drawing], sheet: Sheet) -> Iterator[Box]:
    """Bars rise from one base, equally thick and of different lengths, unlike highlighted lines of text."""
    rows: dict[tuple[bool, int, int], list[Box]] = defaultdict(list)
    for x0, top, x1, bottom in map(_box, filter(is_shade, drawings)):
        rows[True, round(bottom), round(x1 - x0)].append((x0, top, x1, bottom))
        rows[False, round(x0), round(bottom - top)].append((x0, top, x1, bottom))
    for (standing, _, _), bars in rows.items():
        lengths = {round((bar[3] - bar[1] if standing else bar[2] - bar[0]) / 2) for bar in bars}
        if len(lengths) >= LEAST_BARS and (standing or 2 * sum(_holds_text(bar, sheet) for bar in bars) < len(bars)):
            yield united(bars)


def _clusters(boxes: list[Box], reach: float) -> list[Box]:
    """The boxes around groups of boxes that lie within reach of one another."""
    done: list[Box] = []
    growing: list[Box] = []
    for box in sorted(boxes, key=lambda box: box[1]):
        near, apart = grown(box, reach), list[Box]()
        for other in growing:
            if overlaps(near, other):
                box = united((box, other))
            else:
                (done if other[3] < near[1] else apart).append(other)
        growing = [*apart, box]
    clusters = done + growing
    return clusters if len(clusters) == len(boxes) else _clusters(clusters, reach)


def figure_labels(figure: Box, sheet: Sheet) -> list[Phrase]:
    """The text within a figure, and the short texts next to it."""
    size = sheet.size
    near = [phrase for band in sheet.bands_across(_reach(figure, size)) for phrase in band]
    if not near:
        return []
    around = [phrase for band in sheet.bands_across(grown(figure, 4 * LABEL_REACH * size)) for phrase in band]
    body = {phrase for phrase in around if _is_body_text(phrase, figure, size)}
    for ordered in (around, around[::-1]):
        for at, phrase in enumerate(ordered):
            if not _is_inside(phrase, figure) and any(
                a in body and _adjoins(a, phrase) for a in ordered[max(at - 8, 0) : at]
            ):
                body.add(phrase)
    return [phrase for phrase in near if phrase not in body]


def _reach(figure: Box, size: float) -> Box:
    x0, top, x1, bottom = grown(figure, LABEL_REACH * size)
    return x0, top - size / 2, x1, bottom + size / 2


def _is_inside(phrase: Phrase, figure: Box) -> bool:
    return figure[0] < phrase.centre < figure[2] and figure[1] < phrase.middle < figure[3]


def _is_body_text(phrase: Phrase, figure: Box, size: float) -> bool:
    """A caption; or, outside the figure, a sentence, a heading, or full-sized text off to one side."""
    if is_caption(phrase.text):
        return True
    if _is_inside(phrase, figure):
        return False
    if tick_value(phrase.words[-1].text) is not None and tick_value(phrase.words[0].text) is not None:
        return phrase.baseline < figure[1] - LABEL_REACH * size
    if len(phrase.words) > LONGEST_LABEL:
        return True
    is_beside = not figure[0] - size < phrase.centre < figure[2] + size
    is_text = (
        phrase.bold or phrase.width > NARROWEST_PROSE * size or phrase.text[-1] in ".:" or phrase.size > 1.05 * size
    )
    return phrase.size > SMALL * size and (is_beside or is_text)


def _adjoins(text: Phrase, phrase: Phrase) -> bool:
    """The phrase is the line over or under the text, or the rest of its line."""
    step = abs(phrase.baseline - text.baseline)
    reach = 2 * phrase.size if step < phrase.size / 2 else 0
    is_near = step < 1.5 * phrase.size and text.x0 < phrase.x1 + reach and phrase.x0 < text.x1 + reach
    return is_near and abs(text.size - phrase.size) < 0.05 * phrase.size and len(text.words) > 1


def tick_value(text: str) -> float | None:
    match = _TICK.fullmatch(re.sub(r"[, ](?=\d{3})", "", text).replace(",", ".").replace("−", "-"))
    return float(match[1]) if match else None


def is_scale(ticks: Sequence[Phrase | Word]) -> bool:
    """Figures that rise in equal steps."""
    values = [value for tick in ticks if (value := tick_value(tick.text)) is not None]
    steps = [b - a for a, b in pairwise(values)]
    return len(values) == len(ticks) > 2 and min(steps) > 0 and max(steps) < 1.01 * min(steps)


def tick_ladders(bands: list[PhraseBand], size: float) -> Iterator[list[Phrase]]:
    """Scales that have no drawing to belong to: evenly spaced figures that rise upwards, or to the right."""
    stacks: list[list[Phrase]] = []
    for band in bands:
        ticks = [phrase for phrase in band if phrase.text[-1] in "0123456789%kKM" and len(phrase.words) < 3]
        if len(ticks) == len(band) >= LEAST_TICKS and is_scale(ticks):
            yield ticks
            continue
        for tick in ticks:
            stacks = [
                stack for stack in stacks if tick.baseline - stack[-1].baseline < 8 * size or len(stack) >= LEAST_TICKS
            ]
            stack = next((s for s in stacks if _is_next_rung(s, tick)), None)
            if stack is None:
                stacks.append([tick])
            else:
                stack.append(tick)
    yield from (stack for stack in stacks if len(stack) >= LEAST_TICKS)


def _is_next_rung(stack: list[Phrase], tick: Phrase) -> bool:
    last = stack[-1]
    if min(abs(last.x1 - tick.x1), abs(last.x0 - tick.x0)) > tick.size / 2:
        return False
    if len(stack) == 1:
        return (tick_value(last.text) or 0) > (tick_value(tick.text) or 0)
    uneven = abs(tick.baseline - 2 * last.baseline + stack[-2].baseline)
    return uneven < tick.size / 4 and is_scale([tick, last, stack[-2]])
