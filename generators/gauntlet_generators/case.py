"""A case: a PDF and its truth. Saved, it is a folder that holds case.pdf and case.json."""

import os
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple

from gauntlet_contract.errors import InputError
from gauntlet_contract.files import from_json, read_file, to_json, write_file
from gauntlet_generators.encoding import Encoding
from gauntlet_generators.scene import Scene
from gauntlet_generators.sheet import Sheet
from gauntlet_generators.specimen import Specimen
from gauntlet_generators.truth import Truth

DESCRIPTION, PDF = "case.json", "case.pdf"
VERSION = 1
MOST_BYTES = {DESCRIPTION: 16 << 20, PDF: 256 << 20}  # a case of a hundred full pages has 2 MB of truth


class Case(Struct, frozen=True):
    """`scene` and `encoding` are None for a PDF that was not generated; `rule` names a rule that the case exercises."""

    id: str
    truth: Truth
    pdf: bytes
    scene: Scene | None = None
    encoding: Encoding | None = None
    about: str = ""
    rule: str = ""

    @property
    def digest(self) -> str:
        """Changes when the picture, its encoding or the truth does; the name and the notes do not count."""
        description = msgspec.json.encode([_without_defaults(part) for part in (self.truth, self.scene, self.encoding)])
        plain = description.replace(b".0,", b",").replace(b".0]", b"]").replace(b".0}", b"}")  # 72 loads as 72.0
        return sha256(plain + (self.pdf if self.scene is None else b"")).hexdigest()[:12]

    @property
    def specimen(self) -> Specimen | None:
        """What it was generated from."""
        return Specimen(self.scene, self.encoding or Encoding()) if self.scene else None

    def __repr__(self) -> str:
        return f"Case({self.id!r}, scene={self.scene!r}, encoding={self.encoding!r})"


class _Versioned(Struct):
    version: int


class _Description(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    version: Literal[1]
    id: Annotated[str, Meta(min_length=1, max_length=300)]
    about: str = ""
    rule: str = ""
    encoding: Encoding | None = None
    scene: Scene | None = None
    truth: Truth


def make_case(id: str, scene: Scene, encoding: Encoding, about: str = "", rule: str = "") -> Case:
    from gauntlet_generators.painting import paint  # loading a case needs neither this nor the typesetter

    sheets, truth = _typeset(scene)
    return Case(id, truth, paint(sheets, encoding), scene, encoding, about, rule)


def truth_of(scene: Scene) -> Truth:
    """Raises `UnreadableScene`, also for a scene past the limits of a case folder, which could not be loaded again."""
    from gauntlet_generators.typesetting import UnreadableScene

    try:
        msgspec.json.decode(msgspec.json.encode(scene), type=Scene)
    except msgspec.ValidationError as error:
        raise UnreadableScene(str(error)) from None
    _, truth = _typeset(scene)
    return truth


@lru_cache(maxsize=2)  # a scene is often looked at and then painted, or painted in several encodings
def _typeset(scene: Scene) -> tuple[list[Sheet], Truth]:
    from gauntlet_generators.typesetting import typeset

    return typeset(scene)


def save_case(case: Case, folder: Path) -> None:
    """Write the folder, or replace an earlier save of the case with the same id. Nothing else is overwritten."""
    check_vacant(folder, case.id)
    description = _Description(
        version=1,
        id=case.id,
        about=case.about,
        rule=case.rule,
        encoding=case.encoding,
        scene=case.scene,
        truth=case.truth,
    )
    # The description goes first, so that an interrupted save can be repeated.
    write_file(folder / DESCRIPTION, to_json(_without_defaults(description)))
    write_file(folder / PDF, case.pdf)


def check_vacant(folder: Path, id: str) -> None:
    """Raise `InputError` if saving the case with this id would overwrite anything else."""
    if os.path.lexists(folder / DESCRIPTION):
        try:
            holder = _read_description(folder).id
        except InputError as error:
            raise InputError(f"will not overwrite {error}") from error
        if holder != id:
            raise InputError(f"{folder}: will not overwrite another case, {holder}; choose another folder")
    elif os.path.lexists(folder / PDF):
        raise InputError(f"{folder / PDF}: will not overwrite a file that is no part of a case; choose another folder")


def load_case(folder: Path) -> Case:
    """The folder is data: its scene is not typeset, and no link out of it is followed."""
    found = _read_description(folder)
    pdf = _read_inside(folder, PDF)
    if b"%PDF-" not in pdf:
        raise InputError(f"{folder / PDF}: not a PDF")
    return Case(found.id, found.truth, pdf, found.scene, found.encoding, found.about, found.rule)


def find_case_folders(path: Path) -> list[Path]:
    """The case folders at or under `path`, sorted. A case's own two files stand for their folder."""
    if path.name in (DESCRIPTION, PDF) and path.is_file():
        path = path.parent
    folders = []
    for folder, children, files in os.walk(path, onerror=_refuse):
        children[:] = [name for name in children if not name.startswith(".")]
        if DESCRIPTION in files or PDF in files:  # half a case is an error when it is loaded, never skipped
            folders.append(Path(folder))
    if not folders:
        raise InputError(f"{path}: no case here; a case is a folder that holds {DESCRIPTION} and {PDF}")
    return sorted(folders)


def _without_defaults(value: object) -> object:
    """Equal values give equal data. msgspec alone leaves out only a value that is the very object of its default."""
    if isinstance(value, Struct):
        data = {} if (tag := value.__struct_config__.tag_field) is None else {tag: value.__struct_config__.tag}
        fields = zip(_defaults(type(value)), astuple(value), strict=True)
        return data | {name: _without_defaults(field) for (name, default), field in fields if field != default}
    if isinstance(value, tuple) and value and isinstance(value[0], Struct):
        return [_without_defaults(item) for item in value]
    return value


@cache
def _defaults(model: type[Struct]) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in msgspec.structs.fields(model)]


def _refuse(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}") from error


def _read_description(folder: Path) -> _Description:
    path, data = folder / DESCRIPTION, _read_inside(folder, DESCRIPTION)
    version = from_json(data, _Versioned, path).version
    if version > VERSION:
        raise InputError(f"{path}: format version {version} is newer than {VERSION}; upgrade pdfgauntlet to read it")
    return from_json(data, _Description, path)


def _read_inside(folder: Path, name: str) -> bytes:
    path = folder / name
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise InputError(f"{path}: is a link out of the case folder")
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        raise InputError(f"{path}: missing, or not a plain file")
    if path.stat().st_size > MOST_BYTES[name]:
        raise InputError(f"{path}: over the limit of {MOST_BYTES[name] >> 20} MB")
    return read_file(path)
