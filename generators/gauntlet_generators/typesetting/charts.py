"""A chart to one slab: axes, bars or a line, and labels that are figure text."""

from itertools import combinations

from gauntlet_contract.document import Box, Kind
from gauntlet_generators.fonts import text_width
from gauntlet_generators.scene import Align, Chart
from gauntlet_generators.sheet import Font, Rectangle, Run, Stroke
from gauntlet_generators.typesetting.slabs import Draft, SetLine, Slab, require, right_end, rule, run_box, set_label

BAR_GREY, GRID_GREY = 0.6, 0.8


def set_chart(chart: Chart, font: Font, width: float) -> tuple[list[Slab], list[Draft]]:
    require(len(chart.ticks) >= 2 and len(chart.right_ticks) != 1, "an axis needs two ticks")
    require(2 - chart.bars <= len(chart.values) == len(chart.labels), "a chart needs a bar or a line, with labels")
    require(len(chart.value_labels) <= len(chart.values) and font.size >= 4, "a chart's labels do not fit it")
    size = font.size
    left = max(text_width(text, font) for text in (chart.labels if chart.sideways else chart.ticks)) + size
    top = (3.2 if chart.legend else 1.4) * size
    plot = (left, top, left + chart.width, top + chart.height)
    slab = Slab(plot[3] + 1.8 * size, before=1.5 * size, after=1.5 * size)
    _legend(slab, chart, font, left)
    if chart.sideways:
        _sideways(slab, chart, font, plot)
    else:
        _axes(slab, chart, font, plot)
        _series(slab, chart, font, plot)
    require(max(plot[2], *map(right_end, slab.runs)) <= width, "a chart is wider than its column")
    require(not any(_touch(*pair, size) for pair in combinations(map(run_box, slab.runs), 2)), "chart labels touch")
    return [slab], [Draft(Kind.FIGURE_TEXT, [SetLine(run, slab)], floats=True) for run in slab.runs]


def _legend(slab: Slab, chart: Chart, font: Font, x: float) -> None:
    size = font.size
    for index, name in enumerate(chart.legend):
        slab.drawings.append(Rectangle((x, 0.3 * size, x + 0.7 * size, size), BAR_GREY / (index + 1)))
        slab.runs.append(set_label(name, font, x + 1.2 * size, size))
        x = right_end(slab.runs[-1]) + 1.5 * size


def _axes(slab: Slab, chart: Chart, font: Font, plot: Box) -> None:
    left, top, right, bottom = plot
    for run, y in _ticks(chart.ticks, font, left - 0.7 * font.size, Align.RIGHT, plot):
        slab.runs.append(run)
        if chart.axes:
            slab.drawings.append(rule(left - 2.0, left, y))
        if chart.grid and y < bottom:
            slab.drawings.append(rule(left, right, y, 0.3, GRID_GREY))
    slab.runs += [run for run, _ in _ticks(chart.right_ticks, font, right + 0.7 * font.size, Align.LEFT, plot)]
    corners = [(left, top), (left, bottom), (right, bottom), (right, top)]
    if chart.axes:
        slab.drawings.append(Stroke(corners if chart.right_ticks else corners[:3]))


def _ticks(ticks: tuple[str, ...], font: Font, x: float, align: Align, plot: Box) -> list[tuple[Run, float]]:
    """From the top down, each with the y of its mark."""
    heights = [plot[1] + (plot[3] - plot[1]) * step / (len(ticks) - 1) for step in range(len(ticks))]
    pairs = zip(reversed(ticks), heights, strict=True)
    return [(set_label(tick, font, x, y + 0.3 * font.size, align), y) for tick, y in pairs]


def _series(slab: Slab, chart: Chart, font: Font, plot: Box) -> None:
    left, _, _, bottom = plot
    pitch = chart.width / len(chart.values)
    points = [(left + (index + 0.5) * pitch, bottom - value * chart.height) for index, value in enumerate(chart.values)]
    if chart.bars:
        slab.drawings += [Rectangle((x - 0.3 * pitch, y, x + 0.3 * pitch, bottom), BAR_GREY) for x, y in points]
    else:
        slab.drawings.append(Stroke(points, 1.2, 0.3))
    for (x, y), text in zip(points, chart.value_labels, strict=False):
        slab.runs.append(set_label(text, font, x, y - 0.5 * font.size, Align.CENTRE))
    for (x, _), text in zip(points, chart.labels, strict=True):
        slab.runs.append(set_label(text, font, x, bottom + 1.5 * font.size, Align.CENTRE))


def _sideways(slab: Slab, chart: Chart, font: Font, plot: Box) -> None:
    left, top, right, bottom = plot
    pitch, size = chart.height / len(chart.values), font.size
    for index, (value, label) in enumerate(zip(chart.values, chart.labels, strict=True)):
        y, end = top + (index + 0.5) * pitch, left + value * chart.width
        slab.drawings.append(Rectangle((left, y - 0.3 * pitch, end, y + 0.3 * pitch), BAR_GREY))
        slab.runs.append(set_label(label, font, left - 0.7 * size, y + 0.3 * size, Align.RIGHT))
        slab.runs += [
            set_label(text, font, end + 0.5 * size, y + 0.3 * size) for text in chart.value_labels[index:][:1]
        ]
    for step, tick in enumerate(chart.ticks):
        x = left + chart.width * step / (len(chart.ticks) - 1)
        slab.runs.append(set_label(tick, font, x, bottom + 1.5 * size, Align.CENTRE))
        if chart.grid:
            slab.drawings.append(Stroke([(x, top), (x, bottom)], 0.3, GRID_GREY))
    if chart.axes:
        slab.drawings.append(Stroke([(left, top), (left, bottom), (right, bottom)]))


def _touch(one: Box, other: Box, size: float) -> bool:
    gap = 0.4 * size
    return one[1] < other[3] and other[1] < one[3] and one[0] < other[2] + gap and other[0] < one[2] + gap
