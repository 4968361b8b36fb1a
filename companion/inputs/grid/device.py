"""A grid for the screen to poll: one worker thread owns the port, and only its newest word is kept."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from threading import Event

from calibration.errors import ProfileError, ProfileFlaw
from calibration.sensors.profile import SensorProfile
from companion.inputs.grid.grid_view import GridView, as_designed, view_of
from companion.inputs.worker import DeviceWorker
from companion.match.store import data_folder
from firmware_bridge.link import RETRY, Link, LinkState
from firmware_bridge.port_finder import system_ports
from firmware_bridge.protocol import Hello
from firmware_bridge.transport import Failure, Port, Ports

_POLL_EVERY = 0.02  # Seconds.
_LOG = logging.getLogger(__name__)


def list_ports() -> list[Port]:
    """USB devices first. None is opened."""
    return sorted(system_ports().present(), key=lambda port: port.usb is None)


def profile_path(board: Hello) -> Path:
    """Each build and size has its own, so the starter's is never applied to the full board."""
    return data_folder() / f"sensor-grid-{board.build}-{board.rows}x{board.columns}.json"


class SensorGrid:
    """`now` is the match's clock. All but `poll` belong on one thread, and never wait for the port."""

    def __init__(
        self, port: str, now: Callable[[], float] = time.monotonic, ports: Ports | None = None
    ) -> None:
        self._link = Link(port, ports or system_ports())
        self._now = now
        self._state = LinkState(port)
        self._worker = DeviceWorker("grid")
        self._saved: dict[Hello, SensorProfile | None] = {}
        self._spoilt: set[Hello] = set()
        self._broke_at: float | None = None  # The last unexpected error, until the grid is read again.

    def start(self) -> None:
        if not self._worker.running:
            self._worker.start(self._work)

    def stop(self, wait: bool = False) -> None:
        """The worker closes the port. `wait` returns only once it has."""
        self._worker.stop(wait)

    def poll(self) -> None:
        """One round of the worker's job, for a caller that has not started it."""
        now = self._now()
        if self._broke_at is not None and now < self._broke_at + RETRY:
            return
        try:
            self._state = self._link.poll(now)
        except Exception:
            # Were the thread to end, its last picture would pass for the table as it lies.
            if self._broke_at is None:
                _LOG.exception("Unexpected error from the grid")
            self._broke_at, self._state = now, replace(self._state, snapshot=None, failure=Failure.LOST)
            self._link.close()
        if self._state.snapshot:
            self._broke_at = None

    def view(self) -> GridView:
        state = self._state
        if state.board is None:
            return GridView(state)
        saved = self._saved_profile(state.board)
        view = view_of(state, saved or as_designed(state.board))
        return replace(view, calibrated=saved is not None, spoilt_calibration=state.board in self._spoilt)

    def keep(self, board: Hello, profile: SensorProfile) -> None:
        """Save a calibration and read by it from now on. Raises `OSError`."""
        profile.save(profile_path(board))
        self._saved[board] = profile
        self._spoilt.discard(board)

    def _work(self, stopping: Event) -> None:
        try:
            while not stopping.is_set():
                self.poll()
                stopping.wait(_POLL_EVERY)
        finally:
            self._state = replace(self._state, snapshot=None)
            self._link.close()

    def _saved_profile(self, board: Hello) -> SensorProfile | None:
        if board not in self._saved:
            self._saved[board] = None
            try:
                self._saved[board] = _load(board)
            except FileNotFoundError:
                pass
            except (OSError, ProfileError) as error:
                _LOG.warning("The grid's calibration can't be read: %s", error)
                self._spoilt.add(board)
        return self._saved[board]


def _load(board: Hello) -> SensorProfile:
    path = profile_path(board)
    profile = SensorProfile.load(path)
    if (profile.orientation.rows, profile.orientation.columns) != (board.rows, board.columns):
        raise ProfileError(path, ProfileFlaw.WRONG_VALUE, "orientation")
    if [set(b.centres) for b in profile.bands] != [set(b.centres) for b in as_designed(board).bands]:
        raise ProfileError(path, ProfileFlaw.WRONG_VALUE, "bands")
    return profile
