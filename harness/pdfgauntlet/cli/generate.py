"""`pdfgauntlet generate`."""

import argparse
from pathlib import Path

from pdfgauntlet.cli import OK, options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_patterns(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="write each case to DIR/ID")


def execute(args: argparse.Namespace) -> int:
    from gauntlet_contract.escaping import printable
    from gauntlet_generators.case import check_vacant, save_case
    from pdfgauntlet.progress import track
    from pdfgauntlet.request import Request
    from pdfgauntlet.selection import select_cases

    sources = select_cases(Request(patterns=tuple(args.patterns)))
    for source in sources:  # all or nothing
        check_vacant(args.out / source.id, source.id)
    for source in track(sources, len(sources), "Generating"):
        save_case(source.build(), args.out / source.id)
    print(printable(f"Wrote {len(sources):,} case{'s' * (len(sources) != 1)} under {args.out}"))
    return OK
