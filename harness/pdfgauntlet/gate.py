"""The gate: how a run differs from its baseline, and the baseline that accepts the run."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file
from pdfgauntlet.baseline import PASSES, Baseline, Expectation, KnownCase, Section, baseline_text, load_baseline
from pdfgauntlet.changes import classify, describe, expectation_of
from pdfgauntlet.checks.model import Status
from pdfgauntlet.request import Request
from pdfgauntlet.results import NO_ANSWER, CaseRecord, Change, Gate, Report, Result, Tool, by_case
from pdfgauntlet.selection import Source


class Gatekeeper:
    """A baseline, with each of the request's extractors matched to its section."""

    def __init__(self, request: Request, path: Path, sources: Sequence[Source]) -> None:
        """Whatever would make the comparison meaningless is refused here, before the run."""
        self.request, self.path, self.selected = request, path, {source.id for source in sources}
        has_content = path.exists() and bool(read_file(path).strip())
        if not has_content and not request.update:
            creation = replace(request, shard=None, update=True, allow_fixed=False).command()
            raise InputError(f"{path}: no baseline there; create it with: {creation}")
        self.baseline = load_baseline(path) if has_content else Baseline("", {})
        self.former_names = self._former_names()
        if not request.update:
            for name in request.extractors:
                self._require_overlap(name, sources)

    def section(self, extractor: str) -> Section:
        return self.baseline.sections.get(self.former_names.get(extractor, extractor), Section("", {}))

    def compare(self, report: Report) -> Report:
        """The report, with each result's change."""
        cases = {case.id: case for case in report.cases}
        known = [
            (case, self.section(tool.name).cases.get(case.id)) for tool in report.extractors for case in report.cases
        ]
        gate = Gate(
            digest=hashlib.sha256(baseline_text(self.baseline).encode()).hexdigest()[:12],
            former_names=self.former_names,
            notes=[note for tool in report.extractors for note in self._notes(tool, report.pdfgauntlet)],
            new_cases=sorted({case.id for case, old in known if old is None}),
            changed_cases=sorted({case.id for case, old in known if old and old.digest != case.digest}),
            removed_cases=sorted({name for tool in report.extractors for name in self._removed(tool.name)}),
        )
        groups = by_case(report.results).items()
        results = [result for (_, name), group in groups for result in self.judged(group, cases[name])]
        return replace(report, gate=gate, results=results)

    def judged(self, results: list[Result], case: CaseRecord) -> list[Result]:
        """One extractor's results on one case. Without an answer, nobody can tell what it would have supported."""
        has_answer = not any(result.status in NO_ANSWER for result in results)
        return [
            self._judged(result, case) if has_answer or result.status is not Status.UNSUPPORTED else result
            for result in results
        ]

    def _judged(self, result: Result, case: CaseRecord) -> Result:
        """An upgrade of pdfgauntlet cannot add or change a team's own case, so those are always gated."""
        known = self.section(result.extractor).cases.get(case.id)
        expected: Expectation | None = None
        if known and (case.own or known.digest == case.digest):
            expected = known.checks.get(result.check)
        elif case.own and result.status is not Status.UNSUPPORTED:
            return replace(result, change=classify(PASSES, result), was="not in the baseline")
        if expected is None:
            return result if result.status is Status.UNSUPPORTED else replace(result, change=Change.UNGATED)
        change = classify(expected, result)
        return replace(result, change=change, was=describe(expected)) if change else result

    def updated(self, report: Report) -> Baseline:
        """What the run did not cover stays as it is: other extractors, other cases, other checks."""
        results = by_case(report.results)
        sections = {name: section for name, section in self.baseline.sections.items() if name != self.request.formerly}
        for tool in report.extractors:
            removed = self._removed(tool.name)
            cases = {name: case for name, case in self.section(tool.name).cases.items() if name not in removed}
            for case in report.cases:
                cases[case.id] = self._recorded(tool, case, results.get((tool.name, case.id), []), cases.get(case.id))
            sections[tool.name] = Section(tool.version, cases)
        return Baseline(report.pdfgauntlet, sections)

    def _recorded(self, tool: Tool, case: CaseRecord, results: Iterable[Result], old: KnownCase | None) -> KnownCase:
        checks = {}
        if old and self.request.checks and (case.own or old.digest == case.digest):
            checks = {name: entry for name, entry in old.checks.items() if name not in self.request.checks}
        checks |= dict.fromkeys(tool.checks, PASSES)  # a check with nothing to look at needs no line in the file
        checks |= {result.check: expectation_of(result) for result in results}
        checks = {name: entry for name, entry in checks.items() if entry.status != Status.UNSUPPORTED}
        folder = case.folder and Path(os.path.relpath(case.folder, self.path.parent)).as_posix()
        return KnownCase(case.digest, checks, folder)

    def _former_names(self) -> dict[str, str]:
        """A command's text changes with its flags and paths, so one unknown name takes the one section left over."""
        sections, formerly = self.baseline.sections, self.request.formerly
        unknown = [name for name in self.request.extractors if name not in sections]
        spare = [name for name in sections if name not in self.request.extractors and formerly in (None, name)]
        if len(unknown) == len(spare) == 1:
            return {unknown[0]: spare[0]}
        if unknown and (formerly or not self.request.update):
            raise InputError(
                f"{self.path}: no entries for {unknown[0]!r}, only for {', '.join(map(repr, sections)) or 'none'}; "
                "add it with --update-baseline, or give its name in the file with --formerly"
            )
        return {}

    def _require_overlap(self, extractor: str, sources: Sequence[Source]) -> None:
        known = self.section(extractor).cases
        checks = {check for name in self.selected & known.keys() for check in known[name].checks}
        if not any(source.own for source in sources) and not checks & set(self.request.checks or checks):
            raise InputError(
                f"{self.path}: has none of the selected cases and checks for {extractor!r}, so nothing can be "
                "compared; add them with --update-baseline"
            )

    def _removed(self, extractor: str) -> set[str]:
        """Known cases that are gone from where they were. An update of one part leaves them alone."""
        if self.request.patterns or self.request.profile or (self.request.shard and self.request.update):
            return set()
        places = [Path(folder).resolve() for folder in self.request.folders]

        def was_here(case: KnownCase) -> bool:
            if not case.folder:
                return not places
            return any(map((self.path.parent / case.folder).resolve().is_relative_to, places))

        known = self.section(extractor).cases
        return {name for name in known.keys() - self.selected if was_here(known[name])}

    def _notes(self, tool: Tool, release: str) -> Iterable[str]:
        section = self.section(tool.name)
        if not section.cases:
            return
        if former := self.former_names.get(tool.name):
            yield f"{tool.name!r} is compared with the entries of {former!r}"
            if self.request.update and not self.request.formerly:
                yield f"the baseline now holds both; to drop {former!r}, update again with --formerly and that name"
        if section.version != tool.version:
            yield f"{tool.name!r} is at version {tool.version or 'unknown'}, and was at {section.version or 'unknown'}"
        if self.baseline.pdfgauntlet != release:
            yield f"the baseline was written by pdfgauntlet {self.baseline.pdfgauntlet}, and this is {release}"
        if added := sorted(set(tool.checks) - section.checks()):
            yield f"new checks for {tool.name!r}, not gated until an update: {', '.join(added)}"
