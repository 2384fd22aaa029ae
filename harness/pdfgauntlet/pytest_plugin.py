"""The suite as pytest tests. pytest loads none of this until a test file calls `suite_test`."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

import pytest

from gauntlet_contract.escaping import printable
from pdfgauntlet.extractors import CannotStart, Extractor, Session, resolve
from pdfgauntlet.extractors.session import DEFAULT_TIMEOUT
from pdfgauntlet.gate import Gatekeeper
from pdfgauntlet.reports.summary import excuse, item_of, once_a_crash
from pdfgauntlet.reports.terminal import item_text
from pdfgauntlet.request import Request
from pdfgauntlet.results import FAILED, breaks_build
from pdfgauntlet.runner import Trial, try_case
from pdfgauntlet.selection import Source, select_cases, select_checks
from pdfgauntlet.testing import ExtractorSpec

StrPath = str | os.PathLike[str]


def suite_test(
    extractor: ExtractorSpec = "reference",
    *,
    baseline: StrPath | None = None,
    folders: Sequence[StrPath] = (),
    patterns: Sequence[str] = (),
    checks: Sequence[str] = (),
    allow_fixed: bool = False,
    timeout: float | None = None,
) -> Callable[..., None]:
    """A test function with one parameter set a case. Assign it to a name that starts with `test`.

    The arguments mean what they do to `pdfgauntlet run`. What the baseline knows is a strict xfail.
    """
    __tracebackhide__ = True
    if any(isinstance(value, str | os.PathLike) for value in (folders, patterns, checks)):
        raise TypeError("folders, patterns and checks each take a list")
    resolved = resolve(extractor)
    request = Request(
        folders=tuple(os.fspath(folder) for folder in folders),
        extractors=(resolved.name,),
        patterns=tuple(patterns),
        checks=tuple(checks),
        timeout=timeout,
        baseline=None if baseline is None else os.fspath(baseline),
        allow_fixed=allow_fixed,
    )
    select_checks(checks)
    sources = select_cases(request)
    tester = _Tester(resolved, request, None if baseline is None else Gatekeeper(request, Path(baseline), sources))

    @pytest.mark.parametrize("case", sources, ids=lambda source: source.id)
    def test(case: Source, pytestconfig: pytest.Config) -> None:
        tester.test(case, pytestconfig)

    return test


class _Tester:
    """One extractor, started for the first test that a process runs and stopped when pytest ends."""

    def __init__(self, extractor: Extractor, request: Request, gatekeeper: Gatekeeper | None) -> None:
        self.extractor, self.request, self.gatekeeper = extractor, request, gatekeeper
        self.session: Session | None = None
        self.obstacle = ""  # why it cannot start, so that it is not tried again for every case

    def test(self, source: Source, config: pytest.Config) -> None:
        trial = self._trial(source, config)
        if trial is None:
            pytest.fail(self.obstacle, pytrace=False)
        results = self.gatekeeper.judged(trial.results, trial.case) if self.gatekeeper else trial.results
        if objections := once_a_crash(result for result in results if breaks_build(result, self.request)):
            former_names = self.gatekeeper.former_names if self.gatekeeper else {}
            items = [item_of(result, trial.case, self.request, former_names) for result in objections]
            pytest.fail("\n\n".join(map(item_text, items)), pytrace=False)
        if not trial.tools[0].checks:
            pytest.fail(f"{printable(self.extractor.name)} supports none of the selected checks", pytrace=False)
        reason = printable(excuse(results))
        if any(result.status in FAILED for result in results):
            pytest.xfail(reason)
            pytest.fail(reason, pytrace=False)  # under --runxfail
        if reason:
            pytest.skip(reason)

    def _trial(self, source: Source, config: pytest.Config) -> Trial | None:
        if self.obstacle:
            return None
        try:
            if self.session is None:
                stack = ExitStack()
                self.session = stack.enter_context(Session(self.extractor, self.request.timeout or DEFAULT_TIMEOUT))
                config.add_cleanup(stack.close)
            return try_case(source, [self.session], self.request.checks)
        except CannotStart as error:
            self.obstacle = printable(str(error))
            return None
