"""The fonts of one PDF: a one-byte code for each character that it uses, and the objects that say so."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import FF_ITALIC, FF_NONSYMBOLIC, FF_SYMBOLIC, TTFontFace

from gauntlet_generators.fonts import GLYPH_NAMES, MissingGlyph, Typeface, typeface
from gauntlet_generators.painting.hyphens import HIDDEN, SOFT, VISIBLE_HYPHENS, as_drawn
from gauntlet_generators.painting.syntax import Indirect, array, stream
from gauntlet_generators.sheet import Run

SPACE = 32  # Tw applies to this code alone
_FREE_CODES = [*range(SPACE + 1, 256), *range(1, SPACE)]
_DIFFERENCES = GLYPH_NAMES | dict.fromkeys(VISIBLE_HYPHENS, "hyphen") | {HIDDEN: "space"}
_DIFFERENCE_CODES = {char: code for code, char in enumerate(_DIFFERENCES, start=1)}
_DISPUTED_WIDTHS = frozenset("€@«»‹›±÷µ¶·¯")  # the fonts that stand in for the standard ones differ here
_MAPPINGS_A_BLOCK = 100  # the most that a CMap allows


@dataclass(frozen=True)
class Subset:
    resource: str  # its name in the page's resources
    face: Typeface
    codes: dict[str, int]
    escapes: dict[int, str]  # for str.translate: text to the inside of a literal string

    def dictionary(self) -> Indirect:
        entries = _embedded(self, self.face.program) if self.face.program else _standard(self)
        return Indirect({"Type": "/Font", **entries})


def runs_to_subsets(runs: Iterable[Run]) -> dict[Typeface, Subset]:
    used: dict[Typeface, set[str]] = defaultdict(set)
    for run in runs:
        used[typeface(run.font)].update("".join(run.words))
    return {face: _subset(f"F{i}", face, sorted(chars - {" "})) for i, (face, chars) in enumerate(used.items(), 1)}


def _subset(resource: str, face: Typeface, chars: list[str]) -> Subset:
    if missing := set(as_drawn("".join(chars))) - face.widths.keys():
        raise MissingGlyph(f"{face.name} cannot set {min(missing)!r}")
    if len(chars) > len(_FREE_CODES):
        raise MissingGlyph(f"{face.name} cannot set over {len(_FREE_CODES)} different characters in one PDF")
    if face.program:
        codes = dict(zip(chars, _FREE_CODES, strict=False))
    else:
        codes = {char: _DIFFERENCE_CODES.get(char) or char.encode("cp1252")[0] for char in chars}
    codes[" "] = SPACE
    return Subset(resource, face, codes, {ord(char): _escaped(code) for char, code in codes.items()})


def _escaped(code: int) -> str:
    if chr(code) in "()\\":
        return "\\" + chr(code)
    return chr(code) if SPACE <= code < 127 else f"\\{code:03o}"


def _standard(subset: Subset) -> dict[str, object]:
    """A bare name, as most producers write it, unless readers could disagree on a character or its width."""
    name = subset.face.name
    entries: dict[str, object] = {"Subtype": "/Type1", "BaseFont": f"/{name}", "Encoding": "/WinAnsiEncoding"}
    differences = " ".join(f"{code} /{_DIFFERENCES[char]}" for char, code in subset.codes.items() if code < SPACE)
    if not differences and _DISPUTED_WIDTHS.isdisjoint(subset.codes):
        return entries
    ascent, descent = pdfmetrics.getAscentDescent(name)
    italic = "Italic" in name or "Oblique" in name
    descriptor = _descriptor(name, FF_NONSYMBOLIC | FF_ITALIC * italic, ascent, descent, -12 * italic)
    return entries | {
        "Encoding": f"<< /Type /Encoding /BaseEncoding /WinAnsiEncoding /Differences [{differences}] >>",
        "FontDescriptor": Indirect(descriptor),
        **_widths_and_meanings(subset),
    }


def _embedded(subset: Subset, program: TTFontFace) -> dict[str, object]:
    points = [0] * (max(subset.codes.values()) + 1)
    for char, code in subset.codes.items():
        points[code] = ord(as_drawn(char) or char)
    data = program.makeSubset(points)
    tag = "".join(chr(ord("A") + int(digit, 16)) for digit in f"{crc32(data):08x}"[:6])
    name = f"{tag}+{subset.face.name}"
    flags = program.flags & ~FF_NONSYMBOLIC | FF_SYMBOLIC
    descriptor = _descriptor(name, flags, program.ascent, program.descent, program.italicAngle)
    return {
        "Subtype": "/TrueType",
        "BaseFont": f"/{name}",
        "FontDescriptor": Indirect(descriptor | {"FontFile2": stream(data, Length1=len(data))}),
        **_widths_and_meanings(subset),
    }


def _descriptor(name: str, flags: int, ascent: float, descent: float, slant: float) -> dict[str, object]:
    return {
        "Type": "/FontDescriptor",
        "FontName": f"/{name}",
        "Flags": flags,
        "FontBBox": array((-200, round(descent), 1100, round(ascent))),
        "ItalicAngle": round(slant),
        "Ascent": round(ascent),
        "Descent": round(descent),
        "CapHeight": round(ascent),
        "StemV": 140 if "Bold" in name else 85,
    }


def _widths_and_meanings(subset: Subset) -> dict[str, object]:
    widths = {code: subset.face.widths.get(as_drawn(char), 0) for char, code in subset.codes.items()}
    first, last = min(widths), max(widths)
    return {
        "FirstChar": first,
        "LastChar": last,
        "Widths": f"[{' '.join(str(widths.get(code, 0)) for code in range(first, last + 1))}]",
        "ToUnicode": stream(_to_unicode(subset.codes)),
    }


def _to_unicode(codes: dict[str, int]) -> str:
    pairs = sorted(f"<{code:02X}> <{ord(SOFT if char == HIDDEN else char):04X}>\n" for char, code in codes.items())
    blocks = (pairs[i : i + _MAPPINGS_A_BLOCK] for i in range(0, len(pairs), _MAPPINGS_A_BLOCK))
    return (
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
        "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
        "1 begincodespacerange\n<00> <FF>\nendcodespacerange\n"
        + "".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks)
        + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"
    )
