"""Words that a line break has left broken."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gauntlet_reference.flow.spelling import Spelling, last_part
from pdfgauntlet.audit.model import Fault, Suspect
from pdfgauntlet.audit.suspects.evidence import Evidence, and_more
from pdfgauntlet.checks.comparison import quote, words
from pdfgauntlet.checks.expected import Token
from pdfgauntlet.checks.folding import gap_readings

CONTEXT_WORDS = 3  # on each side, to name the place

_FIRST_PART = re.compile(r"[^\W_]*")


class _Break(NamedTuple):
    halves: tuple[Token, Token]
    got: str
    right: str
    context: str


def broken_words(evidence: Evidence) -> Iterator[Suspect]:
    """One suspect for each page: a tool that gets one wrong usually gets many."""
    pages: defaultdict[int, list[_Break]] = defaultdict(list)
    for broken in _breaks(evidence):
        pages[broken.halves[0].page].append(broken)
    for breaks in pages.values():
        first = breaks[0]
        pages_of_first = {token.page for token in first.halves}
        yield Suspect(
            kind=Fault.BROKEN_WORD,
            why=f"{quote(first.got)} for {quote(first.right)}{and_more(breaks, 'on this page')}",
            got=evidence.comparison.around(first.halves[0].at, first.halves[1].end),
            text=first.context,
            places=evidence.layer.places(t for each in breaks for t in each.halves if t.page in pages_of_first),
            size=len(breaks),
        )


def _breaks(evidence: Evidence) -> Iterator[_Break]:
    output = evidence.comparison.output
    for passage in evidence.comparison.text:
        for head, tail in pairwise(passage.tokens):
            is_whole = head.found and head.end == tail.at and output.same_unit(head.at, tail.at)
            if not (tail.rejoined and is_whole and head.word.endswith(f"{head.text}-")):
                continue
            left, right = last_part(head.text), _first_part(tail.text)
            glue = _glue(evidence.layer.spelling, left, right)
            readings = gap_readings(output.between(tail.at, tail.at))
            if glue is not None and glue not in readings:
                before, after = words(evidence.line_of(head)), words(evidence.line_of(tail))
                word = before.pop().removesuffix("-") + glue + after.pop(0)
                context = " ".join([*before[-CONTEXT_WORDS:], word, *after[:CONTEXT_WORDS]])
                yield _Break((head, tail), left + max(readings) + right, left + glue + right, context)


def _first_part(text: str) -> str:
    found = _FIRST_PART.match(text)
    return found[0] if found else ""


def _glue(spelling: Spelling, left: str, right: str) -> str | None:
    """What belongs between the halves, if the document or the word list leaves no doubt."""
    if left.isdigit() and right.isdigit():
        return "-"
    if not (left.isalpha() and right.isalpha()):
        return None
    is_one_case = right.islower() or (left + right).isupper()  # "trans-Atlantic" keeps its hyphen
    left, right = left.lower(), right.lower()
    closed, hyphenated = spelling.counts[left + right], spelling.counts[f"{left}-{right}"]
    if hyphenated:
        return None if spelling.knows(left + right) else "-"
    return "" if is_one_case and (closed or spelling.is_syllable_break(left, right)) else None
