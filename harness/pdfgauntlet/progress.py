"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def track(steps: Iterable[T], total: int, label: str) -> Iterable[T]:
    """Yield `steps` under a bar that vanishes at the end."""
    if not sys.stderr.isatty():
        return steps
    from rich import progress
    from rich.console import Console

    return progress.track(steps, label, total=total, console=Console(stderr=True), transient=True)
