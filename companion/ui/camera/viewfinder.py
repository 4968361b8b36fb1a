"""Lift and shoot. The clocks stop as this screen opens, so aiming is on nobody's time."""

from companion.inputs.camera import Camera
from companion.inputs.sources.feed import Feed
from companion.referee.referee import Referee
from companion.ui import theme
from companion.ui.camera import view  # noqa: F401  The layout uses it.
from companion.ui.camera.troubles import trouble_line, trouble_mood
from companion.ui.language import _
from companion.ui.photo_reading import read_photo
from companion.ui.polling import PollingPage
from companion.ui.shell import Shell


class ViewfinderScreen(PollingPage):
    def __init__(self, shell: Shell, referee: Referee, feed: Feed, camera: Camera) -> None:
        super().__init__(shell, _("Photograph the table"))
        self._referee, self.feed, self._camera = referee, feed, camera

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
            self.ids.status.show(_("The clocks are stopped. Get every tile in the picture."))

    def shoot(self) -> None:
        if (frame := self.feed.frame) and not self.shell.dialogs:
            read_photo(self.shell, self._referee, self._camera, frame.image, self._finished)

    def _finished(self, recorded: bool) -> None:
        if recorded and self.shell.page is self:
            self.shell.back()


theme.load_layout(__file__)
