"""Saving, finding and loading case folders, a stranger's among them."""

import json
import os
import pickle

import pytest
from msgspec.structs import replace

from gauntlet_contract.errors import InputError
from gauntlet_generators import case as folders
from gauntlet_generators.case import find_case_folders, load_case, make_case, save_case
from gauntlet_generators.encoding import Encoding, Spans
from gauntlet_generators.scene import Frame, Paragraph, Scene, Section, Style
from gauntlet_generators.sheet import Font


def scene(text="The keeper winds the clock before the first train leaves."):
    return Scene((Section((Paragraph(text),)),), frame=Frame(width=400, margin=50))


CASE = make_case("prose/clock/word-spans", scene(), Encoding(Spans.WORD), about="A clock.", rule="prose-gate")


@pytest.fixture
def folder(tmp_path):
    save_case(CASE, tmp_path / "case")
    return tmp_path / "case"


def edit(folder, **changes):
    path = folder / "case.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def test_a_saved_case_loads_as_it_was_with_the_same_digest(folder):
    assert sorted(path.name for path in folder.iterdir()) == ["case.json", "case.pdf"]
    assert load_case(folder) == CASE
    assert load_case(folder).digest == CASE.digest


def test_equal_cases_have_equal_digests_however_they_were_made():
    spelled_out = replace(scene(), style=Style(Font(size=10), leading=1.2), frame=Frame(400.0, 792, 50.0))
    assert make_case("other", spelled_out, CASE.encoding).digest == CASE.digest
    assert pickle.loads(pickle.dumps(CASE)).digest == CASE.digest


def test_the_digest_follows_the_description_and_only_without_a_scene_the_bytes():
    assert replace(CASE, id="other", about="", pdf=b"%PDF-").digest == CASE.digest
    others = [
        make_case(CASE.id, scene(), Encoding(Spans.GLYPH)),
        make_case(CASE.id, scene("The keeper winds the clock after the last train leaves."), CASE.encoding),
        replace(CASE, truth=replace(CASE.truth, complete=False)),
        replace(CASE, scene=None),
        replace(CASE, scene=None, pdf=CASE.pdf + b"\n"),
    ]
    assert len({case.digest for case in [CASE, *others]}) == len(others) + 1


def test_a_description_with_a_byte_order_mark_and_crlf_is_the_same_case(folder):
    path = folder / "case.json"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_case(folder) == CASE


def test_the_stored_pdf_is_used_and_not_the_scene(folder):
    (folder / "case.pdf").write_bytes(b"%PDF-1.4 another")
    assert load_case(folder).pdf == b"%PDF-1.4 another"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2, "novelty": 1}, "version 2 is newer.*upgrade"),
        ({"version": "1"}, r"\$\.version"),
        ({"truht": {}}, "unknown field `truht`"),
        ({"id": ""}, r"\$\.id"),
        ({"encoding": {"spans": "words"}}, r"\$\.encoding\.spans"),
        ({"truth": {"passages": [{"kind": "poem"}]}}, r"passages\[0\]\.kind"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(folder, changes, message):
    edit(folder, **changes)
    with pytest.raises(InputError, match=rf"case\.json: .*{message}"):
        load_case(folder)


@pytest.mark.parametrize("name", ["case.json", "case.pdf"])
@pytest.mark.parametrize("content", [None, b"", b"\xff\x00", b"[" * 100_000], ids=["gone", "empty", "junk", "deep"])
def test_a_missing_or_damaged_file_is_named(folder, name, content):
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=name):
        [load_case(found) for found in find_case_folders(folder.parent)]


@pytest.mark.skipif(os.name != "posix", reason="links and pipes")
@pytest.mark.parametrize("name", ["case.json", "case.pdf"])
def test_a_link_out_of_the_folder_and_a_pipe_are_not_read(folder, name):
    (folder / name).rename(folder.parent / name)
    (folder / name).symlink_to(folder.parent / name)
    with pytest.raises(InputError, match="link out of the case folder"):
        load_case(folder)
    (folder / name).unlink()
    os.mkfifo(folder / name)
    with pytest.raises(InputError, match="not a plain file"):
        load_case(folder)


def test_a_file_over_the_limit_is_refused(folder):
    os.truncate(folder / "case.json", folders.MOST_BYTES["case.json"] + 1)
    with pytest.raises(InputError, match="over the limit of 16 MB"):
        load_case(folder)


def test_saving_replaces_only_an_earlier_save_of_the_same_case(folder):
    (folder / "notes.txt").write_text("mine")
    save_case(replace(CASE, about="Changed."), folder)
    with pytest.raises(InputError, match="another case, prose/clock"):
        save_case(replace(CASE, id="prose/other"), folder)
    assert (load_case(folder).about, (folder / "notes.txt").read_text()) == ("Changed.", "mine")


@pytest.mark.parametrize("name", ["case.json", "case.pdf"])
def test_saving_keeps_a_file_that_is_not_ours(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(InputError, match="will not overwrite"):
        save_case(CASE, tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "{}")]


def test_folders_are_found_at_any_depth_but_not_in_hidden_ones(tmp_path):
    for name in "b", "a/deep/er", ".git/c":
        save_case(CASE, tmp_path / name)
    assert find_case_folders(tmp_path) == [tmp_path / "a/deep/er", tmp_path / "b"]
    assert find_case_folders(tmp_path / "b") == find_case_folders(tmp_path / "b/case.pdf") == [tmp_path / "b"]


def test_no_folder_or_no_case_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no case here"):
        find_case_folders(tmp_path)
    with pytest.raises(InputError, match="nowhere"):
        find_case_folders(tmp_path / "nowhere")
