"""The confirmation screen over a live picture."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from kivy.uix.widget import Widget

from companion.inputs.box.result import CalibrationResult
from companion.inputs.box.saved import Box, SavedBoxes
from companion.inputs.sources.feed import Feed
from companion.inputs.sources.frames import FramePreview
from companion.referee.referee import Referee
from companion.ui.box.confirmation import ConfirmationScreen
from companion.ui.camera.choice import CameraChoice, Mount
from companion.ui.camera.troubles import trouble_line, trouble_mood
from companion.ui.language import _
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.choices import Toggle

_LOOK_EVERY = 1.5  # Seconds.


@dataclass(frozen=True)
class Calibrated:
    box: Box
    result: CalibrationResult
    camera_choice: CameraChoice
    feed: Feed


class CalibrationScreen(ConfirmationScreen):
    """It keeps looking until the players correct something. The picture then holds still for them."""

    def __init__(
        self,
        shell: Shell,
        boxes: SavedBoxes,
        referee: Referee | None,
        camera_choice: CameraChoice,
        done: Callable[[Calibrated], object],
        change: Action,
    ) -> None:
        super().__init__(
            shell,
            boxes,
            referee,
            lambda box, result: done(Calibrated(box, result, self._camera_choice, self._feed)),
            change,
        )
        self._camera_choice, self._feed = camera_choice, camera_choice.feed(shell)
        self.fixed_camera = camera_choice.mount is not Mount.LIFTED
        self._due = float("-inf")
        self._mirror = Toggle(_("The picture is mirrored"), "", camera_choice.mirrored, self._set_mirrored)
        self.ids.source.text = _("Another camera")

    @property
    def subject(self) -> str:
        return _("Camera")

    def shown(self) -> None:
        self._feed.start(previews=True)
        super().shown()

    def hidden(self) -> None:
        super().hidden()
        self._feed.stop()

    def tick(self) -> None:
        # A dialog may be about the picture that is on show.
        if not self.holding and not self.shell.dialogs:
            frame = self._feed.frame
            self.ids.view.show(frame.preview if frame else None)
            if frame is None:
                self.result = None
            elif not self.busy and self.shell.now() >= self._due:
                self.read(frame.image)
        self.show()

    def take(self, result: CalibrationResult) -> None:
        self._due = self.shell.now() + _LOOK_EVERY
        super().take(result)

    def hold(self) -> None:
        if self.result and not self.holding:
            self.ids.view.show(FramePreview.of(self.result.picture))
        super().hold()

    def look_again(self) -> None:
        if self.holding or self.result is None:
            self._start_afresh()
        else:
            self.hold()
        self.show()

    def show(self) -> None:
        super().show()
        self.ids.again.text = _("Look again") if self.holding else _("Hold the picture")
        self.ids.again.disabled = self.result is None and not self.holding

    def status(self) -> tuple[str, str]:
        if not self.holding and (fault := self._feed.fault):
            return trouble_line(fault), trouble_mood(fault)
        return super().status()

    def controls(self) -> Iterator[Widget]:
        yield from super().controls()
        yield self._mirror

    def _start_afresh(self) -> None:
        super().look_again()
        self._due = float("-inf")

    def _set_mirrored(self, mirrored: bool) -> None:
        self._camera_choice, self._feed.mirrored = replace(self._camera_choice, mirrored=mirrored), mirrored
        self._feed.start(previews=True)
        self._start_afresh()
        self.show()
