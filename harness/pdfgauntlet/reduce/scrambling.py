"""Looking for a scrambled file that still shows the fault, the one that gives least away first."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from msgspec import Struct

from gauntlet_contract.errors import InputError
from gauntlet_generators.encoding import Spans
from gauntlet_generators.painting import paint
from gauntlet_generators.sheet import Rectangle, Sheet, Stroke
from gauntlet_reference.layout.sentences import breaks_word, ends_sentence, starts_lower
from gauntlet_reference.reading.pdf import open_pdf
from pdfgauntlet.reduce import Symptom
from pdfgauntlet.reduce.problem import Draft, Problem, Sample
from pdfgauntlet.reduce.resetting import lines_to_runs, redrawn_shapes, reset_lines
from pdfgauntlet.reduce.survey import Line

ROUGH, CLOSE = (
    0.25,
    0.05,
)  # font sizes to which places are rounded; a dictionary guesses twice the words from the second
DRAWS = 3  # of each variant: which letters come up decides some faults
SHORTEST_SECRET = 3  # characters; all words of one or two would leave too few to draw from

_OPERATORS = (  # whether a show operator holds a whole line, or what it held in the original; and how it is written
    (False, Spans.LINE),
    (False, Spans.TJ),
    (True, Spans.LINE),
    (True, Spans.GLYPH),
)


class Scrambled(Struct, frozen=True):
    sample: Sample
    step: float
    shapes: int


class _Variant(Struct, frozen=True):
    pdf: bytes
    lines: dict[Line, Line]  # from each of the original's to its stand-in
    shapes: int


def check_judgeable(problem: Problem) -> None:
    """Raise `InputError` if a reader would need the real words in order to agree that it is a fault."""
    symptom, lines = problem.fault.symptom, problem.best.expectation.lines
    reason = ""
    if not all(line.is_upright for line in lines) and problem.is_placed:
        reason = "text that runs across the rest of its page cannot be set anew"
    elif symptom is Symptom.WRONG_HYPHEN and lines[0].text[-2:-1].isalpha() and lines[1].text[0].isalpha():
        reason = "only the real word tells a reader whether this hyphen belongs to it"
    elif symptom is Symptom.MISSED_JOIN and ends_sentence(lines[0].text) and not starts_lower(lines[1].text):
        reason = "a sentence ends at the cut, so only the real words tell a reader that the paragraph goes on"
    elif symptom is Symptom.FALSE_JOIN and _seem_to_run_on(*lines) and "default" not in problem.witnesses:
        reason = "the lines look like one sentence, so only the real words tell a reader that they are not"
    if reason:
        raise _refusal(problem, reason)


def scramble(problem: Problem, drafts: Sequence[Draft]) -> Scrambled:
    """`drafts` start with the smallest, in which a fault may hang by a thread. Raises `InputError` if none will do."""
    random = Random()  # seeded by the system, and recorded nowhere
    tried = 0
    for step, draft in product((ROUGH, CLOSE), drafts):
        for variant in _variants(problem, draft, step, random):
            if problem.is_late and tried >= len(_OPERATORS):
                raise _refusal(problem, f"the fault was in none of {tried} scrambled files, and --seconds ran out")
            tried += 1
            if all(line in variant.lines for line in draft.expectation.lines):
                truth = draft.expectation.restated(variant.lines).to_truth(problem.source.pages(draft.dropped))
                if sample := problem.sample(variant.pdf, draft.sample.page_count, truth):
                    return Scrambled(sample, step, variant.shapes)
    raise _refusal(
        problem, f"the fault does not survive it ({tried} tries): it needs the real words, fonts or operators"
    )


def _variants(problem: Problem, draft: Draft, step: float, random: Random) -> Iterator[_Variant]:
    survey, pages = problem.survey, problem.source.pages(draft.dropped)
    kept = {
        page: [line for line in survey.lines(page) if line not in draft.dropped and line.is_upright] for page in pages
    }
    words = {word.text.casefold() for page in pages for line in survey.lines(page) for word in line.words}
    taken = {word for word in words if len(word) >= SHORTEST_SECRET and any(map(str.isalnum, word))}
    frame = problem.source.frame((draft.expectation.pages or pages)[0])
    few, all_shapes = (_shapes(problem, draft, kept, every=every) for every in (False, True))
    choices = [few] if few == all_shapes else [few, all_shapes]
    for shapes, _, (whole_lines, spans) in product(choices, range(DRAWS), _OPERATORS):
        lines: dict[Line, Line] = {}
        sheets = []
        for page in pages:
            content, reset = survey.content(page), reset_lines(kept[page], step, taken, random)
            runs = lines_to_runs(reset, content.spans, whole_lines=whole_lines)
            sheets.append(Sheet(round(content.width), round(content.height), runs, shapes[page]))
            lines |= reset
        yield _Variant(paint(sheets, frame.but(spans=spans)), lines, sum(map(len, shapes.values())))


def _shapes(
    problem: Problem, draft: Draft, lines: dict[int, list[Line]], *, every: bool
) -> dict[int, list[Stroke | Rectangle]]:
    pdf, shapes = open_pdf(draft.sample.pdf), {}
    for number, page in enumerate(lines, 1):
        content = pdf.read_page(number)
        drawings = content.drawings if content.turn == problem.survey.content(page).turn else []
        shapes[page] = list(redrawn_shapes(drawings, lines[page], every=every))
    return shapes


def _seem_to_run_on(before: Line, after: Line) -> bool:
    is_open = breaks_word(before.text) or not ends_sentence(before.text)
    is_alike = (before.size, before.words[-1].font) == (after.size, after.words[0].font)
    return is_open and is_alike and starts_lower(after.text)


def _refusal(problem: Problem, reason: str) -> InputError:
    return InputError(
        f"{problem.source.path}: cannot scramble: {reason}. Nothing was written; "
        "without --scramble, the case keeps a few lines of the real text"
    )
