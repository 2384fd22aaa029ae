"""How two outputs differ in structure. Their spelling of Markdown and the kinds of their blocks do not count."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from gauntlet_contract.document import Document
from pdfgauntlet.audit.differences import tables, text
from pdfgauntlet.audit.differences.blocks import Found, chain_to_passage, fingerprint, plain_chains
from pdfgauntlet.audit.model import Change, Difference
from pdfgauntlet.audit.sections import Chain, compare_by_sections, longest_ascent, text_of
from pdfgauntlet.checks.comparison import quote

Position = tuple[int, int]  # in our output: a block, and an offset that orders what stands in it


def find_differences(ours: Document, theirs: Document) -> Iterator[Found]:
    """Blocks that both have alike are set aside first, so two versions of one tool cost little to compare."""
    our_chains, their_chains = plain_chains(ours), plain_chains(theirs)
    their_prints, our_prints = (list(map(fingerprint, side)) for side in (their_chains, our_chains))
    matcher = SequenceMatcher(a=their_prints, b=our_prints, autojunk=False)
    alike = {a + step: b + step for a, b, size in matcher.get_matching_blocks() for step in range(size)}
    positions = {their: (our, 0) for their, our in alike.items()}
    taken = set(alike.values())
    our_rest = [chain for index, chain in enumerate(our_chains) if index not in taken]
    their_rest = [index for index in range(len(their_chains)) if index not in alike]
    our_indices = {chain[0].id: index for index, chain in enumerate(our_chains)}
    their_indices = iter(their_rest)
    passages = [chain_to_passage(their_chains[index]) for index in their_rest]
    for comparison, blocks in compare_by_sections(passages, our_rest):
        yield from tables.table_changes(comparison, blocks)
        yield from text.text_changes(comparison)
        for passage, index in zip(comparison.expected, their_indices, strict=False):
            if found := comparison.found[passage]:
                middle = found[len(found) // 2]
                positions[index] = our_indices[comparison.piece[middle].head.id], middle.at
    yield from _moves(their_chains, our_chains, positions)


def _moves(theirs: list[Chain], ours: list[Chain], positions: dict[int, Position]) -> Iterator[Found]:
    """The fewest blocks that must have moved. Neighbours that moved make one change."""
    order = sorted(positions)
    ranks = {position: rank for rank, position in enumerate(sorted(positions.values()))}
    stayed = {order[index] for index in longest_ascent([ranks[positions[index]] for index in order])}
    for has_stayed, group in groupby(order, stayed.__contains__):
        if not has_stayed:
            moved = list(group)
            words = " ".join(text_of(theirs[index]) for index in moved)
            change = Change(
                kind=Difference.MOVED,
                ours=f"{quote(words)} {_place_of(ours, positions[moved[0]][0])}",
                theirs=f"{quote(words)} {_place_of(theirs, moved[0])}",
                size=len(words.split()),
            )
            yield Found(change, words)


def _place_of(chains: list[Chain], index: int) -> str:
    return f"after {quote(text_of(chains[index - 1]))}" if index else "at the start"
