"""Find a page's figures and tables, and claim their words: figures, then ruled grids, then aligned text."""

from collections.abc import Iterator

from gauntlet_contract.document import Box, Kind
from gauntlet_reference.layout.fragments import Fragment, Line
from gauntlet_reference.reading.content import PageContent, Word
from gauntlet_reference.tables.cells import Grid, bands_to_grid
from gauntlet_reference.tables.figures import figure_labels, find_figures, tick_ladders
from gauntlet_reference.tables.gates import ALIGNED_GATES, GRID_GATES, Gate, anchor
from gauntlet_reference.tables.networks import network_bands
from gauntlet_reference.tables.phrases import Phrase, PhraseBand, box_of, words_of
from gauntlet_reference.tables.regions import Sheet, area, contains, grown, overlaps, united
from gauntlet_reference.tables.rulings import Rulings, drawings_to_rulings, rulings_to_networks
from gauntlet_reference.tables.runs import zone_to_runs
from gauntlet_reference.tables.zones import bands_to_zones
from gauntlet_reference.trace import TableRecord, Trace


def claim_tables_and_figures(content: PageContent, trace: Trace) -> tuple[list[Fragment], list[Box], list[Word]]:
    """Return the table and figure-text fragments, the figures' boxes, and the words that are left over."""
    page, sheet = content.number, Sheet(content.words)
    rulings = drawings_to_rulings(content.drawings)
    networks = sorted(rulings_to_networks(rulings), key=lambda network: area(network.box))
    fragments: list[Fragment] = []
    figures: list[Box] = []

    def claim_labels(labels: list[Phrase]) -> None:
        if labels:
            sheet.claim(labels)
            fragments.extend(_label_fragment(page, label) for label in labels)

    def claim_table(bands: list[PhraseBand], rules: Rulings, is_network: bool) -> None:
        grid = bands_to_grid(bands, rules, is_network)
        detector, gates = ("grid", GRID_GATES) if is_network else ("aligned", ALIGNED_GATES)
        if grid is None:
            return
        trace.tables.append(record := _judged(page, grid, detector, gates))
        if record.accepted:
            sheet.claim(phrase for band in bands for phrase in band)
            cells = sorted((cell.to_cell() for row in grid.rows for cell in row), key=lambda c: (c.row, c.column))
            fragments.append(Fragment(page, Kind.TABLE, grid.box, cells=tuple(cells)))

    drawn = find_figures(content.drawings, networks, sheet)
    for network in networks:
        if not any(contains(figure, network.box) for figure in drawn) and (bands := network_bands(network, sheet)):
            claim_table(bands, network, is_network=True)
    grids = [fragment.box for fragment in fragments]
    for figure in drawn:
        if not any(overlaps(figure, grid) for grid in grids):
            claim_labels(labels := figure_labels(figure, sheet))
            figures.append(united((figure, box_of(labels))) if labels else figure)
    for run in _runs(sheet, rulings):
        box = box_of([phrase for band in run for phrase in band])
        claim_table(run, rulings.within(grown(box, sheet.size)), is_network=False)
    for ladder in list(tick_ladders(sheet.bands(), sheet.size)):
        claim_labels(ladder)
    return fragments, figures, words_of(sheet.bands())


def _runs(sheet: Sheet, rulings: Rulings) -> Iterator[list[PhraseBand]]:
    for zone in bands_to_zones(sheet.bands(), sheet.size):
        yield from zone_to_runs(zone, rulings.level)


def _judged(page: int, grid: Grid, detector: str, gates: tuple[Gate, ...]) -> TableRecord:
    verdicts = []
    for gate in gates:
        verdicts.append(verdict := gate(grid))
        if not verdict.passed:
            break
    baselines = [round(band[0].baseline, 2) for band in grid.bands]
    anchors = [anchor(cells) for cells in grid.column_cells() if cells]
    return TableRecord(page, grid.box, detector, baselines, anchors, verdicts, accepted=verdicts[-1].passed)


def _label_fragment(page: int, label: Phrase) -> Fragment:
    line = Line(label.text, label.x0, label.x1, label.baseline, label.size, label.words[0].font)
    return Fragment(page, Kind.FIGURE_TEXT, line.box, [line])
