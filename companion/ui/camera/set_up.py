"""The way from the table screen to a calibrated camera, and back."""

from collections.abc import Callable, Collection
from functools import partial

from companion.games.pieces import Layout
from companion.match.events import LayoutReplaced
from companion.match.match import Match
from companion.table.keeping import for_any_camera, keep_calibration
from companion.ui.camera.calibration import Calibrated, CalibrationScreen
from companion.ui.camera.chooser import ChooserScreen
from companion.ui.camera.mounts import MountsScreen
from companion.ui.camera.rig import Mount, Rig
from companion.ui.shell import Shell
from companion.ui.shelving import shelve


def set_up_camera(
    shell: Shell, match: Match, done: Callable[[Calibrated], object], mounts: Collection[Mount] = tuple(Mount)
) -> None:
    """The last camera goes straight to its calibration. `done` is called just before the table returns."""
    depth = len(shell.pages)

    def choose_mount() -> None:
        shell.go_on_from(depth, MountsScreen(shell, mounts, choose_camera))

    def choose_camera(mount: Mount) -> None:
        shell.open(ChooserScreen(shell, mount, calibrate))

    def calibrate(rig: Rig) -> None:
        shell.open(CalibrationScreen(shell, match, rig, finish, choose_mount))

    def finish(calibrated: Calibrated) -> None:
        rig, profile = calibrated.rig, calibrated.profile
        rig.remember(shell.store)
        if profile.board and match.position.tiles and profile.board != match.layout.board:
            match.record(LayoutReplaced(Layout(profile.board, match.layout.start)))
        kept = for_any_camera(profile) if rig.mount is Mount.LIFTED else profile
        shelve(shell, partial(keep_calibration, shell.shelf, kept))
        done(calibrated)
        shell.back(len(shell.pages) - depth)

    last = Rig.recall(shell.store)
    if last and last.mount in mounts:
        calibrate(last)
    else:
        choose_mount()
