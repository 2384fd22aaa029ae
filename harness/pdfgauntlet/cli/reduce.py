"""`pdfgauntlet reduce`: shrink a real PDF to a small regression case."""

import argparse
from pathlib import Path

from gauntlet_contract.errors import InputError
from pdfgauntlet.cli import INTERRUPTED, OK, options
from pdfgauntlet.cli.pages import add_pages_option
from pdfgauntlet.reduce import Symptom

DEFAULT_SECONDS = 100.0
HANGS = 30  # time-outs that the budget allows for on top, since each step that succeeds waits for one


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pdf", type=Path, metavar="PDF", help="the file on which the extractor goes wrong")
    options.add_extractor(parser)
    names = [str(symptom) for symptom in Symptom]
    add("--symptom", required=True, type=str.lower, choices=names, metavar="SYMPTOM", help=", ".join(names))
    how = 'a few words from the place, as they read on the page; for a join, "the words before | and after"'
    add("--text", metavar="WORDS", help=f"{how} (not needed for a crash or a time-out)")
    add_pages_option(parser)
    add("--scramble", action="store_true", help="draw each letter and digit anew, and keep no font, image or metadata")
    add("--out", type=Path, required=True, metavar="DIR", help="the new case folder")
    how = f"then stop with the best result so far (default: {DEFAULT_SECONDS:g}; for timeout, {HANGS} time-outs more)"
    add("--seconds", type=options.seconds, metavar="S", help=how)
    options.add_timeout(parser)


def execute(args: argparse.Namespace) -> int:
    symptom = Symptom(args.symptom)
    if symptom.has_place and not args.text:
        raise InputError(f"--symptom {symptom} needs --text: a few words from the place, as they read on the page")
    seconds = args.seconds or DEFAULT_SECONDS + HANGS * args.timeout * (symptom is Symptom.TIMEOUT)
    from pdfgauntlet.extractors import Session, resolve
    from pdfgauntlet.reduce.confirming import confirm
    from pdfgauntlet.reduce.folder import check_out, save
    from pdfgauntlet.reduce.problem import Bench
    from pdfgauntlet.reduce.reduction import reduce
    from pdfgauntlet.reduce.source import Source

    extractor = resolve(args.extractor)
    check_out(args.out, scrambled=args.scramble)
    source = Source(args.pdf)
    with Session(extractor) as session:
        problem = confirm(source, Bench(session, symptom, args.timeout), symptom, args.text, args.pages)
        reduction = reduce(problem, seconds, scrambled=args.scramble)
        print(save(problem, reduction, args.out))
    return INTERRUPTED if reduction.is_interrupted else OK
