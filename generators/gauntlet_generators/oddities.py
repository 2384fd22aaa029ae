"""What makes a readable page unlike any real one. Neither varying a scene nor shrinking it may bring one in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gauntlet_contract.document import Cell, Kind
from gauntlet_generators.truth import Break, Line, Passage, Truth

FEWEST_WORDS = 4
FEWEST_LINES = 2  # before a seam: one line does not show how wide its column is
FULL_LINE = 0.75  # of the widest line of its paragraph


def oddities(truth: Truth) -> set[str]:
    found = {name for passage in truth.passages for name in (*_of_lines(passage.lines), *_of_cells(passage.cells))}
    return found.union(_of_passages(truth.passages))


def _of_passages(passages: Sequence[Passage]) -> Iterator[str]:
    if sum(len(text.split()) for passage in passages for text in passage.texts()) < FEWEST_WORDS:
        yield "so few words that they could be furniture"
    kinds = {one.kind for one in passages}
    if Kind.CAPTION in kinds and len(passages) > 1 and kinds.isdisjoint({Kind.TABLE, Kind.FIGURE_TEXT}):
        yield "a caption of nothing"
    lines = [line for one in passages if one.kind is not Kind.FURNITURE for line in one.lines]
    feet = {line.page: line for line in sorted(lines, key=lambda line: line.box[3])}.values()
    if any(foot.text.isdecimal() and sum(line.box[3] == foot.box[3] for line in lines) == 1 for foot in feet):
        yield "a lone figure at the foot, where a page number would be"
    prose = [one for one in passages if one.kind is Kind.PARAGRAPH]
    shares_page = any(a.lines[-1].page == b.lines[0].page for a, b in pairwise(prose))
    if shares_page and all(len(one.lines) == 1 for one in prose):
        yield "paragraphs, and none that shows the line pitch"


def _of_lines(lines: Sequence[Line]) -> Iterator[str]:
    seams = [index for index, line in enumerate(lines[:-1]) if line.ends_at is not Break.LINE]
    if any(later - earlier < FEWEST_LINES for earlier, later in pairwise([-1, *seams])):
        yield "one line before a seam"
    if any(_width(lines[index]) < FULL_LINE * max(map(_width, lines[: index + 1])) for index in seams):
        yield "a short line before a seam"
    widest = max(map(_width, lines), default=0.0)
    if any(line.text.endswith("-") and _width(line) < FULL_LINE * widest for line in lines[:-1]):
        yield "a word that is broken on a short line"


def _width(line: Line) -> float:
    left, _, right, _ = line.box
    return right - left


def _of_cells(cells: Sequence[Cell]) -> Iterator[str]:
    filled = Counter(cell.row for cell in cells)
    if filled and min(filled[min(filled)], filled[max(filled)]) < 2:
        yield "a table that starts or ends with a lone cell"
    if len(set(filled.values())) > 1 and sum(count == max(filled.values()) for count in filled.values()) < 2:
        yield "a table with one full row"
