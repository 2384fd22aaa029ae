"""What a run found. `Report` is also the format of report.json."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from pdfgauntlet.checks.model import Finding, Status
from pdfgauntlet.reports.folder import SIGNATURE
from pdfgauntlet.request import Request

NO_ANSWER = frozenset({Status.CRASH, Status.TIMEOUT, Status.INVALID_OUTPUT})
FAILED = NO_ANSWER | {Status.FAIL}


class Change(StrEnum):
    """How a result differs from the baseline."""

    NEW_FAILURE = "new-failure"
    WORSE = "worse"
    NEWLY_BLOCKED = "newly-blocked"
    WITHDRAWN = "withdrawn"  # the extractor no longer declares what the check needs
    FIXED = "fixed"
    IMPROVED = "improved"
    REVEALED = "revealed"  # findings in places that another fault hid before
    HIDDEN = "hidden"  # known findings in places that another fault hides now
    UNGATED = "ungated"  # the case or the check is new or changed, so there is nothing to compare with


REGRESSIONS = frozenset({Change.NEW_FAILURE, Change.WORSE, Change.NEWLY_BLOCKED, Change.WITHDRAWN})


class Result(Struct, frozen=True, omit_defaults=True):
    """One check's answer for one extractor on one case."""

    extractor: str
    case: str
    check: str
    status: Status
    findings: tuple[Finding, ...] = ()
    hidden: int = 0
    change: Change | None = None
    was: str = ""  # what the baseline holds, in words


class Tool(Struct, frozen=True):
    """An extractor under test, with those of the selected checks that it supports."""

    name: str
    version: str
    checks: list[str]


class CaseRecord(Struct, frozen=True, omit_defaults=True):
    id: str
    digest: str
    about: str = ""
    rule: str = ""
    folder: str = ""
    own: bool = False  # a team's case: one that the built-in suite does not have
    pdf: bytes = b""  # zlib-compressed, and kept only where there is something to show

    @property
    def bug_class(self) -> str:
        return self.id.partition("/")[0]


class Gate(Struct, frozen=True):
    """What the comparison with a baseline found, beyond each result's `change`."""

    digest: str  # of the baseline, so that `merge` can tell whether all shards had the same one
    former_names: dict[str, str]
    notes: list[str]
    new_cases: list[str]
    changed_cases: list[str]
    removed_cases: list[str]


class Report(Struct, frozen=True, kw_only=True):
    about: str = f"A test report {SIGNATURE}."
    version: Literal[1] = 1
    pdfgauntlet: str
    request: Request
    selection: str  # a digest of the ids that were selected, before sharding
    extractors: list[Tool]
    gate: Gate | None = None
    results: list[Result]
    cases: list[CaseRecord]


def grouped(results: Iterable[Result], key: Callable[[Result], tuple[str, ...]]) -> dict[tuple[str, ...], list[Result]]:
    groups: dict[tuple[str, ...], list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def by_case(results: Iterable[Result]) -> dict[tuple[str, ...], list[Result]]:
    """Keyed by extractor and case."""
    return grouped(results, lambda result: (result.extractor, result.case))


def united(tools: Iterable[Tool]) -> list[Tool]:
    """One entry a name. What an extractor supports can show only in its answers, so each sighting adds to it."""
    seen: dict[str, Tool] = {}
    for tool in tools:
        before = seen.get(tool.name, tool)
        seen[tool.name] = Tool(tool.name, before.version, sorted({*before.checks, *tool.checks}))
    return list(seen.values())


def breaks_build(result: Result, request: Request) -> bool:
    if request.baseline is None:
        return result.status in FAILED
    unexpected = result.change in REGRESSIONS or (result.change is Change.FIXED and not request.allow_fixed)
    return unexpected and not request.update


def objections(report: Report) -> list[Result]:
    """The results for which the run fails.

    With no baseline, an extractor that passes nothing fails for its blocked checks too: `--check` may have left
    out the fault that blocks them.
    """
    passing = {result.extractor for result in report.results if result.status is Status.PASS}
    failing = {result.extractor for result in report.results if result.status in FAILED}
    silent = set() if report.gate else {tool.name for tool in report.extractors} - passing - failing
    return [
        result
        for result in report.results
        if breaks_build(result, report.request) or (result.status is Status.BLOCKED and result.extractor in silent)
    ]


def replay(request: Request, extractor: str, case: CaseRecord) -> Request:
    """One extractor on one case, with no baseline to excuse a failure."""
    folders, patterns = ((case.folder,), ()) if case.folder else ((), (case.id,))
    return Request(folders=folders, extractors=(extractor,), patterns=patterns, timeout=request.timeout)
