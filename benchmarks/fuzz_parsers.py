"""Feed damaged input to the parsers that pdfgauntlet wrote, and list each traceback and each slow input.

    python benchmarks/fuzz_parsers.py [--seconds 600] [--seed N] [--target NAME]... [--corpus DIR] [--out DIR]

Inputs are the suite's own PDFs, outputs and case files, changed at random. A parser may refuse one in the way that it
documents; any other exception is a fault. An input that hangs ends the run with a dump of the stack.
"""

import argparse
import faulthandler
import io
import json
import random
import re
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pikepdf

from gauntlet_contract.errors import InputError
from gauntlet_generators.case import DESCRIPTION, Case, load_case, save_case
from gauntlet_generators.suite import suite
from gauntlet_reference.extraction import extract
from pdfgauntlet.checks import judge
from pdfgauntlet.extractors.model import MARKDOWN_CAPABILITIES, Failure, Format
from pdfgauntlet.extractors.output import read_output

CASES = 40  # of the suite, to start from
SLOW = 3.0  # seconds of processor time for one input of a few pages
HANG = 120  # seconds by the clock
LONGEST = 200_000  # bytes of one input

NUMBERS = [*b"0 -1 1e999 nan inf 0.0000001 -. 1000000 --5 null true".split(), b"9" * 26, b"9" * 400]
CONTENT_WORDS = [
    *rb"""( ) \ < > << >> [ ] % / ' " q Q BT ET Tj TJ Tm Td Tf Tc Tw Tz Ts Tr cm re m l c h W n f S Do gs sh BI ID EI
    BDC EMC /Span<</ActualText(ab)>>BDC (\777) <fe> cs scn""".split(),
    *(b"0 Tz", b"3 Tr", b"-9 Tc", b"0 0 0 0 0 0 cm", b"0 1 -1 0 300 0 cm"),
]
FILE_WORDS = b"obj endobj stream endstream xref trailer startxref R << >> [ ] ( /Kids /Prev /Length /Type0".split()
MARKUP_WORDS = [
    *rb"""| --- |---| # > - 1. ``` ~~~ * ** _ \ [ ]( ![ < <!-- --> <![CDATA[ ]]> &#x110000; &# &amp; <table> </table>
    <tr> <td <th> rowspan= colspan="999" <li> <ul> <p </p> <div <br> <script> data-flow-next="a" data-box=" id="a"
    """.split(),
    *(b"\n", b"\n\n", b"    ", b"\0", b"\f"),
]
JSON_WORDS = rb'{ } [ ] , : "" "\ud800" "version" "truth" "lines" "cells" "rowspan" [] {}'.split()
JSON_VALUES = [
    None,
    True,
    0,
    -1,
    999,
    99_999,
    10**30,
    -1.0,
    1e308,
    "",
    " ",
    "-",
    "../x",
    "\0",
    "a " * 2000,
    [],
    [[]],
    {},
]


@dataclass(frozen=True)
class Target:
    seeds: list[bytes]
    words: list[bytes]
    parse: Callable[[bytes], object]


def rearranged(data: bytes, rng: random.Random) -> bytes:
    """Well-formed JSON with other values. Damage to its bytes seldom gets past the decoder."""
    root = json.loads(data)
    places, pending = [], [root]
    for node in pending:
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            places.append((node, key))
            if isinstance(value, dict | list):
                pending.append(value)
    for node, key in rng.sample(places, min(len(places), rng.choice((1, 2, 6)))):
        alike = [other[name] for other, name in places if type(other[name]) is type(node[key])]
        odd = [value for value in JSON_VALUES if type(value) is type(node[key])] or [None]
        node[key] = deepcopy(rng.choice(rng.choice((alike, odd, odd, JSON_VALUES))))
    return json.dumps(root).encode()


def mutated(data: bytes, target: Target, rng: random.Random) -> bytes:
    if target.words is JSON_WORDS and rng.random() < 0.8:
        return rearranged(data, rng)
    for _ in range(rng.choice((1, 1, 2, 4, 16))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((0, 1, 4, 40, 400))
        number = re.compile(rb"-?[\d.]+").search(data, start)
        match rng.randrange(6):
            case 0 if number:
                start, end, patch = number.start(), number.end(), rng.choice(NUMBERS)
            case 1:
                patch = b""
            case 2:
                patch = rng.randbytes(rng.choice((1, 3)))
            case 3:
                patch = rng.choice((data[start:end], rng.choice(target.words))) * rng.choice((2, 30, 3000))
            case 4:
                patch = rng.choice(target.seeds)[start : start + rng.randrange(300)]
            case _:
                end, patch = start, b" " + rng.choice(target.words) + b" "
        data = (data[:start] + patch + data[end:])[:LONGEST]
    return data


def read_pdf(data: bytes) -> None:
    with suppress(InputError):
        document = extract(data)
        for render in document.to_markdown, document.to_html, document.to_json:
            render().encode()


def read_content(host: bytes, content: bytes) -> None:
    """Any content at all must read: unlike a damaged file, it may not even fail its page, short of a limit."""
    with pikepdf.open(io.BytesIO(host)) as pdf:
        del pdf.pages[1:]
        pdf.pages[0].Contents = pdf.make_stream(content)
        pdf.save(saved := io.BytesIO(), compress_streams=False)
    document = extract(saved.getvalue())
    document.to_json()
    if document.pages[0].problem_detail.startswith("damaged content"):
        raise AssertionError(document.pages[0].problem_detail)


def read_markup(output: Format, data: bytes) -> None:
    with suppress(Failure):
        read_output(data, output)


def read_case(folder: Path, case: Case, data: bytes) -> None:
    """What loads must also be fit to judge by."""
    (folder / DESCRIPTION).write_bytes(data)
    with suppress(InputError):
        judge(load_case(folder).truth, read_output(case.id.encode(), Format.TEXT)[0], MARKDOWN_CAPABILITIES)


def make_targets(rng: random.Random, scratch: Path, corpus: list[Path]) -> dict[str, Target]:
    cases = [recipe.build() for recipe in rng.sample(suite(), CASES)]
    documents = [extract(case.pdf) for case in cases]
    files, contents, descriptions = [], [], []
    for index, case in enumerate(cases):
        save_case(case, scratch / str(index))
        descriptions.append((scratch / str(index) / DESCRIPTION).read_bytes())
        with pikepdf.open(io.BytesIO(case.pdf)) as pdf:
            pdf.pages[0].contents_coalesce()
            contents.append(pdf.pages[0].Contents.read_bytes())
            packing = pikepdf.ObjectStreamMode.generate if index % 2 else pikepdf.ObjectStreamMode.disable
            pdf.save(saved := io.BytesIO(), compress_streams=False, object_stream_mode=packing)
            files.append(saved.getvalue())
    files += [data for path in corpus if len(data := path.read_bytes()) <= LONGEST]
    host = max(cases, key=lambda case: case.pdf.count(b"/BaseFont")).pdf
    return {
        "content": Target(contents, CONTENT_WORDS, partial(read_content, host)),
        "pdf": Target(files, FILE_WORDS, read_pdf),
        "markdown": Target(
            [d.to_markdown().encode() for d in documents], MARKUP_WORDS, partial(read_markup, Format.MARKDOWN)
        ),
        "html": Target([d.to_html().encode() for d in documents], MARKUP_WORDS, partial(read_markup, Format.HTML)),
        "json": Target([d.to_json().encode() for d in documents], JSON_WORDS, partial(read_markup, Format.AUTO)),
        "case": Target(descriptions, JSON_WORDS, partial(read_case, scratch / "0", cases[0])),
    }


def fault_of(target: Target, data: bytes) -> str | None:
    start = time.process_time()
    faulthandler.dump_traceback_later(HANG, exit=True)
    try:
        target.parse(data)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {str(error)[:80]!r}"
    finally:
        faulthandler.cancel_dump_traceback_later()
    return f"slower than {SLOW:g} s" if time.process_time() - start > SLOW else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=600, help="of processor time, shared among the targets")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--target", action="append", choices=("content", "pdf", "markdown", "html", "json", "case"))
    parser.add_argument("--corpus", type=Path, help="start from the small PDFs under this folder too")
    parser.add_argument("--out", type=Path, help="keep the first input of each fault in this folder")
    args = parser.parse_args()
    rng = random.Random(args.seed)
    tried: Counter[str] = Counter()
    faults: set[tuple[str, str]] = set()
    spent: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        targets = make_targets(rng, Path(scratch), sorted(args.corpus.rglob("*.pdf")) if args.corpus else [])
        spent = dict.fromkeys(args.target or targets, 0.0)
        while sum(spent.values()) < args.seconds:
            name = min(spent, key=spent.__getitem__)
            start = time.process_time()
            data = mutated(rng.choice(targets[name].seeds), targets[name], rng)
            fault = fault_of(targets[name], data)
            spent[name] += time.process_time() - start
            tried[name] += 1
            if fault and (name, fault) not in faults:
                faults.add((name, fault))
                print(f"{name}-{args.seed}-{tried[name]}: {fault}", flush=True)
                if args.out:
                    args.out.mkdir(parents=True, exist_ok=True)
                    (args.out / f"{name}-{args.seed}-{tried[name]}").write_bytes(data)
    inputs = ", ".join(f"{count} {name}" for name, count in tried.items())
    print(f"{len(faults)} faults in {sum(spent.values()):.0f} s: {inputs} inputs")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
