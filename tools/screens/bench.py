"""A simulated camera and sensor grid, and loopback for a network, in place of the system's own."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from calibration.arrays import Image
from calibration.pictures import load_picture
from companion.games.pieces import Placement, Tile
from companion.inputs.grid import GridView, Port, SensorGrid
from companion.inputs.grid.resistors import resistors_of
from companion.inputs.sources.device import Device, Outage, SourceError
from companion.ui.devices import Devices
from firmware_bridge.protocol import Build, Hello, Sensor
from firmware_bridge.simulated import SimulatedBoard, SimulatedPorts

_UNHURRIED = 600.0  # Seconds. A busy machine must not pass for a lost camera.


class SimulatedCamera(Device):
    """Unplugged while it has no picture. One pixel of noise stands for a sensor's."""

    rest = retry = 0.08
    patience = _UNHURRIED

    def __init__(self) -> None:
        self.picture: Image | None = None
        self.in_use = self._frozen = False
        self._noise = self.repeats = 0

    @property
    def filming(self) -> bool:
        return self.in_use and self.picture is not None and not self._frozen

    def aim_at(self, photo: Path) -> None:
        self.picture = load_picture(photo)

    def freeze(self) -> None:
        self._frozen = True

    def thaw(self) -> None:
        self._frozen, self.patience = False, _UNHURRIED

    def open(self) -> None:
        if self.picture is None:
            raise SourceError(Outage.UNREACHABLE)
        self.in_use = True

    def read(self) -> Image:
        if (picture := self.picture) is None:
            raise SourceError(Outage.STALLED)
        self._noise ^= not self._frozen
        self.repeats += self._frozen
        frame = np.array(picture)
        frame[0, 0] = self._noise
        return frame

    def close(self) -> None:
        self.in_use = False


class _SteppedGrid(SensorGrid):
    """It has no thread: it is polled whenever it is looked at, so it keeps to the match's time."""

    started = False

    def start(self) -> None:
        self.started = True

    def stop(self, wait: bool = False) -> None:
        self.started = False

    def view(self) -> GridView:
        if self.started:
            self.poll()
        return super().view()


class Bench(Devices):
    def __init__(self, now: Callable[[], float]) -> None:
        self.webcam = SimulatedCamera()
        self.network = ["127.0.0.1"]
        self._now = now
        self.clipboard, self.opened = "", list[Path]()
        self.build_grid(Build.IDENTITY)

    def pasted(self) -> str:
        return self.clipboard

    def open_file(self, path: Path) -> None:
        self.opened.append(path)

    def build_grid(self, build: Build, size: int = 15) -> None:
        self.board = SimulatedBoard(Hello(build, size, size, button=False))
        self.usb = SimulatedPorts(self.board, self._now)

    def lay(self, placements: Iterable[Placement]) -> None:
        for placement in placements:
            assert isinstance(placement.piece, Tile)
            self.board.lay(Sensor(placement.cell.row, placement.cell.column), resistors_of(placement.piece))

    def camera_numbers(self) -> range:
        return range(2)

    def camera(self, number: int) -> Device:
        return SimulatedCamera() if number else self.webcam

    def network_addresses(self) -> list[str]:
        return list(self.network)

    def ports(self) -> list[Port]:
        return self.usb.present()

    def grid(self, port: str, now: Callable[[], float]) -> SensorGrid:
        return _SteppedGrid(port, now, self.usb)
