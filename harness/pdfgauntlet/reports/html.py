"""index.html: one file that holds every failure, its pictures and its PDF.

Failures travel as JSON, and a script shows them a screenful at a time, so the page opens as quickly with
thousands as with ten. Each distinct picture is stored once, and each PDF once, compressed.
"""

import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress

import msgspec
from markupsafe import Markup

from gauntlet_contract.errors import InputError
from gauntlet_contract.escaping import printable
from pdfgauntlet.changes import describe, expectation_of
from pdfgauntlet.checks import CHECKS
from pdfgauntlet.checks.model import Status
from pdfgauntlet.pictures import Picture, page_picture
from pdfgauntlet.progress import track
from pdfgauntlet.reports.summary import Item, Summary, label, once_a_crash
from pdfgauntlet.reports.templating import render
from pdfgauntlet.results import FAILED, Change, Result
from pdfgauntlet.workers import answers

FINDINGS_SHOWN = 8  # of one failure; report.json has them all
PAGES_A_JOB = 40  # a process takes about as long to start as these take to draw

Page = tuple[str, int]  # a case, and a page number in it


def html_report(summary: Summary, jobs: int = 1) -> str:
    objected = set(summary.objections)
    shown = once_a_crash(result for result in summary.report.results if result in objected or _is_news(result))
    items = summary.items(sorted(shown, key=lambda result: result not in objected))
    pictures = _draw(items, jobs)
    places = {picture: index for index, picture in enumerate(dict.fromkeys(pictures.values()))}
    pages: dict[str, dict[int, int]] = {item.case.id: {} for item in items}
    for (case, number), picture in pictures.items():
        pages[case][number] = places[picture]
    data = {
        "items": [_entry(item, summary, item.result in objected) for item in items],
        "cases": {
            name: {"about": printable(summary.cases[name].about), "pdf": summary.cases[name].pdf, "pictures": drawn}
            for name, drawn in pages.items()
        },
        "pictures": list(places),
        "checks": {name: check.summary.partition("\n")[0] for name, check in CHECKS.items()},
    }
    # With no "<" in it, the JSON cannot end its script element.
    embedded = Markup(msgspec.json.encode(data).decode().replace("<", "\\u003c"))
    return render("run.html", summary=summary, report=summary.report, has_items=bool(items), data=embedded)


def _is_news(result: Result) -> bool:
    return result.status in FAILED or (result.change is Change.FIXED)


def _entry(item: Item, summary: Summary, breaks: bool) -> dict[str, object]:
    result = item.result
    is_known = summary.report.gate is not None and result.change is None
    return {
        "extractor": result.extractor,
        "case": result.case,
        "row": summary.row_of(item.case),
        "check": label(result),
        "verdict": "known" if is_known else result.change or result.status,
        "breaks": breaks,
        "change": result.was and f"Was: {result.was}. Now: {describe(expectation_of(result))}.",
        "findings": [
            {"expected": printable(one.expected), "got": printable(one.got), "page": one.page, "boxes": one.boxes}
            for one in result.findings[:FINDINGS_SHOWN]
        ],
        "more": len(result.findings[FINDINGS_SHOWN:]),
        "pages": _pages(item),
        "replay": printable(item.replay),
        "accept": printable(item.accept),
    }


def _pages(item: Item) -> list[int]:
    """Each finding's page, and the one after it if there is one: a fault at a page break has two sides."""
    if item.result.status in (Status.PASS, Status.UNSUPPORTED):
        return []
    numbers = {finding.page or 1 for finding in item.result.findings[:FINDINGS_SHOWN]} or {1}
    return sorted(numbers | {number + 1 for number in numbers})


def _draw(items: list[Item], jobs: int) -> dict[Page, Picture]:
    wanted = list({(item.case.id, number): item.case.pdf for item in items for number in _pages(item)}.items())
    with answers(_easel, wanted, min(jobs, len(wanted) // PAGES_A_JOB)) as done:
        drawn = dict(track(done, len(wanted), "Drawing pages"))
    return {page: picture for page, _ in wanted if (picture := drawn[page])}


def _easel() -> AbstractContextManager[Callable[[tuple[Page, bytes]], tuple[Page, Picture | None]]]:
    return nullcontext(_draw_page)


def _draw_page(task: tuple[Page, bytes]) -> tuple[Page, Picture | None]:
    """No picture for a page past the end, or of a PDF that is beyond PDFium, as one that crashes tools may be."""
    page, compressed = task
    with suppress(InputError, zlib.error):
        return page, page_picture(zlib.decompress(compressed), page[1])
    return page, None
