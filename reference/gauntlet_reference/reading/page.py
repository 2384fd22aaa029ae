"""One page dictionary to what the page shows."""

from collections import Counter, defaultdict
from heapq import nlargest

from gauntlet_contract.document import Box, Problem
from gauntlet_reference.reading.annotations import appearances
from gauntlet_reference.reading.characters import UNKNOWN
from gauntlet_reference.reading.content import Drawing, Ink, PageContent, Word
from gauntlet_reference.reading.geometry import Matrix, intersection, multiplied, rotation, transformed, turning
from gauntlet_reference.reading.interpreter import Interpreter
from gauntlet_reference.reading.limits import MOST_CONTENT_BYTES, check_size
from gauntlet_reference.reading.lines import rows_to_words
from gauntlet_reference.reading.objects import (
    Dictionary,
    as_box,
    as_dictionary,
    as_list,
    as_number,
    resolved,
    stream_text,
)
from gauntlet_reference.reading.pieces import Rows
from gauntlet_reference.reading.resources import Library, Resources
from gauntlet_reference.reading.showing import TextPainter

LETTER: Box = (0.0, 0.0, 612.0, 792.0)  # what viewers assume of a page without a size

_SIDEWAYS = 2 / 3  # the share of a page's text that must run another way for the page to be read that way
_UNREADABLE = 0.1  # the share of unknown glyphs that is more than a few odd symbols
_SCAN = 0.5  # the share of the page that an image must cover to be taken for a scan
_STAMP = 5  # words; a scan with no more than these has only a page number or a stamp for text
_WHITE = (1.0, 1.0, 1.0)
_MOST_SCANS = 100  # the largest images, under which to look for invisible text
_LINE_GAP = 1.5  # font sizes; a wider gap parts two turned labels


def read_page(page: Dictionary, number: int, library: Library, *, spans: bool, turn: int = 0) -> PageContent:
    matrix, width, height = page_frame(page, turn)
    resources = Resources(as_dictionary(page.get("Resources")), library)
    interpreter = Interpreter(resources, matrix, (0.0, 0.0, width, height), spans=spans)
    interpreter.run(_content(page, interpreter.damage))
    for form, placement in appearances(page):
        interpreter.draw_appearance(form, placement)
    directions = _words_by_direction(interpreter.text, interpreter.drawings)
    if not turn and (direction := _sideways(directions)):
        return read_page(page, number, library, spans=spans, turn=360 - direction)
    everything = [word for words in directions.values() for word in words]
    words = directions.pop(0, [])
    turned = [line for direction, others in sorted(directions.items()) for line in _turned_lines(others, direction)]
    content = PageContent(number, width, height, words, turned, interpreter.drawings, interpreter.text.spans or [])
    content.turn = turn
    content.problem, content.problem_detail = _problem(everything, content, interpreter)
    return content


def page_frame(page: Dictionary, turn: int) -> tuple[Matrix, float, float]:
    """The matrix from user space to the displayed page, turned further by `turn`; and the size that it then has."""
    media = as_box(page.get("MediaBox")) or LETTER
    x0, y0, x1, y1 = intersection(as_box(page.get("CropBox")) or media, media)
    if x0 >= x1 or y0 >= y1:
        x0, y0, x1, y1 = media
    unit = as_number(page.get("UserUnit"), 1.0)
    unit = unit if unit > 0 else 1.0
    width, height = (x1 - x0) * unit, (y1 - y0) * unit
    degrees = round(as_number(page.get("Rotate")) / 90) * 90 + turn
    matrix = multiplied((unit, 0.0, 0.0, -unit, -x0 * unit, y1 * unit), turning(degrees, width, height))
    return (matrix, height, width) if degrees % 180 else (matrix, width, height)


def _content(page: Dictionary, damage: list[str]) -> str:
    contents = page.get("Contents", [])
    parts, size = [], 0
    for stream in as_list(contents) if isinstance(resolved(contents), list) else [contents]:
        parts.append(stream_text(stream, damage))
        size += len(parts[-1])
        check_size(size, MOST_CONTENT_BYTES, "the page's content")
    return "\n".join(parts)


def _words_by_direction(text: TextPainter, drawings: list[Drawing]) -> dict[int, list[Word]]:
    """Invisible text counts where it stands for ink: over an image, or on a page that has less other text."""
    if text.invisible:
        images = nlargest(_MOST_SCANS, (drawing for drawing in drawings if drawing.ink is Ink.IMAGE), key=_area)
        mostly = _length(text.invisible) > _length(text.visible)
        for direction, rows in text.invisible.items():
            for baseline, row in rows.items():
                over = [image for image in images if image.top <= baseline <= image.bottom and not direction]
                kept = [piece for piece in row if mostly or any(image.x0 <= piece.x0 <= image.x1 for image in over)]
                text.visible[direction][baseline] += kept
    return {direction: rows_to_words(rows) for direction, rows in text.visible.items()}


def _area(drawing: Drawing) -> float:
    return (drawing.x1 - drawing.x0) * (drawing.bottom - drawing.top)


def _length(directions: defaultdict[int, Rows]) -> int:
    return sum(len(piece.text.strip()) for rows in directions.values() for row in rows.values() for piece in row)


def _sideways(directions: dict[int, list[Word]]) -> int:
    """The quarter turn in which most of the text runs, or 0."""
    if directions.keys() <= {0}:
        return 0
    lengths = Counter({key: sum(len(word.text) for word in words) for key, words in directions.items()})
    direction, length = lengths.most_common(1)[0]
    return direction if direction % 90 == 0 and length > _SIDEWAYS * lengths.total() else 0


def _turned_lines(words: list[Word], direction: int) -> list[tuple[str, Box]]:
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: (round(word.baseline), word.x0)):
        last = lines[-1][-1] if lines else None
        if last and abs(word.baseline - last.baseline) < 1 and word.x0 - last.x1 < _LINE_GAP * word.size:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [
        (
            " ".join(word.text for word in line),
            transformed((line[0].x0, line[0].top, line[-1].x1, line[0].bottom), rotation(direction)),
        )
        for line in lines
    ]


def _problem(words: list[Word], content: PageContent, interpreter: Interpreter) -> tuple[Problem | None, str]:
    """A page that shows nothing at all is merely blank. Viewers skip unknown operators, so alone they are no damage."""
    if interpreter.damage:
        return Problem.FAILED, interpreter.damage[0]
    if interpreter.unknown_operators and not words and not content.drawings:
        return Problem.FAILED, "the content is not made of PDF operators"
    text = "".join([word.text for word in words])
    if text.count(UNKNOWN) > _UNREADABLE * len(text):
        font, _ = Counter(word.font.name for word in words if UNKNOWN in word.text).most_common(1)[0]
        return Problem.UNREADABLE_FONTS, f"glyphs of {font or 'an unnamed font'} name no character; it needs OCR"
    if len(words) <= _STAMP:
        images = [drawing for drawing in content.drawings if drawing.ink is Ink.IMAGE]
        covered = sum(map(_area, images))
        if covered > (_SCAN * content.width * content.height if words else 0):
            return Problem.NO_TEXT_LAYER, "the page is an image; it needs OCR"
        if not words and any(drawing.colour != _WHITE for drawing in content.drawings):
            return Problem.NO_TEXT_LAYER, "the page has only drawn shapes; any text among them needs OCR"
    return None, ""
