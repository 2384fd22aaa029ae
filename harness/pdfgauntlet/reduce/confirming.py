"""From a report to a problem: find the place, see the fault there, and see it again in a rewritten file."""

import time
from collections.abc import Iterable, Iterator, Sequence, Set

from msgspec import Struct

from gauntlet_contract.errors import InputError
from pdfgauntlet.checks import CHECKS, judge
from pdfgauntlet.checks.comparison import Comparison, quote
from pdfgauntlet.checks.model import Capability, Status
from pdfgauntlet.extractors import Extraction
from pdfgauntlet.reduce import Symptom
from pdfgauntlet.reduce.expectation import DOUBLES_CHECK, WORDS_CHECK, Expectation
from pdfgauntlet.reduce.fault import Fault, fault_in, witnesses
from pdfgauntlet.reduce.problem import PATIENCE, Bench, Draft, Problem, Sample, any_words
from pdfgauntlet.reduce.search import Match, block_text, closest_words, find, letters_and_digits, likely_pages
from pdfgauntlet.reduce.source import Dropped, Page, Source
from pdfgauntlet.reduce.symptoms import Unfit, expectations, words_present
from pdfgauntlet.reports.summary import counted

LONG_FILE = 30  # pages; of a longer one, the likely pages are read first, and the extractor first gets only those
MOST_PLACES = 20  # that read as typed; among more, none is looked at
PLACES_NAMED = 3


class Place(Struct, frozen=True):
    match: Match
    expectations: list[Expectation]  # the likeliest first

    @property
    def pages(self) -> frozenset[int]:
        return frozenset(page for expectation in self.expectations for page in expectation.pages)


class Sighting(Struct, frozen=True):
    place: Place
    fault: Fault
    draft: Draft


def confirm(source: Source, bench: Bench, symptom: Symptom, text: str | None, pages: list[int] | None) -> Problem:
    """Raises `InputError`, with what the extractor gave, if the symptom is not there."""
    if pages and pages[-1] > source.page_count:
        raise InputError(f"{source.path}: no page {pages[-1]}; its pages are 1 to {source.page_count}")
    searched = pages or source.pages(frozenset())
    if not symptom.has_place:
        return _confirm_no_answer(source, bench, symptom, _matches(source, text, searched)[0] if text else None, pages)
    matches = _matches(source, text or "", searched)
    places = _places(source, symptom, matches)
    sightings = _twins_apart(source, bench, symptom, places) or _in_the_file(source, bench, symptom, places, pages)
    chosen = _choose(source, [place.match for place in places], sightings)
    problem = Problem(source, bench, chosen.fault, chosen.draft, is_placed=True)
    if len(matches) > 1:
        problem.remarks.append(f"--text is ambiguous; of {len(matches)} places, this is {_where(chosen.place.match)}")
    return _rewritten(problem)


def _in_the_file(
    source: Source, bench: Bench, symptom: Symptom, places: list[Place], pages: list[int] | None
) -> list[Sighting]:
    """In the pages that were asked for, or else in the original as it is. Raises `InputError` rather than give none."""
    own_pages = {page for place in places for page in place.pages}
    part = pages or _around(own_pages, 1 if source.page_count > LONG_FILE else LONG_FILE)
    for dropped in dict.fromkeys([_other_pages(source, {*part, *own_pages}), frozenset()]):
        pdf = source.write(dropped) if dropped else source.original
        extraction = bench.extract(pdf)
        if sightings := _sightings(source, symptom, places, dropped, pdf, extraction):
            return sightings
    if symptom is Symptom.LOST_TEXT and (sightings := _in_isolation(source, bench, places[0], extraction)):
        return sightings
    others = f" (--text is at {len(places)} places, and none shows it)" * (len(places) > 1)
    raise InputError(f"{source.path}: {_absence(source, bench, symptom, places[0], extraction)}{others}")


def _twins_apart(source: Source, bench: Bench, symptom: Symptom, places: list[Place]) -> list[Sighting]:
    """Output has no positions, so equal lines on different pages can be told apart only by giving each page alone."""
    texts = {tuple(line.text for line in place.match.lines) for place in places}
    if len(texts) == len(places):
        return []
    sightings = []
    for pages in dict.fromkeys(place.pages for place in places):
        pdf = source.write(dropped := _other_pages(source, pages))
        there = [place for place in places if place.pages == pages]
        sightings += _sightings(source, symptom, there, dropped, pdf, bench.extract(pdf)) if dropped else []
    return sightings


def _confirm_no_answer(
    source: Source, bench: Bench, symptom: Symptom, match: Match | None, pages: list[int] | None
) -> Problem:
    own_pages = [line.page for line in match.lines] if match else []
    for dropped in dict.fromkeys([_other_pages(source, {*pages, *own_pages}) if pages else frozenset(), frozenset()]):
        pdf, kept = source.write(dropped) if dropped else source.original, source.pages(dropped)
        started = time.monotonic()
        extraction = bench.extract(pdf)
        taken = time.monotonic() - started
        expectation = any_words(source, dropped, bench)
        if match:
            gives_text = Capability.TEXT in extraction.capabilities
            expectation = words_present(source.survey, match.lines, gives_text=gives_text)
        truth = expectation.to_truth(kept)
        if fault := fault_in(symptom, truth, extraction):
            first = Draft(dropped, expectation, Sample(pdf, len(kept), truth, extraction))
            return _rewritten(Problem(source, bench, fault, first, is_placed=match is not None))
    if extraction.document is None:
        raise InputError(f"{source.path}: {_no_answer(bench, extraction)}")
    words = sum(len(block_text(block).split()) for block in extraction.document.blocks())
    hint = f"; a time-out counts from {PATIENCE:g} times --timeout" if symptom is Symptom.TIMEOUT else ""
    raise InputError(
        f"{source.path}: no {symptom}: {_name(bench)} gave {counted(words, 'word')} in {taken:.1f} s{hint}"
    )


def _rewritten(problem: Problem) -> Problem:
    """Make sure that the best draft is one that we wrote. The place's own pages are the quickest to try."""
    first, source = problem.best, problem.source
    if first.dropped:
        return problem
    others = _other_pages(source, {line.page for line in problem.context}) if problem.is_placed else frozenset()
    if not (others and problem.drop(others)):
        pdf = source.write(frozenset())
        extraction = problem.bench.extract(pdf)
        if not problem.fault.is_in(first.sample.truth, extraction):
            raise InputError(
                f"{source.path}: the fault is there, but re-saving the file with nothing removed hides it. "
                "Its cause is in the file's syntax, such as a damaged cross-reference table, and cannot be reduced"
            )
        problem.best = Draft(
            first.dropped, first.expectation, Sample(pdf, source.page_count, first.sample.truth, extraction)
        )
    return problem


def _matches(source: Source, text: str, pages: Sequence[int]) -> list[Match]:
    if not letters_and_digits(text):
        raise InputError(f"--text {quote(text)} has no letter or digit; add words from beside the place")
    likely = likely_pages(source.survey.data, text, pages) if len(pages) > LONG_FILE else []
    if matches := find(source.survey, text, likely) or find(source.survey, text, pages):
        return matches
    where = "in the file" if len(pages) == source.page_count else "on those pages"
    if close := closest_words(source.survey, text, pages):
        hint = f"; the closest is {quote(close[0])} on page {close[1]}"
    elif not any(source.survey.blocks(page) for page in pages):
        hint = ", where there is no text layer"
    else:
        hint = "; `pdfgauntlet extract` shows the words that can be read"
    raise InputError(f"{source.path}: {quote(text)} is not {where}{hint}")


def _places(source: Source, symptom: Symptom, matches: list[Match]) -> list[Place]:
    if len(matches) > MOST_PLACES:
        raise _ambiguous(source, matches)
    places, objection = [], ""
    for match in matches:
        try:
            places.append(Place(match, expectations(symptom, source.survey, match)))
        except Unfit as error:
            objection = objection or f"no {symptom} at {_where(match)}: {error}"
    if not places:
        raise InputError(f"{source.path}: {objection}")
    return places


def _sightings(
    source: Source, symptom: Symptom, places: list[Place], dropped: Dropped, pdf: bytes, extraction: Extraction
) -> list[Sighting]:
    """For each place that shows the symptom, its likeliest expectation of which no word is lost as well.

    Words count as doubled only if the reference has them once, since a document may well repeat itself.
    """
    pages = source.pages(dropped)

    def at(place: Place) -> Iterator[Sighting]:
        for expectation in place.expectations:
            truth = expectation.to_truth(pages)
            fault = fault_in(symptom, truth, extraction)
            if fault and (expectation.check != DOUBLES_CHECK or witnesses(pdf, len(pages), truth, ["default"])):
                yield Sighting(place, fault, Draft(dropped, expectation, Sample(pdf, len(pages), truth, extraction)))

    def loses_words(sighting: Sighting) -> bool:
        return symptom is not Symptom.LOST_TEXT and WORDS_CHECK in sighting.fault.unsound

    return [min(seen, key=loses_words) for place in places if (seen := list(at(place)))]


def _in_isolation(source: Source, bench: Bench, place: Place, extraction: Extraction) -> list[Sighting]:
    """Each word of a lost phrase may stand elsewhere in a long text, which hides the loss until that text is gone."""
    survey, expectation = source.survey, place.expectations[0]
    phrase = letters_and_digits("".join(excerpt.text for excerpt in place.match.excerpts))
    if extraction.document is None:
        return []
    survey.read(source.pages(frozenset()))
    printed = (block for page in source.pages(frozenset()) for block in survey.blocks(page))
    texts = (letters_and_digits("".join(map(block_text, blocks))) for blocks in (printed, extraction.document.blocks()))
    on_pages, in_output = (text.count(phrase) for text in texts)
    if in_output >= max(on_pages, 1):
        return []
    pages = _other_pages(source, set(expectation.pages))
    words = {letters_and_digits(word.text) for excerpt in place.match.excerpts for word in excerpt.words}
    others = [line for line in survey.lines(*expectation.pages) if line not in expectation.context]
    echoes = [line for line in others if any(letters_and_digits(word.text) in words for word in line.words)]
    for dropped in pages, pages.union(echoes), pages.union(others):
        pdf = source.write(dropped)
        if sightings := _sightings(source, Symptom.LOST_TEXT, [place], dropped, pdf, bench.extract(pdf)):
            return sightings
    return []


def _choose(source: Source, matches: list[Match], sightings: list[Sighting]) -> Sighting:
    """Of several places, the only one where the extractor is wrong and the reference right; or the first of twins."""
    if len({_where(match) for match in matches}) == 1:
        return sightings[0]
    samples = [sighting.draft.sample for sighting in sightings]
    backed = [
        sighting
        for sighting, sample in zip(sightings, samples, strict=True)
        if witnesses(sample.pdf, sample.page_count, sample.truth, ["default"])
    ]
    if len({_where(sighting.place.match) for sighting in backed}) != 1:
        raise _ambiguous(source, matches)
    return backed[0]


def _ambiguous(source: Source, matches: list[Match]) -> InputError:
    named = "; ".join(map(_where, matches[:PLACES_NAMED])) + "; ..." * (len(matches) > PLACES_NAMED)
    return InputError(f"{source.path}: --text is ambiguous, give more words or --pages; {len(matches)} places: {named}")


def _absence(source: Source, bench: Bench, symptom: Symptom, place: Place, extraction: Extraction) -> str:
    """What the extractor gave at the place instead."""
    if extraction.document is None:
        return _no_answer(bench, extraction)
    truth = place.expectations[0].to_truth(source.pages(frozenset()))
    needs = CHECKS[truth.only[0]].needs
    if needs not in extraction.capabilities:
        return f"{_name(bench)} does not declare the capability `{needs}`, so it cannot have a {symptom}"
    comparison = Comparison(truth, extraction.document, extraction.capabilities)
    given = []
    for passage in comparison.expected:
        if found := [token for token in passage.tokens if token.found]:
            first, last = found[0], found[-1]
            is_together = 0 < last.end - first.at < 2 * sum(len(token.text) for token in found)
            piece = comparison.piece[first]
            holder = "a table" if piece.cell else f"a {piece.head.kind}".replace("-", " ")
            text = comparison.output.excerpt(first.at, last.end) if is_together else ""
            given.append(f"{holder}: {quote(text, 200) if text else comparison.around(first.at, first.end)}")
    outcomes = judge(truth, extraction.document, extraction.capabilities)
    is_hidden = any(outcome.status is Status.BLOCKED for outcome in outcomes)
    hint = "; another fault there hides this one, so try that symptom" if is_hidden else ""
    if symptom is Symptom.WRONG_HYPHEN and not is_hidden:
        hint = "; if that is wrong, type the word as it should be spelled"
    page = place.match.lines[0].page
    return f"no {symptom} on page {page}: {_name(bench)} gave {', and '.join(given) or 'none of these words'}{hint}"


def _no_answer(bench: Bench, extraction: Extraction) -> str:
    symptom = Symptom.TIMEOUT if extraction.status is Status.TIMEOUT else Symptom.CRASH
    return f"{_name(bench)} gave no answer, which is --symptom {symptom}: {extraction.detail}"


def _name(bench: Bench) -> str:
    return bench.session.extractor.name


def _where(match: Match) -> str:
    return f"page {match.lines[0].page}, {quote(' / '.join(line.text for line in match.lines), 100)}"


def _around(pages: Iterable[int], reach: int) -> list[int]:
    return sorted({page + step for page in pages for step in range(-reach, reach + 1)})


def _other_pages(source: Source, pages: Set[int]) -> Dropped:
    return frozenset(Page(page) for page in range(1, source.page_count + 1) if page not in pages)
