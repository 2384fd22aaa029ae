"""Cutting a run into spans, one for each show operator, with every glyph left where the typesetter put it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from zlib import crc32

from msgspec import Struct, structs

from gauntlet_generators.encoding import Encoding, Overprint, Spans
from gauntlet_generators.fonts import space_width, text_width
from gauntlet_generators.painting.hyphens import as_drawn, cut_final_hyphen
from gauntlet_generators.sheet import Font, Run

KERN = 0.12  # font sizes: as large as real kerns get, and under half a word gap
WORDS_A_PHRASE = 4  # on average, where the run does not say where its phrases start
EVEN_GAPS = 0.025  # points: gaps that differ by less, through rounding, are one Tw

_OFFSETS = {  # of each copy, in points
    Overprint.SPANS_IN_PLACE: (0, 0),
    Overprint.SPANS_TWICE: (0, 0.3),
    Overprint.SPANS_FOUR_TIMES: (0, 0.15, 0.35, 0.5),
    Overprint.LINES_IN_PLACE: (0, 0),
    Overprint.LINES_THRICE: (0, 0.25, 0.5),
}


class Span(Struct):
    """Lengths are in points."""

    x: float
    shown: str | list[str | float]  # a string, or strings with moves to the right between them
    extra_tracking: float = 0.0  # beyond the font's own
    word_spacing: float = 0.0


def run_to_spans(run: Run, encoding: Encoding) -> list[Span]:
    stem, hyphen = cut_final_hyphen(run.words[-1]) if encoding.lone_hyphens else ("", "")
    if hyphen:
        run = structs.replace(run, words=[*run.words[:-1], stem])
    spans = list(_CUTTERS[encoding.spans](run))
    if hyphen:
        spans.append(Span(run.starts[-1] + _advance(stem, run.font), hyphen))
    return _overprinted(spans, encoding.overprint)


def _overprinted(spans: list[Span], overprint: Overprint) -> list[Span]:
    if overprint is Overprint.NONE:
        return spans
    offsets = _OFFSETS[overprint]
    if overprint in (Overprint.LINES_IN_PLACE, Overprint.LINES_THRICE):
        return [structs.replace(span, x=span.x + offset) for offset in offsets for span in spans]
    return [structs.replace(span, x=span.x + offset) for span in spans for offset in offsets]


def _line(run: Run) -> Iterator[Span]:
    yield _spaced(run.words, run.starts, run.font)


def _phrases(run: Run) -> Iterator[Span]:
    opening = run.phrase_starts
    if opening is None:
        opening = tuple(i for i, word in enumerate(run.words) if crc32(as_drawn(word).encode()) % WORDS_A_PHRASE == 0)
    for first, end in pairwise(sorted({0, *opening, len(run.words)})):
        yield _spaced(run.words[first:end], run.starts[first:end], run.font)


def _words(run: Run) -> Iterator[Span]:
    return map(Span, run.starts, run.words)


def _glyphs(run: Run) -> Iterator[Span]:
    advances = {glyph: _advance(glyph, run.font) for glyph in set("".join(run.words))}
    for x, word in zip(run.starts, run.words, strict=True):
        for glyph in word:
            yield Span(x, glyph)
            x += advances[glyph]


def _array(run: Run) -> Iterator[Span]:
    yield Span(run.starts[0], _interleaved(run.words, _gaps(run.words, run.starts, run.font)))


def _kerned_array(run: Run) -> Iterator[Span]:
    kern = KERN * run.font.size
    gaps = [*_gaps(run.words, run.starts, run.font), 0.0]
    moves = [
        move for word, gap in zip(run.words, gaps, strict=True) for move in [kern] * (len(word) - 1) + [kern + gap]
    ]
    yield Span(run.starts[0], _interleaved("".join(run.words), moves[:-1]), extra_tracking=-kern)


def _straddling(run: Run) -> Iterator[Span]:
    gaps = _gaps(run.words, run.starts, run.font)
    shown = 0  # how many letters of this word the span before it took
    for i, (x, word) in enumerate(zip(run.starts, run.words, strict=True)):
        straddles = i < len(gaps) and len(word) > shown
        if middle := word[shown : len(word) - straddles]:
            yield Span(x + _advance(word[:shown], run.font), middle)
        if straddles:
            yield Span(x + _advance(word[:-1], run.font), word[-1] + run.words[i + 1][0], extra_tracking=gaps[i])
        shown = int(straddles)


def _spaced(words: Sequence[str], starts: Sequence[float], font: Font) -> Span:
    """Words with space glyphs between them: one string if Tw can give every gap, otherwise an array."""
    space = space_width(font) - font.tracking * font.size
    stretches = [gap - space for gap in _gaps(words, starts, font)]
    if not stretches:
        return Span(starts[0], words[0])
    if max(stretches) - min(stretches) < EVEN_GAPS:
        return Span(starts[0], " ".join(words), word_spacing=round(sum(stretches) / len(stretches), 3))
    return Span(starts[0], _interleaved([*(word + " " for word in words[:-1]), words[-1]], stretches))


def _gaps(words: Sequence[str], starts: Sequence[float], font: Font) -> list[float]:
    """From where each word leaves the pen to where the next one starts."""
    return [after - x - _advance(word, font) for word, (x, after) in zip(words, pairwise(starts), strict=False)]


def _advance(text: str, font: Font) -> float:
    drawn = as_drawn(text)
    return text_width(drawn, font) + font.tracking * font.size if drawn else 0.0


def _interleaved(strings: Sequence[str], moves: Sequence[float]) -> list[str | float]:
    shown: list[str | float] = [strings[0]]
    for move, string in zip(moves, strings[1:], strict=True):
        shown += move, string
    return shown


_CUTTERS: dict[Spans, Callable[[Run], Iterator[Span]]] = {
    Spans.LINE: _line,
    Spans.PHRASE: _phrases,
    Spans.WORD: _words,
    Spans.MARKED_WORD: _words,
    Spans.GLYPH: _glyphs,
    Spans.TJ: _array,
    Spans.KERNED: _kerned_array,
    Spans.STRADDLING: _straddling,
}
