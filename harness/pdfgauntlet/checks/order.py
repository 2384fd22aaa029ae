"""The check on reading order."""

from itertools import pairwise

from pdfgauntlet.checks.comparison import Comparison, Faults, Findings, ending, finding, one_of_each, opening
from pdfgauntlet.checks.expected import Expected, Token
from pdfgauntlet.checks.model import Capability, Finding, Hidden


def reading_order(comparison: Comparison) -> Findings:
    """The body comes in the order in which it is read. Floats may stand anywhere, but each in its own order."""
    return one_of_each(_faults(comparison))


def _faults(comparison: Comparison) -> Faults:
    body: list[list[Token]] = []
    for passage in comparison.expected:
        found = comparison.found[passage]
        if _is_hidden(comparison, passage):
            yield Hidden.PLACE
        elif passage.is_table:
            if passage not in comparison.missed_tables and not passage.passage.floats:
                body.append(comparison.in_cells(passage))
        elif found:
            backwards = next((index for index, (a, b) in enumerate(pairwise(found), 1) if a.at > b.at), None)
            if backwards is not None:
                yield _out_of_order(comparison, found[:backwards], found[backwards:])
            elif not passage.passage.floats:
                body.append(found)
    for earlier, later in pairwise(body):
        if max(token.at for token in earlier) > min(token.at for token in later):
            yield _out_of_order(comparison, earlier, later)


def _is_hidden(comparison: Comparison, passage: Expected) -> bool:
    missed = passage in comparison.missed_tables and Capability.TABLES in comparison.capabilities
    return missed or comparison.vanished(passage) or passage in comparison.taken_by_tables


def _out_of_order(comparison: Comparison, earlier: list[Token], later: list[Token]) -> tuple[int, Finding]:
    """Keyed by its page: interleaved columns are one fault, however many paragraphs they hold."""
    first = later[0]
    got = f"the second before the first: {comparison.around(first.at, first.end)}"
    return first.page, finding(f"{ending(earlier)} and then {opening(later, 4)}", got, [*later[:4], *earlier[-4:]])
