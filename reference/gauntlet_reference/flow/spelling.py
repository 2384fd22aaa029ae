"""How one document spells: the evidence that settles its line-end hyphens."""

import re
from collections import Counter
from functools import cached_property
from itertools import islice, pairwise

from gauntlet_reference.flow.lexicon import guess_languages, is_word
from gauntlet_reference.layout.fragments import Fragment

LEAST_LINES = 60  # of running text: a document that hyphenates has broken a word by then
RARE = 0.005  # broken words a line; hyphenation gives twenty times as many

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_BROKEN = re.compile(r"-\n([^\W_]*)")
_LAST_PART = re.compile(r"[^\W_]*$")
_ENDINGS = {"ed", "er", "ing", "ness"}  # the English list has them as words
_LONGEST_WORD = 60


def last_part(text: str) -> str:
    """The letters and digits that it ends with."""
    found = _LAST_PART.search(text[-_LONGEST_WORD:].rpartition(" ")[2])
    return found[0] if found else ""


class Spelling:
    """All words are in lower case. Nothing is counted or loaded until a hyphen needs it."""

    def __init__(self, fragments: list[Fragment]) -> None:
        self._texts = [line.text for fragment in fragments for line in fragment.lines]
        self._texts += [cell.text for fragment in fragments for cell in fragment.cells]
        self._wrapped_lines = sum(len(fragment.lines[1:]) for fragment in fragments)

    @cached_property
    def _pieces(self) -> list[str]:
        """The text up to a line-end hyphen, the rest of the broken word, the text up to the next hyphen, and so on."""
        return _BROKEN.split("\n".join(self._texts).lower())

    @cached_property
    def counts(self) -> Counter[str]:
        """The words that no line end cuts. `a-b` also counts as `a` and `b`."""
        *cut, rest = self._pieces[::2]
        tokens = Counter(" ".join([*(text.removesuffix(last_part(text)) for text in cut), rest]).split())
        counts: Counter[str] = Counter()
        for token, count in tokens.items():
            for word in (token,) if token.isalpha() else _WORD.findall(token):
                parts = word.split("-")
                parts += ["-".join(pair) for pair in pairwise(parts)]
                for part in parts:
                    counts[part] += count
        return counts

    @cached_property
    def languages(self) -> list[str]:
        return guess_languages(self.counts)

    @property
    def language(self) -> str:
        return self.languages[0]

    def knows(self, word: str) -> bool:
        return word in self.counts or any(is_word(word, language) for language in self.languages)

    def is_syllable_break(self, left: str, right: str) -> bool:
        return self.knows(left + right) and (right in _ENDINGS or not (self.knows(left) and self.knows(right)))

    @cached_property
    def hyphenates(self) -> bool:
        """False if the text is long enough to show that its typesetter breaks no words."""
        halves = zip(map(last_part, self._pieces[::2]), self._pieces[1::2], strict=False)
        breaks = (pair for pair in halves if self.is_syllable_break(*pair))
        enough = int(RARE * self._wrapped_lines)
        return self._wrapped_lines < LEAST_LINES or next(islice(breaks, enough, None), None) is not None
