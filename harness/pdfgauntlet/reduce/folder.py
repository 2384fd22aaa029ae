"""A reduction as a case folder with pictures and a report, and as a bug report in the terminal."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gauntlet_contract.errors import InputError
from gauntlet_contract.escaping import markdown_inline, printable
from gauntlet_contract.files import write_file
from gauntlet_generators.case import DESCRIPTION, PDF, Case, save_case
from pdfgauntlet.checks.model import Outcome, Status
from pdfgauntlet.extractors.adapters import ADAPTERS
from pdfgauntlet.extractors.model import Reference
from pdfgauntlet.pictures import page_png
from pdfgauntlet.reduce import Symptom
from pdfgauntlet.reduce.problem import PATIENCE, Problem
from pdfgauntlet.reduce.reduction import Reduction
from pdfgauntlet.reduce.search import letters_and_digits
from pdfgauntlet.reports.folder import SIGNATURE, guard_folder
from pdfgauntlet.reports.summary import Item, counted
from pdfgauntlet.reports.terminal import item_text
from pdfgauntlet.request import Request
from pdfgauntlet.results import FAILED, CaseRecord, Result
from pdfgauntlet.runner import judge_extraction

REPORT, PICTURE = "report.md", "page-{}.png"
MOST_PICTURES = 12  # a case with more pages was not reduced to the end

_QUOTED = re.compile(r'"(.*?)"(?= and another that starts "| in "|, and \d|$)')


def check_out(out: Path, *, scrambled: bool) -> None:
    """Nothing is replaced, and what is shared as scrambled stands beside nothing that is not."""
    guard_folder(out, [])
    names = ["*"] if scrambled else [DESCRIPTION, PDF, REPORT, PICTURE.format("*")]
    if present := sorted(path.name for name in names for path in out.glob(name)):
        raise InputError(f"{out}: already holds {present[0]}; choose a new folder, or empty this one")
    if not os.access(next(path for path in (out, *out.absolute().parents) if path.exists()), os.W_OK):
        raise InputError(f"{out}: cannot write there")


def save(problem: Problem, reduction: Reduction, out: Path) -> str:
    """Write the folder, and return the text for the terminal."""
    sample, symptom, session = reduction.sample, problem.fault.symptom, problem.bench.session
    about = f"Reduced from a real PDF{', and scrambled' * reduction.is_scrambled}: {symptom}."
    case = Case("", sample.truth, sample.pdf, about=about)
    case = replace(case, id=f"reduced/{symptom}-{case.digest[:8]}")
    failed = [outcome for outcome in judge_extraction(case, sample.extraction) if outcome.status in FAILED]
    outcome = next((each for each in failed if each.check == sample.truth.only[0]), failed[0])
    pictures = _pictures(reduction)
    check_out(out, scrambled=reduction.is_scrambled)
    save_case(case, out)
    for name, picture in pictures.items():
        write_file(out / name, picture)
    write_file(out / REPORT, _report(problem, reduction, outcome, list(pictures)))

    shown = ", ".join(shlex.quote(str(out / name)) for name in pictures) or "none: the pages cannot be drawn"
    fields = [
        ("reduced", f"{counted(problem.source.page_count, 'page')} to {_size(problem, reduction)}"),
        ("remains", reduction.remains),
        *(("note", note) for note in (*problem.remarks, *reduction.notes)),
        ("picture", f"{shown}; look at it before you share the folder"),
        ("report", shlex.quote(str(out / REPORT))),
        ("replay", _replay(problem, out.as_posix(), session.extractor.name)),
    ]
    result = Result(session.extractor.name, case.id, outcome.check, outcome.status, outcome.findings)
    head = item_text(Item(result, CaseRecord(case.id, case.digest)))
    return "\n".join([head, *(printable(f"  {name:<9} {value}") for name, value in fields)])


def _pictures(reduction: Reduction) -> dict[str, bytes]:
    """The expected words are outlined, and their pages come before any others."""
    sample, pictures = reduction.sample, {}
    lines = [line for passage in sample.truth.passages for line in passage.lines]
    pages = list(dict.fromkeys([*(line.page for line in lines), *range(1, sample.page_count + 1)]))
    for page in sorted(pages[:MOST_PICTURES]):
        with suppress(InputError):
            marks = [line.box for line in lines if line.page == page]
            pictures[PICTURE.format(page)] = page_png(sample.pdf, page, marks=marks)
    return pictures


def _report(problem: Problem, reduction: Reduction, outcome: Outcome, pictures: list[str]) -> str:
    """A command line, a version and an error message are the user's own text, and may name the file or quote it."""
    session, finding = problem.bench.session, outcome.findings[0]
    extractor, version, got = session.extractor.name, session.version, finding.got
    if reduction.is_scrambled:
        if ADAPTERS.get(extractor) != session.extractor and not isinstance(session.extractor.tool, Reference):
            extractor, version = "EXTRACTOR", ""
        if outcome.status is not Status.FAIL or not _quotes_only(got, reduction):
            got = f"{outcome.status} (its own words are left out)"
    facts = {
        "Extractor": f"{extractor} {version}",
        "Expected": finding.expected,
        "Got": got,
        "Check": outcome.check,
        "Reduced to": _size(problem, reduction),
        "Left of the original": reduction.remains,
    }
    origin = "Each letter and digit was drawn anew at random. " * reduction.is_scrambled
    return "\n".join(
        [
            f"<!-- {SIGNATURE} -->",
            f"# {problem.fault.symptom}: a reduced PDF",
            "",
            *(f"- **{name}:** {markdown_inline(value)}" for name, value in facts.items()),
            *(f"- **Note:** {markdown_inline(note)}" for note in reduction.notes),
            "",
            f"{origin}The expected words are outlined in red.",
            "",
            *(f"![{name.removesuffix('.png')}]({name})\n" for name in pictures),
            f"In the folder that holds `{PDF}` and `{DESCRIPTION}`, this fails until the fault is mended:",
            "",
            f"    {printable(_replay(problem, '.', extractor))}",
            "",
        ]
    )


def _quotes_only(got: str, reduction: Reduction) -> bool:
    """Whether all that a finding quotes is in the scrambled file: a tool may add a path, or text that it has cached."""
    printed = letters_and_digits("".join(reduction.words))
    return all(letters_and_digits(word) in printed for quoted in _QUOTED.findall(got) for word in quoted.split())


def _size(problem: Problem, reduction: Reduction) -> str:
    size = f"{counted(len(reduction.words), 'word')} on {counted(reduction.sample.page_count, 'page')}"
    return f"{size}, in {counted(problem.bench.calls, 'call')} of the extractor"


def _replay(problem: Problem, folder: str, extractor: str) -> str:
    timeout = problem.bench.timeout / PATIENCE if problem.fault.symptom is Symptom.TIMEOUT else None
    return Request(folders=(folder,), extractors=(extractor,), timeout=timeout).command()
