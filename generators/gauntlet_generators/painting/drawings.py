"""Strokes and rectangles to operators, and the white boxes that some producers put behind every line."""

from collections.abc import Iterator, Sequence

from gauntlet_generators.fonts import text_width
from gauntlet_generators.painting.syntax import number, numbers
from gauntlet_generators.sheet import Rectangle, Run, Stroke

BELOW_BASELINE = 0.3  # font sizes: a line's box holds its descenders
WIDEST_LEADING = 1.7  # font sizes: lines further apart are not one block of text


def draw(drawing: Stroke | Rectangle, page_height: float) -> str:
    if isinstance(drawing, Stroke):
        start, *rest = (numbers((x, page_height - y)) for x, y in drawing.points)
        path = "".join([f"{start} m", *(f" {point} l" for point in rest)])
        return f"q {number(drawing.width)} w {number(drawing.grey)} G {path} S Q"
    left, top, right, bottom = drawing.box
    path = f"{numbers((left, page_height - bottom, right - left, bottom - top))} re"
    if drawing.fill is None:
        return f"q {number(drawing.stroke_width)} w {path} {'S' if drawing.stroke_width else 'n'} Q"
    if drawing.stroke_width:
        return f"q {number(drawing.stroke_width)} w {number(drawing.fill)} g {path} B Q"
    return f"q {number(drawing.fill)} g {path} f Q"


def white_boxes(runs: Sequence[Run]) -> Iterator[Rectangle]:
    """One box a line; those of a block are equally wide and abut, like the rows of a grid."""
    for block in _blocks(runs):
        left = min(run.starts[0] for run in block)
        right = max(run.starts[-1] + text_width(run.words[-1], run.font) for run in block)
        top = block[0].baseline - block[0].font.size
        for run in block:
            bottom = run.baseline + BELOW_BASELINE * run.font.size
            yield Rectangle((left, top, right, bottom), fill=1.0)
            top = bottom


def _blocks(runs: Sequence[Run]) -> list[list[Run]]:
    blocks: list[list[Run]] = []
    for run in runs:
        if blocks and _is_under(run, blocks[-1][-1]):
            blocks[-1].append(run)
        else:
            blocks.append([run])
    return blocks


def _is_under(run: Run, above: Run) -> bool:
    near = 0 < run.baseline - above.baseline <= WIDEST_LEADING * run.font.size
    return near and run.column == above.column and run.starts[0] <= above.starts[-1]
