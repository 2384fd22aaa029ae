"""pdfminer's document, with objects parsed by our tokenizer and a cross-reference table that can be rebuilt."""

import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any
from weakref import proxy

from pdfminer.pdfdocument import PDFBaseXRef, PDFDocument, PDFXRef
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFObjRef, PDFStream, decipher_all
from pdfminer.psparser import PSKeyword, PSLiteral, literal_name

from gauntlet_contract.document import Box
from gauntlet_reference.reading.encryption import Unlocking
from gauntlet_reference.reading.geometry import IDENTITY, Matrix, multiplied, transformed
from gauntlet_reference.reading.limits import MOST_PACKED_BYTES, check_size
from gauntlet_reference.reading.streams import BoundedStream, DamagedStream
from gauntlet_reference.reading.syntax import object_text, values

Dictionary = dict[str, Any]

_HEADER = re.compile(rb"[\s\0]*+(\d{1,10})\s++(\d{1,5})\s*+obj")
_LANDMARK = re.compile(rb"(?<!\d)(\d{1,10})\s++(\d{1,5})\s*+obj|trailer(?=\s*<<)")
_STREAM_START = re.compile(rb"stream[ \t]*+(?:\r\n|\n|\r)?")
_STREAM_END = re.compile(rb"[\s\0]*+endstream")
_ANY_END = re.compile(rb"endstream|endobj")
_LONGEST_HEADER = 20  # bytes before `obj`
_TRAILER_KEYS = ("Root", "Encrypt", "ID")


def resolved(value: object) -> Any:
    """References to references are followed only so far, since they may form a ring."""
    for _ in range(8):
        if not isinstance(value, PDFObjRef):
            return value
        value = value.resolve()
    return None


def as_dictionary(value: object) -> Dictionary:
    value = resolved(value)
    return value if isinstance(value, dict) else value.attrs if isinstance(value, PDFStream) else {}


def as_list(value: object) -> list[Any]:
    value = resolved(value)
    return value if isinstance(value, list) else []


def as_name(value: object) -> str:
    value = resolved(value)
    return literal_name(value) if isinstance(value, PSLiteral) else ""


def as_number(value: object, default: float = 0.0) -> float:
    value = resolved(value)
    return value if isinstance(value, int | float) else default


def as_numbers(value: object) -> list[float]:
    return [item if type(item) is int else as_number(item) for item in as_list(value)]


def as_box(value: object) -> Box | None:
    """A rectangle, whichever two corners the file gives; None if it has no area."""
    corners = as_numbers(value)
    if len(corners) != 4 or corners[0] == corners[2] or corners[1] == corners[3]:
        return None
    return transformed(corners, IDENTITY)


def as_matrix(value: object) -> Matrix:
    entries = as_numbers(value)
    return multiplied(entries, IDENTITY) if len(entries) == 6 else IDENTITY


def stream_text(value: object, damage: list[str] | None = None) -> str:
    """As much of a stream as can be decoded, as Latin-1. If that is not all, the cause is added to `damage`."""
    value = resolved(value)
    try:
        if not isinstance(value, PDFStream):
            raise DamagedStream("content is missing from the file")
        return value.get_data().decode("latin-1")
    except DamagedStream as error:
        if damage is not None:
            damage.append(str(error))
        return error.readable.decode("latin-1")


class _Parser(PDFParser):
    """Reads the cross-reference streams, which must be bounded like any other."""

    def set_document(self, doc: PDFDocument) -> None:
        super().set_document(proxy(doc))

    def do_keyword(self, pos: int, token: PSKeyword) -> None:
        super().do_keyword(pos, token)
        if self.curstack and isinstance(stream := self.curstack[-1][1], PDFStream):
            self.curstack[-1] = (pos, BoundedStream(stream.attrs, memoryview(stream.rawdata or b"")))


class Objects(Unlocking):
    """With `rebuild`, the objects are found by scanning the file, whatever its cross-reference table says."""

    def __init__(self, data: bytes, password: str, *, rebuild: bool) -> None:
        self._data = data
        self._rebuild = rebuild
        self._objects: dict[int, object] = {}
        self._packs: dict[int, dict[int, str]] = {}
        self._packed_bytes = 0
        self._scanned_packs: list[int] = []
        self._tables_read: set[int] = set()
        self._reference = partial(PDFObjRef, proxy(self))  # no ring, so a file is freed as soon as it is dropped
        self._scanned: PDFXRef | None = None
        super().__init__(_Parser(BytesIO(data)), password, fallback=False)

    def find_xref(self, parser: PDFParser) -> int:
        return 0 if self._rebuild else super().find_xref(parser)

    def read_xref_from(self, parser: PDFParser, start: int, xrefs: list[PDFBaseXRef]) -> None:
        if self._rebuild:
            xrefs.append(self._scan())
        elif start not in self._tables_read:
            self._tables_read.add(start)
            super().read_xref_from(parser, start, xrefs)

    def getobj(self, objid: int) -> object:
        """A missing object is null, as the standard says."""
        if objid not in self._objects:
            self._objects[objid] = None  # what an object gets that needs itself in order to be read
            try:
                self._objects[objid] = self._load(objid)
            except BaseException:
                del self._objects[objid]
                raise
        return self._objects[objid]

    def _load(self, number: int) -> object:
        for table in self.xrefs:
            try:
                pack, position, _ = table.get_pos(number)
            except KeyError:
                continue
            if pack is not None:
                return self._packed(pack, number)
            header = _HEADER.match(self._data, position)
            if header and int(header[1]) == number:
                return self._object_after(header)
            break
        return self._load_by_scan(number)

    def _load_by_scan(self, number: int) -> object:
        place = self._scan().offsets.get(number)
        if place and (header := _HEADER.match(self._data, place[1])):
            return self._object_after(header)
        holder = next((pack for pack in reversed(self._scanned_packs) if number in self._pack(pack)), None)
        return None if holder is None else self._packed(holder, number)

    def _object_after(self, header: re.Match[bytes]) -> object:
        number, generation = int(header[1]), int(header[2])
        text = object_text(self._data, header.end())
        value = self._first_value(text)
        start = _STREAM_START.match(self._data, header.end() + len(text))
        if start and isinstance(value, dict):
            stream = BoundedStream(value, self._stream_bytes(start.end(), value.get("Length")), self.decipher)
            stream.set_objid(number, generation)
            return stream
        return decipher_all(self.decipher, number, generation, value) if self.decipher else value

    def _stream_bytes(self, start: int, length: object) -> memoryview:
        end = start + max(0, int(as_number(length)))
        if end > len(self._data) or not _STREAM_END.match(self._data, end):
            found = _ANY_END.search(self._data, start)
            end = found.start() if found else len(self._data)
            end -= 2 if self._data.endswith(b"\r\n", start, end) else self._data.endswith((b"\r", b"\n"), start, end)
        return memoryview(self._data)[start:end]

    def _first_value(self, text: str) -> object:
        return next(iter(values(text, self._reference)), None)

    def _packed(self, pack: int, number: int) -> object:
        return self._first_value(self._pack(pack).get(number, ""))

    def _pack(self, number: int) -> dict[int, str]:
        """The unparsed objects of an object stream. Most are never needed: tags, links and outlines."""
        if number not in self._packs:
            stream = self.getobj(number)
            text, first = stream_text(stream), int(as_number(as_dictionary(stream).get("First")))
            self._packed_bytes += len(text)
            check_size(self._packed_bytes, MOST_PACKED_BYTES, "the sum of the object streams")
            index = [number for number in values(f"[{text[:first]}]")[0] if isinstance(number, int)]
            starts = [first + offset for offset in index[1::2]]
            places = zip(index[::2], starts, [*starts[1:], len(text)], strict=False)
            self._packs[number] = {member: text[start:end] for member, start, end in places}
        return self._packs[number]

    def _scan(self) -> PDFXRef:
        """Where each object really is. Of two with one number, the later is the newer."""
        if self._scanned is None:
            self._scanned = table = PDFXRef()
            for header, text in self._landmarks():
                if header[1]:
                    table.offsets[int(header[1])] = (None, header.start(), int(header[2]))
                    if "/ObjStm" in text:
                        self._scanned_packs.append(int(header[1]))
                    elif "/Catalog" in text:
                        table.trailer["Root"] = self._reference(int(header[1]))
                if "/Root" in text:
                    trailer = as_dictionary(self._first_value(text))
                    table.trailer.update({key: trailer[key] for key in _TRAILER_KEYS if key in trailer})
        return self._scanned

    def _landmarks(self) -> Iterator[tuple[re.Match[bytes], str]]:
        """Each object header and trailer outside the streams, with the text that follows it."""
        position = 0
        while found := _LANDMARK.search(self._data, position):
            text = object_text(self._data, found.end())
            yield found, text
            position = found.end() + len(text)
            if self._data.startswith(b"stream", position):
                position = end.end() if (end := _ANY_END.search(self._data, position)) else len(self._data)
            elif self._data.startswith(b"obj", position):  # no `endobj`: the text ran on into the next header
                position = max(found.end(), position - _LONGEST_HEADER)
