"""Drop caps and raised initials, put back at the start of their word. Lengths are in font sizes."""

from bisect import bisect_left, bisect_right
from collections import Counter
from operator import attrgetter

from gauntlet_reference.reading.content import Word
from gauntlet_reference.reading.words import INITIAL

_CAP_HEIGHT = 0.75  # of the initial: the first line's baseline is lower than this above the initial's
_REACH = (-0.3, 1.0)  # of the text: how far from the initial its lines start
_TOUCHING = 0.2  # of the text: a raised initial has no lines beside it to vouch for it, so it must be this close
_MOST_INITIALS = 20  # on a page; more are a specimen or a chart's labels


def with_initials_joined(words: list[Word]) -> list[Word]:
    letters = [word for word in words if len(word.text) <= 2 and word.text.lstrip("“‘«\"'").isupper()]
    if not letters:
        return words
    usual_size = sorted([word.size for word in words])[len(words) // 2]
    initials = [word for word in letters if word.size > INITIAL * usual_size and not word.text[:-1].isalnum()]
    if not 0 < len(initials) <= _MOST_INITIALS:
        return words
    baseline = attrgetter("baseline")
    by_height = sorted(words, key=baseline)
    spellings = Counter(word.text.lower() for word in words)
    joined = set()
    for initial in initials:
        first = bisect_left(by_height, initial.baseline - _CAP_HEIGHT * initial.size, key=baseline)
        last = bisect_right(by_height, initial.baseline + _TOUCHING * usual_size, key=baseline)
        if rest := _rest_of_word(initial, by_height[first:last]):
            rest.text, rest.x0 = _opening(initial.text, rest.text, spellings), initial.x0
            joined.add(id(initial))
    return [word for word in words if id(word) not in joined]


def _opening(initial: str, rest: str, spellings: Counter[str]) -> str:
    """An initial is taken for a word by itself if the page has the rest alone, and not the two joined."""
    apart = initial in "AI" and spellings[rest.lower()] > 1 and not spellings[(initial + rest).lower()]
    return f"{initial} {rest}" if apart else initial + rest


def _rest_of_word(initial: Word, level: list[Word]) -> Word | None:
    """The first word of the top line beside the initial, if that can be the rest of a word."""
    beside = [
        word
        for word in level
        if initial.size > INITIAL * word.size and _REACH[0] < (word.x0 - initial.x1) / word.size < _REACH[1]
    ]
    if not beside or (len(beside) == 1 and beside[0].x0 - initial.x1 > _TOUCHING * beside[0].size):
        return None
    text = beside[0].text
    return beside[0] if text.islower() or text.isupper() else None
