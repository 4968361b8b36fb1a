"""A live picture, and a button that takes one frame of it."""

from collections.abc import Callable

from calibration.arrays import Image
from companion.inputs.sources.feed import Feed
from companion.ui import theme
from companion.ui.camera import camera_view  # noqa: F401  The layout uses it.
from companion.ui.camera.troubles import trouble_line, trouble_mood
from companion.ui.language import _
from companion.ui.polling import PollingPage
from companion.ui.shell import Shell


class ViewfinderScreen(PollingPage):
    def __init__(self, shell: Shell, feed: Feed, advice: str, take: Callable[[Image], object]) -> None:
        super().__init__(shell, _("Photograph the table"))
        self.feed, self._advice, self._take = feed, advice, take

    def shown(self) -> None:
        self.feed.start(previews=True)
        super().shown()

    def hidden(self) -> None:
        super().hidden()
        self.feed.stop()

    def tick(self) -> None:
        frame, fault = self.feed.frame, self.feed.fault
        self.ids.view.show(frame.preview if frame else None)
        self.ids.shoot.disabled = frame is None
        if fault:
            self.ids.status.show(trouble_line(fault), trouble_mood(fault))
        else:
            self.ids.status.show(self._advice)

    def shoot(self) -> None:
        if (frame := self.feed.frame) and not self.shell.dialogs:
            self._take(frame.image)


theme.load_layout(__file__)
