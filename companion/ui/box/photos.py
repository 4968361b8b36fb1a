"""The way from a photo to a confirmed box. OpenCV loads off the screen's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.errors import PictureError
from companion.games.interface import Game
from companion.inputs.box.saved import Box
from companion.match.view import MatchView
from companion.referee.referee import Referee
from companion.ui.box.confirmed import ConfirmedPhoto
from companion.ui.box.saving import saved_boxes
from companion.ui.photo_reading import refuse_photo, show_veil
from companion.ui.screens.files import choose_photo
from companion.ui.shell import Shell
from companion.ui.widgets.buttons import Action

if TYPE_CHECKING:
    from calibration.pictures import PhotoBytes
    from companion.inputs.box.result import CalibrationResult


def calibrate_photo(
    shell: Shell,
    game: Game,
    match: MatchView | None,
    path: "Path | PhotoBytes",
    then: Callable[["CalibrationResult"], object],
    finished: Action = lambda: None,
) -> None:
    """`finished` is called first, even if the file can't be read."""
    veil = show_veil(shell, path.name)

    def start(loading: Future[object]) -> None:
        try:
            loading.result()
            from companion.inputs.box.calibrator import Calibrator

            job = partial(Calibrator(saved_boxes(shell, game), match).calibrate_file, path)
        except Exception:
            veil.close_then(finished)
            raise
        shell.worker.run(job, take)

    def take(calibrating: Future["CalibrationResult"]) -> None:
        veil.close_then(finished)
        try:
            result = calibrating.result()
        except PictureError as error:
            refuse_photo(shell, path.name, error, game.surface)
        else:
            then(result)

    shell.worker.run(partial(import_module, "companion.inputs.box.calibrator"), start)


def confirm_photo(
    shell: Shell,
    game: Game,
    referee: Referee | None,
    path: "Path | PhotoBytes",
    done: Callable[[ConfirmedPhoto], object],
    finished: Action = lambda: None,
) -> None:
    """A match's own box is taken without a word. Anything else is shown to the players first."""

    def confirmed(box: Box, result: "CalibrationResult") -> None:
        shell.back()
        done(ConfirmedPhoto(box, result.profile, path))

    def another() -> None:
        shell.back()
        # A phone's screen lies under this one, and waits for the next.
        if isinstance(path, Path):
            choose_photo(shell, lambda other: confirm_photo(shell, game, referee, other, done))

    def found(result: "CalibrationResult") -> None:
        from companion.ui.box.photo_screen import PhotoScreen

        boxes = saved_boxes(shell, game)
        if referee and result.box and not result.needs_confirming(referee.match, boxes):
            result.apply_to(referee)
            done(ConfirmedPhoto(result.box, result.profile, path))
        else:
            shell.open(PhotoScreen(shell, boxes, referee, path.name, result, confirmed, another))

    calibrate_photo(shell, game, referee.match if referee else None, path, found, finished)
