"""Files that a release wrote still open, whole. `stored/` has a folder for each format version; never rewrite one."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from gauntlet_generators.case import load_case, save_case
from pdfgauntlet import Document
from pdfgauntlet.baseline import baseline_text, load_baseline
from pdfgauntlet.cli import main


@pytest.fixture(params=sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda folder: folder.name)
def stored(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "stored"))
    return Path()


def read(path):
    return json.loads(path.read_bytes())


def test_a_document(stored):
    document = msgspec.json.decode((stored / "document.json").read_bytes(), type=Document)
    assert json.loads(document.to_json()) == read(stored / "document.json")


@pytest.mark.parametrize("name", ["generated", "reduced"])
def test_a_case_folder(stored, name):
    save_case(load_case(stored / "cases" / name), stored / "again")
    assert read(stored / "again/case.json") == read(stored / "cases" / name / "case.json")
    assert main(["run", f"cases/{name}"]) == 0


def test_a_baseline_still_knows_its_cases(stored):
    baseline = json.loads(baseline_text(load_baseline(stored / "baseline.json")))
    assert baseline["extractors"] == read(stored / "baseline.json")["extractors"]
    cases = map(load_case, (stored / "cases").iterdir())
    assert {case.id: case.digest for case in cases} == baseline["extractors"]["pdfplumber"]["digests"]


def test_a_report(stored):
    assert main(["merge", ".", "--report", "merged"]) == 0
    assert read(stored / "merged/report.json")["results"] == read(stored / "report.json")["results"]
