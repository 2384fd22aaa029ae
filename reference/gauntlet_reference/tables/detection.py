"""Find a page's tables and figures and claim their words, the surest first."""

from gauntlet_contract.document import Box, Kind
from gauntlet_reference.layout.fragments import Fragment, Line
from gauntlet_reference.reading.content import PageContent, Word
from gauntlet_reference.tables.cells import bands_to_grid
from gauntlet_reference.tables.figures import figure_labels, find_figures, tick_ladders
from gauntlet_reference.tables.gates import (
    BOXED_GATES,
    OPEN_GATES,
    Gate,
    apart_from,
    judge,
    outside_paragraphs,
    unlike_listings,
)
from gauntlet_reference.tables.networks import frames_prose, network_bands
from gauntlet_reference.tables.phrases import Phrase, PhraseBand, box_of, words_of
from gauntlet_reference.tables.regions import Sheet, area, contains, overlaps, united
from gauntlet_reference.tables.rulings import Rulings, drawings_to_rulings, rulings_to_networks
from gauntlet_reference.tables.runs import zone_to_runs
from gauntlet_reference.tables.stacks import rules_to_stacks, running_head, stack_to_candidates
from gauntlet_reference.tables.zones import bands_to_zones
from gauntlet_reference.trace import TableRecord, Trace


def claim_tables_and_figures(content: PageContent, trace: Trace) -> tuple[list[Fragment], list[Box], list[Word]]:
    """Return the table and figure-text fragments, the figures' boxes, and the words that are left over."""
    claims = _Claims(content, trace)
    sheet = claims.sheet
    rulings = drawings_to_rulings(content.drawings, sheet)
    networks = sorted(rulings_to_networks(rulings), key=lambda network: area(network.box))
    figures = find_figures(content, networks, sheet)

    for network in networks:
        if not any(contains(figure, network.box) for figure in figures):
            claims.table("boxed", network_bands(network, sheet), network, BOXED_GATES)
    figures = [figure for figure in figures if not any(overlaps(figure, table.box) for table in claims.fragments)]
    figures = claims.labels_around(figures)  # ticks
    if head := running_head(sheet, rulings.level, content.height):
        sheet.claim(head)

    gates = (*OPEN_GATES, unlike_listings(content.words), apart_from(figures))
    framing = {rule for network in networks if frames_prose(network, sheet) for rule in network.level}
    level = [rule for rule in rulings.level if rule not in framing]
    for stack in rules_to_stacks(level, sheet.size):
        for bands in stack_to_candidates(stack, level, sheet):
            claims.table("ruled", bands, rulings, gates)

    for zone in bands_to_zones(sheet.bands(), sheet.size):
        for start, end in zone_to_runs(zone):
            neighbours = zone[max(start - 1, 0) : start] + zone[end : end + 1]
            claims.table("aligned", zone[start:end], rulings, (*gates, outside_paragraphs(neighbours)))

    figures = claims.labels_around(claims.labels_around(figures))  # axis titles, then legends
    for ladder in tick_ladders(sheet.bands(), sheet.size):
        claims.labels(ladder)
    return claims.fragments, figures, words_of([head, *sheet.bands()])


class _Claims:
    """Moves phrases from the sheet into fragments, so that no word is lost or doubled."""

    def __init__(self, content: PageContent, trace: Trace) -> None:
        self.sheet = Sheet(content.words)
        self.fragments: list[Fragment] = []
        self._page = content.number
        self._trace = trace

    def table(self, detector: str, bands: list[PhraseBand], rulings: Rulings, gates: tuple[Gate, ...]) -> None:
        """Claim the bands as a table, if they have columns and pass the gates."""
        grid = bands_to_grid(bands, rulings, is_boxed=detector == "boxed") if bands else None
        if grid is None:
            return
        verdicts = judge(grid, gates)
        accepted = all(verdict.passed for verdict in verdicts)
        baselines = [round(band[0].baseline, 2) for band in bands]
        anchors = [anchor for anchor in grid.anchors if anchor.bands]
        self._trace.tables.append(TableRecord(self._page, grid.box, detector, baselines, anchors, verdicts, accepted))
        if accepted:
            self.sheet.claim([phrase for band in bands for phrase in band])
            self.fragments.append(Fragment(self._page, Kind.TABLE, grid.box, cells=grid.to_cells()))

    def labels(self, labels: list[Phrase]) -> None:
        self.sheet.claim(labels)
        for label in labels:
            line = Line(label.text, label.x0, label.x1, label.baseline, label.size, label.words[0].font)
            self.fragments.append(Fragment(self._page, Kind.FIGURE_TEXT, line.box, [line]))

    def labels_around(self, figures: list[Box]) -> list[Box]:
        """Claim one more ring of labels, and return the figures grown by it."""
        boxes = []
        for figure in figures:
            if labels := figure_labels(figure, self.sheet):
                self.labels(labels)
            boxes.append(united((figure, box_of(labels))) if labels else figure)
        return boxes
