"""`pdfgauntlet run`."""

import argparse
import re
from pathlib import Path

from gauntlet_contract.errors import InputError
from pdfgauntlet.cli import FAILURES, OK, options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders",
        nargs="*",
        metavar="CASE_DIR",
        help="a case folder, or a folder of them (default: the built-in suite)",
    )
    options.add_extractor(parser, several=True)
    options.add_patterns(parser)
    parser.add_argument(
        "--check", dest="checks", action="append", default=[], metavar="NAME", help="only this check; may be repeated"
    )
    parser.add_argument(
        "--profile", choices=["documented"], help="only the cases that reference:documented passes, rule by rule"
    )
    parser.add_argument(
        "--shard", type=_shard, metavar="I/N", help="only the I-th of N parts; `merge` joins their reports"
    )
    options.add_jobs(parser)
    options.add_timeout(parser)
    options.add_report(parser, "report.json, index.html, junit.xml and summary.md")
    gate = parser.add_argument_group("the gate")
    gate.add_argument("--baseline", metavar="FILE", help="fail only for what differs from FILE")
    gate.add_argument("--update-baseline", action="store_true", help="create FILE, or accept this run in it")
    gate.add_argument("--allow-fixed", action="store_true", help="do not fail for a known failure that now passes")
    gate.add_argument("--formerly", metavar="NAME", help="the extractor's name in FILE, if that has changed")


def execute(args: argparse.Namespace) -> int:
    from pdfgauntlet.baseline import save_baseline
    from pdfgauntlet.extractors import resolve
    from pdfgauntlet.gate import Gatekeeper
    from pdfgauntlet.reports.folder import guard_folder
    from pdfgauntlet.reports.publishing import REPORT_FILES, publish, require_judgement
    from pdfgauntlet.request import Request
    from pdfgauntlet.runner import run
    from pdfgauntlet.selection import select_cases, select_checks

    if args.baseline == "" or (args.baseline is None and (args.update_baseline or args.allow_fixed or args.formerly)):
        raise InputError("--update-baseline, --allow-fixed and --formerly need --baseline FILE")
    extractors = {
        extractor.name: extractor for extractor in map(resolve, args.extractors or [options.DEFAULT_EXTRACTOR])
    }
    request = Request(
        folders=tuple(args.folders),
        extractors=tuple(extractors),
        patterns=tuple(args.patterns),
        checks=tuple(args.checks),
        profile=args.profile,
        shard=args.shard,
        timeout=None if args.timeout == options.DEFAULT_TIMEOUT else args.timeout,
        baseline=args.baseline,
        formerly=args.formerly,
        update=args.update_baseline,
        allow_fixed=args.allow_fixed,
    )
    sources = select_cases(request)
    # Mistakes are cheaper before the run than after it.
    select_checks(request.checks)
    if args.report:
        guard_folder(args.report, REPORT_FILES)
    if request.baseline:
        Gatekeeper(request, Path(request.baseline), sources)

    report = run(request, list(extractors.values()), sources, args.jobs)
    if request.baseline:
        gatekeeper = Gatekeeper(request, Path(request.baseline), sources)  # anew: another shard may have updated it
        report = gatekeeper.compare(report)
    require_judgement(report)
    if request.update:
        save_baseline(gatekeeper.updated(report), gatekeeper.path)
    return OK if publish(report, args.report, args.jobs) else FAILURES


def _shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)/(\d+)", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise argparse.ArgumentTypeError(f"{text!r} is not I/N with I from 1 to N, such as 2/4")
    return int(found[1]), int(found[2])
