"""How a line joins the next, and above all what its final hyphen means."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gauntlet_contract.document import Join
from gauntlet_reference.flow.lexicon import is_word
from gauntlet_reference.flow.spelling import Spelling, last_part
from gauntlet_reference.layout.sentences import breaks_word, is_unspaced

LEAST_STEM = 3  # letters: shorter halves are words by chance

_HYPHEN = re.compile("-\u00ad$|[\u2010\u2011\u00ad]", re.MULTILINE)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")
_VOWELLESS = re.compile("[b-df-hj-np-tv-xz]+")
_BINDING = ("—", "–", "/")  # a line may break after these without a space
_CONJUNCTIONS = {"and", "or", "nor", "und", "oder", "bzw.", "sowie", "et", "ou", "и", "или"}
_CLOSED_COMPOUNDS = {"de", "nl", "ru"}  # these write two words that make a new one without a hyphen


class Cut(NamedTuple):
    """The letters and digits on either side of a line-end hyphen."""

    left: str
    right: str
    next_word: str
    in_compound: bool  # the word has another hyphen too

    @property
    def halves(self) -> tuple[str, str]:
        return self.left.lower(), self.right.lower()


def plain_hyphens(line: str) -> str:
    """Every visible hyphen as U+002D: how one is encoded says nothing reliable about what it means."""
    return line if line.isascii() else _HYPHEN.sub("-", line)


def join_mode(spelling: Spelling, line: str, following: str) -> Join:
    if breaks_word(line):
        start, rest = line[:-1].rpartition(" ")[2], following.partition(" ")[0]
        cut = Cut(last_part(start), _NOT_ALPHANUMERIC.split(rest)[0], rest, "-" in start + rest[:-1])
        return next(filter(None, (rule(cut, spelling) for rule in HYPHEN_RULES)), Join.DEHYPHENATE)
    is_bound = (line.endswith(_BINDING) and line[-2:-1].strip()) or (following[:1] == "—" and following[1:2].strip())
    return Join.HYPHEN_KEEP if is_bound or (is_unspaced(line[-1:]) and is_unspaced(following[:1])) else Join.SPACE


def not_letters(cut: Cut, _: Spelling) -> Join | None:
    """Hyphenation falls between letters: `1914-` `18`, `5-` `fold`."""
    return None if cut.left[-1:].isalpha() and cut.right[:1].isalpha() else Join.HYPHEN_KEEP


def own_spelling(cut: Cut, spelling: Spelling) -> Join | None:
    """The document has the word unbroken elsewhere."""
    closed, hyphenated = (spelling.counts[glue.join(cut.halves)] for glue in ("", "-"))
    if closed == hyphenated:
        return None
    return Join.DEHYPHENATE if closed > hyphenated else Join.HYPHEN_KEEP


def suspended(cut: Cut, spelling: Spelling) -> Join | None:
    """`pre-` `and post-war`, but not `thous-` `and`."""
    is_suspended = cut.next_word in _CONJUNCTIONS and not spelling.knows("".join(cut.halves))
    return Join.SPACE if is_suspended else None


def single_letter(cut: Cut, _: Spelling) -> Join | None:
    """No typesetter leaves one letter behind: `n-` `decane`."""
    return Join.HYPHEN_KEEP if 1 in (len(cut.left), len(cut.right)) else None


def listed_word(cut: Cut, spelling: Spelling) -> Join | None:
    """The word list has it. Where no word is ever broken, two halves that are words stay apart all the same."""
    if is_word("-".join(cut.halves), spelling.language):
        return Join.HYPHEN_KEEP
    if not is_word("".join(cut.halves), spelling.language) or _changes_case(cut):
        return None
    return Join.DEHYPHENATE if spelling.is_syllable_break(*cut.halves) or spelling.hyphenates else None


def never_hyphenates(_: Cut, spelling: Spelling) -> Join | None:
    return None if spelling.hyphenates else Join.HYPHEN_KEEP


def no_syllable(cut: Cut, _: Spelling) -> Join | None:
    """A half without a vowel is an abbreviation, and a word keeps to one alphabet."""
    changes_script = (cut.left[-1] < "\u0370") != (cut.right[0] < "\u0370")
    return Join.HYPHEN_KEEP if changes_script or any(map(_VOWELLESS.fullmatch, cut.halves)) else None


def compound(cut: Cut, spelling: Spelling) -> Join | None:
    """Both halves are words, or one is and the document builds compounds with it."""
    left, right = cut.halves
    known = spelling.knows(left) + spelling.knows(right)
    is_stem = min(len(left), len(right)) >= LEAST_STEM
    is_hyphenated = is_stem and (cut.in_compound or spelling.counts[f"{left}-"] or spelling.counts[f"-{right}"])
    if spelling.language in _CLOSED_COMPOUNDS:
        return Join.HYPHEN_KEEP if known and is_hyphenated and not cut.left.istitle() else None
    return Join.HYPHEN_KEEP if known == 2 or (known and is_hyphenated) else None


def case_change(cut: Cut, _: Spelling) -> Join | None:
    """`anti-` `Semitic` and `DNS-` `based`, but not `INTER-` `NATIONAL`."""
    return Join.HYPHEN_KEEP if _changes_case(cut) else None


def _changes_case(cut: Cut) -> bool:
    return not (cut.left + cut.right).isupper() and (cut.right[0].isupper() or any(map(str.isupper, cut.left[1:])))


HYPHEN_RULES: tuple[Callable[[Cut, Spelling], Join | None], ...] = (
    suspended,
    not_letters,
    own_spelling,
    single_letter,
    listed_word,
    never_hyphenates,
    no_syllable,
    compound,
    case_change,
)
"""The first rule with an answer decides. A hyphen that none of them keeps came from the line break."""
