"""Scene builders, one module for each group of faults. A module that is put here is found by itself."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TypeVar

from gauntlet_generators.choices import Choices
from gauntlet_generators.encoding import Encoding
from gauntlet_generators.scene import Scene

Builder = TypeVar("Builder", bound=Callable[..., Scene])


@dataclass(frozen=True, repr=False)
class Family:
    """Scenes of one kind. Every scene that the builder can return is readable."""

    name: str  # the bug class, a slash, and the family's own name
    build: Callable[..., Scene]  # takes a Choices, and a level of each factor by keyword
    about: str
    rule: str  # the write-ups' rule that it exercises, if any
    factors: Mapping[str, tuple[str, ...]]  # the simplest level first
    encodings: tuple[Encoding, ...]  # if given, the suite has each scene in each of these and no other
    cases: int  # otherwise, the suite has at least this many cases of it

    def __repr__(self) -> str:
        """Hypothesis prints the arguments of a strategy, and warns if they are long."""
        return self.name

    def draw(self, choices: Choices) -> Scene:
        return self.build(choices, **{factor: choices.pick(levels) for factor, levels in self.factors.items()})


_FAMILIES: dict[str, Family] = {}


def family(
    name: str,
    *,
    about: str,
    rule: str = "",
    factors: Mapping[str, tuple[str, ...]] | None = None,
    encodings: tuple[Encoding, ...] = (),
    cases: int = 3,
) -> Callable[[Builder], Builder]:
    """Register a builder with the suite and the fuzzer."""

    def register(build: Builder) -> Builder:
        if name in _FAMILIES:
            raise ValueError(f"two families are called {name}")
        _FAMILIES[name] = Family(name, build, about, rule, factors or {}, encodings, cases)
        return build

    return register


@cache
def all_families() -> dict[str, Family]:
    """By name, sorted."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return dict(sorted(_FAMILIES.items()))
