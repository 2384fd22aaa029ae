"""Paragraphs that are cut in mid-sentence, and debris that is joined to prose."""

from collections.abc import Iterator
from itertools import pairwise

from gauntlet_contract.document import Kind
from gauntlet_reference.layout.sentences import count_letters, has_stop, starts_lower
from pdfgauntlet.audit.language import count_figures, is_prose
from pdfgauntlet.audit.layer import Printed
from pdfgauntlet.audit.model import Fault, Suspect
from pdfgauntlet.audit.suspects.evidence import Evidence, and_more
from pdfgauntlet.checks.comparison import QUOTED_CHARACTERS
from pdfgauntlet.checks.expected import Expected, Role, Token
from pdfgauntlet.checks.folding import has_letters

FULL_LINE = 0.8  # of its fragment's width: a shorter line may have been meant to end there
SAME_SIZE = 0.5  # points
ORNAMENTS = set("*∗•·§~×◆❖⁂")
ORNAMENT_SIGNS = range(3, 8)  # fewer are bullets, and more are leaders
LEAST_ROW = 4  # figures in a line with fewer words than that: no sentence looks so


def cut_paragraphs(evidence: Evidence) -> Iterator[Suspect]:
    """One suspect for each paragraph, however often it is cut."""
    comparison = evidence.comparison
    before: list[Token] = []
    past_float = False
    for passage in comparison.expected:
        tokens = passage.required if passage.is_text else []
        past_float |= passage.passage.kind in (Kind.TABLE, Kind.CAPTION)
        seams = [(a, b) for a, b in pairwise(tokens) if a.box != b.box and _runs_on(evidence, a, b)]
        if passage.passage.kind in (Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.HEADING) and tokens:
            if before and _is_unlinked_half(evidence, before[-1], tokens[0], past_float):
                seams.insert(0, (before[-1], tokens[0]))
            before, past_float = tokens, False
        if cuts := [(a, b) for a, b in seams if _is_cut(evidence, a, b)]:
            last, first = cuts[0]
            yield Suspect(
                kind=Fault.CUT_PARAGRAPH,
                why=f"a block ends in mid-sentence{and_more(cuts, 'in this paragraph')}",
                got=_both_sides(evidence, last, first),
                text=evidence.seam(last, first),
                places=evidence.layer.places([last, first]),
                size=len(cuts),
            )


def _runs_on(evidence: Evidence, last: Token, first: Token) -> bool:
    """A full line of prose stops inside a sentence, and the next line takes it up."""
    before, after = evidence.prose(last), evidence.layer.printed(first)
    if before is None or after is None or has_stop(before.line.text) or after.line.marker or not _is_full(before):
        return False
    is_tail = is_prose(after.line.text) or has_stop(after.line.text)
    return is_tail and (starts_lower(after.line.text) or (last.text.isalpha() and last.text.islower()))


def _is_full(printed: Printed) -> bool:
    left, _, right, _ = printed.fragment.box
    return printed.line.x1 - left >= FULL_LINE * (right - left)


def _is_unlinked_half(evidence: Evidence, last: Token, first: Token, past_float: bool) -> bool:
    """The reference parts these lines too, so the page must leave no doubt. In one column, a formula may part them."""
    before, after = evidence.prose(last), evidence.prose(first)
    if before is None or after is None or not starts_lower(first.word) or not _runs_on(evidence, last, first):
        return False
    same_type = before.line.font == after.line.font and abs(before.line.size - after.line.size) <= SAME_SIZE
    is_elsewhere = (before.fragment.page, before.fragment.column) != (after.fragment.page, after.fragment.column)
    is_body = len(before.fragment.lines) > 1 and not before.line.font.monospaced
    return same_type and is_body and (is_elsewhere or past_float)


def _is_cut(evidence: Evidence, last: Token, first: Token) -> bool:
    before, after = (evidence.comparison.piece.get(token) for token in (last, first))
    return bool(before and after and before.unit != after.unit and not before.cell and not after.cell)


def _both_sides(evidence: Evidence, last: Token, first: Token) -> str:
    comparison = evidence.comparison
    if 0 <= first.at - last.end <= QUOTED_CHARACTERS // 2:
        return comparison.around(last.at, first.end)
    return f"{comparison.around(last.at, last.end)} and elsewhere {comparison.around(first.at, first.end)}"


def joined_debris(evidence: Evidence) -> Iterator[Suspect]:
    """One suspect for each paragraph that takes any in."""
    comparison = evidence.comparison
    reported: set[Expected] = set()
    for last, first in _meetings(evidence):
        for word, other in (last, first), (first, last):
            paragraph = comparison.owner[word]
            what = _debris(evidence, other) if paragraph not in reported and _is_body(evidence, word) else ""
            if what and _are_line_ends(evidence, last, first):
                reported.add(paragraph)
                yield Suspect(
                    kind=Fault.JOINED_DEBRIS,
                    why=f"{what} stands in one block with prose",
                    got=comparison.around(last.at, first.end),
                    text=evidence.seam(last, first),
                    places=evidence.layer.places([last, first]),
                )


def _meetings(evidence: Evidence) -> Iterator[tuple[Token, Token]]:
    """Neighbours in a paragraph of the output that come from different lines."""
    comparison = evidence.comparison
    tokens = (token for token in comparison.in_output_order if _is_weighed(comparison.owner[token], token))
    for last, first in pairwise(tokens):
        here, there = comparison.piece[last], comparison.piece[first]
        if last.box == first.box or here.unit != there.unit or here.cell:
            continue
        if not has_letters(comparison.output.solid[last.end : first.at]) and _are_near(evidence, last, first):
            yield last, first


def _is_weighed(passage: Expected, token: Token) -> bool:
    """A footnote's mark, a bullet or a lone sign may stand anywhere."""
    return token.role is Role.TEXT and (has_letters(token.text) or _is_ornament(passage))


def _is_ornament(passage: Expected) -> bool:
    """Such as `* * *`."""
    signs = passage.tokens
    return passage.loose and len(signs) in ORNAMENT_SIGNS and all(sign.text in ORNAMENTS for sign in signs)


def _are_line_ends(evidence: Evidence, last: Token, first: Token) -> bool:
    """A line that the output has taken apart is another fault, and `reduce` could not name the place."""
    before, after = evidence.line_of(last), evidence.line_of(first)
    between = before[before.index(last) + 1 :] + after[: after.index(first)]
    return not any(token.role is Role.TEXT and has_letters(token.text) for token in between)


def _are_near(evidence: Evidence, last: Token, first: Token) -> bool:
    """Text that every page repeats may have been matched with the wrong page's."""
    if last.page == first.page:
        return True
    lines = [printed.line.text for token in (last, first) if (printed := evidence.layer.printed(token))]
    is_number = len(lines) == 2 and any(line.strip("-–— ").isdigit() for line in lines)
    return first.page == last.page + 1 and (is_number or all(evidence.layer.count(line) == 1 for line in lines))


def _is_body(evidence: Evidence, token: Token) -> bool:
    printed = evidence.layer.printed(token)
    if printed is None or printed.fragment.kind not in (Kind.PARAGRAPH, Kind.LIST_ITEM):
        return False
    return is_prose(printed.line.text) or is_prose(" ".join(line.text for line in printed.fragment.lines[-3:]))


def _debris(evidence: Evidence, token: Token) -> str:
    """What the word's line is, if it is no part of any sentence."""
    printed = evidence.layer.printed(token)
    text = token.cell.text if token.cell else printed.line.text if printed else token.word
    passage = evidence.comparison.owner[token].passage
    figures = count_figures(text)
    words = sum(count_letters(word) > 1 for word in text.split())
    if _is_ornament(evidence.comparison.owner[token]):
        return "an ornament"
    if passage.kind is Kind.FURNITURE:
        return "a page number" if figures and not words else "a running head or foot"
    if passage.kind is Kind.TABLE and not is_prose(text):
        return "a table's cell"
    if passage.kind is Kind.FIGURE_TEXT and figures and not words:
        return "a figure's label"
    is_listing = printed is not None and printed.line.font.monospaced
    if figures >= LEAST_ROW > words and not (has_stop(text) or is_listing):
        return "a row of figures"
    is_stray = figures and not any(count_letters(line.text) or has_stop(line.text) for line in passage.lines)
    return "a stray number" if is_stray else ""
