"""Find a page's tables and figures and claim their words, the surest first."""

from functools import partial

from gauntlet_contract.document import Box, Kind
from gauntlet_reference.layout.fragments import Fragment, Line
from gauntlet_reference.reading.content import PageContent, Word
from gauntlet_reference.tables.cells import Grid, bands_to_grid
from gauntlet_reference.tables.figures import figure_labels, find_figures, tick_ladders
from gauntlet_reference.tables.gates import ALIGNED_GATES, GRID_GATES, Gate, anchor, not_a_legend, not_in_a_paragraph
from gauntlet_reference.tables.networks import network_bands
from gauntlet_reference.tables.phrases import Phrase, PhraseBand, box_of, words_of
from gauntlet_reference.tables.regions import Sheet, area, contains, grown, overlaps, united
from gauntlet_reference.tables.rulings import Rulings, drawings_to_rulings, rulings_to_networks
from gauntlet_reference.tables.runs import zone_to_runs
from gauntlet_reference.tables.zones import bands_to_zones
from gauntlet_reference.trace import TableRecord, Trace


def claim_tables_and_figures(content: PageContent, trace: Trace) -> tuple[list[Fragment], list[Box], list[Word]]:
    """Return the table and figure-text fragments, the figures' boxes, and the words that are left over."""
    claims = _Claims(content, trace)
    sheet = claims.sheet
    rulings = drawings_to_rulings(content.drawings)
    networks = sorted(rulings_to_networks(rulings), key=lambda network: area(network.box))
    figures = find_figures(content, networks, sheet)

    for network in networks:
        if not any(contains(figure, network.box) for figure in figures):
            claims.table(network_bands(network, sheet), network, "grid", GRID_GATES)
    figures = [figure for figure in figures if not any(overlaps(figure, table.box) for table in claims.fragments)]
    figures = claims.labels_around(figures)  # ticks

    for zone in bands_to_zones(sheet.bands(), sheet.size):
        for start, end in zone_to_runs(zone, rulings.level):
            run, neighbours = zone[start:end], zone[max(start - 1, 0) : start] + zone[end : end + 1]
            gates = (*ALIGNED_GATES, partial(not_in_a_paragraph, neighbours), partial(not_a_legend, figures))
            box = box_of([phrase for band in run for phrase in band])
            claims.table(run, rulings.within(grown(box, sheet.size)), "aligned", gates)

    figures = claims.labels_around(claims.labels_around(figures))  # axis titles, then legends
    for ladder in tick_ladders(sheet.bands(), sheet.size):
        claims.labels(ladder)
    return claims.fragments, figures, words_of(sheet.bands())


class _Claims:
    """Moves phrases from the sheet into fragments, so that no word is lost or doubled."""

    def __init__(self, content: PageContent, trace: Trace) -> None:
        self.sheet = Sheet(content.words)
        self.fragments: list[Fragment] = []
        self._page = content.number
        self._trace = trace

    def table(self, bands: list[PhraseBand], rulings: Rulings, detector: str, gates: tuple[Gate, ...]) -> None:
        grid = bands_to_grid(bands, rulings, is_network=detector == "grid")
        if grid is None:
            return
        record = _judged(self._page, grid, detector, gates)
        self._trace.tables.append(record)
        if record.accepted:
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


def _judged(page: int, grid: Grid, detector: str, gates: tuple[Gate, ...]) -> TableRecord:
    verdicts = []
    for gate in gates:
        verdicts.append(verdict := gate(grid))
        if not verdict.passed:
            break
    baselines = [round(band[0].baseline, 2) for band in grid.bands]
    anchors = [anchor(cells) for cells in grid.column_cells() if cells]
    return TableRecord(page, grid.box, detector, baselines, anchors, verdicts, accepted=verdicts[-1].passed)
