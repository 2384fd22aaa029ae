"""Reduction passes. Each tries to do without one sort of part; none cuts a line or a table's row."""

from collections.abc import Sequence
from itertools import groupby

from gauntlet_contract.document import Box, Kind
from gauntlet_reference.tables.regions import contains, grown, united
from pdfgauntlet.reduce.boxes import distance
from pdfgauntlet.reduce.content import Piece, Sort
from pdfgauntlet.reduce.problem import Problem
from pdfgauntlet.reduce.source import Page, Part, Scan
from pdfgauntlet.reduce.survey import Line, Row

NEAR = 1.0  # font sizes: a drawing so close to a line is its rule, frame, shading, bullet or axis


def drop_pages(problem: Problem) -> None:
    """A fault may vanish with its page alone and be back with a neighbour, so neighbours are tried last."""
    needed = {line.page for line in problem.context}
    others = [page for page in problem.pages if page not in needed]
    others.sort(key=lambda page: min((abs(page - other) for other in needed), default=0))
    _drop_any(problem, [[Page(page)] for page in others])


def drop_extras(problem: Problem) -> None:
    """Metadata, outlines, tags, attachments, unused resources, and annotations that do not show the place's words."""
    annotations = (
        annotation
        for page in problem.pages
        for annotation in problem.source.annotations(page)
        if not any(line.page == page and not distance(line.box, annotation.box) for line in problem.context)
    )
    _drop_any(problem, [[part] for part in (*problem.source.extras(problem.pages), *annotations)])


def drop_unseen(problem: Problem) -> None:
    """Text that no reader sees, and marked content."""
    pieces = [piece for page in problem.pages for piece in problem.source.pieces(page)]
    for sort in Sort.HIDDEN_TEXT, Sort.TAG:
        problem.drop(piece for piece in pieces if piece.sort is sort)


def drop_blocks(problem: Problem) -> None:
    """All other text at once, which is often all there is to do; or else block by block, from far to near."""
    regions = [region for page in problem.pages for region in problem.survey.regions(page)]
    if not problem.drop(line for region in regions for line in region.lines if line not in problem.context):
        others = [region.lines for region in regions if problem.context.isdisjoint(region.lines)]
        _drop_any(problem, sorted(others, key=lambda lines: _remoteness(problem, lines[0])))


def drop_rows(problem: Problem) -> None:
    """Lines and rows go from the ends of their blocks, so that what stays still reads on."""
    for region in [region for page in problem.pages for region in problem.survey.regions(page)]:
        rows = [row for row in region.rows if any(map(problem.has, row))]
        runs = [(is_free, list(run)) for is_free, run in groupby(rows, problem.context.isdisjoint)]
        for index, (is_free, run) in enumerate(runs):
            if is_free and (index > 0 or len(runs) == 1):
                run = _drop_last(problem, run)
            if is_free and index < max(len(runs) - 1, 1):
                _drop_last(problem, run[::-1])


def drop_drawings(problem: Problem) -> None:
    """Those around the text stay, whether or not the extractor needs them: a reader does."""
    spare = []
    for page in problem.pages:
        pieces = [piece for piece in problem.source.pieces(page) if problem.has(piece)]
        scenery = _scenery(problem, page, pieces) if problem.is_placed else set()
        spare += [piece for piece in pieces if piece not in scenery]
    _drop_any(problem, [[piece] for piece in sorted(spare, key=lambda piece: piece.sort)])


def drop_scans(problem: Problem) -> None:
    """An image that lies under removed text still shows that text."""
    for page in problem.pages:
        removed = [line.box for line in problem.survey.lines(page) if not problem.has(line)]
        images = [piece for piece in problem.source.pieces(page) if piece.sort is Sort.IMAGE and problem.has(piece)]
        if scans := [image for image in images if any(contains(image.box, box) for box in removed)]:
            problem.drop([*scans, Scan(page)])


PASSES = (drop_pages, drop_extras, drop_unseen, drop_blocks, drop_rows, drop_drawings, drop_scans)


def _drop_any(problem: Problem, groups: Sequence[Sequence[Part]]) -> None:
    """All of the groups, or else as many as possible of the later half and then of the earlier."""
    groups = [group for group in groups if any(map(problem.has, group))]
    if groups and not problem.drop(part for group in groups for part in group) and len(groups) > 1:
        _drop_any(problem, groups[len(groups) // 2 :])
        _drop_any(problem, groups[: len(groups) // 2])


def _drop_last(problem: Problem, rows: list[Row]) -> list[Row]:
    """The rows that are left."""
    count = len(rows)
    while count:
        if problem.drop(line for row in rows[-count:] for line in row):
            rows = rows[:-count]
            count = min(count, len(rows))
        else:
            count //= 2
    return rows


def _remoteness(problem: Problem, line: Line) -> tuple[int, float]:
    return min(
        ((abs(line.page - other.page), distance(line.box, other.box)) for other in problem.context), default=(0, 0)
    )


def _scenery(problem: Problem, page: int, pieces: list[Piece]) -> set[Piece]:
    """The drawings near the text that is left, the images under it, and the figures that its labels belong to."""
    drawings = [piece for piece in pieces if piece.sort is Sort.DRAWING]
    images = [piece for piece in pieces if piece.sort is Sort.IMAGE]
    scenery: set[Piece] = set()
    axes: list[Box] = []
    for line in problem.lines(page):
        box, margin = line.box, NEAR * line.size
        near = [piece for piece in drawings if distance(piece.box, box) <= margin]
        scenery.update(near, (image for image in images if not distance(image.box, grown(box, -margin / 4))))
        if line in problem.context and problem.survey.region(line).block.kind is Kind.FIGURE_TEXT:
            axes += [piece.box for piece in near if distance(piece.box, box)]
    if axes:
        plot = united(piece.box for piece in drawings if not distance(piece.box, grown(united(axes), 1)))
        scenery.update(piece for piece in drawings if not distance(piece.box, plot))
    return scenery
