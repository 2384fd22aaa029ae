"""From what the user typed, or a function, to an Extractor."""

import re
import sys
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path

from gauntlet_contract.errors import InputError
from pdfgauntlet.checks.model import Capability
from pdfgauntlet.extractors.adapters import ADAPTERS
from pdfgauntlet.extractors.configuration import configured_extractors
from pdfgauntlet.extractors.forms import is_command, is_function, parse_command, parse_function
from pdfgauntlet.extractors.model import Closure, Extractor, Format, Function, Reference


def resolve(spec: str | Callable[[Path], object] | Extractor) -> Extractor:
    """A built-in or configured name, `module:function`, a command line, or a function itself."""
    if isinstance(spec, Extractor):
        return spec
    if not isinstance(spec, str):
        return _from_callable(spec)
    if re.fullmatch(r"reference|(?:reference|mutant):\S*", spec):
        return Extractor(spec, _reference(spec), Format.JSON, frozenset(Capability))
    try:
        if is_command(spec):
            return Extractor(spec, parse_command(spec, Path.cwd()))
        if is_function(spec):
            return Extractor(spec, parse_function(spec, Path.cwd()))
    except ValueError as error:
        raise InputError(f"extractor {spec!r}: {error}") from error
    named = {**ADAPTERS, **configured_extractors(Path.cwd())}
    if spec not in named:
        forms = "; or give module:function, or a command that holds {pdf}"
        raise InputError(_unknown("extractor", spec, ["reference", *named]) + forms)
    return named[spec]


def _reference(spec: str) -> Reference:
    family, _, name = spec.partition(":")
    if family == "mutant":
        from pdfgauntlet.mutants import MUTANTS

        if name not in MUTANTS:
            raise InputError(_unknown("mutant", name, MUTANTS))
        return Reference(name, is_mutant=True)
    from gauntlet_reference.rules import RULE_SETS

    if name and name not in RULE_SETS:
        raise InputError(_unknown("rule set", name, RULE_SETS))
    return Reference(name or "default")


def _unknown(what: str, name: str, allowed: Iterable[str]) -> str:
    names = list(allowed)
    guess = "".join(f" (did you mean {close!r}?)" for close in get_close_matches(name.lower(), names, n=1))
    return f"unknown {what} {name!r}{guess}; choose from {', '.join(names)}"


def _from_callable(function: Callable[[Path], object]) -> Extractor:
    module = getattr(function, "__module__", None) or type(function).__module__
    name = getattr(function, "__qualname__", type(function).__qualname__)
    if getattr(sys.modules.get(module), name, None) is function and _is_importable(module):
        search_path = tuple(str(Path(entry).absolute()) for entry in sys.path)
        return Extractor(f"{module}:{name}", Function(module, name, search_path, Path.cwd()))
    return Extractor(f"{module}:{name}", Closure(function))


def _is_importable(module: str) -> bool:
    """Whether a new process would find it, which a script or a module loaded from a path cannot count on."""
    package = module.partition(".")[0]
    return package not in ("__main__", "__mp_main__") and any(
        finder.find_spec(package, None) for finder in sys.meta_path
    )
