"""From the faces of a move to the tiles that show them, which decide what it scores."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from companion.games.algorix.finder.grid import Grid
from companion.games.algorix.finder.rack import Rack
from companion.games.pieces import Placement, Tile
from companion.games.search import Move, Search


class _Option(NamedTuple):
    points: int
    kind: int  # Which of the rack's different tiles.
    placement: Placement


class Layer:
    def __init__(self, grid: Grid, rack: Rack, search: Search) -> None:
        self._grid = grid
        self._rack = rack
        self._search = search
        self._options: dict[tuple[int, str], list[_Option]] = {}

    def offer(self, squares: Sequence[int], faces: Sequence[str], older_points: int) -> None:
        """Offer each way to show these faces on these squares, unless it can't beat the moves already kept."""
        search, left = self._search, list(self._rack.counts.values())
        search.check()
        options = list(map(self._options_at, squares, faces))
        most_from = list(accumulate((choices[0].points for choices in reversed(options)), initial=0))[::-1]

        def lay(placements: tuple[Placement, ...], score: int) -> None:
            index = len(placements)
            if index == len(options):
                search.offer(Move(score, placements))
                return
            for points, kind, placement in options[index]:
                if left[kind] and score + points + most_from[index + 1] > search.floor:
                    left[kind] -= 1
                    lay((*placements, placement), score + points)
                    left[kind] += 1

        lay((), older_points)

    def _options_at(self, square: int, face: str) -> list[_Option]:
        """Best first."""
        if (square, face) not in self._options:
            doubled = [colour for colour, squares in self._grid.doubling.items() if squares >> square & 1]
            options = (
                _Option(
                    points[face] * (2 if tile.colour in doubled else 1),
                    kind,
                    Placement(self._grid.cell(square), Tile(face, tile.colour)),
                )
                for kind, (tile, points) in enumerate(self._rack.points.items())
                if face in points
            )
            self._options[square, face] = sorted(options, key=lambda option: -option.points)
        return self._options[square, face]
