"""Which text a network of rulings holds as a table. Lengths are in font sizes."""

from gauntlet_reference.tables.phrases import PhraseBand, is_caption, is_number
from gauntlet_reference.tables.regions import Sheet
from gauntlet_reference.tables.rulings import TOUCH, Ruling, Rulings, between

STUB_REACH = 20.0  # how far left of a grid its row labels may end
LONGEST_TITLE = 8  # words


def network_bands(network: Rulings, sheet: Sheet) -> list[PhraseBand]:
    """The bands within a grid, less a caption or notes that share its frame. None if it is only part of a table."""
    x0, top, x1, bottom = box = network.box
    inner = between(network.upright, x0 + sheet.size, x1 - sheet.size)
    if not inner or len(network.level) < 2:
        return []
    bands = sheet.bands_in(box)
    head, foot = min(rule.start for rule in inner), max(rule.end for rule in inner)
    over = [band for band in bands if band[0].middle < head]
    under = [band for band in bands if band[0].middle > foot]
    bands = bands[len(over) if _is_text(over) else 0 : len(bands) - (len(under) if _is_text(under) else 0)]
    if len(bands) < 2 or _rows_go_on(sheet, network, inner) or _labels_stand_outside(sheet, bands, x0):
        return []
    return bands


def _is_text(bands: list[PhraseBand]) -> bool:
    return any(is_caption(band[0].text) or len(band[0].words) > LONGEST_TITLE for band in bands)


def _rows_go_on(sheet: Sheet, network: Rulings, inner: list[Ruling]) -> bool:
    """Only the header is boxed: a row of figures stands just below it."""
    x0, _, x1, bottom = network.box
    below = sheet.bands_in((x0, bottom, x1, bottom + 2.5 * sheet.size))
    columns = len({round(rule.at / TOUCH) for rule in inner}) + 1
    return len(network.level) <= 4 and any(
        len(band) > max(1, columns / 2) and is_number(band[-1].text) for band in below
    )


def _labels_stand_outside(sheet: Sheet, bands: list[PhraseBand], x0: float) -> bool:
    """Only the figures are boxed: most rows start with one, and have a label to the left of the grid."""
    labelled = sum(
        is_number(first.text)
        and bool(sheet.bands_near((x0 - STUB_REACH * first.size, first.middle - 1, x0 - 1, first.middle + 1)))
        for first, *_ in bands
    )
    return labelled > 0.6 * len(bands)
