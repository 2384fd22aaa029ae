"""The reported fault, pinned so that a smaller file cannot trade it for another."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from gauntlet_contract.document import Document
from gauntlet_generators.truth import Truth
from gauntlet_reference.extraction import extract
from gauntlet_reference.rules import RULE_SETS
from pdfgauntlet.checks import CHECKS, judge
from pdfgauntlet.checks.model import Capability, Outcome, Status
from pdfgauntlet.extractors import Extraction
from pdfgauntlet.reduce import Symptom
from pdfgauntlet.reduce.expectation import DOUBLES_CHECK, WORDS_CHECK
from pdfgauntlet.reduce.search import block_text
from pdfgauntlet.reduce.survey import NEARBY_PAGES

CAUSE_WORDS = 3  # of an error message; later ones tend to quote the document

_STATUSES = {Symptom.CRASH: (Status.CRASH, Status.INVALID_OUTPUT), Symptom.TIMEOUT: (Status.TIMEOUT,)}
_RAISED = re.compile(r"(\w+).* \((.+:\d+)\)")
_PARTICULARS = re.compile(r"""'.*?'|".*?"|\S*[/\\\d]\S*""")


class Fault(Struct, frozen=True):
    symptom: Symptom
    cause: str = ""  # of a crash
    unsound: frozenset[str] = frozenset()  # the checks that did not pass at the place from the start
    lost: int = 0  # words
    had_text: bool = False

    def is_in(self, truth: Truth, extraction: Extraction) -> bool:
        """The same fault, and no new one at its place: the case must pass once this one is mended."""
        found = fault_in(self.symptom, truth, extraction)
        return (
            found is not None
            and found.cause == self.cause
            and found.unsound <= self.unsound
            and found.lost >= self.lost
            and found.had_text >= self.had_text
        )


def fault_in(symptom: Symptom, truth: Truth, extraction: Extraction) -> Fault | None:
    """The first check that the truth names is the one that must fail."""
    if not symptom.has_place:
        return Fault(symptom, _cause(extraction.detail)) if extraction.status in _STATUSES[symptom] else None
    if extraction.document is None:
        return None
    capabilities = extraction.capabilities - {Capability.BOXES, Capability.LINKS}
    every_check = tuple(CHECKS) if DOUBLES_CHECK in truth.only else ()  # that one runs only if it is named
    outcomes = judge(replace(truth, only=every_check), extraction.document, capabilities)
    shown = next((each for each in outcomes if each.check == truth.only[0] and each.status is Status.FAIL), None)
    if shown is None:
        return None
    unsound = frozenset(each.check for each in outcomes if each.status in (Status.FAIL, Status.BLOCKED))
    if shown.check != WORDS_CHECK:
        return Fault(symptom, unsound=unsound)
    every = frozenset(each.check for each in outcomes)  # lost words upset any of them
    return Fault(symptom, "", every, sum(finding.size for finding in shown.findings), _has_text(extraction.document))


def witnesses(pdf: bytes, page_count: int, truth: Truth, among: Iterable[str] = RULE_SETS) -> list[str]:
    """The rule sets of the reference that read the place as expected. They stand in for a reader."""
    pages = [line.page for passage in truth.passages for line in passage.lines] or [1]
    nearby = range(max(min(pages) - NEARBY_PAGES, 1), min(max(pages) + NEARBY_PAGES, page_count) + 1)
    return [
        rules for rules in among if all(each.status is Status.PASS for each in _outcomes(pdf, rules, nearby, truth))
    ]


def _outcomes(pdf: bytes, rules: str, pages: range, truth: Truth) -> list[Outcome]:
    try:
        return judge(truth, extract(pdf, rules=rules, pages=pages), frozenset(Capability))
    except Exception:  # the crash that is being reduced may be the reference's own
        return [Outcome(WORDS_CHECK, Status.CRASH)]


def _cause(detail: str) -> str:
    """An exception's type and the line that raised it; or how a program ended and how its message starts."""
    if raised := _RAISED.fullmatch(detail):
        return f"{raised[1]} at {raised[2]}"
    ending, _, message = detail.partition(": ")
    return " ".join([ending if message else "", *_PARTICULARS.sub("", message or ending).split()[:CAUSE_WORDS]])


def _has_text(document: Document) -> bool:
    return any(map(block_text, document.blocks()))
