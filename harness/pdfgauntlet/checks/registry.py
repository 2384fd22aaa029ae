"""Every check, what it needs from an extractor, and when a truth gives it something to look at."""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass

from gauntlet_contract.chains import HYPHENS
from gauntlet_contract.document import Document, Join, Kind
from gauntlet_generators.truth import Break, Line, Passage, Truth
from pdfgauntlet.checks import cells, extras, hyphens, links, order, places, tables, words
from pdfgauntlet.checks.comparison import Comparison, Findings
from pdfgauntlet.checks.expected import is_loose
from pdfgauntlet.checks.model import Capability, Finding, Outcome, Status


@dataclass(frozen=True)
class Check:
    find: Callable[[Comparison], Findings]
    needs: Capability
    applies: Callable[[Truth], bool]

    @property
    def name(self) -> str:
        return self.find.__name__.replace("_", "-")

    @property
    def summary(self) -> str:
        return self.find.__doc__ or ""


def _text(truth: Truth) -> Iterator[Passage]:
    return (passage for passage in truth.passages if passage.kind is not Kind.TABLE and not is_loose(passage))


def _has_body(truth: Truth) -> bool:
    return not all(map(is_loose, truth.passages))


def _shows_doubles(truth: Truth) -> bool:
    """A partial truth does if it asks for the check, by which it says that its text is printed only once."""
    return _has_body(truth) and (truth.complete or "no-doubled-words" in truth.only)


def _has_text(truth: Truth) -> bool:
    return any(not passage.may_be_table for passage in _text(truth))


def _has_line(wanted: Callable[[Line], bool]) -> Callable[[Truth], bool]:
    return lambda truth: any(wanted(line) for passage in _text(truth) for line in passage.lines[:-1])


def _has_seam(kind: Break) -> Callable[[Truth], bool]:
    return _has_line(lambda line: line.ends_at is kind and not line.may_part)


def _is_rejoined(line: Line) -> bool:
    return line.joins != (Join.SPACE,) or line.text.endswith((*HYPHENS, "–", "—"))


_ALL = (
    Check(words.no_lost_words, Capability.TEXT, _has_body),
    Check(extras.no_doubled_words, Capability.TEXT, _shows_doubles),
    Check(extras.no_invented_words, Capability.TEXT, lambda truth: truth.complete),
    Check(words.words_intact, Capability.TEXT, _has_body),
    Check(order.reading_order, Capability.ORDER, lambda truth: any(_text(truth))),
    Check(tables.no_false_table, Capability.TABLES, _has_text),
    Check(tables.no_missed_table, Capability.TABLES, lambda truth: any(p.kind is Kind.TABLE for p in truth.passages)),
    Check(cells.table_cells, Capability.TABLES, lambda truth: any(passage.cells for passage in truth.passages)),
    Check(links.no_split_paragraph, Capability.PARAGRAPHS, _has_text),
    Check(links.no_missed_link, Capability.PARAGRAPHS, _has_seam(Break.COLUMN)),
    Check(links.no_missed_page_link, Capability.PARAGRAPHS, _has_seam(Break.PAGE)),
    Check(links.no_false_link, Capability.PARAGRAPHS, lambda truth: len(truth.passages) > 1),
    Check(hyphens.hyphen_join, Capability.HYPHENS, _has_line(_is_rejoined)),
    Check(places.linked_not_merged, Capability.LINKS, _has_line(lambda line: line.ends_at is not Break.LINE)),
    Check(places.boxes_hold_text, Capability.BOXES, lambda truth: any(_text(truth))),
)
CHECKS = {check.name: check for check in _ALL}


def checks_for(truth: Truth) -> list[Check]:
    """The checks that have something to look at in this truth."""
    return [check for check in _ALL if (not truth.only or check.name in truth.only) and check.applies(truth)]


def judge(truth: Truth, document: Document, capabilities: Set[Capability]) -> list[Outcome]:
    """One outcome for each of `checks_for(truth)`."""
    if not any(block.box for block in document.blocks()):  # boxes are optional in a Document
        capabilities = frozenset(capabilities) - {Capability.BOXES}
    comparison = Comparison(truth, document, capabilities)
    return [
        _outcome(check, comparison) if check.needs in capabilities else Outcome(check.name, Status.UNSUPPORTED)
        for check in checks_for(truth)
    ]


def _outcome(check: Check, comparison: Comparison) -> Outcome:
    results = list(check.find(comparison))
    findings = tuple(result for result in results if isinstance(result, Finding))
    hidden = len(results) - len(findings)
    return Outcome(check.name, Status.FAIL if findings else Status.BLOCKED if hidden else Status.PASS, findings, hidden)
