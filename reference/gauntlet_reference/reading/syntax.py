"""The tokenizer. Data is Latin-1 text, one character a byte.

One regular expression cuts content into operations and leaves the operands unparsed: most operators do not matter
to the reader, and most of the others take plain numbers.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from pdfminer.psparser import LIT, PSLiteral

from gauntlet_reference.reading.limits import MOST_NESTING, MOST_OBJECT_BYTES, check_count, check_size

_PARENTHESIS_DEPTH = 12  # unescaped pairs within a string; producers escape all but the first few
_BATCH = 20_000  # operations
_LISTED_AT_ONCE = 2**19  # a list of operations is quicker than an iterator, but 50 times the size of its content


def _string_pattern(depth: int) -> str:
    """An unclosed string runs to the end of the data, so that no input makes a match fail and start again."""
    inside = rf"[^()\\]++|\\.?|{_string_pattern(depth - 1)}" if depth else r"[^)\\]++|\\.?"
    return rf"\((?:{inside})*+\)?"


_STRING = _string_pattern(_PARENTHESIS_DEPTH)
_REGULAR = r"[^\s\0/%\[\]()<>{}]"
_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)"
_HEX = r"<[\s\da-fA-F]*+>?"
_COMMENT = r"%[^\r\n]*+"
# Image data may hold "EI" by chance. The real one is followed by operators, which are printable.
_INLINE_IMAGE = r"BI(?=[\s/]).*?(?:[\s>\0]EI(?=\s[\s!-~]{0,9}(?:\Z|\()|\s[\s!-~]{10})|\Z)"
# Browsers show each glyph by itself, a step to the right of the last. Read together, they take half the time.
_STEP = r"\s++(\d++\.?\d*+) 0 Td\s*+(<[\da-fA-F]++>)\s*+Tj(?!\S)"
_STEPS = "Tj(?:" + _STEP.replace("+(", "+(?:") + "){1,1000}+"
_FLAGS = re.ASCII | re.DOTALL
_OPERATION = re.compile(
    rf"""((?:[^A-Za-z'"(</%]++|{_STRING}|/{_REGULAR}*+|<<|{_HEX}|{_COMMENT}|true|false|null)*+)"""
    rf"""({_STEPS}|{_INLINE_IMAGE}|[A-Za-z]{_REGULAR}*+|['"]|\Z)""",
    _FLAGS,
)
_SHOWN = re.compile(rf"[\s\[]*+(?:({_NUMBER})\s*+)?(?:({_STRING}|{_HEX})|{_COMMENT}|)", _FLAGS)
_TOKEN = re.compile(
    rf"/{_REGULAR}*+|\d++\s++\d++\s++R\b|{_NUMBER}|<<|>>|\[[-\d.\s]*+\]|[\[\]]|{_STRING}|{_HEX}|{_COMMENT}|[A-Za-z]++",
    _FLAGS,
)
_OBJECT = re.compile(
    rf"(?:[^(/%esxo]++|/{_REGULAR}*+|{_STRING}|{_COMMENT}|(?!endobj|stream|startxref|xref|obj).)*+".encode(), re.DOTALL
)
_ESCAPE = re.compile(r"\\([0-7]{1,3}|\r\n|.?)", _FLAGS)
_UNLIKE_PYTHON = re.compile(r"\\(?![0-3nrtbf])")  # without these, Python's codec reads the escapes, and much sooner
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "\n": "", "\r": "", "\r\n": ""}
_NAME_ESCAPE = re.compile(r"#([\da-fA-F]{2})", _FLAGS)
_CONSTANTS = {"true": True, "false": False, "null": None}

shown_strings: Callable[[str], list[tuple[str, str]]] = _SHOWN.findall
"""The operands of Tj or TJ as pairs of a kern and a string token; either may be empty."""

stepped_strings: Callable[[str], list[tuple[str, str]]] = re.compile(_STEP, _FLAGS).findall
"""Each `STEP 0 Td <STRING> Tj` that follows a Tj, as a pair of the step and the string token."""


def operations(content: str) -> Iterator[list[tuple[str, str]]]:
    """Batches of pairs of unparsed operands and operator.

    An inline image is one operator that starts with "BI". A Tj with the steps after it is one that starts with "Tj".
    """
    if len(content) <= _LISTED_AT_ONCE:
        yield _OPERATION.findall(content)
        return
    matches = _OPERATION.finditer(content)
    while batch := [(found[1].strip("\0\t\n\f\r "), found[2]) for found in islice(matches, _BATCH)]:
        check_size(max([len(operands) for operands, _ in batch]), MOST_OBJECT_BYTES, "an operand")
        yield batch


def object_text(data: bytes, start: int) -> str:
    """From `start` up to the keyword that ends an object or a trailer."""
    found = _OBJECT.match(data, start)
    return found[0].decode("latin-1") if found else ""


def numbers(operands: str) -> list[float]:
    try:
        return [*map(float, operands.split())]
    except ValueError:
        return [float(value) for value in values(operands) if isinstance(value, int | float)]


def string_value(token: str) -> str:
    """The bytes that a `(literal)` or `<hex>` token stands for."""
    if token[0] == "<":
        digits = "".join(token.strip("<>").split())
        return bytes.fromhex(digits + "0" * (len(digits) % 2)).decode("latin-1")
    string = token[1:-1]
    if "\\" not in string:
        return string
    if _UNLIKE_PYTHON.search(string):
        return _ESCAPE.sub(_unescaped, string)
    return string.encode("latin-1").decode("unicode_escape")


def values(text: str, reference: Callable[[int], object] = int) -> list[Any]:
    """Operands or objects, in pdfminer's types. `reference` makes the value of `12 0 R` from its number."""
    check_size(len(text), MOST_OBJECT_BYTES, "an object")
    current: list[Any] = []
    enclosing: list[list[Any]] = []
    for token in _TOKEN.findall(text):
        first = token[0]
        if first == "/":
            current.append(LIT(_name(token[1:])))
        elif first in "0123456789-+.":
            current.append(reference(int(token.split()[0])) if token[-1] == "R" else _number(token))
        elif token == "[" or token == "<<":
            enclosing.append(current)
            check_count(len(enclosing), MOST_NESTING, "nested arrays or dictionaries")
            current = []
        elif token == "]" or token == ">>":
            if enclosing:
                items, current = current, enclosing.pop()
                current.append(items if token == "]" else _dictionary(items))
        elif first == "[":
            current.append(_number_array(token[1:-1]))
        elif first in "(<":
            current.append(string_value(token).encode("latin-1"))
        elif token in _CONSTANTS:
            current.append(_CONSTANTS[token])
    return current


def _number(token: str) -> float:
    return float(token) if "." in token or len(token) > 20 else int(token)


def _number_array(text: str) -> list[Any]:
    try:
        return list(map(float if "." in text else int, text.split()))
    except ValueError:
        return values(text)


def _name(text: str) -> str | bytes:
    """As pdfminer has it: text if it is UTF-8, or else bytes."""
    if text.isascii() and "#" not in text:
        return text
    name = _NAME_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text).encode("latin-1")
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name


def _dictionary(items: list[Any]) -> dict[str, Any]:
    """Whatever stands where a key should and is no name is skipped, so that it costs no other entry."""
    entries, remaining = {}, iter(items)
    for key in remaining:
        if type(key) is PSLiteral and (value := next(remaining, None)) is not None:
            entries[str(key.name)] = value
    return entries


def _unescaped(found: re.Match[str]) -> str:
    escape = found[1]
    return chr(int(escape, 8) & 0xFF) if "0" <= escape[:1] <= "7" else _ESCAPED.get(escape, escape)
