"""A screen that shows what a device is doing."""

from companion.ui.shell import Shell, TitledPage
from companion.ui.ticker import Ticker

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
