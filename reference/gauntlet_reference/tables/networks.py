"""Which text a network of rulings holds as a table. Lengths are in font sizes."""

from gauntlet_reference.tables.phrases import PhraseBand, is_caption
from gauntlet_reference.tables.regions import Sheet
from gauntlet_reference.tables.rulings import TOUCH, Rulings, between
from gauntlet_reference.tables.runs import Run
from gauntlet_reference.tables.stacks import header_outside, labels_stand_outside, rows_go_on

LONGEST_TITLE = 8  # words


def network_bands(network: Rulings, sheet: Sheet) -> list[PhraseBand]:
    """The bands within a grid, less a caption or notes that share its frame. None if it is only part of a table."""
    x0, top, x1, bottom = box = network.box
    inner = between(network.upright, x0 + sheet.size, x1 - sheet.size)
    if not inner or max(rule.end - rule.start for rule in network.level) < (x1 - x0) - sheet.size:
        return []  # a frame, or boxes joined by lines
    shelves = between(network.level, top + sheet.size, bottom - sheet.size)
    if not any(between(inner, rule.start + TOUCH, rule.end - TOUCH) for rule in shelves):
        return []  # a stripe, or stacked bars: no rule runs on from one column into the next
    bands = sheet.bands_in(box)
    if 2 * sum(any(rule.covers(band[0].middle) for rule in inner) for band in bands) <= len(bands):
        return []
    head, foot = min(rule.start for rule in inner), max(rule.end for rule in inner)
    over = [band for band in bands if band[0].middle < head]
    under = [band for band in bands if band[0].middle > foot]
    bands = bands[len(over) if _is_text(over) else 0 : len(bands) - (len(under) if _is_text(under) else 0)]
    if len(bands) < 2 or labels_stand_outside(sheet, bands, x0):
        return []
    if any(len(band) > 1 for band in bands):  # else only the rules part its cells
        run = Run(bands)
        if rows_go_on(run, sheet.bands_below(x0, x1, bottom), bottom):
            return []
        if header_outside(run, sheet.bands_above(x0, x1, top), top):
            return []
    return bands


def frames_prose(network: Rulings, sheet: Sheet) -> bool:
    """The edges of a box or a shade around a paragraph are not the rules of a table next to it."""
    bands = sheet.bands_in(network.box)
    return bool(bands) and all(len(band) == 1 for band in bands) and len(bands[0][0].words) > LONGEST_TITLE / 2


def _is_text(bands: list[PhraseBand]) -> bool:
    return any(is_caption(band[0].text) or len(band[0].words) > LONGEST_TITLE for band in bands)
