"""A failure as a case folder, and as a bug report in the terminal."""

import shlex
from pathlib import Path

from msgspec.structs import replace

from gauntlet_contract.escaping import printable
from gauntlet_generators.case import Case, save_case
from pdfgauntlet.checks.model import Status
from pdfgauntlet.fuzz.campaign import Tally
from pdfgauntlet.fuzz.failure import FLAKY, Failure
from pdfgauntlet.reports.summary import Item, counted
from pdfgauntlet.reports.terminal import item_text
from pdfgauntlet.request import Request
from pdfgauntlet.results import CaseRecord, Result

WORDS_QUOTED = 12  # of each of two answers, from just before they part


def save_failure(failure: Failure, out: Path) -> tuple[Case, Path]:
    """The name holds the digest, so the findings of many runs can share a folder."""
    name = f"{failure.fault}-{failure.answer.case.digest[:8]}"
    needs = "" if failure.needs is None else f" Needs: {_needs(failure)}."
    about = f"Found by fuzzing: {failure.fault}.{needs}"
    case = replace(failure.answer.case, id=f"fuzz/{name}", about=about)
    save_case(case, out / name)
    return case, out / name


def failure_text(failure: Failure, case: Case, folder: Path, extractor: str, timeout: float) -> str:
    """`timeout` is how long the extractor was given, for the replay of a hang."""
    waited = round(timeout, 1) if failure.fault == Status.TIMEOUT else None
    replay = Request(folders=(folder.as_posix(),), extractors=(extractor,), timeout=waited).command()
    if failure.other_answer:
        first, second = _where_they_part(failure.answer.text(), failure.other_answer.text())
        head = printable(f"{FLAKY.upper()} {case.id}  two answers to the same file")
        fields = [("first", first), ("then", second)]
    else:
        outcome = failure.answer.faults[failure.fault]
        result = Result(extractor, case.id, outcome.check, outcome.status, outcome.findings)
        head = item_text(Item(result, CaseRecord(case.id, case.digest)))
        fields = [("needs", _needs(failure))]
    fields += [("case", f"{shlex.quote(str(folder))}, {counted(failure.words, 'word')}"), ("replay", replay)]
    return "\n".join([head, *(printable(f"  {name:<9} {value}") for name, value in fields)])


def tally_text(tally: Tally) -> str:
    counts = {"as in the baseline": tally.known, "set aside, as the reference fails them too": tally.unfair}
    notes = "; ".join(f"{count:,} {why}" for why, count in counts.items() if count)
    tried = f"{counted(tally.examples, 'example')}, {tally.failing:,} failing" + (f" ({notes})" if notes else "")
    return f"{tried}; {counted(tally.saved, 'distinct failure')} saved"


def _needs(failure: Failure) -> str:
    if failure.needs is None:
        return "unknown, as it was not shrunk to the end; fuzz --around this case to go on"
    phrases = [need.phrase for need in failure.needs if need.phrase]
    return "; ".join(phrases) or "no particular encoding or style"


def _where_they_part(first: str, second: str) -> tuple[str, str]:
    words = first.split(" "), second.split(" ")
    same = next((i for i, (a, b) in enumerate(zip(*words, strict=False)) if a != b), min(map(len, words)))
    start = max(same - 3, 0)
    one, other = (repr(" ".join(text[start : start + WORDS_QUOTED])) for text in words)
    return one, other
