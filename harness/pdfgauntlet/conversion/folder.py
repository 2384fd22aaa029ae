"""The output folder of `extract`, in which a file is replaced only if it is still as `extract` wrote it.

The outputs are the user's documents and carry no signature, so a hidden record lists them. It is only ever appended
to, and before the file is written: neither an interruption nor a second process can then leave a file unaccounted for.
"""

import filecmp
import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Literal

import msgspec

from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file, write_file

RECORD = ".pdfgauntlet-extract.jsonl"


class _Entry(msgspec.Struct, frozen=True):
    version: Literal[1]
    name: str
    sha256: str
    source: str  # the PDF's full path


class OutputFolder:
    def __init__(self, folder: Path, suffix: str) -> None:
        self._folder, self._suffix = folder, suffix
        self._record = folder / RECORD
        try:
            if not next(path for path in (folder, *folder.absolute().parents) if path.exists()).is_dir():
                raise InputError(f"{folder}: not a folder")
            if self._record.is_symlink():
                raise InputError(f"{self._record}: a link, where the record of this folder should be")
            lines = self._record.read_bytes().splitlines() if self._record.exists() else []
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}") from error
        self._latest: dict[str, _Entry] = {}
        self._written: set[tuple[str, str]] = set()
        for line in lines:
            with suppress(ValueError, msgspec.MsgspecError):  # a line that was cut short vouches for nothing
                self._remember(msgspec.json.decode(line, type=_Entry))

    def usual_target(self, source: Path) -> Path:
        return self._folder / f"{_stem(source)}{self._suffix}"

    def targets(self, sources: Sequence[Path]) -> list[Path]:
        """NAME for each source; NAME-2, NAME-3 and so on where another PDF, of this run or an earlier one, has it."""
        usual = [self.usual_target(source) for source in sources]
        reserved = {_key(target.name) for target in usual}
        taken: set[str] = set()
        targets = []
        for source, target in zip(sources, usual, strict=True):
            numbered = (f"{_stem(source)}-{number}{self._suffix}" for number in count(2))
            name = target.name
            while _key(name) in taken or self._belongs_to_another(name, source):
                name = next(name for name in numbered if _key(name) not in reserved)
            if os.path.lexists(source):
                taken.add(_key(name))
            targets.append(self._folder / name)
        return targets

    def write(self, target: Path, text: str, source: Path) -> None:
        content = text.encode()
        entry = _Entry(1, _storable(target.name), sha256(content).hexdigest(), _storable(str(source.absolute())))
        if os.path.lexists(target):
            present = sha256(read_file(target)).hexdigest()
            if present != entry.sha256 and (_key(entry.name), present) not in self._written:
                cause = "not written by extract, or edited since, so it is not replaced"
                raise InputError(f"{target}: {cause}; move it or choose another folder")
        if self._latest.get(_key(entry.name)) != entry:
            self._append(entry)
        write_file(target, content)

    def _append(self, entry: _Entry) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with self._record.open("ab") as record:
                record.write(b"\n" + msgspec.json.encode(entry))
        except OSError as error:
            raise InputError(f"{self._folder}: cannot write: {error.strerror}") from error
        self._remember(entry)

    def _remember(self, entry: _Entry) -> None:
        self._latest[_key(entry.name)] = entry
        self._written.add((_key(entry.name), entry.sha256))

    def _belongs_to_another(self, name: str, source: Path) -> bool:
        """A PDF that was moved or copied keeps its output's name."""
        entry = self._latest.get(_key(_storable(name)))
        if entry is None or not os.path.lexists(self._folder / entry.name):
            return False
        try:
            return not source.samefile(entry.source) and not filecmp.cmp(source, entry.source, shallow=False)
        except OSError:
            return False


def _stem(source: Path) -> str:
    return source.stem if source.suffix.lower() == ".pdf" else source.name


def _key(name: str) -> str:
    """Names that some file system takes for one."""
    return unicodedata.normalize("NFC", name).casefold()


def _storable(path: str) -> str:
    """JSON cannot hold the bytes of a name that is not valid in the file system's encoding."""
    return path.encode(errors="backslashreplace").decode()
