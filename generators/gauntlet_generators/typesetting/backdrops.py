"""Decoration behind a paragraph's lines."""

from itertools import pairwise

from gauntlet_generators.scene import Backdrop
from gauntlet_generators.sheet import Rectangle, Stroke
from gauntlet_generators.typesetting.slabs import Slab, right_end, rule

WHITE, LIGHT_GREY = 1.0, 0.9
PADDING = 0.35  # font sizes between the text and a frame: under half the narrowest gutter


def draw_backdrop(backdrop: Backdrop, lines: list[Slab], size: float, width: float) -> None:
    if backdrop is Backdrop.NONE:
        return
    pad = PADDING * size
    left, right = -pad, width + pad
    for slab in lines:
        slab.drawings += _behind_line(backdrop, slab, size, left, right)
    if backdrop in (Backdrop.FRAME, Backdrop.FRAME_AND_STRIP):
        first = lines[0]
        height = sum(slab.height + slab.before for slab in lines) - first.before
        if backdrop is Backdrop.FRAME_AND_STRIP:
            first.drawings.append(Rectangle((left, -pad, right, first.height), LIGHT_GREY))
        first.drawings.append(Rectangle((left, -pad, right, height + pad), stroke_width=0.6))
        first.before, lines[-1].after = max(first.before, 1.2 * size), 1.2 * size
        for slab in lines[:-1]:
            slab.keep_with_next = True


def _behind_line(backdrop: Backdrop, slab: Slab, size: float, left: float, right: float) -> list[Stroke | Rectangle]:
    match backdrop:
        case Backdrop.WHITE_LINES:
            return [Rectangle((left, 0.0, right, slab.height), WHITE)]
        case Backdrop.SHADED_LINES:
            return [Rectangle((left, 0.0, right, slab.height), LIGHT_GREY)]
        case Backdrop.WHITE_TILES:
            edges = [left + (right - left) * third / 3 for third in range(4)]
            return [Rectangle((x0, 0.0, x1, slab.height), WHITE) for x0, x1 in pairwise(edges)]
        case Backdrop.SIDE_BAR:
            return [Stroke([(left, 0.0), (left, slab.height)], 1.5, 0.5)]
        case Backdrop.UNDERLINES:
            run = slab.runs[0]
            return [rule(run.starts[0], right_end(run), run.baseline + 0.14 * size, 0.4)]
    return []
