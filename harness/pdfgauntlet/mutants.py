"""Mutants: the `documented` rule set, each with one fix taken out. They show that the suite catches the old bugs."""

from dataclasses import replace
from functools import partial

from gauntlet_contract.chains import lead_into
from gauntlet_contract.document import Join
from gauntlet_reference.documented import gates, seams
from gauntlet_reference.documented.grid import Grid
from gauntlet_reference.documented.rules import DETECTOR, DOCUMENTED, FLOW, LINKER, Layout
from gauntlet_reference.flow.linker import Linker, SeamRule
from gauntlet_reference.layout.fragments import PageLayout
from gauntlet_reference.pipeline import RuleSet
from gauntlet_reference.trace import Trace


def _without_gate(gate: gates.Gate, *instead: gates.Gate) -> RuleSet:
    kept = tuple(other for other in DETECTOR.gates if other is not gate)
    return replace(DOCUMENTED, lay_out=Layout(replace(DETECTOR, gates=instead + kept)))


def _with_linker(linker: Linker) -> RuleSet:
    return replace(DOCUMENTED, flow=replace(FLOW, linker=linker))


def _without_veto(veto: SeamRule) -> RuleSet:
    return _with_linker(replace(LINKER, vetoes=tuple(other for other in LINKER.vetoes if other is not veto)))


def _continues_with(forced: set[str], ignored: set[str], signals: set[str]) -> bool:
    return seams.continues((signals | forced) - ignored)


def _with_signal(name: str, *, holds: bool) -> RuleSet:
    """The linker takes this signal to hold, or not to, whatever the page shows."""
    continues = partial(_continues_with, {name}, set() if holds else {name})
    return _with_linker(replace(LINKER, continues=continues))


def _join_hyphens_by(mode: Join, line: str, continuation: str) -> Join:
    return Join.SPACE if seams.join_by_case(line, continuation) is Join.SPACE else mode


def _with_hyphen_join(mode: Join) -> RuleSet:
    return replace(DOCUMENTED, flow=replace(FLOW, join=partial(_join_hyphens_by, mode)))


def _never_split(grid: Grid) -> None:
    return None


def _merging_flow(layouts: list[PageLayout], trace: Trace) -> None:
    """Each continuation is swallowed by the fragment before it, box and all."""
    FLOW(layouts, trace)
    for layout in layouts:
        for fragment in reversed(layout.fragments):
            if (head := fragment.follows) and fragment.join:
                head.text = lead_into(head.text, fragment.join) + fragment.text
                lefts, tops, rights, bottoms = zip(head.box, fragment.box, strict=True)
                head.box = min(lefts), min(tops), max(rights), max(bottoms)
        layout.fragments = [fragment for fragment in layout.fragments if fragment.follows is None]


MUTANTS: dict[str, RuleSet] = {
    "anchor-quality": _without_gate(gates.anchor_quality),
    "small-group": _without_gate(
        gates.anchor_quality, partial(gates.anchor_quality, least_presence=gates.presence_in_large_group)
    ),
    "fill-rate": _without_gate(gates.fill_rate),
    "item-length": _without_gate(gates.item_length),
    "confidence": _without_gate(gates.confidence),
    "no-zone-split": replace(DOCUMENTED, lay_out=Layout(replace(DETECTOR, split=_never_split))),
    "list-marker": _without_veto(seams.list_marker),
    "prose-gate": _without_veto(seams.prose_gate),
    "digit-gate": _without_veto(seams.digit_gate),
    "title-case": _without_veto(seams.title_case),
    "punctuation-only": _with_signal("full-width", holds=True),
    "no-punctuation": _with_signal("open-sentence", holds=True),
    "indent-without-font": _with_signal("same-font", holds=True),
    "font-without-indent": _with_signal("flush", holds=True),
    "full-width-only": _with_signal("flush", holds=False),
    "always-dehyphenate": _with_hyphen_join(Join.DEHYPHENATE),
    "never-dehyphenate": _with_hyphen_join(Join.HYPHEN_KEEP),
    "merge-instead-of-link": replace(DOCUMENTED, flow=_merging_flow),
}
