"""The `--pages 1,3-5` option."""

import argparse
import re

_PART = re.compile(r"(\d{1,6})(?:\s*[-–]\s*(\d{1,6}))?")


def add_pages_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pages", type=parse_pages, metavar="1,3-5", help="only these pages, counted from 1")


def parse_pages(text: str) -> list[int]:
    """Page numbers in order, each once."""
    pages: set[int] = set()
    for part in text.strip(", ").split(","):
        found = _PART.fullmatch(part.strip())
        if not found:
            raise argparse.ArgumentTypeError(f"{part.strip()!r} is not a page or a range; write them as 1,3-5")
        first, last = int(found[1]), int(found[2] or found[1])
        if first < 1:
            raise argparse.ArgumentTypeError("pages count from 1")
        if last < first:
            raise argparse.ArgumentTypeError(f"the range {found[0]} runs backwards")
        pages.update(range(first, last + 1))
    return sorted(pages)
