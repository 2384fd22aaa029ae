"""Changes in running text: its words, their order, the gaps between them, and where its blocks end."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pdfgauntlet.audit.differences.blocks import Found
from pdfgauntlet.audit.differences.tables import NOTHING
from pdfgauntlet.audit.model import Change, Difference
from pdfgauntlet.audit.sections import longest_ascent, unclaimed
from pdfgauntlet.checks.comparison import Comparison, quote, words
from pdfgauntlet.checks.expected import Expected, Token
from pdfgauntlet.checks.folding import gap_readings, has_letters

CONTEXT = 4  # words on each side
LONGEST_QUOTE = 160  # characters

_DECORATION = re.compile(r"(?:[*_~^`\\|#>•◦▪▫‣·●○■□\uf0a7\uf0b7]|\.{3,}|\s)*")  # markup, bullets and leaders


def text_changes(comparison: Comparison) -> Iterator[Found]:
    """For each of their blocks, one change of each kind, with the size of all that it has of that kind."""
    spare = {start: end for start, end in unclaimed(comparison) if _counts(comparison.output.text(start, end))}
    joins = _joins(comparison)
    for passage in comparison.expected:
        kinds: defaultdict[Difference, list[Found]] = defaultdict(list)
        found = [*_losses(comparison, passage, spare), *_gaps(comparison, passage), *_shuffle(comparison, passage)]
        for each in (*found, *joins[passage]):
            kinds[each.change.kind].append(each)
        for alike in kinds.values():
            largest = max(alike, key=lambda each: each.change.size)
            largest.change.size = sum(each.change.size for each in alike)
            yield largest
    yield from _gains(comparison, spare)


def _counts(text: str) -> bool:
    return not _DECORATION.fullmatch(text)


def _their_words(passage: Expected, start: int, end: int) -> str:
    return " ".join(words(passage.tokens[max(start - CONTEXT, 0) : end + CONTEXT]))


def _found(kind: Difference, ours: str, theirs: str, size: int = 1) -> Found:
    return Found(Change(kind=kind, ours=ours, theirs=quote(theirs, LONGEST_QUOTE), size=size), theirs)


def _losses(comparison: Comparison, passage: Expected, spare: dict[int, int]) -> Iterator[Found]:
    """Spare text of ours that stands in the place of lost words is a change to them, and is taken out of `spare`."""
    if passage.is_table and not comparison.found[passage]:
        return  # a lost table
    tokens = passage.tokens
    for is_found, group in groupby(range(len(tokens)), lambda index: tokens[index].found):
        run = list(group)
        start, end = run[0], run[-1] + 1
        if is_found or not _counts(" ".join(token.text for token in tokens[start:end])):
            continue
        theirs = _their_words(passage, start, end)
        at = tokens[start - 1].end if start else tokens[end].at if end < len(tokens) else None
        if at is None:
            yield _found(Difference.WORDS_LOST, NOTHING, theirs, len(run))
            continue
        if not start:
            at = comparison.claimed.rfind(1, 0, at) + 1
        neighbour = tokens[start - 1 if start else end]
        if at in spare and comparison.output.piece(at).head is comparison.piece[neighbour].head:
            replaced = spare.pop(at)
            size = max(len(run), len(comparison.output.text(at, replaced).split()))
            yield _found(Difference.WORDS_CHANGED, comparison.around(at, replaced), theirs, size)
        else:
            yield _found(Difference.WORDS_LOST, comparison.around(at, at), theirs, len(run))


def _gains(comparison: Comparison, spare: dict[int, int]) -> Iterator[Found]:
    output = comparison.output
    shared = {comparison.piece[token].head.id for token in comparison.in_output_order}
    for start, end in spare.items():
        head, text = output.piece(start).head, output.text(start, end)
        if head.id in shared or not head.cells:  # or else it is a gained table
            ours = comparison.around(start, end)
            yield Found(Change(kind=Difference.WORDS_GAINED, ours=ours, theirs=NOTHING, size=len(text.split())), ours)


def _gaps(comparison: Comparison, passage: Expected) -> Iterator[Found]:
    """Cuts, hyphens and spaces."""
    output = comparison.output
    for index, (before, token) in enumerate(pairwise([None, *passage.tokens])):
        if token is None or not token.found:
            continue
        if kind := _gap_change(comparison, before, token):
            at = before.at if before and before.end == token.at else token.at
            yield _found(kind, comparison.around(at, token.end), _their_words(passage, index - 1, index + 1))
        elif (spelled := output.text(token.at, token.end).replace("\u00ad", "")) != token.text:
            kind = Difference.HYPHEN if "-" in spelled else Difference.SPACING
            kind = kind if output.same_unit(token.at, token.end - 1) else Difference.CUT
            if token.cell or not comparison.piece[token].cell:
                yield _found(kind, comparison.around(token.at, token.end), _their_words(passage, index, index + 1))


def _gap_change(comparison: Comparison, before: Token | None, token: Token) -> Difference | None:
    here, gap = comparison.piece[token], comparison.output.between(token.at, token.at)
    if before is None or before.cell is not token.cell:
        return Difference.HYPHEN if token.text[0].isdigit() and token.signed != gap.endswith("-") else None
    there = comparison.piece.get(before)
    if there is not None and here.unit != there.unit:
        return None if here.cell or there.cell or token.cell else Difference.CUT
    if before.end != token.at or not before.found or not token.gaps or not gap_readings(gap).isdisjoint(token.gaps):
        return None
    if "-" in gap + token.gaps[0]:
        return Difference.HYPHEN
    return Difference.SPACING if has_letters(before.text[-1]) and has_letters(token.text[0]) else None


def _shuffle(comparison: Comparison, passage: Expected) -> Iterator[Found]:
    found = [token for token in comparison.found[passage] if not (token.cell or comparison.piece[token].cell)]
    stayed = set(longest_ascent([token.at for token in found]))
    if moved := [token for index, token in enumerate(found) if index not in stayed]:
        index = passage.tokens.index(first := moved[0])
        ours = comparison.around(first.at, first.end)
        yield _found(Difference.MOVED, ours, _their_words(passage, index, index + 1), len(moved))


def _joins(comparison: Comparison) -> defaultdict[Expected, list[Found]]:
    """By the block of theirs that our block starts with."""
    joins: defaultdict[Expected, list[Found]] = defaultdict(list)
    in_text = (token for token in comparison.in_output_order if not (token.cell or comparison.piece[token].cell))
    for _, group in groupby(in_text, lambda token: comparison.piece[token].unit):
        tokens = list(group)
        for last, first in pairwise(tokens):
            if comparison.owner[last] is not comparison.owner[first]:
                ending, opening = (_beside(comparison.owner[token].tokens, token) for token in (last, first))
                ours = comparison.around(last.at, first.end)
                joins[comparison.owner[tokens[0]]].append(_found(Difference.JOINED, ours, f"{ending} ¶ {opening}"))
    return joins


def _beside(tokens: Sequence[Token], token: Token) -> str:
    index = tokens.index(token)
    return " ".join(words(tokens[max(index - CONTEXT, 0) : index + CONTEXT + 1]))
