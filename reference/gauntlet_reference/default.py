"""The `default` rule set."""

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.furniture import mark_furniture
from gauntlet_reference.flow.kinds import body_line, mark_kinds
from gauntlet_reference.flow.seams import find_seams
from gauntlet_reference.flow.signals import linker_for
from gauntlet_reference.flow.text import read_spelling, set_text
from gauntlet_reference.layout.fragments import PageLayout
from gauntlet_reference.layout.page import lay_out
from gauntlet_reference.pipeline import RuleSet
from gauntlet_reference.trace import Trace


def flow(layouts: list[PageLayout], trace: Trace) -> None:
    fragments = [fragment for layout in layouts for fragment in layout.fragments]
    speller = read_spelling(fragments)
    if body := body_line(layouts):
        mark_furniture(layouts, body.size)
        mark_kinds(layouts, body)
    for fragment in fragments:
        set_text(fragment, speller)
    linker_for(layouts).link(find_seams(layouts), speller.join, trace)
    for fragment in fragments:
        if fragment.follows and fragment.marker:  # it only looked like a label
            fragment.kind, fragment.marker, fragment.text = Kind.PARAGRAPH, "", f"{fragment.marker} {fragment.text}"


DEFAULT = RuleSet(lay_out, flow)
