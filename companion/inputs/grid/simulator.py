"""Plays a recorded match onto a simulated board, as hands would."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from companion.games.pieces import Cell, Tile
from companion.inputs.grid.resistors import resistors_of
from companion.match.events import Moved, Passed
from companion.match.sheet import Entry
from companion.match.view import MatchView
from firmware_bridge.circuit import Resistors
from firmware_bridge.protocol import Sensor


class Playable(Protocol):
    def lay(self, sensor: Sensor, resistors: Resistors) -> None: ...

    def lift(self, sensor: Sensor) -> None: ...

    def press(self) -> None: ...


@dataclass(frozen=True)
class Pace:
    """Seconds."""

    tile: float = 0.3
    turn: float = 2.0  # After the button, and again after an illegal move is cleared.


class UnplayableError(Exception):
    """A tile is off the board, on top of another, or has no resistor code."""

    def __init__(self, move: int) -> None:
        super().__init__(move)
        self.move = move


def sensor_under(cell: Cell) -> Sensor:
    return Sensor(cell.row, cell.column)


class GameSimulator:
    """Raises `UnplayableError` before anything is laid."""

    def __init__(self, match: MatchView) -> None:
        played = (entry for entry in match.entries if isinstance(entry.play, Moved | Passed))
        self._moves = [(_tiles_of(entry), entry.on_table) for entry in played]

    def perform(self, board: Playable, pace: Pace) -> Iterator[float]:
        """Acts, then yields how long to wait before the next act."""
        for tiles, stay in self._moves:
            for sensor, resistors in tiles.items():
                board.lay(sensor, resistors)
                yield pace.tile
            board.press()
            yield pace.turn
            if tiles and not stay:
                for sensor in tiles:
                    board.lift(sensor)
                yield pace.turn


def _tiles_of(entry: Entry) -> dict[Sensor, Resistors]:
    before, tiles = entry.before.position, {}
    for placement in entry.placements:
        cell, piece = placement.cell, placement.piece
        if not isinstance(piece, Tile) or before.layout.square(cell) is None or cell in before.tiles:
            raise UnplayableError(entry.index + 1)
        try:
            tiles[sensor_under(cell)] = resistors_of(piece)
        except KeyError as error:
            raise UnplayableError(entry.index + 1) from error
    return tiles
