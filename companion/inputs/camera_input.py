"""A camera that watches the table. Vision has a thread of its own, so the match's thread never waits."""

from threading import Event

from calibration.errors import CalibrationError
from companion.inputs.camera import Camera
from companion.inputs.live import CameraReport, LiveCamera
from companion.inputs.sources.feed import Feed
from companion.inputs.worker import DeviceWorker
from companion.referee.commands import Activity, InputLost
from companion.referee.state import TableState

_LISTEN = 0.2  # Seconds between checks that it hasn't been stopped.


class CameraInput:
    """Call everything on the match's thread, and `poll` several times a second."""

    def __init__(self, feed: Feed, camera: Camera, state: TableState) -> None:
        self.feed, self.camera = feed, camera
        self.report: CameraReport | None = None  # As of the last poll. None while the camera is lost.
        self._live, self._state, self._worker = LiveCamera(camera), state, DeviceWorker("vision")
        self._newest: tuple[Event, CameraReport] | None = None
        self._crash: Exception | None = None

    @property
    def trouble(self) -> Exception | None:
        """Why the table can't be read at present."""
        if fault := self.feed.fault:
            return fault
        # A passing hand can hide the whole board, and that is no news.
        if self.report and self.report.trouble and self.report.activity is Activity.STILL:
            return CalibrationError(self.report.trouble)
        return self._state.refusal

    @property
    def ready(self) -> bool:
        return self.report is not None and self.camera.knows_table(self._state)

    def start(self) -> None:
        self.stop()
        self.feed.start()
        self._worker.start(self._run)

    def stop(self) -> None:
        self._worker.stop()
        self.feed.stop()
        self.report = None

    def poll(self, state: TableState) -> CameraReport | InputLost:
        """Raises whatever stopped the vision thread, once, and starts that thread again."""
        self._state = state
        if crash := self._crash:
            self._crash = None
            self.start()
            raise crash
        if (newest := self._newest) is None or newest[0].is_set() or self.feed.fault:
            self.report = self._newest = None
        else:
            self.report = newest[1]
        return self.report or InputLost()

    def _run(self, stopped: Event) -> None:
        last = None
        try:
            while not stopped.is_set():
                if frame := self.feed.next_frame(last, _LISTEN):
                    self._newest = stopped, self._live.see(frame.image, frame.time, self._state)
                    last = frame
        except Exception as error:
            self._crash = error
