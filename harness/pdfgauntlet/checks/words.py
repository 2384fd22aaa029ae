"""Checks that each word is there, and whole."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from gauntlet_contract.document import Kind
from pdfgauntlet.checks.alignment import has_other_sign
from pdfgauntlet.checks.comparison import Comparison, Faults, Findings, finding, one_of_each, opening, quote, words
from pdfgauntlet.checks.expected import Role, Token
from pdfgauntlet.checks.folding import SOFT_HYPHEN, gap_readings, has_letters
from pdfgauntlet.checks.model import Capability, Finding, Hidden

_SPLIT = re.compile(r"\w[\s-]+\w|\d\s*[.,]\s+\d|\d\s+[.,]\d")  # a space beside other punctuation harms no word


def no_lost_words(comparison: Comparison) -> Findings:
    """Every word of the body is in the output, spelled as printed."""
    return one_of_each(_losses(comparison))


def _losses(comparison: Comparison) -> Faults:
    place = 0  # in the output, after the last word that was found
    for passage in comparison.expected:
        for is_found, group in groupby(passage.required, lambda token: token.found):
            run = list(group)
            if not is_found:
                cause = "garbled" if 0 in comparison.claimed[place : place + 1] else place
                got = (
                    f"at that place: {comparison.around(place, place + 1)}" if comparison.claimed else "no text at all"
                )
                yield cause, finding(opening(run), got, run, len(run))
                continue
            place = run[-1].end
            if dropped := [token for token in run if comparison.piece[token].head.kind is Kind.FURNITURE]:
                got = "it marked as page furniture, which is dropped"
                yield got, finding(opening(dropped), got, dropped, len(dropped))


def words_intact(comparison: Comparison) -> Findings:
    """Words are not fused or split, and keep their hyphens and minus signs."""
    return one_of_each(_damaged_words(comparison))


def _damaged_words(comparison: Comparison) -> Faults:
    def fault(cause: str, *tokens: Token) -> tuple[str, Finding]:
        start, end = tokens[0].at, tokens[-1].end
        got = f"{quote(comparison.output.text(start, end))} in {comparison.around(start, end)}"
        return cause, finding(quote(" ".join(words(tokens))), got, tokens)

    for passage in comparison.expected:
        faults = []
        for before, token in zip([None, *passage.required], passage.required, strict=False):
            if not token.found:
                continue
            if _is_split(comparison, token):
                faults.append(fault("split", token))
            elif has_other_sign(comparison.output, token, token.at):
                faults.append(fault("sign", token))
            elif before and before.found and _gap_changed(comparison, before, token):
                faults.append(fault("fused" if set(token.gaps) <= {" "} else "dash", before, token))
        if comparison.vanished(passage) or (faults and passage in comparison.taken_by_tables):
            yield Hidden.PLACE
        else:
            yield from faults
    yield from (fault("fused", a, b) for a, b in _fused_strangers(comparison))


def _fused_strangers(comparison: Comparison) -> Iterator[tuple[Token, Token]]:
    """Words that are not neighbours on the page, with nothing between them in the output."""
    tokens = pairwise(comparison.in_output_order)
    touching = [(a, b) for a, b in tokens if a.end == b.at and not comparison.output.between(b.at, b.at)]
    following = dict(pair for passage in comparison.expected for pair in pairwise(passage.tokens)) if touching else {}
    for a, b in touching:
        first, second, proper = comparison.owner[a], comparison.owner[b], following.get(a)
        is_half = b.rejoined or (proper is not None and proper.rejoined)
        if proper is b or is_half or Role.NOTE_MARK in (a.role, b.role) or (first.loose and second.loose):
            continue
        is_false_link = first is not second and (first.is_text or second.is_text) and not comparison.piece[a].cell
        if not (is_false_link and Capability.PARAGRAPHS in comparison.capabilities):
            yield a, b


def _is_split(comparison: Comparison, token: Token) -> bool:
    got = comparison.output.text(token.at, token.end)
    return got != token.text and _SPLIT.search(got.replace(SOFT_HYPHEN, "")) is not None


def _only_a_note_mark_between(comparison: Comparison, before: Token, token: Token) -> bool:
    tokens = () if token.gaps else comparison.owner[token].tokens
    return any(each.role is Role.NOTE_MARK and (each.at, each.end) == (before.end, token.at) for each in tokens)


def _gap_changed(comparison: Comparison, before: Token, token: Token) -> bool:
    if before.end != token.at and not _only_a_note_mark_between(comparison, before, token):
        return False
    gap = comparison.output.between(token.at, token.at)
    if gap in token.gaps or token.rejoined or comparison.piece[before].unit != comparison.piece[token].unit:
        return False
    beside_symbol = not has_letters(before.text) or not has_letters(token.text)  # "$ 12" and "$12" are alike
    if not token.gaps:
        is_next_word = before.cell is not token.cell or (before.role is Role.TEXT and before.word is not token.word)
        return not gap and not beside_symbol and is_next_word
    readings = gap_readings(gap)
    if beside_symbol or (token.cell is not None and token.gaps == ("-",)):  # a cell may wrap after its hyphen
        return {reading.strip() for reading in readings}.isdisjoint(wanted.strip() for wanted in token.gaps)
    return readings.isdisjoint(token.gaps)
