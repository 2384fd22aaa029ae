"""From a symptom and the place that was typed to what may have been expected there, the likeliest first."""

from collections.abc import Callable, Iterator

from gauntlet_contract.document import Join, Kind
from gauntlet_generators import truth
from gauntlet_reference.layout.sentences import breaks_word, ends_sentence
from pdfgauntlet.checks.folding import SOFT_HYPHEN, fold
from pdfgauntlet.reduce import Symptom, context
from pdfgauntlet.reduce.expectation import DOUBLES_CHECK, WORDS_CHECK, Expectation, Statement
from pdfgauntlet.reduce.search import Break, Excerpt, Match
from pdfgauntlet.reduce.survey import Line, Survey, lines_to_bands

BAR = "|"  # typed at a seam
LABEL_WORDS = 3  # a block of no more words, with no end of a sentence, may be a tick or a page number
NEXT_LINE = 2.5  # font sizes down, at most; a line further away comes after a float, or in another column

_DISPENSABLE = (Kind.FIGURE_TEXT, Kind.FURNITURE)
_LINK_CHECKS = {
    truth.Break.LINE: "no-split-paragraph",
    truth.Break.COLUMN: "no-missed-link",
    truth.Break.PAGE: "no-missed-page-link",
}


class Unfit(Exception):
    """The place cannot have the symptom, whatever an extractor makes of it."""


def expectations(symptom: Symptom, survey: Survey, match: Match) -> list[Expectation]:
    """Raises `Unfit` rather than give none."""
    return list(_READINGS[symptom](survey, match))


def words_present(survey: Survey, lines: list[Line], *, gives_text: bool) -> Expectation:
    """All that is expected of a file on which the extractor gave no answer. A tool for tables alone must find none."""
    statement = Statement(Kind.PARAGRAPH, tuple(_without_marker(survey, line) for line in lines))
    return Expectation(WORDS_CHECK if gives_text else "no-false-table", (statement,))


def _false_table(survey: Survey, match: Match) -> Iterator[Expectation]:
    kept = frozenset(context.prose(survey, match.lines))
    for excerpts in _wordings(survey, match, match.lines):
        yield Expectation("no-false-table", (Statement(Kind.PARAGRAPH, excerpts),), kept)


def _missed_table(survey: Survey, match: Match) -> Iterator[Expectation]:
    found = context.table(survey, match.lines)
    if found is None:
        raise Unfit("these words do not stand in rows and columns")
    rows, kept = found
    for excerpts in tuple(map(Excerpt, rows)), match.excerpts:
        yield Expectation("no-missed-table", (Statement(Kind.TABLE, excerpts),), frozenset(kept.union(match.lines)))


def _lost_text(survey: Survey, match: Match) -> Iterator[Expectation]:
    in_table = survey.region(match.lines[0]).block.cells and context.table(survey, match.lines)
    kept = in_table[1].union(match.lines) if in_table else context.prose(survey, match.lines)
    for check in WORDS_CHECK, "words-intact", DOUBLES_CHECK:
        yield Expectation(check, (Statement(Kind.PARAGRAPH, match.excerpts),), frozenset(kept))


def _missed_join(survey: Survey, match: Match) -> Iterator[Expectation]:
    seams = _marked(match) or [*match.breaks, *_open_ends(survey, match)]
    if not seams:
        raise Unfit(f'no paragraph runs on here; give words from both sides of the cut: "its end {BAR} the rest"')
    for seam in sorted(seams, key=lambda seam: survey.continuation(seam.before) is not seam.after):
        ends_at, kept = _break_between(seam), frozenset(context.seam(survey, seam.before, seam.after))
        for excerpts in _wordings(survey, match, [seam.before, seam.after]):
            yield Expectation(_LINK_CHECKS[ends_at], (Statement(Kind.PARAGRAPH, excerpts, ends_at=ends_at),), kept)


def _false_join(survey: Survey, match: Match) -> Iterator[Expectation]:
    seams = _marked(match) or _block_ends(survey, match)
    if not seams:
        raise Unfit(f'no block seems to end here; mark the end of its last line with a bar: "its end {BAR} the next"')
    for seam in seams:
        kinds = [_kind(survey, seam.before), _kind(survey, seam.after)]
        if all(kind in _DISPENSABLE for kind in kinds):
            kinds[len(seam.after.words) > len(seam.before.words)] = Kind.PARAGRAPH
        kept = frozenset(context.seam(survey, seam.before, seam.after))
        for excerpts in _wordings(survey, match, [seam.before, seam.after]):
            statements = (Statement(kind, (excerpt,)) for kind, excerpt in zip(kinds, excerpts, strict=True))
            yield Expectation("no-false-link", tuple(statements), kept)


def _wrong_hyphen(survey: Survey, match: Match) -> Iterator[Expectation]:
    seams = [seam for seam in match.breaks or _open_ends(survey, match) if _ends_in_dash(seam.before)]
    if not seams:
        raise Unfit("no word is broken at the end of a line here")
    for seam in seams:
        ends_at, kept = _break_between(seam), frozenset(context.seam(survey, seam.before, seam.after))
        if ends_at is truth.Break.LINE:
            kept = frozenset(context.prose(survey, [seam.before, seam.after]))
        for joins in _spellings(seam, survey.join(seam.before, seam.after)):
            for excerpts in _wordings(survey, match, [seam.before, seam.after]):
                yield Expectation("hyphen-join", (Statement(Kind.PARAGRAPH, excerpts, joins, ends_at),), kept)


def _spellings(seam: Break, reference: Join | None) -> list[tuple[Join, ...]]:
    """As typed, or else as the reference has it: the word may have been copied from the page, or the faulty output."""
    either: tuple[Join, ...] = (Join.DEHYPHENATE, Join.HYPHEN_KEEP)
    of_reference: list[tuple[Join, ...]] = [(reference,)] if reference else []
    if not breaks_word(seam.before.text):  # a dash, with or without a space after it
        return of_reference or [(Join.SPACE if seam.typed.endswith(" ") else Join.HYPHEN_KEEP,)]
    if not seam.typed:
        return [(Join.DEHYPHENATE,), *of_reference]
    if fold(seam.typed) == "-":
        return [either] * (reference is Join.DEHYPHENATE) + [(Join.HYPHEN_KEEP,), *of_reference]
    return of_reference or [either]


def _ends_in_dash(line: Line) -> bool:
    return fold(line.text).endswith(("-", SOFT_HYPHEN))


def _marked(match: Match) -> list[Break]:
    return [seam for seam in match.breaks if BAR in seam.typed]


def _open_ends(survey: Survey, match: Match) -> list[Break]:
    """Where the paragraph goes on after the typed lines, and where it comes from."""
    first, last = match.lines[0], match.lines[-1]
    pairs = [(last, survey.continuation(last) or _unlinked_rest(survey, last))]
    pairs += [(line, first) for line in survey.lines(first.page - 1, first.page) if survey.continuation(line) is first]
    return [Break(before, after, " ") for before, after in pairs if after and not survey.region(before).block.cells]


def _unlinked_rest(survey: Survey, line: Line) -> Line | None:
    """The next paragraph, if this one stops in mid-sentence: the reference may have missed the link too."""
    if ends_sentence(line.text) or survey.region(line).block.kind is not Kind.PARAGRAPH:
        return None
    lines = survey.lines(line.page, line.page + 1)
    later = lines[lines.index(line) + 1 :]
    return next((other for other in later if survey.region(other).block.kind is Kind.PARAGRAPH), None)


def _block_ends(survey: Survey, match: Match) -> list[Break]:
    """Where the reference ends a paragraph among the typed words or right beside them; or else where it might."""

    def is_apart(seam: Break) -> bool:
        in_table = bool(survey.region(seam.before).block.cells)
        return in_table or survey.continuation(seam.before) is not seam.after

    def may_be_apart(seam: Break) -> bool:
        return survey.region(seam.before) is not survey.region(seam.after) or ends_sentence(seam.before.text)

    first, last = match.lines[0], match.lines[-1]
    lines = survey.lines(first.page - 1, *range(first.page, last.page + 2))
    beside = [Break(last, after, " ") for after in lines[lines.index(last) + 1 :][:1]]
    beside += [Break(before, first, " ") for before in lines[: lines.index(first)][-1:]]
    inside = list(filter(is_apart, match.breaks)) or list(filter(may_be_apart, match.breaks))
    return inside or list(filter(is_apart, beside))


def _break_between(seam: Break) -> truth.Break:
    if seam.before.page != seam.after.page:
        return truth.Break.PAGE
    is_next = 0 < seam.after.baseline - seam.before.baseline < NEXT_LINE * seam.before.size
    return truth.Break.LINE if is_next else truth.Break.COLUMN


def _kind(survey: Survey, line: Line) -> Kind:
    """A label, a header or a footer need not be in the output at all, once it is apart from the text."""
    region = survey.region(line)
    if region.block.kind in _DISPENSABLE:
        return region.block.kind
    if len(region.lines) > 1 or region.block.kind is not Kind.PARAGRAPH or ends_sentence(line.text):
        return Kind.PARAGRAPH
    bands = lines_to_bands(survey.lines(line.page))
    if line in (*bands[0], *bands[-1]):
        return Kind.FURNITURE
    return Kind.FIGURE_TEXT if len(line.words) <= LABEL_WORDS else Kind.PARAGRAPH


def _wordings(survey: Survey, match: Match, lines: list[Line]) -> list[tuple[Excerpt, ...]]:
    """Whole lines, which are harder to mistake; and only what was typed, in case the extractor garbles the rest."""
    whole = tuple(_without_marker(survey, line) for line in lines)
    typed = {excerpt.line: excerpt for excerpt in match.excerpts}
    return [whole, tuple(typed.get(excerpt.line, excerpt) for excerpt in whole)]


def _without_marker(survey: Survey, line: Line) -> Excerpt:
    """A bullet may be dropped or replaced."""
    has_marker = len(line.words) > 1 and line.words[0].text == survey.region(line).block.marker
    return Excerpt(line, int(has_marker))


_READINGS: dict[Symptom, Callable[[Survey, Match], Iterator[Expectation]]] = {
    Symptom.FALSE_TABLE: _false_table,
    Symptom.MISSED_TABLE: _missed_table,
    Symptom.FALSE_JOIN: _false_join,
    Symptom.MISSED_JOIN: _missed_join,
    Symptom.WRONG_HYPHEN: _wrong_hyphen,
    Symptom.LOST_TEXT: _lost_text,
}
