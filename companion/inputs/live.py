"""Turns a stream of frames into reports: it reads the table only when it has come to rest."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2

from calibration.arrays import Image
from calibration.errors import CalibrationError, Trouble
from companion.inputs.camera import Camera
from companion.observation import Sight
from companion.referee.commands import Activity, Report
from companion.referee.state import TableState
from companion.vision.motion import MotionDetector

_LOOK_EVERY = 1.5  # Seconds between looks while things keep moving.
_FRAMES_COMBINED = 3
_WAIT_FOR_CLEAR_TABLE = 5.0  # Seconds, after which what seems to be a hand on the table is taken for print.


@dataclass(frozen=True)
class Delays:
    """Seconds before a look at the table."""

    settle: float  # Of stillness.
    settle_while_laying: float  # A hand stops at each tile, and a look at every stop would drain a battery.
    unbroken_movement: float  # After which it is looked at although things keep moving.


LIVE = Delays(0.18, 0.5, 0.0)
RECORDED = Delays(0.7, 1.0, 5.0)  # Nobody waits for a verdict, and a turn rests for 3 s.


@dataclass(frozen=True)
class CameraReport(Report):
    trouble: Trouble | None = None  # Why there is no observation.


class LiveCamera:
    """Give it every frame that can be had, timed by the match's clock. `name` makes a source of a time."""

    def __init__(
        self, camera: Camera, name: Callable[[float], str] = lambda _time: "", delays: Delays = LIVE
    ) -> None:
        self.camera, self._name, self._delays = camera, name, delays
        self._motion = MotionDetector()
        self._frames: deque[Image] = deque(maxlen=_FRAMES_COMBINED)
        self._report = CameraReport(0.0, activity=Activity.MOVING)
        self._looked: float | None = None
        self._still_until = float("-inf")
        self._shaken = False  # The camera has moved since then.

    def see(self, frame: Image, time: float, state: TableState) -> CameraReport:
        self.camera.learn(state)
        self._looked = time if self._looked is None else self._looked
        if self._motion.moved(frame, time):
            self._frames.clear()
            if self._report.activity is Activity.STILL:
                self._still_until = time
            self._report = replace(self._report, activity=Activity.MOVING)
        self._frames.append(frame)
        laying = self._report.observation and self._report.observation.hidden and state.pressed_at is None
        # A video may begin only just before the first move.
        delays = self._delays if self.camera.knows_table(state) else LIVE
        settled = time - self._motion.since >= (delays.settle_while_laying if laying else delays.settle)
        self._shaken |= self._motion.shaking
        overdue = time - self._looked >= _LOOK_EVERY and (
            settled or time - self._still_until >= delays.unbroken_movement
        )
        if self._needs_look(state, settled, overdue):
            self._report, self._looked, self._shaken = self._look(state, time, settled), time, False
        return replace(self._report, time=time)

    def _needs_look(self, state: TableState, settled: bool, overdue: bool) -> bool:
        report, knows_table = self._report, self.camera.knows_table(state)
        if report.activity is Activity.MOVING:
            return settled or overdue
        if overdue and self._shaken and (report.observation is None or report.observation.spoilt):
            return True
        if seen := report.observation:
            return seen.first and settled and (knows_table or seen.turn != state.turn)
        return overdue and report.trouble is None  # A hand was on the table.

    def _look(self, state: TableState, time: float, settled: bool) -> CameraReport:
        frame, since = self._best_frame(), self._motion.since
        activity = Activity.STILL if settled else Activity.MOVING
        try:
            seen = self.camera.see(frame, state, since, self._name(since), settled)
        except CalibrationError as error:
            self._motion.watch_only(None, frame)
            return CameraReport(time, None, activity, error.trouble)
        may_clear = seen.hidden or (seen.spoilt and (self._shaken or not settled))
        if seen.first and may_clear and time - since < _WAIT_FOR_CLEAR_TABLE:
            return CameraReport(time)
        # If tiles seem to have gone, the reader may have the place wrong, so the whole picture counts.
        gone = any(view.sight is Sight.EMPTY and not view.readings for view in seen.cells.values())
        self._motion.watch_only(None if gone else self.camera.play_area, frame)
        return CameraReport(time, seen, activity)

    def _best_frame(self) -> Image:
        """The mean of the last few, which has less noise, or the sharpest if the camera moves."""
        if self._motion.shaking:
            return max(self._frames, key=lambda frame: cv2.norm(frame[1::8, 1::8], frame[:-1:8, :-1:8]))
        frame = self._frames[0]
        for count, later in enumerate(list(self._frames)[1:], 2):
            frame = cv2.addWeighted(frame, 1 - 1 / count, later, 1 / count, 0)
        return frame
