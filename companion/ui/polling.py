"""A timer that outlives its errors, and a screen that uses one to show what a device is doing."""

from collections.abc import Callable

from kivy.clock import Clock

from companion.ui.shell import Shell, TitledPage

_REPEAT_AFTER = 60.0  # Seconds before the same error is shown again, or its message could never be closed.


class Ticker:
    def __init__(self, shell: Shell, tick: Callable[[], object], seconds: float) -> None:
        self._shell, self._tick = shell, tick
        self._event = Clock.create_trigger(self._fire, seconds, interval=True)
        self._last_error, self._quiet_until = "", 0.0

    def start(self) -> None:
        self._event()

    def stop(self) -> None:
        self._event.cancel()

    def _fire(self, _elapsed: float) -> None:
        try:
            self._tick()
        except Exception as error:
            now = self._shell.now()
            if repr(error) != self._last_error or now >= self._quiet_until:
                self._last_error, self._quiet_until = repr(error), now + _REPEAT_AFTER
                self._shell.report(error)


_TICK = 1 / 15  # Seconds.


class PollingPage(TitledPage):
    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell, title=title)
        self._ticker = Ticker(shell, self.tick, _TICK)

    def shown(self) -> None:
        self._ticker.start()
        self.tick()

    def hidden(self) -> None:
        self._ticker.stop()

    def tick(self) -> None:
        raise NotImplementedError
