"""The labels of list items, footnotes and captions."""

import re

BULLET = re.compile("[•◦▪▫■□●○◆◇♦❖‣⁃∙·►▶▸➢➤➔→⇒✓✔☐❑\ue000-\uf8ff]")  # symbol fonts keep theirs in the private use area
_ORDINAL = r"(?:\d{1,3}|[a-zA-Zа-яα-ω]|[ivx]{2,5}|[IVX]{2,5})"
LIST_LABEL = re.compile(rf"{BULLET.pattern}|[-–—−*]|{_ORDINAL}[.)]|\({_ORDINAL}\)|\[\d{{1,3}}\]")
NOTE_LABEL = re.compile(r"\d{1,3}|[¹²³⁰-⁹]{1,3}|[*∗†‡§¶]{1,5}")
SECTION_NUMBER = re.compile(r"[A-Z\d]\d?(?:\.\d{1,2})+\.?")
HEADING_NUMBER = re.compile(r"(?:[A-Z]\.|[IVX]+\.|\d\d?(?:\.\d\d?)*\.?) (?=[^\W\d_a-zа-я])")
CAPTION = re.compile(
    r"(?i:fig(?:ure|ura)?|tab(?:le|leau|elle|ella|ela|la)?|abb(?:ildung)?|chart|exhibit|scheme|listing|plate"
    r"|рис(?:унок)?|табл(?:ица)?|πίνακας|σχήμα|[图圖図表])\.? ?"
    r"(?:[A-Z]{0,2}[-.]?\d+(?:[-.–]\d+)*[a-z]?|[IVX]+)(?:$| ?[:.|–—-](?!\d)| (?=[^\W\d_a-zа-я]))"
)


def is_label(word: str) -> bool:
    """A single character counts too, since a symbol font's bullet may be read as any letter."""
    return len(word) == 1 or any(pattern.fullmatch(word) for pattern in (LIST_LABEL, NOTE_LABEL, SECTION_NUMBER))
