"""Painted paths to rules, fills and curves."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import sqrt

from gauntlet_contract.document import Box
from gauntlet_reference.reading.content import Drawing, Ink
from gauntlet_reference.reading.geometry import Matrix, intersection, transformed
from gauntlet_reference.reading.state import Colour, State
from gauntlet_reference.reading.syntax import numbers

Path = list[tuple[str, str]]
"""Path operations as the tokenizer gave them: operands, operator."""
_Point = tuple[float, float]

_THICKEST_RULE = 3.0  # points; a word processor's heavy border
_LEVEL = 0.5  # points by which the ends of a level or upright line may differ
_LARGEST_CORNER = 12.0  # points; the radius of a frame's rounded corner


def path_box(path: Path, matrix: Matrix) -> Box | None:
    """The box around all points, control points included."""
    coordinates: list[float] = []
    for operands, operator in path:
        values = numbers(operands)
        if operator == "re":
            x, y, width, height = values
            if len(path) == 1:
                return transformed((x, y, x + width, y + height), matrix)
            values = [x, y, x + width, y + height]
        coordinates += values
    xs, ys = coordinates[::2], coordinates[1::2]
    return transformed((min(xs), min(ys), max(xs), max(ys)), matrix) if ys else None


def painted(path: Path, state: State, *, fill: bool, stroke: bool, close: bool) -> Iterator[Drawing]:
    for subpath in _subpaths(path):
        box = path_box(subpath, state.matrix)
        if box is None:
            continue
        sides = _sides(subpath, box, state.matrix, close=close or not stroke)
        if fill and state.fill_alpha and (sides is not None or not stroke):
            ink = Ink.FILL if sides is not None and _on_the_edge(sides, box) else Ink.CURVE
            yield from drawn(ink, box, state.clip, _colour(state.fill, state.fill_is_tint))
        if stroke and state.stroke_alpha:
            colour = _colour(state.stroke, state.stroke_is_tint)
            if sides is None:
                yield from drawn(Ink.CURVE, box, state.clip, colour)
                continue
            a, b, c, d, _, _ = state.matrix
            half = state.line_width * sqrt(abs(a * d - b * c)) / 2
            for x0, top, x1, bottom in sides:
                level = x1 - x0 > bottom - top
                side = (x0, top - half, x1, bottom + half) if level else (x0 - half, top, x1 + half, bottom)
                yield from drawn(Ink.FILL, side, state.clip, colour)


def drawn(ink: Ink, box: Box, clip: Box, colour: Colour = (0.0, 0.0, 0.0)) -> tuple[Drawing, ...]:
    """What shows of a shape, if anything. Whatever is thin and straight is a rule, however it was made."""
    x0, top, x1, bottom = intersection(box, clip)
    width, height = x1 - x0, bottom - top
    if not (width >= 0 and height >= 0):
        return ()
    if (width <= _THICKEST_RULE or height <= _THICKEST_RULE) and (
        ink is Ink.FILL or max(width, height) > 4 * _THICKEST_RULE
    ):
        ink = Ink.RULE
    return (Drawing(ink, x0, top, x1, bottom, colour),)


def _subpaths(path: Path) -> list[Path]:
    if len(path) == 1:
        return [path]
    starts = [index for index, (_, operator) in enumerate(path) if operator == "m" or operator == "re"]
    subpaths = (path[start:end] for start, end in pairwise([*starts, len(path)]))
    return [subpath for subpath in subpaths if len(subpath) > 1 or subpath[0][1] == "re"]


def _sides(subpath: Path, box: Box, matrix: Matrix, *, close: bool) -> list[Box] | None:
    """The lines of a subpath that has only level and upright ones, and perhaps rounded corners; else None."""
    a, b, c, d, e, f = matrix
    if subpath[0][1] == "re":
        x0, top, x1, bottom = box
        if abs(a * b) + abs(c * d) > 0.001 * abs(a * d - b * c):
            return None
        return [(x0, top, x1, top), (x0, bottom, x1, bottom), (x0, top, x0, bottom), (x1, top, x1, bottom)]
    sides: list[Box] = []
    corners = 0
    start = last = (0.0, 0.0)
    for operands, operator in [*subpath, ("", "h")] if close else subpath:
        if operator == "h":
            point = start
        else:
            x, y = numbers(operands)[-2:]
            point = a * x + c * y + e, b * x + d * y + f
        across, down = abs(point[0] - last[0]), abs(point[1] - last[1])
        if operator == "m":
            start = point
        elif operator in "cvy":
            corners += 1
            if corners > 4 or max(across, down) > _LARGEST_CORNER:
                return None
        elif across > _LEVEL and down > _LEVEL:
            return None
        elif across or down:
            sides.append(_between(last, point))
        last = point
    if corners and not any(max(x1 - x0, bottom - top) > _LARGEST_CORNER for x0, top, x1, bottom in sides):
        return None
    return sides


def _between(one: _Point, other: _Point) -> Box:
    return min(one[0], other[0]), min(one[1], other[1]), max(one[0], other[0]), max(one[1], other[1])


def _on_the_edge(sides: list[Box], box: Box) -> bool:
    """Whether the outline is its own box, and not a staircase or an L."""
    left, top, right, bottom = box[0] + _LEVEL, box[1] + _LEVEL, box[2] - _LEVEL, box[3] - _LEVEL
    return all(x1 <= left or y1 <= top or x0 >= right or y0 >= bottom for x0, y0, x1, y1 in sides)


@lru_cache(maxsize=256)
def _colour(operands: str, is_tint: bool) -> Colour:
    """Near enough to tell white from a shade: the number of components decides the colour space."""
    parts = [min(1.0, max(0.0, part)) for part in numbers(operands)]
    if is_tint and parts:
        return (1 - max(parts),) * 3
    match parts:
        case [grey]:
            return grey, grey, grey
        case [red, green, blue]:
            return red, green, blue
        case [cyan, magenta, yellow, black]:
            return (1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black)
    return 0.5, 0.5, 0.5  # a pattern
