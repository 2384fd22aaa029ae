import pytest

import accuracy
from gauntlet_generators.suite import suite

SCORER = """
import json, pathlib, sys
words = len(pathlib.Path(sys.argv[2], "sample.md").read_text("utf-8").split())
print(json.dumps(dict.fromkeys({keys}, words)))
"""


def test_each_scorer_is_given_the_answers_to_its_folder(tmp_path, capsys):
    pdf = next(recipe for recipe in suite() if recipe.id.startswith("hyphens/known-word/spanish")).build().pdf
    for folder, scorer in accuracy.SCORERS.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "sample.pdf").write_bytes(pdf if folder == "typeset" else b"not a PDF")
        (tmp_path / scorer).write_text(SCORER.format(keys=[measure.key for measure in accuracy.MEASURES]))
    assert accuracy.main([str(tmp_path), "-x", "reference"]) == 0
    table = capsys.readouterr().out
    assert "| typeset: false tables | 16 |" in table
    assert "| icdar2013: false tables | 0 |" in table


def test_a_folder_that_is_no_corpus_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        accuracy.main([str(tmp_path)])
    assert "lacks icdar2013, score_tables.py" in capsys.readouterr().err
