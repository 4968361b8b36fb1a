"""Talks the players through calibrating a grid."""

from collections.abc import Mapping

from calibration.sensors.procedure import CalibrationFault, CalibrationStep, Procedure, StepError
from companion.games.pieces import Cell, Surface, Tile, reading_order
from companion.inputs.grid.device import SensorGrid
from companion.inputs.grid.grid_view import GridView, as_designed, cells_over, view_of
from companion.inputs.grid.resistors import SAMPLE_TILES, SAMPLES
from companion.words.language import _, later
from companion.words.rulings import cells_text
from firmware_bridge.protocol import Hello

_INSTRUCTIONS = {
    CalibrationStep.EMPTY: later("Take every tile off the board."),
    CalibrationStep.FIRST_CORNER: later("Lay one tile on the top left square."),
    CalibrationStep.SECOND_CORNER: later("Now lay one tile on the top right square."),
    CalibrationStep.SWEEP: later(
        "Slide a tile slowly over every square. Those that never feel it are marked as dead."
    ),
    CalibrationStep.SAMPLES: later("Lay these sample tiles on their squares. A digit may be of any colour."),
    CalibrationStep.DONE: later("The grid is calibrated."),
}

_FAULT_TEXTS = {
    CalibrationFault.NOT_EMPTY: later("Too many squares feel a tile. Clear the board, or check the wiring."),
    CalibrationFault.NOT_ONE_TILE: later(
        "The grid should feel exactly one new tile. Lay it squarely, away from the others."
    ),
    CalibrationFault.NOT_THAT_CORNER: later("That tile isn't on the corner that was asked for."),
    CalibrationFault.NOT_SWEPT: later(
        "Too many squares have felt nothing ({cells}). Go over them, or check the wiring."
    ),
    CalibrationFault.TOO_SMALL: later("This grid has too few squares for the samples. Skip this step."),
    CalibrationFault.SAMPLE_MISSING: later("No sample is felt on {cells}."),
    CalibrationFault.SAMPLES_CONFUSED: later(
        "The samples on {cells} are out of order, or their resistors are too alike."
    ),
}


class CalibrationGuide:
    """The grid keeps its old calibration until the last step is done."""

    def __init__(self, grid: SensorGrid) -> None:
        self.problem = ""  # Why the step didn't advance.
        self._grid = grid
        self._link = grid.view().link
        self._board: Hello | None = None
        self._procedure: Procedure | None = None
        self.update()

    @property
    def step(self) -> CalibrationStep:
        return self._procedure.step if self._procedure else CalibrationStep.EMPTY

    @property
    def text(self) -> str:
        return (
            _(_INSTRUCTIONS[self.step])
            if self._link.snapshot or self.step is CalibrationStep.DONE
            else self.view().text
        )

    @property
    def can_skip(self) -> bool:
        return self._procedure is not None and self._procedure.can_skip

    @property
    def marks(self) -> Mapping[Cell, Tile | None]:
        """The squares still to sweep, or the sample to lay on each."""
        if (procedure := self._procedure) and self.step is CalibrationStep.SWEEP:
            return dict.fromkeys(cells_over(procedure.unswept, procedure.profile))
        if procedure and self.step is CalibrationStep.SAMPLES:
            squares = map(procedure.profile.orientation.square, procedure.sample_spots)
            return {Cell(*square): tile for square, tile in zip(squares, SAMPLE_TILES, strict=False)}
        return {}

    def view(self) -> GridView:
        """The live picture, by what has been learnt so far."""
        return view_of(self._link, self._procedure.profile) if self._procedure else GridView(self._link)

    def update(self) -> None:
        self._link = link = self._grid.view().link
        if link.board and link.board != self._board:
            self._board, self._procedure = link.board, Procedure(as_designed(link.board), SAMPLES)
        if self._procedure and link.snapshot:
            self._procedure.feel(link.snapshot.calm_until)

    def advance(self) -> None:
        self.update()
        procedure, snapshot = self._procedure, self._link.snapshot
        if procedure is None or snapshot is None:
            self.problem = self.view().text
        elif snapshot.moving - snapshot.flickering and self.step is not CalibrationStep.SWEEP:
            self.problem = _("A tile is still moving. Let go of it and try again.")
        else:
            try:
                procedure.advance({(row, column): value for (row, column), value in snapshot.values.items()})
            except StepError as error:
                cells = sorted(cells_over(error.spots, procedure.profile), key=reading_order)
                self.problem = _(_FAULT_TEXTS[error.fault]).format(
                    cells=cells_text(tuple(cells), Surface.SQUARES)
                )
            else:
                self._moved_on()

    def skip(self) -> None:
        if self._procedure:
            self._procedure.skip()
            self._moved_on()

    def _moved_on(self) -> None:
        self.problem = ""
        if self._board and self._procedure and self.step is CalibrationStep.DONE:
            try:
                self._grid.keep(self._board, self._procedure.profile)
            except OSError as error:
                self.problem = _("The calibration can't be saved ({cause}).").format(cause=error.strerror)
