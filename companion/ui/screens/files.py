"""Choosing a photo, another file or a folder, without leaving the app."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from enum import Enum, auto
from functools import partial
from pathlib import Path

import platformdirs
from kivy.metrics import dp, sp
from kivy.properties import StringProperty
from kivy.uix.widget import Widget
from natsort import natsorted, ns

from calibration.errors import PictureError
from calibration.file_types import VIDEO_SUFFIXES
from companion import samples
from companion.backup.schema import MOST_BYTES
from companion.match.journal import Picture
from companion.ui import theme
from companion.ui.jobs import Worker
from companion.ui.language import _
from companion.ui.shell import Shell, TitledPage
from companion.ui.widgets.batches import Batches
from companion.ui.widgets.buttons import ListItem, Pressable, PushButton
from companion.ui.widgets.choices import note
from companion.ui.widgets.containers import ControlGrid, fill
from companion.ui.widgets.photo import PhotoView
from companion.words.language import later

_THUMBNAIL = 200  # Pixels.

Listing = tuple[list[Path], list[Path]]  # Folders, then files.


class FileKind(Enum):
    PHOTO = auto()
    GAME = auto()
    BACKUP = auto()
    CLASS_LIST = auto()
    VIDEO = auto()
    FOLDER = auto()  # To save in.
    PHOTO_FOLDER = auto()


_SUFFIXES = {
    FileKind.GAME: (".json",),
    FileKind.BACKUP: (".zip",),
    # A spreadsheet's own files are listed, so that choosing one tells what to do.
    FileKind.CLASS_LIST: (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"),
    FileKind.VIDEO: VIDEO_SUFFIXES,
}
_PICTURED = (FileKind.PHOTO, FileKind.VIDEO, FileKind.PHOTO_FOLDER)
# More than any photo or game, so that a film picked by mistake isn't copied whole.
_LARGEST_DOCUMENT = 100_000_000
_FOLDER_BUTTONS = {FileKind.FOLDER: later("Save here"), FileKind.PHOTO_FOLDER: later("Watch this folder")}


class Thumbnail(Pressable):
    text = StringProperty()


class FilesScreen(TitledPage):
    """It reads the disk on a thread of its own, which may wait on a slow card without holding up a ruling."""

    def __init__(self, shell: Shell, title: str, wanted: FileKind, chosen: Callable[[Path], object]) -> None:
        super().__init__(shell, title=title)
        self._wanted, self._chosen = wanted, chosen
        self._setting = f"ui.folder.{'photos' if wanted in _PICTURED else 'exports'}"
        self._last_first = False
        self.worker = Worker()
        places = {
            _("Home folder"): Path.home(),
            _("Pictures"): platformdirs.user_pictures_path(),
            _("Documents"): platformdirs.user_documents_path(),
            _("Downloads"): platformdirs.user_downloads_path(),
        }
        if wanted is FileKind.PHOTO:
            places[_("Samples")] = Path(samples.__file__).parent
        for name, place in places.items():
            if place.is_dir():
                self.ids.places.add_widget(
                    PushButton(text=name, largest=sp(16), action=partial(self.go, place))
                )
        if wanted in _FOLDER_BUTTONS:
            here = PushButton(
                text=_(_FOLDER_BUTTONS[wanted]),
                tone="accent",
                size_hint_y=None,
                height=dp(64),
                largest=sp(22),
            )
            here.action = lambda: self._choose(self.folder, self.folder)
            self.add_widget(here)
        last = Path(shell.store.setting(self._setting) or Path.home())
        self.go(last if last.is_dir() else Path.home())

    def closed(self) -> None:
        self.worker.close()

    def go(self, folder: Path) -> None:
        self.folder = folder
        self.ids.path.text = str(folder)
        self.ids.scroller.scroll_y = 1
        self.worker.close()
        self.worker = Worker()
        fill(self.ids.body, [note(_("Reading the folder…"))])
        self.worker.run(
            partial(_listing, folder, self._wanted, self._last_first, self.shell.devices.drives), self._list
        )

    def up(self) -> None:
        self.go(self.folder.parent)

    def reverse(self) -> None:
        self._last_first = not self._last_first
        self.go(self.folder)

    def _list(self, listing: Future[Listing]) -> None:
        try:
            folders, files = listing.result()
        except OSError:
            fill(self.ids.body, [note(_("This folder can't be opened."))])
            return
        columns = max(2, int(self.width / dp(190)))
        rows = (
            ListItem(icon="folder", text=self._label(path), size_hint_y=1, action=partial(self.go, path))
            for path in folders
        )
        line = dp(160) if self._wanted is FileKind.PHOTO else dp(52)
        fill(
            self.ids.body,
            (
                Batches(rows, ControlGrid(cols=columns - 1, line=dp(52))) if folders else None,
                Batches(self._files(files), ControlGrid(cols=columns if line > dp(52) else 2, line=line)),
                None
                if files or self._wanted in _FOLDER_BUTTONS
                else note(_("Nothing to open in this folder.")),
            ),
        )

    def _label(self, folder: Path) -> str:
        return folder.name if folder.parent == self.folder else str(folder)

    def _files(self, files: list[Path]) -> Iterator[Widget]:
        for path in files:
            choose = partial(self._choose, path, path.parent)
            if self._wanted is FileKind.PHOTO:
                button = Thumbnail(text=path.name, action=choose)
                self.worker.run(partial(_thumbnail, path), partial(_illustrate, button))
                yield button
            else:
                yield ListItem(icon="file", text=path.name, size_hint_y=1, action=choose)

    def _choose(self, path: Path, folder: Path) -> None:
        self.shell.store.set_setting(self._setting, str(folder))
        self.shell.back()
        self._chosen(path)


def choose_photo(shell: Shell, chosen: Callable[[Path], object]) -> None:
    _choose_file(shell, _("Choose a photo"), FileKind.PHOTO, "image/*", chosen)


def choose_game(shell: Shell, chosen: Callable[[Path], object]) -> None:
    # A JSON file that came by mail or chat may be of any type to Android.
    _choose_file(shell, _("Choose an exported game"), FileKind.GAME, "*/*", chosen)


def choose_backup(shell: Shell, chosen: Callable[[Path], object]) -> None:
    _choose_file(shell, _("Choose a backup"), FileKind.BACKUP, "*/*", chosen)


def choose_class_list(shell: Shell, chosen: Callable[[Path], object]) -> None:
    _choose_file(shell, _("Choose a list of names"), FileKind.CLASS_LIST, "*/*", chosen)


def _choose_file(
    shell: Shell, title: str, wanted: FileKind, media_type: str, chosen: Callable[[Path], object]
) -> None:
    def fetched(copy: Future[Path]) -> None:
        try:
            path = copy.result()
        except OSError as error:
            shell.tell(_("The file could not be read"), error.strerror or "")
        else:
            chosen(path)

    if documents := shell.devices.documents:
        most = MOST_BYTES if wanted is FileKind.BACKUP else _LARGEST_DOCUMENT
        documents.open(media_type, lambda document: shell.worker.run(partial(document.fetch, most), fetched))
    else:
        shell.open(FilesScreen(shell, title, wanted, chosen))


def _listing(folder: Path, wanted: FileKind, last_first: bool, drives: Callable[[], list[Path]]) -> Listing:
    visible = (path for path in folder.iterdir() if path.name.isprintable() and not path.name.startswith("."))
    paths = natsorted(visible, key=lambda path: path.name, alg=ns.IGNORECASE, reverse=last_first)
    files = []
    if wanted is FileKind.PHOTO:
        from calibration.pictures import is_photo

        files = list(filter(is_photo, paths))
    elif wanted in _SUFFIXES:
        files = [path for path in paths if path.suffix.lower() in _SUFFIXES[wanted]]
    other_drives = [drive for drive in drives() if drive != folder] if folder.parent == folder else []
    # Unlike those of `Path`, these tests don't raise for one entry that the system keeps to itself.
    folders = [path for path in filter(os.path.isdir, paths) if path.name != "__pycache__"]
    return other_drives + folders, list(filter(os.path.isfile, files))


def _thumbnail(path: Path) -> Picture | None:
    from calibration.pictures import encode_jpeg, load_picture

    try:
        return Picture(encode_jpeg(load_picture(path, _THUMBNAIL)))
    except PictureError:
        return None  # Choosing it will tell why.


def _illustrate(button: Thumbnail, made: Future[Picture | None]) -> None:
    if picture := made.result():
        fill(button.ids.picture, [PhotoView(picture)])


theme.load_layout(__file__)
