"""Checks of this device, for someone who is setting it up or reporting a fault. They change nothing."""

import os
import platform
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from companion.formats.moves_in import load_match
from companion.games.registry import GAMES
from companion.samples import sample_folder, sample_photos
from companion.words.language import _, later
from companion.words.rulebook import labelled

if TYPE_CHECKING:
    from companion.inputs.grid import Port
    from companion.inputs.sources.device import Device

_LIBRARIES = {"Kivy": "kivy", "OpenCV": "cv2", "NumPy": "numpy", "Pillow": "PIL", "pyserial": "serial"}
_LEAST_FREE = 100_000_000  # Bytes: a few dozen games with their photos.
_LEAST_HEIGHT = 600  # Pixels: 15 squares of 30, with a margin.
_LEAST_RATE = 2.0  # Pictures a second.


class Hardware(Protocol):
    def camera_numbers(self) -> range: ...

    def camera(self, number: int) -> "Device": ...

    def ports(self) -> "list[Port]": ...


@dataclass(frozen=True)
class Diagnostic:
    text: str
    ok: bool = True


@dataclass(frozen=True)
class Check:
    key: str
    _title: str
    _find: Callable[[], Iterator[Diagnostic]]

    @property
    def title(self) -> str:
        return _(self._title)

    def run(self) -> list[Diagnostic]:
        """It may take seconds. An error is a diagnostic, since a broken installation is what it is for."""
        found = list[Diagnostic]()
        try:
            for diagnostic in self._find():
                found.append(diagnostic)
        except Exception as error:
            found.append(Diagnostic(f"{type(error).__name__}: {error}", ok=False))
        return found


def checks(hardware: Hardware, folder: Path) -> list[Check]:
    return [
        Check("versions", later("Versions"), _versions),
        Check("cameras", later("Cameras"), partial(_cameras, hardware)),
        Check("ports", later("Serial ports"), partial(_ports, hardware)),
        Check("data", later("Data folder"), partial(_data_folder, folder)),
        Check("samples", later("Reading the samples"), _samples),
    ]


def section_text(check: Check, diagnostics: list[Diagnostic]) -> str:
    return "\n".join([check.title, *(f"{'   ' if d.ok else ' ! '}{d.text}" for d in diagnostics)])


def _versions() -> Iterator[Diagnostic]:
    yield Diagnostic(platform.platform())
    yield Diagnostic(labelled(_("Processors"), str(os.cpu_count())))
    yield Diagnostic(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    for name, module in _LIBRARIES.items():
        try:
            yield Diagnostic(f"{name} {import_module(module).__version__}")
        except ImportError as error:
            yield Diagnostic(labelled(name, str(error)), ok=False)
    yield Diagnostic(f"companion {version('tabletop-companion')}")


def _cameras(hardware: Hardware) -> Iterator[Diagnostic]:
    from companion.inputs.sources.snapshots import measure

    number = 0
    modes = (measure(hardware.camera(index)) for index in hardware.camera_numbers())
    for number, mode in enumerate(filter(None, modes), 1):
        size = _("Camera {number}: {width} × {height} pixels, {rate} a second")
        yield Diagnostic(
            size.format(number=number, width=mode.width, height=mode.height, rate=round(mode.rate))
        )
        if min(mode.width, mode.height) < _LEAST_HEIGHT:
            yield Diagnostic(_("Its picture is too coarse for a whole board."), ok=False)
        if mode.rate < _LEAST_RATE:
            yield Diagnostic(
                _("Its picture hardly changes. It may be covered, frozen or in the dark."), ok=False
            )
    if not number:
        yield Diagnostic(_("None answers. One that is in use, or that the app may not use, doesn't show."))


def _ports(hardware: Hardware) -> Iterator[Diagnostic]:
    """None is opened: that would restart whatever board is on it."""
    for port in (ports := hardware.ports()):
        usb = port.usb.make if port.usb else ""
        # pyserial describes a port that it knows nothing of as "n/a".
        yield Diagnostic(
            ", ".join(dict.fromkeys(filter(None, (port.name, port.description.removesuffix("n/a"), usb))))
        )
        if port.usb and Path(port.name).is_char_device() and not os.access(port.name, os.R_OK | os.W_OK):
            yield Diagnostic(
                _("You may not use it. On Linux, join the dialout group and log in again."), ok=False
            )
    if not ports:
        yield Diagnostic(_("None is plugged in."))


def _data_folder(folder: Path) -> Iterator[Diagnostic]:
    """The history isn't opened: that would upgrade it, and the app may be holding it."""
    yield Diagnostic(str(folder))
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        yield Diagnostic(labelled(_("Games can't be saved there"), error.strerror or ""), ok=False)
    used = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    free = shutil.disk_usage(nearest).free
    space = _("{used} MB used, {free} MB free").format(used=round(used / 1e6), free=round(free / 1e6))
    yield Diagnostic(space, ok=free >= _LEAST_FREE)


def _samples() -> Iterator[Diagnostic]:
    return (_read_sample(game) for game in GAMES if sample_photos(game))


def _read_sample(game: str) -> Diagnostic:
    from companion.inputs.attempt import Job
    from companion.inputs.photo_play import play_photos
    from companion.inputs.photo_sets import PhotoFile
    from companion.match.setup import Setup
    from companion.referee.referee import Referee

    expected, times = load_match(sample_folder(game).with_suffix(".json")), [time.perf_counter()]
    job = Job(
        partial(Referee.start, Setup(game), unattended=True),
        progress=lambda _done, _total: times.append(time.perf_counter()),
    )
    read = play_photos(tuple(PhotoFile(path, None) for path in sample_photos(game)), job).referee.match
    right = sum(a.result == b.result for a, b in zip(read.entries, expected.entries, strict=False))
    text = _("{game}: {right} of {moves} moves right. First photo {first} ms, later ones {later} ms each.")
    first, each = times[1] - times[0], (times[-1] - times[1]) / (len(times) - 2)
    return Diagnostic(
        text.format(
            game=game.upper(),
            right=right,
            moves=len(expected.entries),
            first=round(1000 * first),
            later=round(1000 * each),
        ),
        ok=right == len(expected.entries) == len(read.entries),
    )
