"""Score the reference and every installed tool on the suite, by bug class and by check.

    python benchmarks/leaderboard.py [-x EXTRACTOR]... [-k PATTERN]... [--cache DIR] [--write]

Tools that are not installed are left out. pdf.js takes part after `npm install` in examples/pdfjs.
"""

import argparse
import functools
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

import msgspec

from gauntlet_contract.errors import InputError
from gauntlet_contract.escaping import markdown_inline
from gauntlet_contract.files import write_file
from gauntlet_generators.case import Case
from pdfgauntlet.checks import CHECKS
from pdfgauntlet.checks.model import Capability, Status
from pdfgauntlet.cli import options
from pdfgauntlet.extractors import CannotStart, Extraction, Extractor, Session, resolve
from pdfgauntlet.extractors.adapters import ADAPTERS
from pdfgauntlet.extractors.configuration import configured_extractors
from pdfgauntlet.progress import track
from pdfgauntlet.reports.summary import Tally
from pdfgauntlet.request import Request
from pdfgauntlet.results import Result
from pdfgauntlet.runner import judge_extraction
from pdfgauntlet.selection import select_cases

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "leaderboard.md"
TABLES = re.compile(r"(?<=<!-- tables -->\n).*(?=<!-- end of tables -->)", re.DOTALL)
ALL = "**all**"


@dataclass
class Score:
    name: str
    version: str
    capabilities: set[Capability] = field(default_factory=set)
    by_class: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    by_check: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))


def score(extractor: Extractor, cases: Sequence[Case], cache: Path | None) -> Score:
    with Session(extractor) as session:
        total = Score(extractor.name, session.version)
        for case in track(cases, len(cases), extractor.name):
            extraction = _extract(session, case, cache)
            total.capabilities |= extraction.capabilities
            outcomes = judge_extraction(case, extraction)
            results = [Result(extractor.name, case.id, outcome.check, outcome.status) for outcome in outcomes]
            for row in case.id.partition("/")[0], ALL:
                total.by_class[row].add(results)
            for result in results:
                if result.status is not Status.BLOCKED:
                    total.by_check[result.check].add([result])
    return total


def _extract(session: Session, case: Case, cache: Path | None) -> Extraction:
    """Only a third-party release is sure to answer the same again, and a time-out may be the machine's fault."""
    name = session.extractor.name
    if cache is None or name not in _tools():
        return session.extract(case.pdf)
    path = cache / f"{name}-{session.version}" / f"{sha256(case.pdf).hexdigest()}.json"
    if path.exists():
        return msgspec.json.decode(path.read_bytes(), type=Extraction)
    extraction = session.extract(case.pdf)
    if extraction.document is not None:
        write_file(path, msgspec.json.encode(extraction))
    return extraction


@functools.cache
def _tools() -> dict[str, Extractor]:
    return dict(sorted((ADAPTERS | configured_extractors(ROOT / "examples" / "pdfjs")).items()))


def tables(scores: Sequence[Score], cases: Sequence[Case]) -> str:
    names = [markdown_inline(each.name) for each in scores]
    classes = [*sorted(scores[0].by_class.keys() - {ALL}), ALL]
    tools = (
        [name, markdown_inline(each.version), ", ".join(c for c in Capability if c in each.capabilities)]
        for name, each in zip(names, scores, strict=True)
    )
    sizes = Counter(case.id.partition("/")[0] for case in cases) + Counter({ALL: len(cases)})
    by_class = ([row, f"{sizes[row]:,}", *(_percent(each.by_class[row]) for each in scores)] for row in classes)
    by_check = ([f"`{check}`", *(_percent(each.by_check[check]) for each in scores)] for check in CHECKS)
    return "\n".join(
        [
            _table("Tools", ["Tool", "Version", "Judged on"], tools, "---"),
            _table("Cases passed, by bug class (%)", ["Bug class", "Cases", *names], by_class, "--:"),
            _table("Cases passed, by check (%)", ["Check", *names], by_check, "--:"),
        ]
    )


def _percent(tally: Tally) -> str:
    """Rounded down, so that 100 means every case."""
    return str(100 * tally.passed // tally.total) if tally.total else "–"


def _table(title: str, head: list[str], rows: Iterable[list[str]], alignment: str) -> str:
    lines = [head, ["---", *[alignment] * (len(head) - 1)], *rows]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("-x", dest="extractors", action="append", metavar="EXTRACTOR", help="default: all installed")
    options.add_patterns(parser)
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the tools' answers here, and reuse them")
    parser.add_argument("--write", action="store_true", help="replace the tables in docs/leaderboard.md")
    args = parser.parse_args(argv)
    if args.write and args.patterns:
        parser.error("--write needs the whole suite")
    try:
        extractors = [_tools().get(name) or resolve(name) for name in args.extractors or ["reference", *_tools()]]
        cases = [source.build() for source in select_cases(Request(patterns=tuple(args.patterns)))]
    except InputError as error:
        parser.error(str(error))
    scores = []
    for extractor in extractors:
        start = time.monotonic()
        try:
            scores.append(score(extractor, cases, args.cache))
            print(f"{extractor.name}: {time.monotonic() - start:.0f} s", file=sys.stderr)
        except CannotStart as error:
            print(f"left out: {error}", file=sys.stderr)
    if not scores:
        return 2
    text = tables(scores, cases)
    print(text)
    if args.write:
        write_file(PAGE, TABLES.sub(lambda _: f"\n{text}\n", PAGE.read_text(encoding="utf-8")))
    return 0


if __name__ == "__main__":
    sys.exit(main())
