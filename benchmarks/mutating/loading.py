"""Swap the code of one of the reference's modules in the running process."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import getsource
from types import CodeType


class Modules:
    def __init__(self, package: str) -> None:
        """Takes the package's imported modules. `sys.modules` lists each after those that it imports."""
        loaded = [name for name in sys.modules if name.startswith(f"{package}.")]
        self.sources = {name: getsource(sys.modules[name]) for name in loaded}
        self._codes = {name: compile(source, name, "exec") for name, source in self.sources.items()}
        self._importers = {name: self._importers_of(name) for name in loaded}

    def load(self, codes: dict[str, CodeType]) -> None:
        """Run these modules' new code, and again each module that took names from them."""
        stale = set(codes).union(*(self._importers[name] for name in codes))
        for name, code in self._codes.items():
            if name in stale:
                exec(codes.get(name, code), vars(sys.modules[name]))

    @contextmanager
    def restored(self, names: list[str]) -> Iterator[None]:
        try:
            yield
        finally:
            self.load({name: self._codes[name] for name in names})

    def _importers_of(self, name: str) -> set[str]:
        found = {name}
        for other, source in self.sources.items():
            if any(f"from {each} import" in source for each in found):
                found.add(other)
        return found
