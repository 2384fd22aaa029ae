"""A suite of four small cases, and extractors that answer them as a test dictates."""

import json
import shlex
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from gauntlet_generators.case import make_case, save_case
from gauntlet_generators.encoding import Encoding
from gauntlet_generators.scene import Paragraph, Scene, Section, Table
from pdfgauntlet.checks.model import Finding, Status
from pdfgauntlet.cli import main
from pdfgauntlet.request import Request
from pdfgauntlet.results import CaseRecord, Report, Result, Tool
from pdfgauntlet.selection import Source

TEXTS = {
    "prose/ferry": "The ferry leaves the northern pier at seven and returns before the evening tide.",
    "prose/ferry-late": "Passengers who arrive late must wait inside the harbour office until morning.",
    "seams/orchard": "Our orchard gave more pears this autumn than the cellar could safely hold.",
    "tables/stock": "The storekeeper counted everything that remained on the shelves last winter.",
}
ROWS = (("Item", "Crates", "Weight"), ("Apples", "12", "340"), ("Plums", "7", "95"), ("Walnuts", "31", "610"))
TABLE = "| Item | Crates | Weight |\n|-|-|-|\n" + "".join(f"| {' | '.join(row)} |\n" for row in ROWS[1:])
RIGHT = {**TEXTS, "tables/stock": f"{TEXTS['tables/stock']}\n\n{TABLE}"}
CRASH = "crash"
TOOL = """\
import hashlib, os, pathlib, sys
ANSWERS = {answers!r}

def read(path):
    with open({log!r}, "a") as log:
        print(os.getpid(), file=log)
    answer = ANSWERS[hashlib.sha256(path.read_bytes()).hexdigest()]
    if answer == "crash":
        raise ValueError("out of order")
    return answer

if __name__ == "__main__":
    sys.stdout.buffer.write(read(pathlib.Path(sys.argv[-1])).encode())
"""


@cache
def small_case(id, text=None):
    blocks = (Paragraph(text or TEXTS[id]), *([Table(ROWS)] if id.startswith("tables") else []))
    return make_case(id, Scene((Section(blocks),)), Encoding(), about="A short page.")


def without(id, *words):
    """The right answer to a case, less some words."""
    return {id: " ".join(word for word in RIGHT[id].split(" ") if word not in words)}


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    def commands(self, label):
        """The commands printed after `label`, as argument lists."""
        lines = [line.partition(label) for line in self.out.splitlines()]
        return [shlex.split(rest)[1:] for _, found, rest in lines if found and rest.split()[:1] == ["pdfgauntlet"]]


class Bench:
    """Runs commands in an empty folder, with the four cases in place of the built-in suite."""

    def __init__(self, folder, monkeypatch, capsys):
        self.folder, self.capsys = folder, capsys
        self.suite = {id: small_case(id) for id in TEXTS}
        self.saved = []
        monkeypatch.chdir(folder)
        monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # a tool is rewritten within the second
        monkeypatch.setattr("pdfgauntlet.selection.suite", self._recipes)

    def _recipes(self):
        return [Source(id, Built(case)) for id, case in self.suite.items()]

    def save(self, case, folder):
        save_case(case, Path(folder))
        self.saved.append(case)

    def tool(self, answers=None, name="tool"):
        """Write an extractor that is right but for `answers`, by case id, and return its name."""
        wanted = {**RIGHT, **(answers or {})}
        by_pdf = {sha256(case.pdf).hexdigest(): wanted.get(case.id, "") for case in (*self.suite.values(), *self.saved)}
        Path(f"{name}.py").write_text(TOOL.format(answers=by_pdf, log=str(self.folder / "calls")), encoding="utf-8")
        return f"{name}:read"

    def main(self, *arguments):
        code = main(arguments)
        return Ran(code, *self.capsys.readouterr())

    def run(self, *arguments, answers=None):
        return self.main("run", "-x", self.tool(answers), *arguments)

    def gate(self, *arguments, answers=None):
        return self.run("--baseline", "known.json", *arguments, answers=answers)

    def update(self, *arguments, answers=None):
        assert self.gate("--update-baseline", *arguments, answers=answers).code == 0
        return read_json("known.json")["extractors"]["tool:read"]


def open_bench(tmp_path, monkeypatch, capsys):
    return Bench(tmp_path, monkeypatch, capsys)


class Built(NamedTuple):
    """A recipe that can be sent to a worker."""

    case: object

    def __call__(self):
        return self.case


def read_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def many_failures(count):
    """A report in which each of `count` cases, in seven classes, fails one check."""
    cases = [CaseRecord(f"class{number % 7}/case-{number}", "digest") for number in range(count)]
    findings = (Finding("one paragraph", "a table"),)
    return Report(
        pdfgauntlet="1",
        request=Request(extractors=("tool",)),
        selection="",
        extractors=[Tool("tool", "1", ["no-false-table"])],
        results=[Result("tool", case.id, "no-false-table", Status.FAIL, findings) for case in cases],
        cases=cases,
    )
