"""Words to phrases: the stretches of a band that no column gap interrupts. Lengths are in font sizes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct

from gauntlet_contract.document import Box
from gauntlet_reference.layout.bands import Band
from gauntlet_reference.reading.content import Word

WIDEST_SPACE = 0.38  # no proportional face has a wider natural space
MONOSPACE_EXTRA = 0.3  # what a typewriter face's space adds to that
COLUMN_GAP = 0.7  # words further apart may be in different cells
SAME_GAP = 0.03  # a justified line stretches all its spaces alike
LOOSE_SPACE = 1.5  # two gaps wider than this are more often equal by chance than by justification
SENTENCE_GAP = 3.0  # TeX stretches the space after a full stop this many times as much
WIDE_LETTER = 0.6  # a word that runs into its leader is taken to be no wider than this a letter
MARKER_REACH = 3.5  # a list item's text starts this near its marker

_NUMBER = re.compile(r"[-–−+±<>≤≥~(\[$€£¥ ]*[.,]?\d[-–−+±\d.,:/'’ %‰()\[\]$€£¥*†‡]*[a-zA-Z]?")
_YEAR = re.compile(r"(19|20)\d\d([-–/](\d\d){0,2})?")
_MARKER = re.compile(r"[•◦▪▫■□●○‣⁃∙·❖➢➤►▶✓\ue000-\uf8ff]|\(?(\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)]|\[\d{1,3}\]")
_CAPTION = re.compile(
    r"(tab(le|leau|elle|ella|la|ela)?|fig(ure|ura)?|abb(ildung)?|chart|exhibit|таблица|табл|рис(унок)?)"
    r"\.? ?([A-Z]{0,2}[-.]?\d|[IVX]+\b)|(sources?|notes?) ?:",
    re.IGNORECASE,
)
_SECTION = re.compile(r"\d\d?(\.\d\d?)*")
_DOTS = ".…"
_CURRENCIES = frozenset("$€£¥₹")


class Phrase(Struct, gc=False, eq=False):
    words: list[Word]
    text: str
    x0: float
    x1: float
    baseline: float
    size: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def middle(self) -> float:
        """Half way up a small letter."""
        return self.baseline - 0.3 * self.size

    @property
    def bold(self) -> bool:
        return self.words[0].font.bold


PhraseBand = list[Phrase]


def phrase_of(words: list[Word]) -> Phrase:
    """Its text and its width stop short of a dot leader."""
    first, last = words[0], words[-1]
    text, x1 = " ".join([word.text for word in words]), last.x1
    if text[-1] in _DOTS and (label := text.rstrip(f"{_DOTS} ")) and _is_leader(text[len(label) :]):
        text, last = label, words[label.count(" ")]
        x1 = min(last.x1, last.x0 + WIDE_LETTER * last.size * len(last.text.rstrip(_DOTS)))
    main = first if first.size >= last.size else last  # not a raised note mark
    return Phrase(words, text, first.x0, x1, main.baseline, main.size)


def _is_leader(dots: str) -> bool:
    """More than an ellipsis."""
    return dots.count(".") + 3 * dots.count("…") > 3


def band_to_phrases(band: Band) -> PhraseBand:
    """Cut at the gaps that may part two cells, and at the end of a dot leader."""
    wide = [at for at, (a, b) in enumerate(pairwise(band), 1) if b.x0 - a.x1 > WIDEST_SPACE * a.size]
    cuts = {at for at in wide if _parts_cells(band, at)}
    for start, end in _leaders(band):
        cuts = cuts.difference(range(start, end)) | {end}
    return [phrase_of(band[start:end]) for start, end in pairwise(sorted({0, *cuts, len(band)}))]


def _leaders(band: Band) -> Iterator[tuple[int, int]]:
    """The start and end of each. A row of dots with a column's gap between them stands for missing values."""
    start = end = 0
    dots = ""
    for at, word in enumerate(band):
        if word.text[-1] in _DOTS:
            bare = word.text.rstrip(_DOTS)
            if bare or at > end or not dots or word_gap(band[at - 1], word) > COLUMN_GAP:
                if _is_leader(dots):
                    yield start, end
                start, dots = at + bool(bare), ""
            dots += word.text[len(bare) :]
            end = at + 1
    if _is_leader(dots):
        yield start, end


def _parts_cells(band: Band, at: int) -> bool:
    """Whether the wide gap before `band[at]` may lie between two cells."""
    before, after = band[at - 1], band[at]
    gap = word_gap(before, after)
    if gap <= WIDEST_SPACE or _is_sign_of_amount(band, at):
        return False
    if gap < COLUMN_GAP:
        return before.text[-1] not in ",.;:" and is_number(before.text) and is_number(after.text)
    if gap < MARKER_REACH and before.font.bold and after.font.bold and _SECTION.fullmatch(before.text):
        return (at > 1 and word_gap(band[at - 2], before) < MARKER_REACH) or not after.text[0].isupper()
    if gap < MARKER_REACH and _MARKER.fullmatch(before.text) and not _MARKER.fullmatch(after.text):
        return is_number(after.text) or (at > 1 and word_gap(band[at - 2], before) < COLUMN_GAP)
    return not _is_stretched_space(band, at)


def word_gap(before: Word, after: Word) -> float:
    """The gap in font sizes, as it would be in a proportional face."""
    gap = (after.x0 - before.x1) / max(before.size, after.size)
    return gap - MONOSPACE_EXTRA if before.font.monospaced and after.font.monospaced else gap


def _is_sign_of_amount(band: Band, at: int) -> bool:
    """A currency or per cent sign belongs to its figure, however far off it is set."""
    before, after = band[at - 1].text, band[at].text
    if band[-1].text in _CURRENCIES or after == "%":
        return (after in _CURRENCIES or after == "%") and is_number(before) and word_gap(band[at - 1], band[at]) < 1
    return before in _CURRENCIES and (is_number(after) or after in "-–—")


def _is_stretched_space(band: Band, at: int) -> bool:
    """Justified text has equal gaps in a row, with small letters after some; it may widen one after punctuation."""
    gap = band[at].x0 - band[at - 1].x1
    if at > 1 and band[at - 1].text[-1] in ".,;:?!" and starts_small(band[at - 1].text):
        space = word_gap(band[at - 2], band[at - 1])
        if space > WIDEST_SPACE and word_gap(band[at - 1], band[at]) < SENTENCE_GAP * space:
            return True
    near = [word.text for word in band[max(at - 2, 0) : at + 1]]
    if any(a[-1].isdigit() and is_number(a) and is_number(b) for a, b in pairwise(near)):
        return False  # prose does not set one figure after another
    slack = SAME_GAP * band[at].size
    alike = [band[at].text]
    for side in (range(at - 1, max(at - 4, 0), -1), range(at + 1, min(at + 4, len(band)))):
        alike += [band[i].text for i in takewhile(lambda i: abs(band[i].x0 - band[i - 1].x1 - gap) < slack, side)]
    return len(alike) > 1 + (gap > LOOSE_SPACE * band[at].size) and 4 * sum(map(starts_small, alike)) >= len(alike)


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_year(text: str) -> bool:
    """A year or a span of years, which may well be a heading."""
    return _YEAR.fullmatch(text) is not None


def is_value(text: str) -> bool:
    """A figure in its own right: one in brackets may only qualify its neighbour."""
    return is_number(text) and text[0] not in "(["


def is_caption(text: str) -> bool:
    return _CAPTION.match(text) is not None


def is_marker(text: str) -> bool:
    return _MARKER.fullmatch(text) is not None


def starts_small(text: str) -> bool:
    """It starts with a small letter that is no list marker, as the middle of a sentence does."""
    return text.lstrip('(“‘"«')[:1].islower() and text[1:3] not in (") ", ". ")


def is_full(line: Phrase, following: Phrase, measure: float) -> bool:
    """The first word of the following line would not have fitted on this one."""
    first = following.words[0]
    return line.width + first.x1 - first.x0 + WIDEST_SPACE * line.size > measure


def pitch(above: PhraseBand, below: PhraseBand) -> float:
    return below[0].baseline - above[0].baseline


def words_of(bands: Iterable[PhraseBand]) -> list[Word]:
    return [word for band in bands for phrase in band for word in phrase.words]


def box_of(phrases: Sequence[Phrase]) -> Box:
    return (
        min(phrase.x0 for phrase in phrases),
        min(phrase.baseline - 0.8 * phrase.size for phrase in phrases),
        max(phrase.x1 for phrase in phrases),
        max(phrase.baseline + 0.2 * phrase.size for phrase in phrases),
    )
