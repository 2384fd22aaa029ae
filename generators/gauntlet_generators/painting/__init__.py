"""Sheets to PDF bytes: the same picture under every Encoding."""

from gauntlet_generators.painting.pages import paint

__all__ = ["paint"]
