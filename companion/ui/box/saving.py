"""Saves boxes and what was learnt about them. If the disk refuses, the players are told and play on."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from companion.games.interface import Game
from companion.inputs.box.saved import SavedBoxes
from companion.referee.state import TableState
from companion.ui.language import _
from companion.ui.shell import Shell

if TYPE_CHECKING:
    from companion.inputs.camera import Camera


def saved_boxes(shell: Shell, game: Game) -> SavedBoxes:
    return SavedBoxes(game, shell.profiles, shell.store)


def try_saving(shell: Shell, save: Callable[[], object]) -> None:
    try:
        save()
    except OSError as error:
        _tell_unsaved(shell, error)


def teach(shell: Shell, camera: "Camera", state: TableState) -> None:
    """A camera that reads only photos would not hear of a correction until the next one, if there is one."""

    def taught(learning: Future[None]) -> None:
        learning.result()
        report_save_error(shell, camera)

    shell.worker.run(partial(camera.learn, state), taught)


def report_save_error(shell: Shell, camera: "Camera") -> None:
    if error := camera.save_error:
        camera.save_error = None
        _tell_unsaved(shell, error)


def _tell_unsaved(shell: Shell, error: OSError) -> None:
    shell.tell(_("Your box could not be saved"), error.strerror or "", _("The game goes on."))
