"""A loaded font, which cuts strings into runs of glyphs and remembers the answers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from gauntlet_reference.reading.characters import SOFT_HYPHEN, UNKNOWN, glyph_text
from gauntlet_reference.reading.content import Font
from gauntlet_reference.reading.limits import MOST_GLYPHS, check_glyphs
from gauntlet_reference.reading.syntax import string_value

_NO_WIDTH = 0.05  # a space or soft hyphen narrower than this shows nothing
_MOST_REMEMBERED = 5_000  # strings for one face
_LONGEST_REMEMBERED = 48  # bytes; syllables and words recur, whole lines hardly do


class Run(Struct, gc=False):
    """Glyphs that follow each other with no space, or else one glyph without ink. Widths are in font sizes."""

    text: str  # " " for a space; empty if the glyph shows nothing
    width: float
    glyphs: "Sequence[Run]"  # empty if the run is one glyph
    count: int = 1
    takes_word_spacing: bool = False


class Face(ABC):
    vertical = False
    size_factor = 1.0  # how large the letters are, for a font size of 1

    def __init__(self, font: Font) -> None:
        self.font = font
        self.remembered: dict[str, list[Run]] = {}
        self._by_code: dict[int, Run] = {}

    @abstractmethod
    def codes(self, string: bytes) -> Sequence[int]: ...

    @abstractmethod
    def width(self, code: int) -> float: ...

    @abstractmethod
    def text(self, code: int) -> str | None: ...

    @abstractmethod
    def takes_word_spacing(self, code: int) -> bool: ...

    def runs(self, token: str) -> list[Run]:
        """The runs of a string token. Look in `remembered` first."""
        runs: list[Run] = []
        joined: list[Run] = []
        text, width, known = "", 0.0, self._by_code
        codes = self.codes(string_value(token).encode("latin-1"))
        if len(codes) > MOST_GLYPHS:
            check_glyphs(len(codes))
        for code in codes:
            glyph = known[code] if code in known else self._glyph(code)
            if glyph.text > " " and not glyph.takes_word_spacing:
                joined.append(glyph)
                text += glyph.text
                width += glyph.width
                continue
            if joined:
                runs.append(Run(text, width, joined, len(joined)))
                joined, text, width = [], "", 0.0
            runs.append(glyph)
        if joined:
            runs.append(Run(text, width, joined, len(joined)))
        if len(self.remembered) == _MOST_REMEMBERED:
            self.remembered.clear()
        if len(token) <= _LONGEST_REMEMBERED:
            self.remembered[token] = runs
        return runs

    def _glyph(self, code: int) -> Run:
        text, width = glyph_text(self.text(code), self.font.name), self.width(code)
        if text in (" ", SOFT_HYPHEN, UNKNOWN) and abs(width) < _NO_WIDTH * self.size_factor:
            text = ""
        glyph = self._by_code[code] = Run(text, width, (), 1, self.takes_word_spacing(code))
        return glyph
