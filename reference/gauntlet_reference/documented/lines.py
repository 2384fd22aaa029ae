"""Raw spans to bands, and a band's spans to a line of text."""

from collections.abc import Sequence
from itertools import pairwise

from gauntlet_contract.document import Box
from gauntlet_reference.layout.bands import Band, words_to_bands
from gauntlet_reference.layout.fragments import Line
from gauntlet_reference.reading.content import Word

BAND_TOLERANCE = 0.45  # font sizes: takes in a superscript, but not a column that is half a line out of step
WORD_GAP = 0.15  # font sizes: more than a kern, less than the narrowest space


def spans_to_bands(spans: list[Word], size: float) -> list[Band]:
    return words_to_bands(spans, BAND_TOLERANCE * size)


def spans_to_text(spans: Sequence[Word]) -> str:
    rest = (" " * (span.x0 - last.x1 > WORD_GAP * span.size) + span.text for last, span in pairwise(spans))
    return " ".join((spans[0].text + "".join(rest)).split())


def band_to_line(band: Band) -> Line:
    """The line takes the font of its longest span."""
    main = max(band, key=lambda span: len(span.text))
    return Line(spans_to_text(band), band[0].x0, max(span.x1 for span in band), main.baseline, main.size, main.font)


def box_around(spans: Sequence[Word]) -> Box:
    return (
        round(min(span.x0 for span in spans), 2),
        round(min(span.top for span in spans), 2),
        round(max(span.x1 for span in spans), 2),
        round(max(span.bottom for span in spans), 2),
    )
