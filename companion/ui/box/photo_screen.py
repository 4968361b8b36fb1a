"""The confirmation screen over a photo."""

from collections.abc import Callable

from companion.inputs.box.result import CalibrationResult
from companion.inputs.box.saved import Box, SavedBoxes
from companion.inputs.sources.frames import FramePreview
from companion.referee.referee import Referee
from companion.ui.box.confirmation import ConfirmationScreen
from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import Action


class PhotoScreen(ConfirmationScreen):
    def __init__(
        self,
        shell: Shell,
        boxes: SavedBoxes,
        referee: Referee | None,
        name: str,
        found: CalibrationResult,
        done: Callable[[Box, CalibrationResult], object],
        change: Action,
    ) -> None:
        super().__init__(shell, boxes, referee, done, change)
        self._source, self._found = name, found
        self.ids.source.text, self.ids.again.text = _("Another photo"), _("Start again")
        self.ids.view.show(FramePreview.of(found.picture))
        self.look_again()

    @property
    def subject(self) -> str:
        return self._source

    def tick(self) -> None:
        self.show()

    def look_again(self) -> None:
        super().look_again()
        self.holding, self.result = True, self._found
        self.zoom_in()
        self.show()

    def show(self) -> None:
        super().show()
        self.ids.again.disabled = self.result is self._found
