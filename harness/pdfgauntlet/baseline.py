"""The baseline file: for each extractor, what does not pass, and a digest of each case that was run."""

import json
from collections import Counter
from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file, write_file
from pdfgauntlet.checks import CHECKS
from pdfgauntlet.checks.model import Status

T = TypeVar("T", bound=Struct)

FORMAT_VERSION = 1
NOT_JUDGED = "not-judged"  # unsupported on this case, or left out of its update, though other cases have the check
STATUSES = (*(status.value for status in Status if status is not Status.UNSUPPORTED), NOT_JUDGED)
CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>")


class Expectation(Struct, frozen=True, omit_defaults=True):
    status: str
    findings: Annotated[int, Meta(ge=0)] = 0
    size: Annotated[int, Meta(ge=0)] = 0  # the words or cells that they take in, if more than one each
    hidden: Annotated[int, Meta(ge=0)] = 0


PASSES = Expectation(Status.PASS.value)


class KnownCase(Struct, frozen=True):
    digest: str
    checks: dict[str, Expectation]  # every check that was judged, the passing ones too
    folder: str = ""  # from the baseline's folder; empty for a case that the suite built


class Section(Struct, frozen=True):
    """What is known of one extractor."""

    version: str
    cases: dict[str, KnownCase]

    def checks(self) -> set[str]:
        return {name for case in self.cases.values() for name in case.checks}


class Baseline(Struct, frozen=True):
    pdfgauntlet: str
    sections: dict[str, Section]


class _File(Struct):
    version: Literal[1]
    pdfgauntlet: str
    extractors: dict[str, Any]


class _Section(Struct, kw_only=True, omit_defaults=True):
    version: str
    checks: list[str]
    not_passing: dict[str, Any]
    folders: dict[str, str] = {}
    digests: dict[str, str]


def load_baseline(path: Path) -> Baseline:
    raw = _parse(path)
    if not isinstance(raw, dict) or not raw.keys() & {"pdfgauntlet", "extractors"} or "results" in raw:
        raise InputError(f"{path}: not a pdfgauntlet baseline, which has the keys version, pdfgauntlet, extractors")
    if raw.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"{path}: version: {raw['version']!r} is unknown; this pdfgauntlet reads {FORMAT_VERSION}")
    file = _typed(raw, _File, str(path))
    # Another release may have had other checks. Under this one, an unknown name is a typing mistake.
    allowed = CHECKS if file.pdfgauntlet == version("pdfgauntlet") else None
    sections = {name: _read_section(value, allowed, f"{path}: {name}") for name, value in file.extractors.items()}
    return Baseline(file.pdfgauntlet, sections)


def save_baseline(baseline: Baseline, path: Path) -> None:
    write_file(path, baseline_text(baseline))


def baseline_text(baseline: Baseline) -> str:
    """Sorted JSON with one fact a line."""
    sections = {name: _stored(section) for name, section in sorted(baseline.sections.items())}
    return _lines(msgspec.to_builtins(_File(1, baseline.pdfgauntlet, sections))) + "\n"


def _stored(section: Section) -> _Section:
    checks, cases = sorted(section.checks()), sorted(section.cases.items())
    unknown = Expectation(NOT_JUDGED)
    not_passing = {
        name: {check: entry for check in checks if (entry := case.checks.get(check, unknown)) != PASSES}
        for name, case in cases
    }
    return _Section(
        version=section.version,
        checks=checks,
        not_passing={name: entries for name, entries in not_passing.items() if entries},
        folders={name: case.folder for name, case in cases if case.folder},
        digests={name: case.digest for name, case in cases},
    )


def _lines(value: object, depth: int = 0) -> str:
    """As `json.dumps(indent=2)`, but a list or an expectation stays on its line."""
    if not isinstance(value, dict) or not value or depth == 5:  # file, extractors, section, not_passing, case
        return json.dumps(value, ensure_ascii=False)
    indent = "  " * depth
    members = (f"{indent}  {_lines(key)}: {_lines(member, depth + 1)}" for key, member in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


def _parse(path: Path) -> object:
    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if twice := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
            raise InputError(f"{path}: the key {twice[0]!r} stands twice in one place; keep one")
        return dict(pairs)

    try:
        return json.loads(read_file(path), object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        if error.doc.split("\n")[error.lineno - 1].startswith(CONFLICT_MARKS):
            raise InputError(f"{path}: line {error.lineno}: a merge conflict; keep either side, then update") from error
        raise InputError(f"{path}: line {error.lineno}: not a pdfgauntlet baseline (JSON): {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a pdfgauntlet baseline (JSON): {error}") from error


def _read_section(raw: object, allowed_checks: Collection[str] | None, where: str) -> Section:
    stored = _typed(raw, _Section, where)
    _only(stored.checks, allowed_checks or stored.checks, f"{where}: checks")
    for key, names in ("not_passing", stored.not_passing), ("folders", stored.folders):
        if strays := sorted(names.keys() - stored.digests.keys()):
            raise InputError(f"{where}: {key}: {strays[0]!r} is unknown; allowed are the cases under digests")
    cases = {}
    for name, digest in stored.digests.items():
        entries = _read_entries(stored.not_passing.get(name, {}), stored.checks, f"{where}: {name}")
        judged = {check: entry for check, entry in entries.items() if entry.status != NOT_JUDGED}
        cases[name] = KnownCase(digest, judged, stored.folders.get(name, ""))
    return Section(stored.version, cases)


def _read_entries(raw: object, checks: list[str], where: str) -> dict[str, Expectation]:
    entries = dict.fromkeys(checks, PASSES)
    for check, value in _mapping(raw, checks, where).items():
        entries[check] = _typed(value, Expectation, f"{where}: {check}")
        _only([entries[check].status], STATUSES, f"{where}: {check}: status")
    return entries


def _typed(raw: object, model: type[T], where: str) -> T:
    try:
        return msgspec.convert(_mapping(raw, model.__struct_fields__, where), model)
    except msgspec.ValidationError as error:
        raise InputError(f"{where}: {error}") from error


def _mapping(raw: object, keys: Collection[str], where: str) -> dict[str, object]:
    if not isinstance(raw, dict):
        raise InputError(f"{where}: expected an object; its keys may be {', '.join(keys)}")
    _only(raw, keys, where)
    return raw


def _only(names: Collection[str], allowed: Collection[str], where: str) -> None:
    for name in names:
        if name not in allowed:
            raise InputError(f"{where}: {name!r} is unknown; allowed are {', '.join(allowed)}")
