"""Which cases and checks a run takes."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from gauntlet_contract.errors import InputError
from gauntlet_generators.case import Case, find_case_folders, load_case
from gauntlet_generators.suite import suite
from pdfgauntlet.checks import CHECKS, Check
from pdfgauntlet.request import Request


@dataclass(frozen=True)
class Source:
    """A case that is not built yet, so it is cheap to send to a worker."""

    id: str
    build: Callable[[], Case]
    folder: str = ""
    own: bool = False


def select_cases(request: Request) -> list[Source]:
    """The cases of the folders, or of the suite, that the patterns match: sorted by id, and not yet sharded."""
    sources = _saved(request.folders) if request.folders else [Source(recipe.id, recipe.build) for recipe in suite()]
    chosen = matching((source.id for source in sources), request.patterns)
    return sorted((source for source in sources if source.id in chosen), key=lambda source: source.id)


def matching(ids: Iterable[str], patterns: Sequence[str]) -> set[str]:
    """The ids that any pattern selects; all of them if there is no pattern. A pattern that selects none is an error."""
    known = set(ids)
    return {name for pattern in patterns for name in _matches(known, pattern)} if patterns else known


def shard_of(sources: list[Source], shard: tuple[int, int] | None) -> list[Source]:
    """Every N-th case, so that each shard has its share of the slow families."""
    if shard is None:
        return sources
    index, count = shard
    if count > len(sources):
        raise InputError(f"--shard {index}/{count}: there are more shards than selected cases ({len(sources)})")
    return sources[index - 1 :: count]


def selection_digest(sources: Iterable[Source]) -> str:
    return hashlib.sha256("\n".join(source.id for source in sources).encode()).hexdigest()[:12]


def select_checks(names: Sequence[str]) -> list[Check]:
    """The named checks, or all of them."""
    if unknown := [name for name in names if name not in CHECKS]:
        raise InputError(f"there is no check {unknown[0]!r}; the checks are {', '.join(CHECKS)}")
    return [check for check in CHECKS.values() if check.name in (names or CHECKS)]


def _matches(ids: set[str], pattern: str) -> set[str]:
    if pattern in ids:
        return {pattern}
    folded = pattern.casefold()
    if found := {name for name in ids if folded in name.casefold() or fnmatchcase(name.casefold(), folded)}:
        return found
    classes = sorted({name.partition("/")[0] for name in ids})
    raise InputError(f"-k {pattern}: no case matches; ids start with {', '.join(classes[:30])}")


def _saved(paths: Sequence[str]) -> list[Source]:
    """Each case is read once here, so that a bad one stops the run before it starts. True copies count once."""
    built_in = {recipe.id for recipe in suite()}
    seen: dict[str, tuple[Path, str]] = {}
    for folder in (folder for path in paths for folder in find_case_folders(Path(path))):
        case = load_case(folder)
        first, digest = seen.setdefault(case.id, (folder, case.digest))
        if digest != case.digest:
            raise InputError(f"{first} and {folder} hold different cases with the id {case.id!r}; change one id")
    return [
        Source(name, partial(load_case, folder), folder.as_posix(), own=name not in built_in)
        for name, (folder, _) in seen.items()
    ]
