"""Respelling a run's hyphens as the encoding wants them. Here a character stands for a glyph and its meaning."""

import re

from msgspec import structs

from gauntlet_generators.encoding import Encoding, Hyphens
from gauntlet_generators.sheet import Run

SOFT = "\u00ad"
HIDDEN = "\u200b"  # a blank glyph of no width that the font maps to U+00AD
VISIBLE_HYPHENS = ("\u2010", "\u2011", SOFT)  # all drawn as "-"

_SPELLINGS = {  # inside a word, and at the end of a line
    Hyphens.ASCII: ("-", "-"),
    Hyphens.U2010: ("\u2010", "\u2010"),
    Hyphens.U2011: ("\u2011", "\u2011"),
    Hyphens.SOFT: (SOFT, SOFT),
    Hyphens.SOFT_AT_BREAKS: ("-", SOFT),
    Hyphens.HARD_THEN_SOFT: ("-", "-" + HIDDEN),
}
_INNER_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
_MIDDLE_OF_LONG_WORD = re.compile(r"\b([^\W\d]{4})(?=[^\W\d]{3})")
_AS_DRAWN = str.maketrans(dict.fromkeys(VISIBLE_HYPHENS, "-") | {HIDDEN: ""})


def as_drawn(text: str) -> str:
    return text if text.isascii() else text.translate(_AS_DRAWN)


def respell(run: Run, encoding: Encoding) -> Run:
    hide = encoding.hidden_soft_hyphens and not run.font.tracking  # Tc would give the blank glyph a width
    if encoding.hyphens is Hyphens.ASCII and not hide:
        return run
    inner, final = _SPELLINGS[encoding.hyphens]
    text, hyphen = cut_final_hyphen(" ".join(run.words))
    text = _INNER_HYPHEN.sub(inner, text) + (final if hyphen else "")
    if hide:
        text = _MIDDLE_OF_LONG_WORD.sub(rf"\1{HIDDEN}", text)
    return structs.replace(run, words=text.split(" "))


def cut_final_hyphen(text: str) -> tuple[str, str]:
    """The text before a hyphen that breaks a word at the end of a line, and that hyphen; or all of it, and ""."""
    drawn = text.removesuffix(HIDDEN)
    if drawn.endswith(("-", *VISIBLE_HYPHENS)) and drawn[-2:-1].isalnum():
        return drawn[:-1], text[len(drawn) - 1 :]
    return text, ""
