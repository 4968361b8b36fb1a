"""From the faces of a move to the tiles that show them, which decide what it scores."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from companion.games.algorix.finder.grid import Grid
from companion.games.algorix.finder.rack import Rack
from companion.games.pieces import Placement, Tile
from companion.games.search import Move, Search


class _Option(NamedTuple):
    points: int
    stocks: tuple[int, ...]  # Those that it takes one from.
    placement: Placement


class Layer:
    """Any tile of a colour shows its sign, so a sign draws only on the colour's stock. A digit draws on its
    own too. That way a move is offered once, whichever digits are underneath.
    """

    def __init__(self, grid: Grid, rack: Rack, search: Search) -> None:
        self._grid = grid
        self._rack = rack
        self._search = search
        colours = Counter(tile.colour for tile in rack.counts.elements())
        self._stocks = [*colours, *rack.counts]
        self._in_stock = [*colours.values(), *rack.counts.values()]
        self._options: dict[tuple[int, str], list[_Option]] = {}

    def offer(self, squares: Sequence[int], faces: Sequence[str], older_points: int) -> None:
        """Offer each way to show these faces on these squares that beats the moves already kept."""
        search, left = self._search, self._in_stock.copy()
        search.check()
        options = list(map(self._options_at, squares, faces))
        most_from = list(accumulate((choices[0].points for choices in reversed(options)), initial=0))[::-1]

        def lay(placements: tuple[Placement, ...], score: int) -> None:
            index = len(placements)
            if index == len(options):
                search.offer(Move(score, placements))
                return
            for points, stocks, placement in options[index]:
                if (
                    left[stocks[0]]
                    and left[stocks[-1]]
                    and score + points + most_from[index + 1] > search.floor
                ):
                    for stock in stocks:
                        left[stock] -= 1
                    lay((*placements, placement), score + points)
                    for stock in stocks:
                        left[stock] += 1

        lay((), older_points)

    def _options_at(self, square: int, face: str) -> list[_Option]:
        """Best first."""
        if (square, face) not in self._options:
            options = dict.fromkeys(
                self._option(square, face, tile) for tile, faces in self._rack.points.items() if face in faces
            )
            self._options[square, face] = sorted(options, key=lambda option: -option.points)
        return self._options[square, face]

    def _option(self, square: int, face: str, tile: Tile) -> _Option:
        doubles = any(
            colour is tile.colour and on >> square & 1 for colour, on in self._grid.doubling.items()
        )
        stocks = (tile.colour, tile) if face == tile.face else (tile.colour,)
        return _Option(
            self._rack.points[tile][face] * (2 if doubles else 1),
            tuple(map(self._stocks.index, stocks)),
            Placement(self._grid.cell(square), Tile(face, tile.colour)),
        )
