"""One reduction from start to end, and what there is to say about its result."""

import time
from collections import Counter
from contextlib import suppress

from msgspec import Struct

from gauntlet_contract.errors import InputError
from gauntlet_reference.reading.pdf import open_pdf
from pdfgauntlet.progress import track
from pdfgauntlet.reduce.content import Sort
from pdfgauntlet.reduce.expectation import WORDS_CHECK
from pdfgauntlet.reduce.fault import witnesses
from pdfgauntlet.reduce.passes import PASSES, drop_blocks, drop_pages
from pdfgauntlet.reduce.problem import NOTHING_EXPECTED, Draft, OutOfTime, Problem, Sample
from pdfgauntlet.reduce.scrambling import ROUGH, Scrambled, check_judgeable, scramble
from pdfgauntlet.reduce.source import Entry, Trait
from pdfgauntlet.reduce.survey import Line
from pdfgauntlet.reports.summary import counted

_INTERRUPTED = "interrupted, so more is left than the fault needs"
_OUT_OF_TIME = "stopped at the time budget, so more is left than the fault needs; --seconds raises it"


class Reduction(Struct, frozen=True):
    """Nothing here comes from the original, but for what `sample` holds."""

    sample: Sample
    is_scrambled: bool
    is_interrupted: bool
    words: list[str]
    remains: str  # of the original
    notes: list[str]


def reduce(problem: Problem, seconds: float, *, scrambled: bool) -> Reduction:
    """At the deadline or at Ctrl-C, the best so far is the result."""
    if scrambled:
        check_judgeable(problem)
    problem.deadline = time.monotonic() + seconds
    roomier: list[Draft] = []
    stop = ""
    try:
        _shrink(problem, roomier)
    except OutOfTime:
        stop = _OUT_OF_TIME
    except KeyboardInterrupt:
        stop = _INTERRUPTED
    sample, remains = problem.best.sample, _remains(problem, is_finished=not stop)
    if scrambled:
        drafts = {draft.dropped: draft for draft in (problem.best, *roomier[:2][::-1])}
        result = scramble(problem, list(drafts.values()))
        sample, remains = result.sample, _scrambled_remains(result)
    notes = [*filter(None, [stop]), *_doubts(problem, sample, is_finished=not stop)]
    return Reduction(sample, scrambled, stop is _INTERRUPTED, _words(sample), remains, notes)


def _shrink(problem: Problem, roomier: list[Draft]) -> None:
    """`roomier` gets the drafts with whole pages and with whole blocks."""
    before = None
    while problem.best.dropped != before:
        before = problem.best.dropped
        for reduction_pass in track(PASSES, len(PASSES), "Reducing"):
            reduction_pass(problem)
            if reduction_pass in (drop_pages, drop_blocks):
                roomier.append(problem.best)


def _words(sample: Sample) -> list[str]:
    try:
        pdf = open_pdf(sample.pdf)
    except InputError:
        return []
    words = []
    for page in map(pdf.read_page, pdf.page_numbers()):
        words += [word.text for word in page.words] + [word for text, _ in page.turned for word in text.split()]
    return words


def _remains(problem: Problem, *, is_finished: bool) -> str:
    source, pages = problem.source, problem.pages
    extras = [part for part in source.extras(pages) if problem.has(part)]
    named = [part.key if isinstance(part, Entry) else str(part) for part in extras if isinstance(part, Entry | Trait)]
    if problem.has(Trait.IDLE_OPERATORS) and not is_finished:  # there may be hundreds, and none parsed
        return "these pages in full, and all metadata, outlines and attachments"
    sorts: Counter[str] = Counter(
        piece.sort
        for page in pages
        for piece in source.pieces(page)
        if problem.has(piece) and piece.sort is not Sort.TAG
    )
    sorts.update("annotation" for page in pages for annotation in source.annotations(page) if problem.has(annotation))
    unparsed = ["content that could not be parsed"] * any(source.steps(page) is None for page in pages)
    counts = [counted(count, sort) for sort, count in sorts.items()]
    return ", ".join(["the real text in the picture", "its fonts with all their letters", *counts, *unparsed, *named])


def _scrambled_remains(result: Scrambled) -> str:
    widths = "rough widths" if result.step == ROUGH else "nearly exact widths, which the fault needs"
    shapes = f", and {counted(result.shapes, 'drawing')}" if result.shapes else ""
    risk = "a short or well-known phrase" if result.step == ROUGH else "about four words in ten, by a dictionary,"
    return (
        f"the lengths of the words and their {widths}; capitals, punctuation, symbols and where digits stand; "
        f"the layout and type sizes{shapes}. From these, {risk} can be guessed"
    )


def _doubts(problem: Problem, sample: Sample, *, is_finished: bool) -> list[str]:
    """Why the case may not be as good as it looks."""
    doubts = []
    with suppress(KeyboardInterrupt):  # the result is in hand
        if is_finished and not problem.fault.is_in(sample.truth, problem.bench.extract(sample.pdf)):
            doubts.append("the extractor answered otherwise when it got this file again, so it may pass by chance")
    has_lost_lines = any(isinstance(part, Line) for part in problem.best.dropped)
    if is_finished and problem.has(Trait.IDLE_OPERATORS) and not has_lost_lines:
        doubts.append("rewriting a page's content hides the fault, so the pages that it needs are kept whole")
    if problem.best.expectation is NOTHING_EXPECTED:
        doubts.append("the file has no readable text, so empty output passes this case")
    elif not witnesses(sample.pdf, sample.page_count, sample.truth, ["default"]):
        doubts.append("the reference fails this case too, so check in the picture that the expectation is right")
    if WORDS_CHECK in problem.fault.unsound and not problem.fault.lost:
        doubts.append("the extractor also loses some of these words; the case passes only when both are mended")
    return doubts
