"""Boxes: left, top, right, bottom."""

from math import hypot

from gauntlet_contract.document import Box


def holds(box: Box, x: float, y: float) -> bool:
    left, top, right, bottom = box
    return left <= x <= right and top <= y <= bottom


def distance(one: Box, other: Box) -> float:
    """0 if they touch."""
    left, top, right, bottom = one
    x0, y0, x1, y1 = other
    return hypot(max(x0 - right, left - x1, 0), max(y0 - bottom, top - y1, 0))
