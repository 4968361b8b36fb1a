"""One square as both a grid and a camera report it. The grid says where, and the camera says what."""

from dataclasses import replace

from companion.games.pieces import Tile
from companion.observation import CellView, Reading, Sight
from companion.table.reading import SURE
from companion.table.tracker import agrees

# Each side's share when the two disagree: the grid leads, but by so little that the players are asked.
_GRID, _CAMERA = 0.55, 0.45


def known(tile: Tile) -> CellView:
    return CellView(Sight.OCCUPIED, (Reading(tile, 1.0),))


def where_felt(tile: Tile | None, seen: CellView | None) -> CellView | None:
    """The grid feels a tile, and perhaps knows which. `None` if only the players can say."""
    if tile is None:
        return replace(seen, sight=Sight.OCCUPIED, certainty=1.0) if seen and seen.readings else None
    if seen is None or seen.certainty < SURE:
        return known(tile)
    if seen.sight is Sight.EMPTY:
        return replace(known(tile), certainty=_GRID)
    if seen.readings and (best := seen.readings[0]).confidence >= SURE and not agrees(tile, best.piece):
        return replace(seen, readings=(Reading(tile, _GRID), Reading(best.piece, _CAMERA)))
    return known(tile)


def where_not_felt(seen: CellView | None) -> CellView | None:
    """The grid feels nothing. A tile in plain view may have lost its magnet."""
    if seen and seen.sight is Sight.OCCUPIED and seen.certainty >= SURE and seen.readings:
        return replace(seen, sight=Sight.EMPTY, certainty=_GRID)
    return None
