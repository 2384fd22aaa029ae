"""The seam linker: vetoes first, then signals, then a join mode."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from gauntlet_contract.document import Join
from gauntlet_reference.layout.fragments import Fragment, Line
from gauntlet_reference.trace import SeamRecord, SeamSide, Trace, Verdict


class Seam(NamedTuple):
    before: Fragment
    after: Fragment

    @property
    def last(self) -> Line:
        return self.before.lines[-1]

    @property
    def first(self) -> Line:
        return self.after.lines[0]


SeamRule = Callable[[Seam], Verdict]
JoinRule = Callable[[str, str], Join]  # from a line and the line that continues it


@dataclass(frozen=True)
class Linker:
    vetoes: tuple[SeamRule, ...]
    signals: tuple[SeamRule, ...]
    continues: Callable[[set[str]], bool]  # from the names of the signals that hold

    def link(self, seams: Iterable[Seam], join: JoinRule, trace: Trace) -> None:
        for seam in seams:
            vetoes = [veto(seam) for veto in self.vetoes]
            signals = [signal(seam) for signal in self.signals]
            mode = None
            if all(veto.passed for veto in vetoes) and self.continues({s.rule for s in signals if s.passed}):
                mode = join(seam.last.text, seam.first.text)
                seam.after.follows, seam.after.join = seam.before, mode
            before = SeamSide(seam.before.page, seam.last.box, seam.last.text)
            after = SeamSide(seam.after.page, seam.first.box, seam.first.text)
            trace.seams.append(SeamRecord(before, after, vetoes, signals, mode))
