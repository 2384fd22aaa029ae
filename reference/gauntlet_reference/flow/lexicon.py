"""Word knowledge: pyspellchecker's word lists, searched in place because parsing one takes ten times as long."""

import gzip
from bisect import bisect_left
from collections import Counter
from functools import cache
from importlib.util import find_spec
from pathlib import Path

LEAST_SHARE = 0.1  # of the common words: less comes from those that two languages share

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


def guess_languages(words: Counter[str]) -> list[str]:
    """By their commonest words, the main one first. Technical writing in any language borrows from English."""
    scores = Counter({key: sum(words[word] for word in common.split()) for key, common in _COMMON_WORDS.items()})
    return [language for language, score in scores.most_common() if score > LEAST_SHARE * scores.total()] + ["en"]


def is_word(word: str, language: str) -> bool:
    return frequency(word, language) > 0


def frequency(word: str, language: str) -> int:
    """How often the list's corpus has the word, which is in lower case."""
    entries, wanted = _entries(language), word.encode(errors="replace")

    def entry_after(offset: int) -> list[bytes]:
        start = entries.index(b'\n"', offset) + 2
        return entries[start : entries.index(b"\n", start)].rstrip(b",").split(b'": ')

    found, count = entry_after(bisect_left(range(entries.rindex(b'\n"')), [wanted], key=entry_after))
    return int(count) if found == wanted else 0


@cache
def _entries(language: str) -> bytes:
    """A JSON object of words and counts, sorted, with one word a line."""
    package = find_spec("spellchecker")
    assert package is not None and package.origin is not None
    return gzip.decompress((Path(package.origin).parent / "resources" / f"{language}.json.gz").read_bytes())
