"""Calibrating a grid's sensors, a step at a time, beside its live picture."""

from companion.inputs.grid import CalibrationGuide, CalibrationStep, SensorGrid
from companion.ui import theme
from companion.ui.grid.picture import grid_scene
from companion.ui.language import _
from companion.ui.polling import PollingPage
from companion.ui.shell import Shell


class SensorsScreen(PollingPage):
    def __init__(self, shell: Shell, grid: SensorGrid) -> None:
        super().__init__(shell, _("Calibrate the grid"))
        self._grid, self.guide = grid, CalibrationGuide(grid)

    def shown(self) -> None:
        self._grid.start()
        super().shown()

    def hidden(self) -> None:
        super().hidden()
        self._grid.stop()

    def tick(self) -> None:
        guide, ids = self.guide, self.ids
        guide.update()
        view = guide.view()
        ids.stage.scene = grid_scene(view, guide.marks)
        ids.stage.caption = _("A cross marks a dead or stuck sensor.") if view.blind else ""
        ids.instruction.text, ids.problem.text = guide.text, guide.problem
        ids.skip.disabled = not guide.can_skip
        ids.next.text = _("Finish") if guide.step is CalibrationStep.DONE else _("Next")

    def advance(self) -> None:
        if self.guide.step is CalibrationStep.DONE:
            self.shell.back()
        else:
            self.guide.advance()
            self.tick()

    def skip(self) -> None:
        self.guide.skip()
        self.tick()


theme.load_layout(__file__)
