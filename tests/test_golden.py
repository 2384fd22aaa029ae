"""A rule set's blocks and trace for a case of each bug class. `--snapshot-update` accepts a change."""

import textwrap

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from gauntlet_contract.document import Document, Page
from gauntlet_contract.markdown import to_markdown
from pdfgauntlet.explain.decisions import trace_to_pages
from pdfgauntlet.explain.terminal import pages_to_text
from suite_cases import recipes, traced

WRITE_UPS = [
    "prose/one-margin-eight-pairs/phrase-spans",
    "prose/three-bands-five-anchors/word-spans",
    "prose/small-group/four-lines/word-spans",
    "tables/seven-by-three/line-spans",
    "seams/running-on/plain/line-spans",
    "seams/bare-figures/line-spans",
    "seams/labelled-figures/before/line-spans",
    "hyphens/before-lower-case/comparative-seam/line-spans",
    "hyphens/case-misleads/compound-seam/line-spans",
    "charts/tick-to-tick/bare/line-spans",
]
OTHER_CLASSES = sorted({id.partition("/")[0] for id in recipes()} - {id.partition("/")[0] for id in WRITE_UPS})
CANDIDATES = 6  # of a class; the one with the least text is shown


class Text(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


def block_lines(block):
    link = f", continues {block.prev} by {block.join}" if block.prev else ""
    yield f"{block.id} {block.kind}{link}"
    if block.cells:
        yield textwrap.indent(to_markdown(Document(pages=[Page(1, [block])])).strip(), "    ")
    yield from textwrap.wrap(
        f"{block.marker} {block.text}".strip(), 110, initial_indent="    ", subsequent_indent="    "
    )


def account(id, rules):
    document, trace = traced(id, rules)
    blocks = [line for block in document.blocks() for line in block_lines(block)]
    return "\n".join([f"{id}, rules: {rules}", "", *blocks, "", pages_to_text(trace_to_pages(trace, document)), ""])


@pytest.mark.parametrize("rules", ["documented", "default"])
@pytest.mark.parametrize("id", WRITE_UPS, ids=lambda id: "-".join(id.split("/")[:2]))
def test_write_up(id, rules, snapshot):
    assert account(id, rules) == snapshot(extension_class=Text)


@pytest.mark.parametrize("bug_class", OTHER_CLASSES)
def test_bug_class(bug_class, snapshot):
    ids = [id for id in recipes() if id.startswith(f"{bug_class}/")][:CANDIDATES]
    smallest = min(ids, key=lambda id: len(repr(recipes()[id].scene())))
    assert account(smallest, "default") == snapshot(extension_class=Text)
