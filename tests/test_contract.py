import json
from importlib.resources import files

import jsonschema
import msgspec
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gauntlet_contract.document import Block, Cell, Document, Join, Kind, Page
from gauntlet_contract.errors import InputError
from gauntlet_contract.files import from_json, write_file
from gauntlet_contract.schema import document_schema
from gauntlet_contract.validation import InvalidDocument


def document(*blocks):
    return Document(pages=[Page(1, list(blocks), 612, 792)])


def fragment(id, text="x", kind=Kind.PARAGRAPH, **fields):
    return Block(id, kind, text, (72, 72, 300, 96), **fields)


def linked(first, second, join):
    return document(
        fragment("a", first, next="c"),
        fragment("b", "Page 3", Kind.FURNITURE),
        fragment("c", second, prev="a", join=join),
    )


@pytest.mark.parametrize(
    ("first", "second", "join", "whole"),
    [
        ("The day is", "bright.", Join.SPACE, "The day is bright."),
        ("Far bright-", "er now.", Join.DEHYPHENATE, "Far brighter now."),
        ("A well-", "known fact.", Join.HYPHEN_KEEP, "A well-known fact."),
    ],
)
def test_exporters_walk_chains_and_drop_furniture(first, second, join, whole):
    both = linked(first, second, join)
    assert both.to_markdown() == both.to_text() == whole + "\n"
    assert [block.text for block in both.blocks()] == [first, "Page 3", second]


def test_html_keeps_fragments_apart_and_in_place():
    html = linked("The day is", "bright.", Join.SPACE).to_html()
    assert 'data-flow-next="c"' in html
    assert 'data-flow-prev="a" data-flow-join="space" data-continuation=""' in html
    assert ">The day is</div>" in html
    assert "--x:72;--y:72" in html


def follows(id, prev, **fields):
    return fragment(id, prev=prev, join=Join.SPACE, **fields)


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ([follows("a", "b", next="b"), follows("b", "a", next="a")], "cycle"),
        ([follows("a", "a", next="a")], "cycle"),
        ([fragment("a", next="gone")], "does not exist"),
        ([follows("a", "gone")], "nothing links to it"),
        ([fragment("a", next="c"), fragment("b", next="c"), follows("c", "a")], "both 'a' and 'b' link to 'c'"),
        ([fragment("a", next="b"), fragment("b", prev="a")], "both prev and join"),
        ([fragment("a"), fragment("a")], "two blocks have the id"),
        ([fragment("a", cells=(Cell(0, 0, "x"),))], "not a table"),
        ([fragment("a", kind=Kind.TABLE, cells=(Cell(0, 0, "x"), Cell(0, 0, "y")))], "two cells"),
        ([fragment("a", kind=Kind.TABLE, cells=(Cell(99_000, 900, "x"),))], "over the limit"),
    ],
)
def test_invalid_documents_are_refused(blocks, cause):
    with pytest.raises(InvalidDocument, match=cause):
        document(*blocks)
    stored = msgspec.json.encode({"version": 1, "pages": [{"number": 1, "blocks": blocks}]})
    with pytest.raises(InputError, match=rf"out\.json: .*{cause}"):
        from_json(stored, Document, "out.json")


def test_json_round_trips_and_meets_the_shipped_schema():
    original = linked("Far bright-", "er now.", Join.DEHYPHENATE)
    shipped = json.loads(files("gauntlet_contract").joinpath("document.schema.json").read_text("utf-8"))
    assert shipped == json.loads(json.dumps(document_schema()))
    stored = json.loads(original.to_json())
    assert stored["version"] == 1
    jsonschema.validate(stored, shipped)
    assert from_json(b"\xef\xbb\xbf" + original.to_json().encode(), Document, "") == original
    stored["pages"][0]["blocks"][0]["kind"] = "poem"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(stored, shipped)


def test_tables_are_pipes_unless_cells_span():
    plain = (Cell(0, 0, "Part"), Cell(0, 1, "a|b"), Cell(1, 1, "4"))
    spanning = (Cell(0, 0, "<Sales>", colspan=2), Cell(1, 1, "4"))
    assert document(Block("t", Kind.TABLE, cells=plain)).to_markdown() == "| Part | a\\|b |\n| --- | --- |\n|  | 4 |\n"
    assert document(Block("t", Kind.TABLE, cells=spanning)).to_markdown() == (
        '<table>\n<tr><th colspan="2">&lt;Sales&gt;</th></tr>\n<tr><td></td><td>4</td></tr>\n</table>\n'
    )


MARKUP = ["<script>", "| --- |", "# x", "#", "]]>", "1.", "2)", "-", "--", "+", "*", "_", "a_b", "`", "[a](b)", "&amp;"]
MARKUP += [">", "===", "~~", "\\", "![", "<1@a.b>", "<!--", "a", " ", " "]


@seed(1)
@settings(max_examples=400, deadline=None, database=None, derandomize=False)
@given(
    st.lists(st.sampled_from(MARKUP), min_size=1, max_size=5).map("".join).filter(str.strip),
    st.sampled_from([Kind.PARAGRAPH, Kind.HEADING, Kind.LIST_ITEM, Kind.TABLE]),
)
def test_text_stays_text_in_markdown(text, kind):
    block = Block("a", kind, cells=(Cell(0, 0, text),)) if kind is Kind.TABLE else Block("a", kind, text)
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(document(block).to_markdown())
    inline = [child for token in tokens for child in token.children or ()]
    assert [(child.type, child.content) for child in inline] == [("text", " ".join(text.split()))]


def test_a_listing_keeps_its_lines_and_cannot_close_its_fence():
    code = "if a < b:\n    run()\n```\n# </pre>"
    listing = document(Block("a", Kind.CODE, code + "\x1b"))
    shown = code + "\\x1b\n"
    assert [(token.type, token.content) for token in MarkdownIt().parse(listing.to_markdown())] == [("fence", shown)]
    assert listing.to_text() == shown
    assert ">if a &lt; b:\n    run()\n```\n# &lt;/pre&gt;\\x1b</pre>" in listing.to_html()


def test_text_stays_text_in_html_and_in_a_terminal():
    hostile = document(Block('"><b>', Kind.PARAGRAPH, "<script>\x1b[2J"))
    assert "<script>" not in hostile.to_html()
    assert "<b>" not in hostile.to_html()
    assert all("\x1b" not in output for output in (hostile.to_html(), hostile.to_markdown(), hostile.to_text()))


def test_a_failed_write_names_the_file_and_leaves_nothing(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(InputError, match="taken: cannot write"):
        write_file(tmp_path / "taken", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
