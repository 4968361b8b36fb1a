"""Which pages are open. Each says so whenever it asks for the state."""

import threading
import time
from collections import Counter
from collections.abc import Callable

from companion.web.addresses import Role

_GONE_AFTER = 3.0  # Seconds since a page last asked for the state.
_MOST_COUNTED = 500


class Visitors:
    """Any thread may use it."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.has_had_players = False
        self._now, self._lock = now, threading.Lock()
        self._seen: dict[tuple[Role, str], float] = {}

    def note(self, role: Role, page: str) -> None:
        key = role, page[:16]
        if role is Role.PLAYER:
            self.has_had_players = True
        with self._lock:
            self._seen.pop(key, None)
            self._seen[key] = self._now()
            if len(self._seen) > _MOST_COUNTED:
                del self._seen[next(iter(self._seen))]

    def count(self) -> Counter[Role]:
        with self._lock:
            since = self._now() - _GONE_AFTER
            return Counter(role for (role, _page), seen in self._seen.items() if seen > since)
