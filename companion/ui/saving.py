"""Saving a file where the players choose, and then offering to open it or to share it."""

import os
import re
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Protocol

from calibration.atomic_write import whole_file
from companion.ui.language import _
from companion.ui.screens.files import FileKind, FilesScreen
from companion.ui.shell import Shell
from companion.ui.steps import with_progress
from companion.ui.widgets.dialog import Answer

_LONGEST_STEM = 60  # Letters. A file system takes 255 bytes.


class File(Protocol):
    """Each of these may raise `OSError`."""

    @property
    def name(self) -> str: ...

    def writing(self) -> AbstractContextManager[IO[bytes]]: ...

    def open(self) -> None: ...

    def share(self) -> None: ...


class Target:
    """A file that is yet to be written. The players are told how that went, with any remarks."""

    def __init__(self, shell: Shell, file: File) -> None:
        self._shell, self._file = shell, file

    def save(self, content: bytes, *remarks: str, can_open: bool = True) -> None:
        def write() -> str:
            with self._file.writing() as out:
                out.write(content)
            return self._file.name

        def written(done: Future[str]) -> None:
            try:
                name = done.result()
            except OSError as error:
                self._failed(error)
            else:
                self._saved(name, remarks, can_open)

        self._shell.worker.run(write, written)

    def save_in_steps(
        self, title: str, steps: Callable[[IO[bytes]], Generator[float, None, list[str]]]
    ) -> None:
        """For one too large to hold in memory, and of no use opened. The steps return the remarks."""

        def write() -> Generator[float, None, Callable[[], None]]:
            try:
                with self._file.writing() as out:
                    remarks = yield from steps(out)
                name = self._file.name
            except OSError as error:
                return partial(self._failed, error)
            return partial(self._saved, name, tuple(remarks), can_open=False)

        with_progress(self._shell, title, write(), lambda tell: tell())

    def _saved(self, name: str, remarks: tuple[str, ...], can_open: bool) -> None:
        file = self._file
        share = _("Share") if self._shell.devices.documents else _("Show the folder")
        offers = [(_("Open"), file.open)] * can_open + [(share, file.share)]
        answers = (Answer(text, partial(self._hand_over, name, action)) for text, action in offers)
        self._shell.ask(_("Saved"), (name, *remarks), *answers, Answer(_("OK"), tone="primary"))

    def _hand_over(self, name: str, action: Callable[[], None]) -> None:
        try:
            action()
        except OSError:
            self._shell.tell(_("No app on this device opens it"), name)

    def _failed(self, error: OSError) -> None:
        self._shell.tell(_("The file could not be saved"), *filter(None, (error.strerror, error.filename)))


class _NewFile:
    """It never overwrites another."""

    def __init__(self, shell: Shell, wanted: Path) -> None:
        self._devices, self._wanted, self._path = shell.devices, wanted, wanted

    @property
    def name(self) -> str:
        return str(self._path)

    @contextmanager
    def writing(self) -> Iterator[IO[bytes]]:
        try:
            with ExitStack() as unless_written:
                self._reserve_a_name()
                unless_written.callback(self._path.unlink)
                with whole_file(self._path) as file:
                    yield file
                unless_written.pop_all()
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self._path.parent)) from error

    def open(self) -> None:
        self._devices.open_file(self._path)

    def share(self) -> None:
        self._devices.show_in_folder(self._path)

    def _reserve_a_name(self) -> None:
        for number in count(2):
            if not os.path.lexists(self._path):
                with suppress(FileExistsError):
                    self._path.touch(exist_ok=False)
                    return
            self._path = self._wanted.with_stem(f"{self._wanted.stem}-{number}")


def file_stem(*parts: str) -> str:
    """Of letters, digits and hyphens alone, whatever the players are called."""
    return "-".join(re.findall(r"[^\W_]+", " ".join(parts).lower()))[:_LONGEST_STEM].strip("-")


def ask_where(shell: Shell, stem: str, suffix: str, chosen: Callable[[Target], object]) -> None:
    def in_folder(folder: Path) -> None:
        chosen(Target(shell, _NewFile(shell, folder / (stem + suffix))))

    if documents := shell.devices.documents:
        documents.create(stem, suffix, lambda document: chosen(Target(shell, document)))
    else:
        shell.open(FilesScreen(shell, _("Choose a folder"), FileKind.FOLDER, in_folder))
