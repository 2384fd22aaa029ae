"""Checks that text stays where the page put it, for extractors that give links or boxes."""

from itertools import groupby, pairwise

from gauntlet_contract.document import Box
from gauntlet_generators.truth import Break
from pdfgauntlet.checks.comparison import Comparison, Findings, ending, finding, opening
from pdfgauntlet.checks.model import Hidden


def linked_not_merged(comparison: Comparison) -> Findings:
    """The halves of a paragraph in two columns or pages are two linked fragments, not one block."""
    for passage in comparison.text:
        tokens = passage.required
        for index, (before, token) in enumerate(pairwise(tokens), 1):
            if token.after_break in (None, Break.LINE):
                continue
            a, b = comparison.piece.get(before), comparison.piece.get(token)
            if a is None or b is None or a.cell or b.cell or passage in comparison.scrambled:
                yield Hidden.PLACE
            elif a is b:
                expected = f"a fragment that ends {ending(tokens[:index])}, linked to the next"
                yield finding(expected, f"one block: {comparison.block_around(before.at, token.end)}", [before, token])


def boxes_hold_text(comparison: Comparison) -> Findings:
    """A block is on the page of its words, and its box takes them in."""
    for passage in comparison.text:
        if comparison.vanished(passage) or passage in comparison.taken_by_tables:
            yield Hidden.PLACE
            continue
        for piece, group in groupby(comparison.found[passage], comparison.piece.__getitem__):
            tokens, box = list(group), piece.block.box
            if box is None:
                continue
            outside = [t for t in tokens if t.box and (t.page != piece.page or not _touches(box, t.box))]
            if outside and any(token.after_break not in (None, Break.LINE) for token in tokens[1:]):
                yield Hidden.PLACE  # merged fragments have no one place
            elif outside:
                expected = f"a box on page {outside[0].page} around {opening(outside)}"
                got = f"({', '.join(f'{edge:.0f}' for edge in box)}) on page {piece.page}"
                yield finding(expected, got, outside, len(outside))


def _touches(box: Box, word: Box) -> bool:
    """Any overlap will do: tools differ on how high a line is and where a word ends."""
    return box[0] <= word[2] and word[0] <= box[2] and box[1] <= word[3] and word[1] <= box[3]
