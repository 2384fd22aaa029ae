"""Word knowledge: pyspellchecker's word lists, searched in place because parsing one takes ten times as long."""

import gzip
from bisect import bisect_left
from collections import Counter
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_COMMON_WORDS = {
    "en": "the of and to is that with for",
    "de": "der die und das ist nicht mit von",
    "fr": "le les et des est une dans pour",
    "es": "el los las y que por para como",
    "it": "il di che per della sono gli è",
    "pt": "os não uma em com do da ao",
    "nl": "het een van dat niet zijn voor op",
    "ru": "и в не на что с по для",
}


def guess_language(words: Counter[str]) -> str:
    """By its commonest words; English if there are none."""
    return max(_COMMON_WORDS, key=lambda language: sum(words[word] for word in _COMMON_WORDS[language].split()))


def is_word(word: str, language: str) -> bool:
    """`word` is in lower case."""
    entries, wanted = _entries(language), word.encode(errors="replace")

    def word_after(offset: int) -> bytes:
        start = entries.find(b'\n"', offset) + 2
        return entries[start : entries.find(b'"', start)]

    return word_after(bisect_left(range(entries.rfind(b'\n"')), wanted, key=word_after)) == wanted


@cache
def _entries(language: str) -> bytes:
    """A JSON object of words and counts, sorted, with one word a line."""
    package = find_spec("spellchecker")
    assert package is not None and package.origin is not None
    return gzip.decompress((Path(package.origin).parent / "resources" / f"{language}.json.gz").read_bytes())
