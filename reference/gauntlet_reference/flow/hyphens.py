"""How a line joins the next, and above all what its final hyphen means."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gauntlet_contract.document import Join
from gauntlet_reference.flow.lexicon import frequency, is_word
from gauntlet_reference.flow.spelling import Spelling, last_part
from gauntlet_reference.layout.sentences import breaks_word, is_unspaced

LEAST_STEM = 4  # letters: shorter halves are words by chance
RARE, COMMON = 60, 1000  # in the word list, which counts 50 for a word that only a dictionary has

_HYPHEN = re.compile("-\u00ad$|[\u2010\u2011\u00ad]", re.MULTILINE)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")
_VOWELLESS = re.compile("[b-df-hj-np-tv-xz]+")
_GREEK = "\u0370"  # the first letter that is not Latin
_BINDING = ("—", "–", "/")  # a line may break after these without a space
_CONJUNCTIONS = {"and", "or", "nor", "und", "oder", "bzw.", "sowie", "et", "ou", "и", "или"}
_CLOSED_COMPOUNDS = {"de", "nl", "ru"}  # these write two words that make a new one without a hyphen


class Cut(NamedTuple):
    """The letters and digits on either side of a line-end hyphen."""

    left: str
    right: str
    next_word: str

    @property
    def halves(self) -> tuple[str, str]:
        return self.left.lower(), self.right.lower()


def plain_hyphens(line: str) -> str:
    """Every visible hyphen as U+002D: how one is encoded says nothing reliable about what it means."""
    return line if line.isascii() else _HYPHEN.sub("-", line)


def join_mode(spelling: Spelling, line: str, following: str) -> Join:
    if breaks_word(line):
        rest = following.partition(" ")[0]
        cut = Cut(last_part(line[:-1]), _NOT_ALPHANUMERIC.split(rest)[0], rest)
        return next(filter(None, (rule(cut, spelling) for rule in HYPHEN_RULES)), Join.DEHYPHENATE)
    is_bound = (line.endswith(_BINDING) and line[-2:-1].strip()) or (following[:1] == "—" and following[1:2].strip())
    return Join.HYPHEN_KEEP if is_bound or (is_unspaced(line[-1:]) and is_unspaced(following[:1])) else Join.SPACE


def repeated(cut: Cut, _: Spelling) -> Join | None:
    """Polish and Portuguese print a compound's hyphen on both lines."""
    return Join.DEHYPHENATE if cut.next_word.startswith("-") else None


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


def case_change(cut: Cut, _: Spelling) -> Join | None:
    """`anti-` `Semitic` and `DNS-` `based`, but not `INTER-` `NATIONAL`."""
    return Join.HYPHEN_KEEP if cut.left[-1].isupper() != cut.right[0].isupper() or cut.right.istitle() else None


def no_syllable(cut: Cut, _: Spelling) -> Join | None:
    """A half without a vowel is an abbreviation, and a word keeps to one alphabet."""
    changes_script = (cut.left[-1] < _GREEK) != (cut.right[0] < _GREEK)
    return Join.HYPHEN_KEEP if changes_script or any(map(_VOWELLESS.fullmatch, cut.halves)) else None


def rare_compound(cut: Cut, spelling: Spelling) -> Join | None:
    """Two words that are seldom written as one, such as `non-` `political`. Either spelling is right, so keep it."""
    is_rare = spelling.language == "en" and 0 < frequency("".join(cut.halves), "en") <= RARE
    is_compound = is_rare and all(len(half) > 2 and frequency(half, "en") >= COMMON for half in cut.halves)
    return Join.HYPHEN_KEEP if is_compound else None


def listed_word(cut: Cut, spelling: Spelling) -> Join | None:
    """The word list has it. Where no word is ever broken, two halves that are words stay apart all the same."""
    if spelling.knows("-".join(cut.halves)):
        return Join.HYPHEN_KEEP
    is_listed = spelling.is_syllable_break(*cut.halves) or (spelling.knows("".join(cut.halves)) and spelling.hyphenates)
    return Join.DEHYPHENATE if is_listed else None


def never_hyphenates(_: Cut, spelling: Spelling) -> Join | None:
    return None if spelling.hyphenates else Join.HYPHEN_KEEP


def compound(cut: Cut, spelling: Spelling) -> Join | None:
    """The whole is no known word, but it ends in one: `long-` `range`, `xterm-` `type`."""
    left, right = cut.halves
    is_stem = min(len(left), len(right)) >= LEAST_STEM
    closing = _CLOSED_COMPOUNDS.intersection(spelling.languages)
    if spelling.language in closing or any(is_word(right, language) for language in closing):
        is_compound = is_stem and cut.left.islower() and is_word(right, "en")  # only a borrowed name counts
    else:
        is_compound = spelling.knows(right) and (is_stem or spelling.knows(left))
    return Join.HYPHEN_KEEP if is_compound else None


HYPHEN_RULES: tuple[Callable[[Cut, Spelling], Join | None], ...] = (
    suspended,
    repeated,
    not_letters,
    own_spelling,
    single_letter,
    case_change,
    no_syllable,
    rare_compound,
    listed_word,
    never_hyphenates,
    compound,
)
"""The first rule with an answer decides. A hyphen that none of them keeps came from the line break."""
