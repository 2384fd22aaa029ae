"""`pdfgauntlet.check`: one case as an assertion, for users' own tests."""

import atexit
from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from functools import cache
from pathlib import Path

from gauntlet_contract.errors import InputError
from gauntlet_generators.case import Case
from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors import Extractor, Session, resolve
from pdfgauntlet.extractors.model import Closure
from pdfgauntlet.extractors.session import DEFAULT_TIMEOUT
from pdfgauntlet.reports.summary import Item, once_a_crash
from pdfgauntlet.reports.terminal import item_text
from pdfgauntlet.results import FAILED
from pdfgauntlet.runner import try_case
from pdfgauntlet.selection import Source

ExtractorSpec = str | Callable[[Path], object]


def check(
    case: Case, extractor: ExtractorSpec = "reference", *, checks: Sequence[str] = (), timeout: float = DEFAULT_TIMEOUT
) -> None:
    """Raise `AssertionError`, with what was expected and what was got, if the extractor fails the case.

    `extractor` is anything that `-x` takes, or a function from a PDF's path to its output. `checks` narrows the
    test to those names. The extractor's process is started once, and serves every later call.
    """
    __tracebackhide__ = True  # pytest then shows the user's own line
    resolved = resolve(extractor)
    is_in_process = isinstance(resolved.tool, Closure)  # often made anew for each example, and free to start
    with Session(resolved, timeout) if is_in_process else nullcontext(_lasting_session(resolved, timeout)) as session:
        trial = try_case(Source(case.id, lambda: case), [session], checks)
    if {result.status for result in trial.results} == {Status.UNSUPPORTED}:
        raise InputError(f"{resolved.name}: no check that it supports applies to {case.id}")
    if failures := once_a_crash(result for result in trial.results if result.status in FAILED):
        raise AssertionError("\n\n".join(item_text(Item(result, trial.case)) for result in failures))


@cache
def _lasting_session(extractor: Extractor, timeout: float) -> Session:
    stack = ExitStack()
    session = stack.enter_context(Session(extractor, timeout))
    atexit.register(stack.close)
    return session
