"""Which joins a reader would accept for a line that ends in a hyphen."""

import re
from collections.abc import Iterable
from functools import cached_property

from gauntlet_contract.document import Join
from gauntlet_generators.language import syllable_breaks
from gauntlet_generators.typesetting.slabs import Draft, Ending, SetLine

BOUND_ENDINGS = re.compile(r"[st]ions?|ments?|ings?|ly|ness|[ae]nce|tures?|ble|ous|i?ty|ed|ers?|ung|keit|ние|ции|ση")
"""No compound ends in one of these, so a hyphen before it is the typesetter's."""
_EDGES = re.compile(r"^\W+|\W+$")
_CONJUNCTIONS = ("and", "or")


class Hyphens:
    def __init__(self, drafts: Iterable[Draft], known_words: Iterable[str]) -> None:
        self._drafts, self._known_words = drafts, known_words

    def joins(self, line: SetLine, following: SetLine) -> tuple[Join, ...]:
        """The source's join first; then the others, if the page does not rule them out."""
        last, words = line.run.words[-1], following.run.words
        if last[1:].endswith(("/", "–")) and _bare(last + words[0]).casefold() in self._unbroken:
            return (Join.HYPHEN_KEEP,)
        if last.endswith("-") and _bare(f"{last} {words[0]}").casefold() in self._unbroken:  # as in "Ein- und"
            return (Join.SPACE,)
        if last == "-" or not last.endswith("-") or (line.ending is not Ending.SOFT_HYPHEN and _is_suspended(words)):
            return (Join.SPACE,)
        if line.ending is Ending.BETWEEN_WORDS:
            return Join.SPACE, Join.HYPHEN_KEEP, Join.DEHYPHENATE
        head, tail = _bare(last), _bare(words[0])
        closed, hyphenated = (head + tail).casefold(), f"{head}-{tail}".casefold()
        if line.ending is Ending.SOFT_HYPHEN and words[0].startswith("-"):  # printed on both lines
            return (Join.DEHYPHENATE,)
        if line.ending is Ending.SOFT_HYPHEN:
            known = (head.casefold(), tail.casefold()) in syllable_breaks()
            shown = known or BOUND_ENDINGS.fullmatch(tail.casefold()) or closed in self._unbroken
            decided = shown and hyphenated not in self._unbroken and not _must_keep(head, tail)
            return (Join.DEHYPHENATE,) if decided else (Join.DEHYPHENATE, Join.HYPHEN_KEEP)
        decided = (_must_keep(head, tail) or hyphenated in self._unbroken) and closed not in self._unbroken
        return (Join.HYPHEN_KEEP,) if decided else (Join.HYPHEN_KEEP, Join.DEHYPHENATE)

    @cached_property
    def _unbroken(self) -> set[str]:
        """The words that are printed whole somewhere, or need not be."""
        whole = set(self._known_words)
        for draft in self._drafts:
            continued = False
            for line in draft.lines:
                broken = line.ending is not Ending.BETWEEN_WORDS
                whole.update(line.run.words[continued : -1 if broken else None])
                continued = broken
        return {(word if word.isalpha() else _bare(word)).casefold() for word in whole}


def _bare(word: str) -> str:
    return _EDGES.sub("", word)


def _must_keep(head: str, tail: str) -> bool:
    """Nobody breaks a word after one letter, next to a digit, or before its only capital."""
    digits = head[-1:].isdigit() or tail[:1].isdigit()
    return len(head) == 1 or digits or (tail.istitle() and len(tail) > 1) or (head.islower() and tail.isupper())


def _is_suspended(following: list[str]) -> bool:
    """As in "pre-" before "and post-war"."""
    return following[0] in _CONJUNCTIONS and len(following) > 1 and "-" in following[1]
