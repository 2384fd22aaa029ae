"""Running extractors on cases."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.metadata import version

from msgspec import Struct

from gauntlet_generators.case import Case
from pdfgauntlet.checks import checks_for, judge
from pdfgauntlet.checks.model import Finding, Outcome, Status
from pdfgauntlet.extractors import Extraction, Extractor, Session, resolve
from pdfgauntlet.extractors.session import DEFAULT_TIMEOUT
from pdfgauntlet.progress import track
from pdfgauntlet.request import Request
from pdfgauntlet.results import CaseRecord, Report, Result, Tool, united
from pdfgauntlet.selection import Source, select_checks, selection_digest, shard_of
from pdfgauntlet.workers import answers


class Trial(Struct, frozen=True):
    """All extractors on one case. A case outside the profile has no results."""

    case: CaseRecord
    tools: list[Tool]
    results: list[Result]


def run_case(case: Case, session: Session) -> list[Outcome]:
    return judge_extraction(case, session.extract(case.pdf))


def try_case(
    source: Source, sessions: Sequence[Session], names: Sequence[str], profile: Session | None = None
) -> Trial:
    """Build the case, and run each session on it under the named checks."""
    case, checks = source.build(), {check.name: check for check in select_checks(names)}
    tools, results = [], []
    in_profile = profile is None or all(outcome.status is Status.PASS for outcome in run_case(case, profile))
    for session in sessions:
        name, supported = session.extractor.name, []
        if in_profile:
            extraction = session.extract(case.pdf)
            supported = [check.name for check in checks.values() if check.needs in extraction.capabilities]
            results += [
                Result(name, case.id, outcome.check, outcome.status, outcome.findings, outcome.hidden)
                for outcome in judge_extraction(case, extraction)
                if outcome.check in checks
            ]
        tools.append(Tool(name, session.version, supported))
    is_shown = any(result.status not in (Status.PASS, Status.UNSUPPORTED) for result in results)
    pdf = zlib.compress(case.pdf) if is_shown else b""
    return Trial(
        CaseRecord(case.id, case.digest, case.about, case.rule, source.folder, source.own, pdf), tools, results
    )


def run(request: Request, extractors: Sequence[Extractor], sources: list[Source], jobs: int = 1) -> Report:
    """Run this shard of `sources`. The report is the same for any number of jobs."""
    tasks = shard_of(sources, request.shard)
    with answers(partial(_bench, request, extractors), tasks, jobs) as done:
        trials = sorted(track(done, len(tasks), "Running"), key=lambda trial: trial.case.id)
    return Report(
        pdfgauntlet=version("pdfgauntlet"),
        request=request,
        selection=selection_digest(sources),
        extractors=united(tool for trial in trials for tool in trial.tools),
        results=[result for trial in trials for result in trial.results],
        cases=[trial.case for trial in trials if trial.results],
    )


def judge_extraction(case: Case, extraction: Extraction) -> list[Outcome]:
    """Each check's outcome. If the extractor gave no answer, every check that it supports has that status."""
    if extraction.document is not None:
        return judge(case.truth, extraction.document, extraction.capabilities)
    status = extraction.status or Status.INVALID_OUTPUT
    findings = (Finding(expected="the text of the PDF", got=extraction.detail),)
    return [
        Outcome(check.name, status, findings)
        if check.needs in extraction.capabilities
        else Outcome(check.name, Status.UNSUPPORTED)
        for check in checks_for(case.truth)
    ]


@contextmanager
def _bench(request: Request, extractors: Sequence[Extractor]) -> Iterator[Callable[[Source], Trial]]:
    with ExitStack() as stack:
        timeout = request.timeout or DEFAULT_TIMEOUT
        sessions = [stack.enter_context(Session(extractor, timeout=timeout)) for extractor in extractors]
        profile = None
        if request.profile:
            profile = stack.enter_context(Session(resolve(f"reference:{request.profile}")))
        yield partial(try_case, sessions=sessions, names=request.checks, profile=profile)
