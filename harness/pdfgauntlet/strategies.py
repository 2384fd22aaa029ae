"""Hypothesis strategies for your own `@given` tests. Hand each case to `pdfgauntlet.check`."""

from gauntlet_generators.strategies import cases, encodings, scenes

__all__ = ["cases", "encodings", "scenes"]
