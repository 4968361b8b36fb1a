"""What the players drag over a picture. Places are shares of the picture's width and height."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.arrays import Points
from calibration.grid.geometry import Grid

Place = tuple[float, float]
Polyline = tuple[Place, ...]


@dataclass(frozen=True)
class Handles:
    """The four outer corners of a board's squares or, with no size, the centres of two hexagons."""

    places: Polyline
    columns: int = 0  # Along the side that `Grid.within` takes for the top.
    rows: int = 0

    def moved(self, index: int, place: Place) -> "Handles":
        return replace(self, places=(*self.places[:index], place, *self.places[index + 1 :]))

    def lines(self, picture_size: tuple[int, int]) -> tuple[Polyline, ...]:
        """The grid between the corners. It is quick enough to follow a finger."""
        if not self.columns:
            return ()
        try:
            grid = Grid.within(np.multiply(self.places, picture_size), self.columns, self.rows)
        except ValueError:
            return ()
        return grid_lines(grid.nodes / picture_size)


def grid_lines(nodes: Points) -> tuple[Polyline, ...]:
    return tuple(map(polyline, (*nodes, *nodes.swapaxes(0, 1))))


def polyline(points: Points) -> Polyline:
    return tuple((x, y) for x, y in points.tolist())
