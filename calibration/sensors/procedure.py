"""The steps that calibrate a grid. The user arranges the board, then asks for the next step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto

from calibration.sensors.bands import Bands
from calibration.sensors.orientation import Orientation, Spot, corners_of
from calibration.sensors.profile import SensorProfile

Readings = Mapping[Spot, tuple[int, ...]]
Sample = tuple[str | None, ...]  # The label that a tile teaches on each channel, if it teaches one.

_MOST_FAULTY = 0.1  # Of all sensors. More is a board left uncleared or unswept, or a broken wire.


class CalibrationStep(Enum):
    EMPTY = auto()
    FIRST_CORNER = auto()
    SECOND_CORNER = auto()
    SWEEP = auto()
    SAMPLES = auto()
    DONE = auto()


class CalibrationFault(Enum):
    NOT_EMPTY = auto()
    NOT_ONE_TILE = auto()
    NOT_THAT_CORNER = auto()
    NOT_SWEPT = auto()
    TOO_SMALL = auto()
    SAMPLE_MISSING = auto()
    SAMPLES_CONFUSED = auto()


class StepError(Exception):
    def __init__(self, fault: CalibrationFault, spots: Iterable[Spot] = ()) -> None:
        super().__init__(fault.name)
        self.fault, self.spots = fault, tuple(spots)


class Procedure:
    """`start` has the matrix's size and the bands to expect. `profile` is what has been learnt so far."""

    def __init__(self, start: SensorProfile, samples: Sequence[Sample] = ()) -> None:
        self.step = CalibrationStep.EMPTY
        self.profile = start
        self.unswept: set[Spot] = set()
        self._samples = samples
        self._top_left: Spot = (0, 0)

    @property
    def can_skip(self) -> bool:
        return self.step in (CalibrationStep.SWEEP, CalibrationStep.SAMPLES)

    @property
    def sample_spots(self) -> list[Spot]:
        """Where each sample goes: on the first sound squares."""
        faulty = {*self.profile.dead, *self.profile.stuck}
        return [spot for spot in self.profile.orientation.spots() if spot not in faulty][: len(self._samples)]

    def feel(self, touched: Iterable[Spot]) -> None:
        """Sensors that have felt a tile, however briefly."""
        self.unswept.difference_update(touched)

    def advance(self, readings: Readings) -> None:
        """Raises `StepError`, and then the step stays as it was."""
        match self.step:
            case CalibrationStep.EMPTY:
                self.profile = replace(self.profile, stuck=self._few(readings, CalibrationFault.NOT_EMPTY))
            case CalibrationStep.FIRST_CORNER:
                self._top_left = self._corner(readings)
            case CalibrationStep.SECOND_CORNER:
                self._orient(self._corner(readings, beside=self._top_left))
            case CalibrationStep.SWEEP:
                self.profile = replace(self.profile, dead=self._few(self.unswept, CalibrationFault.NOT_SWEPT))
            case CalibrationStep.SAMPLES:
                self.profile = replace(self.profile, bands=self._learnt_bands(readings))
        self._go_on()

    def skip(self) -> None:
        """Take every sensor to be alive, or keep the expected bands."""
        if self.can_skip:
            self._go_on()

    def _go_on(self) -> None:
        steps = [
            step for step in CalibrationStep if step is not CalibrationStep.SAMPLES or self.profile.bands
        ]
        self.step = steps[min(steps.index(self.step) + 1, len(steps) - 1)]

    def _few(self, spots: Iterable[Spot], fault: CalibrationFault) -> tuple[Spot, ...]:
        faulty = tuple((row, column) for row, column in sorted(spots))
        if len(faulty) > _MOST_FAULTY * len(self.profile.orientation.spots()):
            raise StepError(fault, faulty)
        return faulty

    def _corner(self, readings: Readings, beside: Spot | None = None) -> Spot:
        matrix = self.profile.orientation
        found = set(readings) - {*self.profile.stuck, beside}
        if len(found) != 1:
            raise StepError(CalibrationFault.NOT_ONE_TILE)
        if not found <= corners_of(matrix.rows, matrix.columns):
            raise StepError(CalibrationFault.NOT_THAT_CORNER)
        return found.pop()

    def _orient(self, top_right: Spot) -> None:
        matrix = self.profile.orientation
        try:
            orientation = Orientation.from_corners(matrix.rows, matrix.columns, self._top_left, top_right)
        except ValueError as error:
            raise StepError(CalibrationFault.NOT_THAT_CORNER) from error
        self.profile = replace(self.profile, orientation=orientation)
        self.unswept = set(orientation.spots()) - {*self.profile.stuck, self._top_left, top_right}

    def _learnt_bands(self, readings: Readings) -> tuple[Bands, ...]:
        if len(self.sample_spots) < len(self._samples):
            raise StepError(CalibrationFault.TOO_SMALL)
        if missing := [spot for spot in self.sample_spots if not any(readings.get(spot, ()))]:
            raise StepError(CalibrationFault.SAMPLE_MISSING, missing)
        learnt = []
        for channel, expected in enumerate(self.profile.bands):
            laid = zip(self._samples, self.sample_spots, strict=True)
            spots = {label: spot for sample, spot in laid if (label := sample[channel])}
            centres = {label: readings[spot][channel] for label, spot in spots.items()}
            # Two samples in each other's places would teach a wrong face for every game to come.
            if confused := expected.confused(centres):
                raise StepError(CalibrationFault.SAMPLES_CONFUSED, (spots[label] for label in confused))
            learnt.append(Bands(centres))
        return tuple(learnt)
