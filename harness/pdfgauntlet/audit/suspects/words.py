"""Words of the text layer that the output lacks, has too often, or has in pieces."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from gauntlet_reference.flow.lexicon import is_word
from pdfgauntlet.audit.language import is_prose
from pdfgauntlet.audit.model import Fault, Suspect
from pdfgauntlet.audit.sections import unclaimed
from pdfgauntlet.audit.suspects.evidence import NAMING_WORDS, Evidence, and_more, naming
from pdfgauntlet.checks.comparison import opening, quote
from pdfgauntlet.checks.expected import Expected, Token
from pdfgauntlet.reports.summary import counted

LEAST_WORDS = 3  # fewer are lost or doubled by chance in the alignment, unless the gap in a sentence shows
LEAST_LETTERS = 3  # shorter words are symbols and units as often as words
PIECES_TRIED = 5  # of a long loss, looked for in the rest of the output
LEAST_COPY = 20  # characters

_PUNCTUATION = ".,;:!?()[]\"'%$ "


def lost_words(evidence: Evidence) -> Iterator[Suspect]:
    """One suspect for each page."""
    pages: defaultdict[int, list[list[Token]]] = defaultdict(list)
    for passage in evidence.comparison.expected:
        for (is_found, page), group in groupby(passage.required, lambda token: (token.found, token.page)):
            if not is_found and _is_lost(evidence, passage, run := list(group)):
                pages[page].append(run)
    for runs in pages.values():
        longest, tokens = max(runs, key=len), [token for run in runs for token in run]
        is_enough = len(longest) >= NAMING_WORDS or longest[0].cell is not None
        yield Suspect(
            kind=Fault.LOST_WORDS,
            why=f"the output lacks {counted(len(tokens), 'word')} of this page, such as {opening(longest)}",
            text=naming(longest) if is_enough else evidence.with_neighbours(longest[0]),
            places=evidence.layer.places(tokens),
            size=len(tokens),
        )


def _is_lost(evidence: Evidence, passage: Expected, run: list[Token]) -> bool:
    printed = evidence.layer.printed(run[0])
    if printed and evidence.layer.is_in_margin(printed.fragment):
        return False
    text = " ".join(token.text for token in run)
    if not is_prose(text) and sum(_is_known(evidence, token) for token in run) < LEAST_WORDS:
        return _leaves_a_gap(evidence, passage, run)
    pieces = [" ".join(token.text for token in run[at : at + NAMING_WORDS]) for at in range(0, len(run), NAMING_WORDS)]
    tried = pieces[:: len(pieces) // PIECES_TRIED + 1]
    is_elsewhere = 2 * sum(map(bool, map(evidence.whole.count, tried))) > len(tried)
    return not is_elsewhere and evidence.layer.count(text) <= 1  # a repeated heading may be dropped on purpose


def _is_known(evidence: Evidence, token: Token) -> bool:
    """A listed word or a number: not a formula, nor a font that the reference could not decode."""
    core = token.text.strip(_PUNCTUATION).lower()
    is_number = core.replace(",", "").replace(".", "").isdigit()
    return is_number or (len(core) >= LEAST_LETTERS and is_word(core, evidence.layer.spelling.language))


def _leaves_a_gap(evidence: Evidence, passage: Expected, run: list[Token]) -> bool:
    """The words on both sides of it meet in the output, and nothing that is left over there spells it."""
    comparison, tokens = evidence.comparison, passage.required
    start = tokens.index(run[0])
    end = start + len(run)
    has_word = any(token.text.isalpha() and len(token.text) > 1 for token in run)
    if not (start and end < len(tokens) and has_word and evidence.prose(run[0])):
        return False
    before, after = tokens[start - 1], tokens[end]
    return before.end == after.at and comparison.output.same_unit(before.at, after.at)


def doubled_words(evidence: Evidence) -> Iterator[Suspect]:
    """Text that no printed word accounts for, although the page shows it. One suspect for each page."""
    comparison = evidence.comparison
    pages: dict[int, Suspect] = {}
    for start, end in unclaimed(comparison):
        spare = comparison.output.text(start, end).split()
        shown = " ".join(spare[:NAMING_WORDS])
        if original := _repeated_word(evidence, start, end):
            text, places = evidence.with_neighbours(original), evidence.layer.places([original])
        elif _may_be_copy(evidence, start, end) and evidence.layer.count(shown) == 1 < evidence.whole.count(shown):
            text, places = shown, evidence.layer.locate(shown)
        else:
            continue
        if places:
            why = f"the output repeats {quote(shown)}, and the page does not"
            got = comparison.around(start, min(end, start + len(shown)))
            suspect = Suspect(kind=Fault.DOUBLED_WORDS, why=why, got=got, text=text, places=places, size=0)
            pages.setdefault(suspect.page, suspect).size += len(spare)
    yield from pages.values()


def _repeated_word(evidence: Evidence, start: int, end: int) -> Token | None:
    """The word of prose that stands right beside its copy."""
    output, tokens = evidence.comparison.output, evidence.comparison.in_output_order
    after = bisect_left(tokens, end, key=lambda token: token.at)
    for token in tokens[max(after - 1, 0) : after + 1]:
        is_copy = token.text == output.solid[start:end] and (token.end == start or token.at == end)
        if is_copy and output.same_unit(token.at, start) and _is_known(evidence, token) and evidence.prose(token):
            return None if evidence.layer.count(2 * token.text) else token
    return None


def _may_be_copy(evidence: Evidence, start: int, end: int) -> bool:
    """Within one row of a table, it may be a spanning cell's text in each of its slots."""
    output = evidence.comparison.output
    first, last = output.piece(start).cell, output.piece(end - 1).cell
    is_in_one_row = first is not None and last is not None and first.row == last.row
    return end - start >= LEAST_COPY and len(output.text(start, end).split()) >= LEAST_WORDS and not is_in_one_row


def split_words(evidence: Evidence) -> Iterator[Suspect]:
    """A listed word of running text with a space inside it. One suspect for each page."""
    comparison = evidence.comparison
    pages: defaultdict[int, list[Token]] = defaultdict(list)
    for token in comparison.in_output_order:
        if _is_split(evidence, token):
            pages[token.page].append(token)
    for tokens in pages.values():
        first = tokens[0]
        got = comparison.output.text(first.at, first.end)
        yield Suspect(
            kind=Fault.SPLIT_WORD,
            why=f"{quote(got)} for {quote(first.text)}{and_more(tokens, 'on this page')}",
            got=comparison.around(first.at, first.end),
            text=evidence.with_neighbours(first),
            places=evidence.layer.places(tokens),
            size=len(tokens),
        )


def _is_split(evidence: Evidence, token: Token) -> bool:
    """If each piece is a word too, the space may be right and the reference wrong."""
    output, language = evidence.comparison.output, evidence.layer.spelling.language
    pieces = output.text(token.at, token.end).lower().strip(_PUNCTUATION).split()
    if len(pieces) < 2 or not output.same_unit(token.at, token.end - 1) or not evidence.prose(token):
        return False
    is_two_words = all(len(piece) > 1 and is_word(piece, language) for piece in pieces)
    has_note_mark = token.text[:1].islower() and not token.text.islower()
    return "".join(pieces).isalpha() and not has_note_mark and _is_known(evidence, token) and not is_two_words
