"""From what a font says about a glyph to the text that a reader sees."""

import re
import unicodedata
from functools import lru_cache

from pdfminer.encodingdb import name2unicode

UNKNOWN = "\ufffd"
SOFT_HYPHEN = "\xad"
RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f2\u0621-\u064a\u066e-\u06d3\u06fa-\u08c9]")  # Hebrew and Arabic letters

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = dict.fromkeys([0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_PLAIN = _LIGATURES | _INVISIBLE
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Radicals share their glyphs with ideographs, and Arabic has a code for each shape of a letter.
_PRESENTATION_FORMS = re.compile("[\u2f00-\u2fd5\ufb1d-\ufdff\ufe70-\ufefc]")
_NUMBERED_NAME = re.compile(r"(?:a|c|C|char)?(\d{2,3})|(?:G|x|#)([\dA-Fa-f]{2})")
_SIZED_NAME = re.compile(r"(?:[bB]igg?|text|display|wide(?:r|st)?|small|oldstyle)$")

# Symbols of TeX's mathematics fonts that the Adobe Glyph List lacks.
_TEX_NAMES = {
    "angbracketleft": "⟨", "angbracketright": "⟩", "bardbl": "‖", "ceilingleft": "⌈", "ceilingright": "⌉",
    "circlecopyrt": "◯", "circledot": "⊙", "dotacc": "˙", "epsilon1": "ϵ", "floorleft": "⌊", "floorright": "⌋",
    "greatermuch": "≫", "greaterorequalslant": "⩾", "greaterorsimilar": "≳", "hat": "ˆ", "lessmuch": "≪",
    "lessorequalslant": "⩽", "lessorsimilar": "≲", "lscript": "ℓ", "mapsto": "↦", "negationslash": "\u0338",
    "prime": "′", "similarequal": "≃", "square": "□", "star": "⋆", "vextenddouble": "‖", "vextendsingle": "|",
}  # fmt: skip

# Adobe's Symbol encoding, from code 32 and from code 160.
_SYMBOL = dict(
    enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 32)
) | dict(
    enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭", 160)
)
# The dingbats that word processors offer as bullets and ticks.
_WINGDINGS = dict(
    zip(b" lmnopqrstuvw\x9e\x9f\xa0\xa1\xa7\xa8\xab\xd8\xe0\xe8\xf0\xfb\xfc\xfd\xfe",
        " ●❍■□□❑❒⬧⧫◆❖⬥·•▪○▪◻★➢→➔⇨✗✓☒☑", strict=True)
)  # fmt: skip
_OFFICE_BULLETS = {0xA7: "▪", 0xB7: "•", 0xD8: "➢", 0xFC: "✓"}  # these outlive a change of font
# Unicode's Dingbats block follows ZapfDingbats, but for the shapes that it already had.
_ZAPF = (
    {code: chr(0x26E0 + code) for code in range(0x21, 0x7F)}
    | {code: chr(0x26C0 + code) for code in range(0xA1, 0xFF)}
    | dict(zip(b" %*+Hlnstuw\xa8\xa9\xaa\xab\xd5\xd6\xd7", " ☎☛☞★●■▲▼◆◗♣♦♥♠→↔↕", strict=True))
    | dict(enumerate("①②③④⑤⑥⑦⑧⑨⑩", 0xAC))
)
_SYMBOL_FONT = re.compile(r"(?i)symbol(?:MT|Std|PS)?(?![a-z])|standardsym")
_WINGDINGS_FONT = re.compile(r"(?i)wingdings(?![\s-]?[23])")
_DINGBAT_FONT = re.compile(r"(?i)w(?:ing|eb)dings|dingbats")


def pictorial_encoding(font_name: str) -> dict[int, str]:
    """The built-in encoding of Symbol and of the dingbat fonts; empty for any other font."""
    if _SYMBOL_FONT.match(font_name):
        return _SYMBOL
    return _WINGDINGS if _WINGDINGS_FONT.search(font_name) else _ZAPF if "Dingbats" in font_name else {}


@lru_cache(maxsize=4096)
def glyph_text(stated: str | None, font_name: str) -> str:
    """What a glyph says, given what its font states.

    A dingbat is no letter, whatever is stated. One that we have no character for is nearly always a bullet.
    """
    if stated and len(stated) == 1 and "\uf020" <= stated <= "\uf0ff":  # Windows keeps a symbol font's codes here
        code = ord(stated) - 0xF000
        stated = pictorial_encoding(font_name).get(code) or _OFFICE_BULLETS.get(code, stated)
    if _DINGBAT_FONT.search(font_name) and stated != " " and not "\u2000" <= (stated or "") < "\ue000":
        return pictorial_encoding(font_name).get(ord(stated[0]) if stated else 0, "•")
    text = UNKNOWN if stated is None else plain_text(stated)
    return text[::-1] if len(text) > 1 and text.isalpha() and RIGHT_TO_LEFT.match(text) else text  # as it stands


@lru_cache(maxsize=4096)
def named_character(name: str) -> str | None:
    """By the Adobe Glyph List; or a variant of such a name; or a name that is only a character code."""
    for known in name, _SIZED_NAME.sub("", name.partition(".")[0]):
        if known in _TEX_NAMES:
            return _TEX_NAMES[known]
        try:
            return name2unicode(known)
        except (KeyError, ValueError):
            continue
    if found := _NUMBERED_NAME.fullmatch(name):
        code = int(found[1]) if found[1] else int(found[2], 16)
        return chr(code) if 32 <= code < 127 or 192 <= code < 256 else None
    return None


def plain_text(text: str) -> str:
    """Ligatures spelled out, any white space as " ", invisible marks gone, and control codes as unknown."""
    if text.isascii() and text.isalnum():
        return text
    text = _CONTROLS.sub(UNKNOWN, text).translate(_PLAIN)
    text = _PRESENTATION_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " " if text.isspace() else "".join(text.split())
