"""Embedded CMaps: from character codes to Unicode, or to glyph identifiers."""

import re
from bisect import bisect_right
from typing import Generic, TypeVar

from gauntlet_reference.reading.limits import MOST_OBJECT_BYTES, check_size

T = TypeVar("T")

_SECTION = re.compile(r"begin(bfchar|bfrange|cidchar|cidrange|codespacerange)((?:[^n]++|n(?<!en))*+)")
_CODE = r"<([\da-fA-F]{1,8})>\s*+"
_PAIR = re.compile(rf"{_CODE}(?:<([\s\da-fA-F]*+)>|(\d{{1,9}}))", re.ASCII)
_RANGE = re.compile(rf"{_CODE}{_CODE}(?:<([\s\da-fA-F]*+)>|(\d{{1,9}})|\[([^\[\]]*+)\])", re.ASCII)
_HEX = re.compile(r"<([\s\da-fA-F]*+)>", re.ASCII)
_PARENT = re.compile(r"/([\w-]++)\s++usecmap")


class Ranges(Generic[T]):
    """Values for runs of codes. Runs are not expanded: one line of a file may cover four billion codes."""

    def __init__(self, runs: list[tuple[int, int, T]]) -> None:
        self._runs = sorted(runs, key=lambda run: run[0])
        self._starts = [run[0] for run in self._runs]

    def find(self, code: int) -> tuple[T, int] | None:
        """The value of the run that holds `code`, and how far into the run it is."""
        index = bisect_right(self._starts, code)
        for start, end, value in reversed(self._runs[max(0, index - 4) : index]):  # runs may overlap a little
            if code <= end:
                return value, code - start
        return None


class EmbeddedCMap:
    """Targets stay hexadecimal until they are asked for, because a page uses few of them."""

    def __init__(self, text: str) -> None:
        check_size(len(text), MOST_OBJECT_BYTES, "a CMap")
        self.codespaces: list[tuple[str, str]] = []  # lowest and highest code, a character a byte
        self.parent = found[1] if "usecmap" in text and (found := _PARENT.search(text)) else ""
        self._singles: dict[int, str] = {}
        runs: list[tuple[int, int, str]] = []
        for kind, body in _SECTION.findall(text):
            if kind == "codespacerange":
                self.codespaces += [(_bytes(low), _bytes(high)) for low, high, _ in _PAIR.findall(body) if high]
            elif kind.endswith("char"):
                for code, target, number in _PAIR.findall(body):
                    self._singles[int(code, 16)] = f"{int(number):04x}" if number else target
            else:
                for low, high, target, number, targets in _RANGE.findall(body):
                    if targets:
                        self._singles.update(enumerate(_HEX.findall(targets), int(low, 16)))
                    else:
                        runs.append((int(low, 16), int(high, 16), f"{int(number):04x}" if number else target))
        self._runs = Ranges(runs)

    def text(self, code: int) -> str | None:
        target = self._target(code)
        if target is None:
            return None
        return target.decode("latin-1") if len(target) == 1 else target.decode("utf-16-be", "replace")

    def identifier(self, code: int) -> int | None:
        target = self._target(code)
        return None if target is None else int.from_bytes(target)

    def _target(self, code: int) -> bytes | None:
        found = (self._singles[code], 0) if code in self._singles else self._runs.find(code)
        if found is None:
            return None
        first = _bytes(found[0]).encode("latin-1")
        return ((int.from_bytes(first) + found[1]) % (1 << 8 * len(first))).to_bytes(len(first))


def _bytes(digits: str) -> str:
    digits = "".join(digits.split())
    return bytes.fromhex("0" * (len(digits) % 2) + digits).decode("latin-1")
