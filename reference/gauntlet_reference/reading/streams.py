"""Streams that stop decompressing at the limit. pdfminer's own decoding has none."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from typing import Any

from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.lzw import LZWDecoder
from pdfminer.pdftypes import DecipherCallable, PDFStream, int_value
from pdfminer.psparser import literal_name
from pdfminer.utils import apply_png_predictor, apply_tiff_predictor

from gauntlet_reference.reading.limits import MOST_FILTERS, MOST_SLOW_BYTES, MOST_STREAM_BYTES, check_count, check_size

_FLATE_STEP = 2**14  # deflate expands at most a thousandfold, so one step gives at most 16 MB
_FLUSHED = b"\0\0\xff\xff"


class DamagedStream(Exception):
    """The data cannot be decoded to its end. `readable` is what came before the damage."""

    def __init__(self, cause: str, readable: bytes = b"") -> None:
        super().__init__(cause)
        self.readable = readable


class BoundedStream(PDFStream):
    """Decoded anew for each use, so that a long document's content is never all in memory."""

    def __init__(self, attrs: dict[str, Any], raw: memoryview, decipher: DecipherCallable | None = None) -> None:
        super().__init__(attrs, b"", decipher)
        self._raw = raw  # a view of the file: most of a file is images, which are never decoded

    def get_data(self) -> bytes:
        data = bytes(self._raw)
        if self.decipher and self.objid is not None:
            data = self.decipher(self.objid, self.genno or 0, data, self.attrs)
        filters = self.get_filters()
        check_count(len(filters), MOST_FILTERS, "filters on a stream")
        for name, parameters in filters:
            if literal_name(name) == "Crypt":
                continue
            decoder = _DECODERS.get(literal_name(name))
            if decoder is None:
                raise DamagedStream(f"the filter {literal_name(name)} is not one for text")
            if decoder is not _flate:
                check_size(len(data), MOST_SLOW_BYTES, f"a stream with the filter {literal_name(name)}")
            data = _joined(decoder(data))
            if isinstance(parameters, dict):
                data = _unpredicted(data, parameters)
        return data


def _joined(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    try:
        for chunk in chunks:
            data += chunk
            check_size(len(data), MOST_STREAM_BYTES, "a decompressed stream")
    except (zlib.error, ValueError, IndexError) as error:
        raise DamagedStream("a compressed stream is damaged", bytes(data)) from error
    return bytes(data)


def _flate(data: bytes) -> Iterator[bytes]:
    """Some producers leave out the checksum, or flush and never finish. Neither loses anything."""
    inflater, checksum = zlib.decompressobj(-zlib.MAX_WBITS), 1
    data = data.lstrip(b"\r\n")
    for start in range(2, len(data), _FLATE_STEP):
        yield (chunk := inflater.decompress(data[start : start + _FLATE_STEP]))
        checksum = zlib.adler32(chunk, checksum)
        if inflater.eof:
            stated = (inflater.unused_data + data[start + _FLATE_STEP :])[:4]
            if len(stated) == 4 and int.from_bytes(stated) not in (0, checksum):
                raise zlib.error("wrong checksum")
            return
    if data and not data.rstrip(b"\r\n").endswith(_FLUSHED):
        raise zlib.error("cut short")


def _run_length(data: bytes) -> Iterator[bytes]:
    position = 0
    while position < len(data) and (length := data[position]) != 128:
        end = position + 2 + (length if length < 128 else 0)
        yield data[position + 1 : end] * (1 if length < 128 else 257 - length)
        position = end


def _unpredicted(data: bytes, parameters: dict[str, Any]) -> bytes:
    predictor = int_value(parameters.get("Predictor", 1))
    if predictor < 2:
        return data
    check_size(len(data), MOST_SLOW_BYTES, "a stream with a predictor")
    colours, columns = int_value(parameters.get("Colors", 1)), int_value(parameters.get("Columns", 1))
    bits = int_value(parameters.get("BitsPerComponent", 8))
    if not 0 < colours * columns <= 8 * len(data):
        raise DamagedStream("a stream's predictor does not fit its data")
    if predictor == 2:
        return apply_tiff_predictor(colours, columns, bits, data)
    return apply_png_predictor(predictor, colours, columns, bits, data)


_DECODERS: dict[str, Callable[[bytes], Iterable[bytes]]] = {
    **dict.fromkeys(("FlateDecode", "Fl"), _flate),
    **dict.fromkeys(("LZWDecode", "LZW"), lambda data: LZWDecoder(BytesIO(data)).run()),
    **dict.fromkeys(("RunLengthDecode", "RL"), _run_length),
    **dict.fromkeys(("ASCII85Decode", "A85"), lambda data: map(ascii85decode, [data])),
    **dict.fromkeys(("ASCIIHexDecode", "AHx"), lambda data: map(asciihexdecode, [data])),
}
