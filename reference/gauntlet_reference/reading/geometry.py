"""Matrices and boxes."""

from collections.abc import Sequence
from math import cos, radians, sin

from gauntlet_contract.document import Box

Matrix = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


def multiplied(first: Sequence[float], then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


def transformed(box: Sequence[float], matrix: Matrix) -> Box:
    """The upright box around what `matrix` makes of a box."""
    x0, y0, x1, y1 = box
    a, b, c, d, e, f = matrix
    if b or c:
        xs = a * x0 + c * y0, a * x1 + c * y0, a * x0 + c * y1, a * x1 + c * y1
        ys = b * x0 + d * y0, b * x1 + d * y0, b * x0 + d * y1, b * x1 + d * y1
        return min(xs) + e, min(ys) + f, max(xs) + e, max(ys) + f
    x0, y0, x1, y1 = a * x0 + e, d * y0 + f, a * x1 + e, d * y1 + f
    if x0 > x1:
        x0, x1 = x1, x0
    return (x0, y0, x1, y1) if y0 < y1 else (x0, y1, x1, y0)


def intersection(one: Box, other: Box) -> Box:
    """Inside out if they do not meet."""
    x0, y0, x1, y1 = one
    left, top, right, bottom = other
    return (
        x0 if x0 > left else left,
        y0 if y0 > top else top,
        x1 if x1 < right else right,
        y1 if y1 < bottom else bottom,
    )


def rotation(degrees: int) -> Matrix:
    """Clockwise about the origin, where y grows downwards."""
    cosine, sine = round(cos(radians(degrees)), 12), round(sin(radians(degrees)), 12)
    return cosine, sine, -sine, cosine, 0.0, 0.0


def turning(degrees: int, width: float, height: float) -> Matrix:
    """Turns a page of this size clockwise by a multiple of 90 degrees, and keeps its top left corner at the origin."""
    return {
        0: IDENTITY,
        90: (0.0, 1.0, -1.0, 0.0, height, 0.0),
        180: (-1.0, 0.0, 0.0, -1.0, width, height),
        270: (0.0, -1.0, 1.0, 0.0, 0.0, width),
    }[degrees % 360]
