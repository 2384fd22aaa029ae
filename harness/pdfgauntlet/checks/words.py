"""Checks that each word is there, once, and whole."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from gauntlet_contract.document import Kind
from pdfgauntlet.checks.comparison import Comparison, Findings, finding, opening, quote, words
from pdfgauntlet.checks.expected import Expected, Role, Token
from pdfgauntlet.checks.folding import SOFT_HYPHEN, SOLID, fold, gap_readings, has_letters
from pdfgauntlet.checks.model import Hidden

_GARBLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffd\ufffe\uffff]")
_MARKUP = "*_~^`[]<>|\\"  # what is left of emphasis or of a footnote reference
_SPLIT = re.compile(r"\w[\s-]+\w|\d\s*[.,]\s+\d|\d\s+[.,]\d")  # a space beside other punctuation harms no word


def no_lost_words(comparison: Comparison) -> Findings:
    """Every word of the body is in the output, spelled as printed."""
    for passage in comparison.expected:
        for missing, group in groupby(passage.required, lambda token: not token.found):
            run = list(group)
            if missing:
                yield finding(opening(run), _in_place_of(comparison, passage, run), run, len(run))
            elif dropped := [token for token in run if comparison.piece[token].head.kind is Kind.FURNITURE]:
                yield finding(opening(dropped), "it marked as page furniture, which is dropped", dropped, len(dropped))


def _in_place_of(comparison: Comparison, passage: Expected, run: list[Token]) -> str:
    before, after = _neighbours(passage, run)
    if before is not None:
        return f"at that place: {comparison.around(before.at, before.end + 1)}"
    return f"at that place: {comparison.around(after.at, after.end)}" if after else "nothing of it"


def _neighbours(passage: Expected, run: list[Token]) -> tuple[Token | None, Token | None]:
    """The tokens found on each side of a lost run."""
    tokens = passage.required
    start = tokens.index(run[0])
    end = start + len(run)
    return tokens[start - 1] if start else None, tokens[end] if end < len(tokens) else None


def no_doubled_words(comparison: Comparison) -> Findings:
    """No word of the body comes out more often than the page shows it."""
    for extra in _extras(comparison):
        if extra is Hidden.PLACE:
            yield extra
        elif extra.copy_of:
            got = f"it again: {comparison.around(extra.start, extra.end)}"
            yield finding(f"once: {opening(extra.copy_of)}", got, extra.copy_of, extra.size)


def no_invented_words(comparison: Comparison) -> Findings:
    """The output holds no word that the page does not show."""
    for extra in _extras(comparison):
        if extra is Hidden.PLACE:
            yield extra
        elif not extra.copy_of:
            text = quote(comparison.output.text(extra.start, extra.end))
            got = f"{text} in {comparison.around(extra.start, extra.end)}"
            yield finding("only the words of the page", got, extra.beside, extra.size)


class _Extra(NamedTuple):
    """Output that no token accounts for."""

    start: int
    end: int
    size: int
    beside: list[Token]
    copy_of: list[Token]


def _extras(comparison: Comparison) -> Iterator[_Extra | Hidden]:
    if not comparison.output.solid and any(map(comparison.vanished, comparison.expected)):
        yield Hidden.PLACE
    if 0 not in comparison.claimed:
        return
    lost = sum(len(token.text) for passage in comparison.expected for token in passage.required if not token.found)
    beside_a_loss = _beside_a_loss(comparison)
    for before, after in pairwise([None, *comparison.in_output_order, None]):
        start, end = before.end if before else 0, after.at if after else len(comparison.claimed)
        if start == end or _harmless(comparison, before, after, start, end):
            continue
        text = comparison.output.solid[start:end]
        beside = [token for token in (before, after) if token]
        copy_of = _original(comparison, text)
        if not copy_of and _is_altered(len(text), lost) and (not beside or beside_a_loss.intersection(beside)):
            yield Hidden.PLACE  # a misspelt word is reported once, as lost
        else:
            yield _Extra(start, end, len(comparison.output.text(start, end).split()), beside, copy_of)


def _is_altered(extra: int, lost: int) -> bool:
    """Up to four characters for each one lost: a glyph painted four times, and read each time."""
    return extra <= 4 * lost + 4 and lost > 0


def _beside_a_loss(comparison: Comparison) -> set[Token]:
    required = [token for passage in comparison.expected for token in passage.required]
    return {a if a.found else b for a, b in pairwise(required) if a.found != b.found}


def _harmless(comparison: Comparison, before: Token | None, after: Token | None, start: int, end: int) -> bool:
    """Bullets, leaders and markup; figure text or furniture in any state; a span's text in each of its cells."""
    output = comparison.output
    text = output.solid[start:end]
    if not has_letters(text):
        if after is not None and after.rejoined:
            return True  # the hyphen check judges what stands in a broken word
        in_body = before is not None and before.role is Role.TEXT and not comparison.owner[before].loose
        inside = after is not None and bool(after.gaps) and output.same_unit(start - 1, end)
        attached = not output.between(start, start) and len(text) < 3 and not (after and after.role is Role.NOTE_MARK)
        return not _GARBLE.search(text) and not (in_body and (inside or attached) and text.strip(_MARKUP))
    loose = [token for passage in comparison.expected if passage.loose for token in passage.tokens]
    loose += [token for token in comparison.owner if token.role is Role.NOTE_MARK]
    inside_body = before is not None and output.same_unit(start - 1, start) and not comparison.owner[before].loose
    if not inside_body and set(filter(str.isalnum, text)) <= {c for token in loose for c in token.text}:
        unfound = "".join(token.text for token in loose if not token.found)
        known = {token.text for token in loose}
        parts = SOLID.findall(output.text(start, end))
        if all(part in known or not has_letters(part) for part in parts) or _is_altered(len(text), len(unfound)):
            return not (len(parts) > 2 and _original(comparison, text))
    return output.piece(start).cell is not None and _repeats_spans(comparison, text)


def _repeats_spans(comparison: Comparison, text: str) -> bool:
    spans = (cell for table in comparison.tables for cell in table.passage.cells if cell.rowspan * cell.colspan > 1)
    for span in sorted(("".join(SOLID.findall(fold(cell.text))) for cell in spans), key=len, reverse=True):
        text = text.replace(span, "")
    return not text


def _original(comparison: Comparison, text: str) -> list[Token]:
    """The body tokens, already found, that this text begins by repeating."""
    best: list[Token] = []
    for found in comparison.found.values():
        for start, token in enumerate(found):
            at, end = 0, start
            while end < len(found) and text.startswith(found[end].text, at):
                at += len(found[end].text)
                end += 1
            if end - start > len(best) and (at == len(text) or end - start > 2) and has_letters(token.text):
                best = found[start:end]
    return best


def words_intact(comparison: Comparison) -> Findings:
    """Words are not fused or split, and keep their hyphens and minus signs."""
    output = comparison.output
    for passage in comparison.expected:
        if comparison.vanished(passage):
            yield Hidden.PLACE
        faults: list[list[Token]] = []
        for before, token in pairwise([None, *passage.required]):
            if token is None or not token.found:
                continue
            if _is_split(comparison, token) or _sign_changed(comparison, token):
                faults.append([token])
            elif before and before.found and before.end == token.at and _gap_changed(comparison, before, token):
                faults.append([before, token])
        if faults and passage in comparison.taken_by_tables:
            yield Hidden.PLACE
        elif faults:
            first = faults[0]
            more = f", and {len(faults) - 1} more like it" if len(faults) > 1 else ""
            got = output.text(first[0].at, first[-1].end)
            marked = [token for fault in faults for token in fault]
            around = comparison.around(first[0].at, first[-1].end)
            yield finding(quote(" ".join(words(first))), f"{quote(got)} in {around}{more}", marked, len(faults))


def _is_split(comparison: Comparison, token: Token) -> bool:
    got = comparison.output.text(token.at, token.end)
    return got != token.text and _SPLIT.search(got.replace(SOFT_HYPHEN, "")) is not None


def _sign_changed(comparison: Comparison, token: Token) -> bool:
    """For the first number of a cell or passage; inside one, the sign is part of the gap."""
    if token.gaps or token.role is not Role.TEXT or not token.text[0].isdigit():
        return False
    gap = comparison.output.between(token.at, token.at).replace(SOFT_HYPHEN, "-")
    return "-" not in gap if token.signed else token.cell is not None and gap.endswith(" -")


def _gap_changed(comparison: Comparison, before: Token, token: Token) -> bool:
    gap = comparison.output.between(token.at, token.at)
    if gap in token.gaps or token.rejoined or comparison.piece[before].unit != comparison.piece[token].unit:
        return False
    beside_symbol = not has_letters(before.text) or not has_letters(token.text)  # "$ 12" and "$12" are alike
    if not token.gaps:
        return not gap and not beside_symbol and before.cell is not token.cell
    readings = gap_readings(gap)
    if beside_symbol or (token.cell is not None and token.gaps == ("-",)):  # a cell may wrap after its hyphen
        return {reading.strip() for reading in readings}.isdisjoint(wanted.strip() for wanted in token.gaps)
    return readings.isdisjoint(token.gaps)
