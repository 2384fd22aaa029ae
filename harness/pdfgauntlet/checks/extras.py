"""Checks on output that no word of the page accounts for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pdfgauntlet.checks.comparison import Comparison, Faults, Findings, finding, one_of_each, opening, quote
from pdfgauntlet.checks.expected import Role, Token
from pdfgauntlet.checks.folding import SOLID, fold, has_letters
from pdfgauntlet.checks.model import Hidden

_GARBLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffd\ufffe\uffff]")
_MARKUP = "*_~^`[]<>|\\"  # what is left of emphasis or of a footnote reference
_LEADER_DOTS = 4  # fewer are an ellipsis
_COPIED_SHARE = 0.8  # of a copy; the rest may be ticks, or words that the copy breaks elsewhere
_COMPARED_CHARACTERS = 500  # enough to tell a copy, which bounds the work on a flood of output


def no_doubled_words(comparison: Comparison) -> Findings:
    """No word of the body comes out more often than the page shows it."""
    return one_of_each(_doubles(comparison))


def _doubles(comparison: Comparison) -> Faults:
    for extra in _extras(comparison):
        if extra is Hidden.PLACE:
            yield extra
        elif extra.copy_of and (comparison.truth.complete or _is_inside_a_passage(comparison, extra)):
            got = f"it again: {comparison.around(extra.start, extra.end)}"
            yield None, finding(f"once: {opening(extra.copy_of)}", got, extra.copy_of, extra.size)
    if not comparison.truth.complete:
        yield from _whole_copies(comparison)


def _is_inside_a_passage(comparison: Comparison, extra: "_Extra") -> bool:
    """Elsewhere it may be text that a partial truth leaves out, and that happens to use the same words."""
    return len(extra.beside) == 2 and comparison.owner[extra.beside[0]] is comparison.owner[extra.beside[1]]


def _whole_copies(comparison: Comparison) -> Faults:
    for found in filter(None, comparison.found.values()):
        for copy in re.finditer(re.escape("".join(token.text for token in found)), comparison.output.solid):
            if 0 in comparison.claimed[copy.start() : copy.end()]:
                got = f"it again: {comparison.around(*copy.span())}"
                yield None, finding(f"once: {opening(found)}", got, found, len(found))


def no_invented_words(comparison: Comparison) -> Findings:
    """The output holds no word that the page does not show."""
    return one_of_each(_inventions(comparison))


def _inventions(comparison: Comparison) -> Faults:
    for extra in _extras(comparison):
        if extra is Hidden.PLACE:
            yield extra
        elif not extra.copy_of:
            text = quote(comparison.output.text(extra.start, extra.end))
            got = f"{text} in {comparison.around(extra.start, extra.end)}"
            yield text, finding("only the words of the page", got, extra.beside, extra.size)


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
        if _is_altered(len(text), lost) and (not beside or beside_a_loss.intersection(beside)):
            yield Hidden.PLACE  # a misspelt word is reported once, as lost
        else:
            size = len(comparison.output.text(start, end).split())
            yield _Extra(start, end, size, beside, _original(comparison, text))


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
        if after is not None and fold(comparison.owner[after].passage.marker).startswith(text):
            return True  # a bullet, or the bracket before a label, wherever it stands
        is_entry = before is not None and comparison.owner[before].passage.may_be_table
        if not text.strip(".·") and (is_entry or len(text) >= _LEADER_DOTS):
            return True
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
    """If this text is mostly runs of body tokens that were found elsewhere, the longest of those runs."""
    text = text[:_COMPARED_CHARACTERS]
    found = [token for tokens in comparison.found.values() for token in tokens]
    starts = defaultdict(list)
    for index, token in enumerate(found):
        starts[token.text[0]].append(index)
    runs, at = [], 0
    while at < len(text):
        run = max((_repeated(found, index, text, at) for index in starts[text[at]]), key=_length, default=[])
        runs.append(run)
        at += _length(run) or 1
    # One short word, such as "a", turns up inside any other.
    copied = sum(length for length in map(_length, runs) if length > 1 or length == len(text))
    is_copy = has_letters(text) and copied >= _COPIED_SHARE * sum(map(str.isalnum, text))
    return max(runs, key=_length) if is_copy else []


def _repeated(tokens: list[Token], start: int, text: str, at: int) -> list[Token]:
    """The tokens from `start` on that `text` spells from `at` on."""
    end = start
    while end < len(tokens) and text.startswith(tokens[end].text, at):
        at += len(tokens[end].text)
        end += 1
    return tokens[start:end]


def _length(tokens: list[Token]) -> int:
    return sum(len(token.text) for token in tokens)
