"""Aligning long texts a section at a time: the alignment's work grows with the square of what it is given."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from gauntlet_contract.chains import chain_text, walk
from gauntlet_contract.document import Block, Document, Kind, Page
from gauntlet_generators.truth import Passage, Truth
from pdfgauntlet.audit.language import solid
from pdfgauntlet.checks.comparison import Comparison

SECTION_LENGTH = 30_000  # characters: about ten pages
OPENING_LENGTH = 30  # characters that a passage and a block must share in order to be the same

_UNCLAIMED = re.compile(b"\0+")

Chain = list[Block]


class Section(NamedTuple):
    comparison: Comparison
    blocks: list[Block]  # of the output


def body_chains(document: Document) -> list[Chain]:
    """What a reader of the output gets: page furniture is dropped on export."""
    return [chain for chain in walk(document) if chain[0].kind is not Kind.FURNITURE]


def text_of(chain: Chain) -> str:
    head = chain[0]
    cells = sorted(head.cells, key=lambda cell: (cell.row, cell.column))
    return " ".join(cell.text for cell in cells) if cells else f"{head.marker} {chain_text(chain)}".strip()


def compare_by_sections(passages: Sequence[Passage], chains: Sequence[Chain]) -> Iterator[Section]:
    """Both sides are cut where they start the same sentence. Text that moved across a cut seems lost and gained."""
    texts = [" ".join(part.text for part in passage.lines or passage.cells) for passage in passages]
    offsets = [0, *accumulate(map(len, texts))]
    cuts = [(0, 0)]
    for passage, chain in _common_starts(texts, [text_of(chain) for chain in chains]):
        if offsets[passage] - offsets[cuts[-1][0]] >= SECTION_LENGTH:
            cuts.append((passage, chain))
    for (first, first_chain), (end, end_chain) in pairwise([*cuts, (len(passages), len(chains))]):
        blocks = [block for chain in chains[first_chain:end_chain] for block in chain]
        comparison = Comparison(Truth(tuple(passages[first:end])), Document(pages=[Page(1, blocks)]), frozenset())
        yield Section(comparison, blocks)


def unclaimed(comparison: Comparison) -> Iterator[tuple[int, int]]:
    """The stretches of the output that no word accounts for, each within one block."""
    output = comparison.output
    for found in _UNCLAIMED.finditer(comparison.claimed):
        for _, group in groupby(range(*found.span()), lambda at: output.piece(at).head.id):
            offsets = list(group)
            yield offsets[0], offsets[-1] + 1


def _common_starts(ours: list[str], theirs: list[str]) -> list[tuple[int, int]]:
    there = _by_opening(theirs)
    pairs = [(index, there[opening]) for opening, index in _by_opening(ours).items() if opening in there]
    return [pairs[index] for index in longest_ascent([other for _, other in pairs])]


def _by_opening(texts: list[str]) -> dict[str, int]:
    openings = [solid(text[: 2 * OPENING_LENGTH])[:OPENING_LENGTH] for text in texts]
    counts = Counter(openings)
    return {
        opening: index
        for index, opening in enumerate(openings)
        if counts[opening] == 1 and len(opening) == OPENING_LENGTH and not opening[0].islower()
    }


def longest_ascent(values: Sequence[float]) -> list[int]:
    """The indices of a longest rising subsequence: what stays in order when the rest has moved."""
    tails: list[int] = []
    before: list[int] = []
    for index, value in enumerate(values):
        length = bisect_left(tails, value, key=values.__getitem__)
        before.append(tails[length - 1] if length else -1)
        tails[length : length + 1] = [index]
    ascent = tails[-1:]
    while ascent and before[ascent[-1]] >= 0:
        ascent.append(before[ascent[-1]])
    return ascent[::-1]
