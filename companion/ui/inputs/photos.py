"""A photo at the end of each turn."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from calibration.errors import PictureError
from companion.ui import theme
from companion.ui.box.confirmed import Confirmed, ConfirmedPhoto
from companion.ui.box.photos import confirm_photo
from companion.ui.inputs.panel import InputPanel, Table
from companion.ui.inputs.touch import ask_to_pass
from companion.ui.language import _
from companion.ui.photo_reader import PhotoReader
from companion.ui.screens.files import choose_photo


class PhotosPanel(InputPanel):
    """After one photo is chosen, the big button reads the next in its folder, however late that arrives."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._reader: PhotoReader | None = None  # Until a first photo has shown the table.
        self._last: Path | None = None

    def refresh(self) -> None:
        match = self.table.match
        if self._reader:
            self.ids.prompt.text = _("Take a photo after each move, into the same folder.")
        elif any(entry.after.position.tiles != match.opening.position.tiles for entry in match.entries):
            self.ids.prompt.text = _("First, a photo of the table as it lies now.")
        else:
            self.ids.prompt.text = _("First, a photo of the table before any move.")
        self.ids.next.text = _("Next photo") if self._last else _("Choose a photo")

    def offers(self) -> Iterator[Widget]:
        if self._reader:
            # By now the reader has loaded all that this needs.
            from companion.ui.inputs.turn_cards import turn_offers

            yield from turn_offers(self.table)

    def tick(self) -> None:
        if self._reader:
            self._reader.save_lessons()

    def start_from(self, confirmed: Confirmed) -> None:
        if isinstance(confirmed, ConfirmedPhoto):
            reader = PhotoReader(self.table.shell, self.table.match, confirmed.profile, confirmed.box)
            self._read_with(reader, confirmed.path)

    def next_photo(self) -> None:
        if self._last is None:
            self.choose()
            return
        self.table.hold_clock()
        self.ids.next.disabled = True
        self.table.shell.worker.run(partial(_photo_after, self._last), self._found)

    def choose(self) -> None:
        choose_photo(self.table.shell, self._read)

    def pass_turn(self) -> None:
        ask_to_pass(self.table)

    def _found(self, search: Future[Path | None]) -> None:
        self.ids.next.disabled = False
        if self.table.shell.page is not self.table:
            return
        self.table.release_clock()
        if photo := search.result():
            self._read(photo)
        else:
            self.choose()

    def _read(self, photo: Path) -> None:
        table = self.table
        if self._reader:
            self._read_with(self._reader, photo)
        else:
            table.hold_clock()
            confirm_photo(
                table.shell, table.match.game, table.match, photo, self.start_from, table.release_clock
            )

    def _read_with(self, reader: PhotoReader, photo: Path) -> None:
        # The turn ended at the tap: reading the photo is on nobody's time.
        self.table.hold_clock()
        reader.read(photo, partial(self._finished, reader, photo))

    def _finished(self, reader: PhotoReader, photo: Path, recorded: bool) -> None:
        # A photo that can't be read is skipped too, or the button would offer it for ever.
        if recorded or self._reader:
            self._reader, self._last = reader, photo
        self.table.release_clock()
        self.table.refresh()


def _photo_after(last: Path) -> Path | None:
    from calibration.pictures import photos_in

    try:
        photos = photos_in(last.parent)
        return photos[photos.index(last) + 1]
    except (PictureError, ValueError, IndexError):
        return None


theme.load_layout(__file__)
