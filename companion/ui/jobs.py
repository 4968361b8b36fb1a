"""Slow jobs, run one at a time away from the screen's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from kivy.clock import Clock

Outcome = TypeVar("Outcome")


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._closed = False
        self.unfinished = 0

    def run(self, job: Callable[[], Outcome], then: Callable[[Future[Outcome]], object]) -> None:
        """`then` is called on the screen's thread, where the future's `result` returns or raises at once."""

        def deliver(finished: Future[Outcome]) -> None:
            self.unfinished -= 1
            if not self._closed:
                then(finished)

        self.unfinished += 1
        self._thread.submit(job).add_done_callback(lambda done: Clock.schedule_once(lambda _: deliver(done)))

    def close(self) -> None:
        self._closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)
