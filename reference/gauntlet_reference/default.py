"""The `default` rule set."""

from functools import partial

from gauntlet_reference.flow.furniture import mark_furniture
from gauntlet_reference.flow.hyphens import join_mode
from gauntlet_reference.flow.kinds import body_line, mark_kinds
from gauntlet_reference.flow.listings import mark_listings
from gauntlet_reference.flow.seams import find_seams
from gauntlet_reference.flow.signals import linker_for
from gauntlet_reference.flow.spelling import Spelling
from gauntlet_reference.flow.text import make_hyphens_plain, set_text
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.layout.page import lay_out
from gauntlet_reference.pipeline import RuleSet
from gauntlet_reference.trace import Trace


def flow(layouts: list[PageLayout], trace: Trace) -> None:
    for fragment in _fragments(layouts):
        make_hyphens_plain(fragment)
    if body := body_line(layouts):
        mark_furniture(layouts, body.size)
        for layout in () if body.font.monospaced else layouts:
            mark_listings(layout)
        mark_kinds(layouts, body)
    join = partial(join_mode, Spelling(_fragments(layouts)))
    for fragment in _fragments(layouts):
        set_text(fragment, join)
    linker_for(layouts).link(find_seams(layouts), join, trace)


def _fragments(layouts: list[PageLayout]) -> list[Fragment]:
    return [fragment for layout in layouts for fragment in layout.fragments]


DEFAULT = RuleSet(lay_out, flow)
