"""`pdfgauntlet extract`: convert PDFs with the reference extractor."""

import argparse
import sys
from pathlib import Path

from pdfgauntlet.cli.pages import add_pages_option

SUFFIXES = {"markdown": ".md", "text": ".txt", "html": ".html", "json": ".json"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pdfs", nargs="+", type=Path, metavar="PDF")
    parser.add_argument("--format", choices=SUFFIXES, default="markdown")
    parser.add_argument("--rules", default="default", metavar="NAME")
    add_pages_option(parser)
    parser.add_argument("--password", default="", metavar="P")
    parser.add_argument("--jobs", type=int, default=1, metavar="N")
    parser.add_argument("--out", type=Path, metavar="DIR")


def execute(args: argparse.Namespace) -> int:
    from gauntlet_contract.files import write_file
    from gauntlet_reference.extraction import extract

    for path in args.pdfs:
        document = extract(path, rules=args.rules, pages=args.pages, password=args.password)
        text = getattr(document, f"to_{args.format}")()
        if args.out:
            write_file(args.out / (path.stem + SUFFIXES[args.format]), text)
        else:
            sys.stdout.write(text)
    return 0
