"""Bands to rows of runs: the stretches of a band that no gutter can pass through."""

from collections.abc import Iterable

from msgspec import Struct

from gauntlet_contract.document import Box
from gauntlet_reference.layout.bands import Band, words_to_bands
from gauntlet_reference.layout.fragments import Fragment
from gauntlet_reference.reading.content import Word

BAND_TOLERANCE = 0.25  # body sizes: lines of two columns that are further apart than this stay apart
LEAST_GUTTER = 0.5  # font sizes: twice an ordinary space
LEAST_MONOSPACED_GUTTER = 0.65  # font sizes: just over a typewriter's space


class Run(Struct, gc=False):
    """Words without a wide gap between them, or a float: a table, a figure or a figure's label."""

    x0: float
    top: float
    x1: float
    bottom: float
    size: float
    words: list[Word] = []
    claimed: Fragment | None = None


Row = list[Run]  # from left to right


def page_rows(words: list[Word], floats: Iterable[tuple[Box, Fragment | None]], body: float) -> list[Row]:
    """Rows from top to bottom. A float is a row of its own."""
    rows = [_band_to_runs(band) for band in words_to_bands(words, BAND_TOLERANCE * body)]
    rows += [[Run(*box, body, claimed=fragment)] for box, fragment in floats]
    return sorted(rows, key=lambda row: (row[0].words[0].baseline if row[0].words else row[0].top, row[0].x0))


def _band_to_runs(band: Band) -> Row:
    row: Row = []
    reach = float("-inf")
    for word in band:
        if word.x0 > reach:
            run = Run(word.x0, word.top, word.x1, word.bottom, word.size)
            row.append(run)
        run.words.append(word)
        if word.x1 >= run.x1:
            run.x1 = word.x1
            reach = word.x1 + word.size * (LEAST_MONOSPACED_GUTTER if word.font.monospaced else LEAST_GUTTER)
    return row


def clearances(rows: list[Row]) -> list[float]:
    """The height of the white space between each row and the next."""
    spaces = []
    floor = float("-inf")
    for row in rows:
        spaces.append(min([run.top for run in row]) - floor)
        floor = max(floor, *[run.bottom for run in row])
    return spaces[1:]
