"""Checks that paragraphs end where they end, and nowhere else."""

from collections.abc import Iterator
from itertools import pairwise

from gauntlet_contract.document import Kind
from gauntlet_generators.truth import Break
from pdfgauntlet.checks.comparison import Comparison, Faults, Findings, ending, finding, name, one_of_each, opening
from pdfgauntlet.checks.expected import Expected, Role, Token
from pdfgauntlet.checks.model import Hidden


def no_missed_link(comparison: Comparison) -> Findings:
    """A paragraph that runs into the next column, or past a float, stays one paragraph."""
    return one_of_each(_cuts(comparison, Break.COLUMN))


def no_missed_page_link(comparison: Comparison) -> Findings:
    """A paragraph that runs onto the next page stays one paragraph."""
    return one_of_each(_cuts(comparison, Break.PAGE))


def no_split_paragraph(comparison: Comparison) -> Findings:
    """A paragraph is not cut inside its column, nor a list item from its label."""
    return one_of_each(_cuts(comparison, Break.LINE))


def _cuts(comparison: Comparison, kind: Break) -> Faults:
    for passage in comparison.text:
        if passage.passage.may_be_table:
            continue
        tokens = passage.required
        places = [i for i in range(1, len(tokens)) if (tokens[i].after_break or Break.LINE) is kind]
        places = [index for index in places if not tokens[index].may_part]
        if places and (_is_muddled(comparison, passage) or comparison.vanished(passage)):
            yield Hidden.PLACE
            continue
        for index in places:
            a, b = comparison.piece.get(tokens[index - 1]), comparison.piece.get(tokens[index])
            if a is None or b is None or a.cell or b.cell:
                if kind is not Break.LINE:
                    yield Hidden.PLACE
            elif a.unit != b.unit:
                before, after = tokens[max(index - 5, 0) : index], tokens[index : index + 5]
                got = f"a block that ends {ending(before)} and another that starts {opening(after, 4)}"
                expected = f"one {name(passage)}: {opening([*before, *after], 10)}"
                yield name(passage), finding(expected, got, [*before[-4:], *after[:4]])


def _is_muddled(comparison: Comparison, passage: Expected) -> bool:
    return passage in comparison.scrambled or passage in comparison.taken_by_tables


def no_false_link(comparison: Comparison) -> Findings:
    """No paragraph takes in another block, a tick, a table row or page furniture, and ticks are not linked."""
    return one_of_each(_false_links(comparison))


def _false_links(comparison: Comparison) -> Faults:
    if any(comparison.vanished(passage) or passage in comparison.taken_by_tables for passage in comparison.text):
        yield Hidden.PLACE
    for a, b in _meetings(comparison):
        first, second = comparison.owner[a], comparison.owner[b]
        if _may_meet(comparison, a, b):
            continue
        if first.is_text and second.is_text and (_is_muddled(comparison, first) or _is_muddled(comparison, second)):
            yield Hidden.PLACE
            continue
        before, after = first.tokens[: first.tokens.index(a) + 1], second.tokens[second.tokens.index(b) :]
        expected = f"the {name(first)} {ending(before)} apart from the {name(second)} {opening(after, 4)}"
        got = f"one block: {comparison.block_around(a.at, b.end)}"
        yield frozenset({name(first), name(second)}), finding(expected, got, [*before[-4:], *after[:4]])


def _meetings(comparison: Comparison) -> Iterator[tuple[Token, Token]]:
    """Neighbours in one paragraph of the output that come from different passages."""
    tokens = (token for token in comparison.in_output_order if token.role is not Role.NOTE_MARK)
    for a, b in pairwise(tokens):
        if comparison.owner[a] is not comparison.owner[b]:
            here, there = comparison.piece[a], comparison.piece[b]
            if here.unit == there.unit and here.cell is None:
                yield a, b


def _may_meet(comparison: Comparison, a: Token, b: Token) -> bool:
    first, second = comparison.owner[a], comparison.owner[b]
    if not first.is_text and not second.is_text:
        ticks = first.passage.kind is second.passage.kind is Kind.FIGURE_TEXT
        return not ticks or comparison.piece[a].block is comparison.piece[b].block
    if second.passage.may_continue and first.is_text and second.is_text:
        return _follows(comparison, first, second)
    entry = second.passage.kind is Kind.LIST_ITEM or (first.passage.may_be_table and second.passage.may_be_table)
    notes = first.passage.kind is second.passage.kind is Kind.FOOTNOTE
    return (entry or notes) and "\n" in comparison.output.between(a.end, b.at)  # entries may be kept one to a line


def _follows(comparison: Comparison, first: Expected, second: Expected) -> bool:
    """Nothing stands between them that a paragraph cannot run past."""
    start, end = comparison.expected.index(first), comparison.expected.index(second)
    between = comparison.expected[start + 1 : end]
    return start < end and all(not p.is_text or p.passage.floats or p.passage.kind is Kind.CAPTION for p in between)
