"""Bands to runs: consecutive bands that share a column gap, with their headers. Lengths are in font sizes."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from gauntlet_reference.tables.phrases import Phrase, PhraseBand, is_caption, is_number, pitch, starts_small
from gauntlet_reference.tables.rows import TIGHT, WRAP_PITCH

WIDEST_PITCH = 3.6  # rows further apart are in different tables
HEADER_PITCH = 2.0  # a header's lines are no further apart
OTHER_SIZE = 1.15  # text this much larger has another job, and a step this much longer sets a line apart
MOST_HEADER_LINES = 6
OVERHANG = 4.0  # a heading may start this far before its figures
INDENT = 2.0  # a row's label may start this far from the table's edge


class Run:
    """A table's bands, while they grow from a band of several phrases."""

    def __init__(self, bands: list[PhraseBand]) -> None:
        first = next(band for band in bands if len(band) > 1)
        self.bands = bands[:1]
        self.last_row = first  # the last band of several phrases
        self.size = first[0].size
        self.x0, self.x1 = first[0].x0, first[-1].x1
        self.label_end, self.second_column = first[0].x1, first[1].x0
        self.pitch = 0.0  # the widest so far
        self._add(bands[1:])

    def grow_down(self, below: Iterable[PhraseBand]) -> None:
        """Take the rows that follow, and the lines that finish the last one's cells."""
        loose: list[PhraseBand] = []  # bands of one phrase: they belong to the run if another row follows
        for band in below:
            above = loose[-1] if loose else self.bands[-1]
            if pitch(above, band) > WIDEST_PITCH * self.size or self.is_title(band):
                break
            if len(band) == 1:
                if self.is_paragraph(above, band):
                    break
                loose.append(band)
            elif self._is_next_row(above, band):
                self._add([*loose, band])
                loose = []
            else:
                break
        for band in loose:
            if not self._finishes_cell(band):
                break
            self.bands.append(band)

    def lines_above(self, above: Iterable[PhraseBand]) -> list[PhraseBand]:
        """The close lines over the first band that keep to the columns: more of the header. `above` runs upwards."""
        head = [self.bands[0]]
        for band in islice(above, MOST_HEADER_LINES):
            step = pitch(band, head[-1])
            if step > (HEADER_PITCH if len(band) == 1 else WIDEST_PITCH) * self.size:
                break
            if self.is_title(band) or self._crosses_columns(band[0]):
                if step < WRAP_PITCH * self.size and len(head) > 1 and len(head[-1]) == 1:
                    head.pop()  # it ends that caption or paragraph
                break
            head.append(band)
        while len(head) > 1 and len(head[-1]) == 1 and not self._heads(head[-1][0], head[-2]):
            head.pop()
        return head[:0:-1]

    def _add(self, bands: list[PhraseBand]) -> None:
        for band in bands:
            self.pitch = max(self.pitch, pitch(self.bands[-1], band))
            self.bands.append(band)
            if len(band) > 1:
                if band[0].x0 < self.x0 + INDENT * self.size:
                    self.label_end, self.second_column = max(self.label_end, band[0].x1), band[1].x0
                self.last_row = band
                self.x0, self.x1 = min(self.x0, band[0].x0), max(self.x1, band[-1].x1)

    def is_title(self, band: PhraseBand) -> bool:
        return is_caption(band[0].text) or band[0].size > OTHER_SIZE * self.size

    def _crosses_columns(self, phrase: Phrase) -> bool:
        start = max(self.label_end, self.second_column - OVERHANG * self.size)
        return phrase.x0 < start and phrase.x1 > self.second_column

    def _is_set_apart(self, above: PhraseBand, band: PhraseBand) -> bool:
        return pitch(above, band) > OTHER_SIZE * max(self.pitch, WRAP_PITCH * self.size)

    def is_paragraph(self, above: PhraseBand, band: PhraseBand) -> bool:
        """A sentence across the columns ends a table. A group's label or a short note among the rows does not."""
        line = band[0]
        if line.x0 < self.second_column and line.x1 > self.x1 + INDENT * self.size:
            return True
        if not self._crosses_columns(line):
            return False
        is_wide = line.width > 0.75 * (self.x1 - self.x0) or line.x0 < self.x0 - INDENT * self.size
        runs_on = starts_small(line.text) or (len(above) == 1 and self._crosses_columns(above[0]))
        return (is_wide and runs_on) or (self._is_set_apart(above, band) and (is_wide or line.text[-1] in ".:"))

    def _is_next_row(self, above: PhraseBand, band: PhraseBand) -> bool:
        """Close under a row, it need only share a gap with it. After white space, it must keep to the columns."""
        is_note = len(band) == 2 and len(band[0].text) <= 2 and _crosses_gap(self.last_row, band[1])
        if is_note or not has_gap(self.last_row + band):
            return False
        if not self._is_set_apart(above, band) or any(is_number(cell.text) and not cell.bold for cell in band[1:]):
            return True
        is_bold_anew = all(cell.bold for cell in band) and not self.last_row[-1].bold
        if is_bold_anew and not is_number(band[-1].text):  # another table's header, and no row of totals
            return False
        return not self.pitch or (fits(self.last_row, band) and band[0].x0 > self.x0 - INDENT * self.size)

    def _heads(self, line: Phrase, below: PhraseBand) -> bool:
        """A lone line is a heading if it is set like the others and clear of the labels, or runs on into one."""
        if is_number(below[-1].text) and line.x0 > below[0].x1 > self.x0:
            return True
        return line.bold == below[-1].bold and (line.x0 > self.x0 + self.size or starts_small(below[0].text))

    def _finishes_cell(self, band: PhraseBand) -> bool:
        line, step = band[0], pitch(self.bands[-1], band)
        if step > WRAP_PITCH * self.size or self._crosses_columns(line) or line.size * OTHER_SIZE < self.size:
            return False
        is_indented = line.x0 > self.x0 + self.size / 2
        return is_indented or (
            line.x0 > self.x0 - self.size / 2 and (starts_small(line.text) or step < TIGHT * self.pitch)
        )


def zone_to_runs(zone: list[PhraseBand]) -> Iterator[tuple[int, int]]:
    """The start and end of each run."""
    index = floor = 0
    while index < len(zone):
        if len(zone[index]) < 2 or is_caption(zone[index][0].text):
            index += 1
            continue
        run = Run([zone[index]])
        run.grow_down(zone[at] for at in range(index + 1, len(zone)))
        end = index + len(run.bands)
        if sum(len(band) > 1 for band in run.bands) > 1:
            yield index - len(run.lines_above(zone[at] for at in reversed(range(floor, index)))), end
        index = floor = end


def fits(row: PhraseBand, band: PhraseBand) -> bool:
    """The band could be another row of the table: it fills most of the columns, and runs through no gap."""
    is_row = 2 * len(band) > max(len(row), 2) and band[-1].x0 > row[0].x1
    return is_row and not any(_crosses_gap(row, phrase) for phrase in band)


def _crosses_gap(row: PhraseBand, phrase: Phrase) -> bool:
    return any(before.x1 > phrase.x0 and phrase.x1 > after.x0 for before, after in pairwise(row))


def has_gap(phrases: list[Phrase]) -> bool:
    """A channel of white runs down between the phrases."""
    reach = float("-inf")
    stretches = 0
    for phrase in sorted(phrases, key=lambda phrase: phrase.x0):
        stretches += phrase.x0 > reach
        reach = max(reach, phrase.x1)
    return stretches > 1
