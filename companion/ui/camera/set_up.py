"""The way to a calibrated camera, and back."""

from collections.abc import Callable, Sequence

from companion.games.interface import Game
from companion.referee.referee import Referee
from companion.ui.box.saving import saved_boxes
from companion.ui.camera.calibration import Calibrated, CalibrationScreen
from companion.ui.camera.choice import CameraChoice, Mount
from companion.ui.camera.chooser import ChooserScreen
from companion.ui.camera.mounts import MountsScreen
from companion.ui.shell import Shell

Done = Callable[[Calibrated], object]


def set_up_camera(shell: Shell, referee: Referee, done: Done, mounts: Sequence[Mount] = tuple(Mount)) -> None:
    """The last camera goes straight to its calibration. `done` is called just before the table returns."""
    depth, last = len(shell.pages), CameraChoice.recall(shell.store)

    def finish(calibrated: Calibrated) -> None:
        calibrated.camera_choice.remember(shell.store)
        done(calibrated)
        shell.back(len(shell.pages) - depth)

    _calibrate(
        shell, referee.match.game, referee, finish, mounts, last if last and last.mount in mounts else None
    )


def photograph_box(shell: Shell, game: Game, done: Done, to_play: bool) -> None:
    """Only a camera that a game will be played with is remembered, or asked where it sits."""
    depth = len(shell.pages)

    def finish(calibrated: Calibrated) -> None:
        if to_play:
            calibrated.camera_choice.remember(shell.store)
        shell.back(len(shell.pages) - depth)
        done(calibrated)

    _calibrate(
        shell,
        game,
        None,
        finish,
        tuple(Mount) if to_play else (Mount.LIFTED,),
        CameraChoice.recall(shell.store),
    )


def _calibrate(
    shell: Shell,
    game: Game,
    referee: Referee | None,
    finish: Done,
    mounts: Sequence[Mount],
    last: CameraChoice | None,
) -> None:
    depth = len(shell.pages)

    def choose_mount() -> None:
        if len(mounts) > 1:
            shell.go_on_from(depth, MountsScreen(shell, mounts, choose_camera))
        else:
            shell.go_on_from(depth, ChooserScreen(shell, mounts[0], calibrate))

    def choose_camera(mount: Mount) -> None:
        shell.open(ChooserScreen(shell, mount, calibrate))

    def calibrate(camera_choice: CameraChoice) -> None:
        shell.open(
            CalibrationScreen(shell, saved_boxes(shell, game), referee, camera_choice, finish, choose_mount)
        )

    if last:
        calibrate(last)
    else:
        choose_mount()
