"""Columns and paragraphs: gutters part the columns, and gaps between baselines part the paragraphs."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from gauntlet_contract.document import Kind
from gauntlet_reference.documented.lines import band_to_line, box_around, spans_to_bands
from gauntlet_reference.layout.fragments import Fragment
from gauntlet_reference.reading.content import Word

LEAST_GUTTER = 1.5  # font sizes: wider than any space in a justified line
PARAGRAPH_GAP = 1.8  # font sizes between baselines: wider than any leading short of double spacing

Stretch = tuple[float, float]


class Piece(NamedTuple):
    """A span or a table, with the baselines of its first and last lines."""

    across: Stretch
    down: Stretch
    content: Word | Fragment


def stretches(extents: Iterable[Stretch], size: float) -> list[Stretch]:
    """What the extents cover, from left to right, with a gutter between each stretch and the next."""
    covered: list[Stretch] = []
    for left, right in sorted(extents):
        if covered and left - covered[-1][1] < LEAST_GUTTER * size:
            covered[-1] = covered[-1][0], max(covered[-1][1], right)
        else:
            covered.append((left, right))
    return covered


def read_columns(spans: list[Word], tables: list[Fragment], size: float, page: int) -> list[Fragment]:
    """The tables, and every other span in a paragraph, in reading order."""
    pieces = [Piece((span.x0, span.x1), (span.baseline, span.baseline), span) for span in spans]
    pieces += [Piece((table.box[0], table.box[2]), (table.box[1] + size, table.box[3]), table) for table in tables]
    fragments = []
    for section in _sections(pieces, size):
        margins = _columns_of(section, size)
        lefts = [left for left, _ in margins]
        columns: list[list[Piece]] = [[] for _ in margins]
        for piece in section:
            columns[bisect_right(lefts, piece.across[0]) - 1].append(piece)
        for column, stretch in zip(columns, margins, strict=True):
            for fragment in _fragments(column, size, page):
                fragment.column = stretch
                fragments.append(fragment)
    return fragments


def _columns_of(pieces: list[Piece], size: float) -> list[Stretch]:
    return stretches((piece.across for piece in pieces), size)


def _strips(pieces: list[Piece], size: float) -> list[list[Piece]]:
    """Cut wherever a paragraph gap runs right across."""
    strips: list[list[Piece]] = []
    reach = float("-inf")
    for piece in sorted(pieces, key=lambda piece: piece.down):
        if piece.down[0] > reach:
            strips.append([])
        strips[-1].append(piece)
        reach = max(reach, piece.down[1] + PARAGRAPH_GAP * size)
    return strips


def _sections(pieces: list[Piece], size: float) -> list[list[Piece]]:
    """Runs of strips that leave a gutter open. A title or a page number that closes it stands by itself."""
    if len(_columns_of(pieces, size)) > 1:
        return [pieces]
    sections: list[list[Piece]] = []
    covered: list[Stretch] = []
    for strip in _strips(pieces, size):
        own = _columns_of(strip, size)
        covered = stretches(covered + own, size)
        if sections and len(covered) > 1:
            sections[-1] += strip
        else:
            sections.append(strip)
            covered = own
    return sections


def _fragments(column: list[Piece], size: float, page: int) -> Iterable[Fragment]:
    for strip in _strips(column, size):
        for _, run in groupby((piece.content for piece in strip), key=type):
            contents = list(run)
            yield from (table for table in contents if isinstance(table, Fragment))
            if spans := [span for span in contents if isinstance(span, Word)]:
                lines = [band_to_line(band) for band in spans_to_bands(spans, size)]
                yield Fragment(page, Kind.PARAGRAPH, box_around(spans), lines)
