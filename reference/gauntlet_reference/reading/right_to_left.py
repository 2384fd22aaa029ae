"""Hebrew and Arabic, from the order in which they stand to the order in which they are read."""

import re
import unicodedata
from itertools import groupby

from msgspec.structs import replace

from gauntlet_reference.reading.characters import RIGHT_TO_LEFT
from gauntlet_reference.reading.content import Word

_WIDEST_SPACE = 1.0  # font sizes; a wider gap parts two cells or columns
_LEFT_TO_RIGHT = re.compile(r"[\dA-Za-z]+(?:[.,:/-][\dA-Za-z]+)*")


def in_reading_order(line: list[Word]) -> list[Word]:
    """A phrase that runs from right to left becomes one word, so that later stages cannot put it back to front."""
    phrases: list[list[Word]] = []
    for word in line:
        if phrases and word.x0 - phrases[-1][-1].x1 < _WIDEST_SPACE * word.size:
            phrases[-1].append(word)
        else:
            phrases.append([word])
    words = []
    for phrase in phrases:
        for latin, group in groupby(phrase, _runs_left_to_right):
            run = list(group)
            text = " ".join(word.text for word in run)
            words += (
                run
                if latin or not RIGHT_TO_LEFT.search(text)
                else [replace(run[0], text=_reversed(text), x1=run[-1].x1)]
            )
    return words


def _runs_left_to_right(word: Word) -> bool:
    return not RIGHT_TO_LEFT.search(word.text) and any(map(str.isalpha, word.text))


def _reversed(text: str) -> str:
    """Marks stay after their letters, and numbers keep their order."""
    clusters: list[str] = []
    for character in text:
        if clusters and unicodedata.combining(character):
            clusters[-1] += character
        else:
            clusters.append(character)
    return _LEFT_TO_RIGHT.sub(lambda found: found[0][::-1], "".join(reversed(clusters)))
