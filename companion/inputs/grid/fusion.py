"""Combines the grid, the camera and the players' taps. The grid says where, and the camera says what."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.games.interface import Game
from companion.games.pieces import SQUARE_STEPS, Cell, Colour, Tile, reading_order
from companion.games.position import Position
from companion.inputs.grid.grid_view import GridView
from companion.observation import SURE, CellView, Observation, Reading, Sight
from companion.referee.commands import Activity, Report
from companion.referee.comparison import agrees

# Each side's share when the two disagree: the grid leads, but by so little that the players are asked.
_GRID, _CAMERA = 0.55, 0.45
_Feeling = tuple[bool, Tile | None]  # Whether a square is occupied, and by what.


@dataclass(frozen=True)
class _Tap:
    tile: Tile | None
    felt: _Feeling  # When it was made. It stands until the square feels something else.
    settles_flicker: bool  # It was made while the square flickered.


@dataclass(frozen=True)
class FusedCells:
    cells: Mapping[Cell, CellView]
    needs_face: tuple[Cell, ...] = ()
    unsteady: frozenset[Cell] = frozenset()  # Free squares that move or flicker, unless a tap settles them.


class SensorFusion:
    def __init__(self, game: Game, position: Position, view: GridView) -> None:
        self.changed = float("-inf")  # When a free square last felt something new.
        self.camera: Observation | None = None
        self.position, self._game, self._view = position, game, view
        self._taps: dict[Cell, _Tap] = {}
        self._changed_at: dict[Cell, float] = dict.fromkeys(view.cells, view.time)
        self._camera_time = float("-inf")

    @property
    def camera_lags(self) -> bool:
        return self.camera is not None and self._camera_time < self.changed

    def feel(self, view: GridView, until: float | None = None) -> None:
        """A live view. What happens after `until` is left for later."""
        before = self._view
        self._view = view = view if until is None else view.as_at(until, before)
        for cell, _ in before.cells.items() ^ view.cells.items():
            self._changed_at[cell] = view.time
            if cell not in self.position.tiles and cell not in view.flickering:
                self.changed = view.time
        self._taps = {
            cell: tap
            for cell, tap in self._taps.items()
            if cell in view.flickering or tap.felt == self._feeling(cell)
        }
        # Should its move be undone, nobody need tap a tile again.
        for cell, piece in self.position.tiles.items():
            if isinstance(piece, Tile) and self._feeling(cell) == (True, None):
                self.tell(cell, Tile(None, Colour.JOKER) if piece.colour is Colour.JOKER else piece)

    def see(self, report: Report) -> None:
        if report.observation is not self.camera:
            self.camera = report.observation
            self._camera_time = report.observation.time if report.observation else float("-inf")
        if report.activity is Activity.STILL:
            self._camera_time = max(self._camera_time, report.time)

    def tell(self, cell: Cell, tile: Tile | None) -> None:
        self._taps[cell] = _Tap(tile, self._feeling(cell), cell in self._view.flickering)

    def forget(self, cells: tuple[Cell, ...]) -> None:
        self._taps = {cell: tap for cell, tap in self._taps.items() if cell not in cells}

    def new_turn(self) -> None:
        """No sensor will tell when these squares change, so what was said of them holds for one turn."""
        self.forget(tuple(self._taps.keys() - self._view.cells.keys() - self._view.flickering))

    def fused(self) -> FusedCells:
        view, older = self._view, self.position.tiles
        cells = {cell: self._older_tile(cell) for cell in older}
        mentioned = {*view.cells, *self._taps, *(self.camera.cells if self.camera else ())}
        fresh = {cell: self._free_square(cell) for cell in mentioned if cell not in older}
        cells |= {cell: found for cell, found in fresh.items() if found}
        new = {cell for cell in fresh if cell in view.cells or cell in cells}
        # An equation may run on over a blind square, and be true either way.
        beside = {cell.step(step) for cell in new for step in SQUARE_STEPS} & view.blind
        unknown = {cell for cell in beside if self._seen(cell) is None} | (new - view.flickering)
        settled = {cell for cell, tap in self._taps.items() if tap.settles_flicker} & view.flickering
        return FusedCells(
            cells,
            tuple(sorted(unknown - cells.keys() - self._taps.keys(), key=reading_order)),
            frozenset(
                cell for cell in view.moving | view.flickering if cell not in older and cell not in settled
            ),
        )

    def _feeling(self, cell: Cell) -> _Feeling:
        return cell in self._view.cells, self._view.cells.get(cell)

    def _seen(self, cell: Cell) -> CellView | None:
        """The camera's word, unless it predates the square's last change or something is in its way."""
        if self.camera is None or self._camera_time < self._changed_at.get(cell, float("-inf")):
            return None
        seen = self.camera.cells.get(cell, CellView(Sight.EMPTY))
        return None if seen.sight is Sight.HIDDEN else seen

    def _older_tile(self, cell: Cell) -> CellView:
        view = self._view
        printed = any(placement.cell == cell for placement in self.position.layout.start)
        if printed or cell in view.blind or cell in view.flickering or cell in self._taps:
            return CellView(Sight.OCCUPIED)
        if cell not in view.cells:
            return CellView(Sight.EMPTY)
        tile = view.cells[cell]
        return _known(tile) if tile else CellView(Sight.OCCUPIED)

    def _free_square(self, cell: Cell) -> CellView | None:
        view, seen = self._view, self._seen(cell)
        if tap := self._taps.get(cell):
            return _known(tap.tile) if tap.tile else None
        if cell in view.flickering:
            return None
        if cell in view.blind:
            return seen if seen and seen.readings else None
        if cell not in view.cells:
            return _where_not_felt(seen)
        return _where_felt(tile if (tile := view.cells[cell]) in self._game.tiles else None, seen)


def _known(tile: Tile) -> CellView:
    return CellView(Sight.OCCUPIED, (Reading(tile, 1.0),))


def _where_felt(tile: Tile | None, seen: CellView | None) -> CellView | None:
    """The grid feels a tile, and perhaps knows which. `None` if only the players can say."""
    if tile is None:
        return replace(seen, sight=Sight.OCCUPIED, certainty=1.0) if seen and seen.readings else None
    if seen is None or seen.certainty < SURE:
        return _known(tile)
    if seen.sight is Sight.EMPTY:
        return replace(_known(tile), certainty=_GRID)
    if seen.readings and (best := seen.readings[0]).confidence >= SURE and not agrees(tile, best.piece):
        return replace(seen, readings=(Reading(tile, _GRID), Reading(best.piece, _CAMERA)))
    return _known(tile)


def _where_not_felt(seen: CellView | None) -> CellView | None:
    """The grid feels nothing. A tile in plain view may have lost its magnet."""
    if seen and seen.sight is Sight.OCCUPIED and seen.certainty >= SURE and seen.readings:
        return replace(seen, sight=Sight.EMPTY, certainty=_GRID)
    return None
