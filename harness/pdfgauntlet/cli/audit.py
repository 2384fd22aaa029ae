"""`pdfgauntlet audit`: list suspect output on real PDFs, or compare two extractors."""

import argparse
from contextlib import closing
from functools import partial
from pathlib import Path

from pdfgauntlet.cli import COULD_NOT_RUN, FAILURES, OK, complain, options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PDF_OR_DIR", help="a PDF, or a folder to search")
    options.add_extractor(parser)
    parser.add_argument(
        "--against", metavar="EXTRACTOR", help="list what differs from this one, and exit 1 if any does"
    )
    parser.add_argument("--top", type=options.count, metavar="N", help="show only the N largest of each group")
    options.add_jobs(parser)
    options.add_timeout(parser)
    options.add_report(parser, "index.html, with the pages, and audit.json")


def execute(args: argparse.Namespace) -> int:
    from gauntlet_contract.escaping import printable
    from pdfgauntlet.audit.batch import Settings, auditor
    from pdfgauntlet.audit.files import find_pdfs
    from pdfgauntlet.audit.ledger import Ledger
    from pdfgauntlet.audit.model import FileAudit
    from pdfgauntlet.audit.report import PAGE, REPORT_FILES, write_report
    from pdfgauntlet.audit.terminal import ledger_to_lines
    from pdfgauntlet.extractors import resolve
    from pdfgauntlet.progress import track
    from pdfgauntlet.reports.folder import guard_folder
    from pdfgauntlet.workers import answers

    names = [args.extractor] if args.against is None else [args.extractor, args.against]
    settings = Settings([resolve(name) for name in names], args.timeout)
    if args.report:
        guard_folder(args.report, REPORT_FILES)
    with closing(Ledger()) as ledger:

        def enter(audit: FileAudit) -> None:
            ledger.add(audit)
            for problem in audit.problems:
                complain(problem)

        files = find_pdfs(args.paths, lambda problem: enter(FileAudit(problems=[problem])))
        with answers(partial(auditor, settings), files, args.jobs) as audits:
            for audit in track(audits, len(files), "Auditing"):
                enter(audit)
        if not ledger.files:
            return COULD_NOT_RUN
        if args.report:  # before printing, so that a pipe closed early does not cost the report
            write_report(args.report, ledger, names, args.top)
        for line in ledger_to_lines(ledger, names, args.top):
            print(printable(line))
    if args.report:
        print(f"report: {args.report / PAGE}")
    if args.against is not None and ledger.counts:
        return FAILURES
    return COULD_NOT_RUN if ledger.problems else OK
