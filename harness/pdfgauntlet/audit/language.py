"""What a line of text looks like: running prose, or figures."""

import re

from pdfgauntlet.checks.folding import SOLID, fold

LEAST_WORDS = 4  # fewer may be a label
WORD_SHARE = 0.7  # of what stands between the spaces; the rest may be figures, symbols and references
LEAST_SMALL_WORDS = 2  # a title, a name and a heading have hardly any

_WORD = re.compile(r"""[(\["'“‘„«]*[^\W\d_]+(?:['’/–—-][^\W\d_]+)*[-)\]"'”’“».,;:!?]*""")
_FIGURE = re.compile(r"[-−–+(<>$€£]*\d[\d.,]*(?<![.,])[%)]*")


def solid(text: str) -> str:
    """Folded, without spaces and dashes."""
    return "".join(SOLID.findall(fold(text)))


def is_prose(text: str) -> bool:
    tokens = text.split()
    words = [token for token in tokens if _WORD.fullmatch(token)]
    small = sum(len(word) > 1 and not word[0].isupper() for word in words)
    return len(words) >= max(LEAST_WORDS, WORD_SHARE * len(tokens)) and small >= LEAST_SMALL_WORDS


def count_figures(text: str) -> int:
    """Numbers that stand by themselves, without the commas that prose would put between them."""
    return sum(1 for token in text.split() if _FIGURE.fullmatch(token))
