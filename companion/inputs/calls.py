"""Runs other threads' calls on the referee's thread, which alone may touch the match and the store."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

Result = TypeVar("Result")

_PATIENCE = 10.0  # Seconds. The app runs nothing while it is in the background.


class NoAnswerError(Exception):
    """The referee's thread has stopped taking calls. This one was not run."""


class CallQueue:
    def __init__(self, wake: Callable[[], object] = lambda: None) -> None:
        """`wake` is called on the caller's thread, to have `run_pending` called soon."""
        self._wake = wake
        self._calls: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._lock, self._closed = threading.Lock(), False

    def call(self, work: Callable[[], Result]) -> Result:
        """From any other thread. Returns or raises what `work` does, or raises `NoAnswerError`."""
        future = Future[Result]()
        with self._lock:
            if self._closed:
                raise NoAnswerError
            self._calls.put((work, future))
        self._wake()
        try:
            return future.result(_PATIENCE)
        except TimeoutError:
            if future.cancel():
                raise NoAnswerError from None
            return future.result()

    def run_pending(self, then: Callable[[], object], wait: float = 0.0) -> None:
        """`then` follows each call, before its caller goes on. It waits that many seconds for a first one."""
        with suppress(queue.Empty):
            # Those that come meanwhile wait for the next round, so that callers can't hold this thread.
            for _call in range(max(1, self._calls.qsize())):
                work, future = self._calls.get(timeout=wait)
                if future.set_running_or_notify_cancel():
                    _run(work, then, future)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        while not self._calls.empty():
            if (future := self._calls.get()[1]).set_running_or_notify_cancel():
                future.set_exception(NoAnswerError())


def _run(work: Callable[[], Result], then: Callable[[], object], future: Future[Result]) -> None:
    try:
        try:
            result = work()
        finally:
            then()
    except Exception as error:
        future.set_exception(error)
    except BaseException:
        future.set_exception(NoAnswerError())
        raise
    else:
        future.set_result(result)
