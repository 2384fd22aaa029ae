"""Score the reference and every installed tool on PDFs that pdfgauntlet did not generate.

    python benchmarks/accuracy.py CORPUS [-x EXTRACTOR]... [--keep DIR]

CORPUS holds three folders of PDFs with their truth (icdar2013, typeset, real) and a scorer for each (score_tables.py,
score_flow.py, score_facts.py), which takes that folder and one of NAME.md files, and prints JSON. Each tool's answer
goes through the normaliser that `pdfgauntlet run` uses. A PDF on which a tool fails counts as an empty answer.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import quote

from gauntlet_contract.errors import InputError
from gauntlet_contract.escaping import markdown_inline
from gauntlet_contract.files import write_file
from pdfgauntlet.extractors import CannotStart, Session, resolve
from pdfgauntlet.extractors.adapters import ADAPTERS
from pdfgauntlet.progress import track

SCORERS = {"icdar2013": "score_tables.py", "typeset": "score_flow.py", "real": "score_facts.py"}
TIMEOUT = 300.0  # seconds for one PDF


class Measure(NamedTuple):
    folder: str
    key: str  # in its scorer's answer
    title: str
    form: str


MEASURES = (
    Measure("icdar2013", "f1", "cell F1", ".3f"),
    Measure("icdar2013", "false_tables", "false tables", "d"),
    Measure("typeset", "seam_recall", "seams rejoined", ".1%"),
    Measure("typeset", "false_joins_per_100", "false joins in 100 boundaries", ".2f"),
    Measure("typeset", "hyphen_artefact", "artefact hyphens removed", ".1%"),
    Measure("typeset", "hyphen_real", "real hyphens kept", ".1%"),
    Measure("typeset", "paragraphs_intact", "paragraphs intact", ".1%"),
    Measure("typeset", "table_rows", "table rows", ".1%"),
    Measure("typeset", "false_tables", "false tables", "d"),
    Measure("real", "overall", "facts overall", ".3f"),
    Measure("real", "joined", "seams joined", ".3f"),
)


def score(session: Session, corpus: Path, folder: str, answers: Path) -> Any:
    pdfs = sorted((corpus / folder).glob("*.pdf"))
    for pdf in track(pdfs, len(pdfs), f"{session.extractor.name} on {folder}"):
        extraction = session.extract(pdf.read_bytes())
        if extraction.document is None:
            print(f"{session.extractor.name} on {pdf.name}: {extraction.status}: {extraction.detail}", file=sys.stderr)
        write_file(answers / f"{pdf.stem}.md", extraction.document.to_markdown() if extraction.document else "")
    command = [sys.executable, corpus / SCORERS[folder], corpus / folder, answers]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def column(name: str, corpus: Path, answers: Path) -> list[str]:
    with Session(resolve(name), TIMEOUT) as session:
        scores = {folder: score(session, corpus, folder, answers / quote(name, safe="") / folder) for folder in SCORERS}
        figures = [format(scores[measure.folder][measure.key], measure.form) for measure in MEASURES]
        return [markdown_inline(name), "--:", markdown_inline(session.version), *figures]


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, metavar="CORPUS")
    parser.add_argument("-x", dest="extractors", action="append", metavar="EXTRACTOR", help="default: all installed")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the Markdown in this new folder")
    args = parser.parse_args(argv)
    if missing := [name for pair in SCORERS.items() for name in pair if not (args.corpus / name).exists()]:
        parser.error(f"{args.corpus} lacks {', '.join(missing)}")
    if args.keep and args.keep.exists():
        parser.error(f"{args.keep} exists already")
    columns = [["Measure", "---", "version", *(f"{measure.folder}: {measure.title}" for measure in MEASURES)]]
    with TemporaryDirectory() as scratch:
        for name in args.extractors or ["reference", *ADAPTERS]:
            try:
                columns.append(column(name, args.corpus, args.keep or Path(scratch)))
            except CannotStart as error:
                print(f"left out: {error}", file=sys.stderr)
            except InputError as error:
                parser.error(str(error))
    if len(columns) == 1:
        return 2
    print("\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
