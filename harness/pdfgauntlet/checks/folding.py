"""Spellings that the checks treat as equal."""

import re
import unicodedata

SOFT_HYPHEN = "\u00ad"
SOLID = re.compile(r"[^\s\-\u00ad]+")
"""Folded text between spaces and dashes. Text is located by these characters alone, and what stands between them is
judged afterwards, so that a wrong hyphen or a missing space is not also a lost word."""

_FOLDS = str.maketrans(
    dict.fromkeys("‘’‚‛‹›′", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", "")
)


def fold(text: str) -> str:
    """Ligatures, composed accents, curly quotes, kinds of dash and invisible characters make no difference."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_FOLDS)


def gap_shape(gap: str) -> str:
    """One space for any white space and one dash for a run, since `--` is how ASCII spells a long dash."""
    return gap if len(gap) < 2 else re.sub(r"-+", "-", re.sub(r"\s+", " ", gap))


def gap_readings(gap: str) -> set[str]:
    """A soft hyphen in the output may stand for a hyphen or for nothing, and so may one with its line break."""
    spellings = gap, gap.replace(f"{SOFT_HYPHEN}\n", SOFT_HYPHEN)
    return {
        gap_shape(each.replace(SOFT_HYPHEN, reading).replace("\n", " ")) for each in spellings for reading in ("-", "")
    }


def has_letters(text: str) -> bool:
    """Letters or digits, as against punctuation and symbols alone."""
    return any(map(str.isalnum, text))
