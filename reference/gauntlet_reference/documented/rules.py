"""The `documented` rule set: its two stages, and the gates, vetoes and signals that they are given."""

from dataclasses import dataclass

from gauntlet_contract.document import Kind
from gauntlet_reference.documented import gates, seams
from gauntlet_reference.documented.columns import read_columns
from gauntlet_reference.documented.tables import StreamDetector, zone_split
from gauntlet_reference.flow.linker import JoinRule, Linker
from gauntlet_reference.flow.text import set_text
from gauntlet_reference.layout.bands import body_size
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.pipeline import RuleSet
from gauntlet_reference.reading.content import PageContent
from gauntlet_reference.trace import Trace


@dataclass(frozen=True)
class Layout:
    """Tables first; what they leave becomes paragraphs. Text that runs another way is kept, last."""

    detector: StreamDetector

    def __call__(self, content: PageContent, trace: Trace) -> list[Fragment]:
        spans = [span for span in content.spans if span.text.strip()]
        size = body_size(spans)
        tables, left_over = self.detector.claim(spans, size, content.number, trace)
        turned = [Fragment(content.number, Kind.FIGURE_TEXT, box, text=text) for text, box in content.turned]
        return read_columns(left_over, tables, size, content.number) + turned


@dataclass(frozen=True)
class Flow:
    """One join rule serves the lines within a fragment and the seams between fragments."""

    linker: Linker
    join: JoinRule

    def __call__(self, layouts: list[PageLayout], trace: Trace) -> None:
        for layout in layouts:
            for fragment in layout.fragments:
                set_text(fragment, self.join)
            self.linker.link(seams.column_seams(layout), self.join, trace)


DETECTOR = StreamDetector(
    gates=(gates.anchor_quality, gates.fill_rate, gates.item_length, gates.items_a_band, gates.confidence),
    split=zone_split,
)
LINKER = Linker(
    vetoes=(seams.list_marker, seams.prose_gate, seams.digit_gate, seams.title_case),
    signals=(seams.hyphen, seams.open_sentence, seams.full_width, seams.flush, seams.same_font),
    continues=seams.continues,
)
FLOW = Flow(LINKER, seams.join_by_case)
DOCUMENTED = RuleSet(lay_out=Layout(DETECTOR), flow=FLOW, needs_spans=True)
