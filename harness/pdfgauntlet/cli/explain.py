"""`pdfgauntlet explain`: show why the reference made each table and link."""

import argparse
from pathlib import Path

from pdfgauntlet.cli import COULD_NOT_RUN, OK, complain
from pdfgauntlet.cli.options import add_report
from pdfgauntlet.cli.pages import add_pages_option

REPORT = "index.html"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pdf", type=Path, metavar="PDF", help="the file to explain")
    add_pages_option(parser)
    parser.add_argument("--rules", default="default", metavar="NAME", help="default, or documented")
    parser.add_argument("--password", default="", metavar="P", help="if the file needs one")
    add_report(parser, f"{REPORT}, with the decisions drawn on the pages,")


def execute(args: argparse.Namespace) -> int:
    from gauntlet_contract.document import Problem
    from gauntlet_reference.extraction import extract
    from gauntlet_reference.trace import Trace
    from pdfgauntlet.explain.decisions import trace_to_pages
    from pdfgauntlet.explain.terminal import pages_to_text
    from pdfgauntlet.reports.folder import guard_folder, write_folder

    if args.report:
        guard_folder(args.report, [REPORT])
    trace = Trace()
    document = extract(args.pdf, rules=args.rules, pages=args.pages, password=args.password, trace=trace)
    pages = trace_to_pages(trace, document)
    if args.report:  # before printing, so that a pipe closed early does not cost the report
        from pdfgauntlet.explain.report import pages_to_html

        write_folder(args.report, {REPORT: pages_to_html(pages, args.pdf, rules=args.rules, password=args.password)})
    print(pages_to_text(pages))
    if args.report:
        print(f"report: {args.report / REPORT}")
    failed = [page for page in document.pages if page.problem is Problem.FAILED]
    for page in failed:
        complain(f"{args.pdf}: page {page.number} could not be read: {page.problem_detail}")
    return COULD_NOT_RUN if failed else OK
