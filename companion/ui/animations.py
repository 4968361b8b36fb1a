"""Brief animations. They only draw: the state has already changed, so none can hold up a tap."""

from collections.abc import Callable

from kivy.clock import Clock

still = False  # The players' setting.


class Motion:
    """Calls `draw` with its progress, which slows down towards 1."""

    def __init__(self, seconds: float, draw: Callable[[float], object]) -> None:
        self._seconds, self._draw, self._elapsed = seconds, draw, 0.0
        draw(1 if still else 0)
        # Kivy holds a method weakly, and nothing else need keep this alive.
        self._event = None if still else Clock.schedule_interval(lambda elapsed: self._step(elapsed), 0)

    def finish(self) -> None:
        if self._event:
            self._step(self._seconds)

    def _step(self, elapsed: float) -> None:
        self._elapsed += elapsed
        if self._elapsed >= self._seconds and self._event:
            self._event.cancel()
            self._event = None
        self._draw(1 - (1 - min(1.0, self._elapsed / self._seconds)) ** 2)
