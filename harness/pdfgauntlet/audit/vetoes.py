"""The reference's prose and digit vetoes. Each stopped text that a table or chart detector should have claimed."""

from collections import Counter

from gauntlet_reference.layout.sentences import count_letters
from gauntlet_reference.trace import SeamSide, Trace
from pdfgauntlet.audit.language import count_figures
from pdfgauntlet.audit.model import Debris, Place, Veto
from pdfgauntlet.explain.decisions import measurement

GATES = ("prose-gate", "digit-gate")
LEAST_ROW = 2  # figures


def find_vetoes(trace: Trace) -> list[Veto]:
    """A line that stands at two seams is listed once. Pages with many come first: a whole table or chart is missed."""
    vetoes: dict[SeamSide, Veto] = {}
    for seam in trace.seams:
        gates = [f"{veto.rule} {measurement(veto)}" for veto in seam.vetoes if veto.rule in GATES and not veto.passed]
        side, other = sorted((seam.before, seam.after), key=_letter_share)
        if gates and side not in vetoes:
            places = (Place(side.page, (side.box,)),)
            vetoes[side] = Veto(kind=_look_of(side.text), text=side.text, beside=other.text, gates=gates, places=places)
    on_page = Counter(side.page for side in vetoes)
    for veto in vetoes.values():
        veto.size = on_page[veto.page]
    return list(vetoes.values())


def _letter_share(side: SeamSide) -> float:
    return count_letters(side.text) / max(len(side.text.replace(" ", "")), 1)


def _look_of(text: str) -> Debris:
    figures, has_word = count_figures(text), any(count_letters(word) > 1 for word in text.split())
    if figures >= LEAST_ROW:
        return Debris.LABELLED_ROW if has_word else Debris.FIGURES
    if has_word:
        return Debris.OTHER
    return Debris.NUMBER if figures else Debris.SIGNS
