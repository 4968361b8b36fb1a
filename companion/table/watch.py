"""Joins a feed to the live referee. Vision has a thread of its own, so the match's thread never waits."""

from threading import Event, Lock

from calibration.errors import CalibrationError
from calibration.profile import Profile
from companion.match.match import Match
from companion.table.live import CameraScene, LiveReferee
from companion.table.sources.feed import Feed
from companion.table.sources.threads import StoppableThread

_LISTEN = 0.2  # Seconds between checks that the watch hasn't been stopped.


class Watch:
    """Call everything on the match's thread, and `update` several times a second."""

    def __init__(self, match: Match, feed: Feed, profile: Profile | None = None) -> None:
        self.feed, self.referee = feed, LiveReferee(match, profile)
        self.scene: CameraScene | None = None  # As of the last update. None while the camera is lost.
        self._stopped, self._seeing = Event(), Lock()
        self._newest: tuple[Event, CameraScene] | None = None
        self._crash: Exception | None = None
        self._pressed: float | None = None

    @property
    def waiting(self) -> bool:
        """The button was pressed, and its turn isn't recorded yet."""
        return self.scene is not None and (self._pressed is not None or self.referee.turns.waiting)

    @property
    def trouble(self) -> Exception | None:
        """Why the table can't be read at present."""
        if fault := self.feed.fault:
            return fault
        # A passing hand can hide the whole board, and that is no news.
        if self.scene and self.scene.trouble and self.scene.still:
            return CalibrationError(self.scene.trouble)
        return self.referee.refusal

    @property
    def ready(self) -> bool:
        return self.scene is not None and self.referee.camera.knows_table

    def start(self) -> None:
        self.stop()
        self.feed.start()
        thread = StoppableThread("vision", self._run)
        self._stopped = thread.stopped
        thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self.feed.stop()
        self.scene = self._pressed = None

    def press(self, at: float) -> None:
        """It waits for a later frame: a camera that has just frozen would make a move look like a pass."""
        if self._pressed is None:
            self._pressed = at

    def update(self) -> None:
        """Raises whatever stopped the vision thread, once, and whatever recording a turn raises."""
        if crash := self._crash:
            self._crash = None
            self.stop()
            raise crash
        newest = self._newest
        if newest is None or newest[0].is_set() or self.feed.fault:
            self.scene = self._pressed = self._newest = None
            return
        self.scene = newest[1]
        self.referee.update(self.scene)
        if (pressed := self._pressed) is not None and self.scene.time > pressed:
            self._pressed = None
            self.referee.turns.press(pressed)

    def _run(self, stopped: Event) -> None:
        last = None
        # The thread before this one may still be in the middle of a look.
        with self._seeing:
            try:
                while not stopped.is_set():
                    if frame := self.feed.next_frame(last, _LISTEN):
                        last, self._newest = frame, (stopped, self.referee.see(frame.image, frame.time))
            except Exception as error:
                self._crash = error
