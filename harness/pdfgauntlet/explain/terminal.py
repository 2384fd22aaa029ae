"""The decisions as lines of text."""

from collections.abc import Iterator, Sequence

from gauntlet_contract.escaping import printable
from gauntlet_reference.trace import Verdict
from pdfgauntlet.explain.decisions import PageDecisions, SeamDecision, TableDecision, measurement, totals


def pages_to_text(pages: Sequence[PageDecisions]) -> str:
    lines = [line for page in pages for line in _page(page)]
    return "\n".join(printable(line).rstrip() for line in [*lines, totals(pages)])


def _page(page: PageDecisions) -> Iterator[str]:
    note = page.problem or ("" if page.tables or page.seams else "no table candidate, and no seam starts here")
    yield f"page {page.number}: {note}" if note else f"page {page.number}"
    for table in page.tables:
        yield from _table(table)
    for seam in page.seams:
        yield from _seam(seam)
    yield ""


def _table(table: TableDecision) -> Iterator[str]:
    record = table.record
    left, top, right, bottom = record.box
    yield f"  {table.label}  {table.outcome}"
    yield f"    found    by the {record.detector} detector at x {left:.0f}-{right:.0f}, y {top:.0f}-{bottom:.0f}"
    yield f"    bands    {len(record.bands)}"
    if record.anchors:
        yield f"    anchors  {len(record.anchors)}, with band counts {[anchor.bands for anchor in record.anchors]}"
        yield f"             at x {[round(anchor.x) for anchor in record.anchors]}"
    yield from _verdicts("gates", record.verdicts, "pass", "FAIL")


def _seam(seam: SeamDecision) -> Iterator[str]:
    record = seam.record
    elsewhere = f" (page {record.after.page})" if record.after.page != record.before.page else ""
    yield f"  {seam.label}  {seam.outcome}"
    yield f'    before   "{record.before.text}"'
    yield f'    after    "{record.after.text}"{elsewhere}'
    yield from _verdicts("vetoes", record.vetoes, "pass", "VETO")
    yield from _verdicts("signals", record.signals, "yes", "no")


def _verdicts(title: str, verdicts: Sequence[Verdict], passed: str, failed: str) -> Iterator[str]:
    for index, verdict in enumerate(verdicts):
        answer = passed if verdict.passed else failed
        needs = f"needs {verdict.limit}" if verdict.limit else ""
        yield f"    {'' if index else title:8} {answer:5} {verdict.rule:18} {measurement(verdict):8} {needs}"
