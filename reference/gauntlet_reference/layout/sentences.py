"""What the ends of a line say about the sentence, in any script."""

import re

from gauntlet_contract.chains import HYPHENS

_STOP = re.compile(r"""[.!?:…。！？؟।](?:\s?["'”’“»«)\]」』）])*(?:(?<!\d\.)\d{1,3}(?:[,–]\d{1,3})*|[¹²³⁰-⁹*†‡]+)?$""")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(])(?:(?:[^\W\d_]\.){2,}|[A-ZА-Я]\.|(?:Mrs?|Ms|Dr|Prof|St|Nos?|Nr|Figs?|Eqs?|Refs?|Sec|Tab|Abb|Vol)\."
    r"|(?:al|approx|bzw|ca|cf|pp?|vgl|viz|vs|см|рис)\.)$"
)
_UNSPACED_SCRIPT = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]")
_TAIL = 24  # characters: enough for the longest ending above


def has_stop(text: str) -> bool:
    """It ends in a stop or a colon, perhaps followed by closing quotes or a footnote mark."""
    return _STOP.search(text[-_TAIL:]) is not None


def ends_sentence(text: str) -> bool:
    return has_stop(text) and _ABBREVIATION.search(text[-_TAIL:]) is None


def breaks_word(text: str) -> bool:
    """It ends in a hyphen on a word, or on a bracket or sign that closes one, as in `(n+1)-`."""
    return text.endswith(HYPHENS) and text.rstrip("".join(HYPHENS)).rstrip(")]’”»%+")[-1:].isalnum()


def starts_lower(text: str) -> bool:
    return text.lstrip("(“‘\"'«„[/\\")[:1].islower()


def is_unspaced(character: str) -> bool:
    """Chinese and Japanese have no spaces, and may break a line after any character."""
    return _UNSPACED_SCRIPT.match(character) is not None


def count_letters(text: str) -> int:
    return sum(map(str.isalpha, text))
