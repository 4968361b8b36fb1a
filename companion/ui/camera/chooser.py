"""Choosing a camera by its picture, or else a stream, a video or a folder."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from math import inf

from companion.inputs.sources.address import Address
from companion.inputs.sources.frames import FramePreview
from companion.inputs.sources.snapshots import snapshot
from companion.ui import theme
from companion.ui.camera.camera_view import CameraView
from companion.ui.camera.choice import CameraChoice, Mount, Source
from companion.ui.camera.troubles import no_camera_text
from companion.ui.jobs import Worker
from companion.ui.language import _
from companion.ui.polling import PollingPage
from companion.ui.screens.files import FileKind, FilesScreen, Thumbnail
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import ListItem
from companion.ui.widgets.containers import fill
from companion.ui.widgets.field import ask_for_text

_LOOK_EVERY = 2.0  # Seconds.


class ChooserScreen(PollingPage):
    """Cameras are opened one at a time, since many systems can't run two.

    It looks until one answers: macOS and Android refuse the first try while they ask for permission.
    """

    def __init__(self, shell: Shell, mount: Mount, chosen: Callable[[CameraChoice], object]) -> None:
        super().__init__(shell, title=_("Which camera?"))
        self._mount, self._chosen = mount, chosen
        self.worker, self._next_try = Worker(), 0.0
        others = (
            ("link", _("A phone or a network camera"), self._ask_address),
            (
                "play",
                _("A video file"),
                partial(self._browse, Source.VIDEO, _("Choose a video"), FileKind.VIDEO),
            ),
            (
                "folder",
                _("A folder that fills with photos"),
                partial(self._browse, Source.FOLDER, _("Choose a folder"), FileKind.PHOTO_FOLDER),
            ),
        )
        if mount is not Mount.LIFTED and shell.devices.has_other_sources:
            fill(self.ids.others, (ListItem(icon=icon, text=text, action=act) for icon, text, act in others))
        shell.devices.ask_for_camera()

    def shown(self) -> None:
        # Closing an error's message shows the screen again, which must not bring the message back.
        if self._next_try < inf:
            self.search()
        else:
            self._show_progress()
        super().shown()

    def hidden(self) -> None:
        super().hidden()
        self.worker.close()

    def tick(self) -> None:
        if not (self.ids.cameras.children or self.worker.unfinished) and self.shell.now() >= self._next_try:
            self._try_each()

    def look_again(self) -> None:
        self.shell.devices.ask_for_camera()
        self.search()

    def search(self) -> None:
        self.worker.close()
        self.worker = Worker()
        fill(self.ids.cameras, ())
        self._next_try, self._found_none = 0.0, False
        self._try_each()
        self._show_progress()

    def _try_each(self) -> None:
        for number in self.shell.devices.camera_numbers():
            self.worker.run(partial(snapshot, self.shell.devices.camera(number)), partial(self._add, number))

    def _add(self, number: int, taken: Future[FramePreview | None]) -> None:
        # After an error, trying again by itself would bring its message back for ever.
        self._next_try = inf if taken.exception() else max(self._next_try, self.shell.now() + _LOOK_EVERY)
        if preview := taken.result():
            name = _("Camera {number}").format(number=len(self.ids.cameras.children) + 1)
            button = Thumbnail(text=name, action=partial(self._choose, Source.CAMERA, number))
            fill(button.ids.picture, [view := CameraView()])
            view.show(preview)
            self.ids.cameras.add_widget(button)
        self._show_progress()

    def _show_progress(self) -> None:
        if self.worker.unfinished and not self._found_none:
            self.ids.progress.show(_("Looking for cameras…"))
        elif self.ids.cameras.children:
            self.ids.progress.show(_("Tap the picture that shows your table."))
        else:
            self._found_none = True
            self.ids.progress.show(no_camera_text(self.shell.devices.may_use_camera), "wrong")

    def _browse(self, source: Source, title: str, wanted: FileKind) -> None:
        self.shell.open(FilesScreen(self.shell, title, wanted, partial(self._choose, source)))

    def _ask_address(self, typed: str = "") -> None:
        def take(text: str) -> None:
            try:
                Address(text)
            except ValueError:
                self._ask_address(text)
                self.shell.tell(
                    _("That is not the address of a stream"),
                    _("It begins with http:// or rtsp://. A slash in a password must be percent-encoded."),
                )
            else:
                self._choose(Source.STREAM, text)

        help_text = _("The address of an MJPEG or RTSP stream, as the phone's camera app shows it.")
        ask_for_text(self.shell, _("A phone or a network camera"), help_text, "http://", typed, take)

    def _choose(self, source: Source, where: object) -> None:
        self._chosen(CameraChoice(self._mount, source, str(where)))


theme.load_layout(__file__)
