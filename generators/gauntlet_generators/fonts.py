"""The fonts that scenes are set in: which characters each has, and how wide they are."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFontFace

from gauntlet_generators.sheet import Face, Font

FONT_FILES = Path(__file__).with_name("font_files")

_NAMES = {  # regular, bold, italic, bold italic
    Face.SERIF: ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    Face.SANS: ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
    Face.MONO: ("Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"),
    Face.EMBEDDED_SERIF: tuple(f"GauntletSerif-{style}" for style in ("Regular", "Bold", "Italic", "BoldItalic")),
    Face.EMBEDDED_SANS: tuple(f"GauntletSans-{style}" for style in ("Regular", "Bold", "Italic", "BoldItalic")),
}
GLYPH_NAMES = {"ﬁ": "fi", "ﬂ": "fl", "−": "minus"}
"""What the standard fonts have beyond WinAnsiEncoding."""


class MissingGlyph(ValueError):
    """A font was asked for a character that it does not have."""


@dataclass(frozen=True, eq=False)
class Typeface:
    """One face in one style."""

    name: str
    widths: dict[str, int]  # of each character that it can set, in thousandths of the font size
    program: TTFontFace | None = None  # None for a standard font, which is not embedded


def typeface(font: Font) -> Typeface:
    return _load(_NAMES[font.face][font.bold + 2 * font.italic])


@lru_cache(maxsize=1 << 15)
def text_width(text: str, font: Font) -> float:
    """From the start of the first glyph to the end of the last, in points, tracking included."""
    face = typeface(font)
    try:
        advance = sum(map(face.widths.__getitem__, text))
    except KeyError as error:
        raise MissingGlyph(f"{face.name} cannot set {error} in {text!r}") from None
    return font.size * (advance / 1000 + font.tracking * max(len(text) - 1, 0))


def space_width(font: Font) -> float:
    """The natural gap between two words. Tracking widens it on both sides, so that words stay apart."""
    return text_width(" ", font) + 2 * font.tracking * font.size


def can_set(text: str, face: Face) -> bool:
    """Whether the face has every character. Its four styles have the same ones."""
    return _load(_NAMES[face][0]).widths.keys() >= set(text)


@cache
def _load(name: str) -> Typeface:
    """Only printable characters count: invisible ones are for the encoding to add."""
    if name in pdfmetrics.standardFonts:
        return Typeface(name, _standard_widths(name))
    program = TTFontFace(str(FONT_FILES / f"{name}.ttf"))
    widths = {chr(point): round(width) for point, width in program.charWidths.items() if chr(point).isprintable()}
    return Typeface(name, widths, program)


def _standard_widths(name: str) -> dict[str, int]:
    by_glyph = pdfmetrics.getTypeFace(name).glyphWidths
    win_ansi = pdfmetrics.getEncoding("WinAnsiEncoding").vector
    glyphs = {bytes([code]).decode("cp1252", "ignore"): glyph for code, glyph in enumerate(win_ansi)} | GLYPH_NAMES
    return {char: by_glyph[glyph] for char, glyph in glyphs.items() if char and char.isprintable()}
