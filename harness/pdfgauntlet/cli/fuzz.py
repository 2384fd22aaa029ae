"""`pdfgauntlet fuzz`."""

import argparse
import os
import secrets
import time
from pathlib import Path
from typing import TYPE_CHECKING

from gauntlet_contract.errors import InputError
from pdfgauntlet.cli import FAILURES, OK, options

if TYPE_CHECKING:
    from gauntlet_generators.case import Case
    from pdfgauntlet.fuzz.search import Swarm


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_extractor(parser)
    add("--out", type=Path, required=True, metavar="DIR", help="save each failure as a case folder in DIR")
    add("--seconds", type=options.seconds, default=60, metavar="S", help="in all, shrinking included (default: 60)")
    add("--seed", type=int, metavar="N", help="draw the same examples as an earlier run (default: a new seed)")
    add("--around", type=Path, metavar="CASE_DIR", help="try this case and its neighbours only")
    add("--baseline", type=Path, metavar="FILE", help="skip failures of the kinds that FILE lists")
    add("--timeout", type=options.seconds, metavar="S", help="for one PDF (default: set from its answers so far)")


def execute(args: argparse.Namespace) -> int:
    deadline = time.monotonic() + args.seconds
    from pdfgauntlet.extractors import Session, resolve
    from pdfgauntlet.fuzz.bench import Bench
    from pdfgauntlet.fuzz.campaign import Campaign
    from pdfgauntlet.fuzz.failure import Failure
    from pdfgauntlet.fuzz.findings import failure_text, save_failure, tally_text
    from pdfgauntlet.fuzz.known import Known
    from pdfgauntlet.fuzz.search import anywhere

    extractor, reference = resolve(args.extractor), resolve("reference")
    swarm, centre = _around(args.around) if args.around else (anywhere, None)
    known = Known.from_baseline(args.baseline, extractor.name) if args.baseline else Known()
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed

    def report(failure: Failure) -> None:
        case, folder = save_failure(failure, args.out)
        print(failure_text(failure, case, folder, extractor.name, bench.longest_wait), end="\n\n", flush=True)

    with Session(extractor) as session, Session(reference) as witness:
        _prepare(args.out)
        bench = Bench(session, None if extractor.tool == reference.tool else witness, deadline, args.timeout)
        campaign = Campaign(bench, known, report)
        print(f"Fuzzing for {args.seconds:g} s with --seed {seed}", end="\n\n", flush=True)
        try:
            campaign.run(swarm, seed, centre)
        finally:
            print(tally_text(campaign.tally))
    if not campaign.tally.examples:
        raise InputError(f"{extractor.name}: no answer within {args.seconds:g} s; give more --seconds, or a --timeout")
    return FAILURES if campaign.tally.saved else OK


def _around(path: Path) -> "tuple[Swarm, Case]":
    from gauntlet_generators.case import find_case_folders, load_case
    from gauntlet_generators.typesetting import UnreadableScene, typeset
    from pdfgauntlet.fuzz.search import around

    folder, *others = find_case_folders(path)
    if others:
        raise InputError(f"{path}: holds {len(others) + 1} cases; --around takes one, such as {folder}")
    case = load_case(folder)
    if case.specimen is None:
        raise InputError(f"{folder}: this case has no scene to vary, as it was not generated; `run` replays it")
    try:
        typeset(case.specimen.scene)
    except UnreadableScene as error:
        raise InputError(f"{folder}: {error}") from error
    return around(case.id, case.specimen), case


def _prepare(out: Path) -> None:
    """Fail now, and not with a finding in hand."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{out}: cannot be the folder for findings: {error.strerror}") from error
    if not os.access(out, os.W_OK):
        raise InputError(f"{out}: cannot write there")
