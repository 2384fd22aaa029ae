"""Drawing a word anew. All that goes in is the class of each character, and a width."""

import unicodedata
from collections.abc import Set
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

from gauntlet_generators.fonts import can_set, text_width, typeface
from gauntlet_generators.sheet import Font

TRIES_A_LETTER = 8  # random swaps, each kept if it brings the word nearer to its width
CLOSE_ENOUGH = 0.03  # font sizes
REDRAWS = 20  # of a word that came out as one of the original's
STAND_IN = "•"  # for a symbol that the bundled fonts lack

_ALPHABETS = {"GREEK": "αβγδεζηθικλμνξοπρστυφχψω", "CYRILLIC": "абвгдежзиклмнопрстуфхцчшэюя"}
_RAISED_DIGITS = "¹²³"
_HYPHENS = "\u2010\u2011\u00ad"


def redrawn(text: str, font: Font, width: float, taken: Set[str], random: Random) -> str:
    """Letters keep their case, and their script if it is Latin, Greek or Cyrillic; punctuation stays."""
    choices = [options for character in text if (options := _choices(character, font))] or [STAND_IN]
    for _ in range(REDRAWS):
        word = _fitted(choices, font, width, random)
        if word.casefold() not in taken:
            return word
    return "".join(map(random.choice, choices))


def _choices(character: str, font: Font) -> str:
    if unicodedata.category(character).startswith("M"):
        return ""
    if character.isalpha():
        alphabet = _ALPHABETS.get(unicodedata.name(character, "").partition(" ")[0], ascii_lowercase)
        alphabet = alphabet.upper() if character.isupper() else alphabet
        return alphabet if can_set(alphabet, font.face) else ascii_uppercase if character.isupper() else ascii_lowercase
    if character.isnumeric():
        return _RAISED_DIGITS if "SUPERSCRIPT" in unicodedata.name(character, "") else digits
    if character in _HYPHENS:
        return "-"
    return character if can_set(character, font.face) else STAND_IN


def _fitted(choices: list[str], font: Font, width: float, random: Random) -> str:
    widths = typeface(font).widths
    word = [random.choice(options) for options in choices]
    excess = (text_width("".join(word), font) - width) / font.size
    for _ in range(TRIES_A_LETTER * len(word)):
        if abs(excess) <= CLOSE_ENOUGH:
            break
        place = random.randrange(len(word))
        letter = random.choice(choices[place])
        changed = excess + (widths[letter] - widths[word[place]]) / 1000
        if abs(changed) < abs(excess):
            word[place], excess = letter, changed
    return "".join(word)
