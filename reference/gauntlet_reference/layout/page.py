"""One page to its fragments in reading order, under the `default` rules."""

from collections.abc import Iterator
from heapq import merge

from gauntlet_contract.document import Box, Kind
from gauntlet_reference.layout.bands import body_size
from gauntlet_reference.layout.columns import rows_to_columns
from gauntlet_reference.layout.fragments import Fragment, Line, box_around
from gauntlet_reference.layout.line_numbers import line_numbers
from gauntlet_reference.layout.lines import bullet_shapes, rows_to_lines
from gauntlet_reference.layout.paragraphs import lines_to_blocks, measure_leading
from gauntlet_reference.layout.runs import page_rows
from gauntlet_reference.reading.content import PageContent, Word
from gauntlet_reference.tables.detection import claim_tables_and_figures
from gauntlet_reference.trace import Trace


def lay_out(content: PageContent, trace: Trace) -> list[Fragment]:
    claimed, figures, words = claim_tables_and_figures(content, trace)
    body = body_size(words) or body_size(content.words) or 1.0
    if numbers := line_numbers(words, body):
        taken = set(map(id, numbers))
        words = [word for word in words if id(word) not in taken]
    floats: list[tuple[Box, Fragment | None]] = [(fragment.box, fragment) for fragment in claimed]
    floats += [(box, None) for box in figures if not _holds_text(box, words)]
    bullets = bullet_shapes(content.drawings, body)
    columns = list(rows_to_columns(page_rows(words, floats, body), body))
    texts = [rows_to_lines([row for row in rows if row[0].words], bullets, body) for rows in columns]
    leading = measure_leading(texts)
    fragments: list[Fragment] = []
    for rows, lines in zip(columns, texts, strict=True):
        in_column = [row[0].claimed for row in rows if row[0].claimed]
        fragments += merge(_paragraphs(content.number, lines, leading), in_column, key=lambda each: each.box[1])
    fragments += [
        Fragment(content.number, Kind.FURNITURE, (number.x0, number.top, number.x1, number.bottom), text=number.text)
        for number in numbers
    ]
    turned = sorted(content.turned, key=lambda line: line[1])
    return fragments + [Fragment(content.number, Kind.FIGURE_TEXT, box, text=text) for text, box in turned]


def _holds_text(box: Box, words: list[Word]) -> bool:
    """A picture behind text is no obstacle to it."""
    left, top, right, bottom = box
    return any(top < word.baseline < bottom and left < word.x0 < right for word in words)


def _paragraphs(page: int, lines: list[Line], leading: dict[float, float]) -> Iterator[Fragment]:
    margins = _margins(lines) if lines else (0.0, 0.0)
    for block in lines_to_blocks(lines, margins[1], leading):
        yield Fragment(page, Kind.PARAGRAPH, box_around(block), block, margins)


def _margins(lines: list[Line]) -> tuple[float, float]:
    """Of the longer lines, less the odd one that sticks out: a header or a page number may stand outside."""
    widest = max(line.x1 - line.x0 for line in lines)
    long = [line for line in lines if line.x1 - line.x0 >= widest / 3]
    odd = (len(long) + 10) // 20
    return sorted(line.x0 for line in long)[odd], sorted(line.x1 for line in long)[-1 - odd]
