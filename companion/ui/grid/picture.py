"""What a grid feels, as a scene for a board view."""

from collections.abc import Mapping

from calibration.board_matching import PLAIN
from companion.games.pieces import Cell, Layout, Surface, Tile
from companion.inputs.grid import GridView
from companion.ui.drawing.scene import Mark, Scene

UNKNOWN_TILE = Tile(None)


def grid_scene(view: GridView, wanted: Mapping[Cell, Tile | None]) -> Scene | None:
    """`wanted` outlines squares, with the tile to lay on each if it matters. None until a grid answers."""
    if view.size is None:
        return None
    columns, rows = view.size
    tiles = {cell: tile or UNKNOWN_TILE for cell, tile in view.cells.items()}
    tiles |= {cell: tile for cell, tile in wanted.items() if tile}
    marks = {cell: Mark.RECENT for cell, tile in wanted.items() if not (tile and cell in view.cells)}
    marks |= dict.fromkeys(view.flickering, Mark.ASKED) | dict.fromkeys(view.blind, Mark.WRONG)
    return Scene(Surface.SQUARES, Layout((PLAIN * columns,) * rows), tiles, marks)
