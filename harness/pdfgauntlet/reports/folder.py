"""A report folder, in which we replace only the files that we wrote."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from gauntlet_contract.errors import InputError
from gauntlet_contract.files import write_file

SIGNATURE = "written by pdfgauntlet"  # every report file says so near its start
SIGNED_WITHIN = 256  # bytes


def guard_folder(folder: Path, names: Iterable[str]) -> None:
    """Refuse a folder in which one of `names` is somebody else's file. Call it before long work, too."""
    try:
        if not next(path for path in (folder, *folder.absolute().parents) if path.exists()).is_dir():
            raise InputError(f"{folder}: not a folder")
        for path in (folder / name for name in names):
            if path.exists() and not _is_signed(path):
                raise InputError(f"{path}: not {SIGNATURE}, so it is not replaced; move it or choose another folder")
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from error


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Write each text, which must carry `SIGNATURE`, under its name."""
    guard_folder(folder, files)
    for name, text in files.items():
        write_file(folder / name, text)


def _is_signed(path: Path) -> bool:
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(SIGNED_WITHIN)
