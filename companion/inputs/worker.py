"""The thread on which a device is read."""

import atexit
import threading
from collections.abc import Callable

_EXIT_WAIT = 3.0  # Seconds.


class _StoppableThread(threading.Thread):
    def __init__(
        self, name: str, work: Callable[[threading.Event], object], previous: "_StoppableThread | None"
    ):
        super().__init__(name=name, daemon=True)
        self.stopped, self._work, self._previous = threading.Event(), work, previous

    def run(self) -> None:
        # It may still be closing the device, or be in the middle of a picture.
        if self._previous:
            self._previous.join()
            self._previous = None
        self._work(self.stopped)


class DeviceWorker:
    """One job at a time. A device that hangs doesn't keep the program open."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._thread: _StoppableThread | None = None

    @property
    def running(self) -> bool:
        return self._thread is not None and not self._thread.stopped.is_set()

    def start(self, work: Callable[[threading.Event], object]) -> None:
        """`work` is given the event that asks it to end."""
        self.stop()
        self._thread = _StoppableThread(self._name, work, self._thread)
        self._thread.start()

    def stop(self, wait: bool = False) -> None:
        if self._thread:
            self._thread.stopped.set()
            if wait:
                self._thread.join()


@atexit.register
def _let_threads_finish() -> None:
    """One that came back from OpenCV while Python was shutting down would abort the process."""
    running = [thread for thread in threading.enumerate() if isinstance(thread, _StoppableThread)]
    for thread in running:
        thread.stopped.set()
    for thread in running:
        thread.join(_EXIT_WAIT)
