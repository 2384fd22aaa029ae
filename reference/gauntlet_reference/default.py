"""The `default` rule set."""

from functools import partial

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.furniture import mark_furniture
from gauntlet_reference.flow.hyphens import join_mode
from gauntlet_reference.flow.kinds import body_line, mark_kinds
from gauntlet_reference.flow.seams import find_seams
from gauntlet_reference.flow.signals import linker_for
from gauntlet_reference.flow.spelling import Spelling
from gauntlet_reference.flow.text import make_hyphens_plain, set_text
from gauntlet_reference.layout.fragments import PageLayout
from gauntlet_reference.layout.page import lay_out
from gauntlet_reference.pipeline import RuleSet
from gauntlet_reference.trace import Trace


def flow(layouts: list[PageLayout], trace: Trace) -> None:
    fragments = [fragment for layout in layouts for fragment in layout.fragments]
    for fragment in fragments:
        make_hyphens_plain(fragment)
    join = partial(join_mode, Spelling(fragments))
    if body := body_line(layouts):
        mark_furniture(layouts, body.size)
        mark_kinds(layouts, body)
    for fragment in fragments:
        set_text(fragment, join)
    linker_for(layouts).link(find_seams(layouts), join, trace)
    for fragment in fragments:
        if fragment.follows and fragment.marker:  # it only looked like a label
            fragment.kind, fragment.marker, fragment.text = Kind.PARAGRAPH, "", f"{fragment.marker} {fragment.text}"


DEFAULT = RuleSet(lay_out, flow)
