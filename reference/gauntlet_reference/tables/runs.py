"""A zone's bands to runs: consecutive bands that share a column gap, with their headers. Lengths are in font sizes."""

from collections.abc import Iterator
from itertools import pairwise

from gauntlet_reference.tables.phrases import Phrase, PhraseBand, is_caption, is_number, starts_small, words_of
from gauntlet_reference.tables.rows import WRAP_PITCH
from gauntlet_reference.tables.rulings import Ruling, between

WIDEST_PITCH = 3.6  # rows further apart are in different tables
OTHER_SIZE = 1.15  # text this much larger or smaller has another job
MOST_HEADER_LINES = 4
RULE_SLACK = 2.0  # how far short of the text a table's own rule may stop


class Run:
    """A run while it grows downwards."""

    def __init__(self, band: PhraseBand) -> None:
        self.bands = [band]
        self.last_row = band  # the last band of several phrases
        self.size = band[0].size
        self.x0, self.x1 = band[0].x0, band[-1].x1
        self.second_column = band[1].x0
        self.pitch = 0.0  # the widest so far

    def add(self, loose: list[PhraseBand], band: PhraseBand) -> None:
        for added in (*loose, band):
            self.pitch = max(self.pitch, _pitch(self.bands[-1], added))
            self.bands.append(added)
        if band[0].x0 < self.x0 + RULE_SLACK * self.size:
            self.second_column = band[1].x0
        self.last_row = band
        self.x0, self.x1 = min(self.x0, band[0].x0), max(self.x1, band[-1].x1)

    def crosses_columns(self, phrase: Phrase) -> bool:
        return phrase.x0 < self.second_column - RULE_SLACK * self.size and phrase.x1 > self.second_column


def zone_to_runs(zone: list[PhraseBand], rules: list[Ruling]) -> Iterator[tuple[int, int]]:
    """The start and end of each run."""
    index = floor = 0
    while index < len(zone):
        if len(zone[index]) < 2 or is_caption(zone[index][0].text):
            index += 1
            continue
        run = _grown(zone, index)
        end = index + len(run.bands)
        head = _header_lines(run, zone[max(floor, index - MOST_HEADER_LINES - 1) : index], rules)
        tail = _last_lines(run, zone, end, rules)
        if len(run.bands) > 1:
            floor = end + len(tail)
            yield index - len(head), floor
        index = end + len(tail)


def _grown(zone: list[PhraseBand], start: int) -> Run:
    run = Run(zone[start])
    loose: list[PhraseBand] = []  # bands of one phrase: they belong to the run only if another row follows
    for index in range(start + 1, len(zone)):
        band = zone[index]
        if _pitch(zone[index - 1], band) > WIDEST_PITCH * run.size or is_caption(band[0].text):
            break
        if len(band) == 1:
            loose.append(band)
            if _interrupts(run, zone[index - 1], band, loose):
                break
        elif _is_next_row(run, zone[index - 1], band):
            run.add(loose, band)
            loose = []
        else:
            break
    return run


def _pitch(above: PhraseBand, below: PhraseBand) -> float:
    return below[0].baseline - above[0].baseline


def _interrupts(run: Run, above: PhraseBand, band: PhraseBand, loose: list[PhraseBand]) -> bool:
    """A heading or a paragraph ends a table. A group's label or a note, set among the rows, does not."""
    if band[0].size > OTHER_SIZE * run.size:
        return True
    if not run.crosses_columns(band[0]):
        return False
    is_wide = band[0].width > 0.75 * (run.x1 - run.x0) or band[0].x0 < run.x0 - RULE_SLACK * run.size
    set_apart = _pitch(above, band) > OTHER_SIZE * max(run.pitch, WRAP_PITCH * run.size)
    is_sentence = is_wide or band[0].text[-1] in ".:"
    is_paragraph = starts_small(band[0].text) or (len(loose) > 1 and run.crosses_columns(above[0]))
    return (set_apart and is_sentence) or (is_wide and is_paragraph)


def _is_next_row(run: Run, above: PhraseBand, band: PhraseBand) -> bool:
    is_footnote = len(band) == 2 and len(band[0].text) <= 2 and _crosses_gap(run.last_row, band[1])
    if not _shares_gaps(run.last_row, band) or (is_footnote and not is_number(band[1].text)):
        return False
    if not run.pitch or _pitch(above, band) < OTHER_SIZE * run.pitch:
        return True
    return not (_is_new_header(run, above, band) or _is_text_in_columns(run, band))


def _is_text_in_columns(run: Run, band: PhraseBand) -> bool:
    """Under a table that spans the page, the columns' first lines stand side by side, but cross its gaps."""
    sticks_out = band[0].x0 < run.x0 - RULE_SLACK * run.size
    crosses = any(_crosses_gap(run.last_row, phrase) for phrase in band)
    return (
        (sticks_out or crosses) and not any(is_number(p.text) for p in band) and len(words_of([band])) > 2 * len(band)
    )


def _crosses_gap(row: PhraseBand, phrase: Phrase) -> bool:
    return any(before.x1 > phrase.x0 and phrase.x1 > after.x0 for before, after in pairwise(row))


def _shares_gaps(above: PhraseBand, below: PhraseBand) -> bool:
    """Between them, the two bands leave a gap that has text on both sides of it in one band at least."""
    reach = float("-inf")
    gaps = 0
    for phrase in sorted(above + below, key=lambda phrase: phrase.x0):
        gaps += phrase.x0 > reach
        reach = max(reach, phrase.x1)
    return gaps > 1


def _is_new_header(run: Run, above: PhraseBand, band: PhraseBand) -> bool:
    """After white space or a line of text, a row of bold words, like the first row and unlike the last."""
    bold = all(phrase.bold for phrase in band + run.bands[0]) and not run.last_row[-1].bold
    return bold and not (is_number(band[-1].text) and _pitch(above, band) < 2 * run.pitch)


def _spans_run(rule: Ruling, run: Run) -> bool:
    slack = RULE_SLACK * run.size
    return rule.start < run.x0 + slack and rule.end > run.x1 - slack


def _header_lines(run: Run, above: list[PhraseBand], rules: list[Ruling]) -> list[PhraseBand]:
    """Lines over the first row: those under the table's top rule, or else close ones that keep clear of the stub."""
    head: list[PhraseBand] = []
    below = run.bands[0]
    for band in reversed(above):
        if any(_spans_run(rule, run) for rule in between(rules, band[0].baseline, below[0].baseline)):
            return head
        first = band[0]
        if is_caption(first.text) or _pitch(band, below) > 2 * run.size or first.size > OTHER_SIZE * run.size:
            break
        if band[-1].x1 > run.x1 + RULE_SLACK * run.size or run.crosses_columns(first):
            break
        head.insert(0, below := band)
    else:
        band = []
    if head and band and _pitch(band, head[0]) < WRAP_PITCH * run.size:
        return []  # they end a caption or a paragraph
    top = head[0][0].baseline if head else 0.0
    if any(_spans_run(rule, run) for rule in between(rules, top - 2 * run.size, top)):
        return head
    while head and (head[0][0].x0 < run.x0 + run.size or head[0][0].bold != run.bands[0][-1].bold):
        del head[0]
    return head


def _last_lines(run: Run, zone: list[PhraseBand], start: int, rules: list[Ruling]) -> list[PhraseBand]:
    """Lines under the last row: those above the table's bottom rule, or else those that finish a wrapped cell."""
    tail: list[PhraseBand] = []
    wrapped = 0
    above = run.bands[-1]
    for index in range(start, len(zone) + 1):
        band = zone[index] if index < len(zone) else []
        reach = min(above[0].baseline + 2 * run.size, band[0].baseline if band else float("inf"))
        if any(_spans_run(rule, run) for rule in between(rules, above[0].baseline, reach)):
            return tail
        if len(band) != 1 or _pitch(above, band) > max(run.pitch, WRAP_PITCH * run.size) + 0.1 * run.size:
            break
        line = band[0]
        if is_caption(line.text) or run.crosses_columns(line) or line.x0 < run.x0 - run.size / 2:
            break
        carries_on = line.x0 > run.x0 + run.size / 2 or starts_small(line.text) or _pitch(above, band) < 0.9 * run.pitch
        carries_on = carries_on and _pitch(above, band) < WRAP_PITCH * run.size * OTHER_SIZE
        if wrapped == len(tail) and carries_on and line.size * OTHER_SIZE > run.size:
            wrapped += 1
        tail.append(above := band)
    return tail[:wrapped]
