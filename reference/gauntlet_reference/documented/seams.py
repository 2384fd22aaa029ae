"""The vetoes, signals and join modes of the documented linker, which looks only at column seams on one page."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gauntlet_contract.chains import HYPHENS
from gauntlet_contract.document import Join
from gauntlet_reference.flow.linker import Seam
from gauntlet_reference.flow.vetoes import LEAST_LETTER_SHARE, LEAST_LETTERS, MOST_DIGITS_A_LETTER
from gauntlet_reference.layout.fragments import PageLayout
from gauntlet_reference.trace import Verdict

FULL_WIDTH = 0.9  # of the fragment's own width: leaves room for a ragged margin
LEAST_INDENT = 0.5  # font sizes: half the smallest usual indent
SAME_SIZE = 0.5  # points: a footnote or a caption differs from the body by more

_LETTER = re.compile("[A-Za-zÀ-ÿ]")
_DIGIT = re.compile("[0-9]")
_LOWER_CASE = re.compile("[a-z]")
_TERMINAL = re.compile(r"""[.!?]["'”’)\]]*$""")
_LIST_MARKER = re.compile(r"(?:[•◦▪‣·*–-]|\(?(?:[0-9]{1,3}|[A-Za-z]|[ivx]+)[.)])\s")


def column_seams(layout: PageLayout) -> Iterator[Seam]:
    """The foot of each column with the head of the next, unless either is a table."""
    for before, after in pairwise(layout.fragments):
        is_next_column = after.column[0] > before.column[1] and after.box[1] < before.box[3]
        if is_next_column and before.lines and after.lines:
            yield Seam(before, after)


def list_marker(seam: Seam) -> Verdict:
    found = _LIST_MARKER.match(seam.first.text)
    return Verdict("list-marker", not found, found[0].strip() if found else None, "none")


def prose_gate(seam: Seam) -> Verdict:
    """Both lines at the seam must read as running text, whatever their fragments are called."""
    lines = [(len(_LETTER.findall(line.text)), len(line.text.replace(" ", ""))) for line in (seam.last, seam.first)]
    fewest = min(letters for letters, _ in lines)
    if fewest < LEAST_LETTERS:
        return Verdict("prose-gate", False, fewest, f">= {LEAST_LETTERS} letters")
    share = min(letters / characters for letters, characters in lines)
    return Verdict(
        "prose-gate", share >= LEAST_LETTER_SHARE, round(share, 2), f">= {LEAST_LETTER_SHARE} letters a character"
    )


def digit_gate(seam: Seam) -> Verdict:
    """One word can get a table's row through the prose gate, so the whole fragments are weighed too."""
    counts = [(len(_DIGIT.findall(side.text)), len(_LETTER.findall(side.text))) for side in seam]
    passed = all(digits <= MOST_DIGITS_A_LETTER * letters for digits, letters in counts)
    worst = max(digits / max(letters, 1) for digits, letters in counts)
    return Verdict("digit-gate", passed, round(worst, 2), f"<= {MOST_DIGITS_A_LETTER} digits a letter")


def title_case(seam: Seam) -> Verdict:
    found = re.fullmatch("[A-Z][a-z]+", seam.first.text)
    return Verdict("title-case", not found, found[0] if found else None, "no lone capitalised word")


def hyphen(seam: Seam) -> Verdict:
    return Verdict("hyphen", seam.last.text.endswith(HYPHENS), seam.last.text[-1:], "a hyphen")


def open_sentence(seam: Seam) -> Verdict:
    return Verdict("open-sentence", not _TERMINAL.search(seam.last.text), seam.last.text[-1:], "no . ! or ?")


def full_width(seam: Seam) -> Verdict:
    """A finished paragraph nearly always ends on a short line."""
    left, _, right, _ = seam.before.box
    share = (seam.last.x1 - left) / (right - left) if right > left else 1.0
    return Verdict("full-width", share >= FULL_WIDTH, round(share, 2), f">= {FULL_WIDTH} of its fragment")


def flush(seam: Seam) -> Verdict:
    indent = seam.first.x0 - min(line.x0 for line in seam.after.lines)
    sizes = indent / seam.first.size if indent else 0.0
    return Verdict("flush", sizes < LEAST_INDENT, round(sizes, 2), f"< {LEAST_INDENT} font sizes of indent")


def same_font(seam: Seam) -> Verdict:
    same = seam.last.font.family == seam.first.font.family and abs(seam.last.size - seam.first.size) <= SAME_SIZE
    fonts = ", then ".join(f"{line.font.family} {line.size:.1f}" for line in (seam.last, seam.first))
    return Verdict("same-font", same, fonts, f"one family, within {SAME_SIZE} points")


def continues(signals: set[str]) -> bool:
    """A one-line fragment is always flush, so that counts only together with the font."""
    has_geometry = "full-width" in signals or {"flush", "same-font"} <= signals
    return "hyphen" in signals or ("open-sentence" in signals and has_geometry)


def join_by_case(line: str, continuation: str) -> Join:
    """A lower-case continuation shows that the hyphen came from the line break."""
    if not line.endswith(HYPHENS):
        return Join.SPACE
    return Join.DEHYPHENATE if _LOWER_CASE.match(continuation) else Join.HYPHEN_KEEP
