"""How fast `pdfgauntlet fuzz` runs, and whether it finds and shrinks faults that hide behind rare conditions.

    python benchmarks/fuzzing.py speed [--seconds 30]
    python benchmarks/fuzzing.py planted [FAULT...] [--seeds 10] [--seconds 30]

Both run the real command. Speed is examples for each second of processor time, start-up included. A planted fault
(planted.py) counts on a seed if the first case that is saved has 60 words or fewer, fails when it is replayed, and
passes on the reference. A saved case is final, so the run is interrupted there. The budget is wall-clock time: on a
busy machine it buys fewer examples.
"""

import argparse
import os
import re
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pypdfium2

import pdfgauntlet
from gauntlet_generators.case import Case, load_case
from planted import FAULTS

MOST_WORDS = 60
FUZZ = [sys.executable, "-c", "import sys, pdfgauntlet.cli as cli; sys.exit(cli.main())", "fuzz"]


@dataclass(frozen=True)
class Find:
    words: int
    seconds: float


def speed(seconds: float) -> None:
    with TemporaryDirectory() as out:
        command = [*FUZZ, "--seconds", str(seconds), "--seed", "1", "--out", out]
        tally = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False).stdout.splitlines()[-1]
    examples, times = int(tally.split()[0].replace(",", "")), os.times()
    used = times.children_user + times.children_system
    print(f"{tally}\n{used:.1f} s of processor time: {examples / used:.0f} examples a second")


def first_find(fault: str, seed: int, seconds: float) -> Find | None:
    with TemporaryDirectory() as out:
        command = [*FUZZ, "-x", f"planted:{fault}", "--seconds", str(seconds), "--seed", str(seed), "--out", out]
        started = time.monotonic()
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", cwd=Path(__file__).parent) as run:
            names = (found[1] for line in run.stdout or () if (found := re.match(r"[A-Z-]+ fuzz/(\S+)", line)))
            name, taken = next(names, None), time.monotonic() - started
            run.send_signal(signal.SIGINT)
            run.communicate()
        if name is None:
            return None
        case = load_case(Path(out, name))
    return Find(printed_words(case), taken) if fails(case, FAULTS[fault]) and not fails(case, "reference") else None


def printed_words(case: Case) -> int:
    with pypdfium2.PdfDocument(case.pdf) as document:
        return sum(len(page.get_textpage().get_text_bounded().split()) for page in document)


def fails(case: Case, extractor) -> bool:
    try:
        pdfgauntlet.check(case, extractor)
    except AssertionError:
        return True
    return False


def planted(faults: list[str], seeds: int, seconds: float) -> None:
    print(f"| Fault | Found | {MOST_WORDS} words or fewer | Words: median, most | Seconds: median, most |")
    print("|---|---|---|---|---|")
    for fault in faults:
        finds = [find for seed in range(1, seeds + 1) if (find := first_find(fault, seed, seconds))]
        words, times = [find.words for find in finds] or [0], [find.seconds for find in finds] or [0]
        small = sum(find.words <= MOST_WORDS for find in finds)
        spreads = f"{median(words):.0f}, {max(words)} | {median(times):.1f}, {max(times):.1f}"
        print(f"| {fault} | {len(finds)}/{seeds} | {small}/{seeds} | {spreads} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=("speed", "planted"))
    parser.add_argument("faults", nargs="*", metavar="FAULT", help=f"of {', '.join(FAULTS)} (default: all)")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=30)
    args = parser.parse_args()
    if args.measure == "speed":
        speed(args.seconds)
    else:
        planted(args.faults or list(FAULTS), args.seeds, args.seconds)


if __name__ == "__main__":
    main()
