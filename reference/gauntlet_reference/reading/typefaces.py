"""What a font's name and descriptor say about its looks."""

import re

from gauntlet_reference.reading.content import Font
from gauntlet_reference.reading.objects import Dictionary, as_number

_FIXED_PITCH, _ITALIC, _FORCE_BOLD = 1, 1 << 6, 1 << 18  # bits of the descriptor's Flags
_BOLD_WEIGHT = 600  # semibold and up
_SUBSET = re.compile(r"^(?:[A-Z]{6}\+)+")
# TeX's fonts spell their cut in two capitals: CMBX10, SFTI1000, CMTT9.
_TEX = re.compile(
    r"(?i)(cm|sf|ec)(r|b|bx|bi|bl|rm|rb|ti|sl|tt|st|it|ss|sx|si|so|cc|xc|csc|mi|mib|bxti|bxsl|ssbx|ssi|sltt|itt)\d+"
)
_TEX_BOLD = {"b", "bx", "bi", "bl", "rb", "sx", "so", "xc", "mib", "bxti", "bxsl", "ssbx"}
_TEX_ITALIC = {"bi", "bl", "ti", "sl", "st", "it", "si", "so", "mi", "mib", "bxti", "bxsl", "ssi", "sltt", "itt"}
_TEX_MONOSPACED = {"tt", "st", "it", "sltt", "itt"}
_BOLD = re.compile(r"(?i:bold|black|heavy|demi)|-Medi(?!um)|[-,.](?:Bd|Blk|Hv|Sb|BI?$)|(?<=Libertine)[TO]?[BZ]")
_SLANTED = re.compile(r"(?i:ital|obli|slant|kursiv)|It(?:MT)?$|[-,.]B?I$|(?<=Libertine)[TO]?[BZ]?I")
_MONOSPACED = re.compile(r"(?i)mono(?!type)|courier|consol|typewriter|menlo|NimbusMon|Cursor")
_CUT = re.compile(
    r"[-,].*|(?:PS|MT|(?:Semi|Demi|Extra)?[Bb]old|Italic|Oblique|Regular|Black|Light|Medium|\.B?I?|[\d_ ])+$"
    r"|(?<=Libertine)[TO]?[BZ]?I?$"
)


def describe(base_font: str, descriptor: Dictionary) -> Font:
    name = _SUBSET.sub("", base_font[:200])
    if tex := _TEX.fullmatch(name):
        cut = tex[2].lower()
        return Font(name, tex[1].upper(), cut in _TEX_BOLD, cut in _TEX_ITALIC, cut in _TEX_MONOSPACED)
    flags = int(as_number(descriptor.get("Flags")))
    heavy = flags & _FORCE_BOLD or as_number(descriptor.get("FontWeight")) >= _BOLD_WEIGHT
    return Font(
        name=name,
        family=_CUT.sub("", _CUT.sub("", name)).replace(" ", "") or name,
        bold=bool(heavy or _BOLD.search(name)),
        italic=bool(flags & _ITALIC or as_number(descriptor.get("ItalicAngle")) or _SLANTED.search(name)),
        monospaced=bool(flags & _FIXED_PITCH or _MONOSPACED.search(name)),
    )
