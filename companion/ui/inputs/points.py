"""A score sheet alone: the players count, and type each turn's points."""

from companion.match.events import Scored
from companion.referee.commands import Typed
from companion.ui import theme
from companion.ui.inputs.panel import InputPanel, Table
from companion.ui.widgets import number_pad  # noqa: F401  The layout uses it.


class PointsPanel(InputPanel):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.ids.pad.bind(value=self._typed)

    def refresh(self) -> None:
        typed = self.state.typed
        if (points := typed.points if isinstance(typed, Scored) else 0) != self.ids.pad.value:
            self.ids.pad.reset(points)

    def end_turn(self) -> None:
        self.press(Scored(self.ids.pad.value))

    def _typed(self, _pad: object, points: int) -> None:
        self.table.referee.send(Typed(self.state.turn, Scored(points) if points else None))


theme.load_layout(__file__)
