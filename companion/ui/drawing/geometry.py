"""Where cells lie on the table, in cell widths, with y running down the screen."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from companion.games.pieces import Cell, Surface

Point = tuple[float, float]

_HEXAGON_ROW = math.sqrt(3) / 2
HEXAGON_RADIUS = 1 / math.sqrt(3)  # From the centre to a corner.


class Bounds(NamedTuple):
    centre: Point
    width: float
    height: float


def centre_of(cell: Cell, surface: Surface) -> Point:
    if surface is Surface.HEXAGONS:
        return cell.column + cell.row / 2, cell.row * _HEXAGON_ROW
    return cell.column, cell.row


def cell_under(point: Point, surface: Surface) -> Cell:
    x, y = point
    if surface is Surface.SQUARES:
        return Cell(round(x), round(y))
    above = math.floor(y / _HEXAGON_ROW)
    nearby = (Cell(round(x - row / 2), row) for row in (above, above + 1))
    return min(nearby, key=lambda cell: math.dist(centre_of(cell, surface), point))


def extent_of(cells: Iterable[Cell], surface: Surface, margin: float) -> Bounds:
    xs, ys = zip(*([centre_of(cell, surface) for cell in cells] or [(0, 0)]), strict=True)
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return Bounds(centre, max(xs) - min(xs) + 1 + 2 * margin, max(ys) - min(ys) + 1 + 2 * margin)


def around(centre: Point, radius: float, side: float) -> Point:
    """On the screen, the point toward a hexagon's side. Its corners are half a side either way."""
    angle = math.radians(60 * side)
    return centre[0] + radius * math.cos(angle), centre[1] - radius * math.sin(angle)


def hexagon_corners(centre: Point, radius: float) -> list[float]:
    return [coordinate for side in range(6) for coordinate in around(centre, radius, side - 0.5)]
