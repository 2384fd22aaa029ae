"""Font dictionaries to faces: which bytes make a glyph, how wide it is, and what it says."""

import re
import struct
from collections.abc import Sequence
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING

from pdfminer.encodingdb import EncodingDB
from pdfminer.pdftypes import PDFStream

from gauntlet_reference.reading.characters import named_character, pictorial_encoding, plain_text
from gauntlet_reference.reading.cmaps import EmbeddedCMap, Ranges
from gauntlet_reference.reading.faces import Face
from gauntlet_reference.reading.objects import (
    Dictionary,
    as_dictionary,
    as_list,
    as_name,
    as_number,
    as_numbers,
    resolved,
    stream_text,
)
from gauntlet_reference.reading.typefaces import describe

if TYPE_CHECKING:
    from pdfminer.cmapdb import CMapBase

_TYPE1_ENTRY = re.compile(r"dup\s++(\d{1,3})\s*+/([^\s/]++)\s++put")
_ENCODINGS = EncodingDB.encodings | {
    # The standard gives the unused codes to the bullet, and second codes to the space and the hyphen.
    "WinAnsiEncoding": dict.fromkeys(range(127, 160), "•") | EncodingDB.win2unicode | {160: " ", 173: "-"}
}
_TEX_LIGATURES = dict(enumerate(("ff", "fi", "fl", "ffi", "ffl"), 11)) | dict(
    enumerate(("ff", "fi", "fl", "ffi", "ffl"), 27)
)
_USUAL_WIDTH = 0.5  # of a letter, in font sizes
_PLAUSIBLE_WIDTHS = (0.2, 1.3)  # a Type 3 font whose mean letter is outside these has a unit that is not its size


def load_face(font: Dictionary) -> Face:
    if as_name(font.get("Subtype")) == "Type0":
        return _CompositeFace(font)
    return _SimpleFace(font)


class _SimpleFace(Face):
    """Type 1, TrueType and Type 3: one byte a glyph."""

    def __init__(self, font: Dictionary) -> None:
        self._dictionary = font
        self._descriptor = as_dictionary(font.get("FontDescriptor"))
        super().__init__(
            describe(as_name(font.get("BaseFont")) or as_name(self._descriptor.get("FontName")), self._descriptor)
        )
        self._to_unicode = EmbeddedCMap(stream_text(font.get("ToUnicode")))
        self._widths = dict(enumerate(as_numbers(font.get("Widths")), int(as_number(font.get("FirstChar")))))
        self._unit = 0.001
        self._type3 = as_name(font.get("Subtype")) == "Type3"
        if self._type3:
            self._unit = next(iter(as_numbers(font.get("FontMatrix"))), self._unit)
            drawn = [abs(width * self._unit) for width in self._widths.values() if width * self._unit]
            mean = sum(drawn) / len(drawn) if drawn else _USUAL_WIDTH
            if not _PLAUSIBLE_WIDTHS[0] <= mean <= _PLAUSIBLE_WIDTHS[1]:
                self.size_factor = mean / _USUAL_WIDTH

    def codes(self, string: bytes) -> Sequence[int]:
        return string

    def takes_word_spacing(self, code: int) -> bool:
        return code == 32

    def width(self, code: int) -> float:
        if self._widths:
            width = self._widths.get(code)
            return (as_number(self._descriptor.get("MissingWidth")) if width is None else width) * self._unit
        from pdfminer.fontmetrics import FONT_METRICS

        widths = FONT_METRICS.get(self.font.name, FONT_METRICS["Courier" if self.font.monospaced else "Helvetica"])[1]
        width = widths.get(self._encoded(code) or "") or widths.get(chr(code))
        return width * self._unit if width else _USUAL_WIDTH if code >= 32 else 0.0  # a line feed shows nothing

    def text(self, code: int) -> str | None:
        text = self._to_unicode.text(code)
        if text is None or text == "\ufffd" or "" < text < "\t":
            return self._encoded(code)
        if len(text) == 1 and code in self._differences:
            named = plain_text(self._encoded(code) or "")
            if named.endswith(text) and named.isalpha():  # Ghostscript maps a ligature to its last letter alone
                return named
        return text

    def _encoded(self, code: int) -> str | None:
        name = self._differences.get(code)
        if name is None:
            return self._base_encoding.get(code)
        if self.font.name == "ZapfDingbats":
            return self._base_encoding.get(code, "•")
        if self._type3 and name == f"a{code}" and code in _TEX_LIGATURES:  # pdfTeX's bitmap fonts
            return _TEX_LIGATURES[code]
        return named_character(name)

    @cached_property
    def _differences(self) -> dict[int, str]:
        names, code = {}, 0
        for item in as_list(as_dictionary(self._dictionary.get("Encoding")).get("Differences")):
            if name := as_name(item):
                names[code] = name
                code += 1
            else:
                code = int(as_number(item))
        return names

    @cached_property
    def _base_encoding(self) -> dict[int, str]:
        encoding = self._dictionary.get("Encoding")
        name = as_name(encoding) or as_name(as_dictionary(encoding).get("BaseEncoding"))
        usual = "WinAnsiEncoding" if as_name(self._dictionary.get("Subtype")) == "TrueType" else "StandardEncoding"
        return pictorial_encoding(self.font.name) or _ENCODINGS.get(name) or self._built_in() or _ENCODINGS[usual]

    def _built_in(self) -> dict[int, str]:
        """The encoding in the clear text of a Type 1 program."""
        entries = _TYPE1_ENTRY.findall(stream_text(self._descriptor.get("FontFile")).partition("eexec")[0])
        return {int(code): text for code, name in entries if (text := named_character(name))}


class _CompositeFace(Face):
    """Type 0: a CMap cuts a string into codes, and gives each its glyph's identifier."""

    def __init__(self, font: Dictionary) -> None:
        self._glyphs = as_dictionary(next(iter(as_list(font.get("DescendantFonts"))), font.get("DescendantFonts")))
        self._descriptor = as_dictionary(self._glyphs.get("FontDescriptor"))
        super().__init__(describe(as_name(self._glyphs.get("BaseFont") or font.get("BaseFont")), self._descriptor))
        self._to_unicode = EmbeddedCMap(stream_text(font.get("ToUnicode")))
        self._codes_are_unicode = as_name(font.get("ToUnicode")).startswith("Identity")
        self._cmap = EmbeddedCMap(stream_text(font.get("Encoding")))
        name = as_name(font.get("Encoding")) or self._cmap.parent
        self._named = _named_cmap(name) if name and not name.startswith(("Identity", "DLIdent")) else None
        self.vertical = name.endswith("V") or as_number(as_dictionary(font.get("Encoding")).get("WMode")) == 1
        self._widths = _width_ranges(as_list(self._glyphs.get("W")))

    def codes(self, string: bytes) -> Sequence[int]:
        if self._named is None and not self._cmap.codespaces:
            return struct.unpack_from(f">{len(string) // 2}H", string)
        codes, start = [], 0
        while start < len(string):
            end = start + self._code_length(string[start : start + 4])
            codes.append(int.from_bytes(string[start:end]))
            start = end
        return codes

    def _code_length(self, ahead: bytes) -> int:
        for low, high in self._cmap.codespaces:
            if all(ord(least) <= byte <= ord(most) for least, byte, most in zip(low, ahead, high, strict=False)):
                return len(low)
        if self._named is None:
            return len(self._cmap.codespaces[0][0])
        return next((length for length in range(1, 5) if list(self._named.decode(ahead[:length]))), 1)

    def takes_word_spacing(self, code: int) -> bool:
        return code == 32 and (self._named is not None or bool(self._cmap.codespaces)) and len(self.codes(b"  ")) == 2

    def width(self, code: int) -> float:
        if self.vertical:
            return -[880, -1000, *as_numbers(self._glyphs.get("DW2"))][-1] / 1000
        found = self._widths.find(self._identifier(code))
        if found is None:
            return as_number(self._glyphs.get("DW"), 1000) / 1000
        widths, index = found
        return as_number(widths[index] if isinstance(widths, list) else widths) / 1000

    def text(self, code: int) -> str | None:
        text = self._to_unicode.text(code)
        if text is not None:
            return text
        return chr(code & 0xFFFF) if self._codes_are_unicode else self._characters.get(self._identifier(code))

    def _identifier(self, code: int) -> int:
        identifier = self._cmap.identifier(code)
        if identifier is None and self._named is not None:
            spellings = (code.to_bytes(length) for length in range(max(1, (code.bit_length() + 7) // 8), 5))
            return next((found for spelling in spellings for found in self._named.decode(spelling)), 0)
        return code if identifier is None else identifier

    @cached_property
    def _characters(self) -> dict[int, str]:
        """By identifier: from Adobe's character collection, or else from the TrueType program's own table."""
        from pdfminer.cmapdb import CMapDB
        from pdfminer.pdffont import TrueTypeFont

        ordering = resolved(as_dictionary(self._glyphs.get("CIDSystemInfo")).get("Ordering"))
        if ordering in (b"Japan1", b"GB1", b"CNS1", b"Korea1"):
            return CMapDB.get_unicode_map(f"Adobe-{ordering.decode()}", self.vertical).cid2unichr
        program = resolved(self._descriptor.get("FontFile2"))
        if not isinstance(program, PDFStream):
            return {}
        try:
            by_glyph = TrueTypeFont(self.font.name, BytesIO(program.get_data())).create_unicode_map().cid2unichr
        except Exception:  # pdfminer fails in many ways on a damaged program; its glyphs are then unknown
            return {}
        table = stream_text(self._glyphs.get("CIDToGIDMap")).encode("latin-1")
        glyphs = struct.unpack_from(f">{min(len(table) // 2, 2**16)}H", table)
        return {cid: by_glyph[glyph] for cid, glyph in enumerate(glyphs) if glyph in by_glyph} if table else by_glyph


def _named_cmap(name: str) -> "CMapBase | None":
    from pdfminer.cmapdb import CMapDB

    try:
        return CMapDB.get_cmap(name)
    except CMapDB.CMapNotFound:
        return None


def _width_ranges(entries: list[object]) -> Ranges[object]:
    """`first [w w ...]` and `first last w`, in any mixture."""
    runs: list[tuple[int, int, object]] = []
    items = map(resolved, entries)
    for item in items:
        first, second = int(as_number(item)), next(items, None)
        if isinstance(second, list):
            runs.append((first, first + len(second) - 1, second))
        else:
            runs.append((first, int(as_number(second)), as_number(next(items, None))))
    return Ranges(runs)
