"""The audit of one file, from its bytes and the extractors' answers. It runs in a process of its own."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from gauntlet_contract.document import Document, Problem
from gauntlet_contract.errors import InputError
from gauntlet_reference.extraction import lay_out_pages
from gauntlet_reference.pipeline import RuleSet, layouts_to_document
from gauntlet_reference.reading.pdf import Pdf, open_pdf
from gauntlet_reference.rules import rule_set
from gauntlet_reference.trace import Trace
from pdfgauntlet.audit.differences import find_differences
from pdfgauntlet.audit.layer import TextLayer
from pdfgauntlet.audit.model import Change, Difference, Fault, FileAudit, Job, Suspect
from pdfgauntlet.audit.sections import body_chains, text_of
from pdfgauntlet.audit.suspects import find_suspects
from pdfgauntlet.audit.vetoes import find_vetoes
from pdfgauntlet.checks.model import Capability, Status
from pdfgauntlet.extractors.model import Extraction, Reference

DEFAULT_RULES = Reference("default")


class Reading:
    """The file as one of the reference's rule sets reads it."""

    def __init__(self, pdf: Pdf, reference: Reference) -> None:
        rules = _rules_of(reference)
        self.trace = Trace()
        self.layouts = lay_out_pages(pdf, pdf.page_numbers(), rules)
        self.document = layouts_to_document(self.layouts, rules, self.trace)


def examine(request: Path) -> bytes:
    job = msgspec.msgpack.decode(request.read_bytes(), type=Job)
    try:
        audit = audit_job(job)
    except InputError as error:
        cause = str(error).removeprefix("the PDF data: ")  # the caller knows the file's name
        audit = FileAudit(problems=[cause.removesuffix("; give it with --password")])  # extractors are given none
    return msgspec.json.encode(audit)


def audit_job(job: Job) -> FileAudit:
    pdf = open_pdf(job.pdf)
    wanted = [DEFAULT_RULES, *(side.rules for side in job.sides if side.rules)]
    readings = {rules: Reading(pdf, rules) for rules in dict.fromkeys(wanted)}
    answers = [
        side.answer or Extraction(readings[side.rules or DEFAULT_RULES].document, capabilities=frozenset(Capability))
        for side in job.sides
    ]
    layer = TextLayer(readings[DEFAULT_RULES].layouts)
    audit = FileAudit(pages=pdf.page_count)
    if len(answers) > 1:
        if not any(answer.document for answer in answers):
            raise InputError(f"neither extractor gave an answer: {answers[0].detail}")
        audit.entries += _changes(layer, *answers)
        return audit
    if rules := job.sides[0].rules:
        audit.entries += find_vetoes(readings[rules].trace)
    audit.entries += _suspects(layer, answers[0])
    pages = readings[DEFAULT_RULES].document.pages
    audit.textless = sum(page.problem in (Problem.NO_TEXT_LAYER, Problem.UNREADABLE_FONTS) for page in pages)
    audit.problems += [
        f"page {page.number} could not be read: {page.problem_detail}"
        for page in pages
        if page.problem is Problem.FAILED
    ]
    return audit


def _rules_of(reference: Reference) -> RuleSet:
    if reference.is_mutant:
        from pdfgauntlet.mutants import MUTANTS

        return MUTANTS[reference.rules]
    return rule_set(reference.rules)


def _suspects(layer: TextLayer, answer: Extraction) -> Iterator[Suspect]:
    if answer.document is None:
        yield Suspect(kind=Fault.TIMEOUT if answer.status is Status.TIMEOUT else Fault.CRASH, why=answer.detail)
    else:
        yield from find_suspects(layer, answer.document, answer.capabilities)


def _changes(layer: TextLayer, ours: Extraction, theirs: Extraction) -> Iterator[Change]:
    if ours.document is None or theirs.document is None:
        sizes = [_count_words(answer.document) for answer in (ours, theirs)]
        shown = [f"{each.status}: {each.detail}" if each.status else f"{max(sizes):,} words" for each in (ours, theirs)]
        yield Change(kind=Difference.ANSWER, ours=shown[0], theirs=shown[1], size=max(*sizes, 1))
        return
    for change, words in find_differences(ours.document, theirs.document):
        change.places = layer.locate(words)
        yield change


def _count_words(document: Document | None) -> int:
    return sum(len(text_of(chain).split()) for chain in body_chains(document)) if document else 0
