"""Test PDF extractors on generated PDFs whose truth is known.

Each name is imported when it is first used, so that commands start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Document", "InputError", "check", "extract", "strategies", "suite_test"]

if TYPE_CHECKING:
    from gauntlet_contract.document import Document
    from gauntlet_contract.errors import InputError
    from gauntlet_reference.extraction import extract
    from pdfgauntlet import strategies
    from pdfgauntlet.pytest_plugin import suite_test
    from pdfgauntlet.testing import check
else:  # hidden from type checkers, which would take any misspelt name for an attribute
    _HOMES = {
        "Document": "gauntlet_contract.document",
        "InputError": "gauntlet_contract.errors",
        "check": "pdfgauntlet.testing",
        "extract": "gauntlet_reference.extraction",
        "suite_test": "pdfgauntlet.pytest_plugin",
    }

    def __getattr__(name: str) -> object:
        if name == "strategies":
            return import_module("pdfgauntlet.strategies")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
