"""Measure speed and memory side by side with other tools, and print each figure beside its goal.

    python benchmarks/speed.py CORPUS [SECTION...] [--repeat N]

CORPUS is a folder of PDFs, at any depth. Times are processor seconds of whole commands, start-up included, on one
core; of several tries the least counts. Only `jobs` reads the clock, so it needs two idle cores. Needs Linux.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from timeit import repeat

import pdfgauntlet
import speed_inputs as inputs

CORES = sorted(os.sched_getaffinity(0))
# The command, which then reports how much of the time was its own and not its workers'.
COMMAND = """
import sys, time
from pdfgauntlet.cli import main
try:
    sys.exit(main())
finally:
    print(time.process_time(), file=sys.stderr)
"""
EXTRACT_TEXT = "from pdfminer.high_level import extract_text as read"
PDFPLUMBER = """
import pdfplumber
def read(path):
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            page.extract_text(), page.extract_tables(), page.close()
"""
NATIVE_PEERS = ("liteparse", "pdf_inspector")
PLUGIN_TEST = "import pdfgauntlet\ntest_suite = pdfgauntlet.suite_test(patterns={!r})\n"
LOSSY_EXTRACTOR = f"""
import pdfgauntlet
def extract(path):
    return pdfgauntlet.extract(path).to_markdown().replace({inputs.TITLE!r}, "")
"""
FEW_CASES = "hyphens/"
FUZZ_SECONDS = 10

Argument = str | Path | int


@dataclass(frozen=True)
class Cost:
    seconds: float  # of processor time, in all processes
    clock: float
    megabytes: float  # the peak of the largest process
    output: str
    errors: str


@dataclass
class Bench:
    corpus: list[Path]
    scratch: Path
    tries: int
    missed: int = 0

    def python(self, *arguments: Argument, cores: int = 1, tries: int = 0) -> Cost:
        costs = [self._once(arguments, cores) for _ in range(tries or self.tries)]
        return min(costs, key=lambda cost: cost.seconds if cores == 1 else cost.clock)

    def command(self, *arguments: Argument, cores: int = 1, tries: int = 0) -> Cost:
        return self.python("-c", COMMAND, *arguments, cores=cores, tries=tries)

    def reader(self, definition: str, paths: list[Path]) -> Cost:
        """`definition` is code that defines `read(path)`."""
        return self.python("-c", f"{definition}\nimport sys\nfor path in sys.argv[1:]: read(path)", *paths)

    def _once(self, arguments: tuple[Argument, ...], cores: int) -> Cost:
        """In an empty folder, with bytecode cached as it is after an installation."""
        os.sched_setaffinity(0, CORES[-cores:])
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        environment["PYTHONPATH"] = os.pathsep.join([str(self.scratch), *sys.path])
        command = [sys.executable, *map(str, arguments)]
        logs = self.scratch / "stdout", self.scratch / "stderr"
        with (
            tempfile.TemporaryDirectory(dir=self.scratch) as folder,
            logs[0].open("w") as out,
            logs[1].open("w") as err,
        ):
            start = time.monotonic()
            process = subprocess.Popen(command, cwd=folder, env=environment, stdout=out, stderr=err)
            _, status, usage = os.wait4(process.pid, 0)
            clock, process.returncode = time.monotonic() - start, os.waitstatus_to_exitcode(status)
        output, errors = (log.read_text(errors="replace") for log in logs)
        if process.returncode not in (0, 1) or "Traceback" in errors:
            sys.exit(f"{' '.join(command[3:6])} failed, so its time means nothing:\n{errors}")
        return Cost(usage.ru_utime + usage.ru_stime, clock, usage.ru_maxrss / 1024, output, errors)

    def saved(self, name: str, content: bytes) -> Path:
        (self.scratch / name).write_bytes(content)
        return self.scratch / name

    def ratio(self, what: str, one: float, other: float, *, least: float = 0, most: float = 0) -> None:
        goal = f"at least {least:g}x" if least else f"at most {most:g}x" if most else ""
        met = least <= one / other <= (most or one / other)
        self.row(what, f"{one:.3g} s / {other:.3g} s = {one / other:.2f}x", goal, met=met)

    def row(self, what: str, figure: str, goal: str = "", *, met: bool = True) -> None:
        self.missed += not met
        print(f"| {what} | {figure} | {goal}{'' if met else ': MISSED'} |", flush=True)


def corpus(bench: Bench) -> None:
    ours = bench.command("extract", *bench.corpus, "--out", "out").seconds
    theirs = bench.reader(EXTRACT_TEXT, bench.corpus).seconds
    bench.ratio(f"`extract_text` / `extract`, {len(bench.corpus)} files", theirs, ours, least=4)
    if find_spec("pdfplumber"):
        theirs = bench.reader(PDFPLUMBER, bench.corpus).seconds
        bench.ratio("pdfplumber's text and tables / `extract`", theirs, ours, least=8)
    for peer in filter(find_spec, NATIVE_PEERS):
        adapter = f"from pdfgauntlet.extractors.adapters.{peer} import extract as read"
        bench.ratio(f"{peer.replace('_', '-')} / `extract`", bench.reader(adapter, bench.corpus).seconds, ours)


def run(bench: Bench) -> None:
    bench.command("generate", "--out", bench.scratch / "suite", tries=1)
    pdfs = sorted((bench.scratch / "suite").rglob("*.pdf"))
    ours, theirs = bench.command("run").seconds, bench.reader(EXTRACT_TEXT, pdfs).seconds
    bench.ratio(f"`run` / `extract_text` on its {len(pdfs):,} PDFs", ours, theirs, most=2)


def jobs(bench: Bench) -> None:
    """The second row of each pair holds on a busy machine too: it takes all that the parent does for serial."""
    long = bench.saved("long.pdf", inputs.prose(1000))
    for what, arguments in {
        "many files": ("extract", *bench.corpus, "--out", "out"),
        "1,000 pages": ("extract", long),
        "`run`": ("run",),
    }.items():
        one, two = bench.command(*arguments, cores=2), bench.command(*arguments, "--jobs", 2, cores=2)
        serial = float(two.errors.split()[-1]) / two.seconds
        bench.ratio(f"one job / two, {what}, by the clock", one.clock, two.clock, least=1.7)
        bench.row("the parent's share of that processor time", f"{serial:.0%}, which allows {2 / (1 + serial):.2f}x")


def start(bench: Bench) -> None:
    tries = 10 * bench.tries
    bare = bench.python("-c", "import argparse, json", tries=tries).seconds
    bench.ratio("`--help` / a bare start", bench.command("--help", tries=tries).seconds, bare, most=10)
    page = bench.command("extract", bench.saved("page.pdf", inputs.prose()), tries=tries)
    bench.ratio("`extract` of one page / a bare start", page.seconds, bare, most=16)


def scaling(bench: Bench) -> None:
    """Without start-up, which would flatter every ratio."""
    one, hundred, thousand = (
        bench.command("extract", bench.saved(f"{pages}.pdf", inputs.prose(pages))) for pages in (1, 100, 1000)
    )
    bench.ratio("1,000 pages / 100", thousand.seconds - one.seconds, hundred.seconds - one.seconds, most=12)
    bench.row("memory for 1,000 pages", f"{thousand.megabytes:.0f} MB", "under 300 MB", met=thousand.megabytes < 300)
    pages: dict[str, tuple[Callable[[int], bytes], int]] = {
        "rows of prose": (partial(inputs.prose, 1), 100),
        "rules": (inputs.rules, 1000),
        "rows of a ruled table": (partial(inputs.table, ruled=True), 100),
        "rows of a borderless table": (partial(inputs.table, ruled=False), 100),
    }
    for what, (make, count) in pages.items():
        large, small = (
            min(repeat(partial(pdfgauntlet.extract, make(size)), timer=time.process_time, number=1, repeat=7))
            for size in (10 * count, count)
        )
        bench.ratio(f"a page with {10 * count:,} {what} / {count:,}", large, small, most=12)


def commands(bench: Bench) -> None:
    page, long = bench.saved("page.pdf", inputs.prose()), bench.saved("100.pdf", inputs.prose(100))
    bench.saved("lossy.py", LOSSY_EXTRACTOR.encode())
    reduce = ("-x", "lossy:extract", "--symptom", "lost-text", "--text", inputs.TITLE, "--out", "case")
    for what, arguments in {
        "`generate`, a few cases": ("generate", "-k", FEW_CASES, "--out", "out"),
        "`generate`, the suite": ("generate", "--out", "out"),
        "`run`, a few cases": ("run", "-k", FEW_CASES),
        "`run --report`, a few cases": ("run", "-k", FEW_CASES, "-x", "reference:documented", "--report", "out"),
        "`run`, the suite, many failures": ("run", "-x", "reference:documented"),
        "`run --report`, the same": ("run", "-x", "reference:documented", "--report", "out"),
        "`explain --report`, one page": ("explain", page, "--report", "out"),
        "`explain`, 100 pages": ("explain", long),
        "`explain --report`, 100 pages": ("explain", long, "--report", "out"),
        "`audit --report`, one page": ("audit", page, "--report", "out"),
        "`audit --report`, the corpus": ("audit", *bench.corpus, "--report", "out"),
        "`reduce`, one page": ("reduce", page, *reduce),
        "`reduce`, 100 pages": ("reduce", long, *reduce),
    }.items():
        cost = bench.command(*arguments)
        bench.row(what, f"{cost.seconds:.3g} s, {cost.megabytes:.0f} MB")
    cost = bench.command("fuzz", "--seconds", FUZZ_SECONDS, "--seed", 0, "--out", "out")
    examples = int(re.findall(r"([\d,]+) examples?,", cost.output)[-1].replace(",", ""))
    bench.row("`fuzz`", f"{examples / cost.seconds:.0f} examples a second, {cost.megabytes:.0f} MB")
    for what, patterns in {"a few cases": [FEW_CASES], "the suite": []}.items():
        test = bench.saved("test_plugin.py", PLUGIN_TEST.format(patterns).encode())
        cost = bench.python("-m", "pytest", "-q", test)
        bench.row(f"the pytest plugin, {what}", f"{cost.seconds:.3g} s, {cost.megabytes:.0f} MB")


SECTIONS = {section.__name__: section for section in (corpus, run, jobs, start, scaling, commands)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="tries for each figure (default: 1)")
    args = parser.parse_args()
    if unknown := set(args.sections) - SECTIONS.keys():
        parser.error(f"no section named {min(unknown)}; choose from {', '.join(SECTIONS)}")
    paths = sorted(args.corpus.resolve().rglob("*.pdf"))
    if not paths:
        parser.error(f"no PDFs under {args.corpus}")
    print("| Work | Measured | Goal |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(paths, Path(scratch), args.repeat)
        bench.command("extract", paths[0], tries=1)  # leaves the bytecode behind
        for name in args.sections or SECTIONS:
            SECTIONS[name](bench)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
