"""`pdfgauntlet merge`."""

import argparse
from pathlib import Path

from pdfgauntlet.cli import FAILURES, OK, options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shards", nargs="+", type=Path, metavar="REPORT_DIR", help="each shard's report folder")
    options.add_report(parser, "the joined report", required=True)
    options.add_jobs(parser)


def execute(args: argparse.Namespace) -> int:
    from pdfgauntlet.reports.folder import guard_folder
    from pdfgauntlet.reports.publishing import REPORT_FILES, REPORT_JSON, publish, require_judgement
    from pdfgauntlet.shards import merge_reports

    guard_folder(args.report, REPORT_FILES)
    report = merge_reports([path if path.is_file() else path / REPORT_JSON for path in args.shards])
    require_judgement(report)
    return OK if publish(report, args.report, args.jobs) else FAILURES
