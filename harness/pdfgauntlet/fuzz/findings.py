"""A failure as a case folder, and as a bug report in the terminal."""

import shlex
from pathlib import Path

from msgspec.structs import replace

from gauntlet_contract.escaping import printable
from gauntlet_generators.case import Case, save_case
from gauntlet_generators.truth import Truth
from pdfgauntlet.checks.model import Status
from pdfgauntlet.fuzz.campaign import FLAKY, Failure
from pdfgauntlet.reports.summary import Item, counted
from pdfgauntlet.reports.terminal import item_text
from pdfgauntlet.request import Request
from pdfgauntlet.results import CaseRecord, Result

WORDS_QUOTED = 12  # of each of two answers, from just before they part


def save_failure(failure: Failure, out: Path) -> tuple[Case, Path]:
    """The name holds the digest, so the findings of many runs can share a folder."""
    name = f"{failure.fault}-{failure.answer.case.digest[:8]}"
    about = f"Found by fuzzing; fails {failure.fault}. {_needs(failure).capitalize()}."
    case = replace(failure.answer.case, id=f"{failure.family.partition('/')[0]}/{name}", about=about)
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
    fields += [("case", f"{shlex.quote(str(folder))}, {counted(word_count(case.truth), 'word')}"), ("replay", replay)]
    return "\n".join([head, *(printable(f"  {name:<9} {value}") for name, value in fields)])


def word_count(truth: Truth) -> int:
    texts = (
        text
        for passage in truth.passages
        for text in (passage.marker, *(part.text for part in (*passage.lines, *passage.cells)))
    )
    return sum(len(text.split()) for text in texts)


def _needs(failure: Failure) -> str:
    if not failure.is_shrunk:
        return "its needs are unknown, as it was not shrunk to the end"
    phrases = [f"only {need.phrase}" for need in failure.needs if need.phrase]
    return "; ".join(phrases) or "no particular encoding or style"


def _where_they_part(first: str, second: str) -> tuple[str, str]:
    words = first.split(" "), second.split(" ")
    same = next((i for i, (a, b) in enumerate(zip(*words, strict=False)) if a != b), min(map(len, words)))
    start = max(same - 3, 0)
    return repr(" ".join(words[0][start : start + WORDS_QUOTED])), repr(
        " ".join(words[1][start : start + WORDS_QUOTED])
    )
