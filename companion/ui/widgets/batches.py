"""A long list that is built a batch at a time, so that it opens as fast as a short one."""

from collections.abc import Iterator
from itertools import islice

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.language import _
from companion.ui.widgets.buttons import PushButton
from companion.ui.widgets.containers import Column

BATCH = 20
WHOLE_CLASS = 36  # A batch of players.


class Batches(Column):
    def __init__(
        self,
        rows: Iterator[Widget],
        container: Widget | None = None,
        upwards: bool = False,
        size: int = BATCH,
        per_frame: int = 0,
    ) -> None:
        """With `upwards`, each row goes above the last. A batch may come `per_frame` rows at a time."""
        super().__init__()
        self._upwards, self._batch, self._per_frame = upwards, size, per_frame or size
        self._rows, self._container = rows, container or Column()
        self._more: Widget | None = None
        self._go_on = Clock.create_trigger(self._add_rows)
        self.add_widget(self._container)
        self._next = list(islice(rows, 1))
        self.empty = not self._next
        self._extend()

    def _extend(self) -> None:
        if self._more:
            self.remove_widget(self._more)
        self._wanted = self._batch
        self._add_rows()

    def _add_rows(self, elapsed: float | None = None) -> None:
        if elapsed is not None and self.get_root_window() is None:
            return
        count = min(self._wanted, self._per_frame)
        for row in (*self._next, *islice(self._rows, count - 1)):
            self._container.add_widget(row, len(self._container.children) * self._upwards)
        self._next, self._wanted = list(islice(self._rows, 1)), self._wanted - count
        if self._next and self._wanted:
            self._go_on()
        elif self._next:
            self._more = PushButton(
                text=_("Show more"), size_hint_y=None, height=theme.TARGET, action=self._extend
            )
            self.add_widget(self._more, int(self._upwards))
