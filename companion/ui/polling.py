"""A screen that shows what a device is doing."""

from kivy.clock import Clock

from companion.ui.shell import Shell, TitledPage

_TICK = 1 / 15  # Seconds.


class PollingPage(TitledPage):
    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell, title=title)
        self._ticker = Clock.create_trigger(lambda _elapsed: self.tick(), _TICK, interval=True)

    def shown(self) -> None:
        self._ticker()
        self.tick()

    def hidden(self) -> None:
        self._ticker.cancel()

    def tick(self) -> None:
        raise NotImplementedError
