"""The README's examples, the one in the page on formats, and the links between pages."""

import re
import shlex
import shutil
from pathlib import Path

import msgspec
import pytest

from manual import ROOT, examples
from pdfgauntlet import Document
from pdfgauntlet.cli import main

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
GALLERY = sorted((ROOT / "docs" / "gallery").iterdir())
SHORTENED = {"run -x": ["-k", "prose/few-lines"], "fuzz -x": ["--seconds", "5", "--seed", "1"]}


def test_the_three_jobs(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "gallery", tmp_path / "docs" / "gallery")
    monkeypatch.chdir(tmp_path)
    lines = [line for block in examples(README, "sh") for line in block.splitlines()]
    for line in lines:
        words = shlex.split(line, comments=True)[1:]
        assert main([*words, *SHORTENED.get(" ".join(words[:2]), ())]) == ("# exit 1" in line), line
    assert all(Path(name).is_file() for name in ("baseline.json", "cases/valve/report.md", "report/index.html"))


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^    (.*pytest.*)$", README.read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8").splitlines()


def test_the_document_in_the_page_on_formats():
    page = ROOT / "docs" / "formats.md"
    document = msgspec.json.decode(*examples(page, "json"), type=Document)
    assert [document.to_markdown()] == examples(page, "markdown")


@pytest.mark.parametrize("folder", GALLERY, ids=lambda folder: folder.name)
def test_the_reference_passes_the_gallery(folder):
    assert f"pdfgauntlet run docs/gallery/{folder.name} " in (ROOT / "docs" / "gallery.md").read_text("utf-8")
    assert main(["run", str(folder)]) == 0


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub("`[^`]*`", "", prose(page))):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), anchor
