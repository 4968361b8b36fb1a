"""A photo at the end of each turn."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kivy.uix.widget import Widget

from calibration.errors import PictureError
from companion.ui import theme
from companion.ui.box.confirmed import Confirmed, ConfirmedPhoto
from companion.ui.box.photos import confirm_photo
from companion.ui.box.saving import saved_boxes, teach
from companion.ui.inputs.panel import InputPanel, Table
from companion.ui.inputs.turn_cards import turn_offers
from companion.ui.language import _
from companion.ui.photo_reading import read_photo
from companion.ui.screens.files import choose_photo

if TYPE_CHECKING:
    from companion.inputs.camera import Camera


class PhotosPanel(InputPanel):
    """After one photo is chosen, the big button reads the next in its folder, however late that arrives."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._camera: Camera | None = None  # Until a first photo has shown the table.
        self._last: Path | None = None

    def refresh(self) -> None:
        if self._camera:
            teach(self.table.shell, self._camera, self.state)
            self.ids.prompt.text = _("Take a photo after each turn, into the same folder.")
        elif self.state.under_way:
            self.ids.prompt.text = _("First, a photo of the table as it lies now.")
        else:
            self.ids.prompt.text = _("First, a photo of the table before any move.")
        self.ids.next.text = _("Next photo") if self._last else _("Choose a photo")

    def offers(self) -> Iterator[Widget]:
        return turn_offers(self.table, self.state)

    def start_from(self, confirmed: Confirmed) -> None:
        if isinstance(confirmed, ConfirmedPhoto) and isinstance(confirmed.path, Path):
            boxes = saved_boxes(self.table.shell, self.table.match.game)
            self._read_with(boxes.camera(confirmed.profile, confirmed.box), confirmed.path)

    def next_photo(self) -> None:
        if self._last is None:
            self.choose()
            return
        self.table.hold_clocks(True)
        self.ids.next.disabled = True
        self.table.shell.worker.run(partial(_photo_after, self._last), self._found)

    def choose(self) -> None:
        choose_photo(self.table.shell, self._read)

    def _found(self, search: Future[Path | None]) -> None:
        self.ids.next.disabled = False
        if self.table.shell.page is not self.table:
            return
        self.table.hold_clocks(False)
        if photo := search.result():
            self._read(photo)
        else:
            self.choose()

    def _read(self, photo: Path) -> None:
        table = self.table
        if self._camera:
            self._read_with(self._camera, photo)
        else:
            table.hold_clocks(True)
            release = partial(table.hold_clocks, False)
            confirm_photo(table.shell, table.match.game, table.referee, photo, self.start_from, release)

    def _read_with(self, camera: "Camera", photo: Path) -> None:
        # The turn ended at the tap: reading the photo is on nobody's time.
        self.table.hold_clocks(True)
        read_photo(
            self.table.shell, self.table.referee, camera, photo, partial(self._finished, camera, photo)
        )

    def _finished(self, camera: "Camera", photo: Path, recorded: bool) -> None:
        # A photo that can't be read is skipped too, or the button would offer it for ever.
        if recorded or self._camera:
            self._camera, self._last = camera, photo
        self.table.hold_clocks(False)
        self.table.refresh()


def _photo_after(last: Path) -> Path | None:
    from calibration.pictures import photos_in

    try:
        photos = photos_in(last.parent)
        return photos[photos.index(last) + 1]
    except (PictureError, ValueError, IndexError):
        return None


theme.load_layout(__file__)
