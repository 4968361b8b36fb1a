"""Threads that spend their time inside OpenCV."""

import atexit
import threading
from collections.abc import Callable

_GRACE = 3.0  # Seconds.


class StoppableThread(threading.Thread):
    """`work` is given the event that asks it to end. A camera that hangs doesn't keep the program open."""

    def __init__(self, name: str, work: Callable[[threading.Event], object]) -> None:
        self.stopped = threading.Event()
        super().__init__(name=name, target=work, args=(self.stopped,), daemon=True)


@atexit.register
def _let_threads_finish() -> None:
    """One that came back from OpenCV while Python was shutting down would abort the process."""
    running = [thread for thread in threading.enumerate() if isinstance(thread, StoppableThread)]
    for thread in running:
        thread.stopped.set()
    for thread in running:
        thread.join(_GRACE)
