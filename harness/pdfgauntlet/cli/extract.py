"""`pdfgauntlet extract`: convert PDFs with the reference extractor."""

import argparse
import os
import sys
from contextlib import closing
from pathlib import Path

from gauntlet_contract.errors import InputError
from gauntlet_reference.rules import RULE_SETS
from pdfgauntlet.cli import COULD_NOT_RUN, OK, complain
from pdfgauntlet.cli.options import add_jobs
from pdfgauntlet.cli.pages import add_pages_option
from pdfgauntlet.conversion.batch import convert
from pdfgauntlet.conversion.folder import OutputFolder
from pdfgauntlet.conversion.model import Settings
from pdfgauntlet.progress import track

SUFFIXES = {"markdown": ".md", "text": ".txt", "html": ".html", "json": ".json"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pdfs", nargs="+", type=Path, metavar="PDF", help="the files to convert")
    parser.add_argument("--format", choices=SUFFIXES, default="markdown", help="what to write (default: markdown)")
    parser.add_argument(
        "--rules", choices=RULE_SETS, default="default", help="the rule set to read by (default: default)"
    )
    add_pages_option(parser)
    parser.add_argument("--password", default="", metavar="P", help="for the files that need one")
    add_jobs(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="write DIR/NAME.md for each PDF, and print nothing")


def execute(args: argparse.Namespace) -> int:
    paths = _each_once(args.pdfs)
    if not args.out and len(paths) > 1 and args.format in ("html", "json"):
        raise InputError(f"several PDFs do not make one {args.format.upper()} document; give --out DIR")
    folder = OutputFolder(args.out, SUFFIXES[args.format]) if args.out else None
    targets = dict(zip(paths, folder.targets(paths), strict=True)) if folder else {}
    code, separator = OK, ""
    with closing(convert(paths, Settings(args.format, args.rules, args.pages, args.password), args.jobs)) as results:
        shown = track(results, len(paths), "Converting") if folder and len(paths) > 1 else results
        for path, conversion in zip(paths, shown, strict=True):
            for message in conversion.messages:
                complain(message)
            if conversion.text is not None and folder is None:
                sys.stdout.write(separator + conversion.text)
                separator = "\n"
            unsaved = folder and conversion.text is not None and not _save(folder, targets[path], conversion.text, path)
            code = max(code, conversion.code, COULD_NOT_RUN if unsaved else OK)
    return code


def _each_once(paths: list[Path]) -> list[Path]:
    return list({os.path.normpath(path.absolute()): path for path in paths}.values())


def _save(folder: OutputFolder, target: Path, text: str, source: Path) -> bool:
    try:
        folder.write(target, text, source)
    except InputError as error:
        complain(str(error))
        return False
    if target != folder.usual_target(source):
        complain(f"{source}: written as {target}, since another PDF has the same name")
    return True
