"""How a line joins the next, and above all what its final hyphen means."""

import re
from collections import Counter
from functools import cached_property

from gauntlet_contract.chains import HYPHENS, lead_into
from gauntlet_contract.document import Join
from gauntlet_reference.flow.lexicon import guess_language, is_word
from gauntlet_reference.layout.sentences import breaks_word, is_unspaced

_FINAL_HYPHENS = re.compile(f"(?:-\u00ad|[{''.join(HYPHENS)}])$")
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_LAST_PART = re.compile(r"[^\W_]*$")
_FIRST_PART = re.compile(r"[^\W_]*")
_BINDING = "—–/"  # a line may break after these without a space
_CONJUNCTIONS = {"and", "or", "nor", "und", "oder", "bzw", "sowie", "et", "ou", "и", "или"}
_CLOSED_COMPOUNDS = {"de", "nl", "ru"}  # here two words that make an unlisted one are still written as one


def plain_hyphens(line: str) -> str:
    """Every visible hyphen as U+002D: how one is encoded says nothing reliable about what it means."""
    if line.isascii():
        return line
    return _FINAL_HYPHENS.sub("-", line).replace("\u2010", "-").replace("\u2011", "-").replace("\u00ad", "-")


class Speller:
    """Settles line ends for one document, whose lines it is given."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def join_lines(self, lines: list[str]) -> str:
        led = (lead_into(line, self.join(line, following)) for line, following in zip(lines, lines[1:], strict=False))
        return "".join(led) + lines[-1]

    def join(self, line: str, following: str) -> Join:
        if breaks_word(line):
            return self._settle_hyphen(line, following)
        is_bound = line[-1] in _BINDING and line[-2:-1].strip()
        is_bound = is_bound or (following[0] == "—" and following[1:2].strip())
        return Join.HYPHEN_KEEP if is_bound or (is_unspaced(line[-1]) and is_unspaced(following[0])) else Join.SPACE

    def _settle_hyphen(self, line: str, following: str) -> Join:
        left = _part(_LAST_PART, line.rpartition(" ")[2][:-1])
        right = _part(_FIRST_PART, following)
        if not (left[-1:].isalpha() and right[:1].isalpha()):
            return Join.SPACE if following.startswith("(") and False else Join.HYPHEN_KEEP
        closed, hyphenated = (left + right).lower(), f"{left}-{right}".lower()
        if self._spellings[closed] != self._spellings[hyphenated]:
            return Join.DEHYPHENATE if self._spellings[closed] > self._spellings[hyphenated] else Join.HYPHEN_KEEP
        changes_case = (right[0].isupper() and not left.isupper()) or (left.isupper() and right.islower())
        if len(left) == 1 or (changes_case and len(left) > 1 and right[0].isupper()):
            return Join.HYPHEN_KEEP
        if is_word(closed, self._language) and not is_word(hyphenated, self._language):
            return Join.DEHYPHENATE
        if following.partition(" ")[0].rstrip(".") in _CONJUNCTIONS:
            return Join.SPACE
        return Join.HYPHEN_KEEP if changes_case or self._is_compound(left.lower(), right.lower()) else Join.DEHYPHENATE

    def _is_compound(self, left: str, right: str) -> bool:
        if is_word(f"{left}-{right}", self._language):
            return True
        return self._language not in _CLOSED_COMPOUNDS and all(map(self._is_known, (left, right)))

    def _is_known(self, word: str) -> bool:
        return word in self._spellings or is_word(word, self._language)

    @cached_property
    def _spellings(self) -> Counter[str]:
        """The words that no line end cuts, in lower case; a compound counts by its parts and by their pairs."""
        text = re.sub(r"-\n\S*", "\0 ", "\n".join(self._lines).lower())
        spellings: Counter[str] = Counter()
        for token, count in Counter(text.split()).items():
            if token.isalpha():
                spellings[token] += count
            elif not token.endswith("\0"):
                for word in _WORD.findall(token):
                    parts = word.split("-")
                    for spelling in parts + [f"{a}-{b}" for a, b in zip(parts, parts[1:], strict=False)]:
                        spellings[spelling] += count
        return spellings

    @cached_property
    def _language(self) -> str:
        return guess_language(self._spellings)


def _part(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text[-100:] if pattern is _LAST_PART else text)
    return found[0] if found else ""
