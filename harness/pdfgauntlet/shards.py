"""Joining the reports of a run's shards."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from gauntlet_contract.errors import InputError
from gauntlet_contract.files import from_json, read_file
from pdfgauntlet.results import Gate, Report, united

# What all shards of one run have in common. Paths and time-outs may differ from machine to machine.
SHARED: dict[str, Callable[[Report], object]] = {
    "version of pdfgauntlet": lambda report: report.pdfgauntlet,
    "number of shards": lambda report: _shard(report)[1],
    "selection of cases": lambda report: (report.selection, report.request.profile),
    "selection of checks": lambda report: set(report.request.checks),
    "set of extractors or their versions": lambda report: {(tool.name, tool.version) for tool in report.extractors},
    "use of a baseline": lambda report: (report.gate is None, report.request.update, report.request.allow_fixed),
    "baseline": lambda report: report.gate and not report.request.update and report.gate.digest,
}


def merge_reports(paths: Sequence[Path]) -> Report:
    """The report that one run of all the cases would have given."""
    shards = [(path, _load(path)) for path in paths]
    _require_one_whole_run(shards)
    reports = sorted((report for _, report in shards), key=_shard)
    gates = [report.gate for report in reports if report.gate]
    return replace(
        reports[0],
        request=replace(reports[0].request, shard=None),
        extractors=united(tool for report in reports for tool in report.extractors),
        gate=_merged_gate(gates) if gates else None,
        results=sorted((result for report in reports for result in report.results), key=lambda result: result.case),
        cases=sorted((case for report in reports for case in report.cases), key=lambda case: case.id),
    )


def _load(path: Path) -> Report:
    report = from_json(read_file(path), Report, path)
    cases, names = {case.id for case in report.cases}, {tool.name for tool in report.extractors}
    for result in report.results:
        if result.case not in cases or result.extractor not in names:
            raise InputError(f"{path}: has a result of {result.extractor!r} on {result.case!r}, but does not list both")
    return report


def _require_one_whole_run(shards: Sequence[tuple[Path, Report]]) -> None:
    first_path, first = shards[0]
    seen: dict[int, Path] = {}
    for path, report in shards:
        for what, value_of in SHARED.items():
            if value_of(report) != value_of(first):
                raise InputError(f"{path} and {first_path} are not shards of one run: the {what} differs")
        index, count = _shard(report)
        if index in seen:
            raise InputError(f"{path} and {seen[index]} are both shard {index}/{count}")
        seen[index] = path
    if missing := [f"{index}/{count}" for index in range(1, count + 1) if index not in seen]:
        raise InputError(f"the report of shard {', '.join(missing)} is missing")


def _shard(report: Report) -> tuple[int, int]:
    return report.request.shard or (1, 1)


def _merged_gate(gates: Sequence[Gate]) -> Gate:
    return replace(
        gates[0],
        new_cases=sorted(name for gate in gates for name in gate.new_cases),
        changed_cases=sorted(name for gate in gates for name in gate.changed_cases),
    )
