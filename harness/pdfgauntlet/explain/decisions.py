"""A trace sorted into pages, with each decision named and put into words."""

from collections.abc import Sequence

from msgspec import Struct

from gauntlet_contract.document import Document
from gauntlet_reference.trace import SeamRecord, TableRecord, Trace, Verdict


class TableDecision(Struct, frozen=True):
    label: str
    record: TableRecord

    @property
    def decider(self) -> Verdict | None:
        return None if self.record.accepted else _first_failed(self.record.verdicts)

    @property
    def outcome(self) -> str:
        if self.record.accepted:
            return "a table"
        if self.record.zone_split is not None:
            return f"split at x = {self.record.zone_split:.0f}, and each zone tried by itself"
        return f"not a table: {_reason(self.decider)}" if self.decider else "not a table"


class SeamDecision(Struct, frozen=True):
    label: str
    record: SeamRecord

    @property
    def decider(self) -> Verdict | None:
        return _first_failed(self.record.vetoes)

    @property
    def outcome(self) -> str:
        if self.record.join is not None:
            return f"linked, join mode {self.record.join}"
        if self.decider:
            return f"vetoed: {_reason(self.decider)}"
        held = ", ".join(signal.rule for signal in self.record.signals if signal.passed)
        return f"not linked: these signals are not enough: {held}" if held else "not linked: no signal holds"


class PageDecisions(Struct):
    """A seam is listed on the page where it starts; `arrivals` are those that end here from an earlier page."""

    number: int
    problem: str
    tables: list[TableDecision] = []
    seams: list[SeamDecision] = []
    arrivals: list[SeamDecision] = []

    @property
    def is_empty(self) -> bool:
        return not (self.tables or self.seams or self.arrivals)


def trace_to_pages(trace: Trace, document: Document) -> list[PageDecisions]:
    pages = {
        page.number: PageDecisions(page.number, ": ".join(filter(None, (page.problem, page.problem_detail))))
        for page in document.pages
    }
    for table in trace.tables:
        page = pages[table.page]
        page.tables.append(TableDecision(f"T{page.number}.{len(page.tables) + 1}", table))
    for seam in trace.seams:
        page = pages[seam.before.page]
        page.seams.append(SeamDecision(f"S{page.number}.{len(page.seams) + 1}", seam))
        if seam.after.page != page.number:
            pages[seam.after.page].arrivals.append(page.seams[-1])
    return list(pages.values())


def totals(pages: Sequence[PageDecisions]) -> str:
    tables = [table.record.accepted for page in pages for table in page.tables]
    links = [seam.record.join is not None for page in pages for seam in page.seams]
    return (
        f"pages: {len(pages)}; table candidates: {len(tables)}, accepted: {sum(tables)}; "
        f"seams: {len(links)}, linked: {sum(links)}"
    )


def measurement(verdict: Verdict) -> str:
    if isinstance(verdict.value, str):
        return f'"{verdict.value}"'
    return "" if verdict.value is None else f"{round(verdict.value, 3):g}"


def _first_failed(verdicts: Sequence[Verdict]) -> Verdict | None:
    return next((verdict for verdict in verdicts if not verdict.passed), None)


def _reason(verdict: Verdict) -> str:
    value = measurement(verdict)
    return f"{verdict.rule} is {value}, needs {verdict.limit}" if value and verdict.limit else verdict.rule
