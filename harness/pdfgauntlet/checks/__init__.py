"""Checks: small named functions from a truth and an extractor's Document to findings."""

from pdfgauntlet.checks.registry import CHECKS, Check, checks_for, judge

__all__ = ["CHECKS", "Check", "checks_for", "judge"]
