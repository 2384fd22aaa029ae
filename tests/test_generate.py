"""`pdfgauntlet generate`."""

from gauntlet_generators.case import find_case_folders, load_case
from gauntlet_generators.suite import suite
from pdfgauntlet.cli import main

RECIPES = suite()[::60]
PATTERNS = [word for recipe in RECIPES for word in ("-k", recipe.id)]


def test_exported_cases_equal_the_built_in_ones_and_can_be_exported_again(tmp_path, capsys):
    for _ in range(2):
        assert main(["generate", *PATTERNS, "--out", str(tmp_path)]) == 0
    assert f"Wrote {len(RECIPES)} cases" in capsys.readouterr().out
    assert len(find_case_folders(tmp_path)) == len(RECIPES)
    for recipe in RECIPES:
        built, loaded = recipe.build(), load_case(tmp_path / recipe.id)
        assert (loaded, loaded.digest) == (built, built.digest)


def test_a_file_in_the_way_stops_it_before_anything_is_written(tmp_path, capsys):
    mine = tmp_path / RECIPES[-1].id / "case.pdf"
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    assert main(["generate", *PATTERNS, "--out", str(tmp_path)]) == 2
    assert "will not overwrite" in capsys.readouterr().err
    assert [(path, path.read_text()) for path in tmp_path.rglob("case.*")] == [(mine, "mine")]


def test_a_pattern_that_selects_nothing_is_an_error(tmp_path, capsys):
    assert main(["generate", "-k", "no-such-case", "--out", str(tmp_path)]) == 2
    assert "no case matches" in capsys.readouterr().err
