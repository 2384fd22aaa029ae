"""Options that several commands share."""

import argparse
import math
from pathlib import Path

DEFAULT_EXTRACTOR = "reference"
DEFAULT_TIMEOUT = 60.0  # seconds: a neural tool on a small CI machine needs a good part of that for a page


def add_extractor(parser: argparse.ArgumentParser, *, several: bool = False) -> None:
    """`args.extractor`, or with `several` the list `args.extractors`, which may be empty."""
    forms = "a built-in or configured name, module:function, or a command that holds {pdf}"
    if several:
        how = f"{forms}; may be repeated (default: {DEFAULT_EXTRACTOR})"
        parser.add_argument(
            "-x", "--extractor", dest="extractors", action="append", default=[], metavar="EXTRACTOR", help=how
        )
    else:
        parser.add_argument("-x", "--extractor", default=DEFAULT_EXTRACTOR, help=f"{forms} (default: %(default)s)")


def add_patterns(parser: argparse.ArgumentParser) -> None:
    """`args.patterns`, for `selection.matching`."""
    how = "only cases whose id is PATTERN, holds it, or matches it as a glob; may be repeated"
    parser.add_argument("-k", dest="patterns", action="append", default=[], metavar="PATTERN", help=how)


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-j", "--jobs", type=count, default=1, metavar="N", help="processes to work in (default: 1)")


def add_timeout(parser: argparse.ArgumentParser) -> None:
    how = "seconds that the extractor gets for one PDF (default: %(default)g)"
    parser.add_argument("--timeout", type=seconds, default=DEFAULT_TIMEOUT, metavar="S", help=how)


def add_report(parser: argparse.ArgumentParser, what: str, *, required: bool = False) -> None:
    parser.add_argument("--report", type=Path, required=required, metavar="DIR", help=f"write {what} into DIR")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return float(text)
