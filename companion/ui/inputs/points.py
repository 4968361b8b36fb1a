"""A score sheet alone: the players count, and type each turn's points."""

from companion.match.events import Scored
from companion.ui import theme
from companion.ui.inputs.panel import InputPanel
from companion.ui.inputs.touch import ask_to_pass
from companion.ui.widgets import number_pad  # noqa: F401  The layout uses it.


class PointsPanel(InputPanel):
    def end_turn(self) -> None:
        if self.table.press(Scored(self.ids.pad.value)):
            self.ids.pad.reset()

    def pass_turn(self) -> None:
        ask_to_pass(self.table)


theme.load_layout(__file__)
