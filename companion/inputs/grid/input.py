"""A sensor grid as an input, alone or with a camera: its views go in, and reports and presses come out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.games.interface import Game
from companion.games.pieces import Cell, Piece, Placement, Surface, Tile
from companion.inputs.grid.fusion import FusedCells, SensorFusion
from companion.inputs.grid.grid_view import GridView
from companion.observation import Observation
from companion.referee.commands import Activity, Command, EndTurn, InputLost, Report
from companion.referee.referee import GRACE
from companion.referee.state import TableState
from companion.words.language import _
from companion.words.rulings import cells_text
from firmware_bridge.debounce import SETTLE
from firmware_bridge.link import LinkState


class GridInput:
    """Use it from the match's thread."""

    def __init__(self, game: Game, state: TableState) -> None:
        self._game, self._state, self._view = game, state, GridView(LinkState(""))
        self._fusion, self._fused = SensorFusion(game, state.position, self._view), FusedCells({})
        self._observation = Observation({})
        self._observed_with: Observation | None = None  # The camera's.
        self._presses: int | None = None
        self._next_press: float | None = None  # Of the grid's button, until the referee can take it.

    @property
    def usable(self) -> bool:
        return self._view.live and self._view.size == self._board_size

    @property
    def needs_face(self) -> tuple[Cell, ...]:
        return self._fused.needs_face if self.usable else ()

    @property
    def known_faces(self) -> dict[Cell, Piece]:
        """The referee rules on none of a move's tiles until all have a face."""
        return {cell: view.readings[0].piece for cell, view in self._fused.cells.items() if view.readings}

    @property
    def flickering(self) -> frozenset[Cell]:
        return self._view.flickering

    @property
    def calm_for(self) -> float:
        """Seconds since a free square last felt something new."""
        return self._view.time - self._fusion.changed if self.usable else 0.0

    @property
    def text(self) -> str:
        """What holds the turn up, or is amiss."""
        view = self._view
        if self._game.surface is not Surface.SQUARES:
            return _("This game has no board, so a sensor grid can't read it.")
        if not view.live or view.size is None:
            return view.text
        if not self.usable:
            return _(
                "The grid is {grid} and the board is {board}. Choose a board of the grid's size, "
                "or set the size in the sketch."
            ).format(grid="{} × {}".format(*view.size), board="{} × {}".format(*self._board_size))
        if holding := view.flickering & self._fused.unsteady:
            return _flicker_text(holding)
        if self.needs_face:
            return _("Say what lies on {cells}.").format(cells=cells_text(self.needs_face, Surface.SQUARES))
        return _flicker_text(view.flickering) if view.flickering else ""

    def tell(self, tiles: Mapping[Cell, Tile | None]) -> None:
        """What the players say lies on free squares. It outranks the sensors.

        Raises `MalformedError` if any is no tile of this game, and then none is taken.
        """
        self._game.check_pieces([Placement(cell, tile) for cell, tile in tiles.items() if tile])
        for cell, tile in tiles.items():
            self._fusion.tell(cell, tile)
        self._fused = self._fusion.fused()

    def poll(self, view: GridView, state: TableState, camera: Command | None = None) -> list[Command]:
        """Call it several times a second. A `camera` has the same A1 and the same clock as the grid."""
        commands: list[Command] = []
        if isinstance(camera, Report) and camera.observation and camera.observation.first:
            commands.append(camera)
        elif camera:
            self._fusion.see(camera if isinstance(camera, Report) else Report(view.time))
        unbroken = self.usable and self._view.link.connections == view.link.connections
        earlier, self._state, self._view, self._fusion.position = self._state, state, view, state.position
        if state.turn != earlier.turn:
            self._fusion.new_turn()
        elif earlier.pressed_at is not None and state.pressed_at is None:
            self._next_press = None
        if not unbroken:
            # Tiles that were to go back may have made way for others on the same squares.
            self._fusion.forget(earlier.to_take_back)
        if not (unbroken and self.usable):
            commands.append(InputLost())
        return [*commands, *self._read(view, state)] if self.usable else commands

    @property
    def _board_size(self) -> tuple[int, int]:
        board = self._state.position.layout.board
        return len(board[0]) if board else 0, len(board)

    def _read(self, view: GridView, state: TableState) -> Iterator[Command]:
        pressed = state.pressed_at
        if self._presses not in (None, view.link.presses):
            # While one press waits, another is the next player's only if tiles were moved between the two.
            moved = (pressed is None or pressed + SETTLE < calm for calm in view.calm_until.values())
            if pressed is None or any(moved):
                self._next_press = view.link.pressed_at
        self._presses = view.link.presses
        if pressed is None and self._next_press is not None:
            pressed, self._next_press = self._next_press, None
            yield EndTurn(state.turn, at=pressed)
        # The next player may start while a noisy row is awaited, or a face.
        self._fusion.feel(view, until=None if pressed is None else pressed + SETTLE)
        self._fused = self._fusion.fused()
        self._observe(view.time if pressed is None else self._fusion.changed)
        yield Report(view.time, self._observation, self._activity(view, pressed))

    def _observe(self, time: float) -> None:
        cells, camera = self._fused.cells, self._fusion.camera
        if cells != self._observation.cells:
            self._observation = replace(self._observation, cells=cells, time=time)
        if camera is not self._observed_with:
            self._observed_with, seen = camera, camera or Observation({})
            self._observation = replace(
                self._observation,
                evidence=seen.evidence,
                layout=seen.layout,
                unsure_squares=seen.unsure_squares,
            )

    def _activity(self, view: GridView, pressed: float | None) -> Activity:
        if view.flickering & self._fused.unsteady:
            return Activity.FAULTY
        if self._fused.needs_face or self._fused.unsteady:
            return Activity.INCOMPLETE
        wait = GRACE if self._fusion.camera_lags else SETTLE
        return Activity.MOVING if pressed is not None and view.time - pressed < wait else Activity.STILL


def _flicker_text(cells: frozenset[Cell]) -> str:
    return _(
        "The reading on {cells} keeps changing. Centre the tile, change it, or say what lies there."
    ).format(cells=cells_text(tuple(sorted(cells)), Surface.SQUARES))
