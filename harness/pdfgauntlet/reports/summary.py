"""What every kind of report says: the verdict, the tables of counts, and each failure as a bug report."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest

from msgspec.structs import replace

from pdfgauntlet.checks.model import Status
from pdfgauntlet.request import Request
from pdfgauntlet.results import (
    FAILED,
    NO_ANSWER,
    REGRESSIONS,
    CaseRecord,
    Change,
    Gate,
    Report,
    Result,
    by_case,
    grouped,
    objections,
    replay,
)

IDS_LISTED = 5  # of new, changed or removed cases; report.json has them all
OTHER_CASES = "(no rule)"
NEUTRAL_CHANGES = {
    Change.FIXED: "now passing",
    Change.IMPROVED: "still failing, but less",
    Change.REVEALED: "failing where another fault hid it before",
    Change.HIDDEN: "now hidden by another fault",
}


@dataclass
class Tally:
    """Cases, by their worst result. One that has only unsupported checks is not counted."""

    passed: int = 0
    failed: int = 0
    blocked: int = 0
    checks: Counter[str] = field(default_factory=Counter)  # how many cases fail each check

    @property
    def total(self) -> int:
        return self.passed + self.failed + self.blocked

    def add(self, results: Sequence[Result]) -> None:
        statuses = {result.status for result in results}
        if faults := {label(result) for result in results if result.status in FAILED}:
            self.failed += 1
            self.checks.update(sorted(faults))
        elif Status.BLOCKED in statuses:
            self.blocked += 1
        elif Status.PASS in statuses:
            self.passed += 1

    def __str__(self) -> str:
        return f"{self.passed}/{self.total}" if self.total else "unsupported"


@dataclass(frozen=True)
class Item:
    """A result worth reading, with the commands that go with it."""

    result: Result
    case: CaseRecord
    replay: str = ""
    accept: str = ""

    @property
    def heading(self) -> str:
        change = self.result.change
        return (self.result.status if change in (None, Change.UNGATED) else change or "").upper()


class Summary:
    """Rows are bug classes, or rules under a profile; columns are extractors."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.cases = {case.id: case for case in report.cases}
        self.names = [tool.name for tool in report.extractors]
        self.objections = objections(report)
        self.row_title = "rule" if report.request.profile else "bug class"
        self.by_case = by_case(report.results)
        self.totals = {name: Tally() for name in self.names}
        rows = sorted({self.row_of(case) for case in report.cases}, key=lambda row: (row == OTHER_CASES, row))
        self.rows = {row: {name: Tally() for name in self.names} for row in rows}
        for (name, case), results in self.by_case.items():
            self.rows[self.row_of(self.cases[case])][name].add(results)
            self.totals[name].add(results)

    def row_of(self, case: CaseRecord) -> str:
        return (case.rule or OTHER_CASES) if self.report.request.profile else case.bug_class

    def cell(self, tally: Tally) -> str:
        if not self.report.request.profile or not tally.total:
            return str(tally)
        return f"{'conforms' if tally.passed == tally.total else 'differs'} {tally}"

    def items(self, results: Iterable[Result]) -> list[Item]:
        former_names = self.report.gate.former_names if self.report.gate else {}
        return [item_of(result, self.cases[result.case], self.report.request, former_names) for result in results]

    def sample(self, most: int) -> tuple[list[Item], int]:
        """At most so many objections, as unlike each other as can be, and how many are left out."""
        distinct = once_a_crash(self.objections)
        kinds = grouped(distinct, lambda result: (result.extractor, label(result), result.change or ""))
        varied = _in_turn(
            _in_turn(grouped(kind, lambda result: (self.row_of(self.cases[result.case]),)).values())
            for kind in kinds.values()
        )
        shown = sorted(varied[:most], key=lambda result: (result.extractor, result.case))
        return self.items(shown), len(distinct) - len(shown)

    def verdict(self) -> str:
        request, cases = self.report.request, counted(len(self.cases), "case")
        if request.update:
            return f"Updated {request.baseline} from {cases}"
        if request.baseline is None:
            failed = len({result.case for result in self.objections})
            if failed:
                return f"{'Does not conform' if request.profile else 'Failed'}: {failed:,} of {cases}"
            return f"{'Conforms' if request.profile else 'Passed'}: {cases}"
        if not self.objections:
            judged = (result for result in self.report.results if result.status is not Status.UNSUPPORTED)
            if compared := {result.case for result in judged if result.change is not Change.UNGATED}:
                return f"Passed: no regression from {request.baseline} in {counted(len(compared), 'case')}"
            return f"Nothing was compared: every case is new or changed since {request.baseline}"
        changes = Counter(result.change for result in once_a_crash(self.objections))
        return "Failed: " + ", ".join(f"{count:,} {change}" for change, count in changes.items()) + f" in {cases}"

    def notes(self) -> list[str]:
        notes = []
        for name in self.names:
            own = (result for result in self.report.results if result.extractor == name)
            if skipped := sorted({result.check for result in own if result.status is Status.UNSUPPORTED}):
                notes.append(f"unsupported by {name}, so not tested: {', '.join(skipped)}")
            if crashes := self._only_crashes(name):
                notes.append(f"{name} gave no answer on any case; the first: {crashes[0].findings[0].got}")
            if blocked := self.totals[name].blocked:
                notes.append(f"{name}: {counted(blocked, 'case')} blocked by faults that the selected checks leave out")
        return notes + (self._gate_notes(self.report.gate) if self.report.gate else [])

    def accept_all(self) -> str:
        """The command that brings the baseline up to date, if it is behind."""
        gate, request = self.report.gate, self.report.request
        if gate is None or request.update:
            return ""
        is_behind = gate.changed_cases or gate.removed_cases or any(result.change for result in self.report.results)
        formerly = next(iter(gate.former_names.values()), None)
        return replace(request, formerly=formerly, update=True, allow_fixed=False).command() if is_behind else ""

    def _only_crashes(self, name: str) -> list[Result]:
        """A baseline of nothing but crashes would gate nothing, and an update prints no failures."""
        own = [r for r in self.report.results if r.extractor == name and r.status is not Status.UNSUPPORTED]
        return own if all(result.status in NO_ANSWER and result.findings for result in own) else []

    def _gate_notes(self, gate: Gate) -> list[str]:
        notes = list(gate.notes)
        for kind, ids in ("new", gate.new_cases), ("changed", gate.changed_cases), ("removed", gate.removed_cases):
            if ids:
                listed = "" if len(ids) == len(self.cases) > IDS_LISTED else f": {_some(ids)}"
                notes.append(counted(len(ids), f"{kind} case") + listed)
        objected = set(self.objections)
        rest = [result for result in self.report.results if result.change and result not in objected]
        for change, meaning in NEUTRAL_CHANGES.items():
            if ids := sorted({result.case for result in rest if result.change is change}):
                notes.append(f"{counted(len(ids), 'case')} with a check {meaning}: {_some(ids)}")
        if self.report.request.update:
            if ids := sorted({result.case for result in rest if result.change in REGRESSIONS}):
                notes.append(f"{counted(len(ids), 'case')} accepted as worse: {_some(ids)}")
        elif ungated := [result for result in rest if result.change is Change.UNGATED]:
            ids = sorted({result.case for result in ungated})
            failing = len({result.case for result in ungated if result.status in FAILED})
            notes.append(f"not gated until an update: checks on {counted(len(ids), 'case')}, {failing:,} failing")
        return notes


def item_of(result: Result, case: CaseRecord, request: Request, former_names: Mapping[str, str]) -> Item:
    again = replay(request, result.extractor, case)
    if result.change is None or request.update:
        return Item(result, case, again.command())
    formerly = former_names.get(result.extractor)
    accept = replace(again, checks=request.checks, baseline=request.baseline, formerly=formerly, update=True)
    return Item(result, case, again.command(), accept.command())


def label(result: Result) -> str:
    """The check, unless the extractor gave no answer, which is the same for all checks."""
    return result.status.value if result.status in NO_ANSWER else result.check


def once_a_crash(results: Iterable[Result]) -> list[Result]:
    """A case with no answer has that status under every check; a reader needs it once."""
    return [
        same[0] for same in grouped(results, lambda result: (result.extractor, result.case, label(result))).values()
    ]


def excuse(results: Sequence[Result]) -> str:
    """Why a case that does not fail the run is no pass either; empty for a pass."""
    judged = [result for result in results if result.status is not Status.UNSUPPORTED]
    if failures := once_a_crash(result for result in judged if result.status in FAILED):
        is_known = all(result.change is not Change.UNGATED for result in failures)
        return f"{'known failure' if is_known else 'not in the baseline yet'}: {', '.join(map(label, failures))}"
    if blocked := [result.check for result in judged if result.status is Status.BLOCKED]:
        return f"blocked: {', '.join(blocked)}"
    return "" if judged else "every check is unsupported"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _in_turn(groups: Iterable[list[Result]]) -> list[Result]:
    return [result for result in chain.from_iterable(zip_longest(*groups)) if result is not None]


def _some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:IDS_LISTED]) + (", ..." if len(ids) > IDS_LISTED else "")
