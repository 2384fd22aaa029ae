"""The check on what becomes of a dash at the end of a line."""

from itertools import pairwise

from pdfgauntlet.checks.comparison import Comparison, Faults, Findings, finding, one_of_each, quote
from pdfgauntlet.checks.folding import gap_readings, has_letters
from pdfgauntlet.checks.model import Hidden


def hyphen_join(comparison: Comparison) -> Findings:
    """A word broken at the end of a line is spelled right: the hyphen dropped or kept, and no space added."""
    return one_of_each(_faults(comparison))


def _faults(comparison: Comparison) -> Faults:
    for passage in comparison.text:
        for before, token in pairwise(passage.tokens):
            if not token.rejoined:
                continue
            if not (before.found and before.end <= token.at and comparison.output.same_unit(before.at, token.at)):
                if not token.may_part:
                    yield Hidden.PLACE
                continue
            gap = comparison.output.between(before.end, token.at)
            if has_letters(gap):
                yield Hidden.PLACE
            elif gap_readings(gap).isdisjoint(token.gaps):
                expected = " or ".join(quote(before.text + right + token.text) for right in token.gaps)
                got = f"{quote(before.text + gap + token.text)} in {comparison.around(before.at, token.end)}"
                yield (gap, token.gaps[0]), finding(expected, got, [before, token])
