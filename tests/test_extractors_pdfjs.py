"""The pdf.js example, after `npm install` in its folder."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from gauntlet_generators.case import make_case
from gauntlet_generators.encoding import Encoding, Spans
from gauntlet_generators.scene import Paragraph, Scene, Section
from pdfgauntlet.cli import main

EXAMPLE = Path(__file__).parent.parent / "examples" / "pdfjs"
pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and (EXAMPLE / "node_modules").is_dir()), reason="needs npm install in examples/pdfjs"
)
TEXT = "The ferry leaves the northern pier at seven and returns before the evening tide, unless fog keeps it in port."
ITEMS = """
import { readFileSync, writeFileSync } from "node:fs";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
const pdf = await getDocument({ data: new Uint8Array(readFileSync(0)) }).promise;
const { items } = await (await pdf.getPage(1)).getTextContent();
writeFileSync(process.argv[1], JSON.stringify(items.map((item) => item.str.trim()).filter(Boolean)));
"""


def items_and_lines(spans, out):
    case = make_case("prose/ferry", Scene((Section((Paragraph(TEXT),)),)), Encoding(spans=spans))
    subprocess.run(["node", "--input-type=module", "-e", ITEMS, out], input=case.pdf, cwd=EXAMPLE, check=True)
    return json.loads(out.read_text(encoding="utf-8")), [line.text for line in case.truth.passages[0].lines]


def test_pdfjs_sees_one_item_a_word_in_marked_content(tmp_path):
    items, _ = items_and_lines(Spans.MARKED_WORD, tmp_path / "items.json")
    assert items == TEXT.split()


def test_without_marked_content_it_merges_words_into_lines(tmp_path):
    items, lines = items_and_lines(Spans.WORD, tmp_path / "items.json")
    assert items == lines


def test_the_command_in_the_docs_passes(monkeypatch, tmp_path):
    monkeypatch.chdir(EXAMPLE)
    assert main(["run", "-x", "pdfjs", "-k", "prose/few-lines", "--report", str(tmp_path)]) == 0
    (tool,) = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))["extractors"]
    assert tool["version"].startswith("5.")
    assert "no-lost-words" in tool["checks"]
