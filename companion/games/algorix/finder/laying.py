"""From the faces of a move to the tiles that show them, which decide what it scores."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from companion.games.algorix.finder.rack import Rack
from companion.games.algorix.finder.search_board import SearchBoard
from companion.games.pieces import Placement, Tile
from companion.games.search import Move, Search


class _TileChoice(NamedTuple):
    points: int
    stocks: tuple[int, ...]  # Those that it takes one from.
    placement: Placement


class Layer:
    """Any tile of a colour shows its sign, so a sign draws only on the colour's stock. A digit draws on its
    own too. That way a move is offered once, whichever digits are underneath.
    """

    def __init__(self, grid: SearchBoard, rack: Rack, search: Search) -> None:
        self._grid = grid
        self._search = search
        colours = Counter(tile.colour for tile in rack.counts.elements())
        self._in_stock = [*colours.values(), *rack.counts.values()]
        self._showing: dict[str, dict[tuple[int, ...], tuple[Tile, int]]] = defaultdict(dict)
        for own_stock, (tile, points_by_face) in enumerate(rack.points.items(), len(colours)):
            colour_stock = list(colours).index(tile.colour)
            for face, points in points_by_face.items():
                stocks = (colour_stock, own_stock) if face == tile.face else (colour_stock,)
                self._showing[face][stocks] = Tile(face, tile.colour), points
        self._options: dict[tuple[int, str], list[_TileChoice]] = {}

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

    def _options_at(self, square: int, face: str) -> list[_TileChoice]:
        """Best first."""
        if (square, face) not in self._options:
            cell = self._grid.cell(square)
            doubled = [colour for colour, squares in self._grid.doubling.items() if squares >> square & 1]
            options = [
                _TileChoice(points * (2 if shown.colour in doubled else 1), stocks, Placement(cell, shown))
                for stocks, (shown, points) in self._showing[face].items()
            ]
            self._options[square, face] = sorted(options, key=lambda option: -option.points)
        return self._options[square, face]
