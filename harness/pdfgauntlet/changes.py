"""Whether one result is better or worse than the baseline expects."""

from pdfgauntlet.baseline import Expectation
from pdfgauntlet.checks.model import Status
from pdfgauntlet.results import NO_ANSWER, Change, Result


def expectation_of(result: Result) -> Expectation:
    if result.status is not Status.FAIL:
        return Expectation(result.status.value)
    count, size = len(result.findings), sum(finding.size for finding in result.findings)
    return Expectation(result.status.value, count, size if size > count else 0, result.hidden)


def describe(expectation: Expectation) -> str:
    count, size = expectation.findings, expectation.size
    extent = f" over {size} words or cells" if size else ""
    return f"{expectation.status}, {count} finding{'s' * (count != 1)}{extent}" if count else expectation.status


def classify(old: Expectation, result: Result) -> Change | None:
    """`None` if nothing changed that matters."""
    was, now = Status(old.status), result.status
    if now is Status.UNSUPPORTED:
        return Change.WITHDRAWN
    if now is Status.PASS:
        return None if was is Status.PASS else Change.FIXED
    if was is Status.PASS:
        return Change.NEWLY_BLOCKED if now is Status.BLOCKED else Change.NEW_FAILURE
    if was in NO_ANSWER:
        return None if now in NO_ANSWER else Change.IMPROVED
    if now in NO_ANSWER:
        return Change.WORSE
    if was is Status.BLOCKED:
        return None if now is Status.BLOCKED else Change.REVEALED
    return Change.HIDDEN if now is Status.BLOCKED else _by_extent(old, expectation_of(result))


def _by_extent(old: Expectation, new: Expectation) -> Change | None:
    """Each place that came into view may add a finding, and each that went out of view may take one away."""
    added, uncovered = new.findings - old.findings, old.hidden - new.hidden
    if _extent(new) > _extent(old):
        return Change.REVEALED if uncovered > 0 and added <= uncovered else Change.WORSE
    if _extent(new) < _extent(old):
        return Change.HIDDEN if uncovered < 0 and added >= uncovered else Change.IMPROVED
    return None


def _extent(failure: Expectation) -> tuple[int, int]:
    """Size comes first: two lost words are better than one lost paragraph."""
    return max(failure.size, failure.findings, 1), max(failure.findings, 1)
